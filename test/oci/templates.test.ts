import { inspect } from "node:util";
import { gzipSync } from "node:zlib";
import { parseQuantity } from "@nodegroups/core";
import { describe, expect, test } from "vitest";
import { connect, KINDS, onePool, paths, simulator, TAGS } from "./support.js";

const templateOf = async (options) => (await onePool(options)).group.template();
const withScript = (script) => {
  const metadata = { user_data: Buffer.from(script).toString("base64") };
  return { body: { nodeMetadata: metadata }, launchDetails: { metadata } };
};
const gpuTaint = (key) => [{ key, value: "present", effect: "NoSchedule" }];

describe.each(KINDS)("the template of an empty %s", (kind) => {
  test.each([
    ["VM.Standard.A1.Flex", "4", "arm64"],
    ["VM.Standard.A2.Flex", "8", "arm64"],
    ["VM.Standard.A4.Flex", "8", "arm64"],
    ["VM.Standard.E4.Flex", "8", "amd64"],
  ])("with 4 OCPUs of %s has %s CPUs on %s", async (shape, cpu, arch) => {
    expect(
      await templateOf({ kind, shape, shapeConfig: { ocpus: 4, memoryInGBs: 24 } }),
    ).toMatchObject({
      capacity: { cpu, memory: "23520Mi", pods: "110" },
      labels: { "kubernetes.io/arch": arch },
      taints: [],
    });
  });

  test.each([undefined, { ocpus: 15, memoryInGBs: 240 }])(
    "has an x86 GPU shape's GPUs, with shape config %j",
    async (shapeConfig) => {
      expect(await templateOf({ kind, shape: "VM.GPU.A10.1", shapeConfig })).toMatchObject({
        capacity: { cpu: "30", memory: "240600Mi" },
        allocatable: { "nvidia.com/gpu": "1" },
        labels: { "kubernetes.io/arch": "amd64" },
        taints: gpuTaint("nvidia.com/gpu"),
      });
    },
  );

  test.each([
    ["BM.GPU.GB200.4", "3.1 GHz NVIDIA® Grace™", "4", "arm64"],
    ["BM.GPU.GB300.4", undefined, "4", "arm64"],
    ["VM.New.Flex", "3.0 GHz Ampere® Altra™", "4", "arm64"],
    ["VM.New.Flex", "AmpereOne® M", "8", "arm64"],
    ["BM.GPU.GB900.4", "2.55 GHz AMD EPYC™ 7J13", "8", "amd64"],
    ["VM.New.Flex", undefined, "8", "amd64"],
  ])("with 4 OCPUs of %s, described as %s, has %s on %s", async (shape, text, cpu, arch) => {
    const size = { ocpus: 4, memoryInGBs: 24 };
    const shapes = [{ shape, ...size, processorDescription: text }];
    const sim = await simulator([{ name: "pool", kind, shape, shapeConfig: size }], { shapes });
    const { provider } = connect(sim);
    await provider.refresh();
    expect(await provider.nodeGroups()[0]!.template()).toMatchObject({
      capacity: { cpu },
      labels: { "kubernetes.io/arch": arch },
    });
  });

  describe("reads its cloud-init", () => {
    const script = `#!/bin/bash
      TOKEN=SECRET
      TIER="gold"
      # bash init.sh --kubelet-extra-args "--register-with-taints=old=1:NoSchedule"
      bash init.sh --token SECRET --kubelet-extra-args "--register-with-taints=team=ml:NoSchedule \\
        --node-labels tier=\${TIER},host=$(hostname),zone=$ZONE --max-pods=40"`;
    const base64 = (data) => Buffer.from(data).toString("base64");
    const lines = (data) => base64(data).replace(/.{76}/g, "$&\r\n");
    const withUserData = (data) => {
      const metadata = { user_data: base64(data), "kubelet-extra-args": "--node-labels=own=1" };
      return onePool({ kind, body: { nodeMetadata: metadata }, launchDetails: { metadata } });
    };

    test.each([
      ["as a script", script],
      ["compressed", gzipSync(script)],
      [
        "in a MIME part",
        gzipSync(`--b\r\nContent-Transfer-Encoding: base64\r\n\r\n${lines(script)}\r\n--b--`),
      ],
      [
        "in a file",
        `#cloud-config\nwrite_files:\n- content: ${base64(gzipSync(script))}\n  path: /a`,
      ],
    ])("%s", async (_, data) => {
      const { group, logs, report } = await withUserData(data);
      const template = await group.template();
      expect(template).toMatchObject({
        taints: [{ key: "team", value: "ml", effect: "NoSchedule" }],
        labels: { tier: "gold", own: "1" },
        capacity: { pods: "40" },
      });
      expect(inspect([template, logs, report], { depth: 9 })).not.toMatch(/SECRET|\$|init\.sh/);
    });

    test.each([
      ["is cut short", gzipSync(script).subarray(0, 30)],
      ["unpacks to too much", gzipSync(script + " ".repeat(20_000_000))],
    ])("and does without one that %s", async (_, data) => {
      const { group } = await withUserData(data);
      expect(await group.template()).toMatchObject({ taints: [], labels: { own: "1" } });
    });
  });

  test("scales a flexible shape's default memory to its OCPUs", async () => {
    const { capacity } = await templateOf({ kind, shapeConfig: { ocpus: 3 } });
    expect(capacity).toMatchObject({ cpu: "6", memory: "47640Mi" });
  });

  test.each([
    [undefined, "", "30Gi"],
    [undefined, "# /usr/libexec/oci-growfs -y", "30Gi"],
    [undefined, "#cloud-config\ngrowpart:\n  mode: 'off'", "30Gi"],
    [undefined, "/usr/libexec/oci-growfs -y", "60Gi"],
    [undefined, "#cloud-config\ngrowpart:\n  mode: auto", "60Gi"],
    ["85Gi", "", "85Gi"],
    ["plenty", "", "30Gi"],
  ])(
    "with a 100 GB boot volume, storage tag %s and script %j has %s",
    async (tag, script, storage) => {
      const tags = { ...TAGS, "cluster-autoscaler/node-ephemeral-storage": tag };
      const { allocatable } = await templateOf({ kind, tags, ...withScript(script) });
      expect(allocatable["ephemeral-storage"]).toBe(storage);
    },
  );

  // Nodes that users have published: the first four in oracle/karpenter-provider-oci issue 7.
  test.each([
    ["A1", 2, 8, "capacity", "memory", "7657Mi"],
    ["A1", 4, 12, "capacity", "memory", "11669Mi"],
    ["A1", 5, 50, "capacity", "memory", "49825Mi"],
    ["A1", 8, 128, "capacity", "memory", "128292Mi"],
    ["E4", 12, 24, "allocatable", "memory", "19.98Gi"],
    ["E4", 12, 24, "allocatable", "cpu", "23763m"],
    ["E4", 8, 32, "allocatable", "memory", "28.1Gi"],
    ["E4", 8, 32, "allocatable", "cpu", "15783m"],
  ])(
    "on %s with %i OCPUs and %i GB has a %s %s just under a real node's %s",
    async (series, ocpus, memoryInGBs, part, resource, real) => {
      const template = await templateOf({
        kind,
        shape: `VM.Standard.${series}.Flex`,
        shapeConfig: { ocpus, memoryInGBs },
        ...withScript("bash /etc/oke/oke-install.sh"),
      });
      const share = parseQuantity(template[part][resource]) / parseQuantity(real);
      expect(share).toBeLessThanOrEqual(1);
      expect(share).toBeGreaterThan(0.96);
    },
  );

  test.each(["VM.Standard.E4.Flex", "VM.Standard2.4"])(
    "on %s has its place's labels",
    async (shape) => {
      const placement = [{ availabilityDomain: "Sims:PHX-AD-1", faultDomains: ["FAULT-DOMAIN-2"] }];
      const body = {
        nodeConfigDetails: { placementConfigs: placement },
        placementConfigurations: placement,
      };
      expect((await templateOf({ kind, shape, body })).labels).toMatchObject({
        "oci.oraclecloud.com/fault-domain": "FAULT-DOMAIN-2",
        "node.kubernetes.io/instance-type": shape,
        "topology.kubernetes.io/zone": "PHX-AD-1",
        "failure-domain.beta.kubernetes.io/zone": "PHX-AD-1",
        "topology.kubernetes.io/region": "phx",
        "kubernetes.io/os": "linux",
      });
    },
  );

  test("names a shape that OCI does not list", async () => {
    await expect(templateOf({ kind, shape: "VM.Retired.1" })).rejects.toThrow(/"VM.Retired.1"/);
  });
});

