import { fileJournal } from "@nodegroups/core";
import { memoryJournal } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { run, scratch } from "../cli/run.js";
import { failed, held, on, quiet, REAL, SETTLE_MS, SIZED, UNSIZED } from "./support.js";

// Each of these removed a VM or crossed a bound in release 0.1. `on` checks that no VM is lost.

const FROZEN = { lagMs: Infinity };
const MANUAL = { operationMs: Infinity };
const POLLS = /\/(operations|workRequests)\//;
const code = (value: string) => ({ code: value });
const failingResize = (kind: string) => ({
  method: kind.startsWith("vmss") ? "PATCH" : "PUT",
  status: 500,
});

describe("a Flexible set", () => {
  async function withGap(relativeSizes: boolean, bounds = "0:20") {
    const at = await on("vmss-flexible", { size: 9, behaviour: { relativeSizes } }, { bounds });
    for (const vm of at.cloud.vms().slice(6)) vm.evict({ keepSize: true });
    return { ...at, ...(await at.start()) };
  }

  test("does not report a gap as coming, and is never lowered to its VMs", async () => {
    const { cloud, group, outwait } = await withGap(true);
    expect([group.targetSize(), group.instances().length]).toEqual([6, 6]);
    for (const _ of [1, 2]) {
      await expect(group.decreaseTargetSize(-3)).rejects.toMatchObject(code("out-of-bounds"));
      await outwait();
    }
    expect([cloud.size, cloud.vms().length]).toEqual([9, 6]);
  });

  test.each([
    [true, 8],
    [false, 11],
  ])("adds to the size read (relative: %s)", async (relative, vms) => {
    const { cloud, group, provider } = await withGap(relative);
    await group.increaseSize(2);
    expect(group.targetSize()).toBe(8);
    await provider.refresh();
    expect([cloud.size, cloud.vms().length, group.targetSize()]).toEqual([11, vms, vms]);
  });

  test("says what to do about a gap above its maximum, and clears it once it is empty", async () => {
    const { cloud, group, report, outwait } = await withGap(true, "0:8");
    const advice = {
      code: "out-of-bounds",
      message: expect.stringMatching(/3 places with no VM.*maximum to 9, or delete every node/),
    };
    expect(report).toMatchObject({ complete: true, problems: [advice] });
    await expect(group.increaseSize(1)).rejects.toMatchObject(advice);
    await group.deleteNodes(group.instances());
    await outwait();
    await group.increaseSize(1);
    expect([cloud.size, cloud.vms().length]).toEqual([1, 1]);
  });

  test.each(["0:20", "0:9"])(
    "is not reset by a program that only refreshes, within %s",
    async (bounds) => {
      const { cloud, outwait } = await withGap(true, bounds);
      for (const vm of cloud.vms()) vm.evict({ keepSize: true });
      await outwait();
      expect(cloud.writes).toEqual([]);
    },
  );

  test("adds exactly after deletes that leave the size alone", async () => {
    const behaviour = { relativeSizes: true, sizeDrops: "never" } as const;
    const { cloud, group, ids, skip } = await on("vmss-flexible", { size: 4, behaviour });
    await group.deleteNodes(ids.slice(2));
    const increase = group.increaseSize(1);
    await held(group);
    await skip(SETTLE_MS + 1);
    await increase;
    expect([cloud.size, cloud.vms().length, group.targetSize()]).toEqual([5, 3, 3]);
  });
});

