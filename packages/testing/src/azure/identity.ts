import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Reply, Request } from "../http/exchange.js";
import type { Subscription } from "./subscription.js";
import type { AzureSimulator } from "./types.js";

const TOKEN = "simulated-access-token";
const TOKEN_PATH = "/identity/token";
const IDENTITY_HEADER = "simulated-identity-header";
const LIFETIME_MS = 86_400_000;

export const credential: AzureSimulator["options"]["credential"] = {
  getToken: async () => ({ token: TOKEN, expiresOnTimestamp: Date.now() + LIFETIME_MS }),
};

/** A managed identity's token endpoint, in App Service's form, which variables can point to. */
export function tokenReply({ path, headers, query }: Request): Reply | undefined {
  if (path.replace(/\/$/, "") !== TOKEN_PATH) return undefined;
  if (headers["x-identity-header"] !== IDENTITY_HEADER) {
    return { status: 401, body: { message: "X-IDENTITY-HEADER is wrong." } };
  }
  const body = {
    access_token: TOKEN,
    token_type: "Bearer",
    resource: query.resource,
    expires_on: `${Math.floor((Date.now() + LIFETIME_MS) / 1000)}`,
  };
  return { status: 200, body };
}

/** What ARM tells anyone about where to sign in. */
export function endpointsReply({ path, origin }: Request): Reply | undefined {
  if (path !== "/metadata/endpoints") return undefined;
  const loginEndpoint = origin.replace("http:", "https:");
  const authentication = { loginEndpoint, audiences: [`${origin}/audience`] };
  return { status: 200, body: [{ name: "AzureStackCloud", authentication }] };
}

export async function environment(
  sub: Subscription,
  url: string,
  directory: string,
): Promise<Record<string, string>> {
  const file = join(directory, "azure-environment.json");
  const cloud = {
    name: "AzureStackCloud",
    resourceManagerEndpoint: url,
    activeDirectoryEndpoint: url.replace("http:", "https:"),
    tokenAudience: url,
  };
  await mkdir(directory, { recursive: true });
  await writeFile(file, JSON.stringify(cloud));
  return {
    ARM_CLOUD: cloud.name,
    AZURE_ENVIRONMENT_FILEPATH: file,
    AZURE_PRICES_ENDPOINT: url,
    ARM_SUBSCRIPTION_ID: sub.id,
    ARM_RESOURCE_GROUP: sub.resourceGroups[0] ?? "",
    ARM_USE_MANAGED_IDENTITY_EXTENSION: "true",
    IDENTITY_ENDPOINT: `${url}${TOKEN_PATH}`,
    IDENTITY_HEADER,
  };
}
