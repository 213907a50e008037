/**
 * Runs `load` once for all who ask at the same time, and keeps its result while `lasts` holds.
 * A failure is forgotten, and so is a load that a caller gave up on, since it may never end.
 */
export function shared<T>(
  load: (signal: AbortSignal) => Promise<T>,
  lasts: (value: T) => boolean = () => true,
): (signal: AbortSignal) => Promise<T> {
  let kept: { value: T } | undefined;
  let current: { result: Promise<T>; stop: AbortController; waiting: number } | undefined;

  return async (signal) => {
    if (kept && lasts(kept.value)) return kept.value;
    signal.throwIfAborted();
    if (!current) {
      const stop = new AbortController();
      current = { result: load(stop.signal), stop, waiting: 0 };
    }
    const attempt = current;
    attempt.waiting++;
    let giveUp = (): void => {};
    try {
      const value = await new Promise<T>((resolve, reject) => {
        giveUp = () => reject(signal.reason);
        signal.addEventListener("abort", giveUp);
        attempt.result.then(resolve, reject);
      });
      kept = { value };
      return value;
    } finally {
      signal.removeEventListener("abort", giveUp);
      if (current === attempt) current = undefined;
      if (--attempt.waiting === 0 && signal.aborted) attempt.stop.abort();
    }
  };
}
