// The whole library under vitest's default fake timers, on the in-memory cloud.
import { createProvider } from "@nodegroups/core";
import { memoryJournal, simulateInMemory } from "@nodegroups/testing";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const zoned = (name, zone, more = {}) => ({ name, zones: [zone], instanceType: "m", ...more });
const trio = (a = {}, more = {}) => [
  zoned("a", "1", { ...more, ...a }),
  zoned("b", "2", more),
  zoned("c", "3", more),
];
const outOfStock = (launchFailure = {}) => ({ behaviour: { launchFailure } });

async function start(groups, { cloud: cloudOptions = {}, ...options } = {}) {
  const cloud = simulateInMemory({ behaviour: { operationMs: 30_000 }, groups, ...cloudOptions });
  const events = [];
  const provider = createProvider({
    clouds: [cloud.driver],
    nodes: groups.map(({ name, max = 20 }) => `0:${max}:${name}`),
    onEvent: (event) => events.push(event),
    ...options,
  });
  onTestFinished(async () => {
    await provider.close();
    expect(cloud.unnamedRemovals).toEqual([]);
  });
  await provider.refresh();
  return {
    cloud,
    provider,
    events,
    provision: (request) => finish(provider.provision(request)),
    sizes: () => cloud.groups().map(({ size }) => size),
    refused: () =>
      events.filter(({ type, result }) => type === "call" && result === "out-of-resources"),
    /** Lets the group settle, so that withdrawn capacity is given back. */
    async later() {
      for (let n = 0; n < 12; n++) {
        await vi.advanceTimersByTimeAsync(30_000);
        await finish(provider.refresh());
      }
    },
  };
}

async function finish(work) {
  let isDone = false;
  const watched = work.finally(() => {
    isDone = true;
  });
  watched.catch(() => {});
  await vi.advanceTimersByTimeAsync(0);
  while (!isDone) await vi.advanceTimersByTimeAsync(100);
  return watched;
}

const asked = ({ attempts }) => attempts.map(({ group, asked, got }) => `${group} ${got}/${asked}`);
const ids = ({ instances }) => instances.map(({ instance }) => instance.id);

