import { describe, expect, test } from "vitest";
import { outwait } from "../support/settle.js";
import { connect, KINDS, simulate, start, TAGS } from "./setup.js";

const workers = (size: number, more = {}) => ({
  groups: [{ name: "workers", size, tags: TAGS, ...more }],
});
const node = (providerID: string, ageMs = 3_600_000) => ({
  metadata: { creationTimestamp: new Date(Date.now() - ageMs) },
  spec: { providerID },
});

describe("lost nodes", () => {
  test("a throttled read never feeds a scale-up", async () => {
    const { sim, group } = await start(workers(200));
    sim.inject({ method: "GET", status: 429, retryAfterSeconds: 1200 });
    await expect(group("workers").increaseSize(4)).rejects.toMatchObject({
      code: "throttled",
      retryAfterMs: 1_200_000,
    });

    const restarted = connect(sim).provider;
    expect((await restarted.refresh()).complete).toBe(false);
    expect(restarted.nodeGroups()).toEqual([]);
    expect(sim.writes()).toEqual([]);
    expect(sim.group("workers").vms()).toHaveLength(200);
  });

  test("a scale set without a capacity keeps its last size, and is not written", async () => {
    const { sim, provider, group } = await start(workers(5));
    sim.group("workers").update({ body: { sku: { capacity: null } } });
    expect((await provider.refresh()).problems[0]?.message).toMatch(/no sku.capacity/);
    expect(group("workers").targetSize()).toBe(5);
    await expect(group("workers").increaseSize(1)).rejects.toMatchObject({ code: "unavailable" });
    expect(sim.writes()).toEqual([]);
  });

  test.each(KINDS)("letter case does not hide a node of kind %s", async (kind) => {
    const { sim, provider } = await start({ resourceGroups: ["My-Rg"], ...workers(1, { kind }) });
    const { providerID } = sim.vms()[0]!;
    expect(providerID).toContain("/resourceGroups/my-rg/");
    const spellings = ["my-rg", "MY-RG", "My-Rg"].map((rg) => providerID.replace("my-rg", rg));
    for (const id of [...spellings, providerID.toUpperCase(), providerID.toLowerCase()]) {
      expect(provider.resolve(id)).toMatchObject({ instance: { id: providerID } });
    }
  });

  test("a young Node whose VM is not listed yet is not gone", async () => {
    const { sim, provider } = await start(workers(1));
    sim.group("workers").behave({ lagMs: Number.POSITIVE_INFINITY });
    const { providerID } = sim.group("workers").addVm();
    await expect(provider.instanceStatus(node(providerID, 5000))).rejects.toMatchObject({
      code: "unavailable",
    });
    sim.group("workers").behave({ lagMs: 0 });
    expect(await provider.instanceStatus(node(providerID, 5000))).toBe("running");
  });
});

describe("mixed clusters", () => {
  test("an OpenShift VM has no group, has a status, and a refusal is not retried", async () => {
    const { sim, provider } = await start({ vms: [{ name: "master-1" }] });
    const { providerID } = sim.vms()[0]!;
    expect(provider.resolve(providerID)).toMatchObject({
      reason: "not-in-a-group",
      message: expect.stringContaining("poolName"),
    });
    expect(await provider.instanceStatus(providerID)).toBe("running");

    sim.inject({ method: "write", status: 403, code: "DenyAssignmentAuthorizationFailed" });
    await expect(provider.powerOff(providerID)).rejects.toMatchObject({
      code: "permission-denied",
      cloudCode: "DenyAssignmentAuthorizationFailed",
    });
    expect(sim.writes()).toHaveLength(1);
  });

  test("the kind is decided for each node, and asking costs no list", async () => {
    const groups = KINDS.map((kind) => ({ name: kind, kind, size: 1, tags: TAGS }));
    const { sim, provider } = await start({ groups });
    const nodes = KINDS.map((kind) => node(sim.group(kind).vms()[0]!.providerID));
    expect(nodes.map((one) => provider.nodeGroupForNode(one)?.kind)).toEqual(KINDS);

    sim.group("standalone").vms()[0]!.evict();
    sim.group("availability-set").vms()[0]!.set({ power: "deallocated" });
    sim.clearCalls();
    for (let round = 0; round < 2; round++) {
      const statuses = await Promise.all(nodes.map((one) => provider.instanceStatus(one)));
      expect(statuses).toEqual(["running", "running", "stopped", "gone"]);
    }
    expect(sim.calls.filter(({ path }) => !path.endsWith("/instanceView"))).toEqual([]);
  });

  test("a foreign node has no group, and costs no call", async () => {
    const { sim, provider } = await start(workers(1));
    const unmanaged = {
      metadata: { labels: { "kubernetes.azure.com/managed": "false" } },
      spec: { providerID: sim.vms()[0]!.providerID },
    };
    sim.clearCalls();
    for (const ref of [{}, node(""), "rke2://worker1", "azure://virtual-node", unmanaged]) {
      expect(provider.nodeGroupForNode(ref)).toBeUndefined();
      expect(await provider.instanceStatus(ref)).toBe("unmanaged");
    }
    expect(sim.calls).toEqual([]);
  });
});

