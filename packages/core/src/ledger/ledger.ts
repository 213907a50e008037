import type { LaunchFailure, Member, Operation } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";

/**
 * One group's last reading, with the accepted writes that it may not show yet.
 * Everything in this folder is a pure function of a ledger.
 */
export interface Ledger {
  readonly group: { readonly cloud: string; readonly id: string };
  /** Whether the cloud keeps a size. If not, the members are the size. */
  readonly sized: boolean;
  readonly size: number;
  readonly etag?: string | undefined;
  readonly members: readonly Member[] | undefined;
  readonly launching: boolean;
  readonly failure?: LaunchFailure | undefined;

  /** Sizes that a lagging read may show, oldest first and ending in the one we expect. */
  readonly trail: readonly number[];
  /** When reads may no longer be assumed to lag behind our last write. */
  readonly lagsUntil: number;
  /** The ETag that our last write returned, and those that it and earlier ones replaced. */
  readonly written?: { readonly etag: string; readonly over: readonly string[] } | undefined;
  /** Writes that may have left the group larger than reads show, as when a reply was lost. */
  readonly doubts: readonly Doubt[];
  readonly promised?: Promised | undefined;
  readonly launches: readonly Launch[];
  /** Created VMs that no listing has shown yet. */
  readonly unlisted: readonly Member[];
  readonly removals: readonly Removal[];
  readonly departed: readonly Departure[];
  /** VMs that we told to stop, which are reread until they have. */
  readonly stopping: readonly { readonly key: string; readonly until: number }[];
  readonly placeholders: readonly Placeholder[];
  /** How many shortfalls were found that we had not requested. Keeps their ids apart. */
  readonly found: number;
  /** Our latest resize failed, and nothing has been asked for since. */
  readonly failedResize?:
    | { readonly error: InstanceError; readonly size: number; readonly until: number }
    | undefined;
  /** A failure that predates our last scale-up. */
  readonly oldFailureId?: string | undefined;
  /** The cause given to failed VMs that name none. */
  readonly lastError?: InstanceError | undefined;
}

export interface Clock {
  readonly now: number;
  readonly settleMs: number;
}

export interface Doubt {
  /** A VM whose delete failed, which a lagging read may yet show as deleting. */
  readonly key?: string | undefined;
  /** A read may show its size even if it never landed, so only time ends it. */
  readonly blind?: boolean | undefined;
  readonly size?: number | undefined;
  readonly etag?: string | undefined;
  readonly until: number;
}

/**
 * The size that callers asked for, when an increase overlapped a delete. A cloud that lowers its
 * size only as a delete ends takes up to `slack` nodes off the increase, and we then restore them.
 */
export interface Promised {
  readonly size: number;
  readonly slack: number;
  readonly until: number;
}

export interface Launch {
  readonly request: string;
  readonly operation: Operation;
  /** The VM, if it creates just one. */
  readonly key?: string | undefined;
}

export interface Removal {
  readonly member: Member;
  /**
   * `ended`: waiting for a read without it. `doubted`: the reply was lost.
   * `superseded`: cancelled, but perhaps going on. `retry`: cancelled, and to be sent again.
   */
  readonly status: "running" | "ended" | "doubted" | "superseded" | "retry";
  readonly operation: Operation;
  readonly token: string;
  readonly attempts: number;
  readonly until: number;
}

/** A VM that was a member not long ago, so that deleting it again is no error. */
export interface Departure {
  readonly key: string;
  readonly uid: string | undefined;
  readonly removedByUs: boolean;
  readonly until: number;
}

/** One node that was requested and does not exist. */
export interface Placeholder {
  readonly id: string;
  readonly request: string;
  /** Since when it has been unmet with no launch in flight. */
  readonly since: number;
  readonly error?: InstanceError | undefined;
  /** No longer wanted. It is not reported, and waits until the size can safely be lowered. */
  readonly withdrawn?: boolean | undefined;
  /** The VM whose creation failed, which a listing may yet show. */
  readonly key?: string | undefined;
}

export function emptyLedger(group: Ledger["group"]): Ledger {
  return {
    group,
    sized: true,
    size: 0,
    members: undefined,
    launching: false,
    trail: [],
    lagsUntil: 0,
    doubts: [],
    launches: [],
    unlisted: [],
    removals: [],
    departed: [],
    stopping: [],
    placeholders: [],
    found: 0,
  };
}

type Vm = Pick<Member, "key" | "uid">;

export function sameVm(a: Vm, b: Vm): boolean {
  return a.key === b.key && (!a.uid || !b.uid || a.uid === b.uid);
}

export function allMembers(ledger: Ledger): readonly Member[] {
  return [...(ledger.members ?? []), ...ledger.unlisted];
}

export function isLeaving(ledger: Ledger, member: Member): boolean {
  return (
    member.state === "deleting" ||
    ledger.removals.some((entry) => entry.status !== "doubted" && sameVm(entry.member, member)) ||
    // A read from a slower replica can bring back a VM that we saw go.
    ledger.departed.some(
      (gone) => gone.removedByUs && gone.uid !== undefined && sameVm(gone, member),
    )
  );
}

/** The VMs that exist and are not on their way out. */
export function staying(ledger: Ledger): readonly Member[] {
  return allMembers(ledger).filter((member) => !isLeaving(ledger, member));
}

export function leavingCount(ledger: Ledger): number {
  return allMembers(ledger).length - staying(ledger).length;
}

/** The cloud's size once every accepted write has landed. */
export function expectedSize(ledger: Ledger): number {
  return ledger.trail.at(-1) ?? ledger.size;
}

/** The size that was asked for, before withdrawals. */
export function requestedSize(ledger: Ledger): number {
  if (!ledger.sized) return staying(ledger).length + ledger.placeholders.length;
  const expected = expectedSize(ledger);
  const { promised } = ledger;
  if (!promised || Math.abs(expected - promised.size) > promised.slack) return expected;
  return Math.max(promised.size, Math.min(expected, staying(ledger).length));
}

export function withdrawn(ledger: Ledger): readonly Placeholder[] {
  return ledger.placeholders.filter((placeholder) => placeholder.withdrawn);
}

export function targetSize(ledger: Ledger): number {
  return requestedSize(ledger) - withdrawn(ledger).length;
}

/** Whether the next read is likely to differ. */
export function inMotion(ledger: Ledger): boolean {
  const { trail, doubts, launches, unlisted, removals, placeholders, members } = ledger;
  return (
    ledger.launching ||
    ledger.promised !== undefined ||
    ledger.stopping.length > 0 ||
    [trail, doubts, launches, unlisted, removals, placeholders].some((list) => list.length > 0) ||
    (members !== undefined && ledger.sized && members.length !== ledger.size) ||
    (members ?? []).some(
      ({ state, failed }) => state === "deleting" || (state === "creating" && !failed),
    )
  );
}

/** The accepted writes whose end is still to be seen. */
export function operations(ledger: Ledger): readonly Operation[] {
  const running = ledger.removals.filter(({ status }) => status === "running");
  return [...new Set([...ledger.launches, ...running].map(({ operation }) => operation))];
}
