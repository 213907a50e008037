// What a state says: the instances, the target, and whether anything is moving.
import type { Member } from "../contract/driver.js";
import type { Instance, InstanceError } from "../contract/provider.js";
import { isOff } from "../gate/parking.js";
import { type Clock, type Delete, finder, type Mark, type Vm } from "../gate/state.js";
import { isRelative, unshown } from "../gate/terms.js";
import type { Placeholder, Request, State } from "./state.js";

const UNEXPLAINED: InstanceError = {
  code: "ProvisioningFailed",
  message: "The VM failed to provision, and the cloud gave no cause.",
  outOfResources: false,
};

export function openRequests({ requests }: State): readonly Request[] {
  return requests.filter(({ status }) => status !== "done");
}

/** Whether the cloud keeps a size. If not, the members are the size. */
export function isSized({ definition, members }: State): boolean {
  return definition.growth === "size" || !members;
}

export function allMembers({ members = [], unlisted }: State): readonly Member[] {
  return unlisted.length > 0 ? [...members, ...unlisted] : members;
}

/** Whether the cloud has taken the delete, and nothing says that it failed. */
export function isUnderWay(entry: Delete | undefined): boolean {
  return entry?.accepted === true || entry?.phase === "deleted";
}

/** The VMs that the cloud is not going to remove. */
export function kept(state: State): readonly Member[] {
  const { deletes, pendingDeletion } = state.gate;
  const [deleteOf, isPending] = [finder(deletes), finder(pendingDeletion)];
  return allMembers(state).filter(
    (vm) => vm.state !== "deleting" && !isUnderWay(deleteOf(vm)) && !isPending(vm),
  );
}

/** The kept VMs that are parked, or on their way there. They take places, but are no nodes. */
export function parked(state: State): readonly Member[] {
  const marks = state.gate.marks.filter(({ phase }) => phase !== "starting");
  return marks.length > 0 ? kept(state).filter(finder(marks)) : [];
}

/** The kept VMs that are not parked. */
export function inService(state: State): readonly Member[] {
  const isParked = finder(parked(state));
  return kept(state).filter((vm) => !isParked(vm));
}

/** The VMs that these requests have yet to delete. */
export function toDelete(requests: readonly Request[]): readonly Vm[] {
  return requests.flatMap((one) => (one.kind === "delete" && one.admitted ? one.vms : []));
}

export function withStatus(
  { placeholders }: State,
  ...statuses: readonly Placeholder["status"][]
): readonly Placeholder[] {
  return placeholders.filter(({ status }) => statuses.includes(status));
}

/** The placeholders that the cloud's size has a place for. */
export function placed(state: State): readonly Placeholder[] {
  return withStatus(state, "sent", "unwanted");
}

export function unwanted(state: State): readonly Placeholder[] {
  return withStatus(state, "unwanted");
}

export function queued(state: State, { id }: Pick<Request, "id">): readonly Placeholder[] {
  return withStatus(state, "queued").filter(({ request }) => request === id);
}

/** Callers see no unwanted place, and no node of an increase that is still awaited. */
export function shown(state: State): readonly Placeholder[] {
  const deferred = new Set(state.requests.flatMap((one) => (one.deferred ? one.id : [])));
  return withStatus(state, "queued", "sent", "refused").filter(
    ({ status, request }) => status !== "queued" || deferred.has(request),
  );
}

/** How many places VMs take. */
export function vmPlaces(state: State): number {
  const { members, definition, gate, resizedTo = 0 } = state;
  // Where the cloud lists no VMs, or lists spare ones that it will remove, its size has to do.
  const bySize = Math.max(0, Math.max(gate.size, resizedTo) - placed(state).length);
  if (!members) return bySize;
  const vms = kept(state).length;
  return definition.overprovisions && gate.size > 0 ? Math.min(vms, bySize) : vms;
}

/** The VMs that stay, plus placeholders. */
export function targetSize(state: State): number {
  const deferred = toDelete(state.requests.filter((one) => one.deferred));
  const off = kept(state).filter(finder([...deferred, ...state.offTarget, ...parked(state)]));
  return Math.max(0, vmPlaces(state) - off.length) + shown(state).length;
}

/** What callers see, by the key that a lookup uses: members, then placeholders. */
export function instancesByKey(state: State): Map<string, Instance> {
  const { gate, requests, lastError } = state;
  const instances = new Map<string, Instance>();
  const deferred = toDelete(requests.filter((one) => one.deferred));
  const isGoing = finder([
    ...gate.deletes.filter(isUnderWay),
    ...gate.pendingDeletion,
    ...deferred,
  ]);
  const markOf = finder(gate.marks);
  for (const vm of allMembers(state)) {
    const { phase, write } = markOf(vm) ?? {};
    if (phase !== undefined && phase !== "starting") continue;
    const isStarting =
      phase &&
      (write === "running" || vm.state !== "running" || vm.power) &&
      vm.state !== "deleting";
    const member = isStarting ? { ...vm, state: "creating" as const } : vm;
    instances.set(vm.key, instanceOf(member, isGoing(vm) !== undefined, lastError));
  }
  for (const { id, error } of shown(state)) {
    instances.set(id, { id, state: "creating", ...(error && { error }) });
  }
  return instances;
}

