import { NodeGroupsError } from "@nodegroups/core";
import {
  type Call,
  cloudFailure,
  type LaunchFailure,
  type Member,
  type Reading,
  type Spec,
} from "@nodegroups/core/driver";
import { quote } from "@nodegroups/core/internal";
import type { Arm } from "../arm/client.js";
import { instanceError, unreadable } from "../arm/errors.js";
import { listPath, setArmId, setPath } from "../arm/paths.js";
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
import {
  type AvailabilitySet,
  distinct,
  type ListedVm,
  type ScaleSet,
  toAvailabilitySet,
  toInstance,
  toScaleSet,
  toView,
  toVm,
  type Vm,
} from "../model/resources.js";
import { listAll, listVms, placed, poolGroup } from "./list.js";
import { listViews, withViews } from "./power.js";

/** Before a write, asking this many VMs one by one beats listing the subscription. */
const FEW_VMS = 20;

interface Listed {
  readonly group: AzureGroup;
  /** Empty for a Uniform set, whose instances the VM list lacks. */
  readonly vms: readonly ListedVm[];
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
  const members = async (): Promise<readonly ListedVm[]> =>
    (await listVms(context, group, call)).byGroup.get(group.key) ?? [];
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
  const vms = set.flexible ? await members() : [];
  return { group: scaleSetGroup(placed(set, group), vms, rules), vms };
}

function asListed(context: Context, group: AzureGroup, call: Call): Listed | undefined {
  if (group.kind === "vmss-uniform") return { group, vms: [] };
  const listed = context.shared(call).vms.get(placeKey(group));
  if (listed instanceof Error) throw listed;
  return listed && { group, vms: listed.get(group.key) ?? [] };
}

async function uniformVms(arm: Arm, call: Call, group: AzureGroup): Promise<Vm[]> {
  const request = {
    operation: "virtualMachineScaleSetVMs.list",
    path: `${setPath(group, "virtualMachineScaleSets")}/virtualMachines`,
    query: { $expand: "instanceView" },
  };
  return distinct(await arm.list(call, request, (body) => toInstance(body, group)));
}

/** The expanded list is the newer, but may hold only part of each VM's model. */
async function flexibleVms(arm: Arm, call: Call, { group, vms }: Listed): Promise<Vm[]> {
  const setId = setArmId(group, "virtualMachineScaleSets").replaceAll("'", "''");
  const request = {
    operation: "virtualMachines.list",
    path: listPath(group, "virtualMachines"),
    query: { $filter: `'virtualMachineScaleSet/id' eq '${setId}'`, $expand: "instanceView" },
  };
  const merged = new Map<string, Vm>(vms.map((vm) => [vm.key, vm]));
  for (const vm of await arm.list(call, request, toVm)) {
    const known = Object.entries(vm).filter(([, value]) => value !== undefined);
    const listed = merged.get(vm.key);
    merged.set(vm.key, { ...vm, ...listed, ...Object.fromEntries(known), id: (listed ?? vm).id });
  }
  return [...merged.values()];
}

async function membersOf(
  context: Context,
  listed: Listed,
  fresh: boolean,
  call: Call,
): Promise<readonly Vm[]> {
  const arm = await context.session.arm(call);
  const { group, vms } = listed;
  if (group.kind === "vmss-uniform") {
    const instances = await uniformVms(arm, call, group);
    return withViews(arm, call, instances, (vm) => vm.provisioning === "failed");
  }
  const settled = (vm: Vm): boolean => !/^(creating|deleting)$/.test(vm.provisioning ?? "");
  if (group.kind === "vmss-flexible") {
    return withViews(arm, call, await flexibleVms(arm, call, listed), settled);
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

export async function readGroup(
  context: Context,
  known: AzureGroup,
  { specs, fresh }: { readonly specs: readonly Spec[]; readonly fresh: boolean },
  call: Call,
): Promise<Reading<AzureGroup>> {
  const listed =
    (fresh ? undefined : asListed(context, known, call)) ??
    (await relist(context, known, await context.rules(specs, call), call));
  const { group } = listed;
  requireSize(group);
  const members = toMembers(await membersOf(context, listed, fresh, call), group);
  const delivered = members.filter(({ failed }) => !failed).length;
  const failed = group.provisioning === "failed" && (fresh || delivered < group.size);
  const launching = group.provisioning === "creating" || group.provisioning === "updating";
  if (!failed) return { group, members, launching };
  const failure =
    group.kind === "vmss-flexible"
      ? flexibleFailure(members)
      : await uniformFailure(await context.session.arm(call), call, group);
  return { group, members, launching, failure };
}
