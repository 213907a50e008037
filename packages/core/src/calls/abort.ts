import { setMaxListeners } from "node:events";
import pLimit from "p-limit";

/** A longer delay overflows Node's timers, which then fire at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A controller whose signal any number of tasks may wait on, with no warning of a leak. */
export function manyListeners(): AbortController {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  return controller;
}

/**
 * Runs `task` with a signal that follows all of `signals`. `AbortSignal.any` would do, but on
 * Node 20 it leaks a little for each use of a long-lived signal.
 */
export async function withSignals<T>(
  signals: readonly (AbortSignal | undefined)[],
  task: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = manyListeners();
  const follow = (): void => controller.abort(signals.find((signal) => signal?.aborted)?.reason);
  for (const signal of signals) signal?.throwIfAborted();
  for (const signal of signals) signal?.addEventListener("abort", follow);
  try {
    return await task(controller.signal);
  } finally {
    for (const signal of signals) signal?.removeEventListener("abort", follow);
  }
}

/** Stops waiting when the signal aborts. The work itself goes on. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise<T>((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Throws the signal's reason once it is aborted. */
export async function sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  try {
    await abortable(new Promise((resolve) => (timer = setTimeout(resolve, ms))), signal);
  } finally {
    clearTimeout(timer);
  }
}

/** Runs tasks one at a time, in order. */
export class Serial {
  readonly run: <T>(task: () => Promise<T>) => Promise<T> = pLimit(1);
}
