import { describe, expect, test, vi } from "vitest";
import {
  failed,
  ids,
  NO_STOCK,
  outcome,
  pass,
  pool,
  SETTLE_MS,
  start,
  states,
  vm,
} from "./fake-cloud.js";

const code = (value) => ({ code: value });

describe("increaseSize", () => {
  test("starts from a fresh read, carries its ETag and shows at once", async () => {
    const { cloud, group, live } = await start(pool("a", 1));
    Object.assign(live, pool("a", 2), { etag: "e2" });
    await group.increaseSize(2);
    expect(cloud.writes).toMatchObject([{ size: 4, etag: "e2" }]);
    expect(group.targetSize()).toBe(4);
    expect(states(group)).toEqual(["running", "running", "creating", "creating"]);
  });

  test("writes nothing when the read fails", async () => {
    const { cloud, group } = await start(pool("a", 5));
    cloud.fail("read a", "throttled", { retryAfterMs: 1_200_000 });
    await expect(group.increaseSize(4)).rejects.toMatchObject({ retryAfterMs: 1_200_000 });
    expect(cloud.writes).toEqual([]);
  });

  test("adds to writes that reads do not show yet, under the newest ETag", async () => {
    const { cloud, provider, group } = await start(pool("a", 2, { etag: "e1" }));
    cloud.nextEtag = "e2";
    await Promise.all([group.increaseSize(3), group.increaseSize(1)]);
    expect(cloud.writes).toMatchObject([
      { size: 5, etag: "e1" },
      { size: 6, etag: "e2" },
    ]);
    await provider.refresh();
    expect(group.targetSize()).toBe(6);
    pass(SETTLE_MS + 1);
    await provider.refresh();
    expect(group.targetSize()).toBe(2);
  });

  test("a read that lags behind a delete adds no nodes of its own", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 5, { removeBatch: 9 }));
    await group.deleteNodes(["fake://a/2", "fake://a/3", "fake://a/4"]);
    cloud.writes[0].outcome = { status: "succeeded" };
    await provider.refresh();
    await group.increaseSize(3);
    Object.assign(live, pool("a", 2));
    await group.increaseSize(1);
    expect([cloud.sizes(), group.targetSize()]).toEqual([[5, 6], 6]);
  });

  test("a read with a newer ETag counts, though an eviction has moved the size", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 3, { etag: "e1" }));
    cloud.nextEtag = "e2";
    await group.increaseSize(2);
    Object.assign(live, pool("a", 4), { etag: "e3" });
    await provider.refresh();
    expect([group.targetSize(), group.instances().length]).toEqual([4, 4]);
  });

  test("starts over when the ETag is stale", async () => {
    const { cloud, group, live } = await start(pool("a", 1, { etag: "e1" }));
    cloud.fail("setSize", "conflict", { status: 412 });
    cloud.script["read a"] = [() => {}, () => Object.assign(live, pool("a", 4), { etag: "e2" })];
    await group.increaseSize(1);
    expect(cloud.writes.at(-1)).toMatchObject({ size: 5, etag: "e2" });
  });

  test.each([
    [{ discovered: { min: 0, max: 2, matchedBy: "", boundsFrom: "" } }, "out-of-bounds"],
    [{ discovered: { code: "tag-missing", reason: "untagged" } }, "not-found"],
    [{ readOnlyReason: "owned by another controller" }, "read-only"],
    [{ growth: "none" }, "unsupported"],
  ])("checks fresh data: %j", async (change, expected) => {
    const { cloud, group, live } = await start(pool("a", 2));
    Object.assign(live, change);
    await expect(group.increaseSize(1)).rejects.toMatchObject(code(expected));
    expect(cloud.writes).toEqual([]);
  });

  test.each([0, -1, 1.5, Number.NaN, "1"])("refuses a delta of %j", async (delta) => {
    const { group } = await start(pool("a", 2));
    await expect(group.increaseSize(delta)).rejects.toMatchObject(code("invalid-argument"));
  });

  test("a refusal leaves the target, and is not retried", async () => {
    const onEvent = vi.fn();
    const { cloud, group } = await start(pool("a", 2), { onEvent });
    cloud.fail("setSize", "out-of-resources", { cloudCode: "Quota" });
    await expect(group.increaseSize(1)).rejects.toMatchObject({ cloudCode: "Quota" });
    expect([group.targetSize(), cloud.writes.length]).toEqual([2, 1]);
    expect(onEvent.mock.lastCall[0]).toMatchObject({ type: "scale-up-failed", nodes: 1 });
  });

  test("allowWrites lifts read-only, and dryRun sends nothing", async () => {
    const events = [];
    const options = { allowWrites: ["A"], dryRun: true, onEvent: (event) => events.push(event) };
    const { cloud, provider, group } = await start(pool("a", 2, { readOnlyReason: "x" }), options);
    await group.increaseSize(1);
    await group.deleteNodes(["fake://a/0"]);
    await provider.powerOff("fake://a/1");
    expect([cloud.writes, group.targetSize()]).toEqual([[], 2]);
    expect(events.filter(({ dryRun }) => dryRun).map(({ action }) => action)).toEqual([
      "set-size",
      "remove",
      "power-off",
    ]);
  });
});

