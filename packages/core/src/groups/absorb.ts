import type { DriverGroup, Member, Operation, Outcome, Reading } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import * as gates from "../gate/gate.js";
import { type Clock, finder } from "../gate/state.js";
import { allMembers, type Books } from "../ledger/ledger.js";
import { observe, onlyTrueFailures } from "../ledger/observe.js";
import { hasEnded, type Status } from "./operations.js";

const MOST_ATTEMPTS = 3;

const PREEMPTED: InstanceError = {
  code: "Superseded",
  message: `other writes cancelled it ${MOST_ATTEMPTS} times`,
  outOfResources: false,
};
const UNHEARD: InstanceError = {
  code: "NotDeleted",
  message: "the cloud accepted the delete, but still lists the VM and is not deleting it",
  outOfResources: false,
};

/** A reading, with what the operations had said before it began. */
export interface Sighting {
  readonly reading: Reading<DriverGroup>;
  readonly startedAt: number;
  readonly statuses: ReadonlyMap<Operation, Status>;
}

export interface Absorbed extends Books {
  readonly failedLaunch:
    | { readonly operation: Operation; readonly error: InstanceError }
    | undefined;
  readonly failedRemovals: readonly { readonly member: Member; readonly error: InstanceError }[];
  /** Deletes that another write cancelled, and how often they have been sent. */
  readonly cancelled: readonly { readonly members: readonly Member[]; readonly attempts: number }[];
}

/** Takes a sighting into the gate, and then into the ledger. */
export function absorb(
  before: Books,
  { reading, startedAt, statuses }: Sighting,
  { lowering, max }: { readonly lowering: boolean; readonly max: number },
  clock: Clock,
): Absorbed {
  const { launches, removals } = before.ledger;
  const ended = new Map<Operation, Outcome>();
  for (const { operation } of launches) {
    const last = statuses.get(operation);
    if (hasEnded(last)) ended.set(operation, last);
    // The reading says whether it still runs, and why it failed.
    else if (last && "lasting" in last && last.lasting)
      ended.set(operation, { status: "superseded" });
  }

  let { gate } = before;
  for (const { serial, operation } of removals) {
    const last = statuses.get(operation);
    if (last) gate = gates.polled(gate, serial, last.status, clock);
  }
  const { group, failure } = reading;
  const members = reading.members && onlyTrueFailures(reading.members, before.ledger);
  const launching = reading.launching || launches.some(({ operation }) => !ended.has(operation));
  gate = gates.observe(
    gate,
    {
      startedAt,
      size: group.size,
      etag: group.etag,
      vms: members,
      launching,
      failedEntries: launching || !members || failure?.updating ? 0 : (failure?.count ?? 0),
      relative: group.relativeSize === true,
      lowering,
    },
    clock,
  );
  const ledger = observe(before, gate, { ...reading, members }, ended, max, clock);

  const [listed, entryOf] = [finder(allMembers(ledger)), finder(gate.deletes)];
  const back = before.gate.deletes.filter(
    (old) => old.accepted && entryOf(old)?.accepted === false,
  );
  const failedRemovals: Absorbed["failedRemovals"][number][] = [];
  const cancelled: Absorbed["cancelled"][number][] = [];
  for (const serial of new Set(back.map((entry) => entry.serial))) {
    const vms = back.flatMap((entry) => (entry.serial === serial && listed(entry)) || []);
    const { operation, attempts = 0 } = removals.find((one) => one.serial === serial) ?? {};
    const last = operation && statuses.get(operation);
    const superseded = last?.status === "superseded";
    const error = last?.status === "failed" ? last.error : superseded ? PREEMPTED : UNHEARD;
    if (superseded && attempts < MOST_ATTEMPTS) cancelled.push({ members: vms, attempts });
    else failedRemovals.push(...vms.map((member) => ({ member, error })));
  }
  const [failedLaunch] = [...ended].flatMap(([operation, outcome]) =>
    outcome.status === "failed" ? { operation, error: outcome.error } : [],
  );
  return { gate, ledger, failedLaunch, failedRemovals, cancelled };
}
