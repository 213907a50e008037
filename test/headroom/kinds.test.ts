import type { ProviderOptions } from "@nodegroups/core";
import { describe, expect, test } from "vitest";
import { KINDS } from "../grpc/support/clouds.js";
import { gate } from "../grpc/support/served.js";
import { manage, type Pool, skip, startEstate } from "./estates.js";

describe.each(KINDS)("headroom of %s", (kind) => {
  async function start(pools: Pool[], quota?: number, options?: Partial<ProviderOptions>) {
    const estate = await startEstate(kind);
    const groups = pools.map((pool) => estate.add({ size: 1, ...pool }));
    if (quota !== undefined) estate.allow(quota);
    const reads = () =>
      estate.sim.calls.filter(({ path }) => path.includes(estate.quotaPath)).length;
    return { ...estate, reads, ...(await manage(estate.driver(), estate.sim, groups, options)) };
  }

  async function stockedOut(others: Pool[], options?: Partial<ProviderOptions>) {
    const rig = await start([{ name: "a" }, ...others], undefined, options);
    rig.sim.group("a").behave({ launchFailure: rig.stockOut });
    await rig.group("a").increaseSize(2);
    expect((await rig.group("a").settled()).failed).toHaveLength(2);
    return rig;
  }

  test("is what the maximum leaves while quota is ample", async () => {
    const { headroom } = await start([{ name: "a", size: 3 }]);
    expect(await headroom("a")).toEqual({
      nodes: 17,
      limitedBy: "max-size",
      message: "The maximum is 20, and the target is 3.",
      unknown: [],
    });
  });

  test("is exactly what the cloud will deliver", async () => {
    const { headroom, group } = await start([{ name: "a" }, { name: "b", family: "plenty" }], 4);
    expect(await headroom("a")).toMatchObject({ nodes: 3, limitedBy: "quota", unknown: [] });
    expect(await headroom("b")).toMatchObject({ nodes: 19, limitedBy: "max-size" });
    await group("a").increaseSize(3);
    expect(await group("a").settled()).toEqual({ running: 4, failed: [] });
    expect(await headroom("a")).toMatchObject({ nodes: 0, limitedBy: "quota" });
    // It is advice, so the cloud is asked all the same.
    const failure = await group("a")
      .increaseSize(1)
      .then(async () => (await group("a").settled()).failed[0]?.error?.outOfResources)
      .catch((error) => error.code === "out-of-resources");
    expect(failure).toBe(true);
    expect(await headroom("a")).toMatchObject({ nodes: 0, limitedBy: "quota" });
  });

  test("is read once for all groups, on first use, and again after a minute", async () => {
    const { headroom, reads, provider, allow } = await start([{ name: "a" }, { name: "b" }], 5);
    await provider.refresh({ full: true });
    expect(reads()).toBe(0);
    await Promise.all([headroom("a"), headroom("b")]);
    allow(9);
    skip(55_000);
    await provider.refresh({ full: true });
    expect([(await headroom("b")).nodes, reads()]).toEqual([3, 1]);
    skip(5000);
    expect([(await headroom("b")).nodes, reads()]).toEqual([7, 2]);
  });

  test.each(["accepted", "completed"] as const)(
    "counts our own writes at once and once only, where VMs appear when %s",
    async (vmsAppear) => {
      const behaviour = { operationMs: Number.POSITIVE_INFINITY, vmsAppear };
      const rig = await start([{ name: "a", behaviour }, { name: "b" }], 10);
      const { headroom, group, reads, provider, sim } = rig;
      expect((await headroom("b")).nodes).toBe(8);
      await group("a").increaseSize(3);
      expect([(await headroom("b")).nodes, (await headroom("a")).nodes, reads()]).toEqual([
        5, 5, 1,
      ]);
      for (const step of [() => {}, () => sim.finish(), () => {}]) {
        step();
        skip(61_000);
        await provider.refresh();
        expect((await headroom("b")).nodes).toBe(5);
      }
    },
  );

  test("counts a deferred increase, and not a dry run", async () => {
    const { headroom, group, sim } = await start([{ name: "a" }, { name: "b" }], 10);
    await headroom("b");
    await group("a").increaseSize(1, { dryRun: true });
    const held = gate();
    sim.inject({ method: "write", until: held.until });
    await group("a").increaseSize(2, { defer: true });
    expect((await headroom("b")).nodes).toBe(6);
    held.open();
    await group("a").settled();
    expect((await headroom("b")).nodes).toBe(6);
  });

  test("has back at once what a delete frees", async () => {
    const { headroom, group } = await start([{ name: "a" }, { name: "b" }], 4);
    await headroom("b");
    await group("a").increaseSize(2);
    await group("a").settled();
    await group("a").deleteNodes(group("a").instances().slice(0, 2));
    await group("a").settled();
    expect((await headroom("b")).nodes).toBe(2);
  });

  test("fails open on a quota that can no longer be read, and asks once a minute", async () => {
    const { headroom, sim, quotaPath, reads } = await start([{ name: "a" }, { name: "b" }], 2);
    expect((await headroom("a")).nodes).toBe(0);
    const lift = sim.inject({ path: quotaPath, status: 403 });
    skip(60_000);
    const unknown = [expect.stringMatching(/could not be read: .*403/)];
    expect(await headroom("a")).toMatchObject({ nodes: 19, limitedBy: "max-size", unknown });
    expect([(await headroom("b")).nodes, reads()]).toEqual([19, 2]);
    lift();
    skip(60_000);
    expect(await headroom("a")).toMatchObject({ nodes: 0, unknown: [] });
  });

  test("a caller that gives up leaves the read to the others", async () => {
    const { group, headroom, sim, quotaPath, reads } = await start([{ name: "a" }], 2);
    const held = gate();
    sim.inject({ path: quotaPath, until: held.until });
    const impatient = new AbortController();
    const [first, second] = [group("a").headroom({ signal: impatient.signal }), headroom("a")];
    await expect.poll(reads).toBe(1);
    impatient.abort(new Error("enough"));
    await expect(first).rejects.toThrow("enough");
    held.open();
    expect([(await second).nodes, reads()]).toEqual([1, 1]);
  });

  test("remembers a stock-out for like groups, for shortageMs", async () => {
    const others = [{ name: "like" }, { name: "other", family: "plenty" as const }];
    const { headroom } = await stockedOut(others, { shortageMs: 30_000 });
    expect(await headroom("like")).toMatchObject({
      nodes: 0,
      limitedBy: "shortage",
      message: expect.stringContaining("was out of stock for a ("),
    });
    expect((await headroom("a")).limitedBy).toBe("shortage");
    expect((await headroom("other")).nodes).toBe(19);
    skip(30_000);
    expect((await headroom("like")).nodes).toBe(19);
  });

  test.skipIf(kind === "availability-set")(
    "keeps a stock-out to its zone and priority",
    async () => {
      const others = [
        { name: "elsewhere", zones: [2] },
        { name: "wide", zones: [1, 2] },
        { name: "spot", spot: true },
      ];
      const { headroom, group } = await stockedOut(others);
      for (const { name } of others) expect((await headroom(name)).nodes, name).toBe(19);
      // Its VM may well be in the other zone.
      await group("wide").increaseSize(1);
      expect((await group("wide").settled()).running).toBe(2);
      expect((await headroom("a")).nodes).toBe(0);
    },
  );

  test("forgets a stock-out once a like group has grown", async () => {
    const { headroom, group } = await stockedOut([{ name: "like" }, { name: "third" }]);
    await group("like").increaseSize(1);
    expect((await headroom("third")).nodes).toBe(0);
    await group("like").settled();
    expect((await headroom("third")).nodes).toBe(19);
  });

  test.each(["SubnetIsFull", "QuotaExceeded"])("takes %s for no stock-out", async (code) => {
    const { headroom, group, sim } = await start([{ name: "a" }, { name: "like" }]);
    sim.group("a").behave({ launchFailure: { code, leavesFailed: true } });
    await group("a").increaseSize(1);
    expect((await group("a").settled()).failed).toHaveLength(1);
    expect((await headroom("like")).nodes).toBe(19);
  });
});
