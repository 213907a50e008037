import { checkOptions, MILLISECONDS, RULE, sleep } from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { getNode, isReady, patchNode } from "../api/nodes.js";
import type { Pod } from "../api/objects.js";
import { recordEvent } from "../marks/events.js";
import { isOutOfService, ourTaint, unmark } from "./marks.js";
import type { UnfenceOptions, UnfenceResult } from "./types.js";

/** Kubernetes sweeps the pods of an out-of-service node every 20 s. */
const CLEAN_UP_LIMIT_MS = 30_000;
const PAUSE_MS = 1000;

/** Removes the taint or the deadline that `fence` put on a Node, and nothing else. */
export async function unfence(
  cluster: Cluster,
  nodeName: string,
  options: UnfenceOptions = {},
): Promise<UnfenceResult> {
  checkOptions(options, "unfence", { timeoutMs: MILLISECONDS, signal: RULE.signal });
  const { timeoutMs = CLEAN_UP_LIMIT_MS, signal } = options;
  const client = new Client(cluster);
  const giveUpAt = Date.now() + timeoutMs;
  while (Date.now() < giveUpAt && (await isCleaningUp(client, nodeName, signal))) {
    await sleep(Math.max(0, Math.min(PAUSE_MS, giveUpAt - Date.now())), signal);
  }

  const { node, changed } = await patchNode(client, nodeName, unmark, { signal });
  const message =
    (changed
      ? `Removed our fencing marks from ${nodeName}.`
      : `${nodeName} has no fence of ours.`) +
    (isOutOfService(node) ? " Its out-of-service taint is not ours, and stays." : "");
  if (changed) {
    const event = { type: "Normal", reason: "Unfenced", message } as const;
    // The marks are gone whether or not that can be recorded.
    await recordEvent(client, nodeName, event, signal).catch(() => {});
  }
  return { outcome: changed ? "unfenced" : "not-fenced", message };
}

/** The taint frees pods only while the Node is not Ready. After that its kubelet ends them. */
async function isCleaningUp(client: Client, name: string, signal?: AbortSignal): Promise<boolean> {
  const node = await getNode(client, name, { signal });
  if (!ourTaint(node) || isReady(node)) return false;
  const query = { fieldSelector: `spec.nodeName=${name}` };
  return client.list<Pod>("/api/v1/pods", { query, signal }).then(
    ({ items }) => items.some(({ metadata }) => metadata.deletionTimestamp),
    // Pods that cannot be seen get the whole wait, but do not keep the taint on for ever.
    () => true,
  );
}
