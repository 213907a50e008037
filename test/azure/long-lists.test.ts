import type { AzureSimulator } from "@nodegroups/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { connect, ids, type Options, simulate, TAGS } from "./setup.js";

afterEach(() => void vi.useRealTimers());

const flexible = Array.from({ length: 10 }, (_, n) => ({
  name: `flex${n}`,
  kind: "vmss-flexible" as const,
  size: 5,
  tags: TAGS,
}));
const POOL = { name: "pool", kind: "standalone", size: 2, tags: TAGS } as const;

const laterPages = ({ calls }: AzureSimulator) =>
  calls.filter(({ query }) => query.$skiptoken && !query.$filter && !query.statusOnly).length;

/** Ten Flexible sets that fill five pages, and after them `others`. */
async function estate(others: readonly object[] = [], options: Options = {}) {
  const sim = await simulate({ pageSize: 10, groups: [...flexible, ...others] as any });
  const connected = connect(sim, options);
  const refresh = async (how = {}) => {
    sim.clearCalls();
    const report = await connected.provider.refresh(how);
    return { ...report, calls: sim.calls.length, whole: laterPages(sim) > 0 };
  };
  return { sim, ...connected, refresh, first: await refresh() };
}

describe("Flexible sets beside a long VM list", () => {
  test("are read without it, and lose nothing by that", async () => {
    const { sim, first, refresh } = await estate();
    expect(first).toMatchObject({ complete: true, whole: false, calls: 23 });
    sim.settings.pageSize = 200;
    expect(first.groups).toEqual((await connect(sim).provider.refresh()).groups);
    sim.settings.pageSize = 10;
    expect((await refresh()).calls).toBe(3);
    sim.group("flex7").resize(6);
    const scaled = await refresh();
    expect([scaled.calls, scaled.groups[7]?.instances.length]).toEqual([5, 6]);
  });

  test("are read while it is paged by a first full refresh, each once", async () => {
    const { sim, first } = await estate();
    sim.clearCalls();
    const report = await connect(sim).provider.refresh({ full: true });
    expect(report.groups).toEqual(first.groups);
    expect(sim.calls).toHaveLength(3 + 4 + 10);
    const lastPage = sim.calls.findLastIndex(({ query }) => query.$skiptoken);
    expect(sim.calls.findIndex(({ query }) => query.$filter)).toBeLessThan(lastPage);
  });

  test("fail alone when a list that was read ahead is denied", async () => {
    const { sim } = await estate();
    sim.inject({ query: { $filter: "/flex2'" }, times: 1, status: 403 });
    const { groups, problems } = await connect(sim).provider.refresh({ full: true });
    expect(problems).toMatchObject([{ code: "permission-denied", scope: "flex2" }]);
    expect(groups).toHaveLength(9);
  });

  test("are not read ahead inside their Retry-After", async () => {
    const { sim } = await estate();
    const { provider } = connect(sim);
    // A list of three pages is read at once. It fails, and so is still to be read.
    sim.settings.pageSize = 20;
    sim.inject({ query: { $skiptoken: "" }, times: 1, status: 403 });
    sim.inject({ query: { $filter: "/flex2'" }, status: 429, retryAfterSeconds: 600 });
    const throttled = { code: "throttled", scope: "flex2" };
    expect((await provider.refresh()).problems).toContainEqual(expect.objectContaining(throttled));
    sim.clearCalls();
    expect((await provider.refresh({ full: true })).problems).toMatchObject([throttled]);
    expect(sim.calls.filter(({ status }) => status === 429)).toEqual([]);
  });

  test("wait with the long list when one that was read ahead is throttled", async () => {
    const { sim } = await estate();
    const { provider } = connect(sim);
    sim.inject({ query: { $filter: "/flex2'" }, status: 429, retryAfterSeconds: 600 });
    await provider.refresh({ full: true });
    sim.clearCalls();
    const { problems } = await provider.refresh({ full: true });
    expect(sim.calls.filter(({ path }) => path.endsWith("/virtualMachines"))).toEqual([]);
    const { message } = problems.find(({ scope }) => scope === "flex2")!;
    expect(message.match(/not asked again until/g)).toHaveLength(1);
  });

  test("take one list each where that holds the whole of each VM", async () => {
    const { sim, refresh } = await estate();
    const [vm] = sim.group("flex0").vms();
    const properties = {
      vmId: vm!.uid,
      osProfile: { computerName: vm!.nodeName },
      instanceView: { statuses: [{ code: "PowerState/running" }] },
    };
    const value = [{ id: vm!.providerID.slice("azure://".length), properties }];
    sim.group("flex0").resize(1);
    sim.inject({ path: /virtualMachines$/, skip: 1, body: { value } });
    const { calls, groups } = await refresh();
    expect([calls, groups[0]?.instances]).toMatchObject([4, [{ name: vm!.nodeName }]]);
  });

  test("are written after reading that set alone, its size first", async () => {
    const { sim, group } = await estate();
    sim.clearCalls();
    await group("flex3").increaseSize(1);
    await group("flex3").deleteNodes([sim.group("flex3").vms()[0]!.providerID]);
    expect(sim.calls[0]).toMatchObject({ method: "GET", path: expect.stringMatching(/flex3$/) });
    for (const { path, query } of sim.calls) {
      expect(`${path} ${query.$filter}`).toMatch(/flex3|operations/);
    }
  });

  test("have it read every five minutes, which rereads no set by itself", async () => {
    vi.useFakeTimers({ toFake: ["Date", "performance"] });
    const { refresh } = await estate();
    const seen: boolean[] = [];
    for (let half = 1; half <= 20; half++) {
      vi.advanceTimersByTime(30_000);
      const { whole, calls } = await refresh();
      seen[half] = whole;
      expect(calls).toBeLessThanOrEqual(11);
    }
    expect(seen.flatMap((whole, half) => (whole ? half : []))).toEqual([10, 20]);
  });

  test("find a VM that was attached, once a lookup has missed it", async () => {
    const { sim, provider, refresh } = await estate();
    const { providerID } = sim.group("flex9").addVm({ name: "attached" });
    expect(provider.nodeGroupForNode(providerID)).toBeUndefined();
    expect(await refresh()).toMatchObject({ whole: true, calls: 9 });
    expect(provider.resolve(providerID)).toMatchObject({ instance: { id: providerID } });
    expect((await refresh()).whole).toBe(false);
  });

  test("have it read once for Nodes that keep missing, and remember why they do", async () => {
    const { sim, provider, refresh } = await estate([{ ...POOL, tags: {} }]);
    const loose = sim.addVm({ name: "master" }).providerID;
    const nodes = [loose, sim.group("pool").vms()[0]!.providerID, `${loose}-gone`];
    const reasons = () => nodes.map((node) => provider.resolve(node).message);
    provider.resolve(loose.replace("/nodes/", "/elsewhere/"));
    expect((await refresh()).whole).toBe(false);
    reasons();
    expect((await refresh()).whole).toBe(true);
    reasons();
    expect(await refresh()).toMatchObject({ calls: 3, ignored: [{ id: "pool" }] });
    expect(reasons().join()).toMatch(/no scale set.*is ignored.*No node group listed/);
  });

  test("do not go stale when a later page fails, and it is asked for again", async () => {
    const { sim, provider, refresh } = await estate();
    provider.resolve(sim.addVm({ name: "master" }).providerID);
    sim.inject({ path: /virtualMachines$/, skip: 2, times: 1, status: 403 });
    const report = await refresh();
    expect(report.problems).toMatchObject([{ scope: "azure:nodes/virtualMachines" }]);
    expect(report.groups.filter(({ stale }) => stale)).toEqual([]);
    expect(await refresh()).toMatchObject({ complete: true, whole: true });
  });
});

