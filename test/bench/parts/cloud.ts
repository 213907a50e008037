// The simulator, which has a process to itself so that its work is in nobody's figures.
import {
  type AzureSimulator,
  type Simulator,
  simulateAzure,
  simulateOci,
} from "@nodegroups/testing";
import { type Access, GROUPS, SIZE, type Workload } from "../workload.js";

const OCI_CALLS_A_SECOND = 16;
// Names as long as those that AKS makes, since their length decides the heap and the lookups.
const RESOURCE_GROUP = "MC_platform-production_platform-production-01_eastus2";

let simulator: Simulator;

export async function open(workload: Workload): Promise<Access> {
  const { kind, named, groups = GROUPS, size = SIZE, latencyMs = 50, limiter } = workload;
  const common = { latencyMs, logCalls: false };
  const each = Array.from({ length: groups }, (_, index) => ({
    name: `aks-workload${String(index).padStart(4, "0")}-31415926-vmss`,
    size,
    tags: { autoscale: "true" },
  }));
  const specs = (discovery: string): Access["specs"] =>
    named
      ? { nodes: simulator.groups().map(({ id }) => `0:1000:${id}`) }
      : { autoDiscovery: [discovery] };

  if (kind === "vmss-uniform" || kind === "vmss-flexible") {
    const azure = await simulateAzure({
      ...common,
      resourceGroups: [RESOURCE_GROUP],
      groups: each.map((group) => ({ ...group, kind })),
      throttle: limiter !== undefined,
    });
    simulator = azure;
    return {
      kind,
      specs: specs("label:autoscale=true,min=0,max=1000"),
      url: azure.url,
      azure: { subscriptionId: azure.options.subscriptionId, resourceGroup: RESOURCE_GROUP },
    };
  }

  const oci = await simulateOci({
    ...common,
    groups: each.map((group) => ({ ...group, kind })),
    callsPerSecond: limiter === "token bucket" ? OCI_CALLS_A_SECOND : undefined,
  });
  simulator = oci;
  if (limiter === "fixed window") {
    openWindow();
    setInterval(openWindow, 1000);
  }
  const { compartmentId, clusterId, options } = oci;
  const { auth, region } = options;
  const tags = kind === "node-pool" ? `clusterId:${clusterId},nodepoolTags` : "instancepoolTags";
  const key = { keyId: await auth.getKeyId(), privateKey: auth.getPrivateKey() };
  return {
    kind,
    specs: specs(`compartmentId:${compartmentId},${tags}:autoscale=true,min:0,max:1000`),
    url: oci.url,
    oci: { ...key, region, compartmentId, clusterId },
  };
}

function openWindow(): void {
  simulator.clearFaults();
  simulator.inject({ status: 429, skip: OCI_CALLS_A_SECOND });
}

export function stats(): Simulator["stats"] {
  return { ...simulator.stats };
}

/** The counts since they were last taken. */
export function takeStats(): Simulator["stats"] {
  const taken = stats();
  simulator.clearCalls();
  return taken;
}

export function providerIds(): string[] {
  return simulator.vms().map(({ providerID }) => providerID);
}

export function environment(directory: string): Promise<Record<string, string>> {
  return simulator.environment(directory);
}

/** Another writer adds a node. */
export function grow(index: number): void {
  const group = simulator.groups()[index]!;
  group.resize(group.size + 1);
}

/** Returns its providerID. */
export function addLooseVm(): string {
  return (simulator as AzureSimulator).addVm({ name: "control-plane" }).providerID;
}

/** The cloud takes a node away, as it does a spot VM. */
export function evict(index: number): void {
  simulator.groups()[index]!.vms()[0]!.evict();
}
