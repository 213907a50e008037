import type { Member } from "@nodegroups/core/driver";
import { instanceError, isAllocationFailure } from "../arm/errors.js";
import type { AzureGroup } from "./groups.js";
import { providerIdOf } from "./ids.js";
import type { Vm } from "./resources.js";

export function isOff(power: string | undefined): boolean {
  return power === "stopped" || power === "deallocated";
}

/** `Failed` only says that the last operation failed: the VM may be serving pods. */
function failureOf({ provisioning, view }: Vm): Member["failed"] {
  if (provisioning !== "failed" || !view) return undefined;
  const { power, failure } = view;
  // A VM that never got a host has no power state.
  const down = power ? power !== "running" && power !== "starting" : isAllocationFailure(failure);
  if (!down) return undefined;
  return failure?.code ? instanceError(failure) : true;
}

function stateOf({ provisioning, view }: Vm): Member["state"] {
  if (provisioning === "creating") return "creating";
  if (provisioning === "deleting") return "deleting";
  return isOff(view?.power) ? "stopped" : "running";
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

export function toMember(vm: Vm, group: AzureGroup): Member {
  const failed = failureOf(vm);
  const id = compact(providerIdOf(vm.id));
  return {
    key: id === vm.key ? id : compact(vm.key),
    id,
    uid: vm.uid,
    name: nameOf(vm, group),
    createdAt: vm.createdAt,
    state: failed ? "creating" : stateOf(vm),
    failed,
  };
}