describe.each(SIZED)("on a %s", (kind) => {
  test("VMs of a failed launch that are not listed yet survive its withdrawal", async () => {
    const behaviour = { launchFailure: { deliver: 2 }, lags: "members", ...FROZEN } as const;
    const { cloud, provider, group, outwait } = await on(kind, { size: 3, behaviour });
    await group.increaseSize(3);
    await provider.refresh();
    await group.deleteNodes(failed(group));
    await provider.refresh();
    expect([group.targetSize(), cloud.size]).toEqual([3, 6]);
    cloud.behave({ lagMs: 0 });
    await outwait();
    expect([group.targetSize(), cloud.vms().length]).toEqual([5, 5]);
  });

  test.each([false, true])(
    "deletes that fail as we write lose nothing (poll denied: %s)",
    async (denied) => {
      const behaviour = { ...MANUAL, deletes: "fail" } as const;
      const { stage, cloud, provider, group, ids, sizes, skip } = await on(kind, {
        size: 6,
        behaviour,
      });
      await group.deleteNodes(ids.slice(3));
      // Twice, since a 401 is tried again with a new token.
      if (denied) stage.inject({ method: "GET", path: POLLS, status: 401, times: 2 });
      await provider.refresh();
      cloud.behave(FROZEN);
      const increase = group.increaseSize(1);
      await held(group);
      cloud.finish();
      await provider.refresh();
      expect(sizes()).toEqual([]);
      // OKE would still remove those nodes, so their deletes are sent again before the size.
      const deletesAgain = kind === "node-pool";
      cloud.behave({ lagMs: 0, ...(deletesAgain && { deletes: "succeed", operationMs: 0 }) });
      for (const _ of [1, 2, 3]) await skip(SETTLE_MS + 1);
      await increase;
      expect(sizes()).toEqual([deletesAgain ? 4 : 7]);
    },
  );

  test("a size that reads as 0 is not written back", async () => {
    const { cloud, group, sizes } = await on(kind, { size: 6, behaviour: MANUAL });
    await group.increaseSize(4);
    const show = (size: number) =>
      cloud.update({ body: { size, sku: { capacity: size }, nodeConfigDetails: { size } } });
    show(0);
    const increase = group.increaseSize(1);
    if (kind === "vmss-flexible") {
      await held(group);
      show(10);
    }
    await increase;
    expect(sizes()).toEqual([10, 11]);
  });

  test.each(["polls fail", "reads lag"])(
    "an increase after deletes adds exactly while %s",
    async (fault) => {
      const { stage, cloud, group, ids, sizes, skip } = await on(kind, { size: 6 });
      await skip(SETTLE_MS + 1);
      if (fault === "reads lag") cloud.behave(FROZEN);
      else stage.inject({ method: "GET", path: POLLS, status: 500 });
      await group.deleteNodes(ids.slice(3));
      const increase = group.increaseSize(1);
      await Promise.race([increase, held(group)]);
      cloud.behave({ lagMs: 0 });
      await increase;
      expect([sizes(), cloud.vms().length]).toEqual([[4], 4]);
    },
  );
});

test.each(["vmss-uniform", "node-pool", "instance-pool"])(
  "a lowering of a %s that lands late meets no later write",
  async (kind) => {
    const { stage, cloud, group, sizes, skip } = await on(kind, {
      size: 2,
      behaviour: { launchFailure: {} },
    });
    await group.increaseSize(1);
    await skip(0);
    await group.deleteNodes(failed(group));
    cloud.behave({ launchFailure: undefined });
    let land!: () => void;
    const until = new Promise<void>((resolve) => (land = resolve));
    stage.inject({ method: "write", landsAfter: until, times: 1 });
    stage.inject({ method: "write", effect: "reset", times: 1 });
    while ((await skip(SETTLE_MS / 4)).problems.length === 0);
    const increase = group.increaseSize(1);
    await held(group);
    land();
    await increase;
    expect([sizes(), cloud.vms().length]).toEqual([[3, 2, 3], 3]);
  },
);

