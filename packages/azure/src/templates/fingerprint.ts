import { createHash } from "node:crypto";
import { isRecord } from "@nodegroups/core/driver";

/** The tag that says which template a VM was made from, since its custom data cannot be read back. */
export const TEMPLATE_TAG = "nodegroups-template";

/** Raise it when the hash changes. Tags of another version are not compared. */
export const FINGERPRINT_VERSION = "v1:";

const LEFT_OUT = new Set([
  // What each VM has of its own.
  ...["id", "name", "type", "etag", "managedBy", "resources", "tags"],
  ...["vmId", "provisioningState", "instanceView", "timeCreated"].map((key) => `properties.${key}`),
  "properties.virtualMachineScaleSet",
  "properties.availabilitySet",
  "properties.osProfile.computerName",
  // A hash of a password would let a reader of tags test guesses.
  "properties.osProfile.adminPassword",
  "properties.osProfile.windowsConfiguration.additionalUnattendContent",
  // These are compared by themselves.
  "properties.hardwareProfile.vmSize",
  "properties.storageProfile.imageReference",
]);

/** Every value with its path, so that the order of keys does not count. */
function leaves(value: unknown, path: readonly string[]): string[] {
  if (value === null || value === undefined || LEFT_OUT.has(path.join("."))) return [];
  if (!isRecord(value) && !Array.isArray(value)) return [JSON.stringify([path, value])];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, [...path, key]));
}

/** Of a template that is plain JSON. */
export function fingerprintOf(template: unknown): string {
  const hash = createHash("sha256").update(leaves(template, []).sort().join("\n"));
  return FINGERPRINT_VERSION + hash.digest("hex").slice(0, 12);
}
