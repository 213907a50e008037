import { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure } from "@nodegroups/core/driver";
import type { Arm, Page } from "../arm/client.js";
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
  type AvailabilitySet,
  distinct,
  type ListedVm,
  type ScaleSet,
  toAvailabilitySet,
  toScaleSet,
} from "../model/resources.js";

export type Result<T> = T | NodeGroupsError;

/** One resource group's sets, and the start of its VM list. */
export interface Glance {
  readonly place: Place;
  readonly scaleSets: Result<readonly ScaleSet[]>;
  readonly availabilitySets: Result<readonly AvailabilitySet[]>;
  readonly page: Result<Page<ListedVm>>;
}

export interface Found {
  readonly place: Place;
  readonly scaleSets: Result<AzureGroup[]>;
  readonly availabilitySets: Result<AzureGroup[]>;
  readonly pools: Result<AzureGroup[]>;
  readonly homes: SortedVms["homes"] | undefined;
}

export interface Listing {
  readonly context: Context;
  readonly rules: Rules;
  readonly call: Call;
}

export function orNone<T>(result: Result<readonly T[]>): readonly T[] {
  return result instanceof NodeGroupsError ? [] : result;
}

/** Ids keep the configured spelling of the resource group, since ARM's varies by call. */
export function placed<T extends { readonly id: ResourceId }>(set: T, place: Place): T {
  const { subscription, resourceGroup } = place;
  return { ...set, id: { subscription, resourceGroup, name: set.id.name } };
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

export function poolGroup(
  context: Context,
  id: ResourceId,
  vms: readonly ListedVm[],
  rules: Rules,
  call: Call,
): Promise<AzureGroup> {
  return context.growable.complete((outline) => standaloneGroup(id, vms, rules, outline), call);
}

export async function glance(context: Context, place: Place, call: Call): Promise<Glance> {
  const arm = await context.session.arm(call);
  const sets = <T extends ScaleSet | AvailabilitySet>(
    type: SetType,
    translate: (body: unknown) => T | undefined,
  ): Promise<Result<T[]>> =>
    listAll(arm, call, place, type, translate).then(
      (found) => found.map((set) => placed(set, place)),
      cloudFailure,
    );
  const [scaleSets, availabilitySets, page] = await Promise.all([
    sets("virtualMachineScaleSets", toScaleSet),
    sets("availabilitySets", toAvailabilitySet),
    context.vmList(place).begin(arm, call),
  ]);
  return { place, scaleSets, availabilitySets, page };
}

export async function groupsOf(
  { context, rules, call }: Listing,
  { place, scaleSets, availabilitySets }: Glance,
  vms: readonly ListedVm[],
): Promise<Found & { pools: AzureGroup[]; homes: SortedVms["homes"]; sorted: SortedVms }> {
  const sorted = sortVms(vms, context.poolTags);
  const vmsOf = (key: string): readonly ListedVm[] => sorted.byGroup.get(key) ?? [];
  const availabilityGroup = (set: AvailabilitySet): Promise<AzureGroup> =>
    context.growable.complete(
      (outline) => availabilitySetGroup(set, vmsOf(set.key), rules, outline),
      call,
    );
  return {
    place,
    sorted,
    homes: sorted.homes,
    scaleSets:
      scaleSets instanceof NodeGroupsError
        ? scaleSets
        : scaleSets.map((set) => scaleSetGroup(set, vmsOf(set.key), rules)),
    availabilitySets:
      availabilitySets instanceof NodeGroupsError
        ? availabilitySets
        : await Promise.all(availabilitySets.map(availabilityGroup)),
    pools: await Promise.all(
      [...sorted.pools].map(([key, { name }]) =>
        poolGroup(context, { ...place, name }, vmsOf(key), rules, call),
      ),
    ),
  };
}

/** A Flexible set is still listed, and it is the read of its members that fails. */
export function withoutVms(
  { context, rules, call }: Listing,
  seen: Glance,
  error: NodeGroupsError,
): Found {
  const { place, scaleSets, availabilitySets } = seen;
  context.shared(call).vms.set(placeKey(place), error);
  const own = availabilitySets instanceof NodeGroupsError ? availabilitySets : [];
  return {
    place,
    scaleSets:
      scaleSets instanceof NodeGroupsError
        ? scaleSets
        : scaleSets.map((set) => scaleSetGroup(set, undefined, rules)),
    availabilitySets: orNone(availabilitySets).length > 0 ? error : own,
    pools: error,
    homes: undefined,
  };
}
