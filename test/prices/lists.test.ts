import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import { simulateAzure, simulateOci } from "@nodegroups/testing";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { patienceFor } from "../support/patience.js";
import { sample } from "../support/samples.js";

const LIST = /\/(retail\/prices|products)\/?$/;
const WINDOWS = {
  properties: { virtualMachineProfile: { osProfile: { windowsConfiguration: {} } } },
};

afterEach(() => vi.useRealTimers());

function later(ms: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
}

async function start(cloud: "azure" | "oci", groups, { simulated, driver, options }: any = {}) {
  const sim: any = await (cloud === "azure" ? simulateAzure : simulateOci)({
    groups,
    ...simulated,
  });
  const warnings: string[] = [];
  const logger = { debug() {}, info() {}, error() {}, warn: (_, text) => warnings.push(text) };
  const provider = createProvider({
    clouds: [(cloud === "azure" ? azure : oci)({ ...sim.options, env: {}, ...driver?.(sim) })],
    nodes: groups.map(({ name }) => `0:9:${sim.group(name).id}`),
    logger,
    ...options,
  });
  onTestFinished(() => provider.close().then(() => sim.close()));
  await provider.refresh();
  return {
    sim,
    provider,
    warnings,
    price: (name = groups[0].name, call?) => provider.nodeGroup(name)!.price(call),
    hourly: () => Promise.all(provider.nodeGroups().map(async (g) => (await g.price())?.hourly)),
    listCalls: () => sim.calls.filter(({ path }) => LIST.test(path)),
  };
}

describe("Azure's list", () => {
  const mix = (...names) => ({
    vmSize: "Mix",
    body: { properties: { skuProfile: { vmSizes: names.map((name) => ({ name })) } } },
  });
  const priorities = (size, baseRegularPriorityCount, regularPriorityPercentageAboveBase) => {
    const priorityMixPolicy = { baseRegularPriorityCount, regularPriorityPercentageAboveBase };
    return { kind: "vmss-flexible", spot: true, size, body: { properties: { priorityMixPolicy } } };
  };

  test.each([
    ["Linux", {}, 0.096],
    ["a spot set that is still within its regular base", priorities(0, 2, 0), 0.096],
    ["a spot set with three regular VMs in four", priorities(4, 2, 50), 0.0768],
    ["a spot set whose mix has no regular VM", priorities(4, 0, 0), 0.0192],
    ["spot", { spot: true }, 0.0192],
    ["Windows", { body: WINDOWS }, 0.188],
    ["Windows on spot", { body: WINDOWS, spot: true }, 0.0376],
    ["a Flexible set", { kind: "vmss-flexible", vmSize: "Standard_D4s_v3" }, 0.192],
    ["an availability set", { kind: "availability-set", size: 1 }, 0.096],
    ["standalone spot VMs", { kind: "standalone", size: 1, spot: true }, 0.0192],
    ["a size in other letters", { vmSize: "standard_d8s_V3" }, 0.384],
    ["a mix, by its dearest", mix("Standard_D2s_v3", "Standard_D8s_v3"), 0.384],
    ["no mix with an unlisted size", mix("Standard_D2s_v3", "Standard_X"), undefined],
    ["no unreleased size", { vmSize: "Standard_D2s_v5" }, undefined],
    ["no size that tries to widen the filter", { vmSize: "x' or '1' eq '1&a=b" }, undefined],
  ])("prices %s", async (_, group, hourly) => {
    const simulated = { prices: { Standard_D2s_v5: 0 }, pageSize: 4 };
    const { price, warnings } = await start("azure", [{ name: "a", ...group }], { simulated });
    expect(await price()).toEqual(hourly && { hourly, currency: "USD", source: "list" });
    expect(warnings).toEqual([]);
  });

  test("counts a stopped VM in the cost until it is deallocated", async () => {
    const { sim, provider } = await start("azure", [{ name: "a", size: 3 }]);
    const [stopped, deallocated] = sim.group("a").vms();
    stopped.set({ power: "stopped" });
    deallocated.set({ power: "deallocated" });
    await provider.refresh({ full: true });
    expect(await provider.nodeGroup("a")!.cost()).toBe(0.192);
  });

  test("prices what a VM template would create", async () => {
    const groups = [{ name: "a", kind: "availability-set", size: 1 }];
    const driver = (sim) => {
      const a = sim.vmTemplate();
      a.properties.hardwareProfile = { vmSize: "Standard_D8s_v3" };
      return { vmTemplates: { a } };
    };
    expect(await (await start("azure", groups, { driver })).hourly()).toEqual([0.384]);
  });

  test("reads recorded replies", async (context) => {
    const Items = ["windows", "linux"].flatMap(
      (os) =>
        JSON.parse(readFileSync(sample(context, `capacity/azure-retail-prices-${os}.json`), "utf8"))
          .Items,
    );
    const groups = [{ name: "linux" }, { name: "windows", body: WINDOWS }];
    const { sim, hourly } = await start("azure", groups, { simulated: { location: "westeurope" } });
    sim.inject({ path: LIST, body: { Items, NextPageLink: null } });
    expect(await hourly()).toEqual([0.12, 0.212]);
  });

  test("stays on its endpoint when a page links elsewhere", async () => {
    const { sim, price, listCalls } = await start("azure", [{ name: "a" }]);
    const other = await simulateAzure();
    onTestFinished(() => other.close());
    const NextPageLink = `${other.url}/api/retail/prices?$skip=0`;
    sim.inject({ path: LIST, times: 1, body: { Items: [], NextPageLink } });
    expect((await price())?.hourly).toBe(0.096);
    expect([listCalls().length, other.calls.length]).toEqual([2, 0]);
  });

  test("is not asked for a cloud other than the public one", async () => {
    // Were it asked, the request would go to this proxy, which is the simulator.
    const driver = (sim) => ({
      pricesEndpoint: undefined,
      env: { ARM_CLOUD: "AzureChinaCloud", HTTPS_PROXY: sim.url, NO_PROXY: "" },
    });
    const { price, warnings } = await start("azure", [{ name: "a" }], { driver });
    expect([await price(), warnings]).toEqual([undefined, []]);
  });
});