describe("scale-up failures", () => {
  const cases = [false, true].flatMap((leavesFailed) =>
    (["vmss-uniform", "vmss-flexible"] as const).map((kind) => ({ kind, leavesFailed })),
  );
  test.each(cases)(
    "a late allocation failure shows and can be withdrawn: $kind, Failed VM $leavesFailed",
    async ({ kind, leavesFailed }) => {
      const code = "OverconstrainedAllocationRequest";
      const behaviour = { launchFailure: { code, leavesFailed } };
      const { sim, provider, group } = await start(workers(1, { kind, behaviour }));
      await group("workers").increaseSize(2);
      await provider.refresh();
      const failed = group("workers")
        .instances()
        .filter(({ error }) => error);
      const expected = { state: "creating", error: { code, outOfResources: true } };
      expect(failed).toMatchObject([expected, expected]);

      await group("workers").deleteNodes(failed.map(({ id }) => id));
      expect(group("workers").targetSize()).toBe(1);
      await outwait(provider);
      const gap = kind === "vmss-flexible" && !leavesFailed ? 2 : 0;
      expect([group("workers").targetSize(), sim.group("workers").size]).toEqual([1, 1 + gap]);
      expect(sim.unnamedRemovals).toEqual([]);
    },
  );

  test.each([
    ["the set's instance view", "ZonalAllocationFailed", true],
    ["its state alone", "ProvisioningFailed", false],
  ])("after a restart the failure is rebuilt from %s", async (_, code, outOfResources) => {
    const { sim, group } = await start(workers(1, { behaviour: { launchFailure: {} } }));
    await group("workers").increaseSize(1);
    sim.inject({
      path: /workers\/instanceView$/,
      status: outOfResources ? 200 : 400,
      body: { statuses: outOfResources ? [{ code: `ProvisioningState/failed/${code}` }] : [] },
    });
    const report = await connect(sim).provider.refresh();
    expect(report.complete).toBe(true);
    expect(report.groups[0]?.instances.flatMap(({ error }) => error ?? [])).toMatchObject([
      { code, outOfResources },
    ]);
  });

  test("quota refuses the whole request, with its figures and no retry", async () => {
    const { sim, group } = await start(
      workers(1, { vmSize: "Standard_D8s_v3", behaviour: { quota: 2 } }),
    );
    await expect(group("workers").increaseSize(8)).rejects.toMatchObject({
      code: "out-of-resources",
      cloudCode: "OperationNotAllowed",
      quota: { limit: 16, usage: 8, required: 64 },
    });
    expect(group("workers").targetSize()).toBe(1);
    expect(sim.writes()).toHaveLength(1);
  });

  test("a pre-empted delete is sent again, and lowers the target once", async () => {
    const behaviour = { operationMs: Number.POSITIVE_INFINITY, preempts: "dropped" };
    const { sim, provider, group } = await start(workers(3, { behaviour }));
    const victim = sim.vms()[0]!;
    await group("workers").deleteNodes([victim.providerID]);
    await group("workers").increaseSize(1);
    for (let round = 0; round < 4; round++) {
      sim.finish();
      await provider.refresh();
    }
    expect(victim.state).toBe("gone");
    expect(sim.writes().filter(({ method }) => method === "POST")).toHaveLength(2);
    expect(group("workers").targetSize()).toBe(3);
    expect(sim.vms()).toHaveLength(3);
    expect(sim.unnamedRemovals).toEqual([]);
  });

  test("a stuck delete is not repeated, and does not block growth", async () => {
    const { sim, provider, group } = await start(workers(3, { behaviour: { deletes: "stick" } }));
    const { providerID } = sim.vms()[0]!;
    await group("workers").deleteNodes([providerID]);
    await provider.refresh();
    await group("workers").deleteNodes([providerID]);
    await group("workers").increaseSize(2);
    expect(sim.writes().map(({ method }) => method)).toEqual(["POST", "PATCH"]);
    expect(group("workers").targetSize()).toBe(4);
  });
});

describe("scale from zero", () => {
  test("an empty Arm set promises arm64", async () => {
    const { group } = await start(workers(0, { vmSize: "Standard_D4ps_v5" }));
    expect((await group("workers").template()).labels["kubernetes.io/arch"]).toBe("arm64");
  });

  test("sizes come from the SKU API, a mix promises its least, an unknown one fails alone", async () => {
    const vmSizes = [{ name: "Standard_D8s_v3" }, { name: "Standard_E4s_v6" }];
    const sim = await simulate({
      skus: [{ name: "Standard_E4s_v6", capabilities: { vCPUs: "4", MemoryGB: "48" } }],
      groups: [
        { name: "new", tags: TAGS, vmSize: "Standard_E4s_v6" },
        {
          name: "mix",
          tags: TAGS,
          vmSize: "Mix",
          body: { properties: { skuProfile: { vmSizes } } },
        },
        { name: "odd", tags: TAGS, vmSize: "Standard_Z9" },
      ],
    });
    const { provider, group } = connect(sim);
    await provider.refresh();
    await expect(group("odd").template()).rejects.toThrow(/Standard_Z9.*eastus2/);
    expect((await group("new").template()).capacity).toMatchObject({ cpu: "4", memory: "46929Mi" });
    const mix = await group("mix").template();
    expect(mix.capacity).toMatchObject({ cpu: "4", memory: "31201Mi" });
    expect(mix.labels).not.toHaveProperty(["node.kubernetes.io/instance-type"]);
    expect(sim.calls.filter(({ path }) => path.endsWith("/skus"))).toHaveLength(1);
  });
});
