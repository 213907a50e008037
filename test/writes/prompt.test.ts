// How soon an increase goes, and that it adds exactly what was asked. Times are virtual.
import { describe, expect, onTestFinished, test } from "vitest";
import { timeline } from "../support/timeline.js";
import { REAL, SETTLE_MS, SIZED } from "./support.js";

const ABSOLUTE = SIZED.filter((kind) => kind !== "vmss-flexible");
/** A write that waits looks again at least this often. */
const LOOK_MS = 6000;
const MONTH_MS = 30 * 86_400_000;

async function on(...args: Parameters<typeof timeline>) {
  const at = await timeline(...args);
  onTestFinished(at.close);
  return at;
}

async function safely(...args: Parameters<typeof timeline>) {
  const at = await on(...args);
  onTestFinished(() => void expect(at.cloud.unnamedRemovals).toEqual([]));
  return at;
}

test.each(REAL)("a quiet %s grows at once, and the request knows its VMs", async (kind) => {
  const at = await safely(kind, { size: 1, behaviour: { operationMs: 30_000 } });
  const writes: any[] = [];
  const grow = (by: number) =>
    at.group.increaseSize(by, { onQueued: (write) => writes.push(write) });
  await at.do(Promise.all([grow(2), grow(1)]));
  expect([at.clock.now, at.cloud.size]).toEqual([0, 4]);
  await at.run(40_000);
  const brought = writes.map((write) => write.instances().map(({ id }: any) => id));
  expect(brought.map(({ length }) => length)).toEqual([2, 1]);
  expect(brought.flat().sort()).toEqual(
    at
      .ids()
      .slice(1)
      .map((id) => at.provider.resolve(id).instance.id)
      .sort(),
  );
});

describe.each(SIZED)("behind running deletes on a %s, an increase", (kind) => {
  test.each([10, 5])("goes at once where the ETag follows the size (of %i)", async (size) => {
    const at = await safely(kind, {
      size,
      behaviour: { operationMs: 90_000, deletesBumpEtag: true },
    });
    await at.do(at.group.deleteNodes(at.ids().slice(0, 5)));
    expect(await at.timeIncrease(1)).toBeLessThan(1000);
    await at.run(100_000);
    expect(at.cloud.vms()).toHaveLength(size - 4);
  });

  test("goes when they end otherwise, and says so beforehand", async () => {
    const at = await safely(kind, { size: 10, behaviour: { operationMs: 90_000 } });
    expect((await at.do(at.group.headroom())).waitsFor).toBeUndefined();
    await at.do(at.group.deleteNodes(at.ids().slice(0, 5)));
    expect((await at.do(at.group.headroom())).waitsFor).toMatch(/5 deletes may still give/);
    const ms = await at.timeIncrease(1);
    expect([ms >= 90_000, ms <= 90_000 + LOOK_MS, at.sizes()]).toEqual([true, true, [6]]);
    expect((await at.do(at.group.headroom())).waitsFor).toBeUndefined();
  });

  test("waits only for those before it", async () => {
    const at = await safely(kind, { size: 20, behaviour: { operationMs: 130_000 } });
    const [ids, deletes] = [at.ids(), [] as Promise<void>[]];
    const everyMinute = (round: number) =>
      round % 6 === 0 && deletes.push(at.group.deleteNodes([ids.pop()!]));
    await at.run(180_000, everyMinute);
    expect(await at.timeIncrease(1, everyMinute)).toBeLessThanOrEqual(130_000 + LOOK_MS);
    await at.do(Promise.all(deletes));
    await at.run(140_000);
    expect(at.cloud.vms()).toHaveLength(21 - deletes.length);
  });

  test("adds one, however long they take", async () => {
    const at = await safely(kind, { size: 20, behaviour: { operationMs: 300_000 } });
    await at.do(at.group.deleteNodes(at.ids().slice(0, 10)));
    await at.timeIncrease(1);
    expect(at.cloud.vms()).toHaveLength(11);
  });

  test("loses nothing if they all fail just after it was read for", async () => {
    const behaviour = { operationMs: Infinity, deletesBumpEtag: true, deletes: "fail" } as const;
    const at = await safely(kind, { size: 6, behaviour });
    await at.do(at.group.deleteNodes(at.ids().slice(0, 4)));
    await at.run(10_000);
    at.group.control.beforeSend(() => {
      at.cloud.finish();
      at.cloud.behave({ deletes: "succeed", operationMs: 0 });
    });
    await at.timeIncrease(1);
    // OKE would still remove those VMs, so they are deleted again first.
    expect(at.sizes()).toEqual([kind === "node-pool" ? 3 : 7]);
  });
});

