import type { Arm } from "../arm/client.js";
import type { AzureGroup } from "../model/groups.js";
import { instanceList, shownList, statusList } from "./member-lists.js";

const SHORTEST_MS = 30_000;
/** A Uniform set's instance list refills 10 pages a minute, and its writes need some of them. */
const SET_PAGE_MS = 10_000;
/** Half of the 300 lists a minute that the subscription gets. */
const SUBSCRIPTION_PAGE_MS = 400;
/** Where each VM is asked, this many cost as much of ARM's own limit as we allow a page. */
const VMS_PER_PAGE = 4;
/** A group that has not been read for this long is no longer managed. */
const FORGET_MS = 600_000;

/**
 * An eviction that deallocates a VM changes nothing in the lists of a refresh, so spot groups are
 * reread by the clock. This says how often Azure's limits allow that.
 */
export class SpotPace {
  /** By list, since availability sets and standalone pools share one. */
  readonly #costs = new Map<string, { readonly pages: number; readonly at: number }>();

  /** Call it after each read of a spot group that has VMs. */
  rereadMs(arm: Arm, group: AzureGroup, vms: number): number {
    const [key, pages] = costOf(arm, group, vms);
    const now = Date.now();
    this.#costs.set(key, { pages, at: now });
    let total = 0;
    for (const [other, cost] of this.#costs) {
      if (now - cost.at > FORGET_MS) this.#costs.delete(other);
      else total += cost.pages;
    }
    const own = group.kind === "vmss-uniform" ? pages * SET_PAGE_MS : 0;
    // In whole steps, since core rebuilds what it knows of a group whose definition changes.
    const shared = Math.ceil((total * SUBSCRIPTION_PAGE_MS) / SET_PAGE_MS) * SET_PAGE_MS;
    return Math.max(SHORTEST_MS, own, shared);
  }
}

function costOf(arm: Arm, group: AzureGroup, vms: number): [key: string, pages: number] {
  if (group.kind === "vmss-uniform") return [group.key, arm.pagesOf(instanceList(group)) ?? 1];
  // A second list may be needed for the rest of each VM.
  if (group.kind === "vmss-flexible") return [group.key, 2 * (arm.pagesOf(shownList(group)) ?? 1)];
  const shared = arm.pagesOf(statusList(group.subscription));
  return shared ? [group.subscription, shared] : [group.key, vms / VMS_PER_PAGE];
}
