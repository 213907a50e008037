import { setFlagsFromString } from "node:v8";
import { invalidConfig } from "@nodegroups/core/driver";
import { quote, unquote } from "@nodegroups/core/internal";
import { FenceController, isCountOrShare } from "@nodegroups/kubernetes/internal";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import { loadCluster } from "../../wiring/cluster.js";
import { serveHealth } from "../../wiring/health.js";
import { journalToRead } from "../../wiring/journal.js";
import { openProvider } from "../../wiring/provider.js";
import { FenceMetrics } from "./metrics.js";

interface Flags extends ClusterFlags, ProviderFlags {
  readonly grace: number;
  readonly minHealthy: string;
  readonly maxPerMinute: number;
  readonly dryRun?: boolean;
  readonly healthAddress?: string;
  readonly journal?: string;
}

export async function run(context: Context, flags: Flags): Promise<ExitStatus> {
  const { logger, signal } = context;
  const { grace: graceMs, maxPerMinute, dryRun } = flags;
  const minHealthy = unquote(flags.minHealthy);
  if (!isCountOrShare(minHealthy)) {
    throw invalidConfig(
      `--min-healthy ${quote(minHealthy)} must be a whole number of workers, or a share such as 51%.`,
    );
  }
  // Each Node that is read is garbage at once, and V8 would otherwise let 45 MB more of it pile up.
  setFlagsFromString("--optimize-for-size");
  const cluster = await loadCluster(context, flags);
  // It must start while the API server is down, so it does not look for the Helm chart's journal.
  const journal = await journalToRead(context, { ...flags, cluster: flags.journal !== undefined });
  const metrics = new FenceMetrics(() => controller.state);
  const controller: FenceController = new FenceController(cluster, {
    cloud: await openProvider(context, flags, { journal }),
    graceMs,
    minHealthy,
    maxPerMinute,
    dryRun,
    onEvent: (decision) => metrics.count(decision),
    logger,
    signal,
  });
  await serveHealth(context, flags.healthAddress, {
    registry: metrics.registry,
    ready: () => controller.state.watching,
  });
  logger.info({ graceMs, minHealthy, maxPerMinute, dryRun }, "Watching for lost nodes.");
  await controller.run();
  return 0;
}
