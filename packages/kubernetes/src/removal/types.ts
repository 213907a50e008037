import type { Logger } from "@nodegroups/core";
import type { DrainOptions, DrainProgress } from "../drain/types.js";

/** `parked`: the cloud has accepted to stop the node's VM. */
export type RemovalProgress = DrainProgress | { readonly type: "parked" };

/** The options of `drain` hold for each node. */
export interface RemoveNodesOptions extends Omit<DrainOptions, "onProgress"> {
  /** Allow a group to drop below its minimum. */
  readonly ignoreMinSize?: boolean | undefined;
  /** `false` deletes the VMs even where the provider would park them, or has. */
  readonly park?: boolean | undefined;
  /** Remove a node marked `scale-down-disabled`, or with a `safe-to-evict=false` pod, too. */
  readonly ignoreProtection?: boolean | undefined;
  /** Keep any node that has a pod other than DaemonSet, static and finished ones. Evicts none. */
  readonly onlyIfEmpty?: boolean | undefined;
  /** How many nodes may drain at once. Default: 1. Empty nodes do not count. */
  readonly concurrency?: number | undefined;
  /**
   * How long a drained node's volumes get to detach, before it warns and goes on. Default: 2 minutes,
   * or `timeoutMs` if less. It does not wait for a Node that is not Ready, or for pods that stay.
   */
  readonly volumeDetachTimeoutMs?: number | undefined;
  /** What it throws is ignored. */
  readonly onProgress?:
    | ((progress: RemovalProgress & { readonly node: string }) => void)
    | undefined;
  readonly logger?: Logger | undefined;
}

/** Plain JSON. */
export interface RemoveNodesResult {
  /** Nothing was changed, and each `outcome` is a forecast. */
  readonly dryRun?: true;
  readonly nodes: readonly {
    readonly name: string;
    /** `removed`: the cloud accepted the delete. `unknown`: its reply was lost. */
    readonly outcome: "removed" | "kept" | "unknown";
    /** The VM is parked, not deleted. Later refreshes delete its Node, as `group.settled()` does. */
    readonly parked?: true;
    /** Why it was not removed, and any warnings. */
    readonly message?: string;
    /** The ids of the NICs and disks that are not deleted with the VM, if there are any. */
    readonly leftBehind?: readonly string[];
  }[];
}
