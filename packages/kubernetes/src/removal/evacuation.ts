import { NodeGroupsError } from "@nodegroups/core";
import { type Evacuation, quote, type Verdict, type Victim } from "@nodegroups/core/internal";
import pLimit, { type LimitFunction } from "p-limit";
import type { Client } from "../api/client.js";
import { getNode } from "../api/nodes.js";
import type { Node, Pod } from "../api/objects.js";
import { drainCordoned } from "../drain/drain.js";
import { listPods } from "../drain/observers.js";
import { dryRunMode } from "../drain/options.js";
import { isWorkload } from "../drain/pods.js";
import type { DrainOptions, DrainProgress } from "../drain/types.js";
import { DETACH_TIMEOUT_MS, VolumeWait } from "../drain/volumes.js";
import { Cordons } from "./cordons.js";
import { protections, reasonToKeep, reasonToKeepPod } from "./protection.js";
import type { Reporter } from "./reporter.js";
import type { RemovalProgress, RemoveNodesOptions } from "./types.js";

/** An empty node disrupts nothing, so it need not wait for a place under `concurrency`. */
const PARALLEL_EMPTY_NODES = 16;

export interface EvacuationHooks {
  readonly onStep?: ((step: string) => void) | undefined;
  /** Whether the Node is only cordoned, and its VM deleted with no drain. */
  readonly skipsDrain?: ((node: Node) => boolean) | undefined;
  /** Asked just before the delete: why the Node's VM must stay after all, if it must. */
  readonly veto?: ((name: string) => Promise<string | undefined>) | undefined;
}

type Options = Omit<RemoveNodesOptions, "ignoreMinSize" | "park" | "logger"> & EvacuationHooks;

const EVENTS: Partial<Record<Verdict["outcome"], ["Normal" | "Warning", reason: string]>> = {
  accepted: ["Normal", "RemovalAccepted"],
  kept: ["Warning", "RemovalFailed"],
  unknown: ["Warning", "RemovalUnknown"],
};

/** Drains a node whose VM is to go, and says what stands in the way, if anything does. */
export async function drainForRemoval(
  client: Client,
  name: string,
  options: Omit<RemoveNodesOptions, "onProgress"> & Pick<DrainOptions, "onProgress">,
): Promise<string | undefined> {
  const { outcome, reason } = await drainCordoned(client, name, {
    ...options,
    ignoreDaemonSets: options.ignoreDaemonSets || options.onlyIfEmpty,
    veto: (pod) => reasonToKeepPod(pod, options),
  });
  if (outcome === "drained") return undefined;
  return outcome === "skipped" ? `${reason} Add --no-drain to delete it all the same.` : reason;
}

/** The cluster's part of a removal. */
export class NodeEvacuation implements Evacuation {
  /** By Node name. */
  readonly warnings = new Map<string, readonly string[]>();
  /** The Nodes that the run has started on, as they were then. */
  readonly #started = new Map<string, Node>();
  /** The victims that stay without being touched, and why. */
  readonly #refused = new Map<Victim, string>();
  /** The victims that have pods to move. */
  readonly #busy = new Set<Victim>();
  readonly #undrained = new Set<string>();
  readonly #limits: Record<"busy" | "empty", LimitFunction>;
  readonly #client: Client;
  readonly #reporter: Reporter;
  readonly #options: Options;
  readonly #cordons: Cordons;
  readonly #volumes: VolumeWait;
  readonly #dryRun: boolean;

  constructor(client: Client, reporter: Reporter, options: Options) {
    this.#client = client;
    this.#reporter = reporter;
    this.#options = options;
    this.#limits = { busy: pLimit(options.concurrency ?? 1), empty: pLimit(PARALLEL_EMPTY_NODES) };
    this.#cordons = new Cordons(client, reporter);
    this.#volumes = new VolumeWait(client, options.signal);
    this.#dryRun = dryRunMode({ dryRun: options.dryRun }) !== undefined;
  }

  /** Cordons all of them first, so that no pod moves to a node that is drained next. */
  async begin(victims: readonly Victim[]): Promise<void> {
    // With the wrong kubeconfig, a busy VM would look like one with nothing to drain.
    const unknown = victims.find(
      ({ nodes, instance, wasParked }) =>
        nodes.length === 0 && !wasParked && !instance.error && instance.state !== "deleting",
    );
    if (unknown) {
      throw new NodeGroupsError(
        "not-found",
        `No Node in the cluster is ${quote(unknown.instance.id)}, so it cannot be drained. Check the kubeconfig's context, or add --no-drain if the VM never joined.`,
      );
    }
    for (const victim of victims) await this.#start(victim);
  }

