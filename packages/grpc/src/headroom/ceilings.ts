import type { Group, Headroom, NodeGroup } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import type { Settings } from "../options.js";
import { HeadroomLog } from "./log.js";

/** How often a group of somebody's own provider is asked, at the least. */
const ASK_EVERY_MS = 60_000;
/** After a read that left something due. */
const AGAIN_MS = 1000;

interface Entry {
  group: NodeGroup;
  /** The target plus the headroom, which the group's own growth does not move. */
  ceiling?: number | undefined;
  headroom?: Headroom | undefined;
  askedAt?: number | undefined;
  asking?: Promise<void> | undefined;
  timer?: NodeJS.Timeout | undefined;
}

/**
 * Each offered group's maximum, lowered to what it could really have. The autoscaler then passes
 * over a group that cannot grow, and asks of the others only what they can give.
 */
export class Ceilings {
  readonly #entries = new Map<string, Entry>();
  readonly #settings: Settings;
  readonly #log: HeadroomLog;
  readonly #signal: AbortSignal;

  constructor(settings: Settings, signal: AbortSignal) {
    this.#settings = settings;
    this.#log = new HeadroomLog(settings.logger);
    this.#signal = signal;
    signal.addEventListener("abort", () => this.update([]));
  }

  maxSize({ id, minSize, maxSize }: NodeGroup): number {
    const ceiling = this.#entries.get(id)?.ceiling ?? maxSize;
    return Math.min(maxSize, Math.max(minSize, ceiling));
  }

  /** From memory, as plain JSON. Undefined for a group whose headroom plays no part. */
  headroom(group: NodeGroup): Headroom | undefined {
    const entry = this.#entries.get(group.id);
    const known = entry && (group.control?.knownHeadroom() ?? entry.headroom);
    if (!known) return undefined;
    const { nodes, limitedBy, message, unknown, waitsFor } = known;
    return { nodes, limitedBy, message, unknown, ...(waitsFor && { waitsFor }) };
  }

  /** Takes in what is known now, and starts the reads that are due. Waits for nothing. */
  update(offered: readonly NodeGroup[]): void {
    const groups = this.#settings.headroom && !this.#signal.aborted ? offered : [];
    const ids = new Set(groups.map(({ id }) => id));
    for (const [id, { timer }] of this.#entries) {
      if (ids.has(id)) continue;
      clearTimeout(timer);
      this.#entries.delete(id);
      this.#log.forget(id);
    }
    for (const group of groups.filter(hasHeadroom)) {
      const entry = Object.assign(this.#entries.get(group.id) ?? {}, { group });
      this.#entries.set(group.id, entry);
      this.#look(entry);
    }
  }

  /** Resolves when the reads under way have ended, however they went. */
  async settled(): Promise<void> {
    await Promise.all([...this.#entries.values()].map(({ asking }) => asking));
  }

  #look(entry: Entry, soonestMs = 0): void {
    clearTimeout(entry.timer);
    if (this.#entries.get(entry.group.id) !== entry) return;
    const known = entry.group.control?.knownHeadroom();
    if (known) this.#take(entry, known);
    if (entry.asking) return;
    const everyMs = Math.min(ASK_EVERY_MS, this.#settings.refreshIntervalMs);
    const ownDueAt = (entry.askedAt ?? Number.NEGATIVE_INFINITY) + everyMs;
    const waitMs = Math.max(soonestMs, known?.dueInMs ?? ownDueAt - performance.now());
    if (waitMs > 0) {
      entry.timer = setTimeout(() => this.#look(entry), waitMs).unref();
      return;
    }
    entry.asking = this.#ask(entry).finally(() => {
      entry.asking = undefined;
      this.#look(entry, AGAIN_MS);
    });
  }

  async #ask(entry: Entry): Promise<void> {
    const { group } = entry;
    entry.askedAt = performance.now();
    try {
      const headroom = await (group as Group).headroom({ signal: this.#signal });
      this.#take(entry, headroom);
      this.#log.unknown(group, headroom.unknown);
    } catch (error) {
      entry.ceiling = undefined;
      entry.headroom = undefined;
      if (!this.#signal.aborted) this.#log.unknown(group, [`It failed: ${messageOf(error)}`]);
    }
  }

  #take(entry: Entry, headroom: Headroom): void {
    const { group } = entry;
    const { nodes } = headroom;
    const usable = Number.isSafeInteger(nodes) && nodes >= 0;
    entry.headroom = usable ? headroom : undefined;
    entry.ceiling = usable ? group.targetSize() + nodes : undefined;
    this.#log.limit(group, this.maxSize(group) < group.maxSize ? headroom : undefined);
  }
}

/** A provider of somebody's own need not have it. */
function hasHeadroom(group: NodeGroup): boolean {
  return typeof (group as Partial<Group>).headroom === "function";
}
