import { unfence } from "@nodegroups/kubernetes";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import { loadCluster } from "../../wiring/cluster.js";

export async function run(
  context: Context,
  flags: ClusterFlags & { readonly timeout: number },
  [node]: [string],
): Promise<ExitStatus> {
  const cluster = await loadCluster(context, flags);
  context.progress.update(`Unfencing ${node}`);
  const result = await unfence(cluster, node, { timeoutMs: flags.timeout, signal: context.signal });
  context.print({ node, ...result }, () => [result.message]);
  return 0;
}
