// Whether what has been replaced works, before the next node is touched.
import { roughDuration, sleep } from "@nodegroups/core/internal";
import { isReady } from "../api/nodes.js";
import type { Pod } from "../api/objects.js";
import { controllerOf, isFinished, isWorkload, podName } from "../drain/pods.js";
import { findNode, pauseMs, type Run } from "./run.js";

/** Waits out the soak time. Says why the run must stop, if it must. */
export async function soak(run: Run, newNodes: readonly string[]): Promise<string | undefined> {
  if (run.soakMs === 0 || newNodes.length === 0) return undefined;
  run.onStep?.(`Soaking ${newNodes.join(", ")} for ${roughDuration(run.soakMs)}`);
  await sleep(run.soakMs, run.signal);
  for (const name of newNodes) {
    const node = await findNode(run, name);
    if (!node || !isReady(node)) return `The new node ${name} did not stay Ready.`;
  }
  return undefined;
}

/**
 * Waits for the pods that took the evicted ones' places to be Ready. An image that breaks a
 * workload often leaves its Node Ready, and not every workload has a disruption budget.
 */
export class MovedPods {
  readonly #run: Run;
  /** The UIDs of the controllers whose pods were Ready on an old node, by namespace. */
  readonly #owners = new Map<string, Set<string>>();
  /** Their pods that were not Ready before any drain, which say nothing of the new nodes. */
  readonly #unready = new Set<string>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** Call it with the old nodes' pods, before their drains. */
  async note(pods: readonly Pod[]): Promise<void> {
    for (const pod of pods.filter((one) => isWorkload(one) && isPodReady(one))) {
      const [{ namespace }, uid] = [pod.metadata, controllerOf(pod)?.uid];
      if (uid) this.#owners.set(namespace, (this.#owners.get(namespace) ?? new Set()).add(uid));
    }
    for (const { metadata } of await this.#waiting()) this.#unready.add(metadata.uid);
  }

  /** Says why the run must stop, if one is not Ready within the join time. */
  async untilReady(): Promise<string | undefined> {
    const { joinTimeMs, signal, onStep } = this.#run;
    const end = performance.now() + joinTimeMs;
    for (let round = 1; ; round++) {
      const [pod] = await this.#waiting();
      if (!pod) return undefined;
      if (performance.now() >= end) {
        return `${podName(pod)} took an evicted pod's place, and was not Ready after ${roughDuration(joinTimeMs)}.`;
      }
      onStep?.(`Waiting for ${podName(pod)} to be Ready`);
      await sleep(Math.min(pauseMs(round), end - performance.now()), signal);
    }
  }

  async #waiting(): Promise<Pod[]> {
    const { client, signal } = this.#run;
    const waiting: Pod[] = [];
    for (const [namespace, owners] of this.#owners) {
      await client.each<Pod>(`/api/v1/namespaces/${namespace}/pods`, { signal }, (pod) => {
        const { uid, deletionTimestamp } = pod.metadata;
        const counts = owners.has(controllerOf(pod)?.uid ?? "") && !this.#unready.has(uid);
        if (counts && !deletionTimestamp && !isFinished(pod) && !isPodReady(pod)) waiting.push(pod);
      });
    }
    return waiting;
  }
}

function isPodReady({ status }: Pod): boolean {
  return status?.conditions?.some((one) => one.type === "Ready" && one.status === "True") ?? false;
}
