import type { Rule } from "../parse/options.js";
import { LONGEST_TIMER_MS, withSignals } from "./abort.js";

// Time limits and back-off, for every package.

export function isTimerMs(value: unknown): boolean {
  return typeof value === "number" && value >= 0 && value <= LONGEST_TIMER_MS;
}

export const MILLISECONDS: Rule = ["a number of milliseconds, from 0 to 24 days", isTimerMs];

/** Its code is what `transportError` reports. */
export class TimeoutError extends Error {
  override readonly name = "TimeoutError";
  readonly code = "ETIMEDOUT";
}

/**
 * Runs `task` under a signal that aborts with the given one, or after `ms` if there is a limit.
 * However the task then fails, this throws the given signal's reason, or else what `expired` makes.
 * A task that takes no notice of signals needs `abortable` as well.
 */
export async function withTimeLimit<T>(
  signal: AbortSignal | undefined,
  ms: number | undefined,
  task: (limited: AbortSignal) => Promise<T>,
  expired: () => Error = () => new TimeoutError("Timed out"),
): Promise<T> {
  const limit = new AbortController();
  const timer = ms === undefined ? undefined : setTimeout(() => limit.abort(expired()), ms);
  try {
    return await withSignals([signal, limit.signal], task);
  } catch (error) {
    signal?.throwIfAborted();
    limit.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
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

/** Whether `work` ended within the time. Rejects if it fails first. The work is not cancelled. */
export async function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, ms, false).unref();
  });
  try {
    return await Promise.race([work.then(() => true), timeUp]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The pause after attempt number `attempt`, counted from 1. It doubles from `firstMs` to `mostMs`,
 * less up to a quarter at random, so that clients which failed together do not return together.
 */
export function backOffMs(attempt: number, { firstMs = 100, mostMs = 5000 } = {}): number {
  return Math.min(firstMs * 2 ** (attempt - 1), mostMs) * (0.75 + Math.random() / 4);
}
