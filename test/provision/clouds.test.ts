// The real drivers, over HTTP.
import { createProvider } from "@nodegroups/core";
import { memoryJournal } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { KINDS } from "../grpc/support/clouds.js";
import { manage, skip, startEstate } from "../headroom/estates.js";

const options = () => ({ journal: memoryJournal() });
const running = (sim) => sim.vms().filter(({ state }) => state === "ready");
const ids = ({ instances }) => instances.map(({ instance }) => instance.id.toLowerCase()).sort();
const idsOf = (vms) => vms.map(({ providerID }) => providerID.toLowerCase()).sort();

describe.each(KINDS)("%s", (kind) => {
  test("clears away what a group fails to deliver, and gets it from the next", async () => {
    const { sim, add, driver, stockOut } = await startEstate(kind);
    const launchFailure = { ...stockOut, deliver: 1, leavesFailed: true };
    const groups = [
      add({ name: "first", size: 1, behaviour: { launchFailure } }),
      add({ name: "second", size: 1, family: "plenty" }),
    ];
    const old = sim.vms();
    const { provider, group } = await manage(driver(), sim, groups, options());
    const result = await provider.provision({ count: 3, from: [["first"], ["second"]] });
    expect(result.attempts).toEqual([
      { group: groups[0].id, asked: 3, got: 1, error: expect.anything() },
      { group: groups[1].id, asked: 2, got: 2 },
    ]);
    expect(ids(result)).toEqual(idsOf(running(sim).filter((vm) => !old.includes(vm))));
    expect([group("first").targetSize(), sim.vms().length]).toEqual([2, 5]);
    expect(sim.unnamedRemovals).toEqual([]);
  });

  test("orders no node twice when the failure shows before the VMs that came", async () => {
    const { sim, add, driver, stockOut } = await startEstate(kind);
    const groups = [add({ name: "a", size: 1 }), add({ name: "b", size: 1, family: "plenty" })];
    const { provider } = await manage(driver(), sim, groups, options());
    const launchFailure = { ...stockOut, deliver: 1 };
    groups[0].behave({ launchFailure, operationMs: 100, vmsAppear: "completed", lagMs: 700 });
    const result = await provider.provision({ count: 3, from: [["a"], ["b"]] });
    expect([result.instances.length, running(sim).length]).toEqual([3, 5]);
  });

  test.each(["timeout", "cancelled"])(
    "on %s, withdraws what has not come and deletes nothing",
    async (code) => {
      const { sim, add, driver } = await startEstate(kind);
      const behaviour = { operationMs: Number.POSITIVE_INFINITY };
      const groups = [add({ name: "a", size: 1 }), add({ name: "b", size: 1, behaviour })];
      const { provider, group } = await manage(driver(), sim, groups, options());
      await group("a").price();
      // Only the call's own time limit is skipped: the sockets run in real time.
      const timers = vi.spyOn(globalThis, "setTimeout");
      onTestFinished(() => timers.mockRestore());
      const stopping = new AbortController();
      const stop = () =>
        code === "timeout"
          ? timers.mock.calls.find(([, ms]) => ms === 777_000)[0]()
          : stopping.abort();
      const result = await provider.provision({
        count: 4,
        timeoutMs: 777_000,
        signal: stopping.signal,
        onProgress: ({ attempts }) => attempts[0]?.got === 2 && groups[1].size === 3 && stop(),
      });
      expect(result).toMatchObject({ missing: 2, attempts: [{ got: 2 }, { error: { code } }] });
      expect([group("a").targetSize(), group("b").targetSize()]).toEqual([3, 1]);
      sim.finish();
      await provider.refresh();
      expect([running(sim).length, group("b").targetSize()]).toEqual([6, 3]);
    },
  );

  test("counts an increase against shared quota once: queued, sent and running", async () => {
    const { sim, add, driver, allow } = await startEstate(kind);
    const behaviour = { operationMs: Number.POSITIVE_INFINITY };
    const groups = [add({ name: "a", size: 1, behaviour }), add({ name: "b", size: 1 })];
    allow(9);
    const { provider, group, headroom } = await manage(driver(), sim, groups, options());
    const rooms = async () => [(await headroom("a")).nodes, (await headroom("b")).nodes];
    expect(await rooms()).toEqual([7, 7]);
    const provisioning = provider.provision({ count: 3, from: [["a"]] });
    const seen = new Set();
    const look = () => seen.add(group("b").control.knownHeadroom().nodes);
    await expect.poll(() => group("a").targetSize(), { interval: 1 }).toBe(4);
    const watch = setInterval(look, 1);
    onTestFinished(() => clearInterval(watch));
    look();
    await expect.poll(() => groups[0].size).toBe(4);
    expect(await rooms()).toEqual([4, 4]);
    sim.finish();
    await provisioning;
    skip(61_000);
    expect(await rooms()).toEqual([4, 4]);
    expect([...seen]).toEqual([4]);
  });

  test("two calls get different VMs, and do not spend one quota twice", async () => {
    const { sim, add, driver, allow } = await startEstate(kind);
    const groups = [add({ name: "a", size: 1 }), add({ name: "b", size: 1 })];
    allow(7);
    const old = sim.vms();
    const { provider, headroom } = await manage(driver(), sim, groups, options());
    expect((await headroom("a")).sharedWith).toEqual([groups[1].id]);
    const results = await Promise.all([4, 4].map((count) => provider.provision({ count })));
    expect(results.flatMap(({ attempts }) => attempts).filter(({ error }) => error)).toEqual([]);
    expect(results.flatMap(ids).sort()).toEqual(idsOf(sim.vms().filter((vm) => !old.includes(vm))));
    expect(sim.vms()).toHaveLength(7);
  });
});

