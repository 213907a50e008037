import { plural } from "@nodegroups/core/internal";
import { EXCLUDED, type Roster, type Summary } from "./roster.js";
import type { FenceDecision, FenceLostNodesOptions } from "./types.js";

const MINUTE_MS = 60_000;

/** Why a lost Node is not fenced. `why` completes "It is not fenced: …". */
export type Obstacle = { readonly why: string } & (
  | Pick<Extract<FenceDecision, { type: "held" }>, "type" | "reason">
  | Pick<Extract<FenceDecision, { type: "skipped" }>, "type" | "reason">
);

/** One fence's place under the cap. */
export interface Slot {
  readonly uid: string;
  /** On the monotonic clock. Infinity while the fence is under way. */
  at: number;
}

/** What must hold, besides the cloud's word, for a Node to be fenced. */
export class Guards {
  readonly #minHealthy: string;
  readonly #maxPerMinute: number;
  readonly #slots = new Set<Slot>();

  constructor({ minHealthy = "51%", maxPerMinute = 3 }: FenceLostNodesOptions) {
    this.#minHealthy = String(minHealthy);
    this.#maxPerMinute = maxPerMinute;
  }

  /** A Node that already has a `slot` is not held by the cap. */
  obstacle(node: Summary, roster: Roster, slot?: Slot): Obstacle | undefined {
    if (node.controlPlane) {
      return { type: "skipped", reason: "control-plane", why: "it is of the control plane" };
    }
    if (node.excluded) {
      return { type: "skipped", reason: "excluded", why: `it has the label ${EXCLUDED}` };
    }
    if (node.taint === "theirs") {
      const why = "somebody else has already marked it out of service";
      return { type: "skipped", reason: "out-of-service", why };
    }
    const { workers, readyWorkers } = roster;
    const figure = Number.parseInt(this.#minHealthy, 10);
    const needed = this.#minHealthy.endsWith("%") ? Math.ceil((figure * workers) / 100) : figure;
    if (readyWorkers < needed) {
      const why = `only ${readyWorkers} of ${plural(workers, "worker")} are Ready, and ${needed} must be (--min-healthy)`;
      return { type: "held", reason: "min-healthy", why };
    }
    if (!slot && this.#recent().length >= this.#maxPerMinute) {
      const why = `the cap of ${plural(this.#maxPerMinute, "fence")} a minute is reached (--max-per-minute)`;
      return { type: "held", reason: "max-per-minute", why };
    }
    return undefined;
  }

  take(uid: string): Slot {
    const slot = { uid, at: Infinity };
    this.#slots.add(slot);
    return slot;
  }

  giveBack(slot: Slot): void {
    this.#slots.delete(slot);
  }

  /** Counts a fence that a Node's mark shows, so that the cap holds across restarts and replicas. */
  count(uid: string, at: number): void {
    if (!this.#recent().some((slot) => slot.uid === uid)) this.#slots.add({ uid, at });
  }

  #recent(): Slot[] {
    const start = performance.now() - MINUTE_MS;
    for (const slot of this.#slots) if (slot.at < start) this.#slots.delete(slot);
    return [...this.#slots];
  }
}
