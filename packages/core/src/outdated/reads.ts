import type { CloudClient } from "../client/cloud-client.js";
import type { Call, DriverGroup } from "../contract/driver.js";
import type { GroupInspection } from "../contract/outdated.js";
import { checkOptions, RULE, type Rule } from "../parse/options.js";
import { inspectionOf, type Known } from "./inspect.js";

/** What these reads need of a group. */
export interface Inspected {
  readonly client: CloudClient;
  definition(): DriverGroup;
  known(): Known;
}

const OPTIONS: Readonly<Record<string, Rule>> = {
  maxAgeMs: ["a number of milliseconds, 0 or more", (ms) => typeof ms === "number" && ms >= 0],
  signal: RULE.signal,
};

/** A group's `inspect()`, `outdated()` and `cloudUpgrade()`. Each asks the cloud afresh. */
export function outdatedReads(group: Inspected): GroupInspection {
  const { client } = group;
  const { driver } = client;
  const read = <T>(
    caller: AbortSignal | undefined,
    ask: (definition: DriverGroup, call: Call) => Promise<T>,
  ): Promise<T> =>
    client.run(caller, (signal) =>
      client.read("read", signal, (call) => ask(group.definition(), call)),
    );
  const inspect: GroupInspection["inspect"] = async (options = {}) => {
    checkOptions(options, "inspect", OPTIONS);
    const differences = await read(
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
      for (const sentence of unknown)
        client.settings.logger.warn({ cloud: driver.cloud }, sentence);
      return instances.flatMap(({ id, reasons }) => (reasons.length > 0 ? { id, reasons } : []));
    },
    cloudUpgrade: (options) =>
      read(options?.signal, async (definition, call) => driver.upgrade?.(definition, call)),
  };
}
