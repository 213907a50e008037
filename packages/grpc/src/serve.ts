import { Server } from "@grpc/grpc-js";
import type { NodeGroupProvider } from "@nodegroups/core";
import { endsWithin } from "@nodegroups/core/internal";
import { whenAwake } from "./awake.js";
import { createHandlers } from "./handlers.js";
import { type GrpcServer, type ServeOptions, settingsOf } from "./options.js";
import { Pricing } from "./prices/pricing.js";
import { Refresher } from "./state/refresher.js";
import { Roster } from "./state/roster.js";
import { Standby } from "./state/standby.js";
import { groupStatus, scopeStatus } from "./status.js";
import { listen } from "./transport/listener.js";
import { addCloudProvider } from "./wire/service.js";
import { Writer } from "./writes/writer.js";

/** A cloud that is down must not keep the caller from serving its health checks. */
const FIRST_REFRESH_WAIT_MS = 4000;

/** A batch of Nodes with their annotations can pass gRPC's usual 4 MiB. */
const LARGEST_REQUEST = 32 * 1024 * 1024;

/**
 * Serves Cluster Autoscaler's `externalgrpc` protocol, and refreshes the provider in the
 * background. Resolves once it listens and the first refresh has ended or run for 4 seconds.
 * Throws `invalid-config`; a cloud's failures only keep it from being `ready`.
 */
export async function serve(
  provider: NodeGroupProvider,
  options: ServeOptions = {},
): Promise<GrpcServer> {
  const settings = settingsOf(provider, options);
  const { logger } = settings;
  const roster = new Roster(provider, logger);
  const standby: Standby = new Standby(
    {
      groups: () => roster.all().map(({ group }) => group),
      cancelWrites: (reason) => writer.cancelAll(reason),
      refresh: () => refresher.renew(),
      onTakeOver: () => refresher.catchUp(),
    },
    settings,
  );
  const refresher = new Refresher(provider, roster, standby, settings);
  const writer = new Writer(provider, roster, refresher, settings);
  const pricing = new Pricing(provider, roster, logger);

  const server = new Server({
    "grpc.enable_channelz": 0,
    "grpc.max_receive_message_length": LARGEST_REQUEST,
  });
  const handlers = createHandlers({ roster, refresher, writer, pricing, standby, settings });
  addCloudProvider(server, whenAwake(handlers, standby), logger);
  const listener = await listen(server, settings);
  const { port } = listener;
  logger.info({ port, tls: Boolean(settings.tls) }, "Serving Cluster Autoscaler");
  standby.start();
  await endsWithin(refresher.now(), FIRST_REFRESH_WAIT_MS);

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    await writer.close();
    refresher.stop();
    pricing.stop();
    standby.close();
    await listener.close();
  }
  function whyNotReady(): string | undefined {
    if (closing) return "The server is shutting down.";
    return refresher.ready ? undefined : refresher.whyNotReady;
  }
  return {
    port,
    get ready() {
      return !whyNotReady();
    },
    get standby() {
      return standby.on;
    },
    status: () => ({
      ready: !whyNotReady(),
      whyNotReady: whyNotReady(),
      standby: standby.on,
      silentMs: Math.round(standby.silentMs),
      scopes: refresher.problems.scopes.map(scopeStatus),
      groups: roster.listed().map((served) => groupStatus(served, refresher.ceilings)),
    }),
    close: () => (closing ??= close()),
  };
}
