import { setImmediate as turn } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { failed, held, idle, on, quiet, REAL, SETTLE_MS } from "./support.js";

const MANUAL = { operationMs: Infinity };
const code = (value: string) => ({ code: value });
const states = (group: any) => group.instances().map(({ state }: any) => state);

describe.each(REAL)("on a %s", (kind) => {
  test("deferred writes show at once, whatever the cloud does, and go later", async () => {
    const { stage, cloud, provider, group, ids } = await on(kind, { size: 3 }, { bounds: "2:5" });
    let open!: () => void;
    stage.inject({ until: new Promise<void>((resolve) => (open = resolve)) });
    await group.deleteNodes([ids[0]!], { defer: true });
    await group.increaseSize(2, { defer: true });
    expect(group.targetSize()).toBe(4);
    expect(states(group).sort()).toEqual([
      "creating",
      "creating",
      "deleting",
      "running",
      "running",
    ]);
    await expect(group.increaseSize(2, { defer: true })).rejects.toMatchObject(
      code("out-of-bounds"),
    );
    await expect(group.deleteNodes([ids[1]!], { defer: true })).rejects.toMatchObject(
      code("out-of-bounds"),
    );
    open();
    expect(await group.settled()).toEqual({ running: 4, failed: [] });
    expect([cloud.size, (await provider.refresh()).problems]).toEqual([4, []]);
  });

  test("deferred writes that are refused show as failed nodes, and as the VM coming back", async () => {
    const { stage, provider, group, ids, seen } = await on(kind, {
      size: 2,
      behaviour: { quota: 2 },
    });
    await group.increaseSize(2, { defer: true });
    await idle(group);
    expect(failed(group)).toMatchObject(Array(2).fill({ error: { outOfResources: true } }));
    expect(seen("scale-up-failed")).toMatchObject([{ nodes: 2 }]);
    await group.deleteNodes(failed(group), { defer: true });

    stage.inject({ method: "write", status: 403 });
    await group.deleteNodes([ids[0]!], { defer: true });
    await idle(group);
    expect([group.targetSize(), states(group)]).toEqual([2, ["running", "running"]]);
    expect((await provider.refresh()).problems).toMatchObject([
      code("out-of-resources"),
      code("permission-denied"),
    ]);
  });

  test("our own writes are no outside change, and an eviction is", async () => {
    const { cloud, provider, group, ids, seen } = await on(kind, { size: 3 });
    await group.increaseSize(1);
    await group.deleteNodes([ids[0]!]);
    await group.settled();
    expect([seen("outside-change"), seen("instance-lost")]).toEqual([[], []]);
    cloud.resize(5);
    await provider.refresh({ full: true });
    cloud.vms()[0]!.evict();
    await provider.refresh({ full: true });
    expect(seen("outside-change")).toMatchObject([
      { from: 3, to: 5 },
      { from: 5, to: 4 },
    ]);
    expect(seen("instance-lost")).toMatchObject([{ group: group.id, id: ids[1] }]);
  });
});

