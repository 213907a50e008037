/** What the gate remembers of one group. The rules are in gate.ts. */
export interface Gate {
  /** Rises with each write and each save, across every writer that shares the journal. */
  readonly counter: number;
  /** Size writes and creations that a read may not show yet, oldest first. */
  readonly sent: readonly Sent[];
  /** One for each VM that is leaving, or that left in the last settling time. */
  readonly deletes: readonly Delete[];
  /** The read that the next write is planned on. */
  readonly read: Read;
  /** The size read, or the last bound on it if that was a doubtful 0. */
  readonly size: number;
  /** That size, with what the deletes of the time might give back. */
  readonly places: number;
  /** When a read last listed a VM for the first time. */
  readonly arrivedAt: number;
  readonly calm?: { readonly since: number; readonly etag: string | undefined } | undefined;
  /** The journal's record was damaged, so any write may be under way. */
  readonly blind?: { readonly at: number; readonly waits: number } | undefined;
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
  readonly vms: readonly (Vm & { readonly state: string })[] | undefined;
  /** A launch is in flight, or may be. */
  readonly launching: boolean;
  /** Failed entries in the document that lists the VMs, if that shows no update in progress. */
  readonly failedEntries: number;
  /** The cloud may act on the difference between two sizes, whatever VMs it has. */
  readonly relative: boolean;
  /** The user lets sizes be lowered. */
  readonly lowering: boolean;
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
   * `polled`: its operation runs. `open`: it may be running, with no operation to say.
   * `cancelled`: as `open`, but it may be sent again. `ended`: it stopped, and the VM stays.
   */
  readonly phase: "polled" | "open" | "cancelled" | "ended" | "deleted";
  /** The cloud took it, and nothing says that it failed. */
  readonly accepted: boolean;
  readonly token?: string | undefined;
  /** The VM existed by then, so a read that begins a settling time later must list it. */
  readonly existedAt: number;
}

/** What the journal keeps. */
export interface GateRecord {
  readonly counter: number;
  readonly sent: readonly Omit<Sent, "at">[];
  readonly deletes: readonly Omit<Delete, "at" | "existedAt">[];
}

const NEVER = Number.NEGATIVE_INFINITY;

export const NEW_GATE: Gate = {
  counter: 0,
  sent: [],
  deletes: [],
  read: {
    startedAt: NEVER,
    size: 0,
    etag: undefined,
    vms: undefined,
    launching: false,
    failedEntries: 0,
    relative: false,
    lowering: false,
  },
  size: 0,
  places: 0,
  arrivedAt: NEVER,
};

export function hasRecentWrites({ sent, deletes }: Gate): boolean {
  return sent.length + deletes.length > 0;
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
