import { NodeGroupsError } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import type { Drain } from "@nodegroups/core/trial";
import type { Context } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import { clusterIfAny, clusterNodes } from "../../wiring/cluster.js";
import { showDrain } from "../../wiring/drain.js";

export interface TrialDrainFlags extends ClusterFlags {
  readonly force?: boolean;
  readonly deleteEmptydirData?: boolean;
  readonly waitTimeout: number;
}

/** Lists the Nodes once, so that a cluster which cannot be read stops the trial before it has VMs. */
export async function connectCluster(context: Context, flags: TrialDrainFlags): Promise<Drain> {
  const refusal = (cause: string): NodeGroupsError =>
    new NodeGroupsError(
      "invalid-config",
      `The trial's VMs may join a cluster and take pods, so they are drained before they are deleted. ${cause} Give that cluster's --kubeconfig, or --no-drain if they can take no pods.`,
    );
  const cluster = await clusterIfAny(context, flags);
  if (!cluster) throw refusal("No cluster is configured.");
  await clusterNodes(context, cluster).catch((error: unknown) => {
    context.signal.throwIfAborted();
    throw refusal(messageOf(error));
  });
  const { drain } = await import("@nodegroups/kubernetes");
  const { Client, setCordon } = await import("@nodegroups/kubernetes/internal");
  const show = showDrain(context);

  // The signal is the trial's own, which Ctrl-C does not abort while the group is being emptied.
  return async (isOurs, signal) => {
    const nodes = await clusterNodes({ ...context, signal }, cluster);
    const names = nodes.filter(isOurs).flatMap(({ metadata }) => metadata?.name ?? []);
    // Otherwise pods would move to the node that is drained next.
    for (const node of names) await setCordon(new Client(cluster), node, true, { signal });
    for (const node of names) {
      const { outcome, reason, pods } = await drain(cluster, node, {
        force: flags.force,
        deleteEmptyDirData: flags.deleteEmptydirData,
        ignoreDaemonSets: true,
        timeoutMs: flags.waitTimeout,
        signal,
        onProgress: (event) => show({ ...event, node }),
      });
      if (outcome === "drained") continue;
      const pod = pods.find(({ result }) => result === "blocked" || result === "unconfirmed");
      const cause = pod ? `${pod.namespace}/${pod.name}: ${pod.reason}` : reason;
      throw new NodeGroupsError("conflict", `${node} is cordoned, and still has pods. ${cause}`);
    }
  };
}
