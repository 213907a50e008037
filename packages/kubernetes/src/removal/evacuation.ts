import { NodeGroupsError } from "@nodegroups/core";
import { type Evacuation, quote, type Verdict, type Victim } from "@nodegroups/core/internal";
import type { Client } from "../api/client.js";
import { getNode } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { drainCordoned } from "../drain/drain.js";
import { dryRunMode } from "../drain/options.js";
import type { DrainOptions, DrainProgress } from "../drain/types.js";
import { Cordons } from "./cordons.js";
import type { Reporter } from "./reporter.js";
import type { RemoveNodesOptions } from "./types.js";
import { protections } from "./warnings.js";

type Options = Omit<RemoveNodesOptions, "ignoreMinSize" | "logger"> & {
  readonly onStep?: ((step: string) => void) | undefined;
};

const EVENTS: Partial<Record<Verdict["outcome"], ["Normal" | "Warning", reason: string]>> = {
  accepted: ["Normal", "RemovalAccepted"],
  kept: ["Warning", "RemovalFailed"],
  unknown: ["Warning", "RemovalUnknown"],
};

/** The cluster's part of a removal. */
export class NodeEvacuation implements Evacuation {
  /** By Node name. */
  readonly warnings = new Map<string, readonly string[]>();
  /** The Nodes that the run has started on, as they were then. */
  readonly #started = new Map<string, Node>();
  readonly #client: Client;
  readonly #reporter: Reporter;
  readonly #options: Options;
  readonly #cordons: Cordons;
  readonly #dryRun: boolean;

  constructor(client: Client, reporter: Reporter, options: Options) {
    this.#client = client;
    this.#reporter = reporter;
    this.#options = options;
    this.#cordons = new Cordons(client, reporter);
    this.#dryRun = dryRunMode({ dryRun: options.dryRun }) !== undefined;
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
    for (const victim of victims) {
      for (const name of victim.nodes) {
        this.#started.set(name, await getNode(this.#client, name, this.#options));
        await this.#cordon(name, victim);
        const message = `Draining the node, to delete its VM from ${victim.group.name}.`;
        await this.#reporter.record(name, "Normal", "RemovalStarted", message);
      }
    }
  }

  drain(victim: Victim): Promise<string | undefined> {
    return this.#firstObstacle(victim, async (node) => {
      const { name } = node.metadata;
      const options: DrainOptions = {
        ...this.#options,
        onProgress: (progress) => this.#tell(name, progress),
      };
      this.#options.onStep?.(`Draining ${name}`);
      // The drains before it may have taken hours.
      await this.#cordon(name, victim);
      await this.#warn(node, options);
      const { outcome, reason } = await drainCordoned(this.#client, name, options);
      if (outcome === "drained") return undefined;
      return outcome === "skipped" ? `${reason} Add --no-drain to delete it all the same.` : reason;
    });
  }

  async confirm(victim: Victim): Promise<string | undefined> {
    if (this.#dryRun) return undefined;
    return this.#firstObstacle(victim, (node) => this.#cordons.commit(node));
  }

  /** A node whose delete may have landed keeps its cordon. */
  async conclude({ nodes }: Victim, { outcome, reason }: Verdict): Promise<void> {
    const event = EVENTS[outcome];
    for (const name of nodes.filter((each) => this.#started.has(each))) {
      if (outcome === "kept") await this.#cordons.release(name);
      if (event) await this.#reporter.record(name, ...event, reason ?? "The VM is being deleted.");
    }
  }

  close(): void {
    this.#cordons.close();
  }

  async #firstObstacle(
    { nodes }: Victim,
    check: (node: Node) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    for (const node of nodes.flatMap((name) => this.#started.get(name) ?? [])) {
      this.#options.signal?.throwIfAborted();
      const reason = await check(node);
      if (reason) return reason;
    }
    return undefined;
  }

  async #cordon(name: string, victim: Victim): Promise<void> {
    if (!this.#dryRun && (await this.#cordons.hold(name, victim))) {
      await this.#tell(name, { type: "cordoned" });
    }
  }

  async #warn(node: Node, options: DrainOptions): Promise<void> {
    const { name } = node.metadata;
    const warnings = await protections(this.#client, node, options);
    this.warnings.set(name, warnings);
    for (const warning of warnings) {
      this.#reporter.logger.warn({}, warning);
      await this.#reporter.record(name, "Warning", "RemovalOverridesProtection", warning);
    }
  }

  async #tell(node: string, progress: DrainProgress): Promise<void> {
    try {
      await this.#options.onProgress?.({ ...progress, node });
    } catch {
      // A broken display must not strand a cordoned node.
    }
  }
}
