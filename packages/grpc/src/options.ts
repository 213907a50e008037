import type { Logger, NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { type Address, isLoopback, parseAddress } from "@nodegroups/core/input";
import {
  checkOptions,
  LONGEST_TIMER_MS,
  MILLISECONDS,
  RULE,
  type Rule,
  safeLogger,
} from "@nodegroups/core/internal";
import type { ServerStatus } from "./status-types.js";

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

export interface ScaleUpRefusal {
  readonly group: string;
  readonly nodes: number;
  readonly error: NodeGroupsError;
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
  /** Report less than a group's maximum while quota or a shortage holds it back. Default: true. */
  readonly headroom?: boolean | undefined;
  /**
   * With no call for this long, even because the process was paused, the server is a standby. Its
   * groups then take no deferred write and lower no size. 0 is never. Default: 60 seconds.
   */
  readonly standbyAfterMs?: number | undefined;
  /**
   * The label that marks a GPU node, so that the autoscaler waits for its GPUs to show. Default:
   * `kubernetes.azure.com/accelerator` with Azure, else none.
   */
  readonly gpuLabel?: string | undefined;
  /** The values that the label takes. */
  readonly gpuTypes?: readonly string[] | undefined;
  /** Called when the autoscaler is told that a scale-up failed. It must not throw. */
  readonly onScaleUpRefused?: ((refusal: ScaleUpRefusal) => void) | undefined;
  readonly logger?: Logger | undefined;
}

export interface GrpcServer {
  readonly port: number;
  /** A group has been read or there truly is none, and `close()` has not been called. */
  readonly ready: boolean;
  /** No autoscaler is calling. A standby is ready all the same. */
  readonly standby: boolean;
  /** From memory, as plain JSON. */
  status(): ServerStatus;
  /** Refuses new writes, finishes those under way and stops. The provider stays open. */
  close(): Promise<void>;
}

export interface Settings {
  readonly address: Address;
  readonly tls: TlsFiles | undefined;
  readonly refreshIntervalMs: number;
  readonly headroom: boolean;
  readonly standbyAfterMs: number;
  readonly gpuLabel: string | undefined;
  readonly gpuTypes: readonly string[] | undefined;
  readonly onScaleUpRefused: ServeOptions["onScaleUpRefused"];
  readonly logger: Logger;
}

const RULES: Record<keyof ServeOptions, Rule> = {
  address: RULE.text,
  tls: RULE.object,
  allowPlaintext: ["true or false (--allow-plaintext)", (value) => typeof value === "boolean"],
  refreshIntervalMs: [
    "above zero and under 24 days (--refresh-interval)",
    (value) => typeof value === "number" && value > 0 && value <= LONGEST_TIMER_MS,
  ],
  standbyAfterMs: MILLISECONDS,
  headroom: RULE.switch,
  gpuLabel: RULE.text,
  gpuTypes: RULE.texts,
  onScaleUpRefused: RULE.function,
  logger: RULE.object,
};

/** Fills in the defaults. Throws `invalid-config`. */
export function settingsOf(provider: NodeGroupProvider, options: ServeOptions): Settings {
  if (typeof provider?.refresh !== "function") {
    throw invalidConfig("serve() takes a provider first. Pass what createProvider() returns.");
  }
  if (provider.dryRun) {
    throw invalidConfig(
      "A dry run cannot be served: Cluster Autoscaler would drain nodes that are never deleted. Turn dry run off, or use `nodegroups discover` to see what would be managed.",
    );
  }
  checkOptions(options, "serve()", RULES, "invalid-config");
  const { tls, refreshIntervalMs = 30_000, standbyAfterMs = 60_000, gpuLabel, gpuTypes } = options;
  const address = parseAddress(
    options.address ?? "127.0.0.1:8086",
    "The address",
    "127.0.0.1:8086 or [::1]:8086",
  );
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
  return {
    address,
    tls,
    refreshIntervalMs,
    headroom: options.headroom ?? true,
    standbyAfterMs,
    gpuLabel,
    gpuTypes,
    onScaleUpRefused: options.onScaleUpRefused,
    logger: safeLogger(options.logger),
  };
}
