import { setTimeout as sleep } from "node:timers/promises";

/** Node's timers fire at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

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
