import type { TerminationSource } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { readText } from "@nodegroups/core/input";
import { quote, sleep, unquote } from "@nodegroups/core/internal";
import {
  type Cluster,
  handleTerminations,
  type TerminationAction,
  type TerminationOptions,
  type WebhookOptions,
} from "@nodegroups/kubernetes";
import { Client, getNode, isTransient } from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import { loadCluster } from "../../wiring/cluster.js";
import { serveHealth } from "../../wiring/health.js";
import { TerminationMetrics } from "./metrics.js";

const UNINITIALIZED = "node.cloudprovider.kubernetes.io/uninitialized";
const RETRY_MS = 1000;

interface Flags extends ClusterFlags, Pick<TerminationOptions, "approve" | "taint" | "dryRun"> {
  readonly node?: string;
  readonly endpoint?: string;
  readonly cloudConfig?: string;
  readonly action?: readonly string[];
  readonly leadTime: number;
  readonly force?: boolean;
  readonly deleteEmptydirData?: boolean;
  readonly events: boolean;
  readonly webhookUrl?: string;
  readonly webhookTemplate?: string;
  readonly webhookContentType?: string;
  readonly webhookOn?: WebhookOptions["on"];
  readonly pollInterval?: number;
  readonly healthAddress?: string;
}

export async function run(context: Context, flags: Flags): Promise<ExitStatus> {
  const { env, logger, signal } = context;
  const node = flags.node || env.NODE_NAME;
  if (!node) throw invalidConfig("Name the Node that this runs on, with --node or NODE_NAME.");
  const actions = Object.fromEntries((flags.action ?? []).map(parseAction));
  const webhook = await webhookOptions(context, flags);
  const cluster = await loadCluster(context, flags);
  const metrics = new TerminationMetrics();
  await serveHealth(context, flags.healthAddress, {
    registry: metrics.registry,
    ready: () => metrics.polling,
  });

  const providerID = await awaitProviderId(context, cluster, node);
  if (providerID === undefined) return 0;
  const source = metrics.observe(await openSource(context, flags, node, providerID));
  // One DaemonSet may serve both clouds, and a node is better drained than left without a handler.
  const approve = flags.approve && source.approve !== undefined;
  if (flags.approve && !approve) logger.warn({ node }, "--approve has no effect on OCI.");
  await handleTerminations(cluster, node, {
    source,
    actions,
    webhook,
    leadTimeMs: flags.leadTime,
    force: flags.force,
    deleteEmptyDirData: flags.deleteEmptydirData,
    approve,
    taint: flags.taint,
    kubernetesEvents: flags.events,
    dryRun: flags.dryRun,
    pollIntervalMs: flags.pollInterval,
    onEvent: (notice) => metrics.count(notice),
    logger,
    signal,
  });
  return 0;
}

/** Loads only the package of the Node's own cloud. */
async function openSource(
  { env, logger }: Context,
  { endpoint, cloudConfig }: Flags,
  node: string,
  providerID: string,
): Promise<TerminationSource> {
  if (!/^oci/i.test(providerID)) {
    const source = (await import("@nodegroups/azure")).scheduledEvents({ providerID, endpoint });
    logger.info({ node, providerID }, "Watching for Scheduled Events.");
    return source;
  }
  if (endpoint !== undefined) {
    throw invalidConfig(
      `--endpoint is for an Azure VM, and ${node} is on OCI. Set OCI_COMPUTE_HOST_OVERRIDE instead.`,
    );
  }
  const { maintenanceEvents } = await import("@nodegroups/oci");
  const source = maintenanceEvents({ providerID, env, cloudConfig, logger });
  logger.info({ node, providerID }, "Watching for maintenance events.");
  return source;
}

function parseAction(text: string): [type: string, action: TerminationAction] {
  const [, type, action] = /^(\w+)\s*=\s*(drain|cordon|ignore)$/i.exec(unquote(text)) ?? [];
  if (type && action) return [type, action.toLowerCase() as TerminationAction];
  throw invalidConfig(
    `--action ${quote(text)} must be like Freeze=drain, with drain, cordon or ignore.`,
  );
}

async function webhookOptions({ env }: Context, flags: Flags): Promise<WebhookOptions | undefined> {
  const { webhookTemplate, webhookContentType: contentType, webhookOn: on } = flags;
  const url = (flags.webhookUrl ?? env.NODEGROUPS_WEBHOOK_URL)?.trim();
  if (!url) {
    if (!(webhookTemplate ?? contentType ?? on)) return undefined;
    throw invalidConfig("The webhook has no URL. Set NODEGROUPS_WEBHOOK_URL or --webhook-url.");
  }
  const template = webhookTemplate === undefined ? undefined : await readText(webhookTemplate);
  const authorization = env.NODEGROUPS_WEBHOOK_AUTHORIZATION?.trim();
  return { url, template, contentType, on, headers: authorization ? { authorization } : {} };
}

/** Waits out an API server that is down, and a Node that is still joining. Undefined if stopped. */
async function awaitProviderId(
  { logger, signal }: Context,
  cluster: Cluster,
  node: string,
): Promise<string | undefined> {
  const client = new Client(cluster);
  let told: string | undefined;
  while (!signal.aborted) {
    let obstacle = `${node} has no providerID yet.`;
    try {
      const { spec } = await getNode(client, node, { signal });
      if (spec?.providerID) return spec.providerID;
      if (!spec?.taints?.some(({ key }) => key === UNINITIALIZED)) {
        throw invalidConfig(`${node} has no providerID, so nothing says which VM it is.`);
      }
    } catch (error) {
      if (signal.aborted) break;
      if (!isTransient(error)) throw error;
      obstacle = error.message;
    }
    if (obstacle !== told) logger.warn({ node }, `${obstacle} Waiting.`);
    told = obstacle;
    await sleep(RETRY_MS, signal).catch(() => {});
  }
  return undefined;
}
