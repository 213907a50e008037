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

/** Runs a task with a signal that follows the given one `ms` late. */
export async function lingering<T>(
  signal: AbortSignal | undefined,
  ms: number,
  task: (late: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const follow = (): void => {
    timer = setTimeout(() => late.abort(signal?.reason), ms);
  };
  if (signal?.aborted) follow();
  signal?.addEventListener("abort", follow);
  try {
    return await task(late.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", follow);
  }
}

/** From about 100 ms up to 5 s, with jitter. */
export function backOffMs(attempt: number): number {
  return Math.min(100 * 2 ** (attempt - 1), 5000) * (0.75 + Math.random() / 4);
}
