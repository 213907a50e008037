import { plural, unquote } from "@nodegroups/core/internal";
import type { DrainOptions, RemovalProgress, RemoveNodesOptions } from "@nodegroups/kubernetes";
import type { Context } from "../command.js";
import type { DrainFlags, DryRunFlags, RemovalFlags } from "../flags/drain.js";

/** `kubectl get nodes -o name` writes `node/NAME`. */
export function nodeArgument(text: string): string {
  return unquote(text).replace(/^nodes?\//, "");
}

export function drainSettings(flags: DrainFlags & DryRunFlags): Omit<DrainOptions, "onProgress"> {
  return {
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
  };
}

export function removalSettings(flags: RemovalFlags & DryRunFlags): RemoveNodesOptions {
  return {
    ...drainSettings(flags),
    ignoreMinSize: flags.ignoreMinSize,
    ignoreProtection: flags.ignoreProtection,
    onlyIfEmpty: flags.onlyIfEmpty,
    concurrency: flags.concurrency,
    volumeDetachTimeoutMs: flags.volumeDetachTimeout,
  };
}

/** Shows the progress of the drain that was last heard from. */
export function showDrain({
  logger,
  progress,
}: Context): (event: RemovalProgress & { readonly node: string }) => void {
  const pendingOn = new Map<string, Set<string>>();
  return (event) => {
    const { node } = event;
    if (event.type === "cordoned") return logger.info({}, `Cordoned ${node}.`);
    if (event.type === "parked") return logger.info({}, `Parking the VM of ${node}.`);
    const pending = pendingOn.get(node) ?? new Set();
    pendingOn.set(node, pending);
    const pod = `${event.namespace}/${event.name}`;
    if (event.type === "done") pending.delete(pod);
    else pending.add(pod);
    if (event.type === "waiting") logger.info({}, `${pod} is waiting: ${event.reason}`);
    else logger.debug({}, `${pod}: ${event.type === "done" ? event.result : event.type}`);
    const [first] = pending;
    const waiting = first ? `: waiting for ${plural(pending.size, "pod")}, such as ${first}` : "";
    progress.update(`Draining ${node}${waiting}`);
  };
}
