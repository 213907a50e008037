import { createProvider } from "@nodegroups/core";
import { ProviderMetrics } from "@nodegroups/core/metrics";
import { type ServeOptions, serve } from "@nodegroups/grpc";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { AutoscalerClient, fakeNode, realNode } from "../grpc/support/client.js";
import type { KINDS } from "../grpc/support/clouds.js";
import { until, wrapped } from "../grpc/support/served.js";
import { type Pool, skip, startEstate } from "./estates.js";

interface Setting {
  quota?: number;
  min?: number;
  serve?: ServeOptions;
  prepare?(estate: Awaited<ReturnType<typeof startEstate>>): void;
  wrap?(group: any): object;
}

async function start(kind: (typeof KINDS)[number], pools: Pool[], setting: Setting = {}) {
  const estate = await startEstate(kind);
  const { sim } = estate;
  const groups = pools.map((pool) => estate.add(pool));
  if (setting.quota !== undefined) estate.allow(setting.quota);
  setting.prepare?.(estate);
  const logs: string[] = [];
  const log = (_: unknown, message: string) => void logs.push(message);
  const metrics = new ProviderMetrics();
  const nodes = groups.map(({ id }) => `${setting.min ?? 0}:20:${id}`);
  const provider = metrics.observe(createProvider({ clouds: [estate.driver()], nodes }));
  const { wrap } = setting;
  const own =
    wrap && wrapped(provider, { nodeGroups: () => provider.nodeGroups().map(wrap) as any });
  const server = await serve(own ?? provider, {
    address: "127.0.0.1:0",
    refreshIntervalMs: 100,
    logger: { debug() {}, info: log, warn: log, error: log },
    ...setting.serve,
  });
  const client = new AutoscalerClient(server.port);
  onTestFinished(async () => {
    client.close();
    await Promise.all([server.close(), provider.close()]);
    await sim.close();
  });
  await until("the server", () => server.ready);
  const reads = () => sim.calls.filter(({ path }) => path.includes(estate.quotaPath)).length;

  /** By name, in the order given. */
  async function maxSizes(): Promise<Record<string, number>> {
    await client.call("Refresh");
    const { nodeGroups } = await client.call("NodeGroups");
    const max = (id: string) => nodeGroups.find((one) => one.id === id).maxSize;
    return Object.fromEntries(groups.map(({ name, id }) => [name, max(id)]));
  }

  /** As the autoscaler's loop: grows the first group that is under its maximum, by what fits. */
  async function loop(wanted: number): Promise<[string, number] | undefined> {
    const sizes = await maxSizes();
    for (const { name, id } of groups) {
      const by = Math.min(wanted, sizes[name] - (await client.target(id)));
      if (by > 0) return client.increase(id, by).then(() => [name, by]);
    }
    return undefined;
  }
  // The server waits only so long for quota, and a busy machine may take longer to load an SDK.
  if (setting.serve?.headroom !== false && !wrap) {
    await Promise.all(provider.nodeGroups().map((group) => group.headroom()));
  }
  const logged = (text: string) => logs.filter((message) => message.includes(text));
  return { ...estate, client, metrics, reads, maxSizes, loop, logged };
}

const SPARE: Pool = { name: "spare", family: "plenty" };

describe.each(["vmss-uniform", "standalone", "node-pool", "instance-pool"] as const)(
  "%s",
  (kind) => {
    test("five groups out of quota cost no write, and the sixth grows in the first loop", async () => {
      const scarce = [1, 2, 3, 4, 5].map((n) => ({ name: `scarce-${n}` }));
      const { loop, sim, reads } = await start(kind, [...scarce, SPARE], { quota: 0 });
      expect(await loop(1)).toEqual(["spare", 1]);
      expect([sim.writes().length, reads()]).toEqual([1, 1]);
    });

    test("a group with quota for 3 of 10 gets 3, its like none, and another the rest", async () => {
      const pools = [{ name: "first" }, { name: "like" }, SPARE];
      const { loop, sim } = await start(kind, pools, { quota: 3 });
      expect([await loop(10), await loop(7)]).toEqual([
        ["first", 3],
        ["spare", 7],
      ]);
      expect(sim.groups().map((group) => group.vms().length)).toEqual([3, 0, 7]);
    });

    test("after one zonal stock-out, no like group in that zone is tried", async () => {
      const pools = [{ name: "first" }, { name: "like" }, { name: "elsewhere", zones: [2] }];
      const { loop, sim, client, stockOut, logged } = await start(kind, pools);
      const { id } = sim.group("first");
      for (const name of ["first", "like"]) sim.group(name).behave({ launchFailure: stockOut });
      expect(await loop(1)).toEqual(["first", 1]);
      const failed = await until("the failure", async () =>
        (await client.instances(id)).find(({ error }) => error),
      );
      await client.delete(id, [fakeNode(failed.id, "create-error")]);
      expect(await loop(1)).toEqual(["elsewhere", 1]);
      expect(sim.group("like").writes).toEqual([]);
      expect(logged(`${sim.group("like").id} cannot grow`)).toEqual([
        expect.stringContaining("was out of stock for first"),
      ]);
    });
  },
);

