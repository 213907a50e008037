import { NodeGroupsError } from "@nodegroups/core";
import {
  type Call,
  cloudFailure,
  type LaunchFailure,
  type Member,
  quote,
  type Reading,
  type Spec,
} from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { instanceError, unreadable } from "../arm/errors.js";
import { setPath } from "../arm/paths.js";
import type { Context } from "../context.js";
import {
  type AzureGroup,
  availabilitySetGroup,
  type Rules,
  requireSize,
  scaleSetGroup,
} from "../model/groups.js";
import { placeKey } from "../model/ids.js";
import { toMembers } from "../model/members.js";
import { sortVms } from "../model/membership.js";
import {
  type AvailabilitySet,
  distinct,
  type ListedVm,
  type ScaleSet,
  toAvailabilitySet,
  toInstance,
  toListedVm,
  toScaleSet,
  toView,
  type Vm,
} from "../model/resources.js";
import { listAll, placed, poolGroup } from "./candidates.js";
import { flexibleVms, listModels } from "./flexible.js";
import { instanceList } from "./member-lists.js";
import { listViews, withViews } from "./power.js";
import { withRetriedDeletes } from "./resilient-delete.js";

/** Before a write, asking this many VMs one by one beats listing the subscription. */
const FEW_VMS = 20;

interface Listed {
  readonly group: AzureGroup;
  /** From a VM list. A scale set needs none. */
  readonly vms?: readonly ListedVm[] | undefined;
}

async function getScaleSet(arm: Arm, call: Call, group: AzureGroup): Promise<ScaleSet> {
  const operation = "virtualMachineScaleSets.get";
  const path = setPath(group, "virtualMachineScaleSets");
  const set = toScaleSet(await arm.get(call, { operation, path }));
  if (!set) throw unreadable(operation);
  return set;
}

/** From the list that discovery reads, so that a write depends on no further call. */
async function findAvailabilitySet(
  arm: Arm,
  call: Call,
  group: AzureGroup,
): Promise<AvailabilitySet> {
  const sets = await listAll(arm, call, group, "availabilitySets", toAvailabilitySet);
  const set = sets.find(({ key }) => key === group.key);
  if (set) return set;
  throw new NodeGroupsError("not-found", `Availability set ${quote(group.id)} no longer exists.`);
}

async function relist(
  context: Context,
  group: AzureGroup,
  rules: Rules,
  call: Call,
): Promise<Listed> {
  const arm = await context.session.arm(call);
  const members = async (): Promise<readonly ListedVm[]> => {
    const all = await listAll(arm, call, group, "virtualMachines", toListedVm);
    return sortVms(all, context.poolTags).byGroup.get(group.key) ?? [];
  };
  if (group.kind === "standalone") {
    const vms = await members();
    return { group: await poolGroup(context, group, vms, rules, call), vms };
  }
  if (group.kind === "availability-set") {
    const [set, vms] = await Promise.all([findAvailabilitySet(arm, call, group), members()]);
    const fresh = await context.growable.complete(
      (outline) => availabilitySetGroup(placed(set, group), vms, rules, outline),
      call,
    );
    return { group: fresh, vms };
  }
  const set = await getScaleSet(arm, call, group);
  // Without a profile, only its VMs say what the set is.
  const vms = set.hasProfile ? undefined : await listModels(arm, call, group);
  return { group: scaleSetGroup(placed(set, group), vms, rules), vms };
}

function asListed(context: Context, group: AzureGroup, call: Call): Listed | undefined {
  if (group.kind === "vmss-uniform") return { group };
  const listed = context.shared(call).vms.get(placeKey(group));
  if (listed instanceof Error) throw listed;
  if (listed) return { group, vms: listed.get(group.key) ?? [] };
  return group.growth === "size" ? { group } : undefined;
}

