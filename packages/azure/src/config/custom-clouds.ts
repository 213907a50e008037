import { type Call, invalidConfig, quote } from "@nodegroups/core/driver";
import { listAt, textAt } from "../model/json.js";
import { checkAzureUrl } from "../options.js";
import { getJson } from "./get-json.js";
import { readFields, type Settings } from "./settings.js";

export interface Addresses {
  readonly endpoint: string;
  /** The audience of tokens, which moves with the cloud and not with an overridden endpoint. */
  readonly scope: string;
  readonly authority: string;
}

function scopeOf(audience: unknown, endpoint: string): string {
  const resource = typeof audience === "string" && audience ? audience : endpoint;
  return `${resource.replace(/\/$/, "")}/.default`;
}

/** From the file that `AZURE_ENVIRONMENT_FILEPATH` names. */
export async function addressesInFile(path: string): Promise<Addresses> {
  const fields = await readFields(path);
  const url = (key: string): string =>
    checkAzureUrl(String(fields.get(key.toLowerCase())), `${key} in ${path}`);
  const endpoint = url("resourceManagerEndpoint");
  const audience = fields.get("tokenaudience") || fields.get("servicemanagementendpoint");
  return {
    endpoint,
    scope: scopeOf(audience, endpoint),
    authority: url("activeDirectoryEndpoint"),
  };
}

/** From what a Resource Manager tells anyone about itself. */
export async function addressesAt(
  endpoint: string,
  settings: Settings,
  call: Call,
): Promise<Addresses> {
  const name = settings.text("cloud") ?? "";
  const url = new URL(`${endpoint}/metadata/endpoints?api-version=2019-05-01`);
  const body = await call.read("endpoints.get", (signal) =>
    getJson(url, { headers: {}, env: settings.proxyEnv(), signal }),
  );
  const clouds: unknown[] = [body].flat();
  const own =
    clouds.length === 1
      ? clouds[0]
      : clouds.find((one) => textAt(one, "name")?.toLowerCase() === name.toLowerCase());
  const login = textAt(own, "authentication", "loginEndpoint");
  if (!login) {
    throw invalidConfig(
      `${url.host} does not say where cloud ${quote(name)} signs in. Check cloud and resourceManagerEndpoint in azure.json.`,
    );
  }
  const [audience] = listAt(own, "authentication", "audiences");
  const authority = checkAzureUrl(login, `The loginEndpoint of ${url.host}`);
  return { endpoint, scope: scopeOf(audience, endpoint), authority };
}
