import { NodeGroupsError } from "@nodegroups/core";
import type { Client } from "../api/client.js";
import type { Pod } from "../api/objects.js";
import type { DrainOptions } from "./types.js";

/** Why a pod is not evicted. */
export interface Exclusion {
  readonly result: "skipped" | "blocked";
  readonly reason: string;
}

/** Whether `--skip-wait-for-delete-timeout` gives up on the pod. */
export function isOverdue(pod: Pod, options: DrainOptions): boolean {
  const { skipWaitForDeleteTimeoutSeconds: limit = 0 } = options;
  const { deletionTimestamp = "" } = pod.metadata;
  return limit > 0 && Date.now() - Date.parse(deletionTimestamp) > limit * 1000;
}

/** kubectl's filters, in its order. A pod that passes them all gives undefined. */
export function podFilter(
  client: Client,
  options: DrainOptions,
): (pod: Pod) => Promise<Exclusion | undefined> {
  const daemonSets = new Map<string, Promise<Exclusion | undefined>>();
  return async (pod) => {
    if (isOverdue(pod, options)) {
      return skipped("its deletion is past --skip-wait-for-delete-timeout, but it may still run");
    }
    const { namespace, annotations = {}, ownerReferences } = pod.metadata;
    const finished = pod.status?.phase === "Succeeded" || pod.status?.phase === "Failed";
    const controller = ownerReferences?.find((owner) => owner.controller);
    if (!finished && controller?.kind === "DaemonSet" && controller.apiVersion === "apps/v1") {
      const key = `${namespace}/${controller.name}`;
      const check =
        daemonSets.get(key) ?? daemonSetRule(client, namespace, controller.name, options);
      daemonSets.set(key, check);
      const exclusion = await check;
      if (exclusion) return exclusion;
    }
    if ("kubernetes.io/config.mirror" in annotations) return skipped("it is a static pod's mirror");
    if (finished) return undefined;
    if (!options.deleteEmptyDirData && pod.spec?.volumes?.some((volume) => volume.emptyDir)) {
      return blocked("its emptyDir data would be lost; use --delete-emptydir-data to evict it");
    }
    if (!options.force && !controller) {
      return blocked("it has no controller to recreate it; use --force to evict it");
    }
    return undefined;
  };
}

async function daemonSetRule(
  client: Client,
  namespace: string,
  name: string,
  { force, ignoreDaemonSets, signal }: DrainOptions,
): Promise<Exclusion | undefined> {
  // Nothing validates an owner's name, so it could be anything.
  const path = `/apis/apps/v1/namespaces/${namespace}/daemonsets/${encodeURIComponent(name)}`;
  try {
    if (!(await client.find(path, { signal }))) {
      return force ? undefined : blocked(`its DaemonSet ${name} is gone; use --force to evict it`);
    }
  } catch (error) {
    if (signal?.aborted || !(error instanceof NodeGroupsError)) throw error;
    return blocked(`its DaemonSet cannot be read: ${error.message}`);
  }
  const reason = `it belongs to DaemonSet ${name}`;
  return ignoreDaemonSets
    ? skipped(reason)
    : blocked(`${reason}; use --ignore-daemonsets to leave it running`);
}

function skipped(reason: string): Exclusion {
  return { result: "skipped", reason };
}

function blocked(reason: string): Exclusion {
  return { result: "blocked", reason };
}