describe("planning", () => {
  test("evens out zones, counting the nodes that are there, and returns only new VMs", async () => {
    const { provision, sizes, cloud } = await start(trio({ size: 3 }));
    const old = cloud.vms().map(({ providerID }) => providerID);
    const result = await provision({ count: 9 });
    expect(sizes()).toEqual([4, 4, 4]);
    expect(result.missing).toBe(0);
    expect([...old, ...ids(result)].sort()).toEqual(cloud.vms().map((vm) => vm.providerID));
  });

  test("gives a group in two zones the share of two, and a zone's nodes to its cheapest", async () => {
    const groups = [zoned("dear", "3"), zoned("cheap", "3"), { name: "wide", zones: ["1", "2"] }];
    const { provision, sizes } = await start(groups, { prices: { dear: 2, cheap: 1, wide: 3 } });
    await provision({ count: 6 });
    expect(sizes()).toEqual([0, 2, 4]);
  });

  test("fills the cheapest first, and a tier before the next", async () => {
    const groups = [...trio({}, { max: 3 }), zoned("free", "1")];
    const { provision } = await start(groups, { prices: { a: 3, b: 1, free: 0 } });
    const from = [["a", "B", "c"], ["free"]];
    const plan = (count) => provision({ count, from, strategy: "cheapest", dryRun: true });
    expect(asked(await plan(7))).toEqual(["b 0/3", "a 0/3", "c 0/1"]);
    expect(asked(await plan(11))).toEqual(["b 0/3", "a 0/3", "c 0/3", "free 0/2"]);
  });

  test("spreads a shared quota, and names the groups that share it", async () => {
    const groups = [...trio({}, { spot: true }), zoned("regular", "1")];
    const { provision, provider, sizes, refused } = await start(groups, {
      cloud: { quotas: { spot: 6 } },
    });
    expect(await provider.nodeGroup("a").headroom()).toMatchObject({
      nodes: 6,
      sharedWith: ["b", "c"],
    });
    expect(await provider.nodeGroup("regular").headroom()).not.toHaveProperty("sharedWith");
    await provision({ count: 8, from: [["a", "b", "c"], ["regular"]] });
    expect(sizes()).toEqual([2, 2, 2, 2]);
    expect(refused()).toEqual([]);
  });

  test("keeps within maxHourly, puts the count before the spread, and says what it passed over", async () => {
    const { provision } = await start(trio(), { prices: { a: 0.1, b: 0.2 } });
    const onProgress = vi.fn();
    const plan = (count) => provision({ count, maxHourly: 0.6, dryRun: true, onProgress });
    expect(asked(await plan(4))).toEqual(["a 0/2", "b 0/2"]);
    expect(asked(await plan(5))).toEqual(["a 0/4", "b 0/1"]);
    expect(await plan(9)).toEqual({
      instances: [],
      missing: 3,
      attempts: [{ group: "a", asked: 6, got: 0 }],
    });
    expect(onProgress.mock.lastCall[0].passedOver.map(({ reason }) => reason)).toEqual([
      expect.stringContaining("would pass the hourly limit"),
      expect.stringContaining("would pass the hourly limit"),
      expect.stringContaining("no price"),
    ]);
  });

  test("holds a fallback to what is left of maxHourly", async () => {
    const groups = [zoned("a", "1", outOfStock({ deliver: 2 })), zoned("b", "2")];
    const { provision } = await start(groups, { prices: { a: 1, b: 3 } });
    const result = await provision({ count: 5, from: [["a"], ["b"]], maxHourly: 8 });
    expect([asked(result), result.missing]).toEqual([["a 2/5", "b 2/2"], 1]);
  });

  test("a provider's dryRun logs the plan's writes and sends none", async () => {
    const { provision, sizes, events } = await start(trio(), { dryRun: true });
    expect(asked(await provision({ count: 2 }))).toEqual(["a 0/1", "b 0/1"]);
    expect(events.filter(({ type, dryRun }) => type === "write" && dryRun)).toHaveLength(2);
    expect(sizes()).toEqual([0, 0, 0]);
  });

  test("passes over a stale group", async () => {
    const { provision, provider, cloud } = await start([zoned("a", "1"), zoned("b", "2")]);
    cloud.inject({ path: "read", status: 403, times: 1 });
    await provider.refresh({ full: true });
    expect(provider.nodeGroup("a").stale).toBe(true);
    expect(asked(await provision({ count: 2, from: [["a"], ["b"]] }))).toEqual(["b 2/2"]);
  });

  test.each([
    [{ count: 0 }, /count must be a whole number above zero/],
    [{ count: 1.5 }, /count must be/],
    [{}, /count must be/],
    [{ count: 1, from: ["a"] }, /from must be a list of tiers/],
    [{ count: 1, from: [["a"], []] }, /from must be/],
    [{ count: 1, from: [["a"], ["bb"]] }, /no group "bb". The nearest is "b"/],
    [{ count: 1, strategy: "best" }, /strategy must be/],
    [{ count: 1, maxHourly: Number.NaN }, /maxHourly must be/],
    [{ count: 1, timeoutMs: -1 }, /timeoutMs must be/],
    [{ count: 1, dryrun: true }, /Did you mean dryRun/],
  ])("refuses %j before any write", async (options, message) => {
    const { provision, sizes } = await start(trio());
    await expect(provision(options)).rejects.toMatchObject({
      code: "invalid-argument",
      message: expect.stringMatching(message),
    });
    expect(sizes()).toEqual([0, 0, 0]);
  });
});

