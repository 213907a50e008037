import type { NodeGroupsError } from "../contract/errors.js";
import { abortable } from "./abort.js";
import { Pace } from "./pace.js";

/** A write, and the reads that it waits for, go ahead of a refresh and have slots of their own. */
export type Lane = "write" | "read";

/** One resource's long `Retry-After` must not stop the reading of all the others. */
const LONGEST_PAUSE_MS = 5000;

/** Admits one cloud's requests: a bounded number at once, at the pace that the cloud allows. */
export class Admission {
  readonly #concurrency: number;
  readonly #pace = new Pace();
  readonly #waiting: Record<Lane, (() => void)[]> = { write: [], read: [] };
  readonly #running: Record<Lane, number> = { write: 0, read: 0 };
  #nextAt = 0;
  #readsAt = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(concurrency: number) {
    this.#concurrency = concurrency;
  }

  get strained(): boolean {
    return this.#pace.strained(performance.now());
  }

  /** Waits for a slot, which the caller must `leave`. A retry keeps its place at the front. */
  async enter(lane: Lane, isRetry: boolean, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const queue = this.#waiting[lane];
    let admit = (): void => {};
    const admitted = new Promise<void>((resolve) => {
      admit = resolve;
    });
    if (isRetry) queue.unshift(admit);
    else queue.push(admit);
    this.#admit();
    try {
      await abortable(admitted, signal);
    } catch (reason) {
      const at = queue.indexOf(admit);
      if (at >= 0) queue.splice(at, 1);
      else this.#running[lane]--;
      this.#admit();
      throw reason;
    }
  }

  leave(lane: Lane): void {
    this.#running[lane]--;
    this.#admit();
  }

  succeeded(): void {
    this.#pace.succeeded(performance.now());
  }

  throttled(startedAt: number, { retryAfterMs = 0 }: NodeGroupsError): void {
    const now = performance.now();
    this.#nextAt = Math.max(this.#nextAt, now + this.#pace.throttled(startedAt, now));
    if (retryAfterMs <= LONGEST_PAUSE_MS) {
      this.#readsAt = Math.max(this.#readsAt, now + retryAfterMs);
    }
  }

  #admit(): void {
    clearTimeout(this.#timer);
    for (let lane = this.#nextLane(); lane; lane = this.#nextLane()) {
      const now = performance.now();
      const at = lane === "read" ? Math.max(this.#nextAt, this.#readsAt) : this.#nextAt;
      if (at > now) {
        this.#timer = setTimeout(() => this.#admit(), at - now);
        return;
      }
      this.#nextAt = now + this.#pace.spacingMs;
      this.#running[lane]++;
      this.#waiting[lane].shift()?.();
    }
  }

  #nextLane(): Lane | undefined {
    return (["write", "read"] as const).find(
      (lane) => this.#waiting[lane].length > 0 && this.#running[lane] < this.#concurrency,
    );
  }
}
