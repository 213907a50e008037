import { readFileSync } from "node:fs";
import { azure } from "@nodegroups/azure";
import { type AzureSimulatorOptions, simulateAzure } from "@nodegroups/testing";
import { describe, expect, test } from "vitest";
import { sample } from "../support/samples.js";
import { manage, skip } from "./estates.js";

async function start(options: AzureSimulatorOptions, providerOptions = {}) {
  const sim = await simulateAzure(options);
  const driver = azure({ ...sim.options, env: {} });
  return { sim, ...(await manage(driver, sim, sim.groups(), providerOptions)) };
}

const mix = (...sizes: string[]) => ({
  sku: { name: "Mix" },
  properties: { skuProfile: { vmSizes: sizes.map((name) => ({ name })) } },
});

test.each([
  ["cores", 9, [2, 19]],
  ["standardDSv3Family", 7, [2, 19]],
  ["lowPriorityCores", 7, [19, 2]],
  ["virtualMachines", 5, [2, 2]],
])("%s limits the groups that draw on it", async (name, limit, expected) => {
  const { headroom } = await start({
    quotas: { [name]: limit },
    pageSize: 3,
    groups: [
      { name: "regular", size: 1 },
      { name: "spot", size: 1, spot: true },
    ],
    vms: [
      { name: "other", body: { properties: { hardwareProfile: { vmSize: "Standard_D2s_v5" } } } },
    ],
  });
  const both = [await headroom("regular"), await headroom("spot")];
  expect(both.map(({ nodes }) => nodes)).toEqual(expected);
  expect(both.find(({ nodes }) => nodes === 2)?.message).toContain(`the ${name} quota of eastus2`);
});

test("a standby pool's ready VMs add to the quota, and resolve to no group", async () => {
  const groups = [{ name: "web", kind: "vmss-flexible", size: 1 }] as const;
  const { sim, provider, headroom } = await start({ quotas: { cores: 8 }, groups });
  const body = { properties: { instanceView: { isVMInStandbyPool: true } } };
  const [ready, , creating] = [1, 2, 3].map(() => sim.group("web").addVm({ body }));
  creating.set({ state: "creating" });
  await provider.refresh();
  expect(await headroom("web")).toMatchObject({ nodes: 2, limitedBy: "quota" });
  expect(provider.resolve(ready.providerID)).toMatchObject({ reason: "not-in-a-group" });

  ready.set({ body: { properties: { instanceView: { isVMInStandbyPool: false } } } });
  await provider.refresh({ full: true });
  expect(provider.resolve(ready.providerID)).toMatchObject({ group: { id: "web" } });
  expect((await headroom("web")).nodes).toBe(1);
});

test.each([
  { proximityPlacementGroup: { id: "near" } },
  { singlePlacementGroup: true },
  { additionalCapabilities: { ultraSSDEnabled: true } },
])("a stock-out under %j holds back no group without that", async (properties) => {
  const pinned = { name: "pinned", body: { properties }, behaviour: { launchFailure: {} } };
  const { group, headroom } = await start({ groups: [pinned, { name: "free" }] });
  await group("pinned").increaseSize(1);
  await group("pinned").settled();
  expect((await headroom("pinned")).limitedBy).toBe("shortage");
  expect((await headroom("free")).limitedBy).toBe("max-size");
});

test("a write counts against the regional quota of a group in another family", async () => {
  const groups = [{ name: "small" }, { name: "large", vmSize: "Standard_D8s_v5" }];
  const { headroom, group } = await start({ quotas: { cores: 20 }, groups });
  expect((await headroom("small")).nodes).toBe(10);
  await group("large").increaseSize(2);
  expect((await headroom("small")).nodes).toBe(2);
});

test("usage that lags does not hand a write back, nor hide freed quota for over a minute", async () => {
  const { sim, headroom, group } = await start({ groups: [{ name: "a" }, { name: "b" }] });
  const value = [{ name: { value: "cores" }, limit: 10, currentValue: 0 }];
  sim.inject({ path: "/usages", status: 200, body: { value } });
  await headroom("b");
  skip(50_000);
  await group("a").increaseSize(3);
  await group("a").settled();
  skip(20_000);
  expect((await headroom("b")).nodes).toBe(2);
  skip(41_000);
  expect((await headroom("b")).nodes).toBe(5);
});