describe("OCI's list", () => {
  const flex = (shape, ocpus, memoryInGBs, more = {}) => ({
    shape,
    shapeConfig: { ocpus, memoryInGBs, ...more },
  });
  const burstable = (baselineOcpuUtilization) => ({
    kind: "instance-pool",
    ...flex("VM.Standard.E4.Flex", 2, 16, { baselineOcpuUtilization }),
  });
  test.each([
    ["node-pool", "VM.Standard.E4.Flex", 1],
    ["node-pool", "VM.GPU.A10.1", 1],
    ["instance-pool", "VM.Optimized3.Flex", 1],
    ["node-pool", "VM.GPU3.1", 2],
    ["node-pool", "VM.DenseIO.E4.Flex", 2],
    ["instance-pool", "BM.GPU.A10.4", 2],
    ["instance-pool", "BM.HPC2.36", 2],
    ["instance-pool", "BM.Optimized3.36", 2],
  ])("a %s of two %s, one of them stopped, costs as much as %i", async (kind, shape, cost) => {
    const options = { prices: { [shape]: 1 } };
    const { sim, provider } = await start("oci", [{ name: "a", kind, shape, size: 2 }], {
      options,
    });
    sim.group("a").vms()[0].set({ power: "stopped" });
    await provider.refresh({ full: true });
    const [group] = provider.nodeGroups();
    expect(group.instances().map(({ state }) => state)).toContain("stopped");
    expect(await group.cost()).toBe(cost);
  });

  const preemptible = { preemptionAction: { type: "TERMINATE" } };
  const placementConfigs = [{ availabilityDomain: "x:AD-1", preemptibleNodeConfig: preemptible }];
  const CASES = [
    ["a flexible shape", {}, 0.074],
    ["another size of it", flex("VM.Standard.E4.Flex", 8, 32), 0.248],
    ["A1 past its free tier", flex("VM.Standard.A1.Flex", 4, 24), 0.076],
    ["a fixed shape by OCPUs alone", { shape: "VM.Standard2.4" }, 0.2552],
    ["a GPU shape by GPUs alone", { shape: "VM.GPU.A10.1" }, 2],
    ["a baseline of 1/8", burstable("BASELINE_1_8"), 0.03025],
    ["a baseline of 1/2", burstable("BASELINE_1_2"), 0.049],
    ["a whole baseline", burstable("BASELINE_1_1"), 0.074],
    [
      "a size in vCPUs",
      { kind: "instance-pool", shapeConfig: { vcpus: 4, memoryInGBs: 16 } },
      0.074,
    ],
    [
      "a preemptible instance pool",
      { kind: "instance-pool", size: 1, launchDetails: { preemptibleInstanceConfig: preemptible } },
      0.037,
    ],
    ["a preemptible node pool", { body: { nodeConfigDetails: { placementConfigs } } }, 0.037],
    ["no unknown shape", flex("VM.Standard.Z9.Flex", 2, 16), undefined],
  ] as const;

  test.each(CASES)("prices %s", async (_, group, hourly) => {
    const { price, warnings } = await start("oci", [{ name: "a", ...group }]);
    expect(await price()).toEqual(hourly && { hourly, currency: "USD", source: "list" });
    expect(warnings).toEqual([]);
  });

  test("reads the recorded list", async (context) => {
    const body = readFileSync(sample(context, "capacity/oci-price-list.json"), "utf8");
    const cases = [
      ...CASES,
      ["NVMe", flex("VM.DenseIO.E4.Flex", 8, 128), 0.80816],
      ["parts that it lacks", flex("VM.Standard.A2.Flex", 2, 16), undefined],
    ] as const;
    const groups = cases.map(([, group], at) => ({ name: `g${at}`, ...group }));
    const { sim, price, listCalls } = await start("oci", groups);
    sim.inject({ path: LIST, body });
    const prices = await Promise.all(groups.map(({ name }) => price(name)));
    expect(prices.map((one) => one?.hourly)).toEqual(cases.map(([, , hourly]) => hourly));
    expect(listCalls()).toHaveLength(1);
  });

  const row = (displayName, metricName, value, partNumber = displayName) => ({
    ...{ partNumber, displayName, metricName },
    currencyCodeLocalizations: [
      { currencyCode: "USD", prices: [{ model: "PAY_AS_YOU_GO", value }] },
    ],
  });
  const OCPU = "OCPU Per Hour";

  test("finds the parts of a series that is newer than our table by their names", async () => {
    const items = [
      row("OCI - Compute - Standard - E9 Ax - OCPU", OCPU, 0.1),
      row("OCI - Compute - Standard - E9 Ax  - Memory", "Gigabytes Per Hour", 0.01),
      row("Compute Cloud@Customer - Compute - Standard - E9 Ax - OCPU", OCPU, 7),
      row("Oracle Cloud VMware Solution - BM.Standard.E9.Ax - Hourly Commit", OCPU, 7),
      row("Compute - Standard - E9 OCPU", OCPU, 0.2),
      row("Compute - Dense I/O - E9 OCPU", OCPU, 0.1),
      row("Compute - Dense I/O - E9 Memory", "Gigabyte Per Hour", 0.01),
      row("Compute - Dense I/O - E9 NVMe", "NVMe Terabyte Per Hour", 1),
      row("Oracle Cloud Infrastructure - Compute - GPU - Z900", "GPU Per Hour", 5),
      row("OCI - Compute - GPU - Z901", "GPU Per Hour", 5, "one"),
      row("OCI - Compute - GPU - Z901", "GPU Per Hour", 6, "another"),
    ];
    const cases = Object.entries({
      "VM.Standard.E9.Ax.Flex": 0.36,
      "VM.Standard.E9.Flex": undefined,
      "VM.DenseIO.E9.Flex": 7.16,
      "BM.GPU.Z900.8": 40,
      "BM.GPU.Z900-v2.8": 40,
      "BM.GPU.Z901.8": undefined,
    });
    const shapes = cases.map(([shape]) => ({ shape, ocpus: 2, memoryInGBs: 16, gpus: 8 }));
    const groups = cases.map(([shape], at) => ({ name: `g${at}`, shape }));
    const { sim, price } = await start("oci", groups, { simulated: { shapes } });
    sim.inject({ path: LIST, body: { items } });
    const prices = await Promise.all(groups.map(({ name }) => price(name)));
    expect(prices.map((one) => one?.hourly)).toEqual(cases.map(([, hourly]) => hourly));
  });

  test.each([
    ["BM.HPC.E5.144", { B96531: 0.044 }, 0.088],
    ["VM.Standard.B1.2", { B91120: 0.0638 }, 0.1276],
    ["BM.GPU.MI355X.8", { B111758: 8.6 }, 68.8],
    ["VM.Standard4.Ax.Flex", { B112141: 0.1, B112142: 0.01 }, 0.36],
  ])("prices %s by its part numbers", async (shape, prices, hourly) => {
    const simulated = { prices, shapes: [{ shape, ocpus: 2, memoryInGBs: 16, gpus: 8 }] };
    const { price } = await start("oci", [{ name: "a", shape }], { simulated });
    expect((await price())?.hourly).toBe(hourly);
  });

  test("takes the dearest of an instance configuration's options", async () => {
    const { sim, price } = await start("oci", [{ name: "a", kind: "instance-pool" }]);
    const options = ["VM.Standard2.1", "VM.Standard2.4"].map((shape) => ({
      launchDetails: { shape },
    }));
    sim.inject({ path: "/instanceConfigurations/", body: { instanceDetails: { options } } });
    later(3_600_000);
    expect((await price())?.hourly).toBe(0.2552);
  });

  test("gives no price from half of a shape's parts", async () => {
    const simulated = { prices: { B93114: 0 } };
    expect(await (await start("oci", [{ name: "a" }], { simulated })).price()).toBeUndefined();
  });

  test("follows a redirect on its own host only", async () => {
    const other = await simulateOci();
    onTestFinished(() => other.close());
    for (const [host, hourly] of [
      ["", 0.074],
      [other.url, undefined],
    ] as const) {
      const { sim, price } = await start("oci", [{ name: "a" }]);
      const location = `${host}/pls/apex/cetools/api/v1/products/`;
      sim.inject({ path: /products$/, status: 301, headers: { location } });
      expect((await price())?.hourly).toBe(hourly);
    }
    expect(other.calls).toEqual([]);
  });
});

