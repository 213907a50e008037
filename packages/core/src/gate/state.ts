/** What the gate remembers of one group. The rules are in gate.ts. */
export interface Gate {
  /** Rises with each write and each save, across every writer that shares the journal. */
  readonly counter: number;
  /** The serial of the latest size that any of those writers sent. */
  readonly lastResize: number;
  /** Sizes and creations that a read may not show yet, oldest first. */
  readonly sent: readonly Sent[];
  /** One for each VM that is leaving, or that left in the last settling time. */
  readonly deletes: readonly Delete[];
  /** VMs whose delete failed, on a cloud that will still remove them. */
  readonly pendingDeletion: readonly Vm[];
  /** One for each VM that we have parked, or are parking or starting. See parking.ts. */
  readonly marks: readonly Mark[];
  /** The read that the next write is planned on. */
  readonly read: Read;
  /** The size read, or the last bound on it if that was a doubtful 0. */
  readonly size: number;
  /** That size, plus what the deletes of the time might give back. */
  readonly places: number;
  /** When a read last listed a VM for the first time. */
  readonly arrivedAt: number;
  /** The serials of the sizes that may still be launching VMs, or `UNKNOWN_LAUNCH`. */
  readonly launches: readonly number[];
  /** Nothing that can add a VM has happened since this time. */
  readonly quietSince?: number | undefined;
  /** The journal's record was damaged, so any write may be under way. */
  readonly damaged?: { readonly at: number; readonly waits: number } | undefined;
  /** With no journal: when the first read ended, until a read is a settling time later. */
  readonly firstReadAt?: number | undefined;
  readonly learnt: Learnt;
  /** The last size that was read with an ETag. */
  readonly tagged?: TaggedSize | undefined;
  /** Where sizes may be relative: since when reads have shown the same size and VM count. */
  readonly steadySince?: number | undefined;
  readonly sizeTest?: SizeTest | undefined;
}

/** What the group has shown of its cloud's ways. See evidence.ts. */
export interface Learnt {
  /** The ETag changes whenever the size does. */
  readonly etagCoversSize?: boolean | undefined;
  readonly sizes?: "relative" | "absolute" | undefined;
}

export interface TaggedSize {
  readonly size: number;
  readonly etag: string;
}

/** A size that was sent over a gap. Whether the gap fills tells how sizes work. */
export interface SizeTest {
  readonly serial: number;
  readonly size: number;
  /** How many places had no VM. */
  readonly gap: number;
  /** The gap had lasted for a settling time, so it was no effect of a lagging read. */
  readonly firm: boolean;
  /** Another launch was in flight, which could leave the gap empty under absolute sizes too. */
  readonly overlapped: boolean;
  readonly succeeded: boolean;
  /** The VMs that have been listed since, with those that have gone again. */
  readonly seen: readonly Vm[];
  /** How many of those there can be if sizes are relative. */
  readonly most: number;
  /** A read has listed a VM in the gap. */
  readonly filled: boolean;
}

export interface Clock {
  /** Monotonic, in milliseconds. */
  readonly now: number;
  /** Only dates the journal's entries. */
  readonly wall: number;
  readonly settleMs: number;
}

export interface Vm {
  readonly key: string;
  /** Tells apart VMs that had the same key at different times. */
  readonly uid?: string | undefined;
}

export interface Read {
  readonly startedAt: number;
  readonly size: number;
  readonly etag: string | undefined;
  /** Undefined when the cloud does not list them. */
  readonly vms:
    | readonly (Vm & { readonly state: string; readonly power?: string | undefined })[]
    | undefined;
  /** A launch is in flight. */
  readonly launching: boolean;
  /** The cloud is at work on the group, which may be a launch or only a delete. */
  readonly busy: boolean;
  /** Failed entries in the document that lists the VMs, if that shows no update in progress. */
  readonly failedEntries: number;
  readonly traits: Traits;
}

/** What the driver and the user say of the group. */
export interface Traits {
  /** The cloud may act on the difference between two sizes, whatever VMs it has. */
  readonly mayBeRelative: boolean;
  /** Sizes may be lowered. */
  readonly lowering: boolean;
  readonly overprovisions: boolean;
  readonly retriesFailedDeletes: boolean;
}