test("a launch that fails gives its quota back", async () => {
  const { headroom, group } = await start({
    quotas: { cores: 10 },
    groups: [
      { name: "a", zones: ["1"], behaviour: { launchFailure: {} } },
      { name: "b", zones: ["2"] },
    ],
  });
  await headroom("b");
  await group("a").increaseSize(5);
  expect((await headroom("b")).nodes).toBe(0);
  await group("a").settled();
  expect((await headroom("b")).nodes).toBe(5);
});

test("a refusal for quota has it read again", async () => {
  const { sim, headroom, group } = await start({ groups: [{ name: "a" }] });
  await headroom("a");
  sim.setQuotas({ cores: 2 });
  await expect(group("a").increaseSize(2)).rejects.toMatchObject({ quota: { limit: 2 } });
  expect(await headroom("a")).toMatchObject({ nodes: 1, limitedBy: "quota" });
});

test("a mix of sizes has what its families give together, within the region's", async () => {
  const quotas = { standardDSv3Family: 4, standardDSv5Family: 12 };
  const body = mix("Standard_D2s_v3", "Standard_D4s_v5");
  const { sim, headroom } = await start({
    quotas,
    groups: [{ name: "a", zones: ["1", "2"], body }],
  });
  expect((await headroom("a")).nodes).toBe(5);
  sim.setQuotas({ cores: 8 });
  skip(60_000);
  expect((await headroom("a")).nodes).toBe(4);
});

test("restrictions bar the region, or a group whose zones are all barred", async () => {
  const { headroom, group } = await start({
    restrictions: [{ vmSize: "Standard_D2s_v3", zones: ["1", "2"] }, { vmSize: "Standard_D2s_v5" }],
    groups: [
      { name: "region", vmSize: "Standard_D2s_v5" },
      { name: "barred", zones: ["1", "2"] },
      { name: "partly", zones: ["2", "3"] },
      { name: "zoneless" },
    ],
  });
  for (const name of ["region", "barred"]) {
    expect(await headroom(name)).toMatchObject({ nodes: 0, limitedBy: "restriction" });
    await expect(group(name).increaseSize(1)).rejects.toMatchObject({
      cloudCode: "SkuNotAvailable",
    });
  }
  for (const name of ["partly", "zoneless"]) expect((await headroom(name)).nodes, name).toBe(20);
});

test("reads recorded usage and restrictions", async (context) => {
  const recorded = (name: string) => readFileSync(sample(context, `capacity/${name}.json`), "utf8");
  const [usages, skus] = ["azure-compute-usages", "azure-resource-skus-restricted"].map(recorded);
  const nv6 = { vmSize: "Standard_NV6" };
  const { sim, headroom } = await start({
    location: "eastus",
    groups: [
      { name: "promo", vmSize: "Standard_D13_v2_Promo" },
      { name: "zonal", ...nv6, zones: ["2"] },
      { name: "regular", ...nv6 },
      { name: "spot", ...nv6, spot: true },
    ],
  });
  sim.inject({ path: "/usages", status: 200, body: JSON.parse(usages) });
  sim.inject({ path: "/skus", status: 200, body: JSON.parse(skus) });
  expect((await headroom("promo")).message).toContain("in eastus (NotAvailableForSubscription)");
  expect(await headroom("zonal")).toMatchObject({ nodes: 0, limitedBy: "restriction" });
  const unknown = [expect.stringContaining("no figure for the standardNVFamily quota")];
  expect(await headroom("regular")).toMatchObject({ nodes: 15, unknown });
  expect(await headroom("spot")).toMatchObject({ nodes: 16, unknown: [] });
});

test.each([
  ["a constrained size", { vmSize: "Standard_E8-4ds_v4" }, 4, "may take all 8"],
  ["a size that is not listed", { vmSize: "Standard_Z1" }, 20, "lists no size"],
  [
    "a capacity reservation",
    {
      body: {
        properties: {
          virtualMachineProfile: {
            capacityReservation: { capacityReservationGroup: { id: "/r" } },
          },
        },
      },
    },
    20,
    "capacity reservation",
  ],
])("does not refuse on a guess about %s", async (_, options, nodes, why) => {
  const { headroom } = await start({ quotas: { cores: 16 }, groups: [{ name: "a", ...options }] });
  expect(await headroom("a")).toMatchObject({ nodes, unknown: [expect.stringContaining(why)] });
});

