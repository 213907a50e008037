import { setTimeout as sleep } from "node:timers/promises";

/** Sleeps. Throws the signal's reason once it is aborted. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}

/** From about 100 ms up to 5 s, with jitter. */
export function backOffMs(attempt: number): number {
  return Math.min(100 * 2 ** (attempt - 1), 5000) * (0.75 + Math.random() / 4);
}
