import { hasCode } from "@nodegroups/core/driver";
import { sleep } from "@nodegroups/core/internal";
import { type Client, isTransient, retryDelayMs } from "../api/client.js";
import { getNode, readyCondition } from "../api/nodes.js";
import type { Node, Pod } from "../api/objects.js";
import { RelistPace } from "../api/relist.js";
import { type Departure, OUTAGE_MS } from "./departure.js";
import { isOverdue } from "./filters.js";
import type { DrainOptions } from "./types.js";

const PODS = "/api/v1/pods";
const TICK_MS = 250;
const NODE_REREAD_MS = 5000;
const UNREACHABLE_TIMEOUT_MS = 10_000;

export interface PodList {
  readonly items: readonly Pod[];
  readonly resourceVersion: string | undefined;
}

function onNode(node: string): { fieldSelector: string } {
  return { fieldSelector: `spec.nodeName=${node}` };
}

export function listPods(client: Client, node: string, options: DrainOptions): Promise<PodList> {
  const query = { ...onNode(node), labelSelector: options.podSelector, limit: options.chunkSize };
  return client.list<Pod>(PODS, { query, signal: options.signal });
}

/**
 * Tells each departure what becomes of its pod, until the signal is aborted. It takes no label
 * selector, under which a pod that lost a label would look deleted.
 */
export async function followPods(
  client: Client,
  node: string,
  departures: readonly Departure[],
  { resourceVersion, signal }: { resourceVersion: string | undefined; signal: AbortSignal },
): Promise<never> {
  const byUid = new Map(departures.map((each) => [each.pod.metadata.uid, each]));
  const see = (departure: Departure | undefined, pod: Pod | undefined): void => {
    if (departure && pod) departure.pod = pod;
    else void departure?.vanished();
  };
  const pace = new RelistPace();
  for (;;) {
    const query = { ...onNode(node), resourceVersion };
    // However a watch ends, a list makes up for it. Without the right to watch, that is polling.
    await pace.watch(
      client.watch<Pod>(PODS, { query, signal }, ({ type, object }) =>
        see(byUid.get(object.metadata.uid), type === "DELETED" ? undefined : object),
      ),
    );
    await pace.pause(signal);
    const list = await persist(() => listPods(client, node, { signal }), signal);
    const present = new Map(list.items.map((pod) => [pod.metadata.uid, pod]));
    for (const [uid, departure] of byUid) see(departure, present.get(uid));
    resourceVersion = list.resourceVersion;
  }
}

/** Repeats a read through an outage of the API server. */
export async function persist<T>(read: () => Promise<T>, signal: AbortSignal): Promise<T> {
  const end = Date.now() + OUTAGE_MS;
  for (let attempt = 1; ; attempt++) {
    try {
      return await read();
    } catch (error) {
      if (Date.now() > end || !isTransient(error)) throw error;
      await sleep(retryDelayMs(error, attempt), signal);
    }
  }
}

/** Gives up on pods that no kubelet will confirm, until the signal is aborted. */
export async function abandonStuckPods(
  client: Client,
  node: Node,
  departures: readonly Departure[],
  options: DrainOptions & { readonly signal: AbortSignal },
): Promise<never> {
  const { signal, unreachableTimeoutMs = UNREACHABLE_TIMEOUT_MS } = options;
  let readAt = Date.now();
  let silentSince = isUnreachable(node) ? readAt : undefined;
  for (;;) {
    await sleep(TICK_MS, signal);
    if (Date.now() - readAt >= NODE_REREAD_MS) {
      const silent = await getNode(client, node.metadata.name, { signal }).then(
        isUnreachable,
        (error) => hasCode(error, "not-found") || silentSince !== undefined,
      );
      signal.throwIfAborted();
      readAt = Date.now();
      silentSince = silent ? (silentSince ?? readAt) : undefined;
    }
    const lost = silentSince !== undefined && Date.now() - silentSince >= unreachableTimeoutMs;
    for (const departure of departures) {
      if (lost && departure.tried) departure.giveUp("the node stayed unreachable");
      if (isOverdue(departure.pod, options)) {
        departure.giveUp("--skip-wait-for-delete-timeout passed");
      }
    }
  }
}

function isUnreachable(node: Node): boolean {
  const ready = readyCondition(node)?.status;
  const tainted = node.spec?.taints?.some(({ key }) => key === "node.kubernetes.io/unreachable");
  return ready === "Unknown" || (ready !== "True" && tainted === true);
}
