import type { Group } from "../engine/group.js";
import type { Json, Model } from "../engine/types.js";
import type { CloudError } from "../engine/vm.js";
import { shapeOf } from "./models.js";
import type { OciLimit, OciShape } from "./types.js";

const PLENTY = 1_000_000;

interface Launcher {
  readonly engine: Group;
  readonly shape: string;
  readonly shapeConfig?: Json | undefined;
  readonly compartmentId: string;
  readonly availabilityDomains: readonly string[];
}

export function domainOf(pool: Launcher, vm: { readonly serial: number }): string | undefined {
  return pool.availabilityDomains[vm.serial % pool.availabilityDomains.length];
}

export function isRegional(name: string): boolean {
  return name.includes("-regional-");
}

interface Availability {
  readonly used: number;
  /** Negative when more is used than allowed. */
  readonly available: number;
  /** With what is unused of a default reservation, which `available` leaves out. */
  readonly launchable: number;
  readonly effectiveQuotaValue: number | undefined;
  readonly code: "LimitExceeded" | "QuotaExceeded";
}

/** The tenancy's Compute service limits, and its compartments' quotas. */
export class Limits {
  readonly names: readonly string[];
  readonly #shapes: ReadonlyMap<string, OciShape>;
  readonly #pools: () => readonly Launcher[];
  #limits: readonly OciLimit[] = [];

  constructor(shapes: ReadonlyMap<string, OciShape>, pools: () => readonly Launcher[]) {
    this.#shapes = shapes;
    this.#pools = pools;
    this.names = [...new Set([...shapes.values()].flatMap(({ quotaNames = [] }) => quotaNames))];
  }

  set(limits: readonly OciLimit[]): void {
    const stray = limits.find(({ name }) => !this.names.includes(name));
    if (stray) throw new Error(`No limit is named ${stray.name}. Use ${this.names.join(", ")}`);
    this.#limits = limits;
  }

  /** What a domain's default capacity reservation holds. */
  reserved(name: string, domain: string | undefined): number {
    return this.#find(name, undefined, domain)?.reserved ?? 0;
  }

  /** Only instances that exist are counted, so usage lags a launch that has not begun. */
  availability(name: string, compartmentId: string, domain: string | undefined): Availability {
    const value = (compartment: string | undefined): number | undefined =>
      this.#find(name, compartment, domain)?.value;
    let [all, used] = [0, 0];
    for (const pool of this.#pools()) {
      const vms = pool.engine.members.filter((vm) => !domain || domainOf(pool, vm) === domain);
      const amount = vms.reduce((sum, vm) => sum + this.#amount(pool, vm.model, name), 0);
      all += amount;
      if (pool.compartmentId === compartmentId) used += amount;
    }
    const effectiveQuotaValue = value(compartmentId);
    const ofLimit = (value(undefined) ?? PLENTY) - all;
    const ofQuota = (effectiveQuotaValue ?? Number.POSITIVE_INFINITY) - used;
    const code = ofQuota < ofLimit ? "QuotaExceeded" : "LimitExceeded";
    const unused = Math.max(0, this.reserved(name, domain) - all);
    const available = Math.min(ofLimit - unused, ofQuota);
    return { used, available, launchable: Math.min(ofLimit, ofQuota), effectiveQuotaValue, code };
  }

  #find(
    name: string,
    compartmentId: string | undefined,
    domain: string | undefined,
  ): OciLimit | undefined {
    return this.#limits.findLast(
      (one) =>
        one.name === name &&
        one.compartmentId === compartmentId &&
        (one.availabilityDomain ?? domain) === domain,
    );
  }

  /** How many more instances the pool's tightest limit allows, over all of its domains. */
  room(pool: Launcher): { readonly vms: number; readonly error: CloudError } | undefined {
    const names = new Set(this.#limits.map(({ name }) => name));
    const rooms = [...names].flatMap((name) => {
      const amount = this.#amount(pool, pool.engine.model, name);
      if (amount === 0) return [];
      const domains = isRegional(name) ? [undefined] : pool.availabilityDomains;
      const each = domains.map((domain) => this.availability(name, pool.compartmentId, domain));
      const vms = each.reduce((sum, { launchable }) => sum + Math.floor(launchable / amount), 0);
      const code = each[0]?.code ?? "LimitExceeded";
      return { vms, error: { code, message: `${code}: There is too little left of ${name}.` } };
    });
    return rooms.sort((a, b) => a.vms - b.vms)[0];
  }

  #amount(pool: Launcher, model: Model, name: string): number {
    const { shape, shapeConfig } = shapeOf(pool, model);
    const found = this.#shapes.get(shape);
    if (!found?.quotaNames?.includes(name)) return 0;
    if (name.includes("-core-")) return Number(shapeConfig?.ocpus ?? found.ocpus);
    if (name.includes("-memory-")) return Number(shapeConfig?.memoryInGBs ?? found.memoryInGBs);
    return found.gpus ?? 1;
  }
}
