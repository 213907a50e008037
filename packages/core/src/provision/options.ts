import { isTimerMs } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Group, ProvisionOptions } from "../contract/provider.js";
import type { LiveGroup } from "../groups/live-group.js";
import { checkOptions, RULE, type Rule } from "../parse/options.js";
import { nearest, quote } from "../parse/text.js";

const [, isTexts] = RULE.texts;
const isFilled = (value: unknown): value is unknown[] => Array.isArray(value) && value.length > 0;

const RULES: Record<keyof ProvisionOptions, Rule> = {
  count: ["a whole number above zero", (value) => Number.isSafeInteger(value) && Number(value) > 0],
  from: [
    'a list of tiers, each with at least one group id or name, like [["spot-1", "spot-2"], ["regular"]]',
    (value) => isFilled(value) && value.every((tier) => isFilled(tier) && isTexts(tier)),
  ],
  strategy: ['"spread" or "cheapest"', (value) => value === "spread" || value === "cheapest"],
  maxHourly: ["US dollars an hour, from 0 up", (value) => typeof value === "number" && value >= 0],
  timeoutMs: [
    "a number of milliseconds, above 0 and up to 24 days",
    (value) => isTimerMs(value) && value !== 0,
  ],
  dryRun: RULE.switch,
  onProgress: RULE.function,
  signal: RULE.signal,
};

export function checkProvisionOptions(options: ProvisionOptions): void {
  checkOptions(options, "provision", RULES);
  // An option that is left out passes, but this one is required.
  checkOptions({ count: options.count ?? 0 }, "provision", RULES);
}

/** The groups that `from` names. One that is named twice stays in its better tier. */
export function tiersOf(
  { from }: ProvisionOptions,
  groups: readonly LiveGroup[],
  find: (idOrName: string) => Group | undefined,
): LiveGroup[][] {
  if (!from) return [groups.filter(({ handle }) => !handle.readOnlyReason)];
  const unused = new Map(groups.map((group) => [group.handle, group]));
  return from.map((names) =>
    names.flatMap((name) => {
      const handle = find(name);
      if (!handle) throw unknownGroup(name, groups);
      const group = unused.get(handle);
      unused.delete(handle);
      return group ?? [];
    }),
  );
}

function unknownGroup(name: string, groups: readonly LiveGroup[]): NodeGroupsError {
  const names = groups.map(({ handle }) => handle.name);
  const guess = nearest(name, names);
  const hint = guess ? `The nearest is ${quote(guess)}.` : "The last refresh found none.";
  return new NodeGroupsError("invalid-argument", `There is no group ${quote(name)}. ${hint}`);
}
