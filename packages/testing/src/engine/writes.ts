import type { Group } from "./group.js";
import { cancel, type Operation } from "./operation.js";
import type { Json } from "./types.js";
import type { CloudError, Vm } from "./vm.js";

/** The cloud turns a write down at once. Each cloud says so in its own words. */
export class Refusal extends Error {
  readonly why:
    | { readonly reason: "stale-etag"; readonly etag: string }
    | { readonly reason: "busy" | "group-busy" }
    | {
        readonly reason: "quota";
        readonly limit: number;
        readonly usage: number;
        readonly required: number;
      };

  constructor(why: Refusal["why"]) {
    super(why.reason);
    this.why = why;
  }
}

const DELETE_FAILED: CloudError = { code: "InternalError", message: "The VM was not deleted." };

export function checkEtag(group: Group, etag: string | undefined): void {
  if (group.behaviour.ignoresIfMatch) return;
  if (etag === undefined || etag === "*" || etag === group.etag) return;
  throw new Refusal({ reason: "stale-etag", etag: group.etag });
}

function checkIdle({ behaviour: { busyDuring }, active, traits }: Group): void {
  const blocks = ({ type }: Operation): boolean => busyDuring === "any" || type === busyDuring;
  if (traits.sized && active.some(blocks)) throw new Refusal({ reason: "group-busy" });
}

/** The cloud launches or removes whatever it takes to meet the size, unless sizes are relative. */
export function setSize(group: Group, size: number): Operation {
  checkIdle(group);
  const { relativeSizes } = group.behaviour;
  const by = size - group.capacity;
  if (by > 0)
    checkQuota(group, relativeSizes ? by : Math.max(0, by + group.shortfall - underWay(group)));
  const from = group.heading;
  if (size !== group.capacity) group.version++;
  group.capacity = size;
  group.failure = undefined;
  group.writes.push({ type: "resize", from, to: group.heading, vms: [] });
  group.trim(relativeSizes ? -by : undefined);

  const launches = Math.max(0, relativeSizes ? by : group.shortfall - underWay(group));
  const unlisted = group.behaviour.vmsAppear === "completed" ? launches : 0;
  const listed = Array.from({ length: launches - unlisted }, () => launch(group));
  const pending = (): Vm[] => listed.filter((vm) => vm.state === "creating");
  return group.begin({
    type: "resize",
    launches,
    unlisted,
    complete() {
      const late = Math.max(0, Math.min(unlisted, group.shortfall));
      return deliver(group, [...pending(), ...Array.from({ length: late }, () => launch(group))]);
    },
    abandon: () => pending().forEach(boot),
  });
}

export function createVm(group: Group, name: string, request?: Json): Operation & { vm: Vm } {
  checkQuota(group, 1, request);
  const from = group.heading;
  const vm = Object.assign(launch(group, name), { request });
  group.capacity++;
  group.writes.push({ type: "create", from, to: group.heading, vms: [] });
  const complete = (): CloudError | undefined => {
    if (vm.state !== "creating") return undefined;
    const fault = group.behaviour.launchFailure;
    if (fault && group.spared++ >= (fault.deliver ?? 0)) return fail(vm, launchError(group));
    boot(vm);
    return undefined;
  };
  return Object.assign(group.begin({ type: "create", complete, abandon: complete }), { vm });
}