describe.each(ABSOLUTE)("after a stock-out on a %s", (kind) => {
  test.each([
    ["evicted", false],
    ["evicted", true],
    ["deleted", false],
    ["deleted", true],
  ])("+1 goes within 2 S while VMs are %s (ETag follows: %s)", async (how, deletesBumpEtag) => {
    const at = await safely(kind, { size: 12, behaviour: { deletesBumpEtag } });
    await at.stockOut(5);
    at.cloud.behave({ operationMs: how === "deleted" ? 130_000 : 0 });
    const [ids, deletes] = [at.ids(), [] as Promise<void>[]];
    const churn = (round: number) => {
      if (round % 5 !== 0) return;
      const id = ids.pop()!;
      if (how === "deleted") deletes.push(at.group.deleteNodes([id]));
      else
        at.cloud
          .vms()
          .find(({ providerID }) => providerID === id)!
          .evict();
    };
    await at.timeIncrease(1, churn);
    expect(at.clock.now).toBeLessThan(2 * SETTLE_MS);
    await at.do(Promise.all(deletes));
    await at.run(140_000);
    expect(at.cloud.vms()).toHaveLength(ids.length + 1);
  });

  test("a restart behind finished deletes keeps the target, and waits for none", async () => {
    const at = await safely(kind, { size: 2, behaviour: { launchFailure: {} } });
    await at.do(at.group.increaseSize(3));
    await at.run(10_000);
    await at.do(at.group.deleteNodes(at.ids()));
    await at.restart(1000);
    expect([at.group.targetSize(), await at.timeIncrease(1), at.cloud.size]).toEqual([3, 0, 4]);
  });
});

describe("a Flexible set at its maximum, with a gap,", () => {
  async function twoStockOuts(relativeSizes: boolean) {
    const at = await safely(
      "vmss-flexible",
      { size: 2, behaviour: { relativeSizes } },
      { bounds: "0:10" },
    );
    await at.stockOut(4);
    await at.stockOut(4);
    expect([at.cloud.size, at.group.targetSize()]).toEqual([10, 2]);
    expect((await at.do(at.group.headroom())).limitedBy).not.toBe("max-size");
    await at.timeIncrease(1);
    await at.run(10_000);
    return at;
  }

  test("grows by one if its sizes are relative, and remembers that", async () => {
    const at = await twoStockOuts(true);
    expect([at.cloud.vms().length, at.group.targetSize()]).toEqual([3, 3]);
    await at.restart(MONTH_MS);
    expect([await at.timeIncrease(7), at.cloud.vms().length]).toEqual([0, 10]);
    await expect(at.do(at.group.increaseSize(1))).rejects.toMatchObject({ code: "out-of-bounds" });
  });

  test("is asked once by each of two writers, and not over and over", async () => {
    const behaviour = { relativeSizes: true, sizeDrops: "never" } as const;
    const at = await safely(
      "memory with relative sizes",
      { size: 4, behaviour },
      { bounds: "0:4" },
    );
    const other = await at.another();
    await at.do(at.group.deleteNodes(at.ids().slice(0, 2)));
    await at.run(2 * SETTLE_MS);
    await at.do(Promise.all([at.group.increaseSize(1), other.nodeGroups()[0]!.increaseSize(1)]));
    expect([at.sizes(), at.cloud.vms().length]).toEqual([[4, 4, 5, 6], 4]);
  });

  test("fills the gap once if they are absolute, says so, and is exact from then on", async () => {
    const at = await twoStockOuts(false);
    expect([at.cloud.vms().length, at.group.targetSize()]).toEqual([10, 10]);
    expect(at.warnings.filter((line) => /more VMs than were asked/.test(line))).toHaveLength(1);
    await at.run(SETTLE_MS + 10_000);
    await at.do(at.group.deleteNodes(at.ids().slice(3)));
    await at.restart(MONTH_MS);
    await at.stockOut(4);
    await at.timeIncrease(1);
    expect([at.cloud.size, at.cloud.vms().length]).toEqual([4, 4]);
  });
});

