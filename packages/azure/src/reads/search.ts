import { NodeGroupsError } from "@nodegroups/core";
import { cloudFailure, type Spec } from "@nodegroups/core/driver";
import type { Page } from "../arm/client.js";
import type { AzureGroup } from "../model/groups.js";
import { placeKey } from "../model/ids.js";
import type { ListedVm } from "../model/resources.js";
import {
  type Found,
  type Glance,
  groupsOf,
  type Listing,
  orNone,
  withoutVms,
} from "./candidates.js";
import { readAhead } from "./flexible.js";

// How much of a resource group's VM list one refresh reads.

/** A first refresh reads the whole VM list, unless Flexible sets alone fill this many pages. */
const MANY_PAGES = 4;

export interface Search extends Listing {
  readonly specs: readonly Spec[];
  readonly full: boolean;
  /** A name or a VM template may stand for a group that only the VM list shows. */
  readonly expectsOthers: boolean;
}

function isSelected({ aliases, discovered }: AzureGroup, specs: readonly Spec[]): boolean {
  const names = aliases.map((alias) => alias.toLowerCase());
  const named = specs.some(
    (spec) => spec.type === "nodes" && names.includes(spec.name.toLowerCase()),
  );
  return named || (discovered !== undefined && "matchedBy" in discovered);
}

/** Whether a group is managed whose size and members only the VM list gives. */
function managesLooseVms(found: Found, specs: readonly Spec[]): boolean {
  return [found.scaleSets, found.availabilitySets, found.pools]
    .flatMap(orNone)
    .some((group) => group.growth !== "size" && isSelected(group, specs));
}

/** Whether to look through a long list for pools, before anything suggests that there is one. */
function worthFirstReading({ specs }: Search, seen: Glance, { items }: Page<ListedVm>): boolean {
  const flexible = orNone(seen.scaleSets).filter((set) => set.flexible);
  const theirs = flexible.reduce((sum, { capacity = 0 }) => sum + capacity, 0);
  return specs.some(({ type }) => type === "discovery") && theirs <= MANY_PAGES * items.length;
}

/** The groups of a resource group whose VM list is long, and is read only now and then. */
async function sparingly(
  search: Search,
  seen: Glance,
  page: Page<ListedVm>,
  start: Found,
): Promise<Found> {
  const { context, call, specs, full } = search;
  const list = context.vmList(seen.place);
  let found: Found = { ...start, homes: list.outsiders.homes, pools: [...list.outsiders.pools] };
  if (full || list.isDue || (list.isNew && worthFirstReading(search, seen, page))) {
    // A full refresh reads every set, so that need not wait for the last page. A later one does
    // wait, since a set may by then be inside a `Retry-After` that only core knows of.
    const sets = full && list.isFirstListing ? orNone(start.scaleSets) : [];
    const flexible = sets.filter((set) => set.kind === "vmss-flexible" && isSelected(set, specs));
    const reading = readWhole(search, seen, page).catch(cloudFailure);
    await readAhead(context, call, flexible, reading);
    const whole = await reading;
    found = whole instanceof NodeGroupsError ? { ...found, pools: whole } : whole;
    if (managesLooseVms(found, specs)) return found;
  } else {
    list.putOff();
    call.logger.debug({ cloud: "azure" }, "reading only the first page of a long VM list");
  }
  const { scaleSets } = found;
  if (scaleSets instanceof NodeGroupsError) return found;
  // A digest that came and went with the list would have every set reread, twice.
  const steady = scaleSets.map((group) =>
    group.kind === "vmss-flexible" ? { ...group, digest: list.revision(group.key) } : group,
  );
  return { ...found, scaleSets: steady };
}

async function readWhole(search: Search, seen: Glance, page: Page<ListedVm>): Promise<Found> {
  const { context, call, specs } = search;
  const list = context.vmList(seen.place);
  const vms = await list.finish(await context.session.arm(call), call, page);
  const { sorted, ...found } = await groupsOf(search, seen, vms);
  context.shared(call).vms.set(placeKey(seen.place), sorted.byGroup);
  const groups = [found.scaleSets, found.availabilitySets, found.pools].flatMap(orNone);
  const managed = new Set(groups.filter((one) => isSelected(one, specs)).map(({ key }) => key));
  const homes = [...found.homes].filter(
    ([, home]) => !("groupKey" in home && managed.has(home.groupKey)),
  );
  list.outsiders = { pools: [...found.pools], homes: new Map(homes) };
  return found;
}

/** The candidate groups of one resource group. */
export async function searchPlace(search: Search, seen: Glance): Promise<Found> {
  const { page, place } = seen;
  if (page instanceof NodeGroupsError) return withoutVms(search, seen, page);
  if (page.next && !search.expectsOthers) {
    const start = await groupsOf(search, seen, page.items);
    const pools = [...start.pools, ...search.context.vmList(place).outsiders.pools];
    if (!managesLooseVms({ ...start, pools }, search.specs)) {
      return sparingly(search, seen, page, start);
    }
  }
  return readWhole(search, seen, page).catch((error: unknown) =>
    withoutVms(search, seen, cloudFailure(error)),
  );
}
