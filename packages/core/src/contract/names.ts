import type { DriverGroup, Exclusion, Match } from "./driver.js";

/** Set to `true`, it gives a group over to the `trial` command. */
export const TRIAL_TAG = "nodegroups-trial";

export function isMatch(verdict: Match | Exclusion | undefined): verdict is Match {
  return verdict !== undefined && "matchedBy" in verdict;
}

/** Whether an option such as `allowWrites` means this group. */
export function answersTo(group: DriverGroup, name: string): boolean {
  const wanted = name.toLowerCase();
  return [group.id, group.name, ...group.aliases].some((one) => one.toLowerCase() === wanted);
}
