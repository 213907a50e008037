import type { CallOptions } from "./provider.js";

/** A cloud's notice that this VM will be interrupted. */
export interface TerminationEvent {
  /** Stable for the life of the event. */
  readonly id: string;
  /** `Freeze`, `Reboot`, `Redeploy`, `Preempt`, `Terminate`, or one that the cloud added since. */
  readonly type: string;
  readonly started: boolean;
  /** When it may start, in ISO 8601. It can be moved either way. Absent once it has started. */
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

/** A source whose polls are costly, and so are far apart. Its events can fall due between them. */
export interface PacedTerminationSource extends TerminationSource {
  /** How long to wait after the last poll, for a caller that acts `leadTimeMs` before an event. */
  nextPollMs(leadTimeMs: number): number;
}
