// Writes that fail, are cancelled or are held up part of the way through. Times are virtual.
import { createProvider } from "@nodegroups/core";
import { type Behaviour, memoryJournal } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { timeline } from "../support/timeline.js";
import { SETTLE_MS } from "./support.js";

const SIZED = "memory with ETags";
const UNSIZED = "memory without a size";
const parking = { groups: { web: 3 } };

async function on(...args: Parameters<typeof timeline>) {
  const at = await timeline(...args);
  onTestFinished(async () => {
    await at.close();
    expect(at.cloud.unnamedRemovals).toEqual([]);
  });
  return Object.assign(at, { powers: () => at.cloud.vms().map(({ power }) => power) });
}

describe.each([SIZED, UNSIZED])("with parking in %s,", (kind) => {
  /** Four VMs, of which one is parked. */
  async function oneParked(behaviour: Behaviour, options = {}) {
    const at = await on(kind, { size: 4, behaviour }, { parking, ...options });
    await at.do(at.group.deleteNodes(at.ids().slice(0, 1)));
    await at.run(20_000);
    return at;
  }

  test("a VM that is deleted while it starts is not replaced", async () => {
    const at = await oneParked({ startMs: 30_000, starts: "fail" });
    await at.do(at.group.increaseSize(1));
    at.cloud.behave({ operationMs: 200_000 });
    const starting = at.group.instances().filter(({ state }) => state === "creating");
    await at.do(at.group.deleteNodes(starting));
    await at.run(4 * SETTLE_MS);
    expect([at.cloud.vms().length, at.group.targetSize()]).toEqual([3, 3]);
  });

  test("a start that another writer is the first to see fail becomes a new VM", async () => {
    const journal = memoryJournal();
    const at = await oneParked({ startMs: 5000, starts: "fail" }, { journal });
    const clouds = [at.stage.driver(at.cloud)];
    const other = createProvider({ clouds, nodes: [`0:30:${at.cloud.id}`], journal, parking });
    await at.do(at.group.increaseSize(1));
    await at.do(other.refresh());
    await at.clock.pass(6000);
    const { problems } = await at.do(other.refresh());
    await at.run(SETTLE_MS);
    await at.do(other.close());
    expect(at.powers()).toEqual(Array(4).fill("running"));
    expect(problems).toMatchObject([
      { code: "out-of-resources", message: expect.stringContaining("Could not start") },
    ]);
  });

  test("a journal that cannot be saved for a moment costs no parked VM", async () => {
    const stored = memoryJournal();
    let isDown = false;
    const save: typeof stored.save = (...args) =>
      isDown ? Promise.reject(new Error("down")) : stored.save(...args);
    const at = await oneParked({}, { journal: { ...stored, save } });
    isDown = true;
    await expect(at.do(at.group.increaseSize(1))).rejects.toThrow(/journal failed/);
    isDown = false;
    await at.run(20_000);
    expect(at.group.parked()).toHaveLength(1);
  });

  test.each([600_000, 30 * 86_400_000])(
    "a VM that ran and was stopped while nobody read is kept (%i ms)",
    async (ms) => {
      const at = await oneParked({ startMs: 30_000 });
      await at.do(at.group.increaseSize(1));
      await at.do(at.provider.close());
      await at.clock.pass(60_000);
      at.cloud.vms()[0]!.set({ power: "deallocated" });
      at.stage.inject({ method: "GET", path: /poll/, status: 404 });
      await at.restart(ms);
      await at.run(3 * SETTLE_MS);
      expect(at.group.instances().map(({ state }) => state)).toEqual([
        "stopped",
        "running",
        "running",
        "running",
      ]);
    },
  );

  test("settled() ends though a Node cannot be deleted", async () => {
    const deleteNode = () => Promise.reject(new Error("forbidden"));
    const nodes = { whyUnfit: async () => undefined, deleteNode };
    const at = await oneParked({}, { parking: { ...parking, nodes } });
    expect(await at.do(at.group.settled())).toEqual({ running: 3, failed: [] });
  });
});

