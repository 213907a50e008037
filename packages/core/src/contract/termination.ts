import type { CallOptions } from "./provider.js";

/** A cloud's notice that this VM will be interrupted. */
export interface TerminationEvent {
  /** Stable for the life of the event. */
  readonly id: string;
  /** `Freeze`, `Reboot`, `Redeploy`, `Preempt`, `Terminate`, or one that the cloud added since. */
  readonly type: string;
  readonly started: boolean;
  /** When it may start, in ISO 8601. Absent once it has. */
  readonly notBefore?: string;
  /** Every VM that it affects, this one included. Approval releases it for all of them. */
  readonly resources: readonly string[];
  readonly description?: string;
}

export interface TerminationSource {
  /** The events that name this VM. A failed poll throws: it never means "no events". */
  poll(options?: CallOptions): Promise<readonly TerminationEvent[]>;
  /** Lets the event start before its time. */
  approve?(eventId: string, options?: CallOptions): Promise<void>;
}
