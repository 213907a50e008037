import { timestamp } from "../engine/json.js";
import type { Json, Model } from "../engine/types.js";

const UBUNTU = { publisher: "Canonical", offer: "ubuntu-24_04-lts", sku: "server" };
/** What `latest` gives. */
const LATEST_VERSION = "24.04.202601010";
const OS_DISK = {
  osType: "Linux",
  createOption: "FromImage",
  caching: "ReadWrite",
  managedDisk: { storageAccountType: "Premium_LRS" },
  diskSizeGB: 128,
};
const EPHEMERAL_OS_DISK = {
  ...OS_DISK,
  caching: "ReadOnly",
  diffDiskSettings: { option: "Local" },
};
const FIRST_PROFILE = Date.parse("2026-01-01T00:00:00.250Z");

/** As a scale set or a template states it. */
export function storageProfile(
  { image = "latest" }: Model,
  group?: { readonly ephemeralOsDisk?: boolean },
): Json {
  const osDisk = group?.ephemeralOsDisk ? EPHEMERAL_OS_DISK : OS_DISK;
  return { imageReference: { ...UBUNTU, version: image }, osDisk };
}

/** What Azure adds to a VM's `storageProfile`, given the version that it was asked for. */
export function builtFrom(version = "latest"): Json {
  return { imageReference: { exactVersion: version === "latest" ? LATEST_VERSION : version } };
}

/** Each change makes a profile that is a minute newer. */
export function profileTime(revision: number): string {
  return timestamp(FIRST_PROFILE + revision * 60_000);
}

/** The tag that a Flexible set's VMs get, such as `1/1/2026 12:05:00 AM +00:00`. */
export function profileTag(revision: number): Json {
  const time = new Date(profileTime(revision));
  const hour = time.getUTCHours();
  const day = [time.getUTCMonth() + 1, time.getUTCDate(), time.getUTCFullYear()].join("/");
  const clock = `${hour % 12 || 12}${time.toISOString().slice(13, 19)} ${hour < 12 ? "AM" : "PM"}`;
  return { VirtualMachineProfileTimeCreated: `${day} ${clock} +00:00` };
}
