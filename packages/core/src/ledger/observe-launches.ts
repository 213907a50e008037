import type { Operation, Outcome } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { type Clock, expectedSize, type Launch, type Ledger, type Placeholder } from "./ledger.js";
import { newPlaceholders } from "./placeholders.js";

/** How long a failed creation that left nothing in the cloud is shown, unless it is withdrawn. */
const SHOW_FAILED_CREATION_MS = 15 * 60_000;

/** Takes in the launches that have ended. `size` is the one just read. */
export function observeLaunches(
  before: Ledger,
  size: number,
  outcomes: ReadonlyMap<Operation, Outcome>,
  clock: Clock,
): { readonly ledger: Ledger; readonly failed: readonly InstanceError[] } {
  const launches = before.launches.filter(({ operation }) => !outcomes.has(operation));
  const failed: InstanceError[] = [];
  let ledger: Ledger = { ...before, launches };
  for (const launch of before.launches) {
    const outcome = outcomes.get(launch.operation);
    if (!outcome) continue;
    const error = outcome.status === "failed" ? outcome.error : undefined;
    if (error) failed.push(error);
    ledger =
      launch.key === undefined
        ? resizeEnded(ledger, error, size, clock)
        : creationEnded(ledger, launch, error, clock);
  }
  return { ledger: { ...ledger, lastError: failed.at(-1) ?? ledger.lastError }, failed };
}

/** A size is absolute, so each resize was an attempt at the whole shortfall. */
function resizeEnded(
  ledger: Ledger,
  error: InstanceError | undefined,
  size: number,
  clock: Clock,
): Ledger {
  if (!error) return { ...ledger, failedResize: undefined };
  const expected = expectedSize(ledger);
  const until = clock.now + clock.settleMs;
  const next = { ...ledger, failedResize: { error, size: expected, until } };
  // A cloud that takes back the size of a failed scale-up must not hide the failure.
  return size < expected
    ? { ...next, trail: [size, ...ledger.trail, expected], lagsUntil: until }
    : next;
}

function creationEnded(
  ledger: Ledger,
  { request, key }: Launch,
  error: InstanceError | undefined,
  clock: Clock,
): Ledger {
  if (!error) return { ...ledger, lagsUntil: clock.now + clock.settleMs };
  const missing =
    ledger.unlisted.some((vm) => vm.key === key) ||
    ledger.departed.some((gone) => gone.key === key && !gone.removedByUs);
  if (!missing) return ledger;
  const made = newPlaceholders(ledger, request, 1, clock.now);
  return {
    ...ledger,
    unlisted: ledger.unlisted.filter((vm) => vm.key !== key),
    placeholders: [...ledger.placeholders, ...made.map((one) => ({ ...one, error, key }))],
  };
}

/** For groups without a size: a listed VM takes the place of what stood for it. */
export function observeCreations(ledger: Ledger, { now }: Clock): Ledger {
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

/** Gives each placeholder the failure that explains it, ours before the reading's. */
export function blame(ledger: Ledger, { now }: Clock): Ledger {
  let { placeholders, failedResize } = ledger;
  if (failedResize) {
    const { error, size, until } = failedResize;
    const running = new Set(ledger.launches.map(({ request }) => request));
    // VMs that it listed as creating may vanish a little later. A higher size is a new request.
    if (now <= until && expectedSize(ledger) <= size) {
      placeholders = placeholders.map((one) =>
        running.has(one.request) ? one : { ...one, error },
      );
    } else if (expectedSize(ledger) > size || placeholders.length === 0) failedResize = undefined;
  }
  const failure = currentFailure(ledger);
  if (failure) {
    const { error, count = Number.POSITIVE_INFINITY } = failure;
    let unexplained = count - placeholders.filter((one) => one.error).length;
    placeholders = placeholders.map(
      (one): Placeholder => (!one.error && unexplained-- > 0 ? { ...one, error } : one),
    );
  }
  return { ...ledger, placeholders, failedResize, lastError: ledger.lastError ?? failure?.error };
}