/** Without `decrement` the size stays, and the cloud replaces the VMs. */
export function deleteVms(
  group: Group,
  named: readonly Vm[],
  lower = true,
  sizeDrops = group.behaviour.sizeDrops ?? "accepted",
): Operation {
  checkIdle(group);
  const { repeatedDelete = "ignored", deletes } = group.behaviour;
  const decrement = lower && sizeDrops !== "never";
  const vms = named.filter((vm) => vm.state !== "deleting");
  const repeats = named.length - vms.length;
  if (repeats > 0 && repeatedDelete === "refused") throw new Refusal({ reason: "busy" });

  // A delete beats a start.
  for (const operation of group.active) {
    const { starts } = operation.work;
    if (starts?.some((vm) => vms.includes(vm))) {
      cancel(operation, starts.length === 1 ? "dropped" : "done");
    }
  }
  const from = group.heading;
  for (const vm of vms) {
    vm.state = "deleting";
    vm.owesDrop = decrement && group.traits.sized && sizeDrops === "completed";
    if (decrement && !vm.owesDrop) group.adjust(-1);
  }
  if (decrement && repeats > 0 && repeatedDelete === "decrements") {
    group.adjust(-repeats);
    group.trim();
  }
  group.writes.push({ type: "delete", from, to: group.heading, vms: named });

  // A repeated delete shares the fate of the first, and cannot succeed while the VM stays.
  const pending = (): Vm[] => named.filter((vm) => vm.state === "deleting");
  const putBack = (error?: CloudError): CloudError | undefined => {
    for (const vm of pending()) {
      if (decrement && !vm.owesDrop) group.adjust(1);
      vm.owesDrop = false;
      vm.error = error ?? vm.error;
      vm.state = vm.error ? "failed" : "ready";
      if (vm.power === "starting") vm.power = "running";
    }
    return error;
  };
  return group.begin({
    type: "delete",
    get stuck() {
      return deletes === "stick" && pending().length > 0;
    },
    complete() {
      if (group.behaviour.deletes === "fail") return putBack(DELETE_FAILED);
      for (const vm of pending()) {
        if (vm.owesDrop) group.adjust(-1);
        group.discard(vm);
        if (!lower) group.spawn();
      }
      return named.every(({ state }) => state === "gone") ? undefined : DELETE_FAILED;
    },
    abandon: putBack,
  });
}

/** The VMs that are being launched and are not listed yet. They count in usage already. */
function underWay({ active }: Group): number {
  return active.reduce((sum, { work }) => sum + (work.unlisted ?? 0), 0);
}

function checkQuota(group: Group, required: number, request?: Json): void {
  group.traits.admit?.(required, request);
  const { quota: limit = Infinity } = group.behaviour;
  const usage = group.members.length + underWay(group);
  if (usage + required > limit) throw new Refusal({ reason: "quota", limit, usage, required });
}

function launch(group: Group, name?: string): Vm {
  return Object.assign(group.spawn(name), { state: "creating", power: "starting" });
}

function boot(vm: Vm): void {
  vm.state = "ready";
  vm.power = "running";
}

function fail(vm: Vm, error: CloudError): CloudError {
  Object.assign(vm, { state: "failed", power: "deallocated", error });
  return error;
}

function launchError({ behaviour: { launchFailure }, traits }: Group): CloudError {
  const { code, message } = launchFailure ?? {};
  if (code === undefined) return { ...traits.noCapacity, ...(message && { message }) };
  return { code, message: message ?? `The launch failed with ${code}.` };
}

function deliver(group: Group, vms: readonly Vm[]): CloudError | undefined {
  const fault = group.behaviour.launchFailure;
  const room = group.traits.room?.();
  // These have taken their share already, so what is left is negative if they are too many.
  const allowed = Math.max(0, vms.length + Math.min(0, room?.vms ?? 0));
  const stocked = fault ? (fault.deliver ?? 0) : vms.length;
  const delivered = Math.min(allowed, stocked);
  vms.slice(0, delivered).forEach(boot);
  const failed = vms.slice(delivered);
  if (failed.length === 0) {
    if (group.shortfall <= 0) group.failedSlots = 0;
    return undefined;
  }
  const overLimit = allowed < stocked && room;
  const error = overLimit ? room.error : launchError(group);
  const leaves = overLimit || fault?.leavesFailed ? group.traits.leaves : "nothing";
  for (const vm of failed) {
    if (leaves === "vm") fail(vm, error);
    else group.discard(vm);
  }
  group.failedSlots =
    leaves === "slot" ? Math.min(group.failedSlots + failed.length, group.shortfall) : 0;
  group.failure = { ...error, at: Date.now() };
  return error;
}
