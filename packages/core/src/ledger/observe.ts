import type { DriverGroup, Member, Operation, Outcome, Reading } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { type Clock, type Ledger, sameVm, staying } from "./ledger.js";
import { blame, observeCreations, observeLaunches } from "./observe-launches.js";
import { type FailedRemoval, observeRemovals } from "./observe-removals.js";
import { fitPlaceholders } from "./placeholders.js";

export interface Observation {
  readonly ledger: Ledger;
  readonly failedLaunches: readonly InstanceError[];
  readonly failedRemovals: readonly FailedRemoval[];
}

/** Merges a reading with the accepted writes. `outcomes` holds operations that ended before it. */
export function observe(
  before: Ledger,
  reading: Reading<DriverGroup>,
  outcomes: ReadonlyMap<Operation, Outcome>,
  clock: Clock,
): Observation {
  const { launching, failure, group } = reading;
  const members = reading.members && onlyTrueFailures(reading.members, before);
  const removals = observeRemovals(before, members ?? [], outcomes, clock);
  const sized = group.growth === "size" || !members;
  const read = { ...removals.ledger, sized, members, launching, failure };
  const launches = observeLaunches(read, group.size, outcomes, clock);

  let ledger = observeSize(launches.ledger, group, clock);
  ledger = sized ? fitPlaceholders(ledger, clock.now) : observeCreations(ledger, clock);
  // Time counts as unmet only while nothing is being launched, which ended no later than now.
  const wasLaunching = before.launching || before.launches.length > 0;
  if (sized && (launching || wasLaunching || ledger.trail.length > 0)) {
    const placeholders = ledger.placeholders.map((one) => ({ ...one, since: clock.now }));
    ledger = { ...ledger, placeholders };
  }
  const stopping = ledger.stopping.filter(
    ({ key, until }) =>
      clock.now <= until && members?.some((vm) => vm.key === key && vm.state !== "stopped"),
  );
  return {
    ledger: blame({ ...ledger, stopping }, clock),
    failedLaunches: launches.failed,
    failedRemovals: removals.failed,
  };
}

/** Takes the size that was read, and lets go of the writes that it shows or that are too old. */
function observeSize(ledger: Ledger, { size, etag }: DriverGroup, { now }: Clock): Ledger {
  const { promised, written } = ledger;
  const mayLag = now <= ledger.lagsUntil;
  return {
    ...ledger,
    size,
    etag,
    trail: mayLag && !overtaken(ledger, size, etag) ? followTrail(ledger.trail, size) : [],
    written: mayLag && written?.over.includes(etag ?? "") ? written : undefined,
    doubts: ledger.doubts.filter(
      (doubt) => now <= doubt.until && (doubt.blind || doubt.size !== size),
    ),
    // What a delete took off an increase may show only once the trail has ended.
    promised: promised && (now <= promised.until || ledger.trail.length > 0) ? promised : undefined,
  };
}

/** Whether the read must be newer than our writes, though someone has moved the size since. */
function overtaken(ledger: Ledger, size: number, etag: string | undefined): boolean {
  const { trail, written } = ledger;
  if (ledger.removals.length > 0 || ledger.doubts.length > 0) return false;
  const newerEtag = written !== undefined && etag !== undefined && !written.over.includes(etag);
  const partlyUndone = newerEtag && !trail.includes(size) && size > (trail[0] ?? 0);
  const refilled = size >= Math.max(...trail) && staying(ledger).length >= size;
  return partlyUndone || refilled;
}

/** What is left of the trail once a read has shown `size`. */
function followTrail(trail: readonly number[], size: number): readonly number[] {
  const at = trail.indexOf(size);
  if (at >= 0) return trail.slice(at).every((step) => step === size) ? [] : trail.slice(at);
  // Someone else moved the size. Trust that, unless it would undo an increase of ours.
  const grew = trail.some((step, index) => step > (trail[index - 1] ?? step));
  if (size > Math.max(...trail) || (!grew && size < Math.min(...trail))) return [];
  // Reads may go on showing it, and must not pass for showing a later write of that size.
  return [size, ...trail];
}

/** A VM that runs, or once ran, is no failed creation whatever its last operation did. */
function onlyTrueFailures(members: readonly Member[], before: Ledger): readonly Member[] {
  return members.map((member) => {
    if (!member.failed) return member;
    const earlier = before.members?.find((other) => sameVm(other, member));
    const ran = earlier && !earlier.failed && earlier.state !== "creating";
    if (member.state !== "running" && !ran) return member;
    const state = member.state === "creating" ? "stopped" : member.state;
    return { ...member, state, failed: undefined };
  });
}
