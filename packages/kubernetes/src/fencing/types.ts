import type { CallOptions, Logger, NodeGroupProvider } from "@nodegroups/core";
import type { NodeRebootTime } from "./node-reboot-time.js";
import type { RebootSettings } from "./reboot-time.js";

export interface FenceOptions extends CallOptions {
  /** Says whether the VM is off. A provider fits, and needs no groups and no refresh. */
  readonly cloud?: Pick<NodeGroupProvider, "instanceStatus" | "powerOff" | "isParked"> | undefined;
  /** Power the VM off if it is running. */
  readonly powerOff?: boolean | undefined;
  /**
   * Wait the safe reboot time, then take the node as rebooted. Only for a node whose own agent
   * reboots it. It never overrules a `cloud` that says the VM is running.
   */
  readonly assumeRebooted?: boolean | RebootSettings | undefined;
  /** How long the VM may take to stop after `powerOff`. Default: 5 minutes. */
  readonly timeoutMs?: number | undefined;
  readonly logger?: Logger | undefined;
}

export type FenceResult = {
  /** For people. */
  readonly message: string;
  /** Set by the call that started the wait of `assumeRebooted`. */
  readonly safeTime?: NodeRebootTime;
} & (
  | { readonly outcome: "fenced"; readonly reason: "stopped" | "gone" | "assumed-rebooted" }
  | {
      /** No taint was added, and the node's pods may still be running. */
      readonly outcome: "refused";
      readonly reason:
        | "ready"
        | "running"
        | "unmanaged"
        | "parked"
        | "heartbeat"
        | "cannot-reboot"
        | "cancelled";
    }
);

export interface UnfenceOptions extends CallOptions {
  /** How long a node that is not Ready keeps the taint for its terminating pods. Default: 30 s. */
  readonly timeoutMs?: number | undefined;
}

export interface UnfenceResult {
  readonly outcome: "unfenced" | "not-fenced";
  /** For people. It says so if somebody else's taint remains. */
  readonly message: string;
}