interface Entry {
  /** The counter of the write that made it, or 0 for a delete that a read showed. */
  readonly serial: number;
  /** When its settling time began. */
  readonly at: number;
  readonly wall: number;
}

export interface Sent extends Entry {
  /** Undefined for the creation of one VM, whose key the reply gives. */
  readonly size?: number | undefined;
  readonly key?: string | undefined;
  /** The ETag that it carried, and the one that came back. */
  readonly etag?: string | undefined;
  readonly newEtag?: string | undefined;
  readonly answered: boolean;
}

export interface Delete extends Entry, Vm {
  /**
   * - `running`: its operation says so.
   * - `unknown`: it may be running, and there is no operation to ask.
   * - `cancelled`: it may go on, and may also be sent again.
   * - `failed`: its operation says so, and reads may not show that yet.
   * - `returned`: a read shows the VM in place after the delete must have stopped.
   */
  readonly phase: "running" | "unknown" | "cancelled" | "failed" | "returned" | "deleted";
  /** The cloud took it, and nothing says that it failed. */
  readonly accepted: boolean;
  readonly token?: string | undefined;
  /** The VM existed by then, so a read that begins a settling time later must list it. */
  readonly existedAt: number;
  /** What the group read as when the delete was sent. Dropped once any size has been sent. */
  readonly before?: TaggedSize | undefined;
}

export interface Mark extends Entry, Vm {
  /**
   * - `stopping`: its deallocate was sent.
   * - `off`: a read has shown it deallocated, and its Node may remain.
   * - `parked`: it may be started.
   * - `starting`: its start was sent, and it is a member again.
   * - `discarded`: it failed to stop or to start, or is no longer worth keeping. It may be deleted.
   */
  readonly phase: "stopping" | "off" | "parked" | "starting" | "discarded";
  /** What its last write's operation says. `unanswered`: that write may still land. */
  readonly write: "unanswered" | "unknown" | "running" | "succeeded" | "failed";
  /** When it was parked, on the wall clock. */
  readonly parkedAt: number;
}

/** What the journal keeps. */
export interface GateRecord extends Pick<Gate, "counter" | "pendingDeletion" | "learnt"> {
  /** It was started anew since we last saw it, so its serials say nothing about ours. */
  readonly isAnew?: boolean;
  /** Undefined in a record that does not say. */
  readonly lastResize: number | undefined;
  readonly sent: readonly Omit<Sent, "at">[];
  readonly marks: readonly Omit<Mark, "at">[];
  readonly deletes: readonly Omit<Delete, "at" | "existedAt">[];
}

export const LONG_AGO = Number.NEGATIVE_INFINITY;

/** Stands for a launch that no operation of ours can report on. */
export const UNKNOWN_LAUNCH = 0;

export function newGate({ hasJournal }: { readonly hasJournal: boolean }): Gate {
  return {
    counter: 0,
    lastResize: 0,
    sent: [],
    deletes: [],
    pendingDeletion: [],
    marks: [],
    read: {
      startedAt: LONG_AGO,
      size: 0,
      etag: undefined,
      vms: undefined,
      launching: false,
      busy: false,
      failedEntries: 0,
      traits: {
        mayBeRelative: false,
        lowering: false,
        overprovisions: false,
        retriesFailedDeletes: false,
      },
    },
    size: 0,
    places: 0,
    arrivedAt: LONG_AGO,
    launches: [UNKNOWN_LAUNCH],
    firstReadAt: hasJournal ? undefined : Number.POSITIVE_INFINITY,
    learnt: {},
  };
}

export function sameVm(a: Vm, b: Vm): boolean {
  return a.key === b.key && (!a.uid || !b.uid || a.uid === b.uid);
}

/** Finds a VM among `vms`. A group may have thousands of them, and as many deletes. */
export function finder<T extends Vm>(vms: readonly T[] = []): (vm: Vm) => T | undefined {
  const search = (vm: Vm): T | undefined => vms.findLast((other) => sameVm(other, vm));
  if (vms.length < 16) return search;
  const byKey = new Map(vms.map((vm) => [vm.key, vm]));
  return (vm) => {
    const last = byKey.get(vm.key);
    return last && (sameVm(last, vm) ? last : search(vm));
  };
}
