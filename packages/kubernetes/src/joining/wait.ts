import {
  type CallOptions,
  type Instance,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import {
  checkOptions,
  isPlaceholderId,
  MILLISECONDS,
  RULE,
  sleep,
  TimeoutError,
  withSignals,
  withTimeLimit,
} from "@nodegroups/core/internal";
import { Client, isTransient } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { isReady } from "../api/nodes.js";
import type { Node } from "../api/objects.js";

/** Cluster Autoscaler's own wait for a VM to register. */
export const JOIN_TIME_MS = 15 * 60_000;
const NODES = "/api/v1/nodes";
const RELIST_MS = 1000;
/** Until the cloud controller lifts this taint, a Ready Node takes no pods. */
const UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";

/** Plain JSON, in the order given. `id` is an instance's, and `name` a Node's. */
export interface WaitForNodesResult {
  readonly ready: readonly { readonly id: string; readonly name: string }[];
  /** The instances that have no Ready Node. */
  readonly late: readonly string[];
}

export interface WaitForNodesOptions extends CallOptions {
  /** Default: 15 minutes. With 0 it looks once. */
  readonly timeoutMs?: number | undefined;
  /** Gets the result so far, at first and whenever it changes. What it throws is ignored. */
  readonly onProgress?: ((progress: WaitForNodesResult) => void) | undefined;
}

/**
 * Waits until each VM has a Ready Node. It takes instances, their ids, or the `instances` of a
 * `provision` result. Running out of time is a result, not an error.
 */
export async function waitForNodes(
  cluster: Cluster,
  provider: NodeGroupProvider,
  instances: readonly (string | Instance | { readonly instance: Instance })[],
  options: WaitForNodesOptions = {},
): Promise<WaitForNodesResult> {
  const rules = { timeoutMs: MILLISECONDS, onProgress: RULE.function, signal: RULE.signal };
  checkOptions(options, "waitForNodes", rules);
  const { timeoutMs = JOIN_TIME_MS, signal, onProgress } = options;
  const arrivals = new Arrivals(provider, checkInstances(instances), onProgress);
  if (arrivals.complete) return arrivals.result();
  const end = performance.now() + timeoutMs;
  const client = new Client(cluster);
  // A wrong cluster or a missing right is an error, and must not pass for nodes that are late.
  const version = await list(client, arrivals, signal);
  const leftMs = Math.ceil(end - performance.now());
  if (arrivals.complete || leftMs <= 0) return arrivals.result();
  try {
    await withTimeLimit(signal, leftMs, (limited) => follow(client, arrivals, version, limited));
  } catch (error) {
    if (signal?.aborted || !(error instanceof TimeoutError)) throw error;
  }
  return arrivals.result();
}

type AwaitedVm = Pick<Instance, "id" | "error">;

function checkInstances(given: unknown): AwaitedVm[] {
  const all = Array.isArray(given)
    ? given.map((one) => (typeof one === "string" ? { id: one } : (one?.instance ?? one)))
    : undefined;
  if (all?.every((one) => typeof one?.id === "string" && one.id)) return all;
  const message = "waitForNodes takes a list of instances, or of their ids.";
  throw new NodeGroupsError("invalid-argument", message);
}

async function list(
  client: Client,
  arrivals: Arrivals,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const { items, resourceVersion } = await client.list<Node>(NODES, { signal });
  arrivals.replace(items);
  return resourceVersion;
}

/** Resolves once every Node is Ready. */
async function follow(
  client: Client,
  arrivals: Arrivals,
  from: string | undefined,
  limited: AbortSignal,
): Promise<void> {
  const done = new AbortController();
  for (let resourceVersion = from; !arrivals.complete; ) {
    const started = performance.now();
    // A watch that fails is made up for by a list. Without the right to watch, that is polling.
    resourceVersion = await withSignals([limited, done.signal], (signal) =>
      client.watch<Node>(NODES, { query: { resourceVersion }, signal }, ({ type, object }) => {
        if (done.signal.aborted) return;
        arrivals.see(object, type !== "DELETED");
        if (arrivals.complete) done.abort();
      }),
    ).catch(() => undefined);
    if (arrivals.complete) return;
    await sleep(Math.max(0, started + RELIST_MS - performance.now()), limited);
    resourceVersion ??= await list(client, arrivals, limited).catch((error: unknown) => {
      if (!isTransient(error)) throw error;
      return undefined;
    });
  }
}

/** Which of the awaited VMs have a Ready Node. */
class Arrivals {
  readonly #provider: NodeGroupProvider;
  readonly #onProgress: WaitForNodesOptions["onProgress"];
  /** By key. */
  readonly #awaited: ReadonlyMap<string, AwaitedVm>;
  /** The keys of the awaited VMs, by the names of their Ready Nodes. */
  readonly #ready = new Map<string, string>();
  #told: string | undefined;

  constructor(
    provider: NodeGroupProvider,
    instances: readonly AwaitedVm[],
    onProgress: WaitForNodesOptions["onProgress"],
  ) {
    this.#provider = provider;
    this.#onProgress = onProgress;
    this.#awaited = new Map(instances.map((one) => [this.#keyOf(one.id), one]));
  }

  /** A VM that failed to launch, or was never delivered, is not waited for. */
  get complete(): boolean {
    const ready = new Set(this.#ready.values());
    return [...this.#awaited].every(
      ([key, { id, error }]) => ready.has(key) || error || isPlaceholderId(id),
    );
  }

  result(): WaitForNodesResult {
    const names = new Map([...this.#ready].map(([name, key]) => [key, name]));
    const all = [...this.#awaited].map(([key, { id }]) => ({ id, name: names.get(key) }));
    return {
      ready: all.flatMap(({ id, name }) => (name ? { id, name } : [])),
      late: all.filter(({ name }) => !name).map(({ id }) => id),
    };
  }

  replace(nodes: readonly Node[]): void {
    this.#ready.clear();
    for (const node of nodes) this.#put(node, true);
    void this.#tell();
  }

  see(node: Node, exists: boolean): void {
    this.#put(node, exists);
    void this.#tell();
  }

  #put(node: Node, exists: boolean): void {
    const usable = isReady(node) && !node.spec?.taints?.some(({ key }) => key === UNINITIALIZED);
    const key = this.#keyOf(node);
    if (exists && usable && this.#awaited.has(key)) this.#ready.set(node.metadata.name, key);
    else this.#ready.delete(node.metadata.name);
  }

  /** The provider knows every spelling of a VM that it has listed. Otherwise only case may differ. */
  #keyOf(node: Node | string): string {
    let id = typeof node === "string" ? node : node.spec?.providerID;
    try {
      const found = this.#provider.resolve(node);
      if (found.group && found.instance) id = found.instance.id;
    } catch (error) {
      if (!hasCode(error, "not-ready")) throw error;
    }
    return id?.toLowerCase() ?? "";
  }

  async #tell(): Promise<void> {
    const now = JSON.stringify([...this.#ready].sort());
    if (now === this.#told) return;
    this.#told = now;
    try {
      await this.#onProgress?.(this.result());
    } catch {
      // A broken display must not end the wait.
    }
  }
}