describe("a write that waits", () => {
  async function underTheFloor() {
    const at = await on("vmss-uniform", { size: 5, behaviour: MANUAL });
    await at.group.deleteNodes(at.ids.slice(2));
    const stop = new AbortController();
    const increase = at.group.increaseSize(1, { signal: stop.signal });
    await held(at.group);
    return { ...at, increase, stop };
  }

  test("goes ahead of a later delete that would keep it waiting", async () => {
    const { cloud, group, ids, increase } = await underTheFloor();
    const deletion = group.deleteNodes([ids[1]!]);
    await quiet(group);
    expect(group.control.backlog().writes[1]!.reason).toMatch(/add 1 node to web, goes first/);
    cloud.finish();
    await Promise.all([increase, deletion]);
    expect(cloud.writes.slice(1)).toMatchObject([
      { type: "resize", to: 3 },
      { type: "delete", to: 2 },
    ]);
  });

  test("can be cancelled, and is then never sent", async () => {
    const { cloud, increase, stop, sizes, outwait } = await underTheFloor();
    stop.abort(new Error("Enough"));
    await expect(increase).rejects.toThrow("Enough");
    cloud.finish();
    await outwait();
    expect(sizes()).toEqual([]);
  });

  test("ends when the provider closes", async () => {
    const { provider, increase } = await underTheFloor();
    await Promise.all([provider.close(), expect(increase).rejects.toThrow(/closed/)]);
  });

  test("gives up on a pool that stays busy, unless it is a deferred delete", async () => {
    const behaviour = { ...MANUAL, busyDuring: "resize" } as const;
    const { cloud, group, ids, skip } = await on("instance-pool", { size: 2, behaviour });
    await group.increaseSize(1);
    await group.deleteNodes([ids[0]!], { defer: true });
    let refusal: unknown;
    group.deleteNodes([ids[1]!]).catch((error) => (refusal = error));
    for (let n = 0; n < 200 && !refusal; n++) await skip(SETTLE_MS / 10);
    expect(refusal).toMatchObject({ code: "conflict", cloudCode: "IncorrectState" });
    cloud.behave({ operationMs: 0 });
    await skip(SETTLE_MS);
    await idle(group);
    expect(cloud.vms().map(({ providerID }) => providerID)).toEqual([ids[1], expect.any(String)]);
  });

  test("shares the floor with the others that wait behind stuck deletes", async () => {
    const { group, ids, sizes, skip } = await on("memory with ETags", {
      size: 6,
      behaviour: { deletes: "stick" },
    });
    await group.deleteNodes(ids.slice(3));
    let done = false;
    Promise.all([1, 1, 1].map((n) => group.increaseSize(n))).then(() => (done = true));
    for (let n = 0; n < 200 && !done; n++) await skip(SETTLE_MS / 10).then(() => turn());
    expect([done, sizes(), group.targetSize()]).toEqual([true, [6], 6]);
  });

  test("ends, if it is deferred, when its group is no longer selected", async () => {
    const { stage, cloud, group, ids } = await on("node-pool", { size: 3 });
    stage.inject({ method: "write", status: 429, retryAfterSeconds: 0 });
    await group.deleteNodes(ids.slice(1), { defer: true });
    await held(group);
    cloud.remove();
    await idle(group);
    expect(states(group)).toEqual(["running", "running", "running"]);
  });

  test("is not dropped because a slower replica leaves its VM out", async () => {
    const { stage, cloud, group, ids } = await on("vmss-uniform", { size: 1 });
    stage.inject({ method: "GET", path: /web\/virtualMachines$/, body: { value: [] }, times: 1 });
    await group.deleteNodes(ids, { defer: true });
    await idle(group);
    expect(cloud.vms()).toEqual([]);
  });

  test("is planned again if its read has grown too old", async () => {
    const { stage, cloud, group, sizes, seen, skip } = await on("vmss-uniform", { size: 2 });
    let open!: () => void;
    const until = new Promise<void>((resolve) => (open = resolve));
    stage.inject({ method: "GET", path: /web\/virtualMachines$/, applied: true, until, times: 1 });
    const calls = seen("call").length;
    const increase = group.increaseSize(1);
    await expect.poll(() => seen("call").length).toBeGreaterThan(calls);
    await skip(SETTLE_MS / 2);
    cloud.addVm();
    open();
    await increase;
    expect(sizes()).toEqual([4]);
  });
});

test("settled() tells of progress and of failures, and leaves problems for the next report", async () => {
  const behaviour = { ...MANUAL, launchFailure: { deliver: 1 } };
  const { cloud, provider, group } = await on("node-pool", { size: 1, behaviour });
  await group.increaseSize(2);
  const progress: number[] = [];
  const result = await group.settled({
    onProgress(instances) {
      progress.push(instances.filter(({ state }) => state === "creating").length);
      cloud.finish();
    },
  });
  expect([progress, result.running, result.failed.length]).toEqual([[2], 2, 1]);
  expect((await provider.refresh()).problems).toMatchObject([code("out-of-resources")]);
  expect([
    provider.nodeGroup("WEB"),
    provider.nodeGroup(cloud.id),
    provider.nodeGroup("none"),
  ]).toEqual([group, group, undefined]);
});

test("an Instance means its own VM, not a later one with its id", async () => {
  const { cloud, provider, group } = await on("vmss-uniform", {
    size: 2,
    behaviour: { reuseIds: true },
  });
  const [first] = group.instances();
  cloud.vms()[0]!.evict();
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(first!.createdAt!));
  cloud.resize(2);
  await provider.refresh();
  await expect(group.deleteNodes([first!])).rejects.toMatchObject(code("conflict"));
  expect(cloud.writes).toEqual([]);
});

test.for(["listing", "members"])(
  "settled() ends when the %s may no longer be read",
  async (part) => {
    const { stage, group } = await on("vmss-uniform", { size: 1, behaviour: MANUAL });
    await group.increaseSize(1);
    stage.inject({ status: 403, ...(part === "members" && { path: /web\/virtualMachines/i }) });
    await expect(group.settled()).rejects.toMatchObject(code("permission-denied"));
  },
);
