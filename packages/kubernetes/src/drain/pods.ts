import type { NodeTaint, Pod } from "../api/objects.js";

type Owner = NonNullable<Pod["metadata"]["ownerReferences"]>[number];

/** Its namespace and name. */
export function podName({ metadata }: Pod): string {
  return `${metadata.namespace}/${metadata.name}`;
}

export function controllerOf(pod: Pod): Owner | undefined {
  return pod.metadata.ownerReferences?.find((owner) => owner.controller);
}

export function isFinished({ status }: Pod): boolean {
  return status?.phase === "Succeeded" || status?.phase === "Failed";
}

export function isMirror({ metadata }: Pod): boolean {
  return "kubernetes.io/config.mirror" in (metadata.annotations ?? {});
}

/** A DaemonSet of any API group counts, such as OpenKruise's. */
export function isDaemon(pod: Pod): boolean {
  return controllerOf(pod)?.kind === "DaemonSet";
}

/** Whether it does work that would have to move: any but a finished, static or DaemonSet pod. */
export function isWorkload(pod: Pod): boolean {
  return !isFinished(pod) && !isMirror(pod) && !isDaemon(pod);
}

export function tolerates(pod: Pod, taint: NodeTaint): boolean {
  return (pod.spec?.tolerations ?? []).some(
    ({ key, effect, operator, value }) =>
      (!key || key === taint.key) &&
      (!effect || effect === taint.effect) &&
      (operator === "Exists" || value === taint.value),
  );
}
