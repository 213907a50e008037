import { hasCode } from "@nodegroups/core/driver";
import { sleep } from "@nodegroups/core/internal";
import pLimit from "p-limit";
import type { Client } from "../api/client.js";
import { getNode, isReady } from "../api/nodes.js";
import type { NodeTaint, Pod } from "../api/objects.js";
import { podPath } from "../drain/eviction.js";
import { listPods } from "../drain/observers.js";
import { ourTaint } from "../fencing/marks.js";

/** Kubernetes goes first, since it records on each pod that a disruption ended it. */
const HEAD_START_MS = 1000;
const PARALLEL_REQUESTS = 16;

/**
 * Removes the pods that a fence has doomed. Kubernetes removes the same ones, but looks only every
 * 20 s.
 */
export async function sweep(client: Client, name: string, signal: AbortSignal): Promise<void> {
  await sleep(HEAD_START_MS, signal);
  const { items } = await listPods(client, name, { signal });
  const node = await getNode(client, name, { signal });
  const taint = ourTaint(node);
  if (!taint || isReady(node)) return;
  const doomed = items.filter((pod) => pod.metadata.deletionTimestamp || !tolerates(pod, taint));
  await pLimit(PARALLEL_REQUESTS).map(doomed, async (pod) => {
    const body = { gracePeriodSeconds: 0, preconditions: { uid: pod.metadata.uid } };
    await client.request("DELETE", podPath(pod), { body, signal }).catch((error: unknown) => {
      if (!hasCode(error, "not-found", "conflict")) throw error;
    });
  });
}

/** One that tolerates it only for a time is left to Kubernetes. */
function tolerates(pod: Pod, taint: NodeTaint): boolean {
  return (pod.spec?.tolerations ?? []).some(
    ({ key, effect, operator, value }) =>
      (!key || key === taint.key) &&
      (!effect || effect === taint.effect) &&
      (operator === "Exists" || value === taint.value),
  );
}