describe("a lost reply", () => {
  test("counts as accepted once a read shows the write", async () => {
    const { cloud, group, live } = await start(pool("a", 1));
    cloud.fail("setSize", "outcome-unknown");
    cloud.script["read a"] = [() => {}, () => Object.assign(live, { size: 3 })];
    await group.increaseSize(2);
    expect([cloud.sizes(), group.targetSize()]).toEqual([[3], 3]);
  });

  test("is sent again with its original ETag", async () => {
    const { cloud, group } = await start(pool("a", 1, { etag: "e1" }));
    cloud.fail("setSize", "outcome-unknown");
    await group.increaseSize(2);
    expect(cloud.writes[1]).toEqual(cloud.writes[0]);
  });

  test("is never sent again unguarded, and holds the next size while it may land", async () => {
    const { cloud, group } = await start(pool("a", 1));
    cloud.fail("setSize", "outcome-unknown");
    await expect(group.increaseSize(4)).rejects.toMatchObject(code("outcome-unknown"));
    const increase = group.increaseSize(9);
    expect(await outcome(increase, SETTLE_MS - 1000)).toBe("waiting");
    expect([await outcome(increase), cloud.sizes()]).toEqual(["accepted", [5, 10]]);
  });

  test("holds nothing once a read shows that its ETag has been replaced", async () => {
    const { cloud, group, live } = await start(pool("a", 1, { etag: "e1" }));
    cloud.fail("setSize", "unavailable", { status: 503 }, 2);
    await expect(group.increaseSize(2)).rejects.toMatchObject(code("outcome-unknown"));
    Object.assign(live, { size: 3, etag: "e2" });
    await group.increaseSize(1);
    expect(cloud.writes.at(-1)).toMatchObject({ size: 4, etag: "e2" });
  });
});

describe("cancelling", () => {
  test("drops a write that waits, and records one that was sent", async () => {
    const { cloud, provider, group } = await start(pool("a", 1));
    const release = cloud.hold("setSize");
    const stop = new AbortController();
    const both = Promise.allSettled(
      [1, 5].map((n) => group.increaseSize(n, { signal: stop.signal })),
    );
    await vi.waitFor(() => expect(cloud.writes).toHaveLength(1), 30_000);
    stop.abort();
    expect((await both).map(({ reason }) => reason.name === "AbortError" || reason.code)).toEqual([
      "outcome-unknown",
      true,
    ]);
    release();
    await provider.close();
    expect([cloud.sizes(), group.targetSize()]).toEqual([[2], 2]);
    await expect(group.increaseSize(1)).rejects.toThrow(/closed/);
  });
});

