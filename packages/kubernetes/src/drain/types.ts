import type { CallOptions } from "@nodegroups/core";

/** The flags of `kubectl drain` in camel case, with the same defaults, and a few more. */
export interface DrainOptions extends CallOptions {
  /** Also evict pods that no controller would recreate. */
  readonly force?: boolean | undefined;
  /** Leave DaemonSet pods running. Without it they block the drain. */
  readonly ignoreDaemonSets?: boolean | undefined;
  /** Also evict pods with `emptyDir` volumes, whose data is lost. */
  readonly deleteEmptyDirData?: boolean | undefined;
  /** Replaces each pod's own grace period, unless it is negative. 0 does not wait for the kubelet. */
  readonly gracePeriodSeconds?: number | undefined;
  /** End as `blocked` after this long. Default: 0, no limit. */
  readonly timeoutMs?: number | undefined;
  /** A label selector. Other pods are left alone. */
  readonly podSelector?: string | undefined;
  /** Delete pods instead, which bypasses their PodDisruptionBudgets. */
  readonly disableEviction?: boolean | undefined;
  /** Do not wait for a pod whose grace period ended this long ago. Default: 0, always wait. */
  readonly skipWaitForDeleteTimeoutSeconds?: number | undefined;
  /** Pods to list with each request. Default: 500. With 0, all at once. */
  readonly chunkSize?: number | undefined;
  /** Change nothing. `true` is `client`; `server` also has the API server check each write. */
  readonly dryRun?: boolean | "none" | "client" | "server" | undefined;
  /**
   * When the machine goes away. Grace periods are cut to end by then, to no less than 1 second, and
   * never lengthened. It does not end the drain.
   */
  readonly deadline?: Date | undefined;
  /** Evict the other pods even if some may not be evicted. */
  readonly continueOnError?: boolean | undefined;
  /** How long to carry on once the node is unreachable. Default: 10 seconds. */
  readonly unreachableTimeoutMs?: number | undefined;
  /** What it throws is ignored. */
  readonly onProgress?: ((progress: DrainProgress) => void) | undefined;
}

export interface DrainedPod {
  readonly namespace: string;
  readonly name: string;
  /**
   * Has left: `evicted`, `deleted`, or `gone` without our doing. Stays by design: `skipped`.
   * Blocks the drain: `blocked`, or `unconfirmed` if it was told to stop and may still run.
   * Not tried: `untouched` because another pod blocks, or `would-evict` in a dry run.
   */
  readonly result:
    | "evicted"
    | "deleted"
    | "gone"
    | "skipped"
    | "blocked"
    | "unconfirmed"
    | "untouched"
    | "would-evict";
  readonly reason?: string;
}

/** Plain JSON. */
export interface DrainResult {
  /** `skipped` is a success: the node is cordoned and its pods have nowhere to go. */
  readonly outcome: "drained" | "skipped" | "blocked";
  /** Why it was skipped or blocked. */
  readonly reason?: string;
  /** This call placed the cordon. False if the node already had one. */
  readonly cordoned: boolean;
  /** Nothing was changed, and `outcome` is a forecast. */
  readonly dryRun?: true;
  readonly pods: readonly DrainedPod[];
}

/** `type` may gain values. */
export type DrainProgress =
  | { readonly type: "cordoned" }
  | { readonly type: "terminating"; readonly namespace: string; readonly name: string }
  | {
      /** An eviction was put off, and will be tried again. Sent when the reason changes. */
      readonly type: "waiting";
      readonly namespace: string;
      readonly name: string;
      readonly reason: string;
      /** The PodDisruptionBudget responsible. */
      readonly budget?: string;
    }
  | ({ readonly type: "done" } & DrainedPod);
