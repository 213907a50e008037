// A reading and the operations' results give the next state.
import type { DriverGroup, Member, Operation, Outcome, Reading } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import * as gates from "../gate/observe.js";
import { type Clock, finder, type Gate, type Vm } from "../gate/state.js";
import { unshown } from "../gate/terms.js";
import { ownNodes } from "./bounds.js";
import { type FailedDelete, followDeletes } from "./observe-deletes.js";
import { blame, launchEnded } from "./observe-launches.js";
import {
  type FailedPowerChange,
  failedPowerChanges,
  notStopping,
  requeueFailedStarts,
} from "./observe-parking.js";
import { fitPlaceholders } from "./observe-placeholders.js";
import { reopen } from "./requests.js";
import type { Departure, State } from "./state.js";
import { allMembers, isSized } from "./view.js";

const REMEMBER_MS = 10 * 60_000;
const MOST_REMEMBERED = 32;

/** `lasting`: asking again is unlikely to help. */
export type OperationStatus =
  Outcome | { readonly status: "unreadable"; readonly lasting: boolean };

export function hasEnded(last: OperationStatus | undefined): last is Outcome {
  return last !== undefined && last.status !== "running" && last.status !== "unreadable";
}

/** A reading, with what the operations had said before it began. */
export interface Observation {
  readonly reading: Reading<DriverGroup>;
  readonly startedAt: number;
  readonly statuses: ReadonlyMap<Operation, OperationStatus>;
}

export interface Observed {
  readonly state: State;
  readonly failedLaunches: readonly { operation: Operation; error: InstanceError }[];
  readonly failedDeletes: readonly FailedDelete[];
  readonly failedPowerChanges: readonly FailedPowerChange[];
}

export function observe(
  before: State,
  observation: Observation,
  { lowering }: { readonly lowering: boolean },
  clock: Clock,
): Observed {
  const { reading, statuses } = observation;
  const { now } = clock;
  const members = reading.members && onlyTrueFailures(reading.members, before);
  const { departed, arrived, vanished } = comingsAndGoings(before, members ?? [], now);
  // If a launch cannot be polled, the reading says whether it still runs, and why it failed.
  const ended = before.launches.filter(({ operation }) => {
    const last = statuses.get(operation);
    return hasEnded(last) || (last?.status === "unreadable" && last.lasting);
  });
  const launching = ended.length < before.launches.length;
  const gate = observeGate(
    before,
    { ...observation, reading: { ...reading, members } },
    { launching, arrivals: before.members !== undefined && arrived.length > 0, lowering },
    clock,
  );

  const { resizedTo, failedResize } = before;
  const showsAll = unshown(gate).every(({ size = 0 }) => size <= gate.size);
  let state: State = {
    ...before,
    definition: reading.group,
    gate,
    members,
    departed,
    failure: reading.failure,
    resizedTo: unshown(gate).length > 0 && gate.size !== resizedTo ? resizedTo : undefined,
    countedResize: showsAll ? gate.lastResize : before.countedResize,
    failedResize: failedResize && now <= failedResize.until ? failedResize : undefined,
  };
  const failedLaunches = [];
  for (const launch of ended) {
    const last = statuses.get(launch.operation);
    const error = last?.status === "failed" ? last.error : undefined;
    if (error) failedLaunches.push({ operation: launch.operation, error });
    state = launchEnded(state, launch, error, clock);
  }
  state = forget(state, now);
  if (isSized(state)) state = fitPlaceholders(state, { arrived, vanished }, before.launches.at(-1));
  state = reopen(requeueFailedStarts(blame(state)), clock);
  return {
    ...followDeletes(before, state, statuses, clock),
    failedLaunches,
    failedPowerChanges: failedPowerChanges(before, state, statuses),
  };
}

