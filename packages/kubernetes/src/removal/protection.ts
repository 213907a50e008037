import { plural } from "@nodegroups/core/internal";
import type { Node, Pod } from "../api/objects.js";
import { isWorkload, podName } from "../drain/pods.js";
import type { RemoveNodesOptions } from "./types.js";

// What keeps a node from being removed, whatever a drain could do.

export const SCALE_DOWN_DISABLED = "cluster-autoscaler.kubernetes.io/scale-down-disabled";
const SAFE_TO_EVICT = "cluster-autoscaler.kubernetes.io/safe-to-evict";
const OVERRIDE = "Add --ignore-protection to remove it anyway.";

type Options = Pick<RemoveNodesOptions, "ignoreProtection" | "onlyIfEmpty">;

/** A sentence for each of Cluster Autoscaler's annotations that protects the node. */
export function protections({ metadata }: Node, pods: readonly Pod[]): string[] {
  const { name, annotations } = metadata;
  const guarded = pods.filter(isProtected);
  return [
    ...(annotations?.[SCALE_DOWN_DISABLED] === "true"
      ? [`${name} is marked ${SCALE_DOWN_DISABLED}=true.`]
      : []),
    ...(guarded.length > 0
      ? [`${name} runs ${named(guarded)}, marked ${SAFE_TO_EVICT}=false.`]
      : []),
  ];
}

/** Why the node must stay, if it must. */
export function reasonToKeep(
  node: Node,
  pods: readonly Pod[],
  options: Options,
): string | undefined {
  const found = options.ignoreProtection ? [] : protections(node, pods);
  if (found.length > 0) return [...found, OVERRIDE].join(" ");
  const busy = options.onlyIfEmpty ? pods.filter(isWorkload) : [];
  return busy.length > 0
    ? `${node.metadata.name} is not empty: it runs ${named(busy)}.`
    : undefined;
}

/** The same, for a pod that turns up during the drain. */
export function reasonToKeepPod(pod: Pod, options: Options): string | undefined {
  if (options.onlyIfEmpty && isWorkload(pod)) return "it arrived, so the node is not empty";
  if (options.ignoreProtection || !isProtected(pod)) return undefined;
  return `it is marked ${SAFE_TO_EVICT}=false. ${OVERRIDE}`;
}

/** As in Cluster Autoscaler, the annotation means nothing on a DaemonSet, static or finished pod. */
function isProtected(pod: Pod): boolean {
  return isWorkload(pod) && pod.metadata.annotations?.[SAFE_TO_EVICT] === "false";
}

function named(pods: readonly Pod[]): string {
  const [first, ...others] = pods.map(podName);
  return others.length > 0 ? `${first} and ${plural(others.length, "more pod")}` : `${first}`;
}