describe.each(["vmss-uniform", "standalone", "instance-pool"])(
  "a delete on a %s that fails after its process has ended",
  (kind) => {
    async function failedUnseen(afterMs: number) {
      const behaviour = { operationMs: 1000, deletes: "fail" } as const;
      const at = await safely(kind, { size: 3, behaviour }, { bounds: "2:9" });
      const ids = at.ids();
      await at.do(at.group.deleteNodes([ids[0]!]));
      await at.restart(afterMs);
      at.cloud.behave({ deletes: "succeed" });
      return { at, ids };
    }

    test("is sent again at once by a retry", async () => {
      const { at, ids } = await failedUnseen(5000);
      await at.do(at.group.deleteNodes([ids[0]!]));
      expect([at.clock.now, at.cloud.writes.length]).toEqual([5000, 2]);
    });

    test.each([5 * 60_000, MONTH_MS])("no longer counts as gone after %i ms", async (ms) => {
      const { at, ids } = await failedUnseen(ms);
      await at.do(at.group.deleteNodes([ids[1]!]));
      expect(at.group.targetSize()).toBe(2);
    });
  },
);

test("a node that OKE failed to delete stays deleting, across a restart, until it has gone", async () => {
  const options = { simulator: { retriesFailedDeletes: true } };
  const at = await safely("node-pool", { size: 3, behaviour: { deletes: "fail" } }, options);
  const [id] = at.ids();
  const shown = () => [at.provider.resolve(id!).instance?.state, at.group.targetSize()];
  await at.do(at.group.deleteNodes([id!]));
  await at.run(60_000);
  expect([shown(), at.group.instances().length]).toEqual([["deleting", 2], 3]);
  await at.restart(MONTH_MS);
  at.cloud.behave({ deletes: "succeed" });
  await at.run(3 * SETTLE_MS);
  expect([shown(), at.cloud.writes.length]).toEqual([["deleting", 2], 1]);
  await at.timeIncrease(1);
  await at.run(3 * SETTLE_MS);
  expect([shown(), at.cloud.vms().length]).toEqual([[undefined, 3], 3]);
});

test("a delete that OKE failed is sent again by the process that asked for it", async () => {
  const at = await safely("node-pool", { size: 3, behaviour: { deletes: "fail" } });
  await at.do(at.group.deleteNodes(at.ids().slice(0, 1)));
  await at.run(10_000);
  at.cloud.behave({ deletes: "succeed" });
  await at.run(2 * SETTLE_MS);
  expect([at.cloud.size, at.cloud.vms().length]).toEqual([2, 2]);
});

test("with neither a journal nor an ETag, a restart while reads lag loses no VM", async () => {
  const at = await safely(
    "memory without ETags",
    { size: 2, behaviour: { lagMs: 60_000 } },
    { journal: undefined },
  );
  expect((await at.do(at.group.headroom())).waitsFor).toMatch(/neither a journal nor an ETag/);
  await at.timeIncrease(3);
  await at.restart();
  await at.timeIncrease(1);
  expect(at.sizes()).toEqual([5, 6]);
});