describe("falling back", () => {
  test.each([false, true])(
    "takes one failed launch and one good one (failed VMs: %s)",
    async (leavesFailed) => {
      const { provision, sizes, later, cloud, provider } = await start(
        trio(outOfStock({ leavesFailed })),
      );
      const began = Date.now();
      const result = await provision({ count: 30 });
      expect(Date.now() - began).toBeLessThan(66_000);
      expect(asked(result)).toEqual(["a 0/10", "b 10/10", "c 10/10", "b 5/5", "c 5/5"]);
      expect(result.attempts[0].error.code).toBe("NoCapacity");
      expect(provider.nodeGroup("a").targetSize()).toBe(0);
      await later();
      expect([sizes(), cloud.vms().length]).toEqual([[0, 15, 15], 30]);
    },
  );

  test("does not ask a group that would fail alike", async () => {
    const groups = [zoned("a", "1", outOfStock()), zoned("twin", "1"), zoned("b", "2")];
    const { provision } = await start(groups);
    const result = await provision({ count: 2, from: [["a"], ["twin"], ["b"]] });
    expect(asked(result)).toEqual(["a 0/2", "b 2/2"]);
  });

  test("waits for failed VMs to give back the quota that their tier shares", async () => {
    const groups = [...trio(outOfStock({ leavesFailed: true }), { spot: true }), zoned("d", "1")];
    const { provision, sizes, refused } = await start(groups, { cloud: { quotas: { spot: 6 } } });
    await provision({ count: 6, from: [["a", "b", "c"], ["d"]] });
    expect([sizes(), refused()]).toEqual([[0, 3, 3, 0], []]);
  });

  test("leaves alone the failed VMs that it did not bring", async () => {
    const { provision, provider, cloud } = await start([
      zoned("a", "1", outOfStock({ code: "BadImage", leavesFailed: true })),
    ]);
    await provider.nodeGroup("a").increaseSize(1);
    await finish(provider.nodeGroup("a").settled());
    const [theirs] = cloud.vms();
    const result = await provision({ count: 2 });
    expect(result).toMatchObject({ missing: 2, attempts: [{ error: { code: "BadImage" } }] });
    cloud.finish();
    expect(cloud.vms()).toEqual([theirs]);
  });

  test("keeps a failed VM that has recovered before its delete", async () => {
    const { provision, cloud } = await start(
      [zoned("a", "1", outOfStock({ leavesFailed: true }))],
      {
        onEvent: ({ type }) => {
          if (type === "scale-up-failed") cloud.vms()[0].set({ state: "ready", power: "running" });
        },
      },
    );
    expect(asked(await provision({ count: 2 }))).toEqual(["a 1/2"]);
    expect(cloud.vms().map(({ state }) => state)).toEqual(["ready", "deleting"]);
  });

  test.each([
    ["is refused", { path: "setSize", status: 403, code: "Denied", times: 1 }],
    ["cannot be read", { path: "read", status: 403, code: "Denied", times: 1 }],
  ])("moves on at once from a group that %s", async (_, fault) => {
    const { provision, cloud, later, sizes } = await start([zoned("a", "1"), zoned("b", "2")]);
    cloud.inject(fault);
    const began = Date.now();
    const result = await provision({ count: 2, from: [["a"], ["b"]] });
    expect(asked(result)).toEqual(["a 0/2", "b 2/2"]);
    expect(result.attempts[0].error.code).toBe("Denied");
    expect(Date.now() - began).toBeLessThan(35_000);
    await later();
    expect(sizes()).toEqual([0, 2]);
  });

  test.each([true, false])("gets no VM twice after a lost reply (applied: %s)", async (applied) => {
    const { provision, cloud, later } = await start([zoned("a", "1"), zoned("b", "2")]);
    cloud.inject({ path: "setSize", effect: "drop", applied, times: 1 });
    cloud.group("a").behave({ lagMs: 10_000 });
    const result = await provision({ count: 2, from: [["a"], ["b"]] });
    await later();
    expect(ids(result)).toEqual(cloud.vms().map(({ providerID }) => providerID));
    expect(result.instances).toHaveLength(2);
  });

  const partly = (more) => ({
    behaviour: {
      operationMs: 5000,
      vmsAppear: "completed",
      launchFailure: { deliver: 2 },
      ...more,
    },
  });

  test.each([0, 1])("orders no node twice when reads lag by 100 s (from size %i)", async (size) => {
    const groups = [zoned("a", "1", { size, ...partly({ lagMs: 100_000 }) }), zoned("b", "2")];
    const { provision, later, sizes } = await start(groups);
    await later();
    expect(asked(await provision({ count: 5, from: [["a"], ["b"]] }))).toEqual(["a 2/5", "b 3/3"]);
    await later();
    expect(sizes()).toEqual([size + 2, 3]);
  });

  test.each([
    [{ lagMs: 8000, busyDuring: "any" }, [3, 2]],
    [{ lagMs: 100_000, operationMs: 40_000 }, [2, 3, 3]],
    [{ lagMs: 100_000, launchFailure: { deliver: 1, leavesFailed: true } }, [2, 1]],
  ])("orders no node twice when launches follow a failed one: %j", async (behaviour, counts) => {
    const groups = [zoned("a", "1", partly(behaviour)), zoned("b", "2")];
    const { provider, later, cloud } = await start(groups);
    await later();
    const calls = counts.map((count) => provider.provision({ count, from: [["a"], ["b"]] }));
    await finish(Promise.all(calls));
    await later();
    expect(cloud.vms()).toHaveLength(counts.reduce((sum, count) => sum + count));
  });

  test("does not blame a launch for the failure that a lagging read still shows", async () => {
    const groups = [zoned("a", "1", partly({ lagMs: 8000 })), zoned("b", "2")];
    const { provision, later, cloud } = await start(groups, { journal: memoryJournal() });
    await later();
    await provision({ count: 3, from: [["a"]] });
    await vi.advanceTimersByTimeAsync(30_000);
    await provision({ count: 1, from: [["a"], ["b"]] });
    await later();
    expect(cloud.vms()).toHaveLength(3);
  });

  test.each([
    [10_000, 7, "Got 2 nodes more than was asked"],
    [100_000, 5, "Keeping 2 VMs that started after"],
  ])("reports the VMs that a list shows %i ms late, unnoticed", async (lagMs, got, warning) => {
    const warn = vi.fn();
    const groups = [zoned("a", "1", partly({ lagMs, lags: "members" })), zoned("b", "2")];
    const logger = { debug() {}, info() {}, warn, error() {} };
    const { provision, later } = await start(groups, { logger });
    await later();
    expect(ids(await provision({ count: 5, from: [["a"], ["b"]] }))).toHaveLength(got);
    await later();
    expect(warn.mock.calls.filter(([, message]) => message.startsWith(warning))).toHaveLength(1);
  });

  test("does not replace a VM that reads leave out while its status is throttled", async () => {
    const groups = [zoned("a", "1"), zoned("b", "2", { behaviour: { operationMs: 90_000 } })];
    const cloud = simulateInMemory({ behaviour: { operationMs: 30_000 }, groups });
    let hides = false;
    const read = async (...args) => {
      const reading = await cloud.driver.read(...args);
      return hides && reading.group.id === "a" ? { ...reading, members: [] } : reading;
    };
    const { provision, provider } = await start(groups, { clouds: [{ ...cloud.driver, read }] });
    cloud.inject({ path: "status", status: 429 });
    const hide = (on) => () => {
      hides = on;
      void provider.refresh({ full: true });
    };
    setTimeout(hide(true), 40_000);
    setTimeout(hide(false), 80_000);
    expect(asked(await provision({ count: 2 }))).toEqual(["a 1/1", "b 1/1"]);
  });

  test("replaces a VM that is evicted while others are still coming", async () => {
    const groups = [zoned("a", "1"), zoned("b", "2", { behaviour: { operationMs: 90_000 } })];
    const { provision, cloud } = await start(groups);
    setTimeout(() => cloud.group("a").vms()[0].evict(), 60_000);
    const result = await provision({ count: 2 });
    expect(asked(result)).toEqual(["a 0/1", "b 1/1", "b 1/1"]);
  });

  test("prefers a group that need not wait", async () => {
    const groups = [zoned("a", "1", { size: 3 }), zoned("b", "2")];
    const { provision, provider } = await start(groups, { prices: { a: 1, b: 2 } });
    const a = provider.nodeGroup("a");
    await a.deleteNodes(a.instances().slice(1));
    expect(await a.headroom()).toHaveProperty("waitsFor");
    expect(asked(await provision({ count: 1, strategy: "cheapest" }))).toEqual(["b 1/1"]);
  });

  test("moves nodes from a group that turns out to be busy", async () => {
    const groups = [zoned("a", "1", { behaviour: { busyDuring: "any" } }), zoned("b", "2")];
    const { provision, provider, sizes, later } = await start(groups, { prices: { a: 1, b: 2 } });
    await provider.nodeGroup("a").increaseSize(1);
    expect(asked(await provision({ count: 2, strategy: "cheapest" }))).toEqual(["b 2/2"]);
    await later();
    expect(sizes()).toEqual([1, 2]);
  });

  test("does not pass nodes back and forth between two busy groups", async () => {
    const busy = { behaviour: { busyDuring: "any" } };
    const { provision, provider, events } = await start([
      zoned("a", "1", busy),
      zoned("b", "2", busy),
    ]);
    for (const group of provider.nodeGroups()) await group.increaseSize(1);
    expect(await provision({ count: 1 })).toMatchObject({ missing: 0 });
    expect(events.filter(({ operation }) => operation === "setSize").length).toBeLessThan(30);
  });

  test("a later refresh deletes a VM that fails after the call has ended", async () => {
    const { provision, cloud, later } = await start([
      zoned("a", "1", outOfStock({ leavesFailed: true, deliver: 1 })),
    ]);
    expect(await provision({ count: 2, timeoutMs: 10_000 })).toMatchObject({ missing: 2 });
    await later();
    expect(cloud.vms().map(({ state }) => state)).toEqual(["ready"]);
  });

  test("tries again with less where another writer has used the room", async () => {
    const { provision, cloud } = await start([zoned("a", "1", { max: 4 })]);
    cloud.group("a").resize(2);
    expect(asked(await provision({ count: 3 }))).toEqual(["a 0/3", "a 2/2"]);
  });
});

