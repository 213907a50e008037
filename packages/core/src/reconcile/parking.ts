// What parking adds to the plan: a delete may deallocate its VM, and an increase may start one.
import type { Member, Operation } from "../contract/driver.js";
import { discard, discarded, mayPark, mayStart } from "../gate/parking.js";
import { type Clock, finder } from "../gate/state.js";
import { dropPlaceholders } from "./placeholders.js";
import { changeRequest, deleteAgain, dropVms, findRequest } from "./requests.js";
import type { Delete, Increase, Request, State } from "./state.js";
import type { Park, Start, Step } from "./steps.js";
import { kept, parked, parkedInstances, queued, toDelete } from "./view.js";

/** The VMs of a delete that are to be parked, as far as is known. The others are to be deleted. */
export function toPark(
  state: State,
  request: Delete,
  members: readonly Member[],
): readonly Member[] {
  if (!state.parking || request.park !== "if-fit") return [];
  const named = finder(request.vms);
  const isHealthy = (vm: Member): boolean => vm.state === "running" && !vm.power && !vm.failed;
  const fit = members.filter(
    (vm) => isHealthy(vm) && named(vm)?.isFit !== false && mayPark(state.gate, vm),
  );
  return fit.slice(0, Math.max(0, state.parking.most - parkedInstances(state).length));
}

export function planPark(
  state: State,
  request: Delete,
  members: readonly Member[],
): Step | undefined {
  const chosen = toPark(state, request, members);
  const named = finder(request.vms);
  const vms = chosen.filter((vm) => named(vm)?.isFit === undefined);
  if (vms.length > 0) return { do: "assess", request, vms };
  return chosen[0] && { do: "send", request, write: { kind: "park", member: chosen[0] } };
}

/** The starts that an increase could send now. The VMs that were parked last go first. */
export function toStart(state: State, request: Increase): readonly Start[] {
  const { gate } = state;
  const markOf = finder(gate.marks);
  const isGoing = finder(toDelete(state.requests));
  const vms = parked(state)
    .filter((vm) => mayStart(gate, vm) && !isGoing(vm))
    .sort((a, b) => (markOf(b)?.parkedAt ?? 0) - (markOf(a)?.parkedAt ?? 0));
  // A node that was sent for may have its place already.
  const nodes = queued(state, request).filter(({ unsure, mustBeNew }) => !unsure && !mustBeNew);
  return nodes.flatMap((node, at) => (vms[at] ? { kind: "start", member: vms[at], node } : []));
}

export function planStart(state: State, request: Increase): Step | undefined {
  const [write] = toStart(state, request);
  if (!write) return undefined;
  if (request.parkedChecked) return { do: "send", request, write };
  return { do: "assess", request, vms: parked(state) };
}

/** Takes in which of the VMs that were assessed are unfit. */
export function assessed(
  state: State,
  id: string,
  vms: readonly Member[],
  unfit: readonly Member[],
  clock: Clock,
): State {
  const request = findRequest(state, id);
  if (request?.kind === "delete") {
    const [wasAsked, isUnfit] = [finder(vms), finder(unfit)];
    const judged = request.vms.map((vm) => (wasAsked(vm) ? { ...vm, isFit: !isUnfit(vm) } : vm));
    return changeRequest(state, request, { vms: judged });
  }
  const next =
    request?.kind === "increase" ? changeRequest(state, request, { parkedChecked: true }) : state;
  return request?.dryRun ? next : discardParked(next, unfit, clock);
}

/** Has these parked VMs deleted, with those that are too old or too many, or that failed. */
export function discardParked(state: State, unfit: readonly Member[], clock: Clock): State {
  const { most = Number.POSITIVE_INFINITY, maxAgeMs = Number.POSITIVE_INFINITY } =
    state.parking ?? {};
  const isUnfit = finder(unfit);
  const marks = state.gate.marks
    .filter(({ phase }) => phase !== "starting" && phase !== "discarded")
    .filter(finder(kept(state)))
    .sort((a, b) => b.parkedAt - a.parkedAt);
  const unwanted = marks.filter(
    (mark, at) => isUnfit(mark) || at >= most || clock.wall - mark.parkedAt > maxAgeMs,
  );
  const gate = unwanted.length > 0 ? discard(state.gate, unwanted, clock) : state.gate;
  const isUnderWay = finder([...gate.deletes, ...toDelete(state.requests)]);
  const due = finder(discarded(gate).filter((vm) => !isUnderWay(vm)));
  const next = gate === state.gate ? state : { ...state, gate };
  return deleteAgain(next, kept(next).filter(due), { park: "discard" }, clock);
}

/** With no operation the reply was lost, and reads will tell. */
export function acceptPark(
  state: State,
  { id }: Request,
  { member }: Park,
  operation: Operation | undefined,
): State {
  const request = findRequest(state, id);
  if (!operation) return state;
  return follow(
    request?.kind === "delete" ? dropVms(state, request, [member], true) : state,
    operation,
  );
}

export function acceptStart(
  state: State,
  { member, node }: Start,
  operation: Operation | undefined,
): State {
  const isSame = finder([member]);
  const others = state.delivered.filter((vm) => !isSame(vm));
  const { key, uid } = member;
  const delivered = [...others, { key, uid, placeholder: node, start: state.gate.counter }];
  return follow({ ...dropPlaceholders(state, [node]), delivered }, operation ?? {});
}

function follow(state: State, operation: Operation): State {
  const write = { serial: state.gate.counter, operation, attempts: 1 };
  return { ...state, vmWrites: [...state.vmWrites, write] };
}

/** The cloud will not take this write, so the request goes on as it would with no parking. */
export function fallBack(state: State, request: Request, write: Park | Start, clock: Clock): State {
  if (write.kind === "park")
    return assessed(state, request.id, [write.member], [write.member], clock);
  const placeholders = state.placeholders.map((one) =>
    one.id === write.node.id ? { ...one, mustBeNew: true } : one,
  );
  return discardParked({ ...state, placeholders }, [write.member], clock);
}
