import type { Instance } from "../contract/provider.js";

export type Tally = Readonly<Record<Instance["state"] | "failed", number>>;

/** Instances by state. One with an error counts as failed, and not as creating. */
export function tallyOf(instances: readonly Instance[]): Tally {
  const tally = { creating: 0, running: 0, stopped: 0, deleting: 0, failed: 0 };
  for (const { state, error } of instances) tally[error ? "failed" : state]++;
  return tally;
}
