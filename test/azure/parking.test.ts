import type { AzureGroupOptions, AzureSimulator, Behaviour } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { timeline } from "../support/timeline.js";
import { KINDS } from "./setup.js";

const MINUTE = 60_000;
const TIMES: Behaviour = { operationMs: 35_000, startMs: 25_000 };

/** Four VMs, of which three may be parked. */
async function begin(kind: string, like: Partial<AzureGroupOptions> = {}, options = {}) {
  const t = await timeline(
    kind,
    { size: 4, ...like, behaviour: { ...TIMES, ...like.behaviour } },
    {
      parking: { groups: { web: 3 }, maxAgeMs: 20 * MINUTE },
      simulator: { logCalls: true, throttle: true },
      ...options,
    },
  );
  onTestFinished(async () => {
    await t.close();
    expect(t.cloud.unnamedRemovals).toEqual([]);
  });
  const sim = t.stage as unknown as AzureSimulator;
  const vms = t.cloud.vms();
  const warmUp = sim.writes().length;
  const seen = new Set<string>();
  /** Runs on, and notes every error that an autoscaler would be shown. */
  const run = (ms: number, until?: () => boolean) =>
    t.run(ms, undefined, () => {
      for (const { error } of t.group.instances()) if (error) seen.add(error.code);
      return until?.() ?? false;
    });
  return Object.assign(t, {
    sim,
    vms,
    errorsShown: seen,
    /** The last part of each write's path. */
    actions: () =>
      sim
        .writes()
        .slice(warmUp)
        .map(({ path }) => path.split("/").at(-1)),
    exists: (at: number) => vms[at].state !== "gone",
    pass: run,
    /** With only one refresh a minute, which is quicker. */
    async idle(minutes: number) {
      for (let n = 0; n < minutes; n++) {
        await t.clock.pass(MINUTE);
        await t.do(t.provider.refresh());
      }
    },
    states: () => t.group.instances().map(({ state }) => state),
    parkedIds: () => t.group.parked().map(({ id }) => id),
    powers: () => t.cloud.vms().map(({ power }) => power),
    async park(count: number) {
      await t.do(t.group.deleteNodes(vms.slice(0, count).map(({ providerID }) => providerID)));
      await run(MINUTE);
    },
  });
}

