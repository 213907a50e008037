/** A token bucket that starts full and refills evenly. */
export class Bucket {
  readonly #size: number;
  readonly #perMs: number;
  #tokens: number;
  #at = Date.now();

  constructor(size: number, refill: number, everyMs: number) {
    this.#size = size;
    this.#tokens = size;
    this.#perMs = refill / everyMs;
  }

  get remaining(): number {
    return Math.floor(this.#tokens);
  }

  /** How long until there is a token: 0 if there is one now. */
  waitMs(): number {
    const now = Date.now();
    this.#tokens = Math.min(this.#size, this.#tokens + Math.max(0, now - this.#at) * this.#perMs);
    this.#at = now;
    return Math.max(0, (1 - this.#tokens) / this.#perMs);
  }

  take(): void {
    this.#tokens--;
  }
}
