import type { Logger, NodeGroup, NodeTemplate } from "@nodegroups/core";
import { backOffMs, messageOf } from "@nodegroups/core/internal";
import { fieldsOf } from "../failures.js";
import { encodeTemplate } from "../wire/template.js";

const RETRY = { firstMs: 1000, mostMs: 300_000 };

/** A group's template, read ahead of the calls that ask for it. */
export class PrefetchedTemplate {
  /** The last one that could be read for the group's present instance type. */
  bytes: Uint8Array | undefined;
  node: NodeTemplate | undefined;
  /** Why the last read failed, if it did. */
  problem: string | undefined;
  #instanceType: string | undefined;
  #fetching: Promise<void> | undefined;
  #dueAt = 0;
  #failures = 0;

  /** Starts reading it again, if that is due. */
  update(group: NodeGroup, maxAgeMs: number, signal: AbortSignal, logger: Logger): void {
    if (group.instanceType !== this.#instanceType) {
      this.#instanceType = group.instanceType;
      this.bytes = undefined;
      this.node = undefined;
      this.#dueAt = 0;
    }
    if (Date.now() >= this.#dueAt) {
      this.#fetching ??= this.#fetch(group, maxAgeMs, signal, logger).finally(() => {
        this.#fetching = undefined;
      });
    }
  }

  /** Resolves when the read under way has ended, however it went. */
  async settled(): Promise<void> {
    await this.#fetching;
  }

  async #fetch(
    group: NodeGroup,
    maxAgeMs: number,
    signal: AbortSignal,
    logger: Logger,
  ): Promise<void> {
    const { instanceType } = group;
    try {
      const node = await group.template({ signal });
      const bytes = encodeTemplate(node);
      if (instanceType !== this.#instanceType) return;
      this.bytes = bytes;
      this.node = node;
      if (this.problem)
        logger.info({ group: group.id }, `The template of ${group.id} can be read again.`);
      this.problem = undefined;
      this.#failures = 0;
      this.#dueAt = Date.now() + maxAgeMs;
    } catch (error) {
      if (signal.aborted) return;
      this.#dueAt = Date.now() + backOffMs(this.#failures + 1, RETRY);
      this.problem = messageOf(error);
      if (this.#failures++ > 0) return;
      const effect = this.bytes ? "the last one stays in use" : "it cannot grow from zero";
      logger.warn(
        { group: group.id, ...fieldsOf(error) },
        `The template of ${group.id} is not available, so ${effect}. ${messageOf(error)}`,
      );
    }
  }
}
