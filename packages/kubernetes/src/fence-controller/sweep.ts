import { hasCode } from "@nodegroups/core/driver";
import { sleep } from "@nodegroups/core/internal";
import pLimit from "p-limit";
import type { Client } from "../api/client.js";
import { getNode, isReady } from "../api/nodes.js";
import { podPath } from "../drain/eviction.js";
import { listPods } from "../drain/observers.js";
import { tolerates } from "../drain/pods.js";
import { ourTaint } from "../fencing/marks.js";

const PAUSE_MS = 500;
/** Kubernetes' own pod collector runs this often, so it takes over from here. */
const SWEEP_MS = 20_000;
const PARALLEL_REQUESTS = 16;

/**
 * Force-deletes a fenced Node's pods as they start terminating, as Kubernetes' pod collector would
 * later. A pod that is not terminating yet has no `DisruptionTarget` condition, and forcing it
 * would count as a failure of its Job.
 */
export async function sweep(client: Client, name: string, signal: AbortSignal): Promise<void> {
  const forced = new Set<string>();
  for (const end = performance.now() + SWEEP_MS; performance.now() < end; ) {
    await sleep(PAUSE_MS, signal);
    const { items } = await listPods(client, name, { signal });
    const node = await getNode(client, name, { signal });
    const taint = ourTaint(node);
    if (!taint || isReady(node)) return;
    const terminating = items.filter(
      ({ metadata }) => metadata.deletionTimestamp && !forced.has(metadata.uid),
    );
    await pLimit(PARALLEL_REQUESTS).map(terminating, async (pod) => {
      const { uid } = pod.metadata;
      const body = { gracePeriodSeconds: 0, preconditions: { uid } };
      await client.request("DELETE", podPath(pod), { body, signal }).catch((error: unknown) => {
        if (!hasCode(error, "not-found", "conflict")) throw error;
      });
      forced.add(uid);
    });
    // A pod that tolerates the taint only for a time is left to Kubernetes.
    if (items.every((pod) => forced.has(pod.metadata.uid) || tolerates(pod, taint))) return;
  }
}
