const SLOWEST = 4;
const CAUTIOUS = 8;
/** What was served before the first refusal shows the size of a bucket, not how fast it refills. */
const FIRST_GUESS = 30;
const UNLIMITED = 1000;
/** Throttled again within this time, the cloud has a real limit and not a passing fault. */
const PATTERN_MS = 10_000;
const DOUBLING_MS = 10 * 60_000;

/**
 * Learns how many calls a second a cloud allows. No limit is assumed until the cloud refuses a
 * call, since published limits change and are shared with other clients.
 */
export class Pace {
  #rate: number | undefined;
  #growth = 1;
  #cutAt = Number.NEGATIVE_INFINITY;
  #grownAt = 0;
  #successes: number[] = [];

  /** The time to leave between calls. */
  get spacingMs(): number {
    return this.#rate ? 1000 / this.#rate : 0;
  }

  /** Whether our own calls have been using up the cloud's allowance. */
  strained(now: number): boolean {
    return now - this.#cutAt < PATTERN_MS;
  }

  succeeded(now: number): void {
    this.#successes.push(now);
    this.#forget(now);
    if (!this.#rate) return;
    this.#rate *= this.#growth * 2 ** ((now - this.#grownAt) / DOUBLING_MS);
    this.#grownAt = now;
    if (this.#rate > UNLIMITED) this.#rate = undefined;
  }

  /** Slows down, and returns how long to hold all calls while the cloud's bucket refills. */
  throttled(startedAt: number, now: number): number {
    // Calls that were in flight together report one event.
    if (startedAt <= this.#cutAt) return 0;
    this.#forget(now);
    const served = this.#successes.length;
    const real = served >= CAUTIOUS || this.strained(now);
    this.#cutAt = now;
    this.#grownAt = now;
    if (real) {
      const ceiling = this.#rate ? this.#rate * 0.8 : FIRST_GUESS;
      this.#rate = Math.max(SLOWEST, Math.min(served * 0.85, ceiling));
      this.#growth = 1.002;
      return 750;
    }
    if (!this.#rate) {
      this.#rate = CAUTIOUS;
      this.#growth = 1.15;
    }
    return 0;
  }

  #forget(now: number): void {
    while ((this.#successes[0] ?? now) < now - 1000) this.#successes.shift();
  }
}
