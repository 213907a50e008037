import type { Place, ResourceId, SetType, VmId } from "../model/ids.js";

const segment = encodeURIComponent;

export function subscriptionPath(subscription: string, type: string): string {
  return `/subscriptions/${segment(subscription)}/providers/Microsoft.Compute/${type}`;
}

function join(place: Place, type: string, escapeName: (name: string) => string): string {
  return `/subscriptions/${escapeName(place.subscription)}/resourceGroups/${escapeName(place.resourceGroup)}/providers/Microsoft.Compute/${type}`;
}

export function listPath(place: Place, type: SetType | "virtualMachines"): string {
  return join(place, type, segment);
}

export function setPath(set: ResourceId, type: SetType): string {
  return `${listPath(set, type)}/${segment(set.name)}`;
}

/** Not escaped: for a body or a filter. */
export function setArmId(set: ResourceId, type: SetType): string {
  return `${join(set, type, String)}/${set.name}`;
}

/** What the names of the operations on this VM begin with. */
export function typeOf({ scaleSet }: VmId): string {
  return scaleSet ? "virtualMachineScaleSetVMs" : "virtualMachines";
}

export function vmPath(vm: VmId): string {
  const parent =
    vm.scaleSet === undefined
      ? listPath(vm, "virtualMachines")
      : `${setPath({ ...vm, name: vm.scaleSet }, "virtualMachineScaleSets")}/virtualMachines`;
  return `${parent}/${segment(vm.name)}`;
}
