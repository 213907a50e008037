import { createProvider } from "@nodegroups/core";
import { simulateInMemory } from "@nodegroups/testing";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { scale } from "./policy.js";

// The clock jumps to each next timer, so a launch of 90 seconds takes no time.
beforeEach(() => {
  vi.useFakeTimers({ now: new Date(2030, 0, 7, 15) }).setTimerTickMode("nextTimerAsync");
  return () => vi.useRealTimers();
});

/** Spot groups in three zones at 10 cents an hour, and an on-demand group at 50. */
function start(spotQuota = 100) {
  const spot = ["1", "2", "3"].map((zone) => ({ name: `spot-${zone}`, zones: [zone], spot: true }));
  const cloud = simulateInMemory({
    groups: [...spot, { name: "regular" }],
    quotas: { spot: spotQuota },
    behaviour: { operationMs: 90_000 },
  });
  const provider = createProvider({
    clouds: [cloud.driver],
    nodes: cloud.groups().map(({ name }) => `0:50:${name}`),
    prices: { "spot-1": 0.1, "spot-2": 0.1, "spot-3": 0.1, regular: 0.5 },
  });
  onTestFinished(() => provider.close());
  const retire = vi.fn(async (_name: string) => true);

  /** Runs a pass, lets five minutes go by, and gives the running VMs of each group. */
  async function pass(queued: number, busy: string[] = []) {
    await scale(provider, { load: async () => ({ queued, busy }), retire });
    await vi.advanceTimersByTimeAsync(300_000);
    expect(cloud.unnamedRemovals).toEqual([]);
    return cloud.groups().map((one) => one.vms().filter(({ power }) => power === "running").length);
  }
  return { cloud, pass, retire };
}

test("spreads spot runners over the zones, and orders each once", async () => {
  const { pass } = start();
  expect(await pass(6)).toEqual([2, 2, 2, 0]);
  expect(await pass(6)).toEqual([2, 2, 2, 0]);
});

test("turns to other zones in a stock-out, and to on-demand when the spot quota is spent", async () => {
  const { cloud, pass } = start(6);
  cloud.group("spot-1").behave({ launchFailure: {} });
  expect(await pass(8)).toEqual([0, 3, 3, 2]);
});

test("keeps the whole fleet within 5 dollars an hour", async () => {
  const { pass } = start(0);
  expect(await pass(6)).toEqual([0, 0, 0, 6]);
  expect(await pass(30)).toEqual([0, 0, 0, 10]);
});

test("keeps a reserve in the morning, and nothing at night", async () => {
  const { pass } = start();
  vi.setSystemTime(new Date(2030, 0, 8, 7));
  expect(await pass(0)).toEqual([1, 1, 1, 0]);
  vi.setSystemTime(new Date(2030, 0, 8, 23));
  expect(await pass(0)).toEqual([0, 0, 0, 0]);
});

test("removes on-demand runners first, and none that has a job", async () => {
  const { cloud, pass, retire } = start(3);
  await pass(5);
  expect(await pass(3)).toEqual([1, 1, 1, 0]);
  const [busy = "", justBusy] = cloud.vms().map(({ name }) => name);
  retire.mockImplementation(async (name) => name !== justBusy);
  expect(await pass(0, [busy])).toEqual([1, 1, 0, 0]);
});

test("replaces a runner that was evicted", async () => {
  const { cloud, pass } = start();
  await pass(3);
  const [evicted] = cloud.vms();
  evicted?.set({ power: "deallocated" });
  await pass(3);
  expect(cloud.vms().map(({ power }) => power)).toEqual(["running", "running", "running"]);
});
