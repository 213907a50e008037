import type { Logger, NodeGroupProvider } from "@nodegroups/core";
import { invalidConfig, LONGEST_TIMER_MS } from "@nodegroups/core/driver";
import { type Address, isLoopback, parseAddress } from "@nodegroups/core/input";

/**
 * Each is the path of a PEM file, or its contents. A file is read again for each connection, so its
 * renewal needs no restart.
 */
export interface TlsFiles {
  readonly cert: string | Uint8Array;
  readonly key: string | Uint8Array;
  /** The authority that signs the autoscaler's certificate. */
  readonly cacert: string | Uint8Array;
}

export interface ServeOptions {
  /** `host:port`, where port 0 is any free one. Default: `127.0.0.1:8086`. */
  readonly address?: string | undefined;
  /** Mutual TLS. Without it, the address must be loopback. */
  readonly tls?: TlsFiles | undefined;
  /** Serve without TLS beyond loopback. Anyone who can connect can then delete nodes. */
  readonly allowPlaintext?: boolean | undefined;
  /** The pause between refreshes while no group is changing. Default: 30 seconds. */
  readonly refreshIntervalMs?: number | undefined;
  /** The label that marks a GPU node, so that the autoscaler waits for its GPUs to show. */
  readonly gpuLabel?: string | undefined;
  /** The values that the label takes. */
  readonly gpuTypes?: readonly string[] | undefined;
  readonly logger?: Logger | undefined;
}

export interface GrpcServer {
  readonly port: number;
  /** A listing has succeeded, and `close()` has not been called. */
  readonly ready: boolean;
  /** Refuses new writes, finishes those under way and stops. The provider stays open. */
  close(): Promise<void>;
}

export interface Settings {
  readonly address: Address;
  readonly tls: TlsFiles | undefined;
  readonly refreshIntervalMs: number;
  readonly gpuLabel: string;
  readonly gpuTypes: readonly string[];
  readonly logger: Logger;
}

const SILENT: Logger = { debug() {}, info() {}, warn() {}, error() {} };

/** Fills in the defaults. Throws `invalid-config`. */
export function checkOptions(provider: NodeGroupProvider, options: ServeOptions): Settings {
  const { tls, refreshIntervalMs = 30_000, gpuLabel = "", gpuTypes = [] } = options;
  if (typeof provider?.refresh !== "function") {
    throw invalidConfig("serve() takes a provider first. Pass what createProvider() returns.");
  }
  if (provider.dryRun) {
    throw invalidConfig(
      "A dry run cannot be served: Cluster Autoscaler would drain nodes that are never deleted. Turn dry run off, or use `nodegroups discover` to see what would be managed.",
    );
  }
  const address = parseAddress(options.address ?? "127.0.0.1:8086", "The address");
  if (tls) {
    const missing = (["cert", "key", "cacert"] as const).filter(
      (name) => !tls[name] || !(typeof tls[name] === "string" || tls[name] instanceof Uint8Array),
    );
    if (missing.length > 0) {
      throw invalidConfig(
        `Mutual TLS needs cert, key and cacert, as paths or PEM text. Give ${missing.join(" and ")}.`,
      );
    }
  } else if (!isLoopback(address.host) && options.allowPlaintext !== true) {
    throw invalidConfig(
      `${address.text} is not a loopback address, and without TLS anyone who reaches it could delete nodes. Give tls (--cert, --key and --cacert), or accept that with allowPlaintext (--allow-plaintext).`,
    );
  }
  const inRange = refreshIntervalMs > 0 && refreshIntervalMs <= LONGEST_TIMER_MS;
  if (typeof refreshIntervalMs !== "number" || !inRange) {
    throw invalidConfig(
      "refreshIntervalMs (--refresh-interval) must be above zero and under 24 days.",
    );
  }
  if (!Array.isArray(gpuTypes) || [gpuLabel, ...gpuTypes].some((x) => typeof x !== "string")) {
    throw invalidConfig("gpuLabel must be a string, and gpuTypes a list of strings.");
  }
  return { address, tls, refreshIntervalMs, gpuLabel, gpuTypes, logger: options.logger ?? SILENT };
}
