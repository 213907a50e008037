// A Uniform set's instance list and instance view share a bucket of 30 calls, which refills at 10 a
// minute. Writes need that list too, and so does the cloud controller.

/** Reads for which nothing has changed may use 8 pages a minute. */
const PAGE_MS = 7500;
/** A set of one page may use half the bucket at once, as it does just after a write. */
const BURST = 15;
/** What such reads leave in the bucket, going by Azure's own count. */
const RESERVE = 12;
const MOST_DEBT = 20;

/** Says how long a set's instance list should be left unread while nothing changes. */
export class ListPace {
  /** By set: the pages that it had in hand after its last read. */
  readonly #allowances = new Map<string, { readonly pages: number; readonly at: number }>();

  /** Call it after each read. `left` is Azure's count, if it gave one. */
  restMs(key: string, pages: number, views: number, left = Number.POSITIVE_INFINITY): number {
    const now = performance.now();
    const cost = pages + views;
    const most = pages > 1 ? cost : BURST;
    const last = this.#allowances.get(key);
    const before = last ? Math.min(most, last.pages + (now - last.at) / PAGE_MS) : most;
    const after = Math.max(-MOST_DEBT, Math.min(before - cost, left - RESERVE));
    this.#allowances.set(key, { pages: after, at: now });
    return Math.max(0, cost - after) * PAGE_MS;
  }
}