test("pools share one read of a shape, and AMD's GPUs have their own resource", async () => {
  const shape = { shape: "BM.GPU.MI300X.8", ocpus: 112, memoryInGBs: 2048, gpus: 8 };
  const sim = await simulator(
    KINDS.map((kind) => ({ name: kind, kind, shape: shape.shape })),
    { shapes: [shape] },
  );
  const { provider } = connect(sim);
  await provider.refresh();
  expect(await Promise.all(provider.nodeGroups().map((group) => group.template()))).toMatchObject(
    Array(2).fill({ capacity: { "amd.com/gpu": "8" }, taints: gpuTaint("amd.com/gpu") }),
  );
  expect(paths(sim).filter((path) => path === "/shapes")).toHaveLength(1);
});

describe("a node pool's template", () => {
  test("follows its labels and kubelet arguments", async () => {
    const args =
      "--register-with-taints 'bad,team=ml:NoSchedule' --node-labels=tier=gold --max-pods=50 " +
      "--kube-reserved=cpu=200m,memory=1Gi";
    const { pool, provider, group } = await onePool({
      body: {
        initialNodeLabels: [{ key: "name", value: "pool" }],
        nodeMetadata: { "kubelet-extra-args": args },
      },
    });
    expect(await group.template()).toMatchObject({
      labels: { name: "pool", tier: "gold" },
      taints: [{ key: "team", value: "ml", effect: "NoSchedule" }],
      capacity: { cpu: "4", memory: "15480Mi", pods: "50" },
      allocatable: { cpu: "3700m", memory: "14256Mi" },
    });
    pool.update({ body: { nodeMetadata: { "kubelet-extra-args": "" } } });
    await provider.refresh({ full: true });
    expect((await group.template()).taints).toEqual([]);
  });

  test.each([
    [62, "62"],
    [undefined, "31"],
  ])("with VCN-native networking and maxPodsPerNode %s holds %s", async (maxPodsPerNode, pods) => {
    const nodePoolPodNetworkOptionDetails = { cniType: "OCI_VCN_IP_NATIVE", maxPodsPerNode };
    const body = { nodeConfigDetails: { nodePoolPodNetworkOptionDetails } };
    expect((await templateOf({ body })).capacity.pods).toBe(pods);
  });

  test.each([
    [8, "--max-pods=256", "256"],
    [8, "", "110"],
    [2, "--max-pods=256", "64"],
  ])("with %i secondary VNICs of 32 addresses and flags %j holds %s", async (count, args, pods) => {
    const vnic = (at) => ({ ipCount: 32, applicationResources: [at === 0 ? "front" : "back"] });
    const body = {
      secondaryVnics: Array.from({ length: count }, (_, at) => ({ createVnicDetails: vnic(at) })),
      nodeConfigDetails: { nodePoolPodNetworkOptionDetails: { cniType: "OCI_VCN_IP_NATIVE" } },
      nodeMetadata: { "kubelet-extra-args": args },
    };
    expect(await templateOf({ body })).toMatchObject({
      allocatable: {
        pods,
        "oke-application-resource.oci.oraclecloud.com/front": "32",
        "oke-application-resource.oci.oraclecloud.com/back": `${32 * (count - 1)}`,
      },
      taints: [{ key: "oci.oraclecloud.com/application-resource-only", effect: "NoSchedule" }],
    });
  });

  test("has no taint for secondary VNICs without application resources", async () => {
    const body = { secondaryVnics: [{ createVnicDetails: { ipCount: 16 } }] };
    expect(await templateOf({ body })).toMatchObject({ capacity: { pods: "16" }, taints: [] });
  });

  test("is on demand if its first placement is", async () => {
    const placementConfigs = [
      { availabilityDomain: "x:AD-1" },
      { availabilityDomain: "x:AD-2", preemptibleNodeConfig: {} },
    ];
    const { group } = await onePool({ body: { nodeConfigDetails: { placementConfigs } } });
    expect([group.spot, (await group.template()).taints]).toEqual([false, []]);
  });

  test("marks preemptible nodes", async () => {
    const preemptibleNodeConfig = { preemptionAction: { type: "TERMINATE" } };
    const body = { nodeConfigDetails: { placementConfigs: [{ preemptibleNodeConfig }] } };
    const { group } = await onePool({ body });
    const key = "oci.oraclecloud.com/oke-is-preemptible";
    expect(group.spot).toBe(true);
    expect(await group.template()).toMatchObject({
      labels: { [key]: "true" },
      taints: [{ key, effect: "NoSchedule" }],
    });
  });

  test.each([
    ["us-ashburn-1", "iad"],
    ["sa-saopaulo-1", "sa-saopaulo-1"],
  ])("in %s has region %s", async (region, label) => {
    const { labels } = await templateOf({ id: `ocid1.nodepool.oc1.${region}.a` });
    expect(labels["topology.kubernetes.io/region"]).toBe(label);
  });
});

