import { NodeGroupsError } from "@nodegroups/core";
import { type Call, readError } from "@nodegroups/core/driver";
import { textAt } from "../model/json.js";
import { getJson } from "./get-json.js";
import type { Settings } from "./settings.js";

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

/** Instance metadata is asked only where managed identity shows that this is an Azure VM. */
export async function subscriptionOf(settings: Settings, call: Call): Promise<string> {
  const hosted = settings.text("hostedSubscription");
  if (hosted) return hosted;
  if (settings.text("subscriptionId") || !settings.flag("managedIdentity")) {
    return settings.required("subscriptionId", "No Azure subscription is configured");
  }
  const host = settings.text("metadataHost") ?? METADATA_HOST;
  return call.read("metadata.get", (signal) => askMetadata(host, signal), {
    timeoutMs: TIME_LIMIT_MS,
  });
}