describe.each([
  ["azure", 0.096, "Standard_D2s_v3", { Items: [] }],
  ["oci", 0.074, "VM.Standard.E4.Flex", { items: [] }],
] as const)("on %s", (cloud, usual, type, empty) => {
  const two = [{ name: "a" }, { name: "b" }];

  test("loads the list on first use, once for like groups, and again after 12 hours", async () => {
    const { provider, hourly, listCalls } = await start(cloud, two);
    await provider.refresh({ full: true });
    expect(listCalls()).toEqual([]);
    expect([await hourly(), await hourly()].flat()).toEqual(Array(4).fill(usual));
    expect(listCalls()).toHaveLength(1);
    later(12 * 3_600_000);
    await hourly();
    expect(listCalls()).toHaveLength(2);
  });

  test.each([
    ["an error", { status: 403 }],
    ["an empty list", { body: empty }],
  ])("keeps the last price through %s", async (_, fault) => {
    const { sim, hourly, listCalls } = await start(cloud, two);
    await hourly();
    sim.inject({ path: LIST, ...fault });
    later(12 * 3_600_000);
    expect(await hourly()).toEqual([usual, usual]);
    expect(listCalls()).toHaveLength(2);
  });

  test.each([
    ["never answers", { effect: "hang" }],
    ["is throttled", { status: 429, retryAfterSeconds: 600 }],
    ["is a web page", { body: "<html>" }],
  ])("has no price while the list %s, warns once, and recovers", async (_, fault) => {
    const options = patienceFor(fault);
    const { sim, hourly, warnings, listCalls } = await start(cloud, two, { options });
    const lift = sim.inject({ path: LIST, ...fault });
    expect(await hourly()).toEqual([undefined, undefined]);
    const tries = listCalls().length;
    await hourly();
    expect(listCalls()).toHaveLength(tries);
    expect(warnings).toEqual([expect.stringContaining(`price list of ${cloud} could not be read`)]);
    lift();
    later(30_000);
    expect(await hourly()).toEqual([usual, usual]);
  });

  test("refreshes and writes while the list hangs, and can be cancelled", async () => {
    const { sim, provider, price, listCalls } = await start(cloud, two, {
      options: { concurrency: 1 },
    });
    const lift = sim.inject({ path: LIST, effect: "hang" });
    const cancel = new AbortController();
    const first = price("a", { signal: cancel.signal }).catch((error) => error.name);
    await vi.waitUntil(() => listCalls().length, { timeout: 20_000 });
    const second = price("b");
    await provider.nodeGroup("a")!.increaseSize(1);
    expect(await provider.refresh()).toMatchObject({ complete: true, problems: [] });
    lift();
    cancel.abort();
    expect([await first, (await second)?.hourly]).toEqual(["AbortError", usual]);
  });

  test("goes through the proxy, with no credential", async () => {
    const asked: unknown[] = [];
    const proxy = createServer().on("connect", ({ url, headers }, socket) => {
      asked.push([url, headers.authorization]);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void proxy.close());
    const env = { HTTPS_PROXY: `http://127.0.0.1:${(proxy.address() as any).port}`, NO_PROXY: "" };
    const prices = "https://prices.test";
    const driver = ({ options }) =>
      cloud === "azure"
        ? { env, pricesEndpoint: prices }
        : { env, endpoints: { ...options.endpoints, prices } };
    expect(await (await start(cloud, two, { driver })).price()).toBeUndefined();
    expect(asked[0]).toEqual(["prices.test:443", undefined]);
  });

  test("takes an override by name before one by type, and then needs no list", async () => {
    const prices = { [type.toUpperCase()]: 0.5, B: 0, typo: 1 };
    const { price, listCalls, warnings } = await start(cloud, two, { options: { prices } });
    expect(await price("a")).toEqual({ hourly: 0.5, currency: "USD", source: "override" });
    expect((await price("b"))?.hourly).toBe(0);
    expect(listCalls()).toEqual([]);
    expect(warnings).toEqual(['prices has "typo", which no node group matches.']);
  });
});

test.each([
  [{ a: "0.1" }, /price of "a" must be a number/],
  [{ a: -1 }, /0 or more/],
  [{ a: Number.NaN }, /must be a number/],
  [{ a: 1, A: 2 }, /"A" has two prices/],
  [[1], /prices must be an object/],
  [new Map([["a", 1]]), /prices must be an object/],
])("refuses the prices %o", (prices: any, message) => {
  expect(() => createProvider({ clouds: [azure({ env: {} })], prices })).toThrow(message);
});

test("refuses an endpoint that holds a credential", () => {
  const prices = "https://me:secret@prices.test";
  expect(() => azure({ pricesEndpoint: prices })).toThrow(/pricesEndpoint must be a base URL/);
  expect(() => oci({ endpoints: { prices } })).toThrow(/endpoints.prices must be a base URL/);
});
