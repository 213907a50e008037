import {
  type DeleteOptions,
  type Instance,
  type Logger,
  type NodeGroup,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { endsWithin, messageOf, plural, quote } from "@nodegroups/core/internal";
import { fieldsOf } from "../failures.js";
import type { Settings } from "../options.js";
import type { Refresher } from "../state/refresher.js";
import type { Roster } from "../state/roster.js";
import type { ExternalGrpcNode } from "../wire/externalgrpc_pb.js";
import { isFailedCreate, isFake, nodeRef } from "../wire/nodes.js";
import type { Caller } from "../wire/service.js";
import { sendInTime, type Write } from "./in-time.js";

/** Short of the 30 seconds that Kubernetes gives a pod to stop. */
const CLOSE_MS = 20_000;

/** Turns the autoscaler's three writes into the provider's, and sees them to their end. */
export class Writer {
  readonly #provider: NodeGroupProvider;
  readonly #roster: Roster;
  readonly #logger: Logger;
  readonly #refresher: Refresher;
  readonly #onScaleUpRefused: Settings["onScaleUpRefused"];
  readonly #underWay = new Map<AbortController, Promise<unknown>>();
  #closed = false;

  constructor(
    provider: NodeGroupProvider,
    roster: Roster,
    refresher: Refresher,
    settings: Settings,
  ) {
    this.#provider = provider;
    this.#roster = roster;
    this.#logger = settings.logger;
    this.#onScaleUpRefused = settings.onScaleUpRefused;
    this.#refresher = refresher;
  }

  async increase(group: NodeGroup, delta: number, caller: Caller): Promise<void> {
    if (delta <= 0) throw badDelta("above", delta);
    await this.#send(group, caller, {
      what: `add ${plural(delta, "node")} to ${group.id}`,
      send: (options) => group.increaseSize(delta, options),
    }).catch((error: unknown) => {
      if (error instanceof NodeGroupsError) {
        this.#onScaleUpRefused?.({ group: group.id, nodes: delta, error });
      }
      throw error;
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
    const kept = new Map<ExternalGrpcNode, string>();
    const keeps = (node: ExternalGrpcNode | undefined): boolean => {
      const reason = node && this.#whyKept(node);
      if (reason) kept.set(node, reason);
      return Boolean(reason);
    };
    const going = nodes.filter((node) => !keeps(node));
    const fakes = new Map(going.map((node) => [this.#behind(node)?.id, node]));
    // The write's own read may be the first to show that one has started.
    const sparing: DeleteOptions = {
      spare: (id) => keeps(fakes.get(id)),
      // A VM that never joined would come back for ever.
      park: (id) => !going.some((node) => node.providerID === id && isFake(node)),
    };
    if (going.length > 0) {
      await this.#send(group, caller, {
        what: `delete ${plural(going.length, "node")} from ${group.id}`,
        send: (options) => group.deleteNodes(going.map(nodeRef), { ...options, ...sparing }),
        // On an error the autoscaler lets pods back onto a node whose VM may be about to go.
        seeThrough: !going.some(isFake),
      });
    }
    let refusal: string | undefined;
    for (const [node, reason] of kept) {
      const message = `${quote(node.providerID)} was not deleted: ${reason}.`;
      // Only an OK has the autoscaler reread its list, and see that the instance has not failed.
      if (isFailedCreate(node)) this.#logger.info({ group: group.id }, message);
      else refusal ??= message;
    }
    if (!refusal) return;
    this.#roster.noteFailure(group.id, "conflict", refusal);
    throw new NodeGroupsError("conflict", refusal);
  }

  /** Refuses further writes, and waits a while for those under way. */
  async close(): Promise<void> {
    this.#closed = true;
    if (await endsWithin(Promise.all(this.#underWay.values()), CLOSE_MS)) return;
    this.cancelAll(new NodeGroupsError("unavailable", "The server shut down first."));
    await endsWithin(Promise.all(this.#underWay.values()), 100);
  }

  cancelAll(reason: NodeGroupsError): void {
    for (const cancel of this.#underWay.keys()) cancel.abort(reason);
  }

  checkOpen(): void {
    if (this.#closed) throw new NodeGroupsError("unavailable", "The server is shutting down.");
  }

  /**
   * The autoscaler deletes a fake node without a drain, from a list of instances that it keeps for
   * minutes. This says why we know better, if we do.
   */
  #whyKept(node: ExternalGrpcNode): string | undefined {
    const instance = this.#behind(node);
    if (!instance || instance.state === "deleting") return undefined;
    const known = this.#roster.nodes;
    const spelling = known.spelling(instance);
    if (isFailedCreate(node)) {
      if (instance.error) return undefined;
      if (spelling || instance.state !== "creating") return "it has started after all";
    }
    if (spelling && spelling !== node.providerID) return `it is registered, as ${quote(spelling)}`;
    return known.mismatch(instance);
  }

  /** The instance that a fake node stands for. */
  #behind(node: ExternalGrpcNode): Instance | undefined {
    const found = isFake(node) ? this.#provider.resolve(nodeRef(node)) : undefined;
    return found?.group && found.instance;
  }

  #send(group: NodeGroup, caller: Caller, write: Write): Promise<void> {
    this.checkOpen();
    const fields = { group: group.id };
    const cancel = new AbortController();
    const { answer, end } = sendInTime(write, caller, cancel);
    const logged = end
      .then(
        () => this.#logger.info(fields, `Accepted the autoscaler's request to ${write.what}.`),
        (error) => {
          const message = `Could not ${write.what}. ${messageOf(error)}`;
          const code = error instanceof NodeGroupsError ? error.code : "unavailable";
          this.#logger.warn({ ...fields, ...fieldsOf(error) }, message);
          this.#roster.noteFailure(group.id, code, message);
        },
      )
      .finally(() => {
        this.#underWay.delete(cancel);
        this.#refresher.hurry();
      });
    this.#underWay.set(cancel, logged);
    return answer;
  }
}

function badDelta(side: string, delta: number): NodeGroupsError {
  return new NodeGroupsError("invalid-argument", `delta must be ${side} zero, not ${delta}.`);
}