  async drain(victim: Victim): Promise<string | undefined> {
    const limit = this.#limits[this.#busy.has(victim) ? "busy" : "empty"];
    const drain = (): Promise<string | undefined> =>
      this.#firstObstacle(victim, ({ metadata }) => this.#drainNode(metadata.name, victim));
    const obstacle = this.#refused.get(victim) ?? (await limit(drain));
    if (obstacle || this.#dryRun) return obstacle;
    // The next node can drain meanwhile.
    for (const name of victim.nodes) if (!this.#undrained.has(name)) await this.#awaitVolumes(name);
    return undefined;
  }

  async confirm(victim: Victim): Promise<string | undefined> {
    if (this.#dryRun) return undefined;
    return this.#firstObstacle(
      victim,
      async (node) =>
        (await this.#options.veto?.(node.metadata.name)) ??
        this.#cordons.commit(node, (now) => reasonToKeep(now, [], this.#options)),
    );
  }

  /** A node whose delete may have landed keeps its cordon. */
  async conclude({ nodes }: Victim, { outcome, reason, parked }: Verdict): Promise<void> {
    const event = EVENTS[outcome];
    const message = reason ?? `The VM is being ${parked ? "parked" : "deleted"}.`;
    for (const name of nodes.filter((each) => this.#started.has(each))) {
      if (outcome === "kept") await this.#cordons.release(name);
      if (event) await this.#reporter.record(name, ...event, message);
      if (parked && outcome === "accepted") await this.#tell(name, { type: "parked" });
    }
  }

  close(): void {
    this.#cordons.close();
  }

  /** Cordons the victim's Nodes, unless one of them must stay. */
  async #start(victim: Victim): Promise<void> {
    const found = await Promise.all(victim.nodes.map((name) => this.#read(name)));
    for (const { node, pods } of found) {
      const reason = reasonToKeep(node, pods, this.#options);
      if (reason) return void this.#refused.set(victim, reason);
      if (pods.some(isWorkload)) this.#busy.add(victim);
    }
    for (const { node } of found) {
      const { name } = node.metadata;
      this.#started.set(name, node);
      await this.#cordon(name, victim);
      const message = `Draining the node, to delete its VM from ${victim.group.name}.`;
      await this.#reporter.record(name, "Normal", "RemovalStarted", message);
    }
  }

  async #drainNode(name: string, victim: Victim): Promise<string | undefined> {
    const options = this.#options;
    options.onStep?.(`Draining ${name}`);
    // The drains before it may have taken hours.
    await this.#cordon(name, victim);
    const { node, pods } = await this.#read(name);
    const obstacle = reasonToKeep(node, pods, options);
    if (obstacle) return obstacle;
    for (const warning of protections(node, pods)) {
      await this.#warn(name, "RemovalOverridesProtection", warning);
    }
    if (options.skipsDrain?.(node)) {
      this.#undrained.add(name);
      return undefined;
    }
    const onProgress = (progress: DrainProgress): Promise<void> => this.#tell(name, progress);
    const reason = await drainForRemoval(this.#client, name, { ...options, onProgress });
    return reason && `It did not drain. ${reason}`;
  }

  async #awaitVolumes(name: string): Promise<void> {
    const { timeoutMs, volumeDetachTimeoutMs } = this.#options;
    const limitMs = volumeDetachTimeoutMs ?? Math.min(DETACH_TIMEOUT_MS, timeoutMs || Infinity);
    const onWait = (): void => this.#options.onStep?.(`Waiting for ${name}'s volumes to detach`);
    const warning = await this.#volumes.untilDetached(name, limitMs, onWait);
    if (warning) await this.#warn(name, "RemovalVolumesAttached", warning);
  }

  /** It takes no pod selector, since every pod goes with the VM. */
  async #read(name: string): Promise<{ node: Node; pods: readonly Pod[] }> {
    const { signal, chunkSize } = this.#options;
    const [node, { items }] = await Promise.all([
      getNode(this.#client, name, { signal }),
      listPods(this.#client, name, { signal, chunkSize }),
    ]);
    return { node, pods: items };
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

  async #warn(name: string, reason: string, warning: string): Promise<void> {
    this.warnings.set(name, [...(this.warnings.get(name) ?? []), warning]);
    this.#reporter.logger.warn({}, warning);
    await this.#reporter.record(name, "Warning", reason, warning);
  }

  async #tell(node: string, progress: RemovalProgress): Promise<void> {
    try {
      await this.#options.onProgress?.({ ...progress, node });
    } catch {
      // A broken display must not strand a cordoned node.
    }
  }
}
