import { abortable, sleep } from "../calls/abort.js";
import { backOffMs } from "../calls/time.js";
import type { DiscoveryReport } from "../contract/provider.js";

type Problems = DiscoveryReport["problems"];

interface Waiter {
  readonly subject: object;
  readonly pauseMs: (() => number) | undefined;
  /** Called after each refresh that began after it came. */
  refreshed(problems: Problems): void;
  failed(error: unknown): void;
}

/** Refreshes the provider for every caller that is waiting, so that ten cost no more than one. */
export class SharedRefreshes {
  readonly #refresh: (signal: AbortSignal) => Promise<Problems>;
  readonly #waiters = new Set<Waiter>();
  #running: AbortController | undefined;
  #pause = new AbortController();
  #round = 0;

  /** `refresh` gives what could not be read. Late failures stay for the next report. */
  constructor(refresh: (signal: AbortSignal) => Promise<Problems>) {
    this.#refresh = refresh;
  }

  /**
   * Refreshes until `check` returns something or throws. A caller that waits for the same `subject`
   * as another joins in at the present pace. Any other brings the next refresh forward. A caller
   * that needs a faster pace than the usual back-off gives `pauseMs`, and the slowest of those holds.
   */
  async until<T>(
    subject: object,
    signal: AbortSignal | undefined,
    check: (problems: Problems) => T | undefined,
    pauseMs?: () => number,
  ): Promise<T> {
    signal?.throwIfAborted();
    let waiter: Waiter | undefined;
    const result = new Promise<T>((resolve, failed) => {
      const refreshed = (problems: Problems): void => {
        const found = check(problems);
        if (found === undefined) return;
        this.#waiters.delete(waiter as Waiter);
        resolve(found);
      };
      waiter = { subject, pauseMs, refreshed, failed };
      this.#join(waiter);
    });
    try {
      return await abortable(result, signal);
    } finally {
      this.#waiters.delete(waiter as Waiter);
      if (this.#waiters.size === 0) this.#stop();
    }
  }

  /** Ends every wait. */
  close(reason: unknown): void {
    for (const { failed } of this.#waiters) failed(reason);
  }

  #join(waiter: Waiter): void {
    const isShared = [...this.#waiters].some(({ subject }) => subject === waiter.subject);
    this.#waiters.add(waiter);
    if (isShared) return;
    this.#round = 0;
    this.#pause.abort();
    if (this.#running) return;
    this.#running = new AbortController();
    void this.#run(this.#running.signal);
  }

  #stop(): void {
    this.#running?.abort();
    this.#running = undefined;
    this.#pause.abort();
  }

  async #run(signal: AbortSignal): Promise<void> {
    // Callers that come in the same tick share the first refresh too.
    await Promise.resolve();
    while (!signal.aborted) {
      const waiters = [...this.#waiters];
      const pause = new AbortController();
      this.#pause = pause;
      const refreshed = this.#refresh(signal);
      await Promise.all(
        waiters.map((waiter) =>
          refreshed
            .then((problems) => this.#waiters.has(waiter) && waiter.refreshed(problems))
            .catch(waiter.failed),
        ),
      );
      const usual = backOffMs(++this.#round, { firstMs: 250 });
      const asked = [...this.#waiters].flatMap(({ pauseMs }) => pauseMs?.() ?? []);
      await sleep(asked.length > 0 ? Math.max(...asked) : usual, pause.signal).catch(() => {});
    }
  }
}
