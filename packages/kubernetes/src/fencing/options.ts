import { NodeGroupsError } from "@nodegroups/core";
import {
  checkOptions,
  hasMethods,
  isRecord,
  MILLISECONDS,
  RULE,
  type Rule,
} from "@nodegroups/core/internal";
import { REBOOT_RULES, type RebootSettings } from "./reboot-time.js";
import type { FenceOptions } from "./types.js";

export const CLOUD_RULE: Rule = ["a provider", (value) => hasMethods(value, "instanceStatus")];

const RULES: Readonly<Record<keyof FenceOptions, Rule>> = {
  cloud: CLOUD_RULE,
  powerOff: RULE.switch,
  assumeRebooted: [
    "true, false or the settings of safeRebootTime",
    (value) => typeof value === "boolean" || isRecord(value),
  ],
  timeoutMs: MILLISECONDS,
  logger: RULE.object,
  signal: RULE.signal,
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