describe("two sizes on their way, with a delete between them,", () => {
  const behaviour = { ...MANUAL, preempts: "dropped" } as const;

  test("hold the delete until neither can land", async () => {
    const at = await on(
      "memory without ETags",
      { size: 2, behaviour },
      { journal: memoryJournal() },
    );
    const { stage, cloud, group, ids, outwait } = at;
    let land!: () => void;
    stage.inject({ method: "write", landsAfter: new Promise<void>((go) => (land = go)), times: 2 });
    await group.increaseSize(1, { defer: true });
    // The loop asks again for what the first may not have brought.
    await vi.waitUntil(
      () => at.seen("call").filter(({ operation }) => operation === "setSize").length === 2,
      30_000,
    );
    const deletion = group.deleteNodes([ids[1]!]);
    await Promise.race([deletion, held(group)]);
    land();
    await vi.waitUntil(() => at.sizes().length === 2, 30_000);
    await outwait();
    await deletion;
    cloud.finish();
    expect(cloud.writes.map(({ type, to }) => `${type} ${to}`)).toEqual([
      "resize 3",
      "resize 3",
      "delete 2",
    ]);
  });

  describe.each(SIZED)("hold it no longer for sizes that keep failing on %s", (kind) => {
    test.each(["refreshes", "a caller"])("and are sent again by %s", async (sender) => {
      const { stage, cloud, group, ids, skip, outwait } = await on(kind, { size: 3 });
      const lift = stage.inject(failingResize(kind));
      const defer = sender === "refreshes";
      const grow = () => group.increaseSize(1, { defer }).catch(() => {});
      await grow();
      await quiet(group);
      await (defer ? skip(10_000) : grow());
      const calls = [group.deleteNodes([ids[1]!], { defer: true })];
      await held(group);
      for (const _ of [1, 2, 3, 4]) {
        if (!defer) calls.push(grow());
        await quiet(group);
        await skip(SETTLE_MS / 4);
      }
      await vi.waitUntil(() => cloud.writes.length > 0, 5000);
      expect(cloud.writes).toMatchObject([{ type: "delete" }]);
      lift();
      await outwait();
      await Promise.all(calls);
    });
  });

  test.each(SIZED)("do not keep a retry on %s behind a later delete", async (kind) => {
    const { stage, cloud, group, ids } = await on(kind, { size: 3 });
    const lift = stage.inject(failingResize(kind));
    await expect(group.increaseSize(1)).rejects.toThrow();
    lift();
    const calls = [group.increaseSize(1), group.deleteNodes([ids[1]!])];
    await quiet(group);
    expect(cloud.writes).toMatchObject([{ type: "resize", to: 4 }, { type: "delete" }]);
    await Promise.all(calls);
  });

  test("are never a lowering and its resend under an ETag", async () => {
    const launchFailure = { deliver: 0 };
    const at = await on("vmss-uniform", { size: 2, behaviour: { launchFailure } });
    const { stage, provider, group, sizes, skip, outwait } = at;
    await group.increaseSize(1);
    await provider.refresh();
    await group.deleteNodes(failed(group));
    stage.inject({ method: "write", effect: "reset", times: 1 });
    const problems = [];
    while (problems.length === 0 && sizes().length < 2)
      problems.push(...(await skip(SETTLE_MS + 1)).problems);
    const lost = { message: expect.stringContaining("may or may not have taken effect") };
    expect([problems, sizes()]).toMatchObject([[lost], [3]]);
    await outwait();
    expect(sizes()).toEqual([3, 2]);
  });
});

test("a step of the wall clock ends no settling time", async () => {
  const behaviour = { launchFailure: { deliver: 1 }, lags: "members", ...FROZEN } as const;
  const { provider, group, sizes } = await on("vmss-uniform", { size: 1, behaviour });
  await group.increaseSize(2);
  await group.decreaseTargetSize(-2);
  onTestFinished(() => void vi.useRealTimers());
  for (const hours of [1, 2, 3]) {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + hours * 3_600_000 });
    await provider.refresh();
  }
  expect(sizes()).toEqual([3]);
});

