import {
  type Logger,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { endsWithin, messageOf, plural, quote } from "@nodegroups/core/internal";
import { fieldsOf } from "../failures.js";
import type { KnownNodes } from "../state/nodes.js";
import type { ExternalGrpcNode } from "../wire/externalgrpc_pb.js";
import { isFailedCreate, isFake, nodeRef } from "../wire/nodes.js";
import type { Caller } from "../wire/service.js";
import { sendInTime, type Write } from "./in-time.js";

/** Short of the 30 seconds that Kubernetes gives a pod to stop. */
const CLOSE_MS = 20_000;

/** Turns the autoscaler's three writes into the provider's, and sees them to their end. */
export class Writer {
  readonly #provider: NodeGroupProvider;
  readonly #nodes: KnownNodes;
  readonly #logger: Logger;
  readonly #onWrite: () => void;
  readonly #underWay = new Map<AbortController, Promise<unknown>>();
  #closed = false;

  constructor(provider: NodeGroupProvider, nodes: KnownNodes, logger: Logger, onWrite: () => void) {
    this.#provider = provider;
    this.#nodes = nodes;
    this.#logger = logger;
    this.#onWrite = onWrite;
  }

  async increase(group: NodeGroup, delta: number, caller: Caller): Promise<void> {
    if (delta <= 0) throw badDelta("above", delta);
    await this.#send(group, caller, {
      what: `add ${plural(delta, "node")} to ${group.id}`,
      send: (options) => group.increaseSize(delta, options),
    });
  }

  /** An error would abort the autoscaler's loop for every group, so failures are only logged. */
  async decrease(group: NodeGroup, delta: number, caller: Caller): Promise<void> {
    if (delta >= 0) throw badDelta("below", delta);
    this.checkOpen();
    const started = group.instances().filter(({ state }) => /running|stopped/.test(state));
    const most = Math.min(-delta, group.targetSize() - started.length);
    if (most <= 0) return;
    await this.#send(group, caller, {
      what: `withdraw up to ${plural(most, "node")} from ${group.id}`,
      // If the target did not drop, the autoscaler would ask in every loop and never scale up.
      // Deferring needs no cloud, so it works in an outage. A later refresh sends the write.
      async send({ signal }) {
        for (let count = most; ; count--) {
          try {
            return await group.decreaseTargetSize(-count, { defer: true, signal });
          } catch (error) {
            if (count === 1 || !hasCode(error, "out-of-bounds")) throw error;
          }
        }
      },
    }).catch(() => {});
  }

  async delete(
    group: NodeGroup,
    nodes: readonly ExternalGrpcNode[],
    caller: Caller,
  ): Promise<void> {
    const reasons = nodes.map((node) => this.#whyKept(node));
    const going = nodes.filter((_, at) => !reasons[at]);
    if (going.length > 0) {
      await this.#send(group, caller, {
        what: `delete ${plural(going.length, "node")} from ${group.id}`,
        send: (options) => group.deleteNodes(going.map(nodeRef), options),
        // On an error the autoscaler lets pods back onto a node whose VM may be about to go.
        seeThrough: !going.some(isFake),
      });
    }
    const at = reasons.findIndex(Boolean);
    if (at < 0) return;
    const message = `${quote(nodes[at]?.providerID ?? "")} was not deleted: ${reasons[at]}.`;
    throw new NodeGroupsError("conflict", message);
  }

  /** Refuses further writes, and waits a while for those under way. */
  async close(): Promise<void> {
    this.#closed = true;
    if (await endsWithin(Promise.all(this.#underWay.values()), CLOSE_MS)) return;
    const reason = new NodeGroupsError("unavailable", "The server shut down first.");
    for (const cancel of this.#underWay.keys()) cancel.abort(reason);
    await endsWithin(Promise.all(this.#underWay.values()), 100);
  }

  checkOpen(): void {
    if (this.#closed) throw new NodeGroupsError("unavailable", "The server is shutting down.");
  }

  /**
   * The autoscaler deletes a fake node without a drain, from a list of instances that it keeps for
   * minutes. This says why we know better, if we do.
   */
  #whyKept(node: ExternalGrpcNode): string | undefined {
    const found = isFake(node) ? this.#provider.resolve(nodeRef(node)) : undefined;
    const instance = found?.group && found.instance;
    if (!instance || instance.state === "deleting" || instance.error) return undefined;
    const spelling = this.#nodes.spelling(instance);
    if (spelling && spelling !== node.providerID) return `it is registered, as ${quote(spelling)}`;
    if (isFailedCreate(node) && instance.state !== "creating") return "it has started after all";
    return this.#nodes.mismatch(instance);
  }

  #send(group: NodeGroup, caller: Caller, write: Write): Promise<void> {
    this.checkOpen();
    const fields = { group: group.id };
    const cancel = new AbortController();
    const { answer, end } = sendInTime(write, caller, cancel);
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
        this.#underWay.delete(cancel);
        this.#onWrite();
      });
    this.#underWay.set(cancel, logged);
    return answer;
  }
}

function badDelta(side: string, delta: number): NodeGroupsError {
  return new NodeGroupsError("invalid-argument", `delta must be ${side} zero, not ${delta}.`);
}
