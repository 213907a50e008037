import type { Backlog, ErrorCode, Headroom, HistoryEntry, Instance } from "@nodegroups/core";

/** What a server knows. */
export interface ServerStatus {
  readonly ready: boolean;
  readonly whyNotReady?: string | undefined;
  readonly standby: boolean;
  /** Since the last call, or the start. */
  readonly silentMs: number;
  /** Each place that is listed, and each group or spec that has a problem. */
  readonly scopes: readonly {
    readonly cloud: string;
    readonly scope: string;
    /** Since it was last read, or the start. */
    readonly ageMs: number;
    readonly problems: readonly { readonly code: ErrorCode; readonly message: string }[];
  }[];
  readonly groups: readonly GroupStatus[];
}

export interface GroupStatus {
  readonly id: string;
  readonly name: string;
  readonly cloud: string;
  readonly minSize: number;
  readonly maxSize: number;
  readonly targetSize: number;
  readonly instances: Readonly<Record<Instance["state"] | "failed", number>>;
  /** How many VMs are parked. Absent if none is. */
  readonly parked?: number | undefined;
  readonly stale: boolean;
  /** Why the autoscaler is not told of the group. */
  readonly leftOut?: string | undefined;
  /** Why its template could not be read. */
  readonly templateProblem?: string | undefined;
  /**
   * What the cloud has not accepted yet. A write is `in-flight` on its first try, `held` while it
   * and its caller wait, and `deferred` once it has been answered OK.
   */
  readonly writes: Backlog["writes"];
  /** Capacity that is off the target, and still in the cloud's size. With `never`, it stays. */
  readonly withdrawn?: Backlog["withdrawn"];
  /** Absent if the group is left out, or headroom is turned off. */
  readonly headroom?: Headroom | undefined;
  /** Its recent writes and failures, newest first. */
  readonly history: readonly HistoryEntry[];
  /** The last write that was refused or failed. One from before the start has no age. */
  readonly lastFailure?:
    | { readonly code: ErrorCode; readonly message: string; readonly ageMs?: number }
    | undefined;
}
