import { type Logger, type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import { messageOf, plural } from "@nodegroups/core/internal";
import { fieldsOf } from "../failures.js";
import type { ServedGroup } from "../state/served-group.js";
import type { ExternalGrpcNode } from "../wire/externalgrpc_pb.js";
import { isFake, nodeRef } from "../wire/nodes.js";
import type { Caller } from "../wire/service.js";
import { checkFake } from "./fakes.js";
import { sendInTime, type Write } from "./in-time.js";

/** Turns the autoscaler's three writes into the provider's, and sees them to their end. */
export class Writer {
  readonly #provider: NodeGroupProvider;
  readonly #logger: Logger;
  readonly #onWrite: () => void;
  readonly #underWay = new Set<Promise<unknown>>();
  #closed = false;

  constructor(provider: NodeGroupProvider, logger: Logger, onWrite: () => void) {
    this.#provider = provider;
    this.#logger = logger;
    this.#onWrite = onWrite;
  }

  async increase(served: ServedGroup, delta: number, caller: Caller): Promise<void> {
    if (delta <= 0) throw badDelta("above", delta);
    const { group } = served;
    const before = group.targetSize();
    const target = served.targetSize() + delta;
    await this.#send(served, caller, {
      what: `add ${plural(delta, "node")} to ${group.id}`,
      send: (signal) => group.increaseSize(delta, { signal }),
      moving: () => group.targetSize() > before,
      pledge: target <= group.maxSize ? { target } : undefined,
    });
  }

  /** An error would abort the autoscaler's loop for every group, so failures are only logged. */
  async decrease(served: ServedGroup, delta: number, caller: Caller): Promise<void> {
    if (delta >= 0) throw badDelta("below", delta);
    this.checkOpen();
    const { group } = served;
    const count = Math.min(-delta, served.unmet());
    // If the target did not drop, the autoscaler would ask in every loop and never scale up.
    served.writeOff(-delta - count);
    if (count === 0) return;
    await this.#send(served, caller, {
      what: `withdraw ${plural(count, "node")} from ${group.id}`,
      // Deferring needs no cloud, so it works in an outage and leaves no doubt about the outcome.
      // The refresh that follows sends the write.
      send: (signal) => group.decreaseTargetSize(-count, { defer: true, signal }),
    }).catch(() => {});
  }

  async delete(
    served: ServedGroup,
    nodes: readonly ExternalGrpcNode[],
    caller: Caller,
  ): Promise<void> {
    if (nodes.length === 0) return;
    const { group } = served;
    const deleting = new Set<string>();
    let drained = true;
    for (const node of nodes) {
      const found = this.#provider.resolve(nodeRef(node));
      const instance = found.group && found.group.id === group.id ? found.instance : undefined;
      const fake = isFake(node);
      if (instance && fake) checkFake(node, instance, served.spellings.of(instance));
      if (instance) deleting.add(instance.id);
      drained &&= !fake;
    }
    const before = group.targetSize();
    const withinBounds = !drained || served.targetSize() - deleting.size >= group.minSize;
    await this.#send(served, caller, {
      what: `delete ${plural(nodes.length, "node")} from ${group.id}`,
      send: (signal) => group.deleteNodes(nodes.map(nodeRef), { signal }),
      moving: () => group.targetSize() < before,
      pledge: deleting.size === nodes.length && withinBounds ? { deleting } : undefined,
      // On an error the autoscaler lets pods back onto a node whose VM may be about to go.
      seeThrough: drained,
    });
  }

  /** Refuses further writes, and waits for those under way. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#underWay);
  }

  checkOpen(): void {
    if (this.#closed) throw new NodeGroupsError("unavailable", "The server is shutting down.");
  }

  #send(served: ServedGroup, caller: Caller, write: Write): Promise<void> {
    this.checkOpen();
    const fields = { group: served.group.id };
    const { answer, end } = sendInTime(served, caller, write);
    const logged = end
      .then(
        () => this.#logger.info(fields, `Accepted the autoscaler's request to ${write.what}.`),
        (error) =>
          this.#logger.warn(
            { ...fields, ...fieldsOf(error) },
            `Could not ${write.what}. ${messageOf(error)}`,
          ),
      )
      .finally(() => {
        this.#underWay.delete(logged);
        this.#onWrite();
      });
    this.#underWay.add(logged);
    return answer;
  }
}

function badDelta(side: string, delta: number): NodeGroupsError {
  return new NodeGroupsError("invalid-argument", `delta must be ${side} zero, not ${delta}.`);
}
