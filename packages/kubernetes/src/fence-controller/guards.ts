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
  /** Until the taint is known to be there, the Node's next attempt takes this place over. */
  landed: boolean;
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

  obstacle(node: Summary, roster: Roster): Obstacle | undefined {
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
    const { readyWorkers } = roster;
    // The guard is against a partition, and a VM that is known to be off is no sign of one.
    const workers = roster.workers - roster.offWorkers;
    const figure = Number.parseInt(this.#minHealthy, 10);
    const needed = this.#minHealthy.endsWith("%") ? Math.ceil((figure * workers) / 100) : figure;
    if (readyWorkers < needed) {
      const why = `only ${readyWorkers} of ${plural(workers, "worker")} are Ready, and ${needed} must be (--min-healthy)`;
      return { type: "held", reason: "min-healthy", why };
    }
    const taken = this.#recent().filter(({ uid, landed }) => landed || uid !== node.uid);
    if (taken.length >= this.#maxPerMinute) {
      const why = `the cap of ${plural(this.#maxPerMinute, "fence")} a minute is reached (--max-per-minute)`;
      return { type: "held", reason: "max-per-minute", why };
    }
    return undefined;
  }

  take(uid: string): Slot {
    for (const old of this.#slots) if (old.uid === uid && !old.landed) this.#slots.delete(old);
    const slot = { uid, at: Infinity, landed: false };
    this.#slots.add(slot);
    return slot;
  }

  giveBack(slot: Slot): void {
    this.#slots.delete(slot);
  }

  /** Counts a fence that a Node's mark shows, so that the cap holds across restarts and replicas. */
  count(uid: string, at: number): void {
    const own = this.#recent().findLast((slot) => slot.uid === uid);
    if (own) own.landed = true;
    else this.#slots.add({ uid, at, landed: true });
  }

  #recent(): Slot[] {
    const start = performance.now() - MINUTE_MS;
    for (const slot of this.#slots) if (slot.at < start) this.#slots.delete(slot);
    return [...this.#slots];
  }
}