describe("a scale-up that fails late", () => {
  /** Refreshes for as long as a lowering can take. */
  async function settle(provider) {
    for (const _ of [1, 2]) {
      await provider.refresh();
      pass(SETTLE_MS + 1);
    }
  }

  async function failScaleUp() {
    const started = await start(pool("a", 1));
    const { cloud, provider, group, live } = started;
    await group.increaseSize(3);
    Object.assign(live, { size: 4, members: [vm("a/0"), vm("a/1")] });
    cloud.writes[0].outcome = { status: "failed", error: NO_STOCK };
    return { ...started, report: await provider.refresh() };
  }

  test("shows one stable placeholder for each node not delivered", async () => {
    const { provider, group, report } = await failScaleUp();
    const shown = failed(group);
    expect(shown).toMatchObject([1, 2].map(() => ({ state: "creating", error: NO_STOCK })));
    expect(report).toMatchObject({ complete: true, problems: [code("out-of-resources")] });
    expect((await provider.refresh()).problems).toEqual([]);
    expect(failed(group)).toEqual(shown);
    expect(provider.resolve(shown[0].id)).toEqual({ group, instance: shown[0] });
  });

  test("is withdrawn at once, and given back when no VM can still show", async () => {
    const { cloud, provider, group } = await failScaleUp();
    const placeholders = ids(failed(group));
    await group.deleteNodes(placeholders);
    await group.deleteNodes(placeholders);
    expect([cloud.sizes(), group.targetSize(), failed(group)]).toEqual([[4], 2, []]);
    await settle(provider);
    expect([cloud.sizes(), group.targetSize()]).toEqual([[4, 2], 2]);
  });

  test.each([
    [{ count: 2 }, {}, [2]],
    [{ count: 1 }, {}, [3]],
    [{ count: 2, updating: true }, {}, []],
    [{ count: 2 }, { lowering: "never" }, []],
  ])("failed entries %j are given back at once, under %j: %j", async (entries, options, sizes) => {
    const failure = { error: NO_STOCK, ...entries };
    const { cloud, group } = await start(pool("a", 2, { size: 4, failure }), options);
    await group.decreaseTargetSize(-2);
    expect([cloud.sizes(), group.targetSize()]).toEqual([sizes, 2]);
  });

  test("with lowering off it is never given back, and an increase reuses it", async () => {
    const short = pool("a", 2, { size: 5, failure: { error: NO_STOCK } });
    const { cloud, provider, group } = await start(short, { lowering: "never" });
    await group.decreaseTargetSize(-3);
    await settle(provider);
    expect(cloud.sizes()).toEqual([]);
    await group.increaseSize(1);
    expect([cloud.sizes(), group.targetSize()]).toEqual([[5], 3]);
  });

  test("never lowers the size below a VM that came after all", async () => {
    const { cloud, provider, group, live } = await failScaleUp();
    await group.deleteNodes(ids(failed(group)));
    live.members.push(vm("a/2"));
    await settle(provider);
    expect(cloud.sizes()).toEqual([4, 3]);
  });

  test("shows even if the cloud takes its size back", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 1));
    await group.increaseSize(2);
    live.size = 3;
    await provider.refresh();
    live.size = 1;
    cloud.writes[0].outcome = { status: "failed", error: NO_STOCK };
    await provider.refresh();
    expect(failed(group)).toHaveLength(2);
  });

  test("keeps its cause when the cloud first listed the VMs and then dropped them", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 0));
    await group.increaseSize(1);
    Object.assign(live, { size: 1, members: [vm("a/0", { state: "creating" })] });
    await provider.refresh();
    live.members = [];
    cloud.writes[0].outcome = { status: "failed", error: NO_STOCK };
    await provider.refresh();
    expect(failed(group)).toMatchObject([{ error: NO_STOCK }]);
  });

  test("is rebuilt after a restart, under ids of the released format", async () => {
    const failure = { id: "w1", error: NO_STOCK };
    const { group } = await start(pool("rg/a", 1, { size: 2, failure }));
    expect(ids(failed(group))).toEqual(["nodegroups://placeholder/fake/rg%2Fa/size2.0-1"]);
    await group.deleteNodes(["nodegroups://placeholder/fake/rg%2Fa/0a1b2c3d-1"]);
    expect(group.targetSize()).toBe(2);
  });

  test("an earlier failure is not blamed on a new request", async () => {
    const failure = { id: "w1", error: NO_STOCK };
    const { provider, group, live } = await start(pool("a", 1, { failure }));
    await group.increaseSize(1);
    live.size = 2;
    await provider.refresh();
    expect(failed(group)).toEqual([]);
    live.failure = { id: "w2", error: NO_STOCK };
    await provider.refresh();
    expect(failed(group)).toHaveLength(1);
  });

  test("a VM that runs, or once ran, is never shown as failed", async () => {
    const { provider, group, live } = await start(pool("a", 1));
    const broken = { state: "creating", failed: NO_STOCK };
    live.members = [vm("a/0", broken), vm("a/1", { failed: NO_STOCK }), vm("a/2", broken)];
    live.size = 3;
    await provider.refresh();
    expect(ids(failed(group))).toEqual(["fake://a/2"]);
  });
});

