import type { Call, CloudDriver, DriverGroup } from "../contract/driver.js";
import type { Logger } from "../contract/options.js";
import type { GroupInspection } from "../contract/outdated.js";
import { checkOptions, RULE, type Rule } from "../parse/options.js";
import { inspectionOf, type Known } from "./inspect.js";

/** What these reads need of a group. */
export interface Inspected {
  readonly driver: CloudDriver;
  readonly logger: Logger;
  known(): Known;
  read<T>(
    signal: AbortSignal | undefined,
    ask: (group: DriverGroup, call: Call) => Promise<T>,
  ): Promise<T>;
}

const OPTIONS: Readonly<Record<string, Rule>> = {
  maxAgeMs: ["a number of milliseconds, 0 or more", (ms) => typeof ms === "number" && ms >= 0],
  signal: RULE.signal,
};

/** A group's `inspect()`, `outdated()` and `cloudUpgrade()`. Each asks the cloud afresh. */
export function outdatedReads(group: Inspected): GroupInspection {
  const { driver, logger } = group;
  const inspect: GroupInspection["inspect"] = async (options = {}) => {
    checkOptions(options, "inspect", OPTIONS);
    const differences = await group.read(
      options.signal,
      async (definition, call) => (await driver.differences?.(definition, call)) ?? { vms: [] },
    );
    return inspectionOf(group.known(), differences, options.maxAgeMs, Date.now());
  };
  return {
    inspect,
    async outdated(options = {}) {
      checkOptions(options, "outdated", OPTIONS);
      const { instances, unknown } = await inspect(options);
      for (const sentence of unknown) logger.warn({ cloud: driver.cloud }, sentence);
      return instances.flatMap(({ id, reasons }) => (reasons.length > 0 ? { id, reasons } : []));
    },
    cloudUpgrade: (options) =>
      group.read(options?.signal, async (definition, call) => driver.upgrade?.(definition, call)),
  };
}
