import { abortable } from "../calls/abort.js";
import { amend, hasCode } from "../calls/failures.js";
import { backOffMs, endsWithin } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Backlog } from "../contract/hooks.js";
import { floor } from "../gate/gate.js";
import { hasRecentWrites } from "../gate/state.js";
import { Replan, type Turn } from "./queue.js";
import type { GroupState } from "./state.js";

/** Tries that a refusal gets when nothing says how long to wait. */
const BLIND_TRIES = 5;
/** A deferred write that is slow to send must not hold up a refresh. */
const REFRESH_WAIT_MS = 2000;

/** A write that may take several turns. */
export interface Write {
  /** Completes "Waiting to …". */
  readonly what: string;
  /** How much of it is still to be sent. */
  readonly left: number;
  /** It is reported as made, so nobody is waiting to hear of a failure. */
  readonly deferred: boolean;
  /** It goes on for as long as waiting may help. */
  readonly tireless: boolean;
  /** Sends what may go on the read just made. Returns why the rest must wait, if any must. */
  attempt(turn: Turn, overdue: boolean): Promise<string | undefined>;
  /** Takes in the error that ends a deferred write. True if only a part of it has ended. */
  failed(error: NodeGroupsError): boolean;
}

type TakeTurn = <T>(task: (turn: Turn, sync: () => Promise<void>) => Promise<T>) => Promise<T>;

class Waiter {
  readonly askedAt = performance.now();
  /** The state in which it last had to wait, since when, and how often. */
  mark = "";
  since = this.askedAt;
  tries = 0;
  reason: string | undefined;
  throttledAt: number | undefined;
  /** Set between attempts. */
  nap: { readonly until: number; wake(): void } | undefined;
  readonly onAttempt: (() => void)[] = [];
}

/** The writes of one group that are not accepted yet. One that must wait holds up no other. */
export class Waitlist {
  readonly #state: GroupState;
  readonly #waiters = new Map<Write, Waiter>();
  /** The cloud's last "not yet", which holds for every write to the group. */
  #refusal: { readonly error: NodeGroupsError; readonly until: number } | undefined;

  constructor(state: GroupState) {
    this.#state = state;
  }

  get size(): number {
    return this.#waiters.size;
  }

