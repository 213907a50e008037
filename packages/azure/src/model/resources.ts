import { intern, quote } from "@nodegroups/core/driver";
import { automationOf } from "./automation.js";
import {
  parseSetId,
  parseVmId,
  type ResourceId,
  type SetType,
  setKey,
  type VmId,
  vmKey,
} from "./ids.js";
import { at, countAt, listAt, propertiesOf, textAt } from "./json.js";
import { type Machine, regionName, scaleSetMachine, vmMachine } from "./machine.js";
import { type Tags, tagsOf } from "./tags.js";

// What is kept of ARM's bodies, in their wire form or as `az` prints them. Nothing else of a body
// is held, since it may carry user data. States are in lower case.

export interface View {
  readonly power: string | undefined;
  readonly provisioning: string | undefined;
  /** Of the last operation, if it failed. */
  readonly failure: { code?: string; message?: string; time?: string } | undefined;
  /** The guest's agent reports, so the guest has run. */
  readonly agentReady?: boolean;
  readonly standby?: boolean;
}

export interface Vm {
  readonly key: string;
  readonly id: VmId;
  readonly uid: string | undefined;
  readonly etag: string | undefined;
  readonly computerName: string | undefined;
  readonly createdAt: string | undefined;
  readonly size: string | undefined;
  /** As Azure numbers it. */
  readonly zone: string | undefined;
  readonly provisioning: string | undefined;
  readonly view: View | undefined;
  /** Of resilient delete. While Azure retries, `provisioning` is `deleting`. */
  readonly deletionStatus?: string | undefined;
}

/** A VM that is a resource of its own: any but a Uniform instance. */
export interface ListedVm extends Vm {
  /** Of its scale set, else its availability set. */
  readonly setKey: string | undefined;
  readonly tags: Tags;
  readonly machine: Machine;
}

interface SetResource {
  readonly key: string;
  readonly id: ResourceId;
  readonly tags: Tags;
}

export interface ScaleSet extends SetResource {
  readonly flexible: boolean;
  /** A Flexible set may have none, and then cannot scale. */
  readonly hasProfile: boolean;
  readonly overprovision: boolean;
  readonly relaunches: boolean;
  /** Why one of its policies rules parking out. */
  readonly cannotPark: string | undefined;
  /** `off` if it may have been on: the retries that have begun go on all the same. */
  readonly resilientDelete: "on" | "off" | undefined;
  readonly capacity: number | undefined;
  /** What is wrong with it, if there is none. */
  readonly capacityFault: string | undefined;
  readonly etag: string | undefined;
  readonly provisioning: string | undefined;
  readonly machine: Machine;
}

export interface AvailabilitySet extends SetResource {
  readonly location: string | undefined;
  readonly vmKeys: readonly string[];
}

export function toView(body: unknown): View | undefined {
  let power: string | undefined;
  let provisioning: string | undefined;
  let failure: View["failure"];
  for (const status of listAt(body, "statuses")) {
    const [kind = "", state, code] = textAt(status, "code")?.split("/") ?? [];
    if (/^PowerState$/i.test(kind)) power = state?.toLowerCase();
    if (!/^ProvisioningState$/i.test(kind)) continue;
    provisioning = state?.toLowerCase();
    if (provisioning !== "failed") continue;
    failure = { code, message: textAt(status, "message"), time: textAt(status, "time") };
  }
  if (power === "unknown") power = undefined;
  const standby = at(body, "isVMInStandbyPool") === true;
  if (!power && !provisioning && !standby) return undefined;
  const agentReady = listAt(body, "vmAgent", "statuses").some(
    (status) => textAt(status, "displayStatus") === "Ready",
  );
  return { power, provisioning, failure, agentReady, standby };
}

/** `az vm list --show-details` prints `VM running` in place of the instance view. */
function shownView(body: unknown): View | undefined {
  const power = textAt(body, "powerState")?.toLowerCase().replace(/^vm /, "");
  return power ? { power, provisioning: undefined, failure: undefined } : undefined;
}

export function toVm(body: unknown): Vm | undefined {
  const id = parseVmId(textAt(body, "id") ?? "");
  return id && vmOf(id, body);
}

/** An instance of a Uniform set, which can be listed with an empty `id` as it is deleted. */
export function toInstance(body: unknown, set: ResourceId): Vm | undefined {
  if (textAt(body, "id")) return toVm(body);
  const name = /(?:^|_)(\d+)$/.exec(textAt(body, "instanceId") ?? textAt(body, "name") ?? "")?.[1];
  if (name === undefined) return undefined;
  const { subscription, resourceGroup } = set;
  const vm = vmOf({ subscription, resourceGroup, scaleSet: set.name, name }, body);
  return { ...vm, provisioning: vm.provisioning ?? "deleting" };
}

