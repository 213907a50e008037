import { type Check, type DiscoveryReport, NodeGroupsError, type Provider } from "@nodegroups/core";
import { cloudFailure } from "@nodegroups/core/driver";
import { messageOf, untested, withSignals, withTimeLimit } from "@nodegroups/core/internal";
import type { Node } from "@nodegroups/kubernetes/internal";
import type { Context } from "../../command.js";
import { missingPackage } from "../../failure.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ParkingFlags } from "../../flags/writes.js";
import { type Cluster, loadCluster } from "../../wiring/cluster.js";
import type { Demo } from "../../wiring/demo.js";
import { configMapOf } from "../../wiring/journal.js";

export interface ExamFlags extends ClusterFlags, ParkingFlags {
  readonly cluster: boolean;
  readonly for?: readonly string[];
  readonly journal?: string;
  readonly joinTime: number;
  readonly timeout: number;
}

interface Exam {
  /** The `--journal` that the cluster's writers use. */
  readonly journal?: Promise<string | undefined>;
  /** Gives the cluster's checks, once the cloud has been read. */
  finish(provider: Provider, report: DiscoveryReport): Promise<Check[]>;
}

/** Lists the Nodes, and starts on the rights. Undefined if there is no cluster to check. */
export async function examineCluster(
  context: Context,
  flags: ExamFlags,
  demo: Demo | undefined,
): Promise<Exam | undefined> {
  const { signal, progress } = context;
  const journal = configMapOf(flags.journal ?? "");
  if (!flags.cluster) return undefined;
  const asked = Boolean(flags.kubeconfig ?? flags.context ?? flags.for ?? journal);
  // Nobody needs a cluster, or its package, to check a cloud.
  const optional = (error: unknown): undefined => {
    if (asked || !(error instanceof NodeGroupsError || missingPackage(error))) throw error;
    context.logger.warn({}, `The cluster is not checked. ${messageOf(error)}`);
    return undefined;
  };
  const kubernetes = await import("@nodegroups/kubernetes/internal").catch(optional);
  if (!kubernetes) return undefined;
  const { checkCommands, Client, comparisonChecks, listNodes, permissionChecks } = kubernetes;
  checkCommands(flags.for ?? []);
  if (demo && !flags.kubeconfig) {
    const nodes = demo.nodes as readonly Node[];
    const finish: Exam["finish"] = (provider, report) =>
      comparisonChecks(
        provider,
        { nodes, listedAt: Date.now(), report },
        { joinTimeMs: 0, signal },
      );
    return { finish };
  }
  const cluster: Cluster | undefined = await loadCluster(context, flags).catch(optional);
  if (!cluster) return undefined;

  progress.update("Listing the cluster's Nodes");
  const client = new Client(cluster);
  const { findOtherWriters } = await import("./writers.js");
  const others = findOtherWriters(context, cluster, flags);
  const rights = withSignals([signal], async (own) =>
    permissionChecks(client, {
      commands: flags.for,
      parks: Boolean(flags.park),
      journal: configMapOf((await others).journal ?? ""),
      timeoutMs: flags.timeout,
      signal: own,
    }),
  );
  // An interruption is thrown by whatever is awaited first.
  rights.catch(() => {});
  const listedAt = Date.now();
  const nodes = await withTimeLimit(
    signal,
    flags.timeout,
    (limited) => listNodes(client, { signal: limited }),
    () => new NodeGroupsError("unavailable", "The Nodes were not listed within --timeout."),
  ).catch(cloudFailure);

  const finish: Exam["finish"] = async (provider, report) => {
    const compared =
      nodes instanceof NodeGroupsError
        ? (["provider-id", "vm-without-node", "node-without-vm", "node-not-ready"] as const).map(
            (id) =>
              untested({ id, subject: "kubernetes" }, "whether the Nodes match the VMs", nodes),
          )
        : await comparisonChecks(
            provider,
            { nodes, listedAt, report },
            { joinTimeMs: flags.joinTime, signal },
          );
    return [...(await rights), ...compared, ...(await others).checks(report)];
  };
  return { finish, journal: others.then((found) => found.journal) };
}
