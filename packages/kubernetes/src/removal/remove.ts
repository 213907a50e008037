import { type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import {
  checkOptions,
  hasMethods,
  MILLISECONDS,
  type Removal,
  type RemovalHooks,
  RULE,
  type Rule,
  removeVms,
} from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { listNodes } from "../api/nodes.js";
import { DRAIN_RULES, dryRunMode } from "../drain/options.js";
import { type EvacuationHooks, NodeEvacuation } from "./evacuation.js";
import { Recovery } from "./recovery.js";
import { Reporter } from "./reporter.js";
import type { RemoveNodesOptions, RemoveNodesResult } from "./types.js";

export const REMOVAL_RULES: Readonly<Record<keyof RemoveNodesOptions, Rule>> = {
  ...DRAIN_RULES,
  ignoreMinSize: RULE.switch,
  park: RULE.switch,
  ignoreProtection: RULE.switch,
  onlyIfEmpty: RULE.switch,
  concurrency: [
    "a whole number of 1 or more",
    (value) => Number.isSafeInteger(value) && Number(value) >= 1,
  ],
  volumeDetachTimeoutMs: MILLISECONDS,
  logger: ["a logger", (value) => hasMethods(value, "debug", "info", "warn", "error")],
};

/**
 * Cordons the nodes, and deletes each VM once its node has drained. A node that stays is uncordoned.
 * It throws if the batch is refused or cannot be cordoned, or is cancelled before any delete.
 * It also undoes what a crashed run left on other nodes, and with no names does only that.
 */
export async function removeNodes(
  cluster: Cluster,
  provider: NodeGroupProvider,
  nodeNames: readonly string[],
  options: RemoveNodesOptions = {},
): Promise<RemoveNodesResult> {
  checkOptions(options, "removeNodes", REMOVAL_RULES);
  if (!RULE.texts[1](nodeNames)) {
    throw new NodeGroupsError("invalid-argument", "removeNodes takes a list of Node names.");
  }
  const { removals, warnings, dryRun } = await drainAndRemove(
    cluster,
    provider,
    nodeNames,
    options,
  );
  const nodes = [...removals].map(([name, { node, outcome, parked, reason, leftBehind }]) => {
    const message = [reason ?? [], warnings.get(node) ?? []].flat().join(" ");
    return {
      name,
      outcome: outcome === "kept" || outcome === "unknown" ? outcome : ("removed" as const),
      ...(parked && { parked }),
      ...(message && { message }),
      ...(leftBehind && { leftBehind }),
    };
  });
  // Once a VM may be going, the caller needs the result more than the signal's reason.
  if (nodes.every(({ outcome }) => outcome === "kept")) options.signal?.throwIfAborted();
  return { ...(dryRun && { dryRun }), nodes };
}

/** `removeNodes` with all that the command shows. `removals` has each name once, in order. */
export async function drainAndRemove(
  cluster: Cluster,
  provider: NodeGroupProvider,
  names: readonly string[],
  { ignoreMinSize, park, logger, ...given }: RemoveNodesOptions,
  hooks: RemovalHooks & EvacuationHooks = {},
): Promise<{
  removals: Map<string, Removal>;
  warnings: ReadonlyMap<string, readonly string[]>;
  dryRun: boolean;
}> {
  const { signal } = given;
  // A provider that deletes nothing must not cost any pod its place.
  const mode = dryRunMode({ dryRun: given.dryRun }) ?? (provider.dryRun ? "client" : undefined);
  const dryRun = mode !== undefined;
  const client = new Client(cluster);
  const reporter = new Reporter(client, logger, dryRun);
  const recovery = new Recovery(client, provider, reporter, signal);
  const { onStep, skipsDrain, veto } = hooks;
  const evacuation = new NodeEvacuation(client, reporter, {
    ...given,
    dryRun: mode,
    onStep,
    skipsDrain,
    veto,
  });

  onStep?.("Listing the cluster's Nodes");
  const nodes = await listNodes(client, { signal });
  const named = nodes.filter(({ metadata }) => names.includes(metadata.name));
  if (!dryRun) await recovery.undoAbandoned(nodes.filter((node) => !named.includes(node)));
  const finished = await recovery.finished(named);
  const rest = names.filter((name) => !finished.has(name));
  try {
    const plan = { ...hooks, ignoreMinSize, park, signal, dryRun, evacuation };
    const removed =
      rest.length > 0 ? await removeVms(provider, rest, nodes, plan) : new Map<string, Removal>();
    // A node that was kept untouched may still have the cordon of a crashed run.
    const kept = named.filter(({ metadata }) => removed.get(metadata.name)?.outcome === "kept");
    if (!dryRun && !signal?.aborted) await recovery.undoAbandonedDrains(kept);
    const all = [...finished, ...removed].sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
    return { removals: new Map(all), warnings: evacuation.warnings, dryRun };
  } catch (error) {
    if (!dryRun && !signal?.aborted) await recovery.undoRefused(named);
    throw error;
  } finally {
    evacuation.close();
  }
}
