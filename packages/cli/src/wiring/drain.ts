import { plural } from "@nodegroups/core/internal";
import { type Cluster, type DrainResult, drain } from "@nodegroups/kubernetes";
import type { Context } from "../command.js";
import type { DrainFlags, DryRunFlags } from "../flags/drain.js";

/** Drains one node and shows its progress. `onCordon` is called even if the drain then throws. */
export function drainNode(
  { logger, progress, signal }: Context,
  cluster: Cluster,
  node: string,
  flags: DrainFlags & DryRunFlags,
  onCordon?: () => void,
): Promise<DrainResult> {
  const pending = new Set<string>();
  progress.update(`Draining ${node}`);
  return drain(cluster, node, {
    force: flags.force,
    ignoreDaemonSets: flags.ignoreDaemonsets,
    deleteEmptyDirData: flags.deleteEmptydirData,
    gracePeriodSeconds: flags.gracePeriod,
    timeoutMs: flags.timeout,
    podSelector: flags.podSelector,
    disableEviction: flags.disableEviction,
    skipWaitForDeleteTimeoutSeconds: flags.skipWaitForDeleteTimeout,
    chunkSize: flags.chunkSize,
    unreachableTimeoutMs: flags.unreachableTimeout,
    dryRun: flags.dryRun,
    signal,
    onProgress(event) {
      if (event.type === "cordoned") {
        onCordon?.();
        logger.info({}, `Cordoned ${node}.`);
        return;
      }
      const pod = `${event.namespace}/${event.name}`;
      if (event.type === "done") pending.delete(pod);
      else pending.add(pod);
      if (event.type === "waiting") logger.info({}, `${pod} is waiting: ${event.reason}`);
      else logger.debug({}, `${pod}: ${event.type === "done" ? event.result : event.type}`);
      const [first] = pending;
      const waiting = first ? `: waiting for ${plural(pending.size, "pod")}, such as ${first}` : "";
      progress.update(`Draining ${node}${waiting}`);
    },
  });
}
