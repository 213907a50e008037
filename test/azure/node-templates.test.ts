import { amountOf } from "@nodegroups/core/driver";
import { expect, test } from "vitest";
import { KINDS, start, TAGS } from "./setup.js";

const T = "k8s.io_cluster-autoscaler_node-template_";

async function groupOf(options: object, skus: any[] = []) {
  const { tags, ...rest } = options as any;
  const groups = [{ name: "w", size: 1, tags: { ...TAGS, ...tags }, ...rest }];
  return (await start({ groups, skus })).group("w");
}

test.each(KINDS)("kind %s has a whole template", async (kind) => {
  const group = await groupOf({
    kind,
    tags: {
      poolName: "w",
      "not a label": "x",
      "kubernetes.io_os": "raw",
      [`${T}label_example.com_my~2key`]: "v",
      [`${T}taint_example.com_gpu`]: "true:NoSchedule",
      [`${T}taint_bare`]: ":NoExecute",
      [`${T}taint_noeffect`]: "true",
      [`${T}resources_example.com_dongle`]: "2",
      [`${T}resources_memory`]: "7Gi",
      [`${T}resources_cpu`]: "many",
    },
  });
  const { labels, taints, capacity, allocatable } = await group.template();
  expect(labels).toMatchObject({
    autoscale: "true",
    "example.com/my_key": "v",
    "kubernetes.io/os": "linux",
    "kubernetes.io/arch": "amd64",
    "node.kubernetes.io/instance-type": "Standard_D2s_v3",
    "topology.kubernetes.io/region": "eastus2",
    "topology.kubernetes.io/zone": "0",
    "topology.disk.csi.azure.com/zone": "",
    agentpool: "w",
    "kubernetes.azure.com/agentpool": "w",
    "kubernetes.azure.com/storageprofile": "managed",
    "kubernetes.azure.com/storagetier": "Premium_LRS",
  });
  expect(labels).not.toHaveProperty(["not a label"]);
  expect(taints).toEqual([
    { key: "example.com/gpu", value: "true", effect: "NoSchedule" },
    { key: "bare", value: "", effect: "NoExecute" },
  ]);
  expect(capacity).toEqual({
    cpu: "2",
    memory: "7Gi",
    pods: "110",
    "ephemeral-storage": "124805Mi",
    "example.com/dongle": "2",
  });
  expect(allocatable).toEqual({ ...capacity, "ephemeral-storage": "115020288Ki" });
});

const FPGA = "xilinx.com/fpga-xilinx_u250_gen3x16_xdma_shell_2_1-0";
const accelerated = (name: string) => ({
  name,
  capabilities: { vCPUs: "4", MemoryGB: "14", GPUs: "1" },
});

test.each([
  ["Standard_DS1_v2", { memory: "3184Mi" }, undefined],
  ["Standard_B1ls", { memory: "384Mi" }, undefined],
  ["Standard_E8-4ds_v4", { cpu: "4" }, undefined],
  ["standard_d4s_v3_Promo", { cpu: "4" }, undefined],
  ["Standard_NC6s_v3", { "nvidia.com/gpu": "1" }, "nvidia"],
  ["Standard_NV4as_v4", { "amd.com/gpu": "1" }, undefined],
  ["Standard_NP10s", { [FPGA]: "1" }, undefined],
])("%s has %j", async (vmSize, resources, accelerator) => {
  const skus = ["Standard_NV4as_v4", "Standard_NP10s"].map(accelerated);
  const { capacity, labels } = await (await groupOf({ vmSize }, skus)).template();
  expect(capacity).toMatchObject(resources);
  expect(labels["kubernetes.azure.com/accelerator"]).toBe(accelerator);
});

test("zones, spot, Windows and an ephemeral disk come from the profile", async () => {
  const virtualMachineProfile = {
    osProfile: { windowsConfiguration: {} },
    storageProfile: { osDisk: { diffDiskSettings: { option: "Local" } } },
  };
  const body = { properties: { virtualMachineProfile } };
  const group = await groupOf({ zones: ["3", "2"], spot: true, body });
  expect([group.zones, group.spot]).toEqual([["eastus2-2", "eastus2-3"], true]);
  expect((await group.template()).labels).toMatchObject({
    "topology.kubernetes.io/zone": "eastus2-2",
    "topology.disk.csi.azure.com/zone": "eastus2-2",
    "kubernetes.io/os": "windows",
    storageprofile: "ephemeral",
  });
});

test("kubelet reservations that a tag declares come off allocatable", async () => {
  const args = "--kube-reserved=cpu=100m,memory=1Gi --max-pods=30";
  const { capacity, allocatable } = await (
    await groupOf({ tags: { "kubelet-extra-args": args } })
  ).template();
  expect(capacity).toMatchObject({ cpu: "2", memory: "7608Mi", pods: "30" });
  expect(allocatable).toMatchObject({ cpu: "1900m", memory: "6484Mi" });
});

const profile = (virtualMachineProfile) => ({ properties: { virtualMachineProfile } });
const addresses = (count: number) =>
  profile({
    networkProfile: {
      networkInterfaceConfigurations: [{ properties: { ipConfigurations: Array(count).fill({}) } }],
    },
  });