test("a set that overprovisions grows from its size, with one warning", async () => {
  const body = { properties: { overprovision: true } };
  const at = await on("vmss-uniform", { size: 3, body });
  await at.timeIncrease(5);
  for (const _ of [1, 2]) at.cloud.addVm();
  await at.run(10_000);
  expect([at.group.targetSize(), await at.timeIncrease(1), at.sizes()]).toEqual([8, 0, [8, 9]]);
  expect(at.warnings).toEqual([expect.stringContaining("overprovision")]);
});

test("a set that relaunches by itself is never lowered, and an increase says what else may come", async () => {
  const body = { properties: { spotRestorePolicy: { enabled: true } } };
  const at = await safely("vmss-uniform", { size: 1, body });
  await at.stockOut(3);
  await at.run(3 * SETTLE_MS);
  expect([await at.timeIncrease(1), at.sizes()]).toEqual([0, [4, 4]]);
  expect(at.warnings.at(-1)).toMatch(/may bring 2 more nodes/);
});

test("ten callers of settled() cost what one does", async () => {
  const at = await safely("vmss-uniform", { size: 1, behaviour: { operationMs: 60_000 } });
  const calls = async (callers: number) => {
    await at.run(SETTLE_MS);
    await at.do(at.group.increaseSize(1));
    const before = at.events.length;
    const waits = [];
    for (let n = 0; n < callers; n++) {
      waits.push(at.group.settled());
      await at.clock.pass(700);
    }
    await at.do(Promise.all(waits));
    return at.events.length - before;
  };
  const one = await calls(1);
  expect(await calls(10)).toBeLessThan(1.25 * one);
});

test.each([1, 3])(
  "a moving set of %i pages stays within its limit, with some left",
  async (pages) => {
    const options = { simulator: { throttle: true, pageSize: 5 } };
    const at = await safely(
      "vmss-uniform",
      { size: 5 * pages - 3, behaviour: { operationMs: 900_000 } },
      options,
    );
    await at.do(at.group.increaseSize(1));
    at.group.settled().catch(() => {});
    const lists = () => at.events.filter((one: any) => /VMs.list/.test(one.operation)).length;
    await at.clock.pass(300_000);
    const before = lists();
    await at.clock.pass(300_000);
    expect(lists() - before).toBeLessThanOrEqual(5 * 9);
    expect([await at.timeIncrease(1), await at.timeIncrease(1)]).toEqual([0, 0]);
    expect(at.events.filter(({ result }: any) => result === "throttled")).toEqual([]);
  },
);

test.each(["vmss-uniform", "node-pool"])("a %s keeps a history with request ids", async (kind) => {
  const at = await safely(kind, { size: 1 });
  await at.stockOut(1);
  at.stage.inject({ method: "write", status: 403 });
  await expect(at.do(at.group.increaseSize(5))).rejects.toThrow();
  const history = at.group.control.history();
  const requestId = expect.any(String);
  expect(history).toMatchObject([
    { what: expect.stringContaining("add 5 nodes"), code: "permission-denied", requestId },
    { what: expect.stringContaining("launch 1 node"), code: "out-of-resources", requestId },
    {
      what: expect.stringContaining("from 1 to 2"),
      requestId: history[1]!.requestId,
      ageMs: 10_000,
    },
  ]);
});

test("a failure stays in the history, however many writes follow it", async () => {
  const at = await safely("vmss-uniform", { size: 1 });
  at.stage.inject({ method: "write", status: 403, times: 1 });
  await expect(at.do(at.group.increaseSize(1))).rejects.toThrow();
  await at.run(60_000);
  for (let round = 0; round < 11; round++) {
    await at.do(at.group.increaseSize(1));
    await at.run(60_000);
    await at.do(at.group.deleteNodes([at.group.instances().at(-1).id]));
    await at.run(60_000);
  }
  expect(at.group.control.history().map(({ code }) => code)).toEqual([
    ...Array(10).fill(undefined),
    "permission-denied",
  ]);
});