async function membersOf(
  context: Context,
  listed: Listed,
  fresh: boolean,
  call: Call,
): Promise<readonly Vm[]> {
  const arm = await context.session.arm(call);
  const { group, vms = [] } = listed;
  if (group.kind === "vmss-uniform") {
    const instances = distinct(
      await arm.list(call, instanceList(group), (body) => toInstance(body, group)),
    );
    return withViews(arm, call, instances, (vm) => vm.provisioning === "failed");
  }
  const settled = (vm: Vm): boolean => !/^(creating|deleting)$/.test(vm.provisioning ?? "");
  if (group.kind === "vmss-flexible") {
    const ahead = fresh ? undefined : context.shared(call).ahead.get(group.key);
    return withViews(arm, call, await flexibleVms(arm, call, group, listed.vms, ahead), settled);
  }
  if (vms.length <= (fresh ? FEW_VMS : 0)) return withViews(arm, call, vms, settled);
  const shared = fresh ? { views: undefined } : context.shared(call);
  const pending = shared.views ?? listViews(arm, call, group.subscription);
  shared.views = pending;
  const views = await pending;
  const seen = vms.map((vm) => ({ ...vm, view: views.get(vm.key) }));
  return withViews(arm, call, seen, settled);
}

/** A Flexible set has no instance view of its own, so only a VM that failed can tell the cause. */
function flexibleFailure(members: readonly Member[]): LaunchFailure {
  const unexplained = instanceError(undefined);
  const cause = members.map(({ failed }) => failed).findLast((one) => typeof one === "object");
  return { error: cause ?? unexplained, id: unexplained.code };
}

/** The set's own instance view keeps the cause of its last failure across our restarts. */
async function uniformFailure(arm: Arm, call: Call, group: AzureGroup): Promise<LaunchFailure> {
  const request = {
    operation: "virtualMachineScaleSets.instanceView",
    path: `${setPath(group, "virtualMachineScaleSets")}/instanceView`,
  };
  const body = await arm
    .get(call, request, { retry: false })
    .catch((error: unknown) => void cloudFailure(error));
  const failure = toView(body)?.failure;
  const error = instanceError(failure);
  return { error, id: failure?.time ?? error.code };
}

/** Adds to a group what only its VMs show. */
function asRead(context: Context, arm: Arm, listed: Listed, vms: readonly Vm[]): AzureGroup {
  const { group } = listed;
  const standby = context.standbyPools.note(group, vms);
  const hasSpotVms = vms.length > 0 && (group.spot || listed.vms?.some((vm) => vm.machine.spot));
  const rereadMs = hasSpotVms ? context.spotPace.rereadMs(arm, group, vms.length) : undefined;
  return standby || rereadMs ? { ...group, standby, rereadMs } : group;
}

export async function readGroup(
  context: Context,
  known: AzureGroup,
  { specs, fresh }: { readonly specs: readonly Spec[]; readonly fresh: boolean },
  call: Call,
): Promise<Reading<AzureGroup>> {
  const listed =
    (fresh ? undefined : asListed(context, known, call)) ??
    (await relist(context, known, await context.rules(specs, call), call));
  requireSize(listed.group);
  const arm = await context.session.arm(call);
  const vms = await membersOf(context, listed, fresh, call);
  const members = toMembers(await withRetriedDeletes(arm, call, listed.group, vms), listed.group);
  const group = asRead(context, arm, listed, vms);
  const delivered = members.filter(({ failed }) => !failed).length;
  const failed = group.provisioning === "failed" && (fresh || delivered < group.size);
  const launching = group.provisioning === "creating" || group.provisioning === "updating";
  const list = instanceList(group);
  const restMs =
    group.kind === "vmss-uniform"
      ? context.listPace.restMs(
          group.key,
          arm.pagesOf(list) ?? 1,
          Number(failed),
          arm.pagesLeftOf(list),
        )
      : undefined;
  // A set is Updating while it deletes, too.
  const reading = { group, members, launching, mayBeDeleting: true, restMs };
  if (!failed) return reading;
  const failure =
    group.kind === "vmss-flexible"
      ? flexibleFailure(members)
      : await uniformFailure(arm, call, group);
  return { ...reading, failure };
}
