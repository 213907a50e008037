import { NodeGroupsError } from "@nodegroups/core";
import { quote } from "@nodegroups/core/driver";
import { Client, setCordon } from "@nodegroups/kubernetes/internal";
import type { Context } from "../command.js";
import { describeFailure } from "../failure.js";
import type { DrainFlags } from "../flags/drain.js";
import type { WriteFlags } from "../flags/writes.js";
import type { Cluster } from "../wiring/cluster.js";
import { drainNode } from "../wiring/drain.js";
import type { Victim } from "./victims.js";

/** Drains the nodes that are to be deleted, and remembers which cordons are its own. */
export class Evacuation {
  readonly #context: Context;
  readonly #cluster: Cluster;
  readonly #client: Client;
  readonly #flags: DrainFlags & WriteFlags;
  readonly #cordoned = new Set<string>();

  constructor(context: Context, cluster: Cluster, flags: DrainFlags & WriteFlags) {
    this.#context = context;
    this.#cluster = cluster;
    this.#client = new Client(cluster);
    this.#flags = flags;
  }

  /** Cordons all of them first, so that no pod moves to a node that is drained next. */
  async begin(victims: readonly Victim[]): Promise<void> {
    // With the wrong kubeconfig, a busy VM would look like one with nothing to drain.
    const unknown = victims.find(
      ({ nodes, instance }) =>
        nodes.length === 0 && !instance.error && instance.state !== "deleting",
    );
    if (unknown) {
      throw new NodeGroupsError(
        "not-found",
        `No Node in the cluster is ${quote(unknown.instance.id)}, so it cannot be drained. Check the kubeconfig's context, or add --no-drain if the VM never joined.`,
      );
    }
    if (this.#flags.dryRun) return;
    for (const node of victims.flatMap(({ nodes }) => nodes)) {
      this.#context.signal.throwIfAborted();
      // Not cancelled half way, which would leave it unknown whose cordon it is.
      if (!(await setCordon(this.#client, node, true, {})).changed) continue;
      this.#cordoned.add(node);
      this.#context.logger.info({}, `Cordoned ${node}.`);
    }
  }

  /** Why the VM must stay, or undefined if its pods have left or the drain was skipped. */
  async drain({ nodes }: Victim): Promise<string | undefined> {
    const context = this.#context;
    try {
      for (const node of nodes) {
        const { outcome, reason = "" } = await drainNode(
          context,
          this.#cluster,
          node,
          this.#flags,
          () => this.#cordoned.add(node),
        );
        if (outcome === "blocked") return `It did not drain. ${reason}`;
        if (outcome === "skipped") context.logger.info({}, `Not draining ${node}. ${reason}`);
      }
      return undefined;
    } catch (error) {
      return `It did not drain. ${describeFailure(error, context.signal).message}`;
    }
  }

  /** Lifts its own cordon from nodes that stay, also after an interrupt. */
  async release(victims: readonly Victim[]): Promise<void> {
    const { logger } = this.#context;
    for (const node of victims.flatMap(({ nodes }) => nodes)) {
      if (!this.#cordoned.delete(node) || this.#flags.dryRun) continue;
      await setCordon(this.#client, node, false, {}).then(
        () => logger.info({}, `Uncordoned ${node}.`),
        ({ message }: Error) =>
          logger.error({}, `${node} is still cordoned: ${message} Lift it with uncordon ${node}.`),
      );
    }
  }
}
