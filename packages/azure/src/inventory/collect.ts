import { type InventoryDocument, isRecord } from "@nodegroups/core/driver";
import { setKey } from "../model/ids.js";
import { at, type Json, listAt, propertiesOf, textAt } from "../model/json.js";
import {
  type AvailabilitySet,
  type ListedVm,
  type ScaleSet,
  toAvailabilitySet,
  toListedVm,
  toScaleSet,
} from "../model/resources.js";
import { type Sku, toSku } from "../templates/skus.js";

/** A resource, and the file that it came from. */
export type From<T> = T & { readonly file: string };

export interface Collection {
  readonly scaleSets: Map<string, From<ScaleSet>>;
  readonly availabilitySets: Map<string, From<AvailabilitySet>>;
  readonly vms: Map<string, From<ListedVm>>;
  readonly skus: Sku[];
  /** The files that are one page of a longer list. */
  readonly truncated: Set<string>;
}

/** ARM's `{ value }`, the bare array of `az … list`, or the one object of `az … show`. */
function itemsOf(document: unknown): readonly unknown[] {
  const list = at(document, "value") ?? document;
  return Array.isArray(list) ? list : [list];
}

const COMPUTE_ID = /^(https:\/\/[^/]+)?\/subscriptions\/\S*?\/providers\/Microsoft\.Compute\//i;

const INSTANCE_ID = /^(.*)\/virtualMachineScaleSets\/([^/]+)\/virtualMachines\/([^/]+)$/i;

function isComputeBody(item: unknown, depth = 0): boolean {
  if (typeof item === "string") return depth > 0 && COMPUTE_ID.test(item);
  if (!isRecord(item) || depth > 1) return false;
  return (
    (Array.isArray(item.locations) && typeof item.resourceType === "string") ||
    listAt(item, "statuses").some((status) => textAt(status, "code")?.includes("/")) ||
    Object.values(item).some((value) => isComputeBody(value, depth + 1))
  );
}

/** Whether a parsed file came from Azure Compute or `az`, even if it holds no group. */
export function recognises(document: unknown): boolean {
  const items = itemsOf(document);
  return items.length === 0 || items.some((item) => isComputeBody(item));
}

/**
 * A Flexible set's instance list has each VM under the set, by its name. Only the `instanceId` tells
 * that from a Uniform instance, since the name may end in digits.
 */
function asPlainVm(body: unknown): unknown {
  const [, parent, set, name] = INSTANCE_ID.exec(textAt(body, "id") ?? "") ?? [];
  const isFlexible = set && /\D/.test(textAt(body, "instanceId") ?? "");
  if (!isFlexible || !isRecord(body)) return body;
  const virtualMachineScaleSet = { id: `${parent}/virtualMachineScaleSets/${set}` };
  const properties = { ...(propertiesOf(body) as Json), virtualMachineScaleSet };
  return { ...body, id: `${parent}/virtualMachines/${name}`, properties };
}

/** An instance list leaves out the set: Uniform ids hold it, and so do generated Flexible names. */
function withSet(vm: ListedVm, body: unknown): ListedVm {
  const flexible = textAt(body, "instanceId") && /^(.+)_\w{8}$/.exec(vm.id.name)?.[1];
  const set = vm.id.scaleSet ?? (vm.setKey ? undefined : flexible);
  return set ? { ...vm, setKey: setKey(vm.id, "virtualMachineScaleSets", set) } : vm;
}

/** One VM may be in several files, each with a part of its model. */
function merge(old: From<ListedVm> | undefined, vm: From<ListedVm>): From<ListedVm> {
  if (!old) return vm;
  const [thin, full] = old.uid && !vm.uid ? [vm, old] : [old, vm];
  return { ...full, view: full.view ?? thin.view, setKey: full.setKey ?? thin.setKey };
}

export function collect(documents: readonly InventoryDocument[]): Collection {
  const found: Collection = {
    scaleSets: new Map(),
    availabilitySets: new Map(),
    vms: new Map(),
    skus: [],
    truncated: new Set(),
  };
  for (const { name: file, document } of documents) {
    if (textAt(document, "nextLink")) found.truncated.add(file);
    for (const body of itemsOf(document)) {
      const set = toScaleSet(body);
      if (set) found.scaleSets.set(set.key, { ...set, file });
      const availability = toAvailabilitySet(body);
      if (availability) found.availabilitySets.set(availability.key, { ...availability, file });
      const vm = toListedVm(asPlainVm(body));
      if (vm) found.vms.set(vm.key, merge(found.vms.get(vm.key), { ...withSet(vm, body), file }));
      const sku = toSku(body);
      if (sku) found.skus.push(sku);
    }
  }
  return found;
}
