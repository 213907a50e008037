import type { Headroom, Logger, NodeGroup } from "@nodegroups/core";
import { plural } from "@nodegroups/core/internal";

/** The autoscaler says only "max size reached". This says why, once and not at every loop. */
export class HeadroomLog {
  readonly #logger: Logger;
  /** By group id, what was last said of each. */
  readonly #limits = new Map<string, string>();
  readonly #unknowns = new Map<string, readonly string[]>();
  /** How many groups each unknown concerns now. */
  readonly #concerned = new Map<string, number>();

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** Give the headroom if it keeps the group short of its maximum. */
  limit({ id, maxSize }: NodeGroup, headroom: Headroom | undefined): void {
    if (!headroom) {
      if (!this.#limits.delete(id)) return;
      this.#logger.info({ group: id }, `${id} can grow to its maximum of ${maxSize} again.`);
      return;
    }
    const { nodes, limitedBy, message } = headroom;
    const state = `${limitedBy} ${nodes === 0}`;
    if (this.#limits.get(id) === state) return;
    this.#limits.set(id, state);
    const can = nodes === 0 ? "cannot grow" : `can grow by only ${plural(nodes, "node")}`;
    this.#logger[nodes === 0 ? "warn" : "info"](
      { group: id, headroom: nodes, limitedBy },
      `${id} ${can}, so the autoscaler is told less than its maximum of ${maxSize}. ${message}`,
    );
  }

  /** One line serves all the groups that lack the same thing. */
  unknown({ id }: NodeGroup, unknown: readonly string[]): void {
    // A cloud's own words, which follow the colon, may differ each time.
    const byTopic = new Map(unknown.map((text) => [text.split(": ", 1).join(), text]));
    for (const [topic, text] of byTopic) {
      if (this.#concerned.has(topic)) continue;
      const message = `The headroom of ${id} is not fully known, so a scale-up may be refused. ${text}`;
      this.#logger.warn({ group: id }, message);
    }
    this.#concern(id, [...byTopic.keys()]);
  }

  forget(id: string): void {
    this.#limits.delete(id);
    this.#concern(id, []);
    this.#unknowns.delete(id);
  }

  #concern(id: string, topics: readonly string[]): void {
    const count = (topic: string, by: number): void => {
      const groups = (this.#concerned.get(topic) ?? 0) + by;
      if (groups > 0) this.#concerned.set(topic, groups);
      else this.#concerned.delete(topic);
    };
    for (const topic of topics) count(topic, 1);
    for (const topic of this.#unknowns.get(id) ?? []) count(topic, -1);
    this.#unknowns.set(id, topics);
  }
}
