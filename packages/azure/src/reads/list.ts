import { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure, type Scope, type Spec } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { listPath } from "../arm/paths.js";
import type { Context } from "../context.js";
import {
  type AzureGroup,
  availabilitySetGroup,
  type Rules,
  scaleSetGroup,
  standaloneGroup,
} from "../model/groups.js";
import { type Place, placeKey, type ResourceId, type SetType } from "../model/ids.js";
import { type SortedVms, sortVms } from "../model/membership.js";
import {
  distinct,
  type ListedVm,
  toAvailabilitySet,
  toListedVm,
  toScaleSet,
} from "../model/resources.js";

type Result<T> = T | NodeGroupsError;

interface Found {
  readonly place: Place;
  readonly scaleSets: Result<AzureGroup[]>;
  readonly availabilitySets: Result<AzureGroup[]>;
  readonly pools: Result<AzureGroup[]>;
  readonly homes: SortedVms["homes"] | undefined;
}

export async function listAll<T extends { readonly key: string }>(
  arm: Arm,
  call: Call,
  place: Place,
  type: SetType | "virtualMachines",
  translate: (body: unknown) => T | undefined,
): Promise<T[]> {
  const request = { operation: `${type}.list`, path: listPath(place, type) };
  return distinct(await arm.list(call, request, translate));
}

export async function listVms(context: Context, place: Place, call: Call): Promise<SortedVms> {
  const arm = await context.session.arm(call);
  const vms = await listAll(arm, call, place, "virtualMachines", toListedVm);
  return sortVms(vms, context.poolTags);
}

export function poolGroup(
  context: Context,
  id: ResourceId,
  vms: readonly ListedVm[],
  rules: Rules,
  call: Call,
): Promise<AzureGroup> {
  return context.growable.complete((outline) => standaloneGroup(id, vms, rules, outline), call);
}

/** Ids keep the configured spelling of the resource group, since ARM's varies by call. */
export function placed<T extends { readonly id: ResourceId }>(set: T, place: Place): T {
  const { subscription, resourceGroup } = place;
  return { ...set, id: { subscription, resourceGroup, name: set.id.name } };
}

async function search(context: Context, place: Place, rules: Rules, call: Call): Promise<Found> {
  const arm = await context.session.arm(call);
  const [sets, availability, vms] = await Promise.all([
    listAll(arm, call, place, "virtualMachineScaleSets", toScaleSet).catch(cloudFailure),
    listAll(arm, call, place, "availabilitySets", toAvailabilitySet).catch(cloudFailure),
    listVms(context, place, call).catch(cloudFailure),
  ]);
  const noVms = vms instanceof NodeGroupsError;
  context.shared(call).vms.set(placeKey(place), noVms ? vms : vms.byGroup);
  const vmsOf = (key: string): readonly ListedVm[] => (noVms ? [] : (vms.byGroup.get(key) ?? []));

  // Without the VM list a Flexible set is still listed, and it is the read of its members that fails.
  const scaleSets =
    sets instanceof NodeGroupsError
      ? sets
      : sets.map((set) =>
          scaleSetGroup(placed(set, place), noVms ? undefined : vmsOf(set.key), rules),
        );
  if (noVms) {
    const own = availability instanceof NodeGroupsError ? availability : [];
    const needsVms = Array.isArray(availability) && availability.length > 0;
    return {
      place,
      scaleSets,
      availabilitySets: needsVms ? vms : own,
      pools: vms,
      homes: undefined,
    };
  }
  const availabilitySets =
    availability instanceof NodeGroupsError
      ? availability
      : await Promise.all(
          availability.map((set) =>
            context.growable.complete(
              (outline) => availabilitySetGroup(placed(set, place), vmsOf(set.key), rules, outline),
              call,
            ),
          ),
        );
  const pools = await Promise.all(
    [...vms.pools].map(([key, { name }]) =>
      poolGroup(context, { ...place, name }, vmsOf(key), rules, call),
    ),
  );
  return { place, scaleSets, availabilitySets, pools, homes: vms.homes };
}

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
  call: Call,
): Promise<Scope<AzureGroup>[]> {
  const places = await context.session.places(call);
  const rules = await context.rules(specs, call);
  const found = await Promise.all(places.map((place) => search(context, place, rules, call)));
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
