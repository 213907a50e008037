import type { V1NodeLike } from "@nodegroups/core";
import type { Cluster } from "@nodegroups/kubernetes";
import type { Context } from "../command.js";
import type { ClusterFlags } from "../flags/common.js";

export type { Cluster };

/** The cluster that the flags name. With none configured it throws: there is no default address. */
export async function loadCluster(
  { env, logger, progress }: Context,
  flags: ClusterFlags,
): Promise<Cluster> {
  const { loadKubeconfig } = await import("@nodegroups/kubernetes/internal");
  const { kubeconfig, context } = flags;
  return loadKubeconfig({ kubeconfig, context, env, logger, onPrompt: () => progress.stop() });
}

export async function clusterNodes(
  { progress, signal }: Context,
  cluster: Cluster,
): Promise<V1NodeLike[]> {
  const { Client, listNodes } = await import("@nodegroups/kubernetes/internal");
  progress.update("Listing the cluster's Nodes");
  return listNodes(new Client(cluster), { signal });
}