describe.each(KINDS)("parking in a %s", (kind) => {
  test("a delete deallocates each VM by its own call, and an increase starts them before it grows", async () => {
    const t = await begin(kind, { behaviour: { startShows: "stopped" } });
    await t.park(2);
    expect(t.powers()).toEqual(["deallocated", "deallocated", "running", "running"]);
    expect(t.group.parked()).toMatchObject([{ state: "stopped" }, { state: "stopped" }]);
    expect([t.group.targetSize(), t.cloud.size]).toEqual([2, 4]);
    const paths = t.sim
      .writes()
      .slice(-2)
      .map(({ path }) => `azure://${path}`.toLowerCase());
    expect(paths).toEqual(
      t.vms.slice(0, 2).map((vm) => `${vm.providerID}/deallocate`.toLowerCase()),
    );

    expect(await t.timeIncrease(3)).toBeLessThan(1000);
    await t.pass(10_000);
    expect(t.states().sort()).toEqual(["creating", "creating", "creating", "running", "running"]);
    expect(t.group.targetSize()).toBe(5);
    await t.pass(MINUTE);
    expect(t.states()).toEqual(Array(5).fill("running"));
    expect(t.powers()).toEqual(Array(5).fill("running"));
    expect([t.parkedIds(), t.warnings]).toEqual([[], []]);
  });

  test.each(["deallocated", undefined] as const)(
    "a start that fails and leaves the power state %s becomes a new VM, and shows no error",
    async (power) => {
      const t = await begin(kind, { behaviour: { starts: "fail" } });
      await t.park(2);
      await t.timeIncrease(1);
      const starting = t.vms.find((vm) => vm.power === "starting")!;
      t.cloud.finish();
      starting.set({ power });
      await t.pass(2 * MINUTE, () => {
        expect(t.group.targetSize()).toBe(3);
        return false;
      });
      expect(starting.state).toBe("gone");
      expect(t.powers().sort()).toEqual(["deallocated", "running", "running", "running"]);
      expect(t.states()).toEqual(["running", "running", "running"]);
      expect([...t.errorsShown]).toEqual([]);
    },
  );

  test("a deallocate that fails or is refused becomes a delete", async () => {
    const t = await begin(kind, { behaviour: { deallocates: "fail" } });
    t.sim.inject({ path: "/deallocate", status: 403, times: 1 });
    await t.park(2);
    await t.pass(MINUTE);
    expect(t.cloud.vms()).toEqual(t.vms.slice(2));
    expect([t.group.targetSize(), t.cloud.size, t.parkedIds()]).toEqual([2, 2, []]);
    expect([...t.errorsShown]).toEqual([]);
  });

  test("a restart takes up a deallocate and a failing start from the journal", async () => {
    const t = await begin(kind, { behaviour: { starts: "fail" } });
    await t.do(t.group.deleteNodes([t.vms[0].providerID]));
    await t.restart();
    expect([t.parkedIds().length, t.group.targetSize()]).toEqual([1, 3]);
    await t.pass(MINUTE);
    await t.timeIncrease(1);
    await t.restart();
    expect(t.states().sort()).toEqual(["creating", "running", "running", "running"]);
    await t.pass(2 * MINUTE);
    expect(t.actions().slice(0, 2)).toEqual(["deallocate", "start"]);
    expect([t.exists(0), [...t.errorsShown]]).toEqual([false, []]);
  });

  test("a VM that has been parked for too long is deleted", async () => {
    const t = await begin(kind);
    await t.park(1);
    await t.idle(18);
    expect(t.exists(0)).toBe(true);
    await t.idle(4);
    expect([t.exists(0), t.cloud.size, t.group.targetSize()]).toEqual([false, 3, 3]);
  });

  test("an outdated VM is neither kept parked nor parked", async () => {
    const t = await begin(kind);
    await t.park(1);
    t.cloud.changeModel({ size: "Standard_D4s_v3" });
    // A VM template changes with the process.
    if (!kind.startsWith("vmss")) await t.restart();
    await t.idle(7);
    expect(t.exists(0)).toBe(false);
    await t.do(t.group.deleteNodes([t.vms[1].providerID]));
    await t.pass(MINUTE);
    expect(t.cloud.vms()).toEqual(t.vms.slice(2));
  });

  test("a VM whose power state goes missing stays parked, and is not started meanwhile", async () => {
    const t = await begin(kind);
    await t.park(1);
    t.vms[0].set({ power: undefined });
    await t.idle(12);
    await t.timeIncrease(1);
    await t.pass(MINUTE);
    expect([t.parkedIds().length, t.group.targetSize(), t.cloud.size]).toEqual([1, 4, 5]);
    t.vms[0].set({ power: "deallocated" });
    await t.timeIncrease(1);
    expect(t.vms[0].power).toBe("starting");
  });

  test("an idle group costs no more calls for having parked VMs", async () => {
    const t = await begin(kind, {}, { parking: { groups: { web: 3 } } });
    const callsInAWhile = async () => {
      const before = t.sim.calls.length;
      await t.idle(18);
      return t.sim.calls.length - before;
    };
    const without = await callsInAWhile();
    await t.park(2);
    await t.idle(5);
    expect(await callsInAWhile()).toBeLessThanOrEqual(without);
  });

  test("parked VMs are room that needs no quota, and a start takes none", async () => {
    const t = await begin(kind);
    t.sim.setQuotas({ cores: 10 });
    const room = async () => (await t.do(t.group.headroom())).nodes;
    expect(await room()).toBe(1);
    await t.park(2);
    expect(await room()).toBe(3);
    await t.timeIncrease(2);
    expect(await room()).toBe(1);
    await t.pass(2 * MINUTE);
    expect(await room()).toBe(1);
    // A start is no launch, so the next VM does not wait for it.
    await t.park(1);
    await t.timeIncrease(1);
    expect(await t.timeIncrease(1)).toBeLessThan(1000);
    expect(await room()).toBe(0);
  });

  test("a group whose VMs are all parked keeps its template and its price", async () => {
    const t = await begin(kind, { size: 2 });
    const described = () => t.do(Promise.all([t.group.template(), t.group.price()]));
    const before = await described();
    await t.park(2);
    const osDisk = { diskSizeGB: undefined, managedDisk: { storageAccountType: undefined } };
    for (const vm of t.vms) vm.set({ body: { properties: { storageProfile: { osDisk } } } });
    await t.restart();
    expect([t.group.targetSize(), before[1]?.source]).toEqual([0, "list"]);
    expect(await described()).toEqual(before);
  });
});

test("VMs that are scaled down together share their reads, and stay within a set's limit", async () => {
  const t = await begin(
    "vmss-uniform",
    { size: 40 },
    { bounds: "0:40", parking: { groups: { web: 40 } } },
  );
  await t.do(Promise.all(t.vms.map((vm) => t.group.deleteNodes([vm.providerID]))));
  await t.pass(MINUTE);
  expect(t.parkedIds()).toHaveLength(40);
  await t.timeIncrease(40);
  await t.pass(MINUTE);
  expect(t.states()).toEqual(Array(40).fill("running"));
  expect(t.sim.calls.filter(({ status }) => status === 429).length).toBe(0);
});

const policy = (name: string) => ({ body: { properties: { [name]: { enabled: true } } } });

test.each([
  ...KINDS.map((kind) => [kind, "its OS disks are ephemeral", { ephemeralOsDisk: true }] as const),
  ["vmss-uniform", "its automaticRepairsPolicy is on", policy("automaticRepairsPolicy")],
  ["vmss-flexible", "its spotRestorePolicy is on", policy("spotRestorePolicy")],
  ["node-pool", "the oci driver does not park", {}],
  ["instance-pool", "the oci driver does not park", {}],
] as const)("a %s is not parked, and says everywhere that %s", async (kind, reason, like) => {
  const t = await begin(kind, like);
  const message = expect.stringContaining(reason);
  const { problems } = await t.do(t.provider.refresh());
  expect(problems).toMatchObject([{ code: "unsupported", message }]);
  const checks = await t.do(t.provider.check());
  expect(checks.filter(({ status }) => status === "fail")).toMatchObject([{ message }]);
  await t.park(1);
  expect([t.exists(0), t.warnings]).toEqual([false, [message]]);
  expect(t.actions()).not.toContain("deallocate");
});
