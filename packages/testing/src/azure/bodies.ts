import { isRecord } from "@nodegroups/core/internal";
import type { View } from "../engine/history.js";
import { at, merge, textAt, timestamp } from "../engine/json.js";
import type { Json, Model } from "../engine/types.js";
import type { VmView } from "../engine/vm.js";
import { builtFrom, profileTag, profileTime, storageProfile } from "./models.js";
import { type Placed, type Subscription, sizeOf } from "./subscription.js";

const SETS = "virtualMachineScaleSets";
const LINUX = { adminUsername: "azureuser", linuxConfiguration: { provisionVMAgent: true } };
const SPOT = { priority: "Spot", evictionPolicy: "Delete" };
const PROVISIONING = {
  creating: "Creating",
  ready: "Succeeded",
  failed: "Failed",
  deleting: "Deleting",
  gone: "Deleting",
};
/** A creation that fails so never got a host, and has no power state. */
const BEFORE_A_HOST = /Allocation|Subnet|Networking/;
/** A GET never returns these. */
const SECRETS = {
  properties: {
    userData: undefined,
    osProfile: { customData: undefined, adminPassword: undefined },
  },
};

export function scaleSetBody(sub: Subscription, set: Placed, view: View): Json {
  const uniform = set.kind === "vmss-uniform";
  const { model } = set.engine;
  const state = view.failure ? "Failed" : "Succeeded";
  const body = {
    ...resource(sub, set.resourceGroup, SETS, set.name),
    tags: view.tags,
    zones: set.zones,
    etag: view.etag,
    sku: { name: sizeOf(set, model), tier: "Standard", capacity: view.size },
    properties: {
      orchestrationMode: uniform ? "Uniform" : "Flexible",
      provisioningState: view.busy ? "Updating" : state,
      singlePlacementGroup: false,
      platformFaultDomainCount: 1,
      ...(uniform && { overprovision: false, upgradePolicy: { mode: "Manual" } }),
      ...(set.resilientDelete && {
        resiliencyPolicy: { resilientVMDeletionPolicy: { enabled: true } },
      }),
      virtualMachineProfile: {
        osProfile: { computerNamePrefix: set.name, ...LINUX },
        storageProfile: storageProfile(model, set),
        networkProfile: networkProfile(sub),
        timeCreated: profileTime(model.revision),
        ...(set.spot && SPOT),
      },
    },
  };
  return merge(body, view.body);
}

export function scaleSetViewBody({ busy, failure }: View): Json {
  if (busy || !failure) {
    return {
      statuses: [{ code: `ProvisioningState/${busy ? "updating" : "succeeded"}`, level: "Info" }],
    };
  }
  const { code, message } = failure;
  const time = timestamp(failure.at);
  return {
    statuses: [{ code: `ProvisioningState/failed/${code}`, level: "Error", message, time }],
  };
}

export function availabilitySetBody(sub: Subscription, set: Placed): Json {
  const view = set.engine.view();
  const virtualMachines = view.vms.map(({ name }) => ({
    id: sub.path(set.resourceGroup, "virtualMachines", sub.shout(name)),
  }));
  const body = {
    ...resource(sub, set.resourceGroup, "availabilitySets", set.name),
    tags: view.tags,
    sku: { name: "Aligned" },
    properties: { platformUpdateDomainCount: 5, platformFaultDomainCount: 2, virtualMachines },
  };
  return merge(body, view.body);
}

