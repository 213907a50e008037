import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { DrainFlags } from "../../flags/drain.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { WriteFlags } from "../../flags/writes.js";
import { heldBack, surveyForWrites } from "../../groups/writes.js";
import { isProviderId } from "../../input/nodes.js";
import { type Cluster, clusterNodes, loadCluster } from "../../wiring/cluster.js";
import type { Evacuation } from "./evacuation.js";
import { awaitRemovals, remove, type Verdicts } from "./removal.js";
import {
  byGroup,
  checkDeletable,
  findVictims,
  nodeArgument,
  type Victim,
  victimLabel,
} from "./victims.js";
import { deletionView } from "./view.js";

interface Flags extends ProviderFlags, ClusterFlags, DrainFlags, WriteFlags {
  readonly drain: boolean;
  readonly ignoreMinSize?: boolean;
}

export async function run(context: Context, flags: Flags, args: string[]): Promise<ExitStatus> {
  const names = args.map(nodeArgument);
  const cluster = await clusterFor(context, flags, names);
  const found = await surveyForWrites(context, flags);
  const nodes = cluster ? await clusterNodes(context, cluster) : (found.demo?.nodes ?? []);
  const victims = findVictims(found, names, nodes);
  checkDeletable(victims, flags.ignoreMinSize === true);

  const evacuation = await evacuationFor(context, flags, cluster);
  const verdicts: Verdicts = new Map();
  // A node whose delete may have landed keeps its cordon.
  const isKept = (victim: Victim): boolean => (verdicts.get(victim)?.outcome ?? "kept") === "kept";
  let finished = true;
  try {
    await evacuation?.begin(victims);
    const undecided = (): Victim[] => victims.filter((victim) => !verdicts.has(victim));
    for (const step of ["drain", "recheck"] as const) {
      for (const victim of undecided()) {
        const reason = await evacuation?.[step](victim);
        if (reason) verdicts.set(victim, { outcome: "kept", reason });
      }
    }
    for (const batch of byGroup(undecided())) await remove(context, batch, flags, verdicts);
    if (flags.wait && !flags.dryRun) {
      await evacuation?.release(victims.filter(isKept));
      finished = await awaitRemovals(context, found.provider, flags.waitTimeout, verdicts);
    }
  } finally {
    await evacuation?.release(victims.filter(isKept));
  }

  const dryRun = flags.dryRun === true;
  const results = victims.map((victim) => ({
    node: victimLabel(victim),
    providerID: victim.instance.id,
    group: victim.group.id,
    ...verdicts.get(victim),
  }));
  context.print({ dryRun, nodes: results, writes: found.writes }, () => [
    ...heldBack(found.writes, flags),
    ...deletionView(victims, verdicts, dryRun),
  ]);
  return finished && results.every(({ reason }) => reason === undefined) ? 0 : 1;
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

async function evacuationFor(
  context: Context,
  flags: Flags,
  cluster: Cluster | undefined,
): Promise<Evacuation | undefined> {
  if (!flags.drain) return undefined;
  if (!cluster) {
    context.logger.info({}, "The demo has no cluster, so there is nothing to drain.");
    return undefined;
  }
  const { Evacuation } = await import("./evacuation.js");
  return new Evacuation(context, cluster, flags);
}
