import type { Socket } from "node:net";
import { createServer, type Server } from "node:tls";
import { isDeepStrictEqual } from "node:util";
import type { Logger } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import type { TlsFiles } from "../options.js";
import { checkCertificates, nameOf, readCertificates } from "./certificates.js";

const HANDSHAKE_MS = 10_000;

/**
 * Returns what takes each new connection through mutual TLS, and then to `accept`.
 * The files are read for each one: the autoscaler connects seldom, and a watcher can miss the
 * link swap by which Kubernetes renews a mounted Secret.
 */
export async function mutualTls(
  files: TlsFiles,
  accept: (socket: Socket) => void,
  logger: Logger,
): Promise<(socket: Socket) => void> {
  let current = await readCertificates(files);
  checkCertificates(current, files);
  const server = createServer(
    {
      ...current,
      requestCert: true,
      rejectUnauthorized: true,
      ALPNProtocols: ["h2"],
      handshakeTimeout: HANDSHAKE_MS,
    },
    accept,
  );
  trustWholeBundle(server);
  server.on("tlsClientError", ({ code }: NodeJS.ErrnoException, socket) => {
    const cause = String(socket.authorizationError ?? code);
    // A TCP probe only connects and hangs up.
    logger[cause === "ECONNRESET" ? "debug" : "warn"](
      { code: cause },
      `Refused a connection (${cause}). The autoscaler's cloud config needs cert, key and cacert, and its certificate must be signed by ${nameOf(files, "cacert")}.`,
    );
    socket.destroy();
  });

  let complaint: string | undefined;
  async function renew(): Promise<void> {
    try {
      const latest = await readCertificates(files);
      if (!isDeepStrictEqual(latest, current)) {
        checkCertificates(latest, files);
        server.setSecureContext(latest);
        trustWholeBundle(server);
        current = latest;
        logger.info({}, "Loaded the renewed certificates.");
      }
      complaint = undefined;
    } catch (error) {
      // The files of a renewal can arrive one at a time.
      if (complaint === messageOf(error)) return;
      complaint = messageOf(error);
      logger.warn({}, `The earlier certificates stay in use. ${complaint}`);
    }
  }

  let renewing: Promise<void> | undefined;
  return async (socket) => {
    renewing ??= renew().finally(() => {
      renewing = undefined;
    });
    await renewing;
    if (!socket.destroyed) server.emit("connection", socket);
  };
}

/**
 * Trusts every certificate in `cacert`, as Go does. Node's TLS server drops `allowPartialTrustChain`
 * from its options, so this sets it on the server's context. Should a later Node keep that
 * elsewhere, the server only goes back to requiring a root.
 */
function trustWholeBundle(server: Server): void {
  const { _sharedCreds: shared } = server as {
    _sharedCreds?: { context?: { setAllowPartialTrustChain?(): void } };
  };
  shared?.context?.setAllowPartialTrustChain?.();
}