describe("decreaseTargetSize", () => {
  test("refuses to go below the instances that exist", async () => {
    const { group } = await start(pool("a", 2, { size: 3 }));
    await expect(group.decreaseTargetSize(-2)).rejects.toMatchObject(code("out-of-bounds"));
  });

  test("drops the target at once, and the size after the settling time", async () => {
    const { cloud, provider, group, live } = await start(
      pool("a", 1, { size: 4, launching: true }),
    );
    await group.decreaseTargetSize(-3);
    pass(SETTLE_MS);
    await provider.refresh();
    expect([group.targetSize(), cloud.writes]).toEqual([1, []]);
    Object.assign(live, { launching: false, members: [vm("a/0"), vm("a/1")] });
    await provider.refresh();
    expect([group.targetSize(), cloud.writes]).toEqual([2, []]);
    pass(SETTLE_MS);
    await provider.refresh();
    expect([group.targetSize(), cloud.sizes()]).toEqual([2, [2]]);
  });

  test("counts the settling time from the first read after another process's launch", async () => {
    const { cloud, group, live } = await start(pool("a", 0, { size: 1, launching: true }));
    pass(SETTLE_MS);
    live.launching = false;
    await group.decreaseTargetSize(-1);
    expect([group.targetSize(), cloud.writes]).toEqual([0, []]);
  });

  test("never lowers the size of a group whose members are not listed", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 0));
    await group.increaseSize(2);
    Object.assign(live, { size: 2, members: undefined });
    cloud.writes[0].outcome = { status: "failed", error: NO_STOCK };
    await provider.refresh();
    expect(failed(group)).toHaveLength(2);
    await group.decreaseTargetSize(-2);
    expect([group.targetSize(), cloud.sizes()]).toEqual([0, [2]]);
  });

  test("waits for a delete to settle", async () => {
    const failure = { error: NO_STOCK, count: 1 };
    const { cloud, provider, group, live } = await start(pool("a", 2, { size: 3, failure }));
    await group.deleteNodes(["fake://a/1"]);
    await group.decreaseTargetSize(-1);
    expect([group.targetSize(), cloud.sizes()]).toEqual([1, []]);
    Object.assign(live, { size: 2, members: [vm("a/0")] });
    cloud.writes[0].outcome = { status: "succeeded" };
    await provider.refresh();
    expect(cloud.sizes()).toEqual([1]);
  });

  test("with defer it makes no call, and an increase takes the capacity back", async () => {
    const { cloud, group } = await start(pool("a", 1, { size: 3 }));
    await group.decreaseTargetSize(-2, { defer: true });
    expect([group.targetSize(), cloud.calls]).toEqual([1, []]);
    await group.increaseSize(2);
    expect([group.targetSize(), cloud.sizes()]).toEqual([3, [3]]);
  });

  test("takes a failed or stuck VM off the target, until it runs after all", async () => {
    const members = [vm("a/0"), vm("a/1", { state: "creating", failed: NO_STOCK })];
    members.push(vm("a/2", { state: "creating" }));
    const { cloud, provider, group, live } = await start(pool("a", 3, { members }));
    await expect(group.decreaseTargetSize(-2)).rejects.toMatchObject(code("out-of-bounds"));
    pass(SETTLE_MS);
    await group.decreaseTargetSize(-2);
    expect([group.targetSize(), group.instances().length, cloud.writes]).toEqual([1, 3, []]);
    live.members[2].state = "running";
    await provider.refresh();
    expect(group.targetSize()).toBe(2);
  });
});

describe("a group that grows a VM at a time", () => {
  const loose = () => pool("a", 1, { growth: "create" });

  test("counts VMs that are not listed yet", async () => {
    const { provider, group } = await start(loose());
    await group.increaseSize(9);
    await provider.refresh();
    expect(group.targetSize()).toBe(10);
    await expect(group.increaseSize(1)).rejects.toMatchObject(code("out-of-bounds"));
  });

  test("shows a failed creation once, whether or not it left a VM", async () => {
    const { cloud, provider, group, live } = await start(loose());
    await group.increaseSize(2);
    for (const write of cloud.writes) write.outcome = { status: "failed", error: NO_STOCK };
    await provider.refresh();
    live.members.push(vm(`a/${cloud.writes[0].token}`, { state: "creating", failed: true }));
    await provider.refresh();
    expect(failed(group).map(({ error }) => error)).toEqual([NO_STOCK, NO_STOCK]);
    await group.deleteNodes(ids(failed(group)));
    expect([group.targetSize(), cloud.writes.length]).toEqual([1, 3]);
  });

  test("sends a lost creation again under its token", async () => {
    const { cloud, group } = await start(loose());
    cloud.fail("create", "outcome-unknown");
    await group.increaseSize(1);
    expect([cloud.writes[1].token, group.targetSize()]).toEqual([cloud.writes[0].token, 2]);
  });
});
