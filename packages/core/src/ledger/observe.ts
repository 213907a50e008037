import type { DriverGroup, Member, Operation, Outcome, Reading } from "../contract/driver.js";
import { unshown } from "../gate/gate.js";
import { type Clock, finder, type Gate, hasRecentWrites } from "../gate/state.js";
import { awaited, type Books, type Departure, held, type Ledger, places } from "./ledger.js";
import { blame, launchEnded } from "./observe-launches.js";
import { fitPlaceholders } from "./placeholders.js";

const REMEMBER_MS = 10 * 60_000;
const MOST_REMEMBERED = 32;

/**
 * Merges a reading, which `gate` has taken in already, with what was asked for. `ended` holds the
 * launches that ended before it.
 */
export function observe(
  before: Books,
  gate: Gate,
  reading: Reading<DriverGroup>,
  ended: ReadonlyMap<Operation, Outcome>,
  max: number,
  clock: Clock,
): Ledger {
  const { now } = clock;
  const { members, group, failure } = reading;
  const sized = group.growth === "size" || !members;
  const { departed, came, failed } = comingsAndGoings(before, members ?? [], now);
  const { resizedTo, failedResize } = before.ledger;
  let ledger: Ledger = {
    ...before.ledger,
    sized,
    members,
    failure,
    departed,
    resizedTo: unshown(gate).length > 0 && gate.size !== resizedTo ? resizedTo : undefined,
    failedResize: failedResize && now <= failedResize.until ? failedResize : undefined,
  };
  for (const launch of before.ledger.launches) {
    const outcome = ended.get(launch.operation);
    const error = outcome?.status === "failed" ? outcome.error : undefined;
    if (outcome) ledger = launchEnded({ ledger, gate }, launch, error, clock);
  }
  ledger = forget({ ledger, gate }, now);
  if (sized) ledger = fitPlaceholders({ ledger, gate }, { came, failed });
  return blame({ ...ledger, owed: isOwed({ ledger, gate }, max) });
}

/** A VM that runs, or once ran, is no failed creation whatever its last operation did. */
export function onlyTrueFailures(members: readonly Member[], before: Ledger): readonly Member[] {
  if (!members.some(({ failed }) => failed)) return members;
  const earlierOf = finder(before.members);
  return members.map((member) => {
    const earlier = earlierOf(member);
    if (!member.failed || (member.state !== "running" && !(earlier && hasRun(earlier)))) {
      return member;
    }
    const state = member.state === "creating" ? "stopped" : member.state;
    return { ...member, state, failed: undefined };
  });
}

export function hasRun({ state, failed }: Member): boolean {
  return !failed && state !== "creating";
}

/** `came` counts the VMs that are new, and `failed` those that went before they had started. */
function comingsAndGoings(
  { ledger, gate }: Books,
  members: readonly Member[],
  now: number,
): { departed: readonly Departure[]; came: number; failed: number } {
  const [listed, known] = [finder(members), finder(ledger.members)];
  const [departureOf, entryOf] = [finder(ledger.departed), finder(gate.deletes)];
  // A read from a slower replica can leave a VM out, and its return is no arrival.
  const came = members.filter(
    (vm) => !known(vm) && (departureOf(vm)?.cause ?? "launch") === "launch",
  );
  const deleted = ledger.unlisted.filter((vm) => entryOf(vm)?.phase === "deleted");
  const left = [...(ledger.members ?? []), ...deleted]
    .filter((vm) => !listed(vm))
    .map((vm): Departure => {
      const launching = vm.state === "creating" && !vm.failed;
      const cause = entryOf(vm)?.serial ? "delete" : launching ? "launch" : "unknown";
      return { key: vm.key, uid: vm.uid, cause, until: now + REMEMBER_MS };
    });
  const earlier = ledger.departed.filter((gone) => gone.until > now && !listed(gone));
  return {
    departed: [...earlier, ...left].slice(-Math.max(MOST_REMEMBERED, left.length)),
    came: came.length,
    failed: left.filter(({ cause }) => cause === "launch").length,
  };
}

/** Drops what the reading has overtaken, and what has waited long enough. */
function forget({ ledger, gate }: Books, now: number): Ledger {
  const [listed, entryOf] = [finder(ledger.members), finder(gate.deletes)];
  const going = gate.deletes.filter(({ phase }) => phase === "polled" || phase === "open");
  const serials = new Set(going.map(({ serial }) => serial));
  const creating = new Set(ledger.launches.map(({ key }) => key));
  return {
    ...ledger,
    removals: ledger.removals.filter(({ serial }) => serials.has(serial)),
    unlisted: ledger.unlisted.filter(
      (vm) =>
        !listed(vm) &&
        entryOf(vm)?.phase !== "deleted" &&
        (now <= vm.until || creating.has(vm.key)),
    ),
    placeholders: ledger.placeholders.filter(
      ({ key = "", until = now }) => now <= until && !listed({ key }),
    ),
    writtenOff: ledger.writtenOff.filter((vm) => {
      const member = listed(vm);
      return member && !hasRun(member);
    }),
    stopping: ledger.stopping.filter(
      (vm) => now <= vm.until && (listed(vm)?.state ?? "stopped") !== "stopped",
    ),
  };
}

/** It ends when the nodes have come, or the size has room for them and nothing can take it away. */
function isOwed(books: Books, max: number): boolean {
  const { ledger, gate } = books;
  if (!ledger.owed || !awaited(ledger).some((one) => one.held)) return false;
  const wanted = places(books) + held(ledger).filter((one) => !one.withdrawn).length;
  return hasRecentWrites(gate) || gate.size < Math.min(wanted, max);
}
