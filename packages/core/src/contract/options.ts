import type { ErrorCode } from "./errors.js";
import type { ParkingOptions } from "./parking.js";
import type { CallOptions, InstanceError, NodeTemplate } from "./provider.js";

type Log = (fields: Record<string, unknown>, message: string) => void;

/** A pino logger fits. */
export interface Logger {
  readonly debug: Log;
  readonly info: Log;
  readonly warn: Log;
  readonly error: Log;
}

/** What the provider did, for metrics and audit. `type` may gain values. */
export type ProviderEvent =
  | {
      /** One request to a cloud ended. Each retry is its own event. */
      readonly type: "call";
      readonly cloud: string;
      readonly operation: string;
      readonly result: "ok" | ErrorCode;
      readonly durationMs: number;
    }
  | {
      /** A write was accepted, or would have been sent but for `dryRun`. */
      readonly type: "write";
      readonly cloud: string;
      readonly group?: string;
      readonly action: "set-size" | "create" | "remove" | "power-off" | "park" | "start";
      readonly size?: number;
      readonly instances?: readonly string[];
      readonly description: string;
      readonly dryRun: boolean;
    }
  | {
      /**
       * A scale-up was refused for lack of resources, or failed after it was accepted. If a delete
       * is the first to see a Flexible set fail, the cause is general, and the next report has the
       * real one.
       */
      readonly type: "scale-up-failed";
      readonly cloud: string;
      readonly group: string;
      readonly nodes: number;
      readonly error: InstanceError;
    }
  | {
      /** Something other than this provider moved the group's size. */
      readonly type: "outside-change";
      readonly cloud: string;
      readonly group: string;
      readonly from: number;
      readonly to: number;
    }
  | {
      /** A VM that had started is gone, and this provider did not delete it. */
      readonly type: "instance-lost";
      readonly cloud: string;
      readonly group: string;
      readonly id: string;
    }
  | {
      /** A VM that ran has stopped, as an evicted spot VM may, and this provider did not stop it. */
      readonly type: "instance-stopped";
      readonly cloud: string;
      readonly group: string;
      readonly id: string;
    };

/** Keeps each group's recent writes across restarts, and among writers. It holds no secret. */
export interface Journal {
  /** A record's text, or undefined if there is none. A name has only `a-z`, `0-9` and `-`. */
  load(name: string, options?: CallOptions): Promise<string | undefined>;
  /** Replaces the record, whole or not at all, if it still is `previous`. False if it was not. */
  save(
    name: string,
    text: string,
    previous: string | undefined,
    options?: CallOptions,
  ): Promise<boolean>;
  /** The records' names. With it, `isParked` also knows of groups that the provider has not read. */
  list?(options?: CallOptions): Promise<readonly string[]>;
}

/**
 * A cloud's driver, as `azure()` and `oci()` return it. Its methods are unstable, and show only in
 * a program that imports the `driver` entry point.
 */
export interface CloudAdapter {
  readonly cloud: string;
}

export interface ProviderOptions {
  /** At most one driver for each cloud. */
  readonly clouds: readonly CloudAdapter[];
  /** Groups by name, as `min:max:name`. A group's last spec wins. Not with `autoDiscovery`. */
  readonly nodes?: readonly string[] | undefined;
  /** Groups by tag, in each cloud's own syntax. */
  readonly autoDiscovery?: readonly string[] | undefined;
  /** Names or ids of read-only groups that may be written all the same. */
  readonly allowWrites?: readonly string[] | undefined;
  /** Check and log each write, but send none. Nothing that is reported changes. */
  readonly dryRun?: boolean | undefined;
  /** How long a cloud's reads may lag behind its writes. Default: 2 minutes. */
  readonly settleTimeMs?: number | undefined;
  /** Whether a size is lowered to give withdrawn capacity back. Default: `settled`. */
  readonly lowering?: "settled" | "never" | undefined;
  /** Makes restarts and several writers safe while reads lag. Default: none. */
  readonly journal?: Journal | undefined;
  /** Needs a journal. Default: VMs are deleted, and none is parked. */
  readonly parking?: ParkingOptions | undefined;
  /** How long a stock-out counts against headroom. Default: 3 minutes. */
  readonly shortageMs?: number | undefined;
  /** Reads in flight at once, for each cloud. Default: 16. */
  readonly concurrency?: number | undefined;
  /** The time limit of one request, and for starting its retries. Default: 20 seconds. */
  readonly requestTimeoutMs?: number | undefined;
  /**
   * By group name or id. Labels and resources are merged in; `taints` replaces the list. With `cpu`
   * and `memory` in `capacity`, it stands in for a machine size that the cloud does not describe.
   */
  readonly templateOverrides?: Readonly<Record<string, Partial<NodeTemplate>>> | undefined;
  /** USD an hour for one node, by group id, group name or instance type. Beats the cloud's list. */
  readonly prices?: Readonly<Record<string, number>> | undefined;
  /** Default: nothing is logged. */
  readonly logger?: Logger | undefined;
  readonly onEvent?: ((event: ProviderEvent) => void) | undefined;
}
