import type { V1NodeLike } from "@nodegroups/core";
import type { Cluster } from "@nodegroups/kubernetes";
import type { Context } from "../command.js";
import type { ClusterFlags } from "../flags/common.js";

export type { Cluster };

/** The cluster that the flags name. With none configured it throws: there is no default address. */
export async function loadCluster({ env }: Context, flags: ClusterFlags): Promise<Cluster> {
  const { loadKubeconfig } = await import("@nodegroups/kubernetes/internal");
  return loadKubeconfig({ kubeconfig: flags.kubeconfig, context: flags.context, env });
}

export async function clusterNodes(
  { progress, signal }: Context,
  cluster: Cluster,
): Promise<V1NodeLike[]> {
  const { Client, listNodes } = await import("@nodegroups/kubernetes/internal");
  progress.update("Listing the cluster's Nodes");
  return listNodes(new Client(cluster), { signal });
}
