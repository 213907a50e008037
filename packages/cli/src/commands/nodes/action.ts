import { type Group, type Inspection, NodeGroupsError, type V1NodeLike } from "@nodegroups/core";
import { cloudFailure } from "@nodegroups/core/driver";
import { messageOf, withSignals, withTimeLimit } from "@nodegroups/core/internal";
import type { Node } from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import { missingPackage } from "../../failure.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { findGroup, requireSpecs, statusOf, surveyWithMarks } from "../../groups/survey.js";
import { clusterIfAny, clusterNodes } from "../../wiring/cluster.js";
import { jsonOf, rowsOf } from "./rows.js";
import { nodesView } from "./view.js";

interface Flags extends ProviderFlags, ClusterFlags {
  readonly cluster: boolean;
  readonly joinTime: number;
}

/** An API server that is down must not keep the VMs from being shown. */
const CLUSTER_TIMEOUT_MS = 20_000;

export async function run(context: Context, flags: Flags, args: string[]): Promise<ExitStatus> {
  requireSpecs(flags);
  const { signal, logger, progress } = context;
  const isDemo = flags.demo === true && !flags.kubeconfig;
  // The Nodes are listed first, so that even the youngest has a VM older than the cloud's reading.
  const listedAt = Date.now();
  const listed = flags.cluster && !isDemo ? await listNodes(context, flags) : undefined;
  const found = await surveyWithMarks(context, flags);
  const { provider, report, demo } = found;
  const chosen = args[0] === undefined ? undefined : findGroup(found, args[0]);
  const groups = chosen ? [chosen] : provider.nodeGroups();

  const nodes = flags.cluster && isDemo ? demo?.nodes : listed;
  const kubernetes = Array.isArray(nodes) ? await loadKubernetes() : undefined;
  progress.update("Looking for outdated VMs");
  const [joined, inspections] = await withSignals([signal], (own) =>
    Promise.all([
      kubernetes?.joinNodes(
        provider,
        { nodes: nodes as readonly Node[], listedAt, report },
        { joinTimeMs: flags.joinTime, signal: own },
      ),
      Promise.all(groups.map((group) => inspect(group, own))),
    ]),
  );
  const rows = rowsOf(provider, inspections, joined).filter(
    ({ groupId }) => !chosen || groupId === chosen.id,
  );
  for (const sentence of inspections.flatMap(({ unknown }) => unknown)) logger.warn({}, sentence);
  const failed = listed instanceof NodeGroupsError || inspections.some((one) => one.failed);
  const status = statusOf(report) || (failed ? 1 : 0);
  const scene = { provider, groups, joined, isDemo, all: !chosen, complete: status === 0 };
  context.print(rows.map(jsonOf), () => nodesView(rows, scene, context.suggest));
  return status;
}

/** The demo works without the package, as it does without a cluster. */
function loadKubernetes() {
  return import("@nodegroups/kubernetes/internal").catch((error: unknown) => {
    if (!missingPackage(error)) throw error;
    return undefined;
  });
}

async function listNodes(
  context: Context,
  flags: Flags,
): Promise<V1NodeLike[] | NodeGroupsError | undefined> {
  const cluster = await clusterIfAny(context, flags);
  if (!cluster) return undefined;
  return withTimeLimit(
    context.signal,
    CLUSTER_TIMEOUT_MS,
    (signal) => clusterNodes({ ...context, signal }, cluster),
    () => new NodeGroupsError("unavailable", "The cluster did not answer in time."),
  ).catch((error: unknown) => {
    context.logger.warn({}, `The Nodes are not shown. ${messageOf(error)}`);
    return cloudFailure(error);
  });
}

async function inspect(
  group: Group,
  signal: AbortSignal,
): Promise<Inspection & { readonly group: Group; readonly failed?: true }> {
  try {
    return { ...(await group.inspect({ signal })), group };
  } catch (error) {
    const unknown = `Could not tell which VMs of ${group.name} are outdated. ${cloudFailure(error).message}`;
    return { instances: [], unknown: [unknown], group, failed: true };
  }
}