describe("an instance pool's template", () => {
  const kind = "instance-pool";
  test.each([
    [{ shapeConfig: { ocpus: undefined, vcpus: 6 } }, "6"],
    [{ platformConfig: { type: "AMD_VM", isSymmetricMultiThreadingEnabled: false } }, "2"],
    [{ platformConfig: { type: "GENERIC_BM", percentageOfCoresEnabled: 50 } }, "2"],
  ])("with %j has %s CPUs", async (launchDetails, cpu) => {
    expect((await templateOf({ kind, launchDetails })).capacity.cpu).toBe(cpu);
  });

  test.each([
    [{}, { cpu: "4", memory: "15380Mi" }],
    [{ apiserver_host: "10.0.0.1" }, { cpu: "3815m", memory: "12617Mi" }],
  ])("has OKE's reservations only if it joins OKE: %j", async (metadata, allocatable) => {
    expect(await templateOf({ kind, launchDetails: { metadata } })).toMatchObject({ allocatable });
  });

  test("reads the metadata that Oracle's Terraform module sets", async () => {
    const metadata = { "oke-initial-node-labels": "a=1,b=2", "oke-max-pods": "40" };
    expect(await templateOf({ kind, launchDetails: { metadata } })).toMatchObject({
      labels: { a: "1", b: "2" },
      capacity: { pods: "40" },
    });
  });

  test("promises only what all of its launch options have", async () => {
    const sim = await simulator([{ name: "pool", kind, size: 1 }]);
    const options = ["VM.GPU.A10.1", "VM.Standard2.4"].map((shape) => ({
      launchDetails: { shape },
    }));
    const body = { instanceDetails: { instanceType: "instance_options", options } };
    sim.inject({ path: "/instanceConfigurations/", status: 200, body });
    const { provider } = connect(sim);
    await provider.refresh();
    const [group] = provider.nodeGroups();
    const { capacity, labels, taints } = await group!.template();
    expect(capacity).toEqual({
      cpu: "8",
      memory: "59700Mi",
      pods: "110",
      "ephemeral-storage": "30Gi",
    });
    expect(taints).toEqual(gpuTaint("nvidia.com/gpu"));
    expect(labels["kubernetes.io/arch"]).toBe("amd64");
    expect(labels).not.toHaveProperty(["node.kubernetes.io/instance-type"]);
  });
});
