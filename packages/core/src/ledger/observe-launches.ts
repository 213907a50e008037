import type { InstanceError } from "../contract/provider.js";
import type { Clock } from "../gate/state.js";
import { refuse } from "./accept.js";
import type { Books, Launch, Ledger, Placeholder } from "./ledger.js";
import { add } from "./placeholders.js";

/** Takes in a launch that has ended, with the error if it failed. */
export function launchEnded(
  books: Books,
  launch: Launch,
  error: InstanceError | undefined,
  clock: Clock,
): Ledger {
  const launches = books.ledger.launches.filter((other) => other !== launch);
  const ledger = { ...books.ledger, launches, lastError: error ?? books.ledger.lastError };
  const until = clock.now + clock.settleMs;
  const { request, key } = launch;
  if (key === undefined) {
    // A cloud that takes back the size of a failed scale-up must not hide the failure.
    const undone = books.gate.size < (books.gate.sent.at(-1)?.size ?? Number.POSITIVE_INFINITY);
    return { ...ledger, failedResize: error && { error, undone, until } };
  }
  const others = ledger.unlisted.filter((vm) => vm.key !== key);
  const unlisted = ledger.unlisted.find((vm) => vm.key === key);
  if (!error)
    return unlisted ? { ...ledger, unlisted: [...others, { ...unlisted, until }] } : ledger;
  const vanished = ledger.departed.some((gone) => gone.key === key && gone.cause !== "delete");
  if (!unlisted && !vanished) return ledger;
  const next = add({ ...ledger, unlisted: others }, 1, { request, key, held: false });
  return refuse(next, next.placeholders.slice(-1), error, clock);
}

/** Gives each placeholder the failure that explains it, ours before the reading's. */
export function blame(ledger: Ledger): Ledger {
  let { placeholders } = ledger;
  if (ledger.failedResize) {
    // A resize is an attempt at the whole shortfall, and VMs listed as creating may vanish later.
    const { error } = ledger.failedResize;
    const running = new Set(ledger.launches.map(({ request }) => request));
    placeholders = placeholders.map((one) =>
      running.has(one.request) || !one.held ? one : { ...one, error },
    );
  }
  const failure = currentFailure(ledger);
  if (failure) {
    const { error, count = Number.POSITIVE_INFINITY } = failure;
    let unexplained = count - placeholders.filter((one) => one.held && one.error).length;
    placeholders = placeholders.map(
      (one): Placeholder => (one.held && !one.error && unexplained-- > 0 ? { ...one, error } : one),
    );
  }
  return { ...ledger, placeholders, lastError: ledger.lastError ?? failure?.error };
}

/** The failure that the reading reports, if it can be about the present request. */
function currentFailure({ failure, resizedTo, launches, oldFailureId }: Ledger): Ledger["failure"] {
  if (!failure || resizedTo !== undefined) return undefined;
  if (failure.count !== undefined) return failure;
  const old = failure.id === undefined ? launches.length > 0 : failure.id === oldFailureId;
  return old ? undefined : failure;
}
