import type { Member, Operation, Outcome } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { moveSize } from "./accept.js";
import { type Clock, type Departure, type Ledger, type Removal, sameVm } from "./ledger.js";

const MOST_ATTEMPTS = 3;
const REMEMBER_MS = 10 * 60_000;
const MOST_REMEMBERED = 32;

const PREEMPTED: InstanceError = {
  code: "Superseded",
  message: `other writes cancelled it ${MOST_ATTEMPTS} times`,
  outOfResources: false,
};

export interface FailedRemoval {
  readonly member: Member;
  readonly error: InstanceError;
}

/** Moves each accepted delete on by what its operation and the new member list say. */
export function observeRemovals(
  ledger: Ledger,
  members: readonly Member[],
  outcomes: ReadonlyMap<Operation, Outcome>,
  clock: Clock,
): { readonly ledger: Ledger; readonly failed: readonly FailedRemoval[] } {
  const byKey = new Map([...ledger.unlisted, ...members].map((member) => [member.key, member]));
  const listed = (member: Member): Member | undefined => {
    const now = byKey.get(member.key);
    return now && sameVm(now, member) ? now : undefined;
  };
  const neverListed = ({ key }: Member): boolean => !members.some((vm) => vm.key === key);
  const removals: Removal[] = [];
  const failed: FailedRemoval[] = [];
  const left: Departure[] = [];
  const leave = ({ key, uid }: Member, removedByUs: boolean): void => {
    left.push({ key, uid, removedByUs, until: clock.now + REMEMBER_MS });
  };
  const until = clock.now + clock.settleMs;
  let superseded = 0;

  for (const removal of ledger.removals) {
    const { member, status } = removal;
    const outcome = status === "running" ? outcomes.get(removal.operation) : undefined;
    const state = listed(member)?.state;
    if (status === "running" && !outcome) removals.push(removal);
    else if (!state || (status === "ended" && neverListed(member) && clock.now > removal.until)) {
      leave(member, status !== "doubted");
    } else if (outcome?.status === "failed") failed.push({ member, error: outcome.error });
    else if (outcome?.status === "superseded") {
      superseded++;
      // One that still shows as deleting gets until the next read to go by itself.
      const next = state === "deleting" ? "superseded" : "retry";
      if (removal.attempts < MOST_ATTEMPTS) removals.push({ ...removal, status: next, until });
      else {
        failed.push({ member, error: PREEMPTED });
        // The last attempt may be going on all the same.
        removals.push({ ...removal, status: "doubted", until });
      }
    } else if (outcome) removals.push({ ...removal, status: "ended", until });
    else if (status === "superseded" || status === "retry") {
      removals.push({ ...removal, status: "retry" });
    } else if (clock.now <= removal.until && !(status === "doubted" && state === "deleting")) {
      removals.push(removal);
    }
  }
  for (const member of ledger.members ?? []) {
    const known = (): boolean =>
      ledger.removals.some((removal) => sameVm(removal.member, member)) ||
      ledger.departed.some((gone) => gone.removedByUs && sameVm(gone, member));
    if (!listed(member) && !known()) leave(member, false);
  }

  const putBack = failed.map(({ member }) => ({ key: member.key, until }));
  const { promised } = ledger;
  const next: Ledger = {
    ...ledger,
    removals,
    unlisted: ledger.unlisted.filter((vm) => !left.some((gone) => sameVm(gone, vm))),
    doubts: [...ledger.doubts, ...putBack],
    departed: [...ledger.departed.filter((gone) => gone.until > clock.now), ...left].slice(
      -Math.max(MOST_REMEMBERED, left.length),
    ),
    // The size may move, and reads lag behind that, for as long as a delete runs.
    lagsUntil: ledger.removals.some(({ status }) => status === "running")
      ? until
      : ledger.lagsUntil,
    promised:
      promised && ledger.removals.length > 0
        ? { ...promised, slack: promised.slack + superseded, until }
        : promised,
  };
  // A doubted delete that turns out to have landed is not in the size that we expect yet.
  const landed = ledger.removals.filter(
    ({ status, member }) =>
      status === "doubted" && (listed(member)?.state ?? "deleting") === "deleting",
  );
  const lowered = moveSize(next, ledger.trail.length > 0 ? -landed.length : 0, clock);
  return { ledger: moveSize(lowered, failed.length, clock), failed };
}
