// Whether a request may be made at all: membership, the minimum and the maximum.
import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { mayDelete } from "../gate/gate.js";
import { discarded } from "../gate/parking.js";
import { type Clock, finder, sameVm, type Vm } from "../gate/state.js";
import { isRelative, unshown } from "../gate/terms.js";
import { plural, quote } from "../parse/text.js";
import type { Delete, Increase, NamedVm, Placeholder, Request, State } from "./state.js";
import {
  allMembers,
  inService,
  isUnderWay,
  kept,
  parked,
  shown,
  targetSize,
  toDelete,
  unwanted,
  vmPlaces,
  withStatus,
} from "./view.js";

export function maxFor({ match }: State, { ignoreMaxSize }: Increase): number {
  return ignoreMaxSize ? Number.POSITIVE_INFINITY : match.max;
}

/** How many nodes count toward the maximum, once these requests have been carried out. */
export function nodesAfter(state: State, requests: readonly Request[]): number {
  const ids = new Set(requests.map(({ id }) => id));
  const coming = withStatus(state, "sent", "queued").filter(
    ({ status, request }) => status === "sent" || ids.has(request),
  );
  const off = kept(state).filter(finder([...toDelete(requests), ...parked(state)]));
  return vmPlaces(state) + coming.length - off.length;
}

/** Throws unless `count` more nodes fit under the maximum, after the earlier requests. */
export function checkMax(state: State, request: Increase, count: number): void {
  const max = maxFor(state, request);
  const place = state.requests.findIndex(({ id }) => id === request.id);
  const from = nodesAfter(state, state.requests.slice(0, place));
  const advice = request.ignoreMaxSize ? undefined : blockingGap(state);
  if (from + count <= max && !advice) return;
  const to = Math.max(from, advice ? state.gate.size : 0) + count;
  throw new NodeGroupsError(
    "out-of-bounds",
    `Adding ${plural(count, "node")} would take ${state.id} from ${from} to ${to}, above its ` +
      `maximum of ${max}. ${advice ?? "Ask for fewer, or raise the maximum."}`,
  );
}

/**
 * Says what to do if a gap keeps the group from growing. A size above the maximum cannot be sent
 * again to learn how sizes work, because absolute sizes would then launch too many VMs.
 */
export function blockingGap(state: State): string | undefined {
  const { gate, match } = state;
  const gap = unwanted(state).length;
  if (!isRelative(gate) || gate.learnt.sizes || gap === 0 || gate.size <= match.max)
    return undefined;
  if (vmPlaces(state) === 0 && gate.read.traits.lowering) return undefined;
  return (
    `Its size of ${gate.size} counts ${plural(gap, "place")} with no VM, and lowering it may ` +
    `remove running VMs. Raise the maximum to ${gate.size}, or delete every node.`
  );
}

/** What a decrease withdraws: failed requests, the newest others, then failed and stuck VMs. */
export function chooseUnmet(
  state: State,
  count: number,
  { now, settleMs }: Clock,
): { readonly placeholders: readonly Placeholder[]; readonly vms: readonly Vm[] } {
  const unmet = shown(state).toReversed();
  const isOff = finder([...toDelete(state.requests), ...state.offTarget]);
  const stuck = now - state.gate.arrivedAt >= settleMs;
  const vms = (state.members ?? []).filter(finder(inService(state))).filter((vm) => !isOff(vm));
  const useless = vms.filter((vm) => vm.failed || (stuck && vm.state === "creating"));
  if (count > unmet.length + useless.length) {
    throw new NodeGroupsError(
      "out-of-bounds",
      `${state.id} has a target of ${targetSize(state)} with ` +
        `${plural(unmet.length + useless.length, "node")} unmet, so it cannot drop by ${count}: the ` +
        "cloud would choose VMs to remove. Delete the nodes that you want gone by name.",
    );
  }
  return {
    placeholders: unmet.toSorted((a, b) => Number(!a.error) - Number(!b.error)).slice(0, count),
    vms: useless.slice(0, Math.max(0, count - unmet.length)),
  };
}

export interface Sorted {
  /** They may be deleted now. */
  readonly members: readonly Member[];
  /** An earlier write holds up their delete. */
  readonly waiting: readonly Member[];
  /** Recent members that are not listed now: either gone, or moved out of the group. */
  readonly vanished: readonly NamedVm[];
}

/** Sorts a delete's VMs, and leaves out those already on their way out. Throws for a stranger. */
export function sortNamed(state: State, request: Delete): Sorted {
  const { gate } = state;
  const [listed, departureOf] = [finder(allMembers(state)), finder(state.departed)];
  const deleteOf = finder(gate.deletes);
  const members: Member[] = [];
  const waiting: Member[] = [];
  const vanished: NamedVm[] = [];
  for (const vm of request.vms) {
    const [member, entry] = [listed({ key: vm.key }), deleteOf(vm)];
    if (!member || !sameVm(member, vm)) {
      if (entry || vm.gone || departureOf(vm)?.cause === "delete") continue;
      // A deferred batch was checked when it was made, and a VM that has gone since is no fault.
      if (request.deferred) {
        if (!member) vanished.push(vm);
      } else if (member) throw replaced(vm);
      else if (departureOf(vm)) vanished.push(vm);
      else throw notAMember(vm.id, state.id);
    } else if (!isUnderWay(entry) && !isSettledByParking(state, request, member)) {
      if (member.state !== "deleting") {
        (mayDelete(gate, member, entry?.token) ? members : waiting).push(member);
        // It may only seem to be going, if our own delete of it was lost or cancelled.
      } else if (request.deferred && entry?.serial) waiting.push(member);
    }
  }
  return { members, waiting, vanished };
}

