import type { Observation } from "./target.js";

/** A change that the cloud has made, and that reads must come to show. */
export interface Change {
  /** Completes "Reads did not show …". */
  readonly what: string;
  shows(observation: Observation): boolean;
  /** It was made between these two times. */
  readonly from: number;
  readonly by: number;
  /** It may not have been made after all, so it is measured only once a read shows it. */
  readonly unsure?: boolean;
  shown?: boolean;
  /** How long after `by` a read began that did not show it. */
  missedMs?: number;
}

/** Measures how far reads are behind. */
export class Lag {
  /** No change took longer than this to show. */
  mostMs = 0;
  readonly #changes = new Set<Change>();

  expect(change: Change): Change {
    this.#changes.add(change);
    return change;
  }

  /** For a write that failed or was cancelled, which a read may never show. */
  forget(change: Change): void {
    if (!change.shown) this.#changes.delete(change);
  }

  observe(observation: Observation, startedAt: number): void {
    for (const change of this.#changes) {
      if (change.shown) continue;
      change.shown = change.shows(observation);
      if (change.shown) this.mostMs = Math.max(this.mostMs, performance.now() - change.from);
      else change.missedMs = startedAt - change.by;
    }
  }

  /** The changes that say something about lag, the slowest first. */
  measured(): Change[] {
    return [...this.#changes]
      .filter(({ shown, unsure, missedMs }) => shown || (!unsure && missedMs !== undefined))
      .sort((a, b) => (b.missedMs ?? -1) - (a.missedMs ?? -1));
  }
}