test("a set that mixes spot and regular VMs is not held to the spot quota", async () => {
  const body = { properties: { priorityMixPolicy: { baseRegularPriorityCount: 5 } } };
  const { headroom } = await start({
    quotas: { lowPriorityCores: 2, cores: 6 },
    groups: [{ name: "a", kind: "vmss-flexible", spot: true, body }],
  });
  expect(await headroom("a")).toMatchObject({ nodes: 4, limitedBy: "quota" });
});

test.each([[null], [-1], ["many"], [{}]])("takes a limit of %j for unknown", async (limit) => {
  const { sim, headroom } = await start({ groups: [{ name: "a" }] });
  const value = [null, { name: { value: "cores" }, limit, currentValue: 5 }];
  sim.inject({ path: "/usages", status: 200, body: { value } });
  const unknown = expect.arrayContaining([expect.stringContaining("the cores quota")]);
  expect(await headroom("a")).toMatchObject({ nodes: 20, unknown });
});

test("without the list of sizes, the count of VMs and stock-outs still hold", async () => {
  const { sim, headroom, group } = await start({
    quotas: { cores: 6, virtualMachines: 5 },
    groups: [{ name: "a", behaviour: { launchFailure: {} } }, { name: "b" }],
  });
  sim.inject({ path: "/skus", status: 403 });
  expect(await headroom("b")).toMatchObject({
    nodes: 5,
    unknown: [expect.stringContaining("403")],
  });
  await group("a").increaseSize(1);
  await group("a").settled();
  expect((await headroom("b")).limitedBy).toBe("shortage");
});

test.each([
  ["AllocationFailed", [0, 0, 20]],
  ["ZonalAllocationFailed", [0, 20, 20]],
])("%s in a group with two zones", async (code, expected) => {
  const { headroom, group } = await start({
    groups: [
      { name: "a", zones: ["1", "2"], behaviour: { launchFailure: { code } } },
      { name: "same", zones: ["1", "2"] },
      { name: "one", zones: ["1"] },
      { name: "wider", zones: ["1", "2", "3"] },
    ],
  });
  await group("a").increaseSize(1);
  await group("a").settled();
  const all = await Promise.all(["same", "one", "wider"].map(headroom));
  expect(all.map(({ nodes }) => nodes)).toEqual(expected);
});

test("the VMs that a partly failed launch did deliver do not end its stock-out", async () => {
  const behaviour = { launchFailure: { deliver: 1 } };
  const { headroom, group } = await start({ groups: [{ name: "a", behaviour }, { name: "b" }] });
  await group("a").increaseSize(3);
  expect((await group("a").settled()).running).toBe(1);
  expect((await headroom("b")).limitedBy).toBe("shortage");
});

test("capacity that a Flexible set cannot give back takes no room under its maximum", async () => {
  const behaviour = { launchFailure: {}, relativeSizes: true };
  const groups = [{ name: "a", kind: "vmss-flexible" as const, size: 2, behaviour }];
  const { sim, headroom, group } = await start({ groups }, { shortageMs: 0 });
  await group("a").increaseSize(5);
  await group("a").settled();
  await group("a").decreaseTargetSize(-5);
  sim.group("a").behave({ launchFailure: undefined });
  expect(await headroom("a")).toMatchObject({ nodes: 18, limitedBy: "max-size" });
  await expect(group("a").increaseSize(19)).rejects.toMatchObject({ code: "out-of-bounds" });
  await group("a").increaseSize(13);
});

const RUNNING = { path: "/operations/", status: 200, body: { status: "InProgress" } };

/** The stock-out of `a` ends while its operation lags, and must stay ended once that reports it. */
async function expectNoRevival(rig: Awaited<ReturnType<typeof start>>, end: string) {
  const { sim, provider, group, headroom } = rig;
  const lift = sim.inject(RUNNING);
  await provider.refresh();
  if (end === "expired") skip(180_001);
  else await group("like").increaseSize(1);
  await provider.refresh();
  lift();
  const { problems } = await provider.refresh();
  expect(problems).toMatchObject([{ scope: "a", code: "out-of-resources" }]);
  expect((await headroom("like")).limitedBy).not.toBe("shortage");
}

