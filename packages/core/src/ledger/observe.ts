import type { DriverGroup, Member, Operation, Outcome, Reading } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { type Clock, expectedSize, type Ledger, type Placeholder, sameVm } from "./ledger.js";
import { type FailedRemoval, observeRemovals } from "./observe-removals.js";
import { fitPlaceholders, newPlaceholders } from "./placeholders.js";

/** How long a failed creation that left nothing in the cloud is shown, unless it is withdrawn. */
const SHOW_FAILED_CREATION_MS = 15 * 60_000;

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
  const members = reading.members && onlyTrueFailures(reading.members, before);
  const { ledger: removed, failed } = observeRemovals(before, members ?? [], outcomes, clock);
  const { etag, growth } = reading.group;
  const sized = growth === "size" || !members;
  const size = sized ? reading.group.size : members.filter((vm) => vm.state !== "deleting").length;
  const failedLaunches = before.launches.flatMap(({ operation }) => {
    const outcome = outcomes.get(operation);
    return outcome?.status === "failed" ? [outcome.error] : [];
  });

  let ledger = observeLaunches({ ...removed, members }, outcomes, clock);
  if (failedLaunches.length > 0 && ledger.placeholders.length > 0 && size < expectedSize(ledger)) {
    // A cloud that takes back the size of a failed scale-up must not hide the failure.
    const trail = [size, ...ledger.trail, expectedSize(ledger)];
    ledger = { ...ledger, trail, lagsUntil: clock.now + clock.settleMs };
  }
  const trail = sized && clock.now <= ledger.lagsUntil ? followTrail(ledger.trail, size) : [];
  const { promised, written } = ledger;
  ledger = {
    ...ledger,
    sized,
    size,
    etag,
    trail,
    launching: reading.launching,
    failure: reading.failure,
    written:
      clock.now <= ledger.lagsUntil && written?.over.includes(etag ?? "") ? written : undefined,
    doubts: ledger.doubts.filter((doubt) => clock.now <= doubt.until && doubt.size !== size),
    stopping: ledger.stopping.filter(
      ({ key, until }) =>
        clock.now <= until && members?.some((vm) => vm.key === key && vm.state !== "stopped"),
    ),
    promised:
      promised && ledger.trail.length > 0
        ? { ...promised, until: Math.max(promised.until, clock.now) }
        : promised,
  };
  if (clock.now > (ledger.promised?.until ?? 0)) ledger = { ...ledger, promised: undefined };
  ledger = fitPlaceholders(observeCreations(ledger, clock), clock.now);
  // Time counts as unmet only while nothing is being launched, which ended no later than now.
  const launched = ledger.launching || before.launches.length > 0 || trail.length > 0;
  if (launched) {
    const placeholders = ledger.placeholders.map((one) =>
      ledger.sized ? { ...one, since: clock.now } : one,
    );
    ledger = { ...ledger, placeholders };
  }
  return { ledger: blame(ledger), failedLaunches, failedRemovals: failed };
}

/** What is left of the trail once a read has shown `size`. */
function followTrail(trail: readonly number[], size: number): readonly number[] {
  const at = trail.indexOf(size);
  if (at >= 0) return trail.slice(at).every((step) => step === size) ? [] : trail.slice(at);
  // Someone else moved the size. Trust that, unless it would undo an increase of ours.
  const grew = trail.some((step, index) => step > (trail[index - 1] ?? step));
  return size > Math.max(...trail) || (!grew && size < Math.min(...trail)) ? [] : trail;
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

function observeLaunches(
  ledger: Ledger,
  outcomes: ReadonlyMap<Operation, Outcome>,
  clock: Clock,
): Ledger {
  const launches = ledger.launches.filter(({ operation }) => !outcomes.has(operation));
  const running = new Set(launches.map(({ request }) => request));
  let { placeholders, unlisted, lastError, lagsUntil } = ledger;
  for (const { request, operation, key } of ledger.launches) {
    const outcome = outcomes.get(operation);
    if (!outcome) continue;
    const error = outcome.status === "failed" ? outcome.error : undefined;
    lastError = error ?? lastError;
    if (key === undefined) {
      // A size is absolute, so each launch was an attempt at the whole shortfall.
      placeholders = placeholders.map((one) =>
        running.has(one.request) ? one : { ...one, error: error ?? one.error, proven: !!error },
      );
    } else if (!error) lagsUntil = clock.now + clock.settleMs;
    else if (unlisted.some((vm) => vm.key === key) || leftByItself(ledger, key)) {
      unlisted = unlisted.filter((vm) => vm.key !== key);
      const made = newPlaceholders(ledger, request, 1, clock.now);
      placeholders = [...placeholders, ...made.map((one) => ({ ...one, error, key }))];
    }
  }
  return { ...ledger, launches, placeholders, unlisted, lastError, lagsUntil };
}

function leftByItself(ledger: Ledger, key: string): boolean {
  return ledger.departed.some((gone) => gone.key === key && !gone.removedByUs);
}

/** For groups without a size: a listed VM takes the place of what stood for it. */
function observeCreations(ledger: Ledger, { now }: Clock): Ledger {
  if (ledger.sized) return ledger;
  const listed = (key: string | undefined): boolean =>
    ledger.members?.some((member) => member.key === key) ?? false;
  const awaited = (key: string): boolean =>
    now <= ledger.lagsUntil || ledger.launches.some((launch) => launch.key === key);
  return {
    ...ledger,
    unlisted: ledger.unlisted.filter(({ key }) => !listed(key) && awaited(key)),
    placeholders: ledger.placeholders.filter(
      ({ key, since }) => !listed(key) && now - since < SHOW_FAILED_CREATION_MS,
    ),
  };
}

/** The failure that the reading reports, if it can be about the present request. */
export function currentFailure(ledger: Ledger): Ledger["failure"] {
  const { failure } = ledger;
  if (!failure || ledger.trail.length > 0) return undefined;
  if (failure.count !== undefined) return failure;
  const old =
    failure.id === undefined ? ledger.launches.length > 0 : failure.id === ledger.oldFailureId;
  return old ? undefined : failure;
}

function blame(ledger: Ledger): Ledger {
  const failure = currentFailure(ledger);
  if (!failure) return ledger;
  const { error, count = Number.POSITIVE_INFINITY } = failure;
  let unexplained = count - ledger.placeholders.filter((one) => one.error).length;
  const placeholders = ledger.placeholders.map(
    (one): Placeholder => (!one.error && unexplained-- > 0 ? { ...one, error } : one),
  );
  return { ...ledger, placeholders, lastError: ledger.lastError ?? error };
}