/** Azure's docs spell it `In Progress`, and its SDK `InProgress`. */
export function deletionStatusOf(body: unknown): string | undefined {
  return textAt(propertiesOf(body), "resilientVMDeletionStatus")?.replace(" ", "").toLowerCase();
}

/** Only a Uniform instance has a `sku`, and in an instance mix that may not be its size. */
function sizeOf(body: unknown): string | undefined {
  const sku = textAt(body, "sku", "name");
  if (sku && sku.toLowerCase() !== "mix") return sku;
  return textAt(propertiesOf(body), "hardwareProfile", "vmSize");
}

function vmOf(id: VmId, body: unknown): Vm {
  const properties = propertiesOf(body);
  const view = toView(at(properties, "instanceView")) ?? shownView(body);
  const deletionStatus = deletionStatusOf(body);
  const provisioning = textAt(properties, "provisioningState")?.toLowerCase() ?? view?.provisioning;
  return {
    key: vmKey(id),
    id,
    uid: textAt(properties, "vmId"),
    etag: textAt(body, "etag"),
    computerName: textAt(properties, "osProfile", "computerName"),
    createdAt: textAt(properties, "timeCreated"),
    size: intern(sizeOf(body)),
    zone: listAt(body, "zones").map(String)[0],
    provisioning: deletionStatus === "inprogress" ? "deleting" : provisioning,
    view,
    deletionStatus,
  };
}

export function toListedVm(body: unknown): ListedVm | undefined {
  const vm = toVm(body);
  if (!vm) return undefined;
  const properties = propertiesOf(body);
  const reference =
    textAt(properties, "virtualMachineScaleSet", "id") ??
    textAt(properties, "availabilitySet", "id");
  const set = reference === undefined ? undefined : parseSetId(reference);
  return {
    // Even a reference that cannot be read keeps the VM out of every pool.
    setKey: set ? setKey(set, set.type, set.name) : reference,
    tags: tagsOf(at(body, "tags")),
    machine: vmMachine(body),
    // Last, or V8 gives each VM a hidden class of its own.
    ...vm,
  };
}

function toSet(body: unknown, type: SetType): SetResource | undefined {
  const id = parseSetId(textAt(body, "id") ?? "");
  if (id?.type !== type) return undefined;
  const { subscription, resourceGroup } = id;
  // An id may come in upper case where the name does not.
  const given = textAt(body, "name");
  const name = given?.toLowerCase() === id.name.toLowerCase() ? given : id.name;
  return {
    key: setKey(id, type, name),
    id: { subscription, resourceGroup, name },
    tags: tagsOf(at(body, "tags")),
  };
}

function capacityFault(given: unknown): string {
  if (given === undefined) return "has no sku.capacity";
  const rule = "It must be a whole number, 0 or more";
  if (typeof given === "string") {
    return `has the text ${quote(given)} as its sku.capacity. ${rule}, without quotes`;
  }
  return `has ${typeof given === "object" ? "a list or object" : given} as its sku.capacity. ${rule}`;
}

export function toScaleSet(body: unknown): ScaleSet | undefined {
  const set = toSet(body, "virtualMachineScaleSets");
  if (!set) return undefined;
  const properties = propertiesOf(body);
  const flexible = textAt(properties, "orchestrationMode")?.toLowerCase() === "flexible";
  const capacity = countAt(body, "sku", "capacity");
  const retries = at(properties, "resiliencyPolicy", "resilientVMDeletionPolicy", "enabled");
  const automation = automationOf(body);
  return {
    ...set,
    flexible,
    hasProfile:
      !flexible ||
      at(properties, "virtualMachineProfile") !== undefined ||
      textAt(body, "sku", "name") !== undefined,
    // A Uniform set does so unless it is told not to.
    overprovision: !flexible && at(properties, "overprovision") !== false,
    relaunches: automation.some((one) => one.relaunches),
    cannotPark: automation.find((one) => one.cannotPark)?.cannotPark,
    resilientDelete: retries === undefined ? undefined : retries ? "on" : "off",
    capacity,
    capacityFault: capacity === undefined ? capacityFault(at(body, "sku", "capacity")) : undefined,
    etag: textAt(body, "etag"),
    provisioning: textAt(properties, "provisioningState")?.toLowerCase(),
    machine: scaleSetMachine(body),
  };
}

export function toAvailabilitySet(body: unknown): AvailabilitySet | undefined {
  const set = toSet(body, "availabilitySets");
  if (!set) return undefined;
  return {
    ...set,
    location: regionName(textAt(body, "location")),
    vmKeys: listAt(propertiesOf(body), "virtualMachines").flatMap((reference) => {
      const id = parseVmId(textAt(reference, "id") ?? "");
      return id ? vmKey(id) : [];
    }),
  };
}

/** Pages can overlap. The later entry wins. */
export function distinct<T extends { readonly key: string }>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [item.key, item])).values()];
}
