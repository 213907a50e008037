import type { Logger, NodeGroupProvider } from "@nodegroups/core";

export interface FenceLostNodesOptions {
  /** Says whether a VM is off. A provider fits, and needs no groups and no refresh. */
  readonly cloud: Pick<NodeGroupProvider, "instanceStatus" | "isParked">;
  /** Stops the controller. Its taints stay, for the next one to take up. */
  readonly signal: AbortSignal;
  /** How long a Node must be not Ready before the cloud is asked. Default: 30 seconds. */
  readonly graceMs?: number | undefined;
  /** How many workers must be Ready: a count, or a share such as the default, `"51%"`. */
  readonly minHealthy?: number | string | undefined;
  /** The most Nodes to fence in any 60 seconds. Default: 3. */
  readonly maxPerMinute?: number | undefined;
  /** Decide and tell, but write nothing to the cluster. */
  readonly dryRun?: boolean | undefined;
  /** Neither awaited, nor able to stop the controller by throwing. */
  readonly onEvent?: ((decision: FenceDecision) => unknown) | undefined;
  readonly logger?: Logger | undefined;
}

/** One that stands is told once for each outage of a Node. `type` and `reason` may gain values. */
export type FenceDecision = {
  /** Absent when the watch failed. */
  readonly node?: string;
  /** For people. */
  readonly message: string;
  readonly dryRun: boolean;
} & (
  | { readonly type: "fenced"; readonly reason: "stopped" | "gone" }
  | { readonly type: "unfenced"; readonly reason: "ready" }
  | { readonly type: "held"; readonly reason: "running" | "min-healthy" | "max-per-minute" }
  | {
      readonly type: "skipped";
      readonly reason: "control-plane" | "excluded" | "unmanaged" | "out-of-service" | "parked";
    }
  | { readonly type: "failed"; readonly reason: "cloud" | "kubernetes" | "watch" }
);