describe("two calls at once", () => {
  test.each(["size", "create"])(
    "get different VMs, and share one quota (growth by %s)",
    async (growth) => {
      const { provider, cloud, refused } = await start(trio(), {
        cloud: { growth, quotas: { m: 10 } },
        journal: memoryJournal(),
      });
      const calls = [provider.provision({ count: 6 }), provider.provision({ count: 6 })];
      const results = await finish(Promise.all(calls));
      expect(results.map(({ missing }) => missing).sort()).toEqual([0, 2]);
      expect(results.flatMap(ids).sort()).toEqual(
        cloud
          .vms()
          .map((vm) => vm.providerID)
          .sort(),
      );
      expect(refused()).toEqual([]);
    },
  );
});

test("two providers on one journal get different VMs of one group", async () => {
  const journal = memoryJournal();
  const { provider, cloud } = await start([zoned("a", "1")], { journal });
  const other = createProvider({ clouds: [cloud.driver], nodes: ["0:20:a"], journal });
  onTestFinished(() => other.close());
  await other.refresh();
  const calls = [provider.provision({ count: 2 }), other.provision({ count: 3 })];
  const results = await finish(Promise.all(calls));
  expect(results.flatMap(ids).sort()).toEqual(cloud.vms().map((vm) => vm.providerID));
  expect(results.map(({ missing }) => missing)).toEqual([0, 0]);
});

