import { NodeGroupsError } from "@nodegroups/core";
import { parseDuration } from "@nodegroups/core/driver";
import { quote } from "@nodegroups/core/internal";
import {
  chooseNodes,
  type NodeChoice,
  namedNodes,
  replaceSelection,
} from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { RemovalFlags } from "../../flags/drain.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { WriteFlags } from "../../flags/writes.js";
import { findGroup } from "../../groups/survey.js";
import { surveyForWrites } from "../../groups/writes.js";
import { loadCluster } from "../../wiring/cluster.js";
import { demoCluster } from "../../wiring/demo-cluster.js";
import { nodeArgument, removalSettings, showDrain } from "../../wiring/drain.js";
import { replacementView } from "./view.js";

interface Flags extends ProviderFlags, ClusterFlags, RemovalFlags, WriteFlags {
  readonly group?: string;
  readonly outdated?: boolean;
  readonly olderThan?: string;
  readonly notReadyFor?: number;
  readonly surge: number;
  readonly soak: number;
  readonly joinTime: number;
  readonly ignoreMaxSize?: boolean;
  readonly drain: boolean;
}

export async function run(context: Context, flags: Flags, args: string[]): Promise<ExitStatus> {
  const { logger, signal, progress } = context;
  const choice = choiceOf(flags, args);
  const given = flags.demo && !flags.kubeconfig ? undefined : await loadCluster(context, flags);
  const found = await surveyForWrites(context, flags, undefined);
  const { provider, demo } = found;
  const cluster = given ?? (await demoCluster(context, demo));

  progress.update("Choosing the nodes");
  const group = flags.group === undefined ? undefined : findGroup(found, flags.group);
  const chosen = group && (await chooseNodes(cluster, provider, group, choice, context));
  const options = {
    ...removalSettings(flags),
    surge: flags.surge,
    soakMs: flags.soak,
    joinTimeMs: flags.joinTime,
    ignoreMaxSize: flags.ignoreMaxSize,
    onProgress: showDrain(context),
    logger,
    signal,
  };
  const { dryRun, nodes, stopped } = await replaceSelection(
    cluster,
    provider,
    chosen ?? namedNodes(args.map(nodeArgument)),
    options,
    {
      onStep: (step) => progress.update(step),
      noDrain: !flags.drain,
      deleteTimeoutMs: flags.waitTimeout,
    },
  );
  const completed = nodes.map(({ message, ...node }) => ({
    ...node,
    ...(message && { message: context.suggest.within(message) }),
  }));
  context.print({ dryRun, nodes: completed }, () =>
    replacementView(completed, chosen?.reasons, dryRun),
  );
  return stopped || nodes.some(({ outcome }) => outcome === "kept" || outcome === "unknown")
    ? 1
    : 0;
}

function choiceOf(flags: Flags, args: readonly string[]): NodeChoice {
  const { group, outdated, olderThan, notReadyFor } = flags;
  const hasChoice = outdated === true || olderThan !== undefined || notReadyFor !== undefined;
  if (args.length > 0 ? group !== undefined || hasChoice : group === undefined || !hasChoice) {
    throw new NodeGroupsError(
      "invalid-argument",
      "Either name the nodes, or give --group with --outdated, --older-than or --not-ready-for.",
    );
  }
  const olderThanMs = olderThan === undefined ? undefined : ageMs(olderThan);
  return { outdated, olderThanMs, notReadyForMs: notReadyFor };
}

/** An age sets no timer, so unlike other durations it may be months long, and given in days. */
function ageMs(text: string): number {
  const inHours = text.trim().replace(/^(\d+(?:\.\d+)?)d/, (_, days) => `${Number(days) * 24}h`);
  try {
    return Math.ceil(parseDuration(inHours));
  } catch {
    const message = `--older-than: ${quote(text)} is not a duration, such as 30d or 12h.`;
    throw new NodeGroupsError("invalid-argument", message);
  }
}
