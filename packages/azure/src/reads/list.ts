import type { Call, Scope, Spec } from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { type Place, placeKey } from "../model/ids.js";
import type { SortedVms } from "../model/membership.js";
import { glance, orNone, poolGroup, type Result } from "./candidates.js";
import { searchPlace } from "./search.js";

function scopeOf(
  place: Place,
  type: string,
  result: Result<AzureGroup[]>,
  vms?: SortedVms["homes"],
): Scope<AzureGroup> {
  const scope = `azure:${place.resourceGroup}/${type}`;
  return Array.isArray(result) ? { scope, groups: result, vms } : { scope, error: result };
}

/** Three listings for each resource group, each a scope of its own. */
export async function listGroups(
  context: Context,
  specs: readonly Spec[],
  full: boolean,
  call: Call,
): Promise<Scope<AzureGroup>[]> {
  const places = await context.session.places(call);
  const rules = await context.rules(specs, call);
  const glances = await Promise.all(places.map((place) => glance(context, place, call)));
  const sets = glances.flatMap(({ scaleSets }) => orNone(scaleSets));
  const names = new Set(
    sets.flatMap(({ id }) =>
      [id.name, `${id.resourceGroup}/${id.name}`].map((one) => one.toLowerCase()),
    ),
  );
  const namesNoSet = (spec: Spec): boolean =>
    spec.type === "nodes" && !names.has(spec.name.toLowerCase());
  const expectsOthers = context.templates.names().length > 0 || specs.some(namesNoSet);
  const search = { context, rules, call, specs, full, expectsOthers };
  const found = await Promise.all(glances.map((seen) => searchPlace(search, seen)));

  const results = found.flatMap((one) => [one.scaleSets, one.availabilitySets, one.pools]);
  const lists = results.filter((result) => Array.isArray(result));
  const complete = lists.length === results.length;
  for (const id of context.growable.emptyPools(places, lists.flat(), complete)) {
    const pools = found.find(({ place }) => placeKey(place) === placeKey(id))?.pools;
    if (Array.isArray(pools)) pools.push(await poolGroup(context, id, [], rules, call));
  }
  return found.flatMap(({ place, scaleSets, availabilitySets, pools, homes }) => [
    scopeOf(place, "virtualMachineScaleSets", scaleSets),
    scopeOf(place, "availabilitySets", availabilitySets),
    scopeOf(place, "virtualMachines", pools, homes),
  ]);
}
