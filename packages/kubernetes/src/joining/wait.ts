import {
  type CallOptions,
  type Instance,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import {
  checkOptions,
  MILLISECONDS,
  RULE,
  TimeoutError,
  withSignals,
  withTimeLimit,
} from "@nodegroups/core/internal";
import { Client, isTransient } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import type { Node } from "../api/objects.js";
import { RelistPace } from "../api/relist.js";
import { Arrivals, type AwaitedVm, type WaitForNodesResult } from "./arrivals.js";

/** Cluster Autoscaler's own wait for a VM to register. */
export const JOIN_TIME_MS = 15 * 60_000;
const NODES = "/api/v1/nodes";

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
  const pace = new RelistPace();
  for (let resourceVersion = from; !arrivals.complete; ) {
    // A watch that fails is made up for by a list. Without the right to watch, that is polling.
    resourceVersion = await pace.watch(
      withSignals([limited, done.signal], (signal) =>
        client.watch<Node>(NODES, { query: { resourceVersion }, signal }, ({ type, object }) => {
          if (done.signal.aborted) return;
          arrivals.see(object, type !== "DELETED");
          if (arrivals.complete) done.abort();
        }),
      ),
    );
    if (arrivals.complete) return;
    await pace.pause(limited);
    resourceVersion ??= await list(client, arrivals, limited).catch((error: unknown) => {
      if (!isTransient(error)) throw error;
      return undefined;
    });
  }
}
