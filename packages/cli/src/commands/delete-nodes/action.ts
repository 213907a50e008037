import { NodeGroupsError } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import {
  isProviderId,
  type Removal,
  type RemovalHooks,
  removeVms,
} from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { RemovalFlags } from "../../flags/drain.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { WriteFlags } from "../../flags/writes.js";
import type { Survey } from "../../groups/survey.js";
import { waitUntilSettled } from "../../groups/wait.js";
import { heldBack, surveyForWrites } from "../../groups/writes.js";
import { type Cluster, clusterNodes, loadCluster } from "../../wiring/cluster.js";
import { nodeArgument, removalSettings, showDrain } from "../../wiring/drain.js";
import { deletionView } from "./view.js";

interface Flags extends ProviderFlags, ClusterFlags, RemovalFlags, WriteFlags {
  readonly drain: boolean;
}

export async function run(context: Context, flags: Flags, args: string[]): Promise<ExitStatus> {
  if (flags.onlyIfEmpty && !flags.drain) {
    const message = "--only-if-empty needs to look at the nodes' pods, so leave out --no-drain.";
    throw new NodeGroupsError("invalid-argument", message);
  }
  const names = args.map(nodeArgument);
  const cluster = await clusterFor(context, flags, names);
  // The removal refreshes in full by itself if it misses a node.
  const found = await surveyForWrites(context, flags, () => true);
  const { provider, writes } = found;
  const dryRun = flags.dryRun === true;
  let groups = provider.nodeGroups();

  let finished = true;
  const wait: RemovalHooks["wait"] = async (pending) => {
    // Nothing else may be there to delete the Node of a VM that is being parked.
    const isParking = groups.some((group) => group.control.backlog().parking);
    if (!flags.wait && !(flags.park && isParking)) return;
    finished = await waitUntilSettled(context, provider, flags.waitTimeout, pending);
  };
  const removals = await remove(context, flags, { ...found, cluster }, names, {
    onChecked() {
      groups = provider.nodeGroups();
    },
    onStep: (step) => context.progress.update(step),
    wait,
  }).catch(suggestFlag);

  const nodes = [...new Map([...removals.values()].map((one) => [one.providerID, one])).values()];
  context.print({ dryRun, nodes, writes }, () => [
    ...heldBack(writes, flags),
    ...deletionView(nodes, groups, dryRun),
  ]);
  return finished && nodes.every(({ reason }) => reason === undefined) ? 0 : 1;
}

/** The demo touches a cluster only when `--kubeconfig` names one. */
async function clusterFor(
  context: Context,
  flags: Flags,
  names: readonly string[],
): Promise<Cluster | undefined> {
  if (flags.demo && !flags.kubeconfig) return undefined;
  return flags.drain || !names.every(isProviderId) ? loadCluster(context, flags) : undefined;
}

async function remove(
  context: Context,
  flags: Flags,
  { provider, demo, cluster }: Survey & { readonly cluster: Cluster | undefined },
  names: readonly string[],
  hooks: RemovalHooks,
): Promise<Map<string, Removal>> {
  const { logger, signal } = context;
  const { ignoreMinSize, dryRun = false } = flags;
  const park = flags.park !== false;
  if (cluster && flags.drain) {
    const { drainAndRemove } = await import("@nodegroups/kubernetes/internal");
    const onProgress = showDrain(context);
    const options = { ...removalSettings(flags), park, logger, signal, onProgress };
    return (await drainAndRemove(cluster, provider, names, options, hooks)).removals;
  }
  if (flags.drain) logger.info({}, "The demo has no cluster, so there is nothing to drain.");
  const nodes = cluster ? await clusterNodes(context, cluster) : (demo?.nodes ?? []);
  return removeVms(provider, names, nodes, { ...hooks, ignoreMinSize, park, dryRun, signal });
}

function suggestFlag(error: unknown): never {
  if (!hasCode(error, "out-of-bounds")) throw error;
  throw new NodeGroupsError(error.code, `${error.message} --ignore-min-size overrides it.`);
}
