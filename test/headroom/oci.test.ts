import { oci } from "@nodegroups/oci";
import { type OciSimulatorOptions, simulateOci } from "@nodegroups/testing";
import { expect, test } from "vitest";
import { manage, skip } from "./estates.js";

const CORES = "standard-e4-core-count";
const [ONE, TWO] = ["Sims:PHX-AD-1", "Sims:PHX-AD-2"];

async function start(options: OciSimulatorOptions) {
  const sim = await simulateOci(options);
  const driver = oci({ ...sim.options, env: {} });
  return { sim, ...(await manage(driver, sim, sim.groups())) };
}

test.each([
  [CORES, 7, {}, 3],
  ["standard-e4-memory-count", 70, {}, 4],
  ["standard-a1-core-regional-count", 10, { shape: "VM.Standard.A1.Flex" }, 5],
  ["standard2-core-count", 9, { shape: "VM.Standard2.4" }, 2],
  ["gpu-gb200-count", 9, { shape: "BM.GPU.GB200.4" }, 2],
  [
    CORES,
    2,
    {
      kind: "instance-pool" as const,
      launchDetails: { shapeConfig: { baselineOcpuUtilization: "BASELINE_1_8" } },
    },
    8,
  ],
])("counts %s in its own unit (%i, %j)", async (name, value, pool, nodes) => {
  const { headroom } = await start({ limits: [{ name, value }], groups: [{ name: "a", ...pool }] });
  const message = expect.stringContaining(name);
  expect(await headroom("a")).toEqual({ nodes, limitedBy: "quota", message, unknown: [] });
});

test("adds up a pool's domains, within the region's limit", async () => {
  const name = "standard-a1-core-count";
  const limits = [
    { name, value: 4, availabilityDomain: ONE },
    { name, value: 6, availabilityDomain: TWO },
  ];
  const pool = { name: "a", shape: "VM.Standard.A1.Flex", availabilityDomains: [ONE, TWO] };
  const { sim, headroom } = await start({ limits, groups: [pool] });
  expect((await headroom("a")).nodes).toBe(5);
  sim.setLimits([...limits, { name: "standard-a1-core-regional-count", value: 8 }]);
  skip(60_000);
  expect((await headroom("a")).nodes).toBe(4);
  expect(sim.calls.filter(({ status }) => status !== 200)).toEqual([]);
});

test.each(["node-pool", "instance-pool"] as const)(
  "a write to a %s in two domains counts at once against what they give together",
  async (kind) => {
    const both = { kind, availabilityDomains: [ONE, TWO], behaviour: { operationMs: Infinity } };
    const { sim, group, headroom } = await start({
      limits: [ONE, TWO].map((availabilityDomain) => ({
        name: CORES,
        value: 7,
        availabilityDomain,
      })),
      groups: [
        { name: "a", ...both },
        { name: "like", ...both },
        { name: "narrow", kind, availabilityDomains: [ONE] },
      ],
    });
    const all = () =>
      Promise.all(["a", "like", "narrow"].map(async (name) => (await headroom(name)).nodes));
    expect(await all()).toEqual([6, 6, 3]);
    await group("narrow").increaseSize(1);
    await group("a").increaseSize(2);
    // Nothing says yet which domain they went to.
    expect(await all()).toEqual([3, 3, 2]);
    sim.group("a").finish();
    await group("a").settled();
    skip(60_000);
    expect(await all()).toEqual([3, 3, 1]);
  },
);

test("a write in one compartment counts against the tenancy's limit, not another's quota", async () => {
  const [free, capped] = ["free", "capped"].map((name) => `ocid1.compartment.oc1..${name}`);
  const { headroom, group } = await start({
    limits: [
      { name: CORES, value: 30 },
      { name: CORES, value: 8, compartmentId: capped },
    ],
    groups: [
      { name: "a" },
      { name: "free", compartmentId: free },
      { name: "capped", compartmentId: capped },
    ],
  });
  const both = async () => [(await headroom("free")).nodes, (await headroom("capped")).nodes];
  expect(await both()).toEqual([15, 4]);
  await group("a").increaseSize(3);
  expect(await both()).toEqual([12, 4]);
  await group("capped").increaseSize(1);
  expect(await both()).toEqual([11, 3]);
});

test("a stock-out of one size of a flexible shape leaves the others alone", async () => {
  const { headroom, group } = await start({
    groups: [
      { name: "a", behaviour: { launchFailure: { leavesFailed: true } } },
      { name: "same", kind: "instance-pool" },
      { name: "cores", shapeConfig: { ocpus: 1, memoryInGBs: 16 } },
      { name: "memory", shapeConfig: { ocpus: 2, memoryInGBs: 8 } },
    ],
  });
  await group("a").increaseSize(1);
  await group("a").settled();
  const all = await Promise.all(["same", "cores", "memory"].map(headroom));
  expect(all.map(({ nodes }) => nodes)).toEqual([0, 20, 20]);
});

test("does not hold back a launch that a default capacity reservation would serve", async () => {
  const { sim, group, headroom } = await start({
    limits: [{ name: CORES, value: 8, reserved: 8 }],
    groups: [{ name: "a" }],
  });
  expect(await headroom("a")).toMatchObject({
    nodes: 20,
    unknown: Array(2).fill(expect.stringContaining("default reservation")),
  });
  await group("a").increaseSize(4);
  await group("a").settled();
  expect(sim.group("a").vms()).toHaveLength(4);
});

test.each([
  [1e9 - 8, 20],
  [1e9, 0],
  [0, 0],
])(
  "takes %i reserved cores left as room for %i, with no usage in sight",
  async (available, nodes) => {
    const { sim, headroom } = await start({
      limits: [{ name: CORES, value: 0 }],
      groups: [{ name: "a" }],
    });
    sim.inject({ path: "-reserved-count", body: { used: 0, available } });
    expect((await headroom("a")).nodes).toBe(nodes);
  },
);

