import { join } from "node:path";
import { NodeGroupsError } from "@nodegroups/core";
import { type Call, isRecord, readError } from "@nodegroups/core/driver";
import { textAt } from "../model/json.js";
import type { AzureOptions } from "../options.js";
import { hasIdentity } from "./credential.js";
import { getJson } from "./get-json.js";
import { readFields, type Settings } from "./settings.js";

const METADATA_HOST = "http://169.254.169.254";
const TIME_LIMIT_MS = 5000;

async function askMetadata(host: string, signal: AbortSignal): Promise<string> {
  let cause: string;
  try {
    const url = new URL("/metadata/instance?api-version=2021-10-01", host);
    // With no variables there is no proxy, wherever the service has been moved to.
    const body = await getJson(url, { headers: { Metadata: "true" }, env: {}, signal });
    const found = textAt(body, "compute", "subscriptionId");
    if (found) return found;
    cause = "Its reply names none.";
  } catch (error) {
    cause = readError(error, "instance metadata").message;
  }
  throw new NodeGroupsError(
    "unavailable",
    `No Azure subscription is configured, and instance metadata gave none. ${cause} Set subscriptionId in azure.json, or ARM_SUBSCRIPTION_ID.`,
  );
}

/** The one that `az account show` gives, from the file that `az login` writes. */
async function defaultOfCli(settings: Settings): Promise<string | undefined> {
  const home = settings.text("home");
  const folder = settings.text("cliFolder") ?? (home && join(home, ".azure"));
  if (!folder) return undefined;
  const profile = await readFields(join(folder, "azureProfile.json")).catch(() => undefined);
  const all = [profile?.get("subscriptions")].flat().filter(isRecord);
  return textAt(
    all.find(({ isDefault }) => isDefault === true),
    "id",
  );
}

/** Where none is configured, it is asked only of what signs in: the Azure CLI or the VM. */
export async function subscriptionOf(
  settings: Settings,
  { credential }: AzureOptions,
  call: Call,
): Promise<string> {
  const given = settings.text("hostedSubscription") ?? settings.text("subscriptionId");
  if (given) return given;
  if (!settings.flag("managedIdentity")) {
    const found = credential || hasIdentity(settings) ? undefined : await defaultOfCli(settings);
    if (!found) return settings.required("subscriptionId", "No Azure subscription is configured");
    call.logger.info({ cloud: "azure" }, `using the Azure CLI's default subscription, ${found}`);
    return found;
  }
  const host = settings.text("metadataHost") ?? METADATA_HOST;
  return call.read("metadata.get", (signal) => askMetadata(host, signal), {
    timeoutMs: TIME_LIMIT_MS,
  });
}
