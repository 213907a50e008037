import { createHash } from "node:crypto";
import type { Cloud } from "../engine/cloud.js";
import { Group } from "../engine/group.js";
import type { Model } from "../engine/types.js";
import type { Vm, VmNames, VmView } from "../engine/vm.js";
import { HttpError } from "../http/exchange.js";
import { Quotas } from "./quotas.js";
import { DeleteRetries } from "./resilient-delete.js";
import { catalogue } from "./skus.js";
import type { AzureGroupOptions, AzureKind, AzureSimulatorOptions, AzureSku } from "./types.js";

const DEFAULT_SIZE = "Standard_D2s_v3";

/** A group with what only Azure knows of it. Loose VMs are in a `standalone` one with no name. */
export interface Placed extends AzureGroupOptions {
  readonly kind: AzureKind;
  readonly resourceGroup: string;
  readonly engine: Group;
}

const NO_CAPACITY = {
  code: "AllocationFailed",
  message: "Allocation failed. There is not enough capacity for this VM size in this region.",
};

const TYPES: Readonly<Record<AzureKind, string>> = {
  "vmss-uniform": "virtualMachineScaleSets",
  "vmss-flexible": "virtualMachineScaleSets",
  "availability-set": "availabilitySets",
  standalone: "pools",
};

/** Where groups and VMs are, by ARM's names, in which letter case does not count. */
export class Subscription {
  readonly id: string;
  readonly location: string;
  readonly varyCase: boolean;
  readonly hungGuests: boolean;
  readonly cloud: Cloud;
  readonly resourceGroups: string[];
  readonly skus: ReadonlyMap<string, AzureSku>;
  readonly quotas: Quotas;
  readonly deleteRetries = new DeleteRetries();
  readonly #placed = new Map<string, Placed>();
  readonly #byEngine = new WeakMap<Group, Placed>();

  constructor(cloud: Cloud, options: AzureSimulatorOptions) {
    this.cloud = cloud;
    this.id = options.subscriptionId ?? "11111111-2222-3333-4444-555555555555";
    this.location = options.location ?? "eastus2";
    this.varyCase = options.varyCase ?? true;
    this.hungGuests = options.hungGuests ?? false;
    this.resourceGroups = [...(options.resourceGroups ?? ["nodes"])];
    this.skus = catalogue(options.skus);
    this.quotas = new Quotas(this, options, () =>
      [...this.cloud.groups].flatMap((engine) => this.placeOf(engine) ?? []).map(sized),
    );
  }

