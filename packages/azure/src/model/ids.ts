import type { V1NodeLike } from "@nodegroups/core";
import { type Identity, type NoGroup, quote } from "@nodegroups/core/driver";

/** A resource group. */
export interface Place {
  readonly subscription: string;
  readonly resourceGroup: string;
}

export interface ResourceId extends Place {
  readonly name: string;
}

/** With `scaleSet`, a Uniform instance whose `name` is its decimal id. Otherwise a plain VM. */
export interface VmId extends ResourceId {
  readonly scaleSet: string | undefined;
}

export type SetType = "virtualMachineScaleSets" | "availabilitySets";

// No resource is named by dots alone, and in a URL such a segment would climb the path.
const SEGMENT = String.raw`(?!\.+(?:/|$))([^/\s]+)`;
const PREFIX = `subscriptions/${SEGMENT}/resourceGroups/${SEGMENT}/providers/Microsoft\\.Compute`;
const VM = `${PREFIX}/(?:virtualMachineScaleSets/${SEGMENT}/)?virtualMachines/${SEGMENT}/?$`;
const VM_ID = new RegExp(`^/${VM}`, "i");
const PROVIDER_ID = new RegExp(`^azure:/{2,4}${VM}`, "i");
const SET_ID = new RegExp(
  `^/${PREFIX}/(virtualMachineScaleSets|availabilitySets)/${SEGMENT}/?$`,
  "i",
);
const DECIMAL = /^\d+$/;

function vmIdOf(match: RegExpExecArray | null): VmId | undefined {
  if (!match) return undefined;
  const scaleSet = match[3];
  let name = match[4] as string;
  if (scaleSet !== undefined && !DECIMAL.test(name)) {
    // The instance's resource name, `{set}_{id}`, may stand for its id.
    if (!name.toLowerCase().startsWith(`${scaleSet.toLowerCase()}_`)) return undefined;
    name = name.slice(scaleSet.length + 1);
    if (!DECIMAL.test(name)) return undefined;
  }
  return { subscription: match[1] as string, resourceGroup: match[2] as string, scaleSet, name };
}

/** The VM that a Node's providerID names, in any letter case. */
export function parseProviderId(providerId: string): VmId | undefined {
  return vmIdOf(PROVIDER_ID.exec(providerId.trim()));
}

export function parseVmId(armId: string): VmId | undefined {
  return vmIdOf(VM_ID.exec(armId));
}

export function parseSetId(armId: string): (ResourceId & { readonly type: SetType }) | undefined {
  const [, subscription, resourceGroup, type = "", name] = SET_ID.exec(armId) ?? [];
  if (!subscription || !resourceGroup || !name) return undefined;
  const known = /^a/i.test(type) ? "availabilitySets" : "virtualMachineScaleSets";
  return { subscription, resourceGroup, type: known, name };
}

export function placeKey(place: Place): string {
  return `${place.subscription}/${place.resourceGroup}`.toLowerCase();
}

/** A scale set's key is its Uniform instances' keys without their last part. */
export function setKey(place: Place, type: SetType, name: string): string {
  const rest = type === "availabilitySets" ? `${type}/${name}` : name;
  return `${place.subscription}/${place.resourceGroup}/${rest}`.toLowerCase();
}

/** Tag values, unlike resource names, are case-sensitive. */
export function poolKey(place: Place, name: string): string {
  return `${placeKey(place)}/pools/${name}`;
}

/** Its providerID with every name in lower case, as most are, so that one string serves as both. */
export function vmKey({ subscription, resourceGroup, scaleSet, name }: VmId): string {
  return providerIdOf({
    subscription: subscription.toLowerCase(),
    resourceGroup,
    scaleSet: scaleSet?.toLowerCase(),
    name: name.toLowerCase(),
  });
}

/** As the cloud controller spells it: the ARM id with only the resource group in lower case. */
export function providerIdOf(vm: VmId): string {
  const parent = vm.scaleSet === undefined ? "" : `virtualMachineScaleSets/${vm.scaleSet}/`;
  return `azure:///subscriptions/${vm.subscription}/resourceGroups/${vm.resourceGroup.toLowerCase()}/providers/Microsoft.Compute/${parent}virtualMachines/${vm.name}`;
}

const UNMANAGED: NoGroup = {
  reason: "unmanaged",
  message: "The node has the label kubernetes.azure.com/managed=false.",
};

function isUnmanaged(node: V1NodeLike): boolean {
  return node.metadata?.labels?.["kubernetes.azure.com/managed"] === "false";
}

export function isVm(node: V1NodeLike, id: string): boolean {
  const providerId = node.spec?.providerID;
  const same = providerId === id || providerId?.toLowerCase() === id.toLowerCase();
  return same && !isUnmanaged(node);
}

export function identify(node: V1NodeLike): Identity | NoGroup | undefined {
  const providerId = node.spec?.providerID;
  if (typeof providerId !== "string") return undefined;
  const vm = parseProviderId(providerId);
  if (!vm && !/^\s*azure:/i.test(providerId)) return undefined;
  if (isUnmanaged(node)) return UNMANAGED;
  if (!vm) {
    return {
      reason: "malformed-provider-id",
      message: `${quote(providerId)} does not name an Azure virtual machine or scale set instance.`,
    };
  }
  const groupKey = vm.scaleSet && setKey(vm, "virtualMachineScaleSets", vm.scaleSet);
  return { key: vmKey(vm), id: providerIdOf(vm), groupKey };
}
