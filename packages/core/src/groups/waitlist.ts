import { abortable, LONGEST_TIMER_MS } from "../calls/abort.js";
import { hasCode } from "../calls/failures.js";
import { endsWithin } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Backlog } from "../contract/hooks.js";
import { floor } from "../gate/gate.js";
import { hasRecentWrites } from "../gate/state.js";
import { Patience, type Resolve, reasonOf } from "./patience.js";
import type { Turn } from "./queue.js";
import type { GroupState } from "./state.js";

/** A deferred write that is slow to send must not hold up a refresh. */
const REFRESH_WAIT_MS = 2000;

/** A write that may take several turns. */
export interface Write extends Resolve {
  /** How much of it is still to be sent. */
  readonly left: number;
  readonly deletes: boolean;
  /** Sends what may go on the read just made. Returns why the rest must wait, if any must. */
  attempt(turn: Turn, overdue: boolean): Promise<string | undefined>;
  /** Takes up to this many nodes that are on their way as its own, and says how many. */
  take?(nodes: number): number;
  /** Takes in the error that ends a deferred write. True if only a part of it has ended. */
  failed(error: NodeGroupsError): boolean;
}

type TakeTurn = <T>(task: (turn: Turn, sync: () => Promise<void>) => Promise<T>) => Promise<T>;

interface Waiter {
  readonly patience: Patience;
  /** Why it waits, once it has had to. */
  reason?: string;
  /** Set between attempts. */
  nap?: { readonly until: number; wake(): void } | undefined;
  readonly onAttempt: (() => void)[];
}

/** The writes of one group that are not accepted yet. One that must wait lets others pass. */
export class Waitlist {
  readonly #state: GroupState;
  readonly #waiters = new Map<Write, Waiter>();

  constructor(state: GroupState) {
    this.#state = state;
  }

  get size(): number {
    return this.#waiters.size;
  }

  /**
   * A size with no reply is not sent again while a delete waits. Two such sizes hold deletes, and
   * would do so for as long as resizes kept failing.
   */
  get holdsSizes(): boolean {
    const deleting = [...this.#waiters].some(([{ deletes }, { reason }]) => deletes && reason);
    return deleting && !Number.isFinite(floor(this.#state.gate));
  }

  /** Offers nodes that the cloud was asked for, and nobody wanted, to the increases that wait. */
  share(surplus: number): void {
    let left = surplus;
    for (const [write, { nap }] of this.#waiters) {
      if (left > 0) left -= write.take?.(left) ?? 0;
      if (write.left === 0) nap?.wake();
    }
  }

  list(): Backlog["writes"] {
    return [...this.#waiters].map(([{ what, deferred }, { patience, reason }]) => ({
      what,
      state: deferred ? "deferred" : reason ? "held" : "in-flight",
      ageMs: Math.round(performance.now() - patience.askedAt),
      reason,
    }));
  }

  /** Whether the cloud has answered for the group since the write was asked for. */
  isChecked(write: Write): boolean {
    const waiter = this.#waiters.get(write);
    if (!waiter) return false;
    return waiter.reason !== undefined || this.#state.writerHeardAt >= waiter.patience.askedAt;
  }

  async run(write: Write, signal: AbortSignal | undefined, takeTurn: TakeTurn): Promise<void> {
    const { link } = this.#state;
    const waiter: Waiter = { patience: new Patience(write, link.settings), onAttempt: [] };
    this.#waiters.set(write, waiter);
    try {
      for (;;) {
        const pauseMs = await this.#attempt(write, waiter, signal, takeTurn).catch(
          (error: unknown) => {
            const refused = error instanceof NodeGroupsError && !signal?.aborted && !link.closed;
            if (refused && write.deferred && write.failed(error)) return 0;
            throw error;
          },
        );
        if (pauseMs === undefined) return;
        if (pauseMs === 0) continue;
        for (const done of waiter.onAttempt.splice(0)) done();
        await link.run(signal, (own) => nap(waiter, pauseMs, own));
      }
    } finally {
      this.#waiters.delete(write);
      for (const done of waiter.onAttempt) done();
    }
  }

  /** After a refresh: wakes the writes that it may have cleared, and sees deferred ones tried. */
  async nudge(): Promise<void> {
    const attempts: Promise<void>[] = [];
    for (const [write, { nap, patience, onAttempt }] of this.#waiters) {
      if (nap && performance.now() < nap.until && !patience.progress(this.#mark(write))) continue;
      if (write.deferred) attempts.push(new Promise((done) => onAttempt.push(done)));
      nap?.wake();
    }
    if (attempts.length > 0) await endsWithin(Promise.all(attempts), REFRESH_WAIT_MS);
  }

  /** Returns how long to pause before the next one, or nothing once the write is accepted. */
  async #attempt(
    write: Write,
    waiter: Waiter,
    signal: AbortSignal | undefined,
    takeTurn: TakeTurn,
  ): Promise<number | undefined> {
    const state = this.#state;
    const { cloud, settings, holds } = state.link;
    const { patience } = waiter;
    let read = false;
    const cause: unknown = await takeTurn(async (turn, sync) => {
      // A busy pool may be free by now, so a write's first attempt does not wait for the others.
      const held = state.writeHold();
      if (held && (held.code === "throttled" || waiter.reason)) throw held;
      await sync();
      read = true;
      patience.progress(this.#mark(write));
      return write.attempt(turn, patience.overdue);
    }).catch((error: unknown) => {
      if (signal?.aborted || state.link.closed) throw error;
      return error;
    });
    if (cause === undefined) return undefined;

    patience.progress(this.#mark(write));
    const busy = state.isBusy(cause);
    const pauseMs = patience.pauseAfter({
      cause,
      read,
      busy,
      recentWrites: hasRecentWrites(state.gate),
    });
    // One refusal is enough to tell every write that waits.
    if (busy && read && hasCode(cause, "conflict")) holds.add(state.writeSubject, cause, pauseMs);
    if (pauseMs === 0) return 0;
    const reason = reasonOf(cause);
    const level = waiter.reason === undefined ? "info" : "debug";
    settings.logger[level]({ cloud, group: state.id }, `waiting to ${write.what}: ${reason}`);
    waiter.reason = reason;
    return pauseMs;
  }

  #mark({ left }: Write): string {
    const { gate } = this.#state;
    const phases = gate.deletes.map(({ phase }) => phase[0]).join("");
    return [left, floor(gate), gate.sent.length, phases, !gate.calm, gate.blind?.waits].join();
  }
}

async function nap(waiter: Waiter, ms: number, signal: AbortSignal): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  const woken = new Promise<void>((wake) => {
    timer = setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS));
    waiter.nap = { until: performance.now() + ms, wake };
  });
  try {
    await abortable(woken, signal);
  } finally {
    clearTimeout(timer);
    waiter.nap = undefined;
  }
}