/** What `parked()` gives: a VM that is to be deleted is no longer among them. */
export function parkedInstances(state: State): readonly Instance[] {
  const isKept = finder(state.gate.marks.filter(({ phase }) => phase !== "discarded"));
  return parked(state)
    .filter(isKept)
    .map((vm) => instanceOf(vm, false));
}

/** The keys of the instances that an increase has brought, or still stands to bring. */
export function keysOf(state: State, request: string): readonly string[] {
  const listed = finder(allMembers(state));
  const vms = state.delivered.filter((vm) => vm.placeholder.request === request && listed(vm));
  const unmet = state.placeholders.filter((one) => one.request === request);
  return [...vms.map(({ key }) => key), ...unmet.map(({ id }) => id)];
}

type Draft = { -readonly [K in keyof Instance]: Instance[K] };

/** A literal holds its fields in place, which takes about 30 bytes a node less than adding them. */
function draftOf(member: Member, state: Instance["state"]): Draft {
  const { id, name, createdAt, instanceType, zone } = member;
  if (name && createdAt && instanceType) {
    return zone
      ? { id, state, name, createdAt, instanceType, zone }
      : { id, state, name, createdAt, instanceType };
  }
  // An empty literal has room for four.
  const draft = {} as Draft;
  draft.id = id;
  draft.state = state;
  if (name !== undefined) draft.name = name;
  if (createdAt !== undefined) draft.createdAt = createdAt;
  if (instanceType !== undefined) draft.instanceType = instanceType;
  if (zone !== undefined) draft.zone = zone;
  return draft;
}

export function instanceOf(member: Member, going: boolean, cause = UNEXPLAINED): Instance {
  const { failed } = member;
  const instance = draftOf(member, going ? "deleting" : member.state);
  if (member.hostName !== undefined) instance.hostName = member.hostName;
  if (failed && instance.state !== "deleting") {
    instance.state = "creating";
    instance.error = failed === true ? cause : failed;
  }
  return instance;
}

/** Why no wait would let unwanted capacity be given back. */
export function whyNeverLowered(state: State): string | undefined {
  const { gate, definition, members } = state;
  if (definition.relaunches) return "the cloud relaunches VMs by itself, so lowering is turned off";
  if (!gate.read.traits.lowering) return "lowering is turned off";
  if (!members) return "the cloud does not list its VMs";
  const inUse = vmPlaces(state) + withStatus(state, "sent").length > 0;
  return isRelative(gate) && inUse ? "any lower size but 0 may remove running VMs" : undefined;
}

/** Whether another process has sent a size, or created a VM, that the last read does not show. */
export function lagsBehindJournal(state: State): boolean {
  const { gate, resizedTo } = state;
  const last = unshown(gate).at(-1);
  if (last?.size === undefined) {
    const isKnown = finder<Vm>([...allMembers(state), ...gate.deletes]);
    return gate.sent.some(({ size, key = "" }) => size === undefined && !isKnown({ key }));
  }
  const deletedSince = gate.deletes.filter(({ serial }) => serial > last.serial).length;
  return resizedTo === undefined && (gate.size > last.size || gate.size < last.size - deletedSince);
}

/** Whether the next read is likely to differ, or to let a write go. */
export function inMotion(state: State): boolean {
  const { gate, launches, unlisted, stopping, members = [] } = state;
  return (
    gate.read.launching ||
    gate.read.busy ||
    gate.sizeTest !== undefined ||
    lagsBehindJournal(state) ||
    state.resizedTo !== undefined ||
    [launches, unlisted, stopping, gate.pendingDeletion].some((list) => list.length > 0) ||
    gate.deletes.some(({ phase }) => phase !== "deleted") ||
    gate.marks.some((mark) => !isAtRest(state, mark)) ||
    openRequests(state).length + shown(state).length > 0 ||
    (unwanted(state).length > 0 && !whyNeverLowered(state)) ||
    (isSized(state) &&
      kept(state).length + placed(state).length !== gate.read.size &&
      !!state.members) ||
    members.some(isMoving)
  );
}

/** A provider that does not park leaves the Node of a VM that is off to one that does. */
function isAtRest({ gate, parking }: State, mark: Mark): boolean {
  return (
    isOff(gate, mark) &&
    (mark.phase === "parked" ||
      (!parking && mark.phase !== "stopping" && mark.phase !== "starting"))
  );
}

/** Whether a VM is still being stopped, or its Node deleted. A Node that will not go is given S. */
export function isParking(state: State, { now, settleMs }: Clock): boolean {
  const marks = state.gate.marks.filter(
    ({ phase, at }) =>
      phase === "stopping" || (phase === "off" && state.parking && now - at < settleMs),
  );
  return marks.length > 0 && kept(state).some(finder(marks));
}

/** Whether a VM or an instance is on its way in or out. */
export function isMoving(vm: Pick<Member, "state" | "failed"> & Pick<Instance, "error">): boolean {
  return vm.state === "deleting" || (vm.state === "creating" && !vm.failed && !vm.error);
}
