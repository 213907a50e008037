import type { Group } from "../engine/group.js";
import { listAt, textAt } from "../engine/json.js";
import type { Json } from "../engine/types.js";
import { HttpError } from "../http/exchange.js";
import { familyOf } from "./skus.js";
import type { AzureRestriction, AzureSimulatorOptions, AzureSku } from "./types.js";

const PLENTY = 1_000_000;

/** By row, as a refusal names them. */
const REGIONAL: Readonly<Record<string, string>> = {
  cores: "Total Regional Cores",
  lowPriorityCores: "LowPriorityCores",
  virtualMachines: "Virtual Machines",
};

interface Launcher {
  readonly engine: Group;
  readonly vmSize: string;
  /** Before any change of model. */
  readonly firstSize?: string;
  readonly zones?: readonly string[];
  readonly spot?: boolean;
}

interface Region {
  readonly location: string;
  readonly skus: ReadonlyMap<string, AzureSku>;
}

/** The subscription's quota and size restrictions in its one region. */
export class Quotas {
  readonly #region: Region;
  readonly #groups: () => readonly Launcher[];
  readonly #limits = new Map<string, number>();
  #restrictions: readonly AzureRestriction[];

  constructor(region: Region, options: AzureSimulatorOptions, groups: () => readonly Launcher[]) {
    this.#region = region;
    this.#groups = groups;
    this.#restrictions = options.restrictions ?? [];
    this.set(options.quotas ?? {});
  }

  set(quotas: Readonly<Record<string, number>>): void {
    const names = this.#names();
    for (const [name, limit] of Object.entries(quotas)) {
      if (!names.includes(name))
        throw new Error(`No quota is named ${name}. Use ${names.join(", ")}`);
      this.#limits.set(name, limit);
    }
  }

  restrict(restrictions: readonly AzureRestriction[]): void {
    this.#restrictions = restrictions;
  }

  usages(): Json[] {
    const used = this.#used();
    return this.#names().map((name) => ({
      limit: this.#limits.get(name) ?? PLENTY,
      unit: "Count",
      currentValue: used.get(name) ?? 0,
      name: { value: name, localizedValue: REGIONAL[name] ?? name },
    }));
  }

  restrictionsOf(size: string): Json[] {
    const locations = [this.#region.location];
    return this.#on(size).map(({ zones }) => ({
      type: zones ? "Zone" : "Location",
      values: locations,
      restrictionInfo: { locations, zones },
      reasonCode: "NotAvailableForSubscription",
    }));
  }

  /** Azure grants all or nothing, and says so at once. */
  admit(group: Launcher, count: number, request: Json | undefined): void {
    if (count <= 0) return;
    const launcher = asAsked(group, request);
    const { vmSize, zones = [] } = launcher;
    const restrictions = this.#on(vmSize);
    const isBarred = (zone: string): boolean =>
      restrictions.some((one) => one.zones?.includes(zone));
    if (restrictions.some((one) => !one.zones) || (zones.length > 0 && zones.every(isBarred))) {
      const message = `The size ${vmSize} is not available in ${this.#region.location}.`;
      throw new HttpError(409, "SkuNotAvailable", message);
    }
    if (this.#limits.size === 0) return;
    const used = this.#used();
    for (const [name, amount] of this.#charges(launcher)) {
      const [limit, usage] = [this.#limits.get(name) ?? PLENTY, used.get(name) ?? 0];
      if (usage + amount * count <= limit) continue;
      throw new HttpError(
        409,
        "OperationNotAllowed",
        `The operation results in exceeding approved ${REGIONAL[name] ?? `${name} Cores`} quota. ` +
          `Current Limit: ${limit}, Current Usage: ${usage}, Additional Required: ${amount * count}.`,
      );
    }
  }

  #names(): string[] {
    const families = [...this.#region.skus.values()].map(familyOf);
    return [...new Set([...Object.keys(REGIONAL), ...families])];
  }

  #on(size: string): AzureRestriction[] {
    return this.#restrictions.filter(({ vmSize }) => vmSize.toLowerCase() === size.toLowerCase());
  }

  /** Stopped and deallocated VMs count, and so do launches that are not listed yet. */
  #used(): Map<string, number> {
    const used = new Map<string, number>();
    const add = (launcher: Launcher, count: number): void => {
      for (const [name, amount] of this.#charges(launcher)) {
        used.set(name, (used.get(name) ?? 0) + amount * count);
      }
    };
    for (const group of this.#groups()) {
      for (const { request, body, model } of group.engine.members) {
        const vmSize = model.size ?? group.firstSize ?? group.vmSize;
        add(asAsked({ ...group, vmSize }, request ?? body), 1);
      }
      for (const { work } of group.engine.active) add(group, work.unlisted ?? 0);
    }
    return used;
  }

  #charges({ vmSize, spot }: Launcher): (readonly [name: string, amount: number])[] {
    const sku = this.#region.skus.get(vmSize.toLowerCase());
    const names = !sku ? [] : spot ? ["lowPriorityCores"] : [familyOf(sku), "cores"];
    const cores = Number(sku?.capabilities.vCPUs ?? 0);
    return [...names.map((name) => [name, cores] as const), ["virtualMachines", 1]];
  }
}

/** A VM's own body beats its group's settings. */
function asAsked(group: Launcher, body: Json | undefined): Launcher {
  const vmSize = textAt(body, "properties.hardwareProfile.vmSize");
  if (!vmSize) return group;
  const spot = textAt(body, "properties.priority") === "Spot";
  return { engine: group.engine, vmSize, spot, zones: listAt(body, "zones").map(String) };
}