  /** Whether the cloud has asked to be left alone. */
  get resting(): boolean {
    return performance.now() < (this.#refusal?.until ?? 0);
  }

  list(): Backlog["writes"] {
    return [...this.#waiters].map(([{ what, deferred }, { askedAt, reason }]) => ({
      what,
      state: deferred ? "deferred" : reason ? "held" : "in-flight",
      ageMs: Math.round(performance.now() - askedAt),
      reason,
    }));
  }

  /** Whether the cloud has answered for the group since the write was asked for. */
  isChecked(write: Write): boolean {
    const waiter = this.#waiters.get(write);
    if (!waiter) return false;
    return waiter.reason !== undefined || this.#state.writerHeardAt >= waiter.askedAt;
  }

  async run(write: Write, signal: AbortSignal | undefined, takeTurn: TakeTurn): Promise<void> {
    const waiter = new Waiter();
    this.#waiters.set(write, waiter);
    try {
      for (;;) {
        const pauseMs = await this.#attempt(write, waiter, takeTurn).catch((error: unknown) => {
          const ours = error instanceof NodeGroupsError && !signal?.aborted;
          if (ours && write.deferred && !this.#state.link.closed && write.failed(error)) return 0;
          throw error;
        });
        if (pauseMs === undefined) return;
        for (const done of waiter.onAttempt.splice(0)) done();
        await this.#state.link.run(signal, (own) => nap(waiter, pauseMs, !write.deferred, own));
      }
    } finally {
      this.#waiters.delete(write);
      for (const done of waiter.onAttempt) done();
    }
  }

  /** After a refresh: wakes the writes that it may have cleared, and sees deferred ones tried. */
  async nudge(): Promise<void> {
    const attempts: Promise<void>[] = [];
    for (const [write, waiter] of this.#waiters) {
      const { nap } = waiter;
      if (nap && performance.now() < nap.until && waiter.mark === this.#mark(write)) continue;
      if (write.deferred) attempts.push(new Promise((done) => waiter.onAttempt.push(done)));
      nap?.wake();
    }
    if (attempts.length > 0) await endsWithin(Promise.all(attempts), REFRESH_WAIT_MS);
  }

  /** Whether a refused write may succeed as it is, later. Others then wait for as long. */
  notYet(error: unknown, pauseMs = 0): error is NodeGroupsError {
    const { link, gate } = this.#state;
    if (hasCode(error, "conflict") && error.status === 412) return true;
    const busy =
      hasCode(error, "conflict") &&
      (link.driver.isBusy?.(error) || (error.status === 409 && gate.read.launching));
    if (!busy && !hasCode(error, "throttled")) return false;
    const until = performance.now() + (error.retryAfterMs ?? pauseMs);
    if (until > (this.#refusal?.until ?? 0)) this.#refusal = { error, until };
    return true;
  }

  /** Returns how long to pause before the next one, or nothing once the write is accepted. */
  async #attempt(write: Write, waiter: Waiter, takeTurn: TakeTurn): Promise<number | undefined> {
    let read = false;
    let cause: unknown;
    try {
      cause = await takeTurn(async (turn, sync) => {
        this.#heedRefusal(waiter);
        await sync();
        read = true;
        return write.attempt(turn, this.#isOverdue(write, waiter));
      });
      if (cause === undefined) return undefined;
    } catch (error) {
      cause = error;
    }
    const pauseMs = this.#pause(write, waiter, cause, read);
    const reason = cause instanceof Error ? cause.message.replace(/\.$/, "") : String(cause);
    if (pauseMs > 0 && waiter.reason === undefined) {
      const { cloud, settings } = this.#state.link;
      settings.logger.info({ cloud, group: this.#state.id }, `waiting to ${write.what}: ${reason}`);
    }
    if (pauseMs > 0) waiter.reason = reason;
    waiter.tries++;
    return pauseMs;
  }

  /** A pool may be free again by now, so only a stated wait holds a write's first attempt. */
  #heedRefusal({ tries }: Waiter): void {
    if (!this.#refusal || !this.resting) return;
    const { error, until } = this.#refusal;
    if (tries === 0 && error.retryAfterMs === undefined) return;
    throw new Resting(error, Math.ceil(until - performance.now()));
  }

  /** How long to wait after this cause. Throws if the write should end instead. */
  #pause(write: Write, waiter: Waiter, cause: unknown, read: boolean): number {
    const { gate, link, id } = this.#state;
    const { settleTimeMs, requestTimeoutMs } = link.settings;
    const overdue = this.#isOverdue(write, waiter);
    const mostMs = Math.max(settleTimeMs / 10, overdue ? 1000 : 10);
    const backOff = backOffMs(waiter.tries + 1, { firstMs: 200, mostMs });
    const givesUp = overdue && !write.tireless;
    if (typeof cause === "string" || cause instanceof Replan) {
      if (!givesUp) return cause instanceof Replan && waiter.tries === 0 ? 0 : backOff;
      const why = cause instanceof Replan ? cause.message : cause;
      const message = `Gave up waiting to ${write.what}: ${why}. Try again when ${id} has settled.`;
      throw new NodeGroupsError(cause instanceof Replan ? "unavailable" : "conflict", message);
    }

    const resting = cause instanceof Resting;
    const error = resting ? cause.error : cause;
    if (!(error instanceof NodeGroupsError)) throw error;
    const notYet = resting || (read && this.notYet(error, backOff));
    const waitMs = resting ? cause.ms : (error.retryAfterMs ?? backOff);
    const now = performance.now();
    let waits: boolean;
    if (error.code === "throttled") {
      waiter.throttledAt ??= now;
      const limit = write.deferred
        ? Math.max(2 * settleTimeMs, requestTimeoutMs)
        : requestTimeoutMs;
      const told = error.retryAfterMs !== undefined || waiter.tries < BLIND_TRIES;
      const inTime = now + waitMs - waiter.throttledAt <= limit;
      waits = write.deferred ? write.tireless || inTime : notYet && told && inTime;
    } else if (error.status === 412 && notYet) {
      // Our own writes explain a stale ETag until reads show them.
      const explained = write.deferred || hasRecentWrites(gate);
      if (waiter.tries === 0) return 0;
      waits = explained ? !givesUp : waiter.tries < BLIND_TRIES - 1;
    } else
      waits =
        !givesUp && (notYet || mayPass(write, error, read, now - waiter.askedAt < settleTimeMs));
    if (waits) return Math.max(waitMs, 1);
    throw resting && error.retryAfterMs !== undefined
      ? amend(error, { retryAfterMs: waitMs })
      : error;
  }

  /** Whether nothing that the write waits for has moved in twice the settling time. */
  #isOverdue(write: Write, waiter: Waiter): boolean {
    const mark = this.#mark(write);
    const now = performance.now();
    if (mark !== waiter.mark)
      Object.assign(waiter, { mark, since: now, tries: 0, throttledAt: undefined });
    return waiter.tries >= 2 && now - waiter.since >= 2 * this.#state.link.settings.settleTimeMs;
  }

  #mark({ left }: Write): string {
    const { gate } = this.#state;
    const phases = gate.deletes.map(({ phase }) => phase[0]).join("");
    return [left, floor(gate), gate.sent.length, phases, !gate.calm, gate.blind?.waits].join();
  }
}

/** Nothing was asked of the cloud, because its last refusal still holds. */
class Resting extends Error {
  readonly error: NodeGroupsError;
  readonly ms: number;

  constructor(error: NodeGroupsError, ms: number) {
    super(error.message);
    this.error = error;
    this.ms = ms;
  }
}

/** Whether a failure is worth sitting out, for a write that nobody would make again. */
function mayPass(write: Write, error: NodeGroupsError, read: boolean, mayLag: boolean): boolean {
  if (error.code === "outcome-unknown") return write.tireless;
  if (!write.deferred) return false;
  if (error.code === "unavailable" || (error.code === "permission-denied" && !read)) return true;
  // The VM may be going already, in a way that reads do not show yet.
  return (
    write.tireless &&
    read &&
    mayLag &&
    error.status !== undefined &&
    hasCode(error, "conflict", "not-found")
  );
}

async function nap(
  waiter: Waiter,
  ms: number,
  keepsAlive: boolean,
  signal: AbortSignal,
): Promise<void> {
  if (ms === 0) return;
  let timer: NodeJS.Timeout | undefined;
  const woken = new Promise<void>((wake) => {
    timer = setTimeout(wake, Math.min(ms, 3_600_000));
    if (!keepsAlive) timer.unref();
    waiter.nap = { until: performance.now() + ms, wake };
  });
  try {
    await abortable(woken, signal);
  } finally {
    clearTimeout(timer);
    waiter.nap = undefined;
  }
}