test("falls back from one cloud to the other, past a read-only group", async () => {
  const [azure, oci] = [await startEstate("vmss-uniform"), await startEstate("node-pool")];
  const groups = [
    azure.sim.addGroup({ name: "locked", kind: "availability-set", size: 1 }),
    azure.add({ name: "set", behaviour: { launchFailure: { deliver: 1 } } }),
    oci.add({ name: "pool" }),
  ];
  const nodes = groups.map(({ id }) => `0:5:${id}`);
  const provider = createProvider({ clouds: [azure.driver(), oci.driver()], nodes });
  onTestFinished(async () => {
    await provider.close();
    await Promise.all([azure.sim.close(), oci.sim.close()]);
  });
  await provider.refresh();
  expect(provider.nodeGroup("locked").readOnlyReason).toBeDefined();
  const result = await provider.provision({ count: 3, from: [["locked", "set"], ["pool"]] });
  expect(result.instances.map(({ group }) => group)).toEqual(["set", groups[2].id, groups[2].id]);
  expect(groups[0].writes).toEqual([]);
});

test("returns the VMs that a set keeps when it overprovisions", async () => {
  const { sim, add, driver } = await startEstate("vmss-uniform");
  const body = { properties: { overprovision: true } };
  const set = add({ name: "set", body, behaviour: { operationMs: Number.POSITIVE_INFINITY } });
  const { provider, group } = await manage(driver(), sim, [set]);
  const provisioning = provider.provision({ count: 2 });
  await expect.poll(() => set.size).toBe(2);
  set.addVm();
  await expect.poll(() => group("set").instances().length).toBe(3);
  set.vms()[0].evict({ keepSize: true });
  set.finish();
  expect(ids(await provisioning)).toEqual(idsOf(set.vms()));
  expect(set.size).toBe(2);
});

test.each(["vmss-uniform", "vmss-flexible"])(
  "shows within a minute that a spot VM of a %s set was deallocated",
  async (kind) => {
    const { sim, add, driver } = await startEstate(kind);
    const set = add({ name: "spot", spot: true });
    const events = [];
    const onEvent = (event) => event.type === "instance-stopped" && events.push(event);
    const { provider, group } = await manage(driver(), sim, [set], { ...options(), onEvent });
    const { instances } = await provider.provision({ count: 2 });
    await provider.refresh();
    set.vms()[0].set({ power: "deallocated" });
    for (let n = 0; n < 6; n++) {
      skip(10_000);
      await provider.refresh();
    }
    const { id } = instances[0].instance;
    expect(events).toEqual([{ type: "instance-stopped", cloud: "azure", group: "spot", id }]);
    expect(group("spot").instances()).toMatchObject([
      { id, state: "stopped" },
      { state: "running" },
    ]);
  },
);