describe("where a repeated delete lowers the size again", () => {
  const behaviour = { ...MANUAL, ...FROZEN, repeatedDelete: "decrements" } as const;

  test("two runs of delete-nodes send one", async () => {
    const { stage, cloud, ids } = await on("node-pool", { size: 3, behaviour });
    const env = { ...(await (stage as any).environment(scratch())), XDG_STATE_HOME: scratch() };
    const remove = (id: string) =>
      run(["delete-nodes", id, "--no-drain", "--nodes", `2:5:${cloud.id}`], { env });
    expect([(await remove(ids[0]!)).status, (await remove(ids[0]!)).status]).toEqual([0, 0]);
    expect(await remove(ids[1]!)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("below its minimum"),
    });
    expect(cloud.writes).toHaveLength(1);
  });

  test("so do two providers at once on one journal", async () => {
    const { cloud, group, ids, start } = await on(
      "node-pool",
      { size: 3, behaviour },
      { journal: fileJournal(scratch()) },
    );
    const other = await start();
    await Promise.all([group, other.group].map((one) => one.deleteNodes([ids[0]!])));
    expect(cloud.writes).toHaveLength(1);
  });

  test("and without one, if a delete changes the ETag", async () => {
    const { cloud, group, ids, start } = await on("node-pool", {
      size: 3,
      behaviour: { ...behaviour, deletesBumpEtag: true },
    });
    const other = await start();
    await Promise.allSettled([group, other.group].map((one) => one.deleteNodes([ids[0]!])));
    expect(cloud.writes).toHaveLength(1);
  });
});

describe.each(REAL)("the minimum of a %s", (kind) => {
  test("counts a delete that landed and was answered 503", async () => {
    const { stage, cloud, group, ids } = await on(
      kind,
      { size: 4, behaviour: FROZEN },
      { bounds: "3:9" },
    );
    stage.inject({ method: "write", status: 503, applied: true, times: 2 });
    await expect(group.deleteNodes([ids[0]!])).rejects.toMatchObject(code("outcome-unknown"));
    await expect(group.deleteNodes([ids[1]!])).rejects.toMatchObject(code("out-of-bounds"));
    expect(cloud.vms()).toHaveLength(3);
  });

  test("counts a delete from before a restart", async () => {
    const options = { bounds: "3:9", journal: fileJournal(scratch()) };
    const { cloud, provider, group, ids, start } = await on(
      kind,
      { size: 4, behaviour: FROZEN },
      options,
    );
    await group.deleteNodes([ids[0]!]);
    await provider.close();
    const next = await start();
    expect(next.group.targetSize()).toBe(3);
    await expect(next.group.deleteNodes([ids[1]!])).rejects.toMatchObject(code("out-of-bounds"));
    expect(cloud.vms()).toHaveLength(3);
  });
});

describe.each(UNSIZED)("the maximum of a %s", (kind) => {
  test("keeps room for a late creation whose VM was made again and deleted", async () => {
    const { stage, cloud, provider, group, outwait } = await on(
      kind,
      { size: 0 },
      { bounds: "0:2" },
    );
    let land!: () => void;
    stage.inject({ method: "write", landsAfter: new Promise<void>((go) => (land = go)), times: 1 });
    await group.increaseSize(1);
    await provider.refresh();
    await group.deleteNodes(group.instances());
    // Failed VMs that no read lists are in the gate's count alone.
    cloud.behave({ ...FROZEN, launchFailure: { leavesFailed: true } });
    await group.increaseSize(1);
    await provider.refresh();
    const last = group.increaseSize(1).catch((error) => error);
    await Promise.race([last, held(group)]);
    land();
    await vi.waitUntil(() => cloud.vms().length > 1, 30_000);
    cloud.behave({ lagMs: 0 });
    await outwait();
    expect([await last, cloud.vms().length]).toMatchObject([code("out-of-bounds"), 2]);
  });

  test("counts a creation that was sent twice as one VM", async () => {
    const { stage, cloud, group } = await on(kind, { size: 0 }, { bounds: "0:3" });
    stage.inject({ method: "write", effect: "reset", applied: true, times: 1 });
    await group.increaseSize(3);
    expect([cloud.vms().length, group.targetSize()]).toEqual([3, 3]);
  });

  test("does so too when another writer saved the record between the two", async () => {
    const options = { bounds: "0:3", journal: fileJournal(scratch()) };
    const { stage, cloud, group, start } = await on(kind, { size: 0 }, options);
    const other = await start();
    let lose!: () => void;
    const until = new Promise<void>((go) => (lose = go));
    stage.inject({ method: "write", effect: "reset", applied: true, times: 1, until });
    const first = group.increaseSize(1);
    await vi.waitUntil(() => cloud.vms().length > 0, 30_000);
    await other.group.increaseSize(1);
    lose();
    await first;
    await group.increaseSize(1);
    expect(cloud.vms()).toHaveLength(3);
  });
});