test.each([
  ["dropped", "deleted", []],
  ["done", "parked", ["deallocated"]],
] as const)("a deallocate that is cancelled and %s has its VM %s", async (preempts, _, left) => {
  const behaviour = { operationMs: 40_000, preempts };
  const at = await on(SIZED, { size: 2, behaviour }, { parking });
  await at.do(at.group.deleteNodes(at.ids().slice(0, 1)));
  await at.do(at.group.increaseSize(1));
  at.cloud.finish();
  await at.run(3 * SETTLE_MS);
  expect([at.group.targetSize(), at.powers()]).toEqual([2, [...left, "running", "running"]]);
});

test("a standby does not reread a group for the sake of its parked VMs", async () => {
  const at = await on(SIZED, { size: 4 }, { parking });
  await at.do(at.group.deleteNodes(at.ids().slice(0, 1)));
  await at.run(20_000);
  const calls = async () => {
    const before = at.events.length;
    await at.run(30_000);
    return at.events.length - before;
  };
  const leading = await calls();
  await at.do(at.group.control.standBy(true));
  await at.clock.pass(7 * 3_600_000);
  await at.run(10_000);
  expect(await calls()).toBe(leading);
});

test("deletes that a busy pool takes one at a time all go, however long that takes", async () => {
  const at = await on(SIZED, { size: 10, behaviour: { operationMs: 200_000, busyDuring: "any" } });
  const ids = at.ids().slice(0, 6);
  const deletes = Promise.allSettled(ids.map((id) => at.group.deleteNodes([id])));
  await at.clock.pass(11 * SETTLE_MS);
  expect((await deletes).map(({ status }) => status)).toEqual(Array(6).fill("fulfilled"));
});

test.each([SIZED, "vmss-uniform"])(
  "deletes that cancel each other on %s all go in the end",
  async (kind) => {
    const at = await on(kind, { size: 5, behaviour: { operationMs: 60_000, preempts: "dropped" } });
    for (const id of at.ids().slice(0, 4)) {
      await at.do(at.group.deleteNodes([id]));
      await at.run(10_000);
    }
    await at.run(3 * SETTLE_MS);
    expect([at.cloud.vms().length, at.group.targetSize()]).toEqual([1, 1]);
  },
);

test("a new VM that another writer deletes before we have read it is not replaced", async () => {
  const at = await on("memory without ETags", { size: 2, behaviour: { operationMs: 30_000 } });
  await at.do(at.group.deleteNodes(at.ids().slice(0, 1)));
  await at.do(at.group.increaseSize(1));
  const other = await at.another();
  await at.do(other.nodeGroups()[0]!.deleteNodes([at.cloud.vms().at(-1)!.providerID]));
  at.cloud.finish();
  await at.run(3 * SETTLE_MS);
  expect([at.cloud.vms().length, at.group.targetSize()]).toEqual([1, 1]);
});

test("another writer's delete is no lost VM, and leaves no gap while the size lags", async () => {
  const at = await on(SIZED, { size: 3, behaviour: { lagMs: 80_000, lags: "size" } });
  const other = await at.another();
  await at.do(other.nodeGroups()[0]!.deleteNodes(at.ids().slice(0, 2)));
  await at.do(at.provider.refresh({ full: true }));
  expect([at.group.targetSize(), at.events.filter(({ type }) => type === "instance-lost")]).toEqual(
    [1, []],
  );
});

test("an increase sits out a Retry-After for each of its VMs", async () => {
  const at = await on(UNSIZED, { size: 1 });
  for (const skip of [1, 2]) {
    at.stage.inject({ method: "write", status: 429, retryAfterSeconds: 15, skip, times: 1 });
  }
  await at.do(at.group.increaseSize(4));
  expect([at.cloud.size, at.clock.now >= 30_000]).toEqual([5, true]);
});

test("an increase does not hold back the repeats of OKE's failed deletes, which it needs", async () => {
  const at = await on("node-pool", { size: 6, behaviour: { deletes: "fail" } });
  await at.do(at.group.deleteNodes(at.ids().slice(3)));
  await at.run(10_000);
  at.cloud.behave({ deletes: "succeed" });
  expect(await at.timeIncrease(1)).toBeLessThan(SETTLE_MS + 20_000);
  expect([at.sizes(), at.cloud.vms().length]).toEqual([[4], 4]);
});
