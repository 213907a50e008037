import type { V1NodeLike } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { messageOf } from "@nodegroups/core/internal";
import type { Cluster } from "@nodegroups/kubernetes";
import type { Context } from "../command.js";
import { missingPackage } from "../failure.js";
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

/** For a command that also works without a cluster. Undefined if none is chosen or configured. */
export async function clusterIfAny(
  context: Context,
  flags: ClusterFlags,
): Promise<Cluster | undefined> {
  return loadCluster(context, flags).catch((error: unknown) => {
    const asked = flags.kubeconfig ?? flags.context;
    if (asked || !(hasCode(error, "invalid-config") || missingPackage(error))) throw error;
    const message = `Going on without a cluster. ${messageOf(error)}`;
    context.logger[isAbsence(error) ? "debug" : "warn"]({}, message);
    return undefined;
  });
}

/** As `clusterIfAny`, but it throws for a kubeconfig that is there and cannot be used. */
export async function clusterIfConfigured(
  context: Context,
  flags: ClusterFlags,
): Promise<Cluster | undefined> {
  return loadCluster(context, flags).catch((error: unknown) => {
    if ((flags.kubeconfig ?? flags.context) || !isAbsence(error)) throw error;
    return undefined;
  });
}

function isAbsence(error: unknown): boolean {
  return Boolean(missingPackage(error)) || messageOf(error).startsWith("There is no kubeconfig");
}

export async function clusterNodes(
  { progress, signal }: Context,
  cluster: Cluster,
): Promise<V1NodeLike[]> {
  const { Client, listNodes } = await import("@nodegroups/kubernetes/internal");
  progress.update("Listing the cluster's Nodes");
  return listNodes(new Client(cluster), { signal });
}
