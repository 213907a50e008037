import type {
  DriverGroup,
  Identity,
  LaunchFailure,
  Match,
  Member,
  Operation,
} from "../contract/driver.js";
import type { NodeGroupsError } from "../contract/errors.js";
import type { InstanceError } from "../contract/provider.js";
import type { Gate, Vm } from "../gate/state.js";
import type { Expected } from "../journal/record.js";

/**
 * All that is known of one group: what callers asked for, and what the cloud last showed.
 * This folder is pure. It reports and proposes, and the gate decides: a fault here can misreport,
 * but cannot remove a VM.
 */
export interface State {
  readonly cloud: string;
  /** The id that the group was first found under. */
  readonly id: string;
  readonly definition: DriverGroup;
  readonly match: Match;
  readonly gate: Gate;
  /** Undefined unless this provider parks the group's VMs. */
  readonly parking?: { readonly most: number; readonly maxAgeMs: number } | undefined;

  // What was asked for

  /** Oldest first. */
  readonly requests: readonly Request[];
  /** One for each node that has no VM. */
  readonly placeholders: readonly Placeholder[];
  readonly delivered: readonly Delivered[];
  /** Failed or stuck VMs that a decrease took off the target. */
  readonly offTarget: readonly Vm[];
  /** VMs that we told to stop, which are reread until they have. */
  readonly stopping: readonly (Vm & Expiring)[];

  // What was sent

  readonly launches: readonly Launch[];
  readonly vmWrites: readonly VmWrite[];
  /** Created VMs that no read has listed yet. */
  readonly unlisted: readonly (Member & Expiring)[];
  /** The size of our latest resize, until a read has shown it. */
  readonly resizedTo?: number | undefined;
  /** The placeholders account for every size up to this serial: it was ours, or a read showed it. */
  readonly countedResize: number;
  /** Lets a restart tell failed launches from a size that lags behind our deletes. */
  readonly expected?: Expected | undefined;

  // What was read

  /** Undefined when the cloud does not list them. */
  readonly members: readonly Member[] | undefined;
  readonly departed: readonly Departure[];
  /** How many shortfalls were found that we had not requested. Keeps their ids apart. */
  readonly shortfallsFound: number;
  /** The failure in the last read, and the id of one that predates our last scale-up. */
  readonly failure?: LaunchFailure | undefined;
  readonly oldFailureId?: string | undefined;
  /** Our latest resize failed. With `undone`, the cloud took its size back. */
  readonly failedResize?: (Expiring & { error: InstanceError; undone: boolean }) | undefined;
  /** The cause given to failed VMs that name none. */
  readonly lastError?: InstanceError | undefined;
}

export type Request = Increase | Decrease | Delete;

export interface RequestBase {
  readonly id: string;
  /** Completes "Waiting to …". */
  readonly what: string;
  readonly askedAt: number;
  readonly deadline: number;
  /**
   * - `new`: the group has not been read since it was asked for.
   * - `open`: the plan works on it.
   * - `done`: an increase that was accepted, and whose nodes have not all come.
   */
  readonly status: "new" | "open" | "done";
  /** It has been checked against the bounds, and later requests reckon with it. */
  readonly admitted: boolean;
  /** It is reported as made, and nobody is waiting to hear of a failure. */
  readonly deferred: boolean;
  /** It sends nothing. A `check` does not announce what it would send either. */
  readonly dryRun: boolean | "check";
  /** Set after a setback that may pass. */
  readonly retry?: Retry | undefined;
}

export interface Retry {
  readonly error: NodeGroupsError;
  readonly tries: number;
  /** When the setbacks of this kind began, and when to try again. */
  readonly since: number;
  readonly at: number;
}

/** Once it is admitted, its `queued` placeholders are what is left to send. */
export interface Increase extends RequestBase {
  readonly kind: "increase";
  readonly count: number;
  readonly ignoreMaxSize: boolean;
  /** The parked VMs have been checked for it, so those that are left may be started. */
  readonly parkedChecked?: boolean;
}

/** With a count of 0, it only gives back what earlier requests withdrew. */
export interface Decrease extends RequestBase {
  readonly kind: "decrease";
  readonly count: number;
}

export interface Delete extends RequestBase {
  readonly kind: "delete";
  /** What is left to delete. */
  readonly vms: readonly NamedVm[];
  readonly placeholders: readonly string[];
  /** The caller's ids of what has gone. */
  readonly deleted: readonly string[];
  readonly ignoreMinSize: boolean;
  /** `never` deletes parked VMs too. `discard` is the loop's own, for VMs that it parked. */
  readonly park: "if-fit" | "never" | "discard";
  /** It is deferred or soon will be, so it is tried for as long as that may help. */
  readonly persistent: boolean;
  /** How often a delete of these VMs has been sent and cancelled. */
  readonly attempts: number;
  /** The VMs existed by then, so a read that begins a settling time later must list them. */
  readonly existedAt: number;
}

/** A VM as the caller named it, with the `uid` that its id stood for at that time. */
export interface NamedVm extends Vm, Identity {
  /** Reads no longer list it, and the cloud has said that it is gone. */
  readonly gone?: boolean;
  /** Whether it is fit to park. Undefined until that has been asked. */
  readonly isFit?: boolean | undefined;
}

/** One node that has no VM. */
export interface Placeholder {
  readonly id: string;
  readonly request: string;
  /**
   * - `queued`: it is still to be sent.
   * - `sent`: the cloud's size has a place for it. With an `error`, its launch failed.
   * - `refused`: it failed and has no place. It is shown `until` a time.
   * - `unwanted`: its place was withdrawn, or is a gap that nothing will fill. It is not shown.
   */
  readonly status: "queued" | "sent" | "refused" | "unwanted";
  /**
   * A write was sent for it, but only reads can tell whether it has a place. With `in-gap`, it
   * comes only if the cloud fills its gap.
   */
  readonly unsure?: boolean | "in-gap" | undefined;
  /** A parked VM failed to start for it, so it is to be a new VM. */
  readonly mustBeNew?: boolean | undefined;
  readonly error?: InstanceError | undefined;
  /** The VM whose creation failed, which a read may yet list. */
  readonly key?: string | undefined;
  readonly until?: number | undefined;
}

/** A VM that an increase of ours brought, with the placeholder that it replaced. */
export interface Delivered extends Vm {
  readonly placeholder: Placeholder;
  /** For a VM that was parked: the serial of its start, while a new VM is wanted if that fails. */
  readonly start?: number | undefined;
}

/** An accepted resize or creation whose operation has not ended. */
export interface Launch {
  readonly serial: number;
  readonly operation: Operation;
  readonly requests: readonly string[];
  /** The VM, if it creates just one. */
  readonly key?: string | undefined;
}

/** An accepted delete, deallocate or start, under its serial in the gate. */
export interface VmWrite {
  readonly serial: number;
  readonly operation: Operation;
  /** How often we have sent it, which is 0 for another process's. */
  readonly attempts: number;
}

/** A VM that was a member not long ago, so that deleting it again is no error. */
export interface Departure extends Vm, Expiring {
  /** `launch`: it never started, and a placeholder took its place. */
  readonly cause: "delete" | "launch" | "unknown";
}

interface Expiring {
  readonly until: number;
}

export function newState(start: Pick<State, "cloud" | "definition" | "match" | "gate">): State {
  return {
    ...start,
    id: start.definition.id,
    requests: [],
    placeholders: [],
    delivered: [],
    offTarget: [],
    stopping: [],
    launches: [],
    vmWrites: [],
    unlisted: [],
    members: undefined,
    departed: [],
    countedResize: 0,
    shortfallsFound: 0,
  };
}
