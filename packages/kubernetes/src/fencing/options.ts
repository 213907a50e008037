import { NodeGroupsError } from "@nodegroups/core";
import { isRecord } from "@nodegroups/core/driver";
import { checkOptions, MILLISECONDS, OBJECT, type Rule, SIGNAL, SWITCH } from "../api/options.js";
import { REBOOT_RULES, type RebootSettings } from "./reboot-time.js";
import type { FenceOptions } from "./types.js";

const RULES: Readonly<Record<keyof FenceOptions, Rule>> = {
  cloud: ["a provider", (value) => isRecord(value) && typeof value.instanceStatus === "function"],
  powerOff: SWITCH,
  assumeRebooted: [
    "true, false or the settings of safeRebootTime",
    (value) => typeof value === "boolean" || isRecord(value),
  ],
  timeoutMs: MILLISECONDS,
  logger: OBJECT,
  signal: SIGNAL,
};

/** Returns the settings of `assumeRebooted`, if it is on. */
export function checkFenceOptions(options: FenceOptions): RebootSettings | undefined {
  checkOptions(options, "fence", RULES);
  const { cloud, powerOff, assumeRebooted } = options;
  if (!cloud && (powerOff || !assumeRebooted)) {
    throw new NodeGroupsError(
      "invalid-argument",
      powerOff
        ? "powerOff needs a cloud."
        : "Fencing needs a cloud to say that the VM is off, or else assumeRebooted.",
    );
  }
  const settings = assumeRebooted === true ? {} : assumeRebooted || undefined;
  if (settings) checkOptions(settings, "assumeRebooted", REBOOT_RULES);
  return settings;
}