describe.each(["vmss-uniform", "node-pool"] as const)("%s", (kind) => {
  test("says why once, has a metric, and shows raised quota after a minute", async () => {
    const rig = await start(kind, [{ name: "a", size: 2 }, { name: "b" }], { quota: 2 });
    const { maxSizes, logged, reads, sim, client, metrics } = rig;
    for (let n = 0; n < 3; n++) expect(await maxSizes()).toEqual({ a: 2, b: 0 });
    const node = realNode(sim.group("a").vms()[0]);
    expect((await client.call("NodeGroupForNode", { node })).nodeGroup.maxSize).toBe(2);
    expect(logged("cannot grow")).toEqual(Array(2).fill(expect.stringContaining("has 0 left")));
    const labels = `group="${sim.group("a").id}"`;
    const text = await metrics.registry.metrics();
    expect(text).toContain(`${labels},cause="quota"} 1`);
    expect(text).toMatch(new RegExp(`^nodegroups_group_headroom\\{.*${labels}\\} 0$`, "m"));

    rig.allow(100);
    skip(50_000);
    expect([await maxSizes(), reads()]).toEqual([{ a: 2, b: 0 }, 1]);
    skip(10_000);
    await expect.poll(maxSizes).toEqual({ a: 20, b: 20 });
    expect([reads(), logged("can grow to its maximum of 20 again").length]).toEqual([2, 2]);
  });

  test("reads no quota with headroom: false", async () => {
    const serve = { headroom: false };
    const { maxSizes, reads } = await start(kind, [{ name: "a" }], { quota: 0, serve });
    expect([await maxSizes(), reads()]).toEqual([{ a: 20 }, 0]);
  });

  test("fails open without the right to read quota, and says so once", async () => {
    const { maxSizes, reads, logged } = await start(kind, [{ name: "a" }, { name: "b" }], {
      quota: 0,
      prepare: ({ sim, quotaPath }) => sim.inject({ path: quotaPath, status: 403 }),
    });
    expect([await maxSizes(), reads()]).toEqual([{ a: 20, b: 20 }, 1]);
    skip(60_000);
    await expect.poll(reads).toBe(2);
    expect(logged("not fully known")).toEqual([expect.stringContaining("403")]);
  });
});

test("quota is reread on a timer of its own, with no refresh and no call", async () => {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const serve = { refreshIntervalMs: 3_600_000 };
  const { reads } = await start("vmss-uniform", [{ name: "a" }], { quota: 0, serve });
  await vi.advanceTimersByTimeAsync(30_000);
  expect(reads()).toBe(1);
  vi.advanceTimersByTime(30_000);
  await until("the second read", () => reads() === 2);
});

test("the maximum is never reported under the minimum", async () => {
  const { maxSizes } = await start("vmss-uniform", [{ name: "a", size: 1 }], { quota: 1, min: 3 });
  expect(await maxSizes()).toEqual({ a: 3 });
});

test.each([
  ["none", undefined, 20],
  ["its own", async () => ({ nodes: 4, limitedBy: "quota", message: "", unknown: [] }), 5],
  ["nonsense", async () => ({ nodes: Number.NaN, unknown: [] }), 20],
  ["a failure", () => Promise.reject(new Error("no")), 20],
])("a provider of your own may give %s for headroom", async (_, headroom, max) => {
  const wrap = (group: any) => ({ ...Object.fromEntries(Object.entries(group)), headroom });
  const { maxSizes } = await start("vmss-uniform", [{ name: "a", size: 1 }], { quota: 1, wrap });
  expect(await maxSizes()).toEqual({ a: max });
});