// From the output of `kubectl describe node` that users of AKS have published. The version is one
// that has the rule which the figures follow. Each had a disk of 128 GiB.
test.each([
  [2, 7, "1.27", 110, "7116264Ki", "1900m", "4670952Ki"],
  [2, 8, "1.32", 110, "8129936Ki", "1900m", "5930384Ki"],
  [4, 32, "1.30", 250, "32865016Ki", "3860m", "27591416Ki"],
  [8, 32, "1.27", 110, "32863116Ki", "7820m", "28362636Ki"],
  [24, 220, "1.24", 30, "226783616Ki", "23660m", "214314368Ki"],
])(
  "an AKS node of %i vCPUs and %i GiB on %s is promised a little less than it has",
  async (cpus, gib, version, pods, memory, cpu, allocatableMemory) => {
    const sku = { name: "Standard_X", capabilities: { vCPUs: `${cpus}`, MemoryGB: `${gib}` } };
    const tags = { "aks-managed-orchestrator": `Kubernetes:${version}.1` };
    const body = pods === 30 ? addresses(31) : undefined;
    const group = await groupOf({ vmSize: sku.name, tags, body }, [sku]);
    const { capacity, allocatable } = await group.template();
    expect(allocatable.cpu).toBe(cpu);
    expect(Number(allocatable.pods)).toBe(Math.min(pods, 110));
    for (const [promised, real] of [
      [capacity.memory, memory],
      [allocatable.memory, allocatableMemory],
      [capacity["ephemeral-storage"], "129886128Ki"],
      [allocatable["ephemeral-storage"], "119703055367"],
    ]) {
      const share = amountOf(promised)! / amountOf(real)!;
      expect(share).toBeLessThanOrEqual(1);
      expect(share).toBeGreaterThan(0.9);
    }
  },
);

test("on AKS, tags beat the reservations that are assumed", async () => {
  const tags = {
    "aks-managed-poolName": "w",
    [`${T}resources_memory`]: "6Gi",
    "kubelet-extra-args": "--kube-reserved=cpu=10m",
  };
  const { allocatable } = await (await groupOf({ tags })).template();
  expect(allocatable).toMatchObject({ cpu: "1990m", memory: "6Gi" });
});

test.each([
  ["Standard_D8s_v3", { vCPUsAvailable: 2 }, "2"],
  ["Standard_D8s_v3", { vCPUsPerCore: 1 }, "4"],
  ["Standard_D8s_v3", { vCPUsPerCore: 2 }, "8"],
  ["Standard_D8s_v3", { vCPUsAvailable: 4, vCPUsPerCore: 1 }, "4"],
  ["Standard_D4ps_v5", { vCPUsPerCore: 1 }, "4"],
])("%s held to %j has %s CPUs", async (vmSize, vmSizeProperties, cpu) => {
  const body = profile({ hardwareProfile: { vmSizeProperties } });
  expect((await (await groupOf({ vmSize, body })).template()).capacity.cpu).toBe(cpu);
});

test.each([
  ["RedHat", "RHEL", "9-lvm-gen2", 8],
  ["Oracle", "Oracle-Linux", "ol94-lvm-gen2", 8],
  ["RedHat", "RHEL", "7-RAW", 30],
  ["OpenLogic", "CentOS", "7.5", 30],
  ["microsoftwindowsdesktop", "windows-10", "win10-22h2-avd-g2", 127],
  ["microsoftsqlserver", "sql2022-ws2022", "enterprise-gen2", 127],
  ["MicrosoftWindowsServer", "WindowsServer", "2022-datacenter", 127],
  ["MicrosoftWindowsServer", "WindowsServer", "2022-datacenter-smalldisk", 30],
])("%s's image does not grow to fill its disk", async (publisher, offer, sku, gib) => {
  const imageReference = { publisher, offer, sku };
  const body = profile({ storageProfile: { imageReference, osDisk: { diskSizeGB: 512 } } });
  const { capacity } = await (await groupOf({ body })).template();
  expect(amountOf(capacity["ephemeral-storage"])).toBeLessThan(gib * 2 ** 30);
  expect(amountOf(capacity["ephemeral-storage"])).toBeGreaterThan(0.8 * gib * 2 ** 30);
});

test.each([
  [{ includeZones: ["3", "2"] }, ["eastus2-2", "eastus2-3"]],
  [{ excludeZones: ["1", "2"] }, ["eastus2-3"]],
])("a set whose zone Azure chooses (%j) is in one of those", async (choice, zones) => {
  const group = await groupOf({ body: { placement: { zonePlacementPolicy: "Auto", ...choice } } });
  expect(group.zones).toEqual(zones);
  expect((await group.template()).labels["topology.kubernetes.io/zone"]).toBe(zones[0]);
});

test("autoscaling options come from tags, and an invalid one is left out", async () => {
  const group = await groupOf({
    tags: {
      [`${T}autoscaling-options_scaledownutilizationthreshold`]: "0.3",
      [`${T}autoscaling-options_scaledowngpuutilizationthreshold`]: "",
      [`${T}autoscaling-options_scaleDownUnneededTime`]: "1h30m",
      [`${T}autoscaling-options_scaledownunreadytime`]: "10",
    },
  });
  expect(group.autoscalingOptions).toEqual({
    scaleDownUtilizationThreshold: 0.3,
    scaleDownUnneededTimeMs: 5_400_000,
  });
});

test("a pool's next node looks like its VM template, not like its VMs", async () => {
  const { group } = await start(
    { groups: [{ name: "w", kind: "standalone", size: 1, tags: TAGS }] },
    (sim) => {
      const body = { ...sim.vmTemplate(), tags: { [`${T}label_a`]: "b" } };
      body.properties.hardwareProfile = { vmSize: "Standard_D8s_v5" };
      return { azure: { vmTemplates: { w: () => body } } };
    },
  );
  expect(await group("w").template()).toMatchObject({ capacity: { cpu: "8" }, labels: { a: "b" } });
});

test("an empty availability set without a VM template has no template", async () => {
  const group = await groupOf({ kind: "availability-set", size: 0 });
  await expect(group.template()).rejects.toMatchObject({ code: "unsupported" });
});
