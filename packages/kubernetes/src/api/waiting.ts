import { LONGEST_TIMER_MS, type Rule } from "@nodegroups/core/internal";

export function isTimerMs(value: unknown): boolean {
  return typeof value === "number" && value >= 0 && value <= LONGEST_TIMER_MS;
}

export const MILLISECONDS: Rule = ["a number of milliseconds, from 0 to 24 days", isTimerMs];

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

/**
 * Runs a request under a signal that aborts with the given one, or after `ms`. A request that ran
 * out of time throws an error with the code `ETIMEDOUT`.
 */
export async function withTimeLimit<T>(
  signal: AbortSignal | undefined,
  ms: number,
  request: (limited: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const timer = setTimeout(abort, ms);
  signal?.addEventListener("abort", abort);
  try {
    return await request(limit.signal);
  } catch (error) {
    signal?.throwIfAborted();
    throw limit.signal.aborted
      ? Object.assign(new Error("Timed out"), { code: "ETIMEDOUT" })
      : error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** From about 100 ms up to 5 s, with jitter. */
export function backOffMs(attempt: number): number {
  return Math.min(100 * 2 ** (attempt - 1), 5000) * (0.75 + Math.random() / 4);
}
