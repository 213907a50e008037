import { backOffMs } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Settings } from "../settings.js";
import { lostRace, Replan } from "./queue.js";

/** Tries that a refusal gets when nothing says how long it will last. */
const BLIND_TRIES = 5;

/** Why an attempt did not end with the write accepted. */
export interface Setback {
  /** Why the write must wait, or what was thrown. */
  readonly cause: unknown;
  /** The group was read, so it is the write itself that failed. */
  readonly read: boolean;
  /** The cloud turned it down only for being busy with the group. */
  readonly busy: boolean;
  /** Writes of ours may not show in reads yet. */
  readonly recentWrites: boolean;
}

export interface Resolve {
  /** Completes "Waiting to …". */
  readonly what: string;
  /** It is reported as made, so nobody is waiting to hear of a failure. */
  readonly deferred: boolean;
  /** It goes on for as long as waiting may help. */
  readonly tireless: boolean;
}

/** How long one write has waited, and whether it should wait longer. */
export class Patience {
  readonly askedAt = performance.now();
  readonly #write: Resolve;
  readonly #settings: Settings;
  /** The state in which it last had to wait, since when, and how often. */
  #mark = "";
  #since = this.askedAt;
  #tries = 0;
  #throttledAt: number | undefined;

  constructor(write: Resolve, settings: Settings) {
    this.#write = write;
    this.#settings = settings;
  }

  /** Takes in a digest of all that the write waits for. True if that has moved. */
  progress(mark: string): boolean {
    if (mark === this.#mark) return false;
    this.#mark = mark;
    this.#since = performance.now();
    this.#tries = 0;
    this.#throttledAt = undefined;
    return true;
  }

  /** Nothing has moved in twice the settling time. */
  get overdue(): boolean {
    return this.#tries >= 2 && performance.now() - this.#since >= 2 * this.#settings.settleTimeMs;
  }

  /** How long to pause before the next attempt. Throws if the write should end instead. */
  pauseAfter(setback: Setback): number {
    const { cause } = setback;
    const { overdue } = this;
    const givesUp = overdue && !this.#write.tireless;
    const mostMs = Math.max(this.#settings.settleTimeMs / 10, overdue ? 1000 : 10);
    const backOff = backOffMs(++this.#tries, { firstMs: 200, mostMs });
    const raced = lostRace(cause);
    if (raced && this.#tries === 1) return 0;

    if (cause instanceof NodeGroupsError) {
      const pauseMs = cause.retryAfterMs || backOff;
      const waits =
        cause.code === "throttled"
          ? this.#sitsOutThrottle(cause, pauseMs, setback)
          : !givesUp && this.#mayPass(cause, setback);
      if (waits) return pauseMs;
      throw cause;
    }
    if (typeof cause !== "string" && !(cause instanceof Replan)) throw cause;
    if (!givesUp) return backOff;
    throw new NodeGroupsError(
      raced ? "unavailable" : "conflict",
      `Gave up waiting to ${this.#write.what}: ${reasonOf(cause)}. Try again when the group has settled.`,
    );
  }

  #sitsOutThrottle(error: NodeGroupsError, pauseMs: number, { read }: Setback): boolean {
    const { settleTimeMs, requestTimeoutMs } = this.#settings;
    const now = performance.now();
    this.#throttledAt ??= now;
    const totalMs = now + pauseMs - this.#throttledAt;
    const { deferred, tireless } = this.#write;
    if (deferred) return tireless || totalMs <= Math.max(2 * settleTimeMs, requestTimeoutMs);
    // A read has had its own retries.
    const hopeful = !!error.retryAfterMs || (read && this.#tries <= BLIND_TRIES);
    return hopeful && totalMs <= requestTimeoutMs;
  }

  #mayPass({ code, status }: NodeGroupsError, { read, busy, recentWrites }: Setback): boolean {
    const { deferred, tireless } = this.#write;
    if (busy) return true;
    // Our own writes explain a stale ETag until reads show them.
    if (status === 412) return deferred || recentWrites || this.#tries < BLIND_TRIES;
    if (code === "outcome-unknown") return tireless;
    if (!deferred) return false;
    if (code === "unavailable" || (code === "permission-denied" && !read)) return true;
    // The VM may be going already, in a way that reads do not show yet.
    const mayLag = performance.now() - this.askedAt < this.#settings.settleTimeMs;
    const refused = read && status !== undefined && (code === "conflict" || code === "not-found");
    return tireless && refused && mayLag;
  }
}

export function reasonOf(cause: unknown): string {
  return cause instanceof Error ? cause.message.replace(/\.$/, "") : String(cause);
}
