import { intern, type Member } from "@nodegroups/core/driver";
import { instanceError } from "../arm/errors.js";
import type { AzureGroup } from "./groups.js";
import { providerIdOf } from "./ids.js";
import type { View, Vm } from "./resources.js";

export function isOff(power: string | undefined): boolean {
  return power === "stopped" || power === "deallocated";
}

/** Long enough for a creation to time out, and for that to be seen. */
const NEW_VM_MS = 3_600_000;

/** A failed creation has no power state, but a VM that runs can lack one for a moment too. */
function neverRan({ createdAt }: Vm, { failure, agentReady }: View): boolean {
  if (agentReady) return false;
  const isNew = Date.now() - Date.parse(createdAt ?? "") < NEW_VM_MS;
  return isNew || instanceError(failure).outOfResources;
}

/** `Failed` only says that the last operation failed: the VM may be serving pods. */
function failureOf(vm: Vm): Member["failed"] {
  const { provisioning, view } = vm;
  if (provisioning !== "failed" || !view) return undefined;
  const { power, failure } = view;
  const down = power ? power !== "running" && power !== "starting" : neverRan(vm, view);
  if (!down) return undefined;
  return failure?.code ? instanceError(failure) : true;
}

function stateOf({ provisioning, view }: Vm): Member["state"] {
  if (provisioning === "creating") return "creating";
  if (provisioning === "deleting") return "deleting";
  return isOff(view?.power) ? "stopped" : "running";
}

function powerOf({ provisioning, view }: Vm): Member["power"] {
  if (provisioning === "creating") return undefined;
  const power = view?.power;
  if (power === "deallocating" || power === "deallocated" || power === "starting") return power;
  // A start may pass through `stopped`. The view's own state is of the same moment as its power.
  if (power === "stopped" && (view?.provisioning ?? provisioning) === "updating") return "starting";
  return power ? undefined : "unknown";
}

/** A copy in one piece. V8 keeps a concatenation as a tree that holds on to its sources. */
function compact(text: string): string {
  return Buffer.from(text).toString();
}

/** A Node is named after its computer in a scale set, and after its VM elsewhere. */
function nameOf({ id, computerName }: Vm, { kind }: AzureGroup): string {
  if (computerName && kind.startsWith("vmss-")) return computerName.toLowerCase();
  return compact(id.scaleSet ? `${id.scaleSet}_${id.name}` : id.name);
}

/** A standby pool's VMs are listed under their set, but are outside its count. */
export function toMembers(vms: readonly Vm[], group: AzureGroup): Member[] {
  return vms.filter(({ view }) => !view?.standby).map((vm) => toMember(vm, group));
}

function toMember(vm: Vm, group: AzureGroup): Member {
  const failed = failureOf(vm);
  const [name, hostName] = [nameOf(vm, group), vm.computerName?.toLowerCase()];
  const id = compact(providerIdOf(vm.id));
  const usual: Member = {
    key: id === vm.key ? id : compact(vm.key),
    id,
    uid: vm.uid,
    name,
    createdAt: vm.createdAt,
    instanceType: vm.size,
    zone: intern(vm.zone && group.location && `${group.location}-${vm.zone}`),
    state: stateOf(vm),
  };
  // Few VMs have any of these, so the others are spared the fields.
  const member: Member = failed ? { ...usual, state: "creating", failed } : usual;
  const power = powerOf(vm);
  const named = hostName && hostName !== name.toLowerCase() ? { hostName, ...member } : member;
  return power ? { power, ...named } : named;
}
