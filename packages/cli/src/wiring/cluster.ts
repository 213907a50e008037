import type { loadKubeConfig } from "@nodegroups/kubernetes";
import type { Context } from "../command.js";
import type { ClusterFlags } from "../flags/common.js";

export type Cluster = Awaited<ReturnType<typeof loadKubeConfig>>;

/** The cluster that the flags name. With none configured it throws: there is no default address. */
export async function loadCluster({ env }: Context, flags: ClusterFlags): Promise<Cluster> {
  const kubernetes = await import("@nodegroups/kubernetes");
  return kubernetes.loadKubeConfig({ path: flags.kubeconfig, context: flags.context, env });
}
