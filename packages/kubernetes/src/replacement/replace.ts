// A replacement, from the top down:
// - plan.ts finds the targets, and what earlier runs left on Nodes;
// - rollout.ts takes the targets in waves, of one node until a group's canary has passed;
// - wave.ts adds a wave's nodes (new-nodes.ts), and then removes the old ones (old-nodes.ts), or
//   else the new ones (undo.ts).
// Each step is stored on a Node before it is taken, so that the next run can carry on after a crash.
import { type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import {
  checkOptions,
  groupBy,
  MILLISECONDS,
  RULE,
  type Rule,
  withSignals,
} from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { dryRunMode } from "../drain/options.js";
import { JOIN_TIME_MS } from "../joining/wait.js";
import { Recovery } from "../removal/recovery.js";
import { REMOVAL_RULES } from "../removal/remove.js";
import { Reporter } from "../removal/reporter.js";
import { checkGroup } from "./guards.js";
import { Leases } from "./leases.js";
import { makePlan, type Plan } from "./plan.js";
import { Rollout } from "./rollout.js";
import type { ReplacementHooks, Run } from "./run.js";
import { namedNodes, type Selection } from "./selection.js";
import type { ReplacedNode, ReplaceNodesOptions, ReplaceNodesResult } from "./types.js";

const DELETE_TIMEOUT_MS = 15 * 60_000;

const RULES: Readonly<Record<keyof ReplaceNodesOptions, Rule>> = {
  ...REMOVAL_RULES,
  surge: REMOVAL_RULES.concurrency,
  soakMs: MILLISECONDS,
  joinTimeMs: MILLISECONDS,
  ignoreMaxSize: RULE.switch,
};

/**
 * For each node in turn, adds a node to its group, waits until that is Ready, and then drains and
 * deletes the old one. It stops at the first failure, and throws if it cannot start. After a crash,
 * the same call carries on.
 */
export async function replaceNodes(
  cluster: Cluster,
  provider: NodeGroupProvider,
  nodeNames: readonly string[],
  options: ReplaceNodesOptions = {},
): Promise<ReplaceNodesResult> {
  checkOptions(options, "replaceNodes", RULES);
  if (!RULE.texts[1](nodeNames)) {
    throw new NodeGroupsError("invalid-argument", "replaceNodes takes a list of Node names.");
  }
  const { dryRun, nodes } = await replaceSelection(
    cluster,
    provider,
    namedNodes(nodeNames),
    options,
  );
  return { ...(dryRun && { dryRun }), nodes };
}

/** `replaceNodes` with all that the command needs. `stopped` says why it ended early, if it did. */
export async function replaceSelection(
  cluster: Cluster,
  provider: NodeGroupProvider,
  selection: Selection,
  options: ReplaceNodesOptions,
  { deleteTimeoutMs = DELETE_TIMEOUT_MS, ...hooks }: ReplacementHooks = {},
): Promise<{ dryRun: boolean; nodes: ReplacedNode[]; stopped: string | undefined }> {
  const {
    surge = 1,
    soakMs = 0,
    joinTimeMs = JOIN_TIME_MS,
    ignoreMaxSize = false,
    ...removal
  } = options;
  const dryRun = dryRunMode({ dryRun: removal.dryRun }) !== undefined || provider.dryRun === true;
  const client = new Client(cluster);
  const reporter = new Reporter(client, removal.logger, dryRun);
  const leases = new Leases(client, selection.request, reporter.logger);
  const parts = { cluster, client, provider, reporter, leases, selection, ...hooks };
  const settings = { removal, dryRun, surge, soakMs, joinTimeMs, deleteTimeoutMs, ignoreMaxSize };

  return withSignals([removal.signal, leases.lost], async (signal) => {
    const recovery = new Recovery(client, provider, reporter, signal);
    const own = { recovery, signal, seenRunning: new Map(), startedAt: performance.now() };
    const run: Run = { ...parts, ...settings, ...own };
    hooks.onStep?.("Listing the cluster's Nodes");
    const plan = await makePlan(run);
    for (const targets of groupBy(plan.targets, ({ group }) => group.id)) {
      const hasStarted = targets.some(({ started }) => started);
      await checkGroup(run, targets[0].group, hasStarted);
    }
    const rollout = new Rollout(run, plan);
    await (dryRun ? rollout.forecast() : rollout.replace());

    const nodes = resultsOf(selection, plan, rollout.results);
    // Once something has changed, the caller needs the result more than the signal's reason.
    const isAsFound = nodes.every(({ outcome }) => outcome === "kept" || outcome === "untouched");
    if (isAsFound && !rollout.isSuspended) removal.signal?.throwIfAborted();
    return { dryRun, nodes, stopped: rollout.stopped };
  }).finally(() => leases.close());
}

function resultsOf(
  { names }: Selection,
  { nodeOf, finished }: Plan,
  results: ReadonlyMap<string, ReplacedNode>,
): ReplacedNode[] {
  // An earlier run of the same request chose these, and they may no longer stand out.
  const named = new Set(nodeOf.values());
  const resumed = [...results.values()].filter(({ name }) => !named.has(name));
  const asked = names.map((name): ReplacedNode => {
    const result = results.get(nodeOf.get(name) ?? "");
    const by = finished.get(name);
    return result ? { ...result, name } : { name, outcome: "replaced", ...(by && { by }) };
  });
  return [...resumed, ...asked];
}