function observeGate(
  before: State,
  { reading, startedAt, statuses }: Observation,
  ours: { readonly launching: boolean; readonly arrivals: boolean; readonly lowering: boolean },
  clock: Clock,
): Gate {
  const { group, members, failure } = reading;
  const traits = {
    mayBeRelative: group.relativeSize === true,
    lowering: ours.lowering && !group.relaunches,
    overprovisions: group.overprovisions === true,
    retriesFailedDeletes: group.retriesFailedDeletes === true,
  };
  let gate = { ...before.gate, read: { ...before.gate.read, traits } };
  const stillRuns = notStopping(before, members);
  for (const { serial, operation } of [...before.launches, ...before.vmWrites]) {
    const { status } = statuses.get(operation) ?? {};
    // A deallocate that another write cancelled may go on. If its VM runs on, it has failed.
    const hasFailed = status === "superseded" && stillRuns.has(serial);
    if (status) gate = gates.polled(gate, serial, hasFailed ? "failed" : status, clock);
  }
  const busy = reading.launching || ours.launching;
  const launching = ours.launching || (reading.launching && !reading.mayBeDeleting);
  const read = {
    startedAt,
    size: group.size,
    etag: group.etag,
    vms: members,
    // While a delete keeps the cloud busy, a new VM is the only sign of somebody else's launch.
    launching: launching || (busy && ours.arrivals),
    busy,
    failedEntries: busy || !members || failure?.updating ? 0 : (failure?.count ?? 0),
    traits,
  };
  return gates.observe(gate, read, clock);
}

/** A VM that runs, or once ran, is no failed creation whatever its last operation did. */
function onlyTrueFailures(members: readonly Member[], before: State): readonly Member[] {
  if (!members.some(({ failed }) => failed)) return members;
  const [earlierOf, isMarked] = [finder(before.members), finder(before.gate.marks)];
  return members.map((member) => {
    const earlier = earlierOf(member);
    const hasBeenUp = isMarked(member) || (earlier && hasRun(earlier));
    if (!member.failed || (member.state !== "running" && !hasBeenUp)) {
      return member;
    }
    const state = member.state === "creating" ? "stopped" : member.state;
    return { ...member, state, failed: undefined };
  });
}

export function hasRun({ state, failed }: Member): boolean {
  return !failed && state !== "creating";
}

/** `arrived` holds the VMs that are new, and `vanished` those that went before they had started. */
function comingsAndGoings(
  before: State,
  members: readonly Member[],
  now: number,
): { departed: readonly Departure[]; arrived: readonly Vm[]; vanished: readonly Departure[] } {
  const [listed, known] = [finder(members), finder(before.members)];
  const [departureOf, deleteOf] = [finder(before.departed), finder(before.gate.deletes)];
  // A read from a slower replica can leave a VM out, and its return is no arrival.
  const arrived = members.filter(
    (vm) => !known(vm) && (departureOf(vm)?.cause ?? "launch") === "launch",
  );
  // Another writer may have deleted a VM that our size brought before any read of ours listed it.
  const isAwaiting = ownNodes(before).length > 0;
  const wasSeen = finder<Vm>([
    ...allMembers(before),
    ...members,
    ...before.departed,
    ...before.delivered,
  ]);
  const unseen = before.gate.deletes.filter(
    (vm) => isAwaiting && vm.serial > before.countedResize && !wasSeen(vm),
  );
  const deleted = before.unlisted.filter((vm) => deleteOf(vm)?.phase === "deleted");
  const left = [...(before.members ?? []), ...deleted, ...unseen]
    .filter((vm) => !listed(vm))
    .map((vm): Departure => {
      const launching = "state" in vm && vm.state === "creating" && !vm.failed;
      const cause = deleteOf(vm)?.serial ? "delete" : launching ? "launch" : "unknown";
      return { key: vm.key, uid: vm.uid, cause, until: now + REMEMBER_MS };
    });
  const earlier = before.departed.filter((gone) => gone.until > now && !listed(gone));
  return {
    departed: [...earlier, ...left].slice(-Math.max(MOST_REMEMBERED, left.length)),
    arrived: [...arrived, ...unseen],
    vanished: left.filter(({ cause }) => cause === "launch"),
  };
}

/** Drops what the reading has overtaken, and what has waited long enough. */
function forget(state: State, now: number): State {
  const [listed, deleteOf] = [finder(state.members), finder(state.gate.deletes)];
  const creating = new Set(state.launches.map(({ key }) => key));
  const unlisted = state.unlisted.filter(
    (vm) =>
      !listed(vm) && deleteOf(vm)?.phase !== "deleted" && (now <= vm.until || creating.has(vm.key)),
  );
  const isRecent = finder([...unlisted, ...state.departed]);
  return {
    ...state,
    unlisted,
    placeholders: state.placeholders.filter(
      ({ key = "", until = now }) => now <= until && !listed({ key }),
    ),
    delivered: state.delivered.filter((vm) => listed(vm) || isRecent(vm)),
    offTarget: state.offTarget.filter((vm) => {
      const member = listed(vm);
      return member && !hasRun(member);
    }),
    stopping: state.stopping.filter(
      (vm) => now <= vm.until && (listed(vm)?.state ?? "stopped") !== "stopped",
    ),
  };
}