export function vmBody(sub: Subscription, group: Placed, vm: VmView, expand: boolean): Json {
  const { kind, name, zones, resourceGroup } = group;
  const vmSize = sizeOf(group, vm.model);
  const imageVersion = vm.request
    ? textAt(vm.request, "properties.storageProfile.imageReference.version")
    : (vm.model.image ?? "latest");
  const view = group.engine.view();
  const uniform = kind === "vmss-uniform";
  const launched = {
    zones: zones?.length ? [zones[vm.serial % zones.length]] : undefined,
    properties: {
      hardwareProfile: { vmSize },
      storageProfile: storageProfile(vm.model, group),
      osProfile: { computerName: vm.nodeName, ...LINUX },
      ...(group.spot && !uniform && SPOT),
    },
  };
  const own = {
    ...resource(sub, resourceGroup, "virtualMachines", vm.name),
    ...(uniform && {
      id: sub.path(sub.shout(resourceGroup), SETS, `${name}/virtualMachines/${vm.instanceId}`),
      type: `Microsoft.Compute/${SETS}/virtualMachines`,
      instanceId: vm.instanceId,
      sku: { name: vmSize, tier: "Standard" },
    }),
    etag: '"1"',
    properties: {
      vmId: vm.uid,
      provisioningState: provisioningOf(vm),
      timeCreated: timestamp(vm.createdAt),
      instanceView: expand ? instanceViewBody(vm) : undefined,
      ...(imageVersion && { storageProfile: builtFrom(imageVersion) }),
      ...(uniform && { latestModelApplied: vm.model === group.engine.model }),
      ...(uniform && deletionStatus(sub, group, vm)),
      ...(kind === "vmss-flexible" && {
        virtualMachineScaleSet: { id: sub.path(resourceGroup, SETS, name) },
      }),
      ...(kind === "availability-set" && {
        availabilitySet: { id: sub.path(resourceGroup, "availabilitySets", sub.shout(name)) },
      }),
    },
  };
  const base = merge(vm.request ? merge(vm.request, SECRETS) : launched, own);
  const body = Object.assign(base, { tags: vmTags(group, view, vm) });
  return merge(kind === "standalone" ? merge(body, view.body) : body, vm.body);
}

export function deletionStatus(sub: Subscription, set: Placed, vm: VmView): Json {
  const status = set.resilientDelete ? sub.deleteRetries.status(vm) : "Disabled";
  return { resilientVMDeletionStatus: status };
}

/** The lists that carry power state leave out tags and most of the model. */
export function statusBody(sub: Subscription, resourceGroup: string, vm: VmView): Json {
  return {
    ...resource(sub, resourceGroup, "virtualMachines", vm.name),
    properties: { instanceView: instanceViewBody(vm) },
  };
}

function provisioningOf({ state, powerChange }: VmView): string {
  const isSettled = state === "ready" || state === "failed";
  return isSettled && powerChange ? "Updating" : PROVISIONING[state];
}

export function instanceViewBody(vm: VmView): Json {
  const state = provisioningOf(vm).toLowerCase();
  const error = state === "failed" ? vm.error : undefined;
  const provisioning = {
    code: `ProvisioningState/${state}${error ? `/${error.code}` : ""}`,
    level: state === "failed" ? "Error" : "Info",
    displayStatus: `Provisioning ${state}`,
    message: error?.message,
  };
  const power = { code: `PowerState/${vm.power}`, level: "Info", displayStatus: `VM ${vm.power}` };
  const hostless =
    !vm.hasRun && vm.power === "deallocated" && BEFORE_A_HOST.test(error?.code ?? "");
  const body = {
    computerName: vm.nodeName,
    statuses: vm.power && !hostless ? [provisioning, power] : [provisioning],
  };
  const changes = at(vm.body, "properties.instanceView");
  return isRecord(changes) ? merge(body, changes) : body;
}

export function vmTemplate(
  sub: Subscription,
  group: Placed | undefined,
): { location: string; properties: Json } {
  const model: Model = group?.engine.model ?? {};
  const { configuration } = model;
  const properties = {
    hardwareProfile: { vmSize: sizeOf(group ?? {}, model) },
    storageProfile: storageProfile(model, group),
    osProfile: {
      ...LINUX,
      ...(configuration && { customData: Buffer.from(configuration).toString("base64") }),
    },
    networkProfile: { networkApiVersion: "2022-11-01", ...networkProfile(sub) },
  };
  return structuredClone({ location: sub.location, properties });
}

function vmTags({ kind, name, vmTags }: Placed, view: View, vm: VmView): unknown {
  const retagged = kind === "standalone" && view.tags !== vm.firstTags;
  if (vm.request && !retagged) return vm.request.tags;
  if (kind === "availability-set" || name === "") return vmTags;
  return {
    ...view.tags,
    ...(kind === "standalone" && { poolName: name }),
    ...(kind === "vmss-flexible" && profileTag(vm.model.revision)),
    ...vmTags,
  };
}

function resource(sub: Subscription, resourceGroup: string, type: string, name: string): Json {
  const id = sub.path(resourceGroup, type, name);
  return { name, id, type: `Microsoft.Compute/${type}`, location: sub.location };
}

function networkProfile(sub: Subscription): Json {
  const subnet = { id: sub.path("network", "virtualNetworks", "cluster/subnets/nodes", "Network") };
  const ipConfigurations = [{ name: "primary", properties: { primary: true, subnet } }];
  const nic = { name: "nic", properties: { primary: true, ipConfigurations } };
  return { networkInterfaceConfigurations: [nic] };
}
