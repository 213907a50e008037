import { once } from "node:events";
import { NodeGroupsError } from "@nodegroups/core";
import { ProviderMetrics } from "@nodegroups/core/metrics";
import { type GrpcServer, type ServerStatus, serve, type TlsFiles } from "@nodegroups/grpc";
import type { Context, ExitStatus } from "../../command.js";
import type { ClusterFlags } from "../../flags/common.js";
import type { ProviderFlags } from "../../flags/provider.js";
import type { SafetyFlags } from "../../flags/writes.js";
import { hasSpecs } from "../../groups/survey.js";
import { serveHealth } from "../../wiring/health.js";
import { openJournalAndParking } from "../../wiring/parking.js";
import { openProvider } from "../../wiring/provider.js";
import { failureRecorder } from "./events.js";
import { JournalHealth } from "./journal-health.js";
import { addServerMetrics } from "./metrics.js";

interface Flags extends ProviderFlags, SafetyFlags, ClusterFlags, Partial<TlsFiles> {
  readonly address: string;
  readonly allowPlaintext?: boolean;
  readonly healthAddress?: string;
  readonly refreshInterval: number;
  readonly standbyAfter: number;
  readonly headroom: boolean;
  readonly gpuLabel?: string;
  readonly gpuType?: readonly string[];
  readonly dryRun?: boolean;
}

const STARTING: ServerStatus = {
  ready: false,
  whyNotReady: "The server is starting.",
  standby: false,
  silentMs: 0,
  scopes: [],
  groups: [],
};

export async function run(context: Context, flags: Flags): Promise<ExitStatus> {
  const { logger, signal } = context;
  if (!hasSpecs(flags)) {
    throw new NodeGroupsError(
      "invalid-config",
      "There are no groups to serve. Give --node-group-auto-discovery or --nodes, or try --demo.",
    );
  }
  const tls = tlsFiles(flags);
  const metrics = new ProviderMetrics();
  const { journal, parking } = await openJournalAndParking(context, flags, { needsCluster: true });
  const watched = journal && new JournalHealth(journal);
  const recordFailure = await failureRecorder(context, flags);
  let server: GrpcServer | undefined;
  const provider = await openProvider(context, flags, {
    dryRun: flags.dryRun,
    journal: watched?.journal,
    parking,
    onEvent: (event) => {
      metrics.count(event);
      // A standby sees the leader's failures too.
      if (event.type === "scale-up-failed" && !server?.standby) recordFailure?.(event);
    },
  });

  addServerMetrics(metrics.registry, () => server);
  await serveHealth(context, flags.healthAddress, {
    registry: metrics.registry,
    ready: () => server?.ready ?? false,
    status: (): ServerStatus => server?.status() ?? STARTING,
  });
  server = await serve(metrics.observe(watched?.observe(provider) ?? provider), {
    address: flags.address,
    tls,
    allowPlaintext: flags.allowPlaintext,
    refreshIntervalMs: flags.refreshInterval,
    standbyAfterMs: flags.standbyAfter,
    headroom: flags.headroom,
    gpuLabel: flags.gpuLabel,
    gpuTypes: flags.gpuType,
    onScaleUpRefused: ({ group, nodes, error: { code, cloudCode = code, message } }) => {
      // The provider has an event for this one.
      if (code === "out-of-resources") return;
      recordFailure?.({ group, nodes, error: { code: cloudCode, message, outOfResources: false } });
    },
    logger,
  });

  if (!signal.aborted) await once(signal, "abort");
  logger.info({}, "Stopping once the writes under way have ended.");
  await server.close();
  return 0;
}

function tlsFiles({ cert, key, cacert }: Flags): TlsFiles | undefined {
  if (cert && key && cacert) return { cert, key, cacert };
  if ((cert ?? key ?? cacert) === undefined) return undefined;
  const missing = Object.entries({ cert, key, cacert }).filter(([, path]) => !path);
  throw new NodeGroupsError(
    "invalid-config",
    `Mutual TLS needs --cert, --key and --cacert. Add ${missing.map(([name]) => `--${name}`).join(" and ")}.`,
  );
}
