import type { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure } from "@nodegroups/core/driver";
import type { Arm, Page, Request } from "../arm/client.js";
import { listPath } from "../arm/paths.js";
import type { AzureGroup } from "../model/groups.js";
import type { Place } from "../model/ids.js";
import type { SortedVms } from "../model/membership.js";
import { distinct, type ListedVm, toListedVm } from "../model/resources.js";

const TRUSTED_MS = 5 * 60_000;

/** What the whole list showed outside the groups that are managed. */
export interface Outsiders {
  readonly pools: readonly AzureGroup[];
  readonly homes: SortedVms["homes"];
}

/**
 * The VM list of one resource group. Each page names the next, so a long one is slow. Scale sets
 * can do without it, and this knows when it is worth reading for them all the same.
 */
export class VmList {
  outsiders: Outsiders = { pools: [], homes: new Map() };
  readonly #request: Request;
  /** When it was last read to its end, or first put off. */
  #since: number | undefined;
  #listings = 0;
  readonly #missed = new Set<string>();
  /** The VMs that were looked for, and when each last missed. One that is gone keeps missing. */
  readonly #sought = new Map<string, number>();
  /** By set key: counts the times that a missed VM turned up in it. */
  readonly #finds = new Map<string, number>();

  constructor(place: Place) {
    this.#request = { operation: "virtualMachines.list", path: listPath(place, "virtualMachines") };
  }

  /** Whether it has been neither read nor put off. */
  get isNew(): boolean {
    return this.#since === undefined;
  }

  /** Whether this is the first refresh to list it, before which none of its sets was read. */
  get isFirstListing(): boolean {
    return this.#listings === 1;
  }

  get isDue(): boolean {
    const old = Date.now() - (this.#since ?? Date.now()) >= TRUSTED_MS;
    return old || this.#missed.size > 0;
  }

  missed(key: string): void {
    if (this.#sought.has(key)) this.#sought.set(key, Date.now());
    else this.#missed.add(key);
  }

  /** Stands in for a digest of the set's VMs: it changes when the set is worth rereading. */
  revision(setKey: string): string {
    return String(this.#finds.get(setKey) ?? 0);
  }

  begin(arm: Arm, call: Call): Promise<Page<ListedVm> | NodeGroupsError> {
    this.#listings++;
    return arm.firstPage(call, this.#request, toListedVm).catch(cloudFailure);
  }

  putOff(): void {
    this.#since ??= Date.now();
  }

  async finish(arm: Arm, call: Call, { items, next }: Page<ListedVm>): Promise<ListedVm[]> {
    const sought = new Set(this.#missed);
    const rest = next ? await arm.list(call, this.#request, toListedVm, next) : [];
    const vms = distinct([...items, ...rest]);
    for (const { key, setKey } of vms) {
      if (setKey && sought.has(key)) this.#finds.set(setKey, (this.#finds.get(setKey) ?? 0) + 1);
    }
    const now = Date.now();
    for (const [key, at] of this.#sought) if (now - at >= TRUSTED_MS) this.#sought.delete(key);
    for (const key of sought) {
      this.#missed.delete(key);
      this.#sought.set(key, now);
    }
    this.#since = now;
    return vms;
  }
}
