import type { LaunchFailure, Member, Operation } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { type Delete, finder, type Gate, type Vm } from "../gate/state.js";

/**
 * What callers have asked of one group, beside its last reading. It reports and proposes, and the
 * gate decides: a fault here can misreport, but cannot remove a VM. This whole folder is pure.
 */
export interface Ledger {
  readonly group: { readonly cloud: string; readonly id: string };
  /** Whether the cloud keeps a size. If not, the members are the size. */
  readonly sized: boolean;
  readonly members: readonly Member[] | undefined;
  readonly failure?: LaunchFailure | undefined;
  readonly placeholders: readonly Placeholder[];
  /** How many shortfalls were found that we had not requested. Keeps their ids apart. */
  readonly found: number;
  readonly launches: readonly Launch[];
  readonly removals: readonly Removal[];
  /** Created VMs that no listing has shown yet. */
  readonly unlisted: readonly (Member & Expiring)[];
  /** VMs whose delete is reported, and still to be sent. */
  readonly doomed: readonly Vm[];
  /** Failed or stuck VMs that a decrease took off the target. */
  readonly writtenOff: readonly Vm[];
  readonly departed: readonly Departure[];
  /** VMs that we told to stop, which are reread until they have. */
  readonly stopping: readonly (Vm & Expiring)[];
  /** The size of our latest resize, until a read has shown it. */
  readonly resizedTo?: number | undefined;
  /** The cloud's size may fall short of an increase, as when a delete ends after it. */
  readonly owed?: boolean | undefined;
  /** Our latest resize failed. With `undone`, the cloud took its size back. */
  readonly failedResize?: (Expiring & { error: InstanceError; undone: boolean }) | undefined;
  /** A failure that predates our last scale-up. */
  readonly oldFailureId?: string | undefined;
  /** The cause given to failed VMs that name none. */
  readonly lastError?: InstanceError | undefined;
}

export interface Books {
  readonly ledger: Ledger;
  readonly gate: Gate;
}

interface Expiring {
  readonly until: number;
}

export interface Launch {
  /** A resize's serial in the gate. */
  readonly serial?: number | undefined;
  readonly request: string;
  readonly operation: Operation;
  /** The VM, if it creates just one. */
  readonly key?: string | undefined;
}

/** A delete that we sent, under its serial in the gate. */
export interface Removal {
  readonly serial: number;
  readonly operation: Operation;
  readonly attempts: number;
}

/** A VM that was a member not long ago, so that deleting it again is no error. */
export interface Departure extends Vm, Expiring {
  /** `launch`: it never started, and a placeholder took its place. */
  readonly cause: "delete" | "launch" | "unknown";
}

/** One node that was requested and does not exist. */
export interface Placeholder {
  readonly id: string;
  readonly request: string;
  /** The cloud's size has a place for it. If not, it is deferred, or with an `error` refused. */
  readonly held: boolean;
  readonly error?: InstanceError | undefined;
  /** No longer wanted. It is not reported, and waits until the size can safely be lowered. */
  readonly withdrawn?: boolean | undefined;
  /** The VM whose creation failed, which a listing may yet show. */
  readonly key?: string | undefined;
  readonly until?: number | undefined;
}

export function emptyLedger(group: Ledger["group"]): Ledger {
  return {
    group,
    sized: true,
    members: undefined,
    placeholders: [],
    found: 0,
    launches: [],
    removals: [],
    unlisted: [],
    doomed: [],
    writtenOff: [],
    departed: [],
    stopping: [],
  };
}

export function allMembers({ members = [], unlisted }: Ledger): readonly Member[] {
  return unlisted.length > 0 ? [...members, ...unlisted] : members;
}

/** Whether the cloud has taken the delete, and nothing says that it failed. */
export function isUnderWay(entry: Delete | undefined): boolean {
  return entry?.accepted === true || entry?.phase === "deleted";
}

/** The VMs that the cloud is not deleting. */
export function kept({ ledger, gate }: Books): readonly Member[] {
  const entryOf = finder(gate.deletes);
  return allMembers(ledger).filter((vm) => vm.state !== "deleting" && !isUnderWay(entryOf(vm)));
}

/** How many places VMs take. Where the cloud does not list them, its size has to do. */
export function places(books: Books): number {
  const { ledger, gate } = books;
  return ledger.members ? kept(books).length : Math.max(0, gate.size - held(ledger).length);
}

export function held({ placeholders }: Ledger): readonly Placeholder[] {
  return placeholders.filter((one) => one.held);
}

/** Those that are neither failed nor withdrawn. */
export function awaited({ placeholders }: Ledger): readonly Placeholder[] {
  return placeholders.filter((one) => !one.error && !one.withdrawn);
}

/** The VMs that stay, plus placeholders. */
export function targetSize(books: Books): number {
  const { doomed, writtenOff, placeholders } = books.ledger;
  const off = kept(books).filter(finder([...doomed, ...writtenOff]));
  return places(books) - off.length + placeholders.filter((one) => !one.withdrawn).length;
}

/** Why no wait would let withdrawn capacity be given back. */
export function whyNeverLowered(books: Books): string | undefined {
  const { lowering, relative, vms } = books.gate.read;
  if (!lowering) return "lowering is turned off";
  if (!vms) return "the cloud does not list its VMs";
  const wanted = places(books) > 0 || held(books.ledger).some((one) => !one.withdrawn);
  return relative && wanted ? "any lower size but 0 may remove running VMs" : undefined;
}

/** Whether the next read is likely to differ, or to let a write go. */
export function inMotion(books: Books): boolean {
  const { ledger, gate } = books;
  const { launches, unlisted, stopping, placeholders, members = [] } = ledger;
  return (
    gate.read.launching ||
    ledger.resizedTo !== undefined ||
    [launches, unlisted, stopping].some((list) => list.length > 0) ||
    gate.deletes.some(({ phase }) => phase !== "deleted") ||
    placeholders.some((one) => !one.withdrawn) ||
    (placeholders.length > 0 && !whyNeverLowered(books)) ||
    (ledger.sized && places(books) + placeholders.length !== gate.read.size) ||
    members.some(({ state, failed }) => state === "deleting" || (state === "creating" && !failed))
  );
}
