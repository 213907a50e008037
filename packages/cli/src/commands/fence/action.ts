import { type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import { type Cluster, fence } from "@nodegroups/kubernetes";
import { Client, getNode } from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { type RebootFlags, rebootSettings } from "../../flags/reboot.js";
import { loadCluster } from "../../wiring/cluster.js";
import { journalToRead } from "../../wiring/journal.js";
import { openProvider } from "../../wiring/provider.js";

interface Flags extends ClusterFlags, ProviderFlags, RebootFlags {
  readonly powerOff?: boolean;
  readonly assumeRebooted?: boolean;
  readonly timeout: number;
}

export async function run(context: Context, flags: Flags, [node]: [string]): Promise<ExitStatus> {
  const settings = rebootSettings(flags);
  if (!flags.assumeRebooted && Object.values(settings).some((value) => value !== undefined)) {
    throw new NodeGroupsError(
      "invalid-argument",
      "--configured and the agent's settings apply only with --assume-rebooted.",
    );
  }
  const cluster = await loadCluster(context, flags);
  const asksCloud =
    !flags.assumeRebooted || flags.powerOff || flags.cloudProvider || flags.cloudConfig;
  const cloud = asksCloud ? await openCloud(context, flags, cluster, node) : undefined;
  context.progress.update(`Fencing ${node}`);
  const result = await fence(cluster, node, {
    cloud,
    powerOff: flags.powerOff,
    assumeRebooted: flags.assumeRebooted && settings,
    timeoutMs: flags.timeout,
    logger: context.logger,
    signal: context.signal,
  });
  context.print({ node, ...result }, () => [result.message]);
  return result.outcome === "fenced" ? 0 : 1;
}

/** With no specs to tell the cloud from, the Node's providerID does. */
async function openCloud(
  context: Context,
  flags: Flags,
  cluster: Cluster,
  name: string,
): Promise<NodeGroupProvider> {
  const hooks = { journal: await journalToRead(context, flags) };
  if (flags.cloudProvider) return openProvider(context, flags, hooks);
  const { spec } = await getNode(new Client(cluster), name, { signal: context.signal });
  const scheme = /^(azure|oci)/i.exec(spec?.providerID ?? "")?.[0];
  const several = (flags.cloudConfig?.length ?? 0) > 1;
  return openProvider(
    context,
    scheme && !several ? { ...flags, cloudProvider: [scheme] } : flags,
    hooks,
  );
}