test("a dry delete refuses what the real one would, since a failed VM makes up no minimum", async () => {
  const behaviour = { launchFailure: { leavesFailed: true } };
  const { group, provider, ids } = await on(
    "vmss-uniform",
    { size: 3, behaviour },
    { bounds: "3:9" },
  );
  await group.increaseSize(1);
  await provider.refresh();
  await expect(group.deleteNodes([ids[0]!], { dryRun: true })).rejects.toMatchObject(
    code("out-of-bounds"),
  );
});

describe.each(["node-pool", "instance-pool"])("a %s", (kind) => {
  test.each(["resize", "any"] as const)(
    "that is busy during %s takes deletes in the end",
    async (busyDuring) => {
      const { cloud, group, ids } = await on(kind, {
        size: 4,
        behaviour: { ...MANUAL, busyDuring },
      });
      await group.increaseSize(1);
      const deleting = group.deleteNodes(ids.slice(1));
      await held(group);
      cloud.behave({ operationMs: 20 });
      await deleting;
      expect([group.targetSize(), cloud.size]).toEqual([2, 2]);
    },
  );

  test("gets through a batch with a 429 in it", async () => {
    const { stage, cloud, group, ids } = await on(kind, { size: 10 });
    stage.inject({ method: "write", status: 429, skip: 4, times: 1 });
    await group.deleteNodes(ids);
    expect(cloud.vms()).toEqual([]);
  });

  test("costs as much for the fortieth delete as for the first", async () => {
    const { group, ids, seen } = await on(
      kind,
      { size: 40, behaviour: MANUAL },
      { bounds: "0:40" },
    );
    const before = seen("call").length;
    for (const id of ids) await group.deleteNodes([id]);
    expect(seen("call").length - before).toBeLessThanOrEqual(40 * 4);
  });
});

describe.each(["vmss-uniform", "node-pool"])("a long Retry-After on a %s", (kind) => {
  const throttle = { status: 429, retryAfterSeconds: 600 };

  test("holds across refreshes, which keep the last state and say until when", async () => {
    const { stage, provider, group, seen, skip } = await on(kind, { size: 2 });
    const lift = stage.inject(throttle);
    await provider.refresh();
    await expect(group.increaseSize(1)).rejects.toMatchObject(code("throttled"));
    const calls = seen("call").length;
    for (let n = 0; n < 10; n++) {
      const { groups, problems } = await skip(10_000);
      expect(groups).toMatchObject([{ targetSize: 2, stale: true }]);
      expect(problems[0]).toMatchObject({
        code: "throttled",
        message: expect.stringMatching(/until 20\d\d-/),
      });
      expect(problems[0]!.retryAfterMs).toBeLessThanOrEqual(590_000 - n * 10_000);
    }
    await expect(group.increaseSize(1)).rejects.toMatchObject(code("throttled"));
    expect(seen("call")).toHaveLength(calls);
    lift();
    expect((await skip(500_001)).complete).toBe(true);
  });

  test("holds a deferred delete, which then goes", async () => {
    const { stage, cloud, group, ids, seen, skip } = await on(kind, { size: 2 });
    stage.inject({ ...throttle, method: "write", times: 1 });
    await group.deleteNodes([ids[0]!], { defer: true });
    await held(group);
    for (let n = 0; n < 10; n++) await skip(10_000);
    expect([seen("write"), group.targetSize()]).toEqual([[], 1]);
    await skip(500_001);
    await vi.waitUntil(() => cloud.size === 1, 30_000);
  });
});
