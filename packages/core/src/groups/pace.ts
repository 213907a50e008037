import type { Request } from "../reconcile/state.js";

const SHORTEST_PAUSE_MS = 200;
/** Azure lets one operation be polled 15 times a minute, and refreshes poll too. */
const POLL_EVERY_MS = 4000;

/** How soon the loop looks again. Pauses start short after a request or a write, and then grow. */
export class Pace {
  readonly #settleMs: number;
  #activeAt = 0;

  constructor(settleMs: number) {
    this.#settleMs = settleMs;
  }

  /** A request has come, or a write has gone. */
  reset(): void {
    this.#activeAt = performance.now();
  }

  /** It grows with the wait, so that a long wait does not spin under a small settling time. */
  get longestPauseMs(): number {
    const waitedMs = performance.now() - this.#activeAt;
    return Math.max(this.#settleMs / 20, Math.min(waitedMs / 10, 5000), 10);
  }

  get pollEveryMs(): number {
    return Math.min(POLL_EVERY_MS, this.longestPauseMs / 2);
  }

  /** When the first of these requests is due: after a pause, for its retry, or at its deadline. */
  nextPassAt(requests: readonly Request[]): number {
    const now = performance.now();
    const growingMs = Math.max(SHORTEST_PAUSE_MS, (now - this.#activeAt) / 2);
    const pauseMs = Math.min(growingMs, this.longestPauseMs);
    const times = requests.flatMap(({ retry, deadline }) => [
      retry && retry.at > now ? retry.at : now + pauseMs,
      ...(deadline > now ? [deadline] : []),
    ]);
    return Math.min(...times);
  }
}