describe.each(["vmss-uniform", "vmss-flexible"] as const)("a withdrawn %s launch", (kind) => {
  async function doomed() {
    const behaviour = { operationMs: Infinity, launchFailure: {}, quota: 5 };
    const rig = await start({
      groups: [
        { name: "a", kind, size: 2, behaviour: { ...behaviour, vmsAppear: "completed" } },
        { name: "like" },
      ],
    });
    async function withdraw() {
      const group = rig.group("a");
      await group.increaseSize(1);
      const coming = group.instances().filter(({ state }) => state === "creating");
      await group.deleteNodes(coming, { defer: true });
    }
    return { ...rig, withdraw };
  }

  test.each(["nothing", "an expired one", "a refusal"])("is a stock-out after %s", async (past) => {
    const { sim, provider, group, headroom, withdraw } = await doomed();
    if (past === "an expired one") {
      await group("a").increaseSize(1);
      sim.group("a").finish();
      await provider.refresh();
      skip(180_001);
      expect((await headroom("like")).limitedBy).not.toBe("shortage");
    }
    await withdraw();
    if (past === "a refusal") {
      await expect(group("a").increaseSize(10)).rejects.toMatchObject({ code: "out-of-resources" });
      skip(180_001);
    }
    sim.group("a").finish();
    await provider.refresh();
    expect((await headroom("like")).limitedBy).toBe("shortage");
  });

  test.each(["disproved", "expired"])("stays %s when its operation tells late", async (end) => {
    const rig = await doomed();
    await rig.withdraw();
    rig.sim.group("a").finish();
    await expectNoRevival(rig, end);
  });

  test("does not cut short a later stock-out when its operation tells late", async () => {
    const { sim, provider, group, headroom, withdraw } = await doomed();
    await withdraw();
    sim.group("a").finish();
    const lift = sim.inject(RUNNING);
    await provider.refresh();
    skip(180_001);
    const error = { code: "AllocationFailed", message: "Allocation failed." };
    sim.inject({ method: "PATCH", status: 409, body: { error }, times: 1 });
    await expect(group("a").increaseSize(2)).rejects.toMatchObject({ code: "out-of-resources" });
    lift();
    await provider.refresh();
    expect((await headroom("like")).limitedBy).toBe("shortage");
  });
});

describe("a Flexible set's stock-out, whose cause only the operation gives,", () => {
  async function failed() {
    const behaviour = { operationMs: Infinity, launchFailure: {} };
    const rig = await start({
      groups: [{ name: "a", kind: "vmss-flexible", size: 2, behaviour }, { name: "like" }],
    });
    await rig.group("a").increaseSize(1);
    rig.sim.group("a").finish();
    rig.sim.group("a").behave({ operationMs: 0 });
    const errors = () =>
      rig
        .group("a")
        .instances()
        .flatMap(({ error }) => error ?? []);
    return { ...rig, errors };
  }

  test("is explained when it comes between a poll and the read", async () => {
    const { sim, provider, errors } = await failed();
    sim.inject({ ...RUNNING, times: 1 });
    await provider.refresh();
    expect(errors()).toMatchObject([{ outOfResources: true }]);
  });

  test("holds up no delete that sees it first, and is explained by the next refresh", async () => {
    const { sim, provider, group, errors, headroom } = await failed();
    sim.clearCalls();
    await group("a").deleteNodes([sim.group("a").vms()[0]!.providerID]);
    expect(sim.calls.filter(({ path }) => path.includes("/operations/"))).toEqual([]);
    await provider.refresh();
    expect(errors()).toMatchObject([{ outOfResources: true }]);
    expect((await headroom("like")).limitedBy).toBe("shortage");
  });

  test("shows at once, and is remembered when a lagging operation tells", async () => {
    const { sim, provider, errors, headroom } = await failed();
    const lift = sim.inject(RUNNING);
    await provider.refresh();
    expect(errors()).toMatchObject([{ outOfResources: false }]);
    lift();
    await provider.refresh();
    expect(errors()).toMatchObject([{ outOfResources: true }]);
    expect((await headroom("like")).limitedBy).toBe("shortage");
  });

  test.each(["disproved", "expired"])("stays %s when the operation tells at last", async (end) => {
    await expectNoRevival(await failed(), end);
  });
});
