import { NodeGroupsError } from "@nodegroups/core";
import { type Call, readError } from "@nodegroups/core/driver";
import { textAt } from "../model/json.js";
import type { Settings } from "./settings.js";

const METADATA_HOST = "http://169.254.169.254";
const TIME_LIMIT_MS = 5000;

async function askMetadata(host: string, signal: AbortSignal): Promise<string> {
  let cause: string;
  try {
    const reply = await fetch(new URL("/metadata/instance?api-version=2021-10-01", host), {
      headers: { Metadata: "true" },
      redirect: "error",
      signal,
    });
    const found = textAt(await reply.json(), "compute", "subscriptionId");
    if (found) return found;
    cause = `It answered ${reply.status}.`;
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
  if (settings.text("subscriptionId") || !settings.flag("managedIdentity")) {
    return settings.required("subscriptionId", "No Azure subscription is configured");
  }
  const host = settings.text("metadataHost") ?? METADATA_HOST;
  return call.read("metadata.get", (signal) => askMetadata(host, signal), {
    timeoutMs: TIME_LIMIT_MS,
  });
}
