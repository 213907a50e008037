import type { Group, Logger, NodeGroup } from "@nodegroups/core";
import { abortable, backOffMs, messageOf, withTimeLimit } from "@nodegroups/core/internal";

export const RECHECK_MS = 30_000;
const SLOWEST_RETRY_MS = 600_000;
const LONGEST_READ_MS = 300_000;

/** A group's price, read ahead of the calls that ask for it. */
export class KnownPrice {
  /** The last one that could be read. */
  hourly: number | undefined;
  /** What it is the price of. */
  readonly machine: string;
  #dueAt = 0;
  #misses = 0;

  constructor(machine: string) {
    this.machine = machine;
  }

  /** Reads it again, if that is due. Never rejects. A user's own group may have no `price`. */
  async update(
    group: NodeGroup & Partial<Pick<Group, "price">>,
    stopped: AbortSignal,
    logger: Logger,
  ): Promise<void> {
    if (Date.now() < this.#dueAt) return;
    this.#dueAt = Number.POSITIVE_INFINITY;
    let hourly: number | undefined;
    let why = "";
    try {
      const price = await withTimeLimit(stopped, LONGEST_READ_MS, (signal) =>
        abortable(Promise.resolve(group.price?.({ signal })), signal),
      );
      hourly = price?.hourly;
    } catch (error) {
      if (stopped.aborted) return;
      why = ` ${messageOf(error)}`;
    }
    if (hourly !== undefined && Number.isFinite(hourly) && hourly >= 0) {
      this.hourly = hourly;
      this.#misses = 0;
    } else if (this.#misses++ === 0) {
      const effect = this.hourly === undefined ? "it is estimated" : "the last one stays in use";
      logger.warn({ group: group.id }, `${group.id} has no price, so ${effect}.${why}`);
    }
    this.#dueAt =
      Date.now() + backOffMs(this.#misses + 1, { firstMs: RECHECK_MS, mostMs: SLOWEST_RETRY_MS });
  }
}