  add(options: AzureGroupOptions): Placed {
    const { name, kind = "vmss-uniform", resourceGroup = this.#first } = options;
    if (!this.#has(resourceGroup)) this.resourceGroups.push(resourceGroup);
    const engine = new Group(this.cloud, options, {
      id: name,
      kind,
      sized: kind.startsWith("vmss"),
      numbered: kind === "vmss-uniform",
      leaves: "vm",
      noCapacity: NO_CAPACITY,
      names: (serial, given) => this.#names({ name, kind, resourceGroup }, serial, given),
      admit: (count, request) => this.quotas.admit(sized(placed), count, request),
    });
    const placed: Placed = { ...options, kind, resourceGroup, engine };
    this.#placed.set(key(resourceGroup, TYPES[kind], name), placed);
    this.#byEngine.set(engine, placed);
    return placed;
  }

  /** What holds the VMs of a resource group that are in no group. */
  loose(resourceGroup = this.#first): Placed {
    const found = this.find(resourceGroup, "pools", "");
    return found ?? this.add({ name: "", kind: "standalone", resourceGroup });
  }

  find(resourceGroup: string, type: string, name: string): Placed | undefined {
    const found = this.#placed.get(key(resourceGroup, type, name));
    return found && this.cloud.groups.has(found.engine) ? found : undefined;
  }

  get(resourceGroup: string, type: string, name: string): Placed {
    return this.find(resourceGroup, type, name) ?? this.missing(resourceGroup, type, name);
  }

  /** In one resource group, or in all. */
  list(resourceGroup: string | undefined, kinds: readonly AzureKind[]): Placed[] {
    if (resourceGroup !== undefined) this.checkResourceGroup(resourceGroup);
    return [...this.#placed.values()].filter(
      (placed) =>
        kinds.includes(placed.kind) &&
        this.cloud.groups.has(placed.engine) &&
        (resourceGroup === undefined || same(placed.resourceGroup, resourceGroup)),
    );
  }

  /** A VM outside Uniform sets as it is, for a write. */
  liveVm(resourceGroup: string, name: string): Vm<Group> | undefined {
    const vm = this.#lastVm(resourceGroup, name);
    return vm?.state === "gone" ? undefined : vm;
  }

  /** The same as reads show it. */
  shownVm(resourceGroup: string, name: string): [Placed, VmView] {
    const engine = this.#lastVm(resourceGroup, name)?.group;
    const placed = engine && this.placeOf(engine);
    const vm = engine?.view().vms.find((shown) => same(shown.name, name));
    return placed && vm ? [placed, vm] : this.missing(resourceGroup, "virtualMachines", name);
  }

  placeOf(engine: Group): Placed | undefined {
    return this.#byEngine.get(engine);
  }

  path(resourceGroup: string, type: string, name: string, provider = "Compute"): string {
    const scope = `/subscriptions/${this.id}/resourceGroups/${resourceGroup}`;
    return `${scope}/providers/Microsoft.${provider}/${type}/${name}`;
  }

  /** The text as ARM returns it from the calls that do not keep its case. */
  shout(text: string): string {
    return this.varyCase ? text.toUpperCase() : text;
  }

  checkResourceGroup(name: string): void {
    if (this.#has(name)) return;
    throw new HttpError(404, "ResourceGroupNotFound", `There is no resource group '${name}'.`);
  }

  missing(resourceGroup: string, type: string, name: string): never {
    this.checkResourceGroup(resourceGroup);
    const message = `'Microsoft.Compute/${type}/${name}' was not found in '${resourceGroup}'.`;
    throw new HttpError(404, "ResourceNotFound", message);
  }

  get #first(): string {
    return this.resourceGroups[0] ?? "nodes";
  }

  #has(resourceGroup: string): boolean {
    return this.resourceGroups.some((known) => same(known, resourceGroup));
  }

  #lastVm(resourceGroup: string, name: string): Vm<Group> | undefined {
    const providerID = `azure://${this.path(resourceGroup, "virtualMachines", name)}`;
    return this.cloud.vms.get(providerID.toLowerCase());
  }

  #names(
    group: Pick<Placed, "name" | "kind" | "resourceGroup">,
    serial: number,
    given?: string,
  ): VmNames {
    const providerID = (type: string, name: string): string =>
      `azure://${this.path(group.resourceGroup.toLowerCase(), type, name)}`;
    if (group.kind === "vmss-uniform") {
      return {
        name: `${group.name}_${serial}`,
        instanceId: `${serial}`,
        nodeName: `${group.name}${serial.toString(36).padStart(6, "0")}`.toLowerCase(),
        providerID: providerID(TYPES[group.kind], `${group.name}/virtualMachines/${serial}`),
      };
    }
    let name = given ?? `${group.name}-${serial}`;
    let nodeName = name;
    if (group.kind === "vmss-flexible" && given === undefined) {
      const random = createHash("sha256").update(name).digest("hex");
      name = `${group.name}_${random.slice(0, 8)}`;
      nodeName = `${group.name}${random.slice(8, 14)}`;
    }
    return {
      name,
      instanceId: name,
      nodeName: nodeName.toLowerCase(),
      providerID: providerID("virtualMachines", name),
    };
  }
}

export function sizeOf({ vmSize }: Pick<Placed, "vmSize">, model: Model): string {
  return model.size ?? vmSize ?? DEFAULT_SIZE;
}

function sized(placed: Placed): Placed & { readonly vmSize: string; readonly firstSize: string } {
  return { ...placed, vmSize: sizeOf(placed, placed.engine.model), firstSize: sizeOf(placed, {}) };
}

export function same(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function key(...parts: string[]): string {
  return parts.join("/").toLowerCase();
}