describe("a long VM list is read at every refresh", () => {
  const noProfile = { sku: undefined, properties: { virtualMachineProfile: undefined } };
  test.each([
    ["an availability set", { ...POOL, kind: "availability-set" }, {}],
    ["a Flexible set with no profile", { ...POOL, kind: "vmss-flexible", body: noProfile }, {}],
    ["a named pool", POOL, { nodes: ["0:9:flex0", "0:9:pool"] }],
    ["a pool with a template", POOL, { azure: { vmTemplates: { pool: { properties: {} } } } }],
  ])("for %s", async (_, other, options) => {
    const { first, refresh, group } = await estate([other], options);
    expect([first.whole, group("pool").targetSize()]).toEqual([true, 2]);
    expect((await refresh()).whole).toBe(true);
  });

  test.each(["a lookup", "a full refresh"])("once %s has led to a pool", async (cause) => {
    const { sim, provider, first, refresh, group } = await estate([POOL]);
    expect(ids(first.groups)).not.toContain("pool");
    if (cause === "a lookup") provider.resolve(sim.group("pool").vms()[0]!.providerID);
    await refresh({ full: cause !== "a lookup" });
    sim.group("pool").addVm();
    await refresh();
    expect(group("pool").targetSize()).toBe(3);
  });
});

test("a first refresh finds a pool behind many VMs that are in no Flexible set", async () => {
  const vms = Array.from({ length: 50 }, (_, n) => ({ name: `other${n}` }));
  const sim = await simulate({ pageSize: 10, groups: flexible.slice(0, 1), vms });
  sim.addGroup(POOL);
  expect(ids((await connect(sim).provider.refresh()).groups)).toEqual(["flex0", "pool"]);
  sim.clearCalls();
  await connect(sim, { nodes: ["0:9:FLEX0"] }).provider.refresh();
  expect(laterPages(sim)).toBe(0);
});
