import { NodeGroupsError } from "@nodegroups/core";
import { quote } from "@nodegroups/core/internal";
import { Client, getNode, setCordon } from "@nodegroups/kubernetes/internal";
import type { Context } from "../../command.js";
import { describeFailure } from "../../failure.js";
import type { DrainFlags } from "../../flags/drain.js";
import type { WriteFlags } from "../../flags/writes.js";
import type { Cluster } from "../../wiring/cluster.js";
import { drainNode } from "../../wiring/drain.js";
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
      // Not cancelled half way, which could leave it unknown whose cordon it is.
      if (!(await setCordon(this.#client, node, true, {})).changed) continue;
      this.#cordoned.add(node);
      this.#context.logger.info({}, `Cordoned ${node}.`);
    }
  }

  /** Why the VM must stay, or undefined if its pods have left. */
  drain(victim: Victim): Promise<string | undefined> {
    return this.#obstacle(victim, async (node) => {
      const onCordon = (): void => void this.#cordoned.add(node);
      const result = await drainNode(this.#context, this.#cluster, node, this.#flags, onCordon);
      if (result.outcome === "drained") return undefined;
      const hint = result.outcome === "skipped" ? " Add --no-drain to delete it all the same." : "";
      return `${result.reason}${hint}`;
    });
  }

  /** Why a VM that drained must stay after all. The other drains can take a long time. */
  async recheck(victim: Victim): Promise<string | undefined> {
    if (this.#flags.dryRun) return undefined;
    return this.#obstacle(victim, async (node) => {
      const { spec } = await getNode(this.#client, node, { signal: this.#context.signal });
      if (spec?.unschedulable) return undefined;
      this.#cordoned.delete(node);
      return `Somebody uncordoned ${node}, so it may have new pods.`;
    });
  }

  async #obstacle(
    { nodes }: Victim,
    check: (node: string) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    for (const node of nodes) {
      const reason = await check(node).catch(
        (error: unknown) => describeFailure(error, this.#context.signal).message,
      );
      if (reason) return `It did not drain. ${reason}`;
    }
    return undefined;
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
