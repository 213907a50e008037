import { NodeGroupsError } from "@nodegroups/core";
import type { DriverGroup, Needs, QuotaRow } from "@nodegroups/core/driver";
import type { Cloud } from "../engine/cloud.js";
import { Refusal } from "../engine/writes.js";
import type { MemoryGroupOptions } from "./types.js";

const SOURCE = { key: "memory", title: "The quota" };
const UNLIMITED = 1_000_000;

type Machine = Pick<DriverGroup, "instanceType" | "spot">;

function quotasOf({ spot, instanceType }: Machine): string[] {
  return spot ? ["spot"] : ["regular", ...(instanceType ? [instanceType] : [])];
}

/** Groups fail alike if they have the same instance type, zone and spot setting. */
export function needsOf(group: DriverGroup): Needs {
  const { name, instanceType = `A VM of ${name}`, zones = [], spot } = group;
  const charges = quotasOf(group).map((quota) => ({
    source: SOURCE,
    quota,
    title: `the ${quota} quota`,
    amount: 1,
  }));
  const machine = `${instanceType}${spot ? " (spot)" : ""}`;
  const titles = zones.length > 0 ? zones.map((zone) => `${machine} in ${zone}`) : [machine];
  return { offerings: titles.map((title) => ({ key: title, title, charges })), unknown: [] };
}

/** The limits that the in-memory cloud's groups share. As on Azure, a failed VM counts too. */
export class Quotas {
  readonly #cloud: Cloud;
  readonly #machines: ReadonlyMap<string, MemoryGroupOptions>;
  readonly #limits = new Map<string, number>();

  constructor(cloud: Cloud, machines: ReadonlyMap<string, MemoryGroupOptions>) {
    this.#cloud = cloud;
    this.#machines = machines;
  }

  set(limits: Readonly<Record<string, number>>): void {
    for (const [name, limit] of Object.entries(limits)) {
      if (!Number.isSafeInteger(limit) || limit < 0) {
        const message = `The quota ${name} must be a whole number of VMs, from 0 up.`;
        throw new NodeGroupsError("invalid-argument", message);
      }
      this.#limits.set(name, limit);
    }
  }

  rows(): Map<string, QuotaRow & { readonly used: number }> {
    const usage = new Map<string, number>();
    for (const { name, model, members, active } of this.#cloud.groups) {
      const { spot, instanceType } = this.#machines.get(name) ?? {};
      const vms = active.reduce((sum, { work }) => sum + (work.unlisted ?? 0), members.length);
      for (const quota of quotasOf({ spot, instanceType: model.size ?? instanceType })) {
        usage.set(quota, (usage.get(quota) ?? 0) + vms);
      }
    }
    return new Map(
      [...usage].map(([quota, used]) => [
        quota,
        { used, available: (this.#limits.get(quota) ?? UNLIMITED) - used },
      ]),
    );
  }

  /** Throws the cloud's refusal unless the group has quota for this many more VMs. */
  admit({ name, spot, instanceType }: MemoryGroupOptions, required: number): void {
    if (this.#limits.size === 0) return;
    const size = [...this.#cloud.groups].find((group) => group.name === name)?.model.size;
    const rows = this.rows();
    for (const quota of quotasOf({ spot, instanceType: size ?? instanceType })) {
      const { used = 0, available = UNLIMITED } = rows.get(quota) ?? {};
      if (required <= available) continue;
      throw new Refusal({ reason: "quota", limit: used + available, usage: used, required });
    }
  }
}
