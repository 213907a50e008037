import { setTimeout as sleep } from "node:timers/promises";
import { NodeGroupsError } from "@nodegroups/core";

/** Node's timers fire at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Throws `invalid-argument` unless the option is absent or a time that a timer can hold. */
export function checkMs(name: string, value: unknown): void {
  if (value === undefined || isTimerMs(value)) return;
  throw new NodeGroupsError(
    "invalid-argument",
    `The option ${name} must be a number of milliseconds, from 0 to 24 days.`,
  );
}

export function isTimerMs(value: unknown): boolean {
  return typeof value === "number" && value >= 0 && value <= LONGEST_TIMER_MS;
}

/** Sleeps. Throws the signal's reason once it is aborted. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** From about 100 ms up to 5 s, with jitter. */
export function backOffMs(attempt: number): number {
  return Math.min(100 * 2 ** (attempt - 1), 5000) * (0.75 + Math.random() / 4);
}