test("goes by the limit where reservations may not be read", async () => {
  const { sim, headroom } = await start({
    limits: [{ name: CORES, value: 4 }],
    groups: [{ name: "a" }],
  });
  sim.inject({ path: "-reserved-count", status: 404 });
  expect(await headroom("a")).toMatchObject({ nodes: 2, unknown: [] });
});

test("counts the room of each of an instance configuration's options", async () => {
  const sim = await simulateOci({
    limits: [
      { name: CORES, value: 0 },
      { name: "standard2-core-count", value: 12 },
    ],
    groups: [{ name: "a", kind: "instance-pool" }],
  });
  const options = ["VM.Standard.E4.Flex", "VM.Standard2.4"].map((shape) => ({
    launchDetails: { shape },
  }));
  sim.inject({ path: "/instanceConfigurations/", body: { instanceDetails: { options } } });
  const { headroom } = await manage(oci({ ...sim.options, env: {} }), sim, sim.groups());
  expect(await headroom("a")).toMatchObject({ nodes: 3, unknown: [] });
});

test.each([
  ["VM.GPU2.1", ["gpu2-count", "default-shape"], { nodes: 1, unknown: [] }],
  [
    "VM.Standard.x86.Generic",
    ["standard-x86-generic-core-count"],
    { nodes: 20, unknown: [expect.stringContaining("several series")] },
  ],
])("reads the limits that the real %s names", async (shape, quotaNames, expected) => {
  const { headroom } = await start({
    shapes: [{ shape, ocpus: 12, memoryInGBs: 72, gpus: 1, quotaNames }],
    limits: [{ name: quotaNames[0]!, value: 1 }],
    groups: [{ name: "a", shape }],
  });
  expect(await headroom("a")).toMatchObject(expected);
});

test.each([
  [{ status: 404 }, "could not be read"],
  [{ status: 200, body: {} }, "no figure"],
  [{ status: 200, body: { available: "0", used: null } }, "no figure"],
])("a limit that answers %j is unknown, and the others hold", async (fault, why) => {
  const limits = [{ name: "standard-e4-memory-count", value: 48 }];
  const { sim, headroom } = await start({ limits, groups: [{ name: "a" }] });
  sim.inject({ path: CORES, ...fault });
  expect(await headroom("a")).toMatchObject({ nodes: 3, unknown: [expect.stringContaining(why)] });
});

test.each([
  [[], "names no limit"],
  [["odd-count", "../x-core-count"], "is not known"],
])("makes no guess about a shape whose limits are %j", async (quotaNames, why) => {
  const { sim, headroom } = await start({
    shapes: [{ shape: "VM.Odd.1", ocpus: 1, memoryInGBs: 8, quotaNames }],
    groups: [{ name: "a", shape: "VM.Odd.1" }],
  });
  const unknown = expect.arrayContaining([expect.stringContaining(why)]);
  expect(await headroom("a")).toMatchObject({ nodes: 20, unknown });
  expect(sim.calls.filter(({ path }) => path.endsWith("Availability"))).toEqual([]);
});

test.each(["node-pool", "instance-pool"] as const)(
  "a %s asks for no limits where only the other endpoints are overridden",
  async (kind) => {
    const sim = await simulateOci({ groups: [{ name: "a", kind }] });
    const endpoints = { containerEngine: sim.url, compute: sim.url };
    const calls: string[] = [];
    const onEvent = (event) => event.type === "call" && calls.push(event.operation);
    const driver = oci({ ...sim.options, endpoints, env: {} });
    const { headroom } = await manage(driver, sim, sim.groups(), { onEvent });
    calls.length = 0;
    const unknown = [expect.stringContaining("give endpoints.limits")];
    expect([await headroom("a"), calls]).toMatchObject([{ nodes: 20, unknown }, []]);
  },
);

test("a Limits service that never answers does not hold up a refresh", async () => {
  const availabilityDomains = [ONE, TWO, "Sims:PHX-AD-3"];
  const sim = await simulateOci({ groups: [{ name: "a", availabilityDomains }] });
  const driver = oci({ ...sim.options, env: {} });
  const options = { concurrency: 4, requestTimeoutMs: 600_000 };
  const { provider, headroom } = await manage(driver, sim, sim.groups(), options);
  sim.inject({ path: "resourceAvailability", effect: "hang" });
  const asked = headroom("a").catch((error) => error.message);
  const hanging = () => sim.calls.filter(({ path }) => path.endsWith("Availability")).length;
  await expect.poll(hanging).toBeGreaterThan(1);
  expect((await provider.refresh({ full: true })).complete).toBe(true);
  await provider.close();
  expect(await asked).toBe("The provider is closed.");
});

test("a pool whose configuration may not be read has its own stock-outs, and asks ever less", async () => {
  const behaviour = { launchFailure: {} };
  const sim = await simulateOci({
    groups: [{ name: "a", kind: "instance-pool", size: 1, behaviour }],
  });
  sim.inject({ path: "/instanceConfigurations/", status: 404 });
  const { headroom, group } = await manage(oci({ ...sim.options, env: {} }), sim, sim.groups());
  sim.clearCalls();
  for (let minute = 0; minute < 10; minute++) {
    expect(await headroom("a")).toMatchObject({
      nodes: 19,
      unknown: [expect.stringContaining("404")],
    });
    skip(60_000);
  }
  expect(sim.calls.filter(({ path }) => path.includes("Configurations"))).toHaveLength(4);
  await group("a").increaseSize(1);
  await group("a").settled();
  expect((await headroom("a")).limitedBy).toBe("shortage");
});
