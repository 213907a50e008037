import type { Logger, TerminationEvent, TerminationSource } from "@nodegroups/core";

export type TerminationAction = "drain" | "cordon" | "ignore";

/** One thing that the handler saw or did. `type` may gain values. */
export interface TerminationNotice {
  /** `released` follows the last event, once the handler has undone its marks. */
  readonly type:
    | "scheduled"
    | "cordoned"
    | "drained"
    | "drain-skipped"
    | "drain-blocked"
    | "approved"
    | "released"
    | "failed";
  readonly node: string;
  /** For people. */
  readonly message: string;
  /** Absent from `failed`. In `released` it has its `id` and `type` only. */
  readonly event?: Pick<TerminationEvent, "id" | "type"> & Partial<TerminationEvent>;
  /** What `failed`. A failure that repeats is reported again only if its message changes. */
  readonly step?: "poll" | "mark" | "drain" | "approve" | "kubernetes-event" | "webhook";
  readonly dryRun: boolean;
}

export interface WebhookOptions {
  /** A secret: it reaches no log or error. A user and password in it are sent as Basic auth. */
  readonly url: string;
  /** The body, with placeholders such as `{{message}}`. Values are escaped for `contentType`. */
  readonly template?: string | undefined;
  /** Default: `application/json`. */
  readonly contentType?: string | undefined;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** The notices to send. Default: all but `failed`. */
  readonly on?: readonly TerminationNotice["type"][] | undefined;
}

export interface TerminationOptions {
  readonly source: TerminationSource;
  /** Stops the handler. Its marks stay on the Node, for the next one to take up. */
  readonly signal: AbortSignal;
  /**
   * By event type, over the defaults: Freeze is ignored; Preempt, Terminate, Reboot and Redeploy
   * drain; any other type cordons.
   */
  readonly actions?: Readonly<Record<string, TerminationAction | undefined>> | undefined;
  /** How long before its `notBefore` an event is acted on. Default: 15 minutes. Not for Preempt. */
  readonly leadTimeMs?: number | undefined;
  /** Evict pods with no controller for any event. By default only Preempt and Terminate do. */
  readonly force?: boolean | undefined;
  /** Evict pods with `emptyDir` volumes for any event. By default only Preempt and Terminate do. */
  readonly deleteEmptyDirData?: boolean | undefined;
  /** Let an event start early, once the node is drained and if it names no other VM. */
  readonly approve?: boolean | undefined;
  /** Also taint the Node. `NoExecute` ignores budgets, so it is `NoSchedule` while pods remain. */
  readonly taint?: "NoSchedule" | "PreferNoSchedule" | "NoExecute" | undefined;
  /** Default: true. */
  readonly kubernetesEvents?: boolean | undefined;
  readonly webhook?: WebhookOptions | undefined;
  /** Write nothing to the cluster and approve nothing. Notices and the webhook still go out. */
  readonly dryRun?: boolean | undefined;
  /**
   * Default: 1 second; Azure allows 5 requests a second. A source with `nextPollMs` sets its own
   * pace, which this can only quicken.
   */
  readonly pollIntervalMs?: number | undefined;
  /** Neither awaited, nor able to stop the handler by throwing. */
  readonly onEvent?: ((notice: TerminationNotice) => unknown) | undefined;
  readonly logger?: Logger | undefined;
}