test("starts parked VMs, which take no quota from the others", async () => {
  const { provision, provider, refused, cloud } = await start(trio({ size: 2 }), {
    cloud: { quotas: { m: 4 } },
    journal: memoryJournal(),
    parking: { groups: { a: 2 } },
  });
  const a = provider.nodeGroup("a");
  await finish(a.deleteNodes(a.instances()));
  await finish(a.settled());
  expect(a.parked()).toHaveLength(2);
  const result = await provision({ count: 5, from: [["a", "b"]] });
  expect([asked(result), cloud.vms().length, refused()]).toEqual([["a 2/2", "b 2/2"], 4, []]);
});

describe("stopping", () => {
  const slow = (vmsAppear) => [
    zoned("a", "1"),
    zoned("b", "2", { behaviour: { operationMs: Number.POSITIVE_INFINITY, vmsAppear } }),
  ];

  test.each([
    ["timeout", "accepted"],
    ["timeout", "completed"],
    ["cancelled", "completed"],
  ])("on %s, withdraws what has not come and keeps what comes late (%s)", async (code, appear) => {
    const { provision, provider, cloud, later } = await start(slow(appear));
    const stopping = new AbortController();
    if (code === "cancelled") setTimeout(() => stopping.abort(), 50_000);
    const result = await provision({ count: 4, timeoutMs: 60_000, signal: stopping.signal });
    expect(result).toMatchObject({ missing: 2, attempts: [{ got: 2 }, { error: { code } }] });
    expect(provider.nodeGroups().map((group) => group.targetSize())).toEqual([2, 0]);
    cloud.finish();
    await later();
    expect(provider.nodeGroups().map((group) => group.targetSize())).toEqual([2, 2]);
    expect(cloud.vms().map(({ power }) => power)).toEqual(Array(4).fill("running"));
  });

  test("never sends an increase that was still waiting", async () => {
    const { provision, sizes, later } = await start([zoned("a", "1")], { cloud: { etags: false } });
    expect(await provision({ count: 1, timeoutMs: 5000 })).toMatchObject({ missing: 1 });
    await later();
    expect(sizes()).toEqual([0]);
  });

  test("rejects if it is cancelled beforehand, or its provider closes", async () => {
    const { provision, provider } = await start(trio());
    const signal = AbortSignal.abort();
    await expect(provision({ count: 1, signal })).rejects.toMatchObject({ name: "AbortError" });
    setTimeout(() => provider.close(), 5000);
    await expect(provision({ count: 1 })).rejects.toThrow("The provider is closed.");
  });
});

test("polls a long launch no more often than Azure allows", async () => {
  const { provision, events } = await start([
    zoned("a", "1", { behaviour: { operationMs: 600_000 } }),
  ]);
  const began = Date.now();
  const polls = () => events.filter(({ operation }) => operation === "poll").length;
  const over = [];
  const timer = setInterval(() => {
    if (polls() > 45 + 15 * Math.floor((Date.now() - began) / 60_000)) over.push(polls());
  }, 1000);
  await provision({ count: 1 });
  clearInterval(timer);
  expect([over, polls() > 100]).toEqual([[], true]);
});
