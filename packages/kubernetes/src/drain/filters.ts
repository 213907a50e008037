import { NodeGroupsError } from "@nodegroups/core";
import type { Client } from "../api/client.js";
import type { Pod } from "../api/objects.js";
import { controllerOf, isDaemon, isFinished, isMirror, podName, tolerates } from "./pods.js";
import type { DrainedPod, DrainOptions } from "./types.js";

const TO_EVICT = "to evict it";
const CORDON = { key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" };

/** Why a pod is not evicted. */
export interface Exclusion {
  readonly result: "skipped" | "blocked";
  readonly reason: string;
}

/** What the removal and the termination handler can ask of a drain, beyond its public options. */
export interface DrainSettings extends DrainOptions {
  /** Leave a pod that needs `force` or `deleteEmptyDirData`, where it would otherwise block. */
  readonly spareUnrecoverable?: boolean;
  /** The VM is about to go, so a pod that keeps coming back is left to go with it. */
  readonly leaveReturning?: boolean;
  /** Why a pod must not be evicted, if it must not. It then blocks the drain. */
  readonly veto?: (pod: Pod) => string | undefined;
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
  options: DrainSettings,
): (pod: Pod) => Promise<Exclusion | undefined> {
  const daemonSets = new Map<string, Promise<Exclusion | undefined>>();
  return async (pod) => {
    if (isOverdue(pod, options)) {
      return skipped("its deletion is past --skip-wait-for-delete-timeout, but it may still run");
    }
    const veto = options.veto?.(pod);
    if (veto) return blocked(veto);
    const { namespace } = pod.metadata;
    const finished = isFinished(pod);
    const controller = controllerOf(pod);
    if (!finished && isDaemon(pod) && controller?.apiVersion === "apps/v1") {
      const key = `${namespace}/${controller.name}`;
      const check =
        daemonSets.get(key) ?? daemonSetRule(client, namespace, controller.name, options);
      daemonSets.set(key, check);
      const exclusion = await check;
      if (exclusion) return exclusion;
    }
    if (isMirror(pod)) return skipped("it is a static pod's mirror");
    if (finished) return undefined;
    if (!options.deleteEmptyDirData && pod.spec?.volumes?.some((volume) => volume.emptyDir)) {
      return needsFlag("its emptyDir data would be lost", "--delete-emptydir-data", options);
    }
    if (!options.force && !controller) {
      return needsFlag("it has no controller to recreate it", "--force", options);
    }
    return undefined;
  };
}

async function daemonSetRule(
  client: Client,
  namespace: string,
  name: string,
  options: DrainSettings,
): Promise<Exclusion | undefined> {
  const { force, ignoreDaemonSets, signal } = options;
  // Nothing validates an owner's name, so it could be anything.
  const path = `/apis/apps/v1/namespaces/${namespace}/daemonsets/${encodeURIComponent(name)}`;
  try {
    if (!(await client.find(path, { signal }))) {
      return force ? undefined : needsFlag(`its DaemonSet ${name} is gone`, "--force", options);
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

/**
 * Judges a pod that was not there when the drain began, given the pods seen before it. Evicting one
 * that its controller puts back on a cordoned node would never end.
 */
export function returnRule(
  pod: Pod,
  earlier: readonly Pod[],
  lastRound: boolean,
  { leaveReturning }: DrainSettings,
): Exclusion | undefined {
  const controller = controllerOf(pod);
  const sameName = earlier.some((one) => podName(one) === podName(pod));
  const sameController = controller && earlier.some((one) => ownerKey(one) === ownerKey(pod));
  if (sameController && (isDaemon(pod) || tolerates(pod, CORDON))) {
    return skipped(`${controller.kind} ${controller.name} puts it back despite the cordon`);
  }
  if (!sameName && !lastRound) return undefined;
  const reason = "it came back despite the cordon";
  if (!leaveReturning) return blocked(`${reason}; use --pod-selector to leave it out`);
  // An operator may recreate its pods under new names without being their controller.
  const stranger = controller && !sameController && !sameName;
  return stranger ? blocked("pods keep arriving despite the cordon") : skipped(reason);
}

function ownerKey(pod: Pod): string {
  const { apiVersion, kind, name } = controllerOf(pod) ?? {};
  return [pod.metadata.namespace, apiVersion, kind, name].join(" ");
}

function needsFlag(why: string, flag: string, { spareUnrecoverable }: DrainSettings): Exclusion {
  const reason = `${why}; use ${flag} ${TO_EVICT}`;
  return spareUnrecoverable ? skipped(reason) : blocked(reason);
}

/** Whether `spareUnrecoverable` is why the pod stayed. */
export function isSpared({ result, reason }: DrainedPod): boolean {
  return result === "skipped" && reason?.endsWith(TO_EVICT) === true;
}

function skipped(reason: string): Exclusion {
  return { result: "skipped", reason };
}

function blocked(reason: string): Exclusion {
  return { result: "blocked", reason };
}
