import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { type Server, ServerCredentials } from "@grpc/grpc-js";
import { NodeGroupsError } from "@nodegroups/core";
import { endsWithin } from "@nodegroups/core/internal";
import type { Settings } from "../options.js";
import { mutualTls } from "./tls.js";

/** For the last replies to leave. */
const GOODBYE_MS = 2000;

export interface Listener {
  readonly port: number;
  close(): Promise<void>;
}

/**
 * Feeds connections to `grpc`. Its own listener prints when it cannot bind, says nothing of a
 * refused client, and stops serving when a renewed certificate arrives before its key.
 */
export async function listen(grpc: Server, { address, tls, logger }: Settings): Promise<Listener> {
  const { injectConnection } = grpc.createConnectionInjector(ServerCredentials.createInsecure());
  const accept = tls ? await mutualTls(tls, injectConnection, logger) : injectConnection;
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true, keepAlive: true }, (socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket)).on("error", () => socket.destroy());
    accept(socket);
  });
  const { host, port, text } = address;
  await once(server.listen({ host, port }), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new NodeGroupsError(
      "invalid-config",
      `Cannot listen on ${text} (${error.code}). Choose a free port on an address of this machine.`,
    );
  });
  server.on("error", ({ code }: NodeJS.ErrnoException) => {
    logger.error({ code }, `Could not accept a connection (${code}).`);
  });

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      await endsWithin(new Promise((resolve) => grpc.tryShutdown(resolve)), GOODBYE_MS);
      grpc.forceShutdown();
      for (const socket of sockets) socket.destroy();
      await closed;
    },
  };
}
