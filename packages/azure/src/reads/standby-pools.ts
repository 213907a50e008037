import type { Identity, NoGroup } from "@nodegroups/core/driver";
import type { AzureGroup } from "../model/groups.js";
import type { Vm } from "../model/resources.js";

const IN_POOL: NoGroup = {
  reason: "not-in-a-group",
  message: "The VM waits in a standby pool, and is not yet a member of its scale set.",
};

/** The VMs that are listed under a Flexible set but wait in its standby pool, as last read. */
export class StandbyPools {
  readonly #keysBySet = new Map<string, ReadonlySet<string>>();

  /** Returns how many of them are ready to join the set. */
  note(set: AzureGroup, vms: readonly Vm[]): number {
    const waiting = vms.filter(({ view }) => view?.standby);
    if (waiting.length === 0) this.#keysBySet.delete(set.key);
    else this.#keysBySet.set(set.key, new Set(waiting.map(({ key }) => key)));
    return waiting.filter(({ provisioning }) => provisioning === "succeeded").length;
  }

  whyOutside({ key }: Identity): NoGroup | undefined {
    return [...this.#keysBySet.values()].some((keys) => keys.has(key)) ? IN_POOL : undefined;
  }
}