/** Parking a VM again does nothing, and one that somebody has started is no longer ours to discard. */
function isSettledByParking(state: State, { park }: Delete, vm: Member): boolean {
  if (park === "discard") return !finder(discarded(state.gate))(vm);
  const { phase = "starting", write } = finder(state.gate.marks)(vm) ?? {};
  return (
    park === "if-fit" &&
    state.parking !== undefined &&
    phase !== "starting" &&
    write !== "unanswered"
  );
}

export function notAMember(id: string, group: string): NodeGroupsError {
  return new NodeGroupsError(
    "not-a-member",
    `${quote(id)} is not a member of ${group}, so nothing was deleted. Look up its group first.`,
  );
}

function replaced(vm: NamedVm): NodeGroupsError {
  return new NodeGroupsError(
    "conflict",
    `The VM at ${vm.id} is gone and a new one has its id, so nothing was deleted. ` +
      "Drain the new node first if it is to go too.",
  );
}

/** Failed nodes do not count toward the minimum, since they are removed whatever it is. */
export function checkMin(
  state: State,
  request: Delete,
  vms: readonly Member[],
  placeholders: readonly Placeholder[],
): void {
  const { gate, match } = state;
  const isOut = finder([...gate.pendingDeletion, ...parked(state)]);
  const working = vms.filter((vm) => !vm.failed && vm.state !== "deleting" && !isOut(vm));
  if (working.length === 0 || request.ignoreMinSize) return;
  // Once the gate has forgotten a creation, it may have forgotten a delete of that VM too.
  const doubtful = state.unlisted.filter((vm) => !gate.sent.some(({ key }) => key === vm.key));
  // A delete that was lost, that failed or that waits may yet land.
  const mayLand = gate.deletes.filter(({ phase }) => phase !== "returned");
  const unstarted = gate.marks.filter(({ write }) => write !== "running" && write !== "succeeded");
  const isGoing = finder([
    ...mayLand,
    ...unstarted,
    ...toDelete(state.requests),
    ...vms,
    ...doubtful,
  ]);
  const staying = inService(state).filter((vm) => !vm.failed && !isGoing(vm));
  const coming = surelyComing(state);
  const to = staying.length + coming.filter((one) => !placeholders.includes(one)).length;
  if (to >= match.min) return;
  const from = staying.length + working.length + coming.length;
  throw new NodeGroupsError(
    "out-of-bounds",
    `Deleting ${plural(from - to, "node")} would take ${state.id} from ${from} to ${to}, ` +
      `below its minimum of ${match.min}. Delete fewer, or lower the minimum.`,
  );
}

/** The prefix of the request id of a shortfall that was only found. Our own ids are hexadecimal. */
export const FOUND = "size";

export function wasFound({ request }: Placeholder): boolean {
  return request.startsWith(FOUND);
}

/** The placeholders that a size of ours was sent for. */
export function ownNodes(state: State): readonly Placeholder[] {
  return state.placeholders.filter((one) =>
    one.status === "queued" ? one.unsure : one.status !== "refused" && !wasFound(one),
  );
}

/**
 * The nodes that we asked for, as far as the size has room for them. A shortfall that was only
 * found may be a size that lags behind a delete of which nothing is known.
 */
function surelyComing(state: State): readonly Placeholder[] {
  const { gate } = state;
  const sent = withStatus(state, "sent").filter(({ error }) => !error);
  if (state.placeholders.some(({ unsure }) => unsure)) return [];
  const wanted = sent.filter((one) => !wasFound(one));
  const stays = kept(state);
  const { size = gate.size, answered } = unshown(gate).at(-1) ?? {};
  const room = (answered ? size : Math.min(size, gate.size)) - stays.length;
  // Room may be only a delete that the size does not show yet, unless a recent launch of ours is
  // filling it. A deleted VM that we never saw may be the one that the launch brought.
  const isKept = finder(stays);
  const wasSeen = finder<Vm>([...allMembers(state), ...state.departed]);
  const deleted = gate.deletes.filter((vm) => !isKept(vm));
  const recent = state.launches.filter((one) =>
    gate.sent.some(({ serial }) => serial === one.serial),
  );
  const launching = new Set(recent.flatMap(({ requests }) => requests));
  const launched =
    wanted.filter(({ request }) => launching.has(request)).length -
    deleted.filter((vm) => !wasSeen(vm)).length;
  return wanted.slice(0, Math.max(0, room - deleted.length, Math.min(room, launched)));
}
