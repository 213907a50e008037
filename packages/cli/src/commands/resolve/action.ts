import type { Resolution, V1NodeLike } from "@nodegroups/core";
import { inputName, readText } from "@nodegroups/core/input";
import { findGoneVms, unquote } from "@nodegroups/core/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { HOW_TO_SELECT, hasSpecs, statusOf, surveyWithMarks } from "../../groups/survey.js";
import { nodeLabel, nodeWithId, parseNodes } from "../../input/nodes.js";
import { clusterNodes, loadCluster } from "../../wiring/cluster.js";
import { resolutionView } from "./view.js";

interface Flags extends ProviderFlags, ClusterFlags {
  readonly filename?: readonly string[];
}

export async function run(context: Context, flags: Flags, ids: string[]): Promise<ExitStatus> {
  const given = await readNodes(context, flags, ids);
  const { provider, report, demo } = await surveyWithMarks(context, flags);
  const found = (given ?? demo?.nodes ?? []).map((node) => ({
    node,
    resolution: provider.resolve(node),
  }));
  // Only the cloud can tell a VM that is gone from one that is in no group.
  const unplaced = found.flatMap(({ node, resolution }) =>
    !resolution.group && resolution.reason === "not-in-a-group" && !flags.inventory ? [node] : [],
  );
  const answers = await findGoneVms(provider, unplaced, context.signal);
  const gone = new Set(answers.gone);
  const read = report.groups.filter(({ stale, membersUnknown }) => !stale && !membersUnknown);
  const lacksIt = (resolution: Resolution): boolean =>
    !!resolution.group && !resolution.instance && read.some(({ id }) => id === resolution.group.id);
  const resolved = found.map((one) => ({
    ...one,
    gone: gone.has(one.node) || lacksIt(one.resolution),
    unknown: answers.unknown.get(one.node)?.message,
  }));

  if (!hasSpecs(flags)) context.logger.warn({}, `No groups are selected. ${HOW_TO_SELECT}`);
  if (resolved.length === 0) context.logger.warn({}, "There are no nodes to resolve.");
  context.print(
    resolved.map(({ node, resolution, gone, unknown }) => ({
      node: nodeLabel(node),
      providerID: node.spec?.providerID ?? "",
      ...(resolution.group
        ? { group: resolution.group.id }
        : { reason: resolution.reason, message: resolution.message }),
      ...(gone && { vmGone: true }),
      ...(unknown !== undefined && { vmUnknown: unknown }),
    })),
    () => resolutionView(resolved),
  );
  return statusOf(report);
}

/** Undefined when the demo's own Nodes are meant. */
async function readNodes(
  context: Context,
  flags: Flags,
  ids: readonly string[],
): Promise<readonly V1NodeLike[] | undefined> {
  if (ids.length === 0 && !flags.filename) {
    if (flags.demo && !flags.kubeconfig) return undefined;
    return clusterNodes(context, await loadCluster(context, flags));
  }
  const lists = [ids.flatMap((id) => unquote(id).split(/\s+/)).map(nodeWithId)];
  for (const path of flags.filename ?? []) {
    const text = await readText(path, { signal: context.signal });
    lists.push(await parseNodes(text, inputName(path)));
  }
  return lists.flat();
}
