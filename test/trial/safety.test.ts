import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { EMPTY, KINDS, SIZED, stage, UNSIZED } from "./rig.js";

describe.each(KINDS)("%s", (kind) => {
  test.each([
    ["has no tag", { tags: {} }, /not tagged nodegroups-trial=true/],
    ["has another value", { tags: { "nodegroups-trial": "false" } }, /not tagged/],
    ["has a VM", { size: 1 }, /not empty/],
  ])("refuses a group that %s, before any write", async (_, options, message) => {
    const { sim, trial } = await stage(kind, {}, options);
    await expect(trial()).rejects.toThrow(message);
    expect(sim.writes()).toEqual([]);
  });

  test.each([1, 3])("empties the group when stopped after write %i", async (at) => {
    const { trial, hooks, stop, state } = await stage(kind, { lagMs: 50 });
    hooks.afterWrite = (count) => count === at && stop();
    expect(await trial()).toMatchObject({ failure: { name: "AbortError" }, left: [] });
    expect(state()).toEqual(EMPTY);
  });

  test.each([false, true])(
    "empties it after a failed launch (VMs left: %s)",
    async (leavesFailed) => {
      const { trial, state } = await stage(kind, { launchFailure: { leavesFailed } });
      const { failure, left, results } = await trial();
      expect(failure).toMatchObject({ code: "out-of-resources" });
      expect(results["repeated-delete"]).toBe("untested");
      expect([left, state()]).toEqual([[], EMPTY]);
    },
  );

  test("names the VMs that it may not delete", async () => {
    const { sim, group, trial, hooks } = await stage(kind);
    hooks.afterWrite = (count) => count === 2 && sim.inject({ method: "write", status: 403 });
    const { failure, left } = await trial();
    expect(failure).toMatchObject({ code: "permission-denied" });
    expect(group.vms()).toHaveLength(2);
    for (const { providerID } of group.vms()) {
      expect(left.join().toLowerCase()).toContain(providerID.toLowerCase());
    }
  });
});

describe.each(SIZED)("%s", (kind) => {
  test("believes the fresh read, and not the listing", async () => {
    const { sim, group, driver, trial } = await stage(kind);
    const { list } = driver;
    driver.list = (...args) => list(...args).finally(() => group.resize(1));
    await expect(trial()).rejects.toThrow("not empty");
    expect(sim.writes()).toEqual([]);
  });

  test("leaves alone a group that only a lagging read shows empty", async () => {
    const { group, trial, state } = await stage(kind, { lagMs: Infinity });
    group.resize(2);
    await expect(trial()).rejects.toMatchObject({ status: 412 });
    expect(state()).toEqual({ size: 2, vms: 2 });
  });

  test("a launch whose reply is lost cannot land after the trial", async () => {
    const { sim, trial, state } = await stage(kind);
    let land = () => {};
    const landsAfter = new Promise<void>((resolve) => {
      land = resolve;
    });
    sim.inject({ method: "write", times: 1, landsAfter });
    expect(await trial()).toMatchObject({ failure: { code: "outcome-unknown" }, left: [] });
    land();
    await setImmediate();
    expect(state()).toEqual(EMPTY);
  });

  test("takes VMs whose deletes fail away with the size", async () => {
    const { trial, state } = await stage(kind, { deletes: "fail" });
    const failure = { message: expect.stringContaining("was not deleted") };
    expect(await trial()).toMatchObject({ failure, left: [] });
    expect(state()).toEqual(EMPTY);
  });
});

test("writes no more once someone else has grown the group", async () => {
  const { group, trial, hooks, seen } = await stage("vmss-uniform");
  hooks.afterWrite = (count) => count === 2 && group.resize(5);
  const { failure, left } = await trial();
  expect(failure).toMatchObject({ code: "conflict" });
  expect([seen.writes, group.vms().length, left.at(-1)]).toEqual([2, 5, "a size of 5"]);
});

test("deletes no plain VM that it did not create", async () => {
  const { group, trial, hooks } = await stage(UNSIZED[0]);
  hooks.afterWrite = (count) => count === 1 && group.addVm({ name: "another" });
  const { left } = await trial();
  expect(group.vms().map(({ name }) => name)).toEqual(["another"]);
  expect(left).toEqual([expect.stringContaining("another")]);
});

test("names a creation that may still be on its way, and none that has landed", async () => {
  const late = await stage("standalone");
  late.sim.inject({ method: "write", times: 1, landsAfter: new Promise(() => {}) });
  expect((await late.trial()).left).toEqual([expect.stringMatching(/create azure:.*may yet/)]);

  const landed = await stage("standalone", { operationMs: 0 });
  landed.sim.inject({ method: "write", times: 1, applied: true, effect: "reset" });
  expect([(await landed.trial()).left, landed.state()]).toEqual([[], EMPTY]);
});

test("names a request that may yet land", async () => {
  const { sim, trial } = await stage("node-pool");
  sim.inject({ method: "write", effect: "reset" });
  expect((await trial()).left).toEqual([
    "a request to set the size to 1, which may yet take effect",
  ]);
});

test("sets a size of 0 even when reads have stopped", async () => {
  const { sim, trial, hooks, state } = await stage("vmss-uniform");
  hooks.afterWrite = (count) => count === 2 && sim.inject({ method: "GET", status: 403 });
  expect((await trial()).left).toEqual(["perhaps VMs that reads have not shown yet"]);
  expect(state()).toEqual(EMPTY);
});

test.each([
  ["overprovisions", { body: { properties: { overprovision: true } } }, {}, /overprovisions/],
  [
    "overprovisions by default",
    { body: { properties: { overprovision: undefined } } },
    {},
    /overprovisions/,
  ],
  ["may have one VM", {}, { nodes: ["0:1:scratch"] }, /maximum is 1/],
  ["no spec selects", {}, { nodes: ["0:3:other"] }, /not selected/],
  ["does not exist", {}, { name: "absent" }, /no group "absent"/],
  [
    "belongs to Karpenter",
    { tags: { "nodegroups-trial": "true", "karpenter.sh_nodepool": "a" } },
    {},
    /--allow-writes/,
  ],
])("refuses a scale set that %s", async (_, options, provider, message) => {
  const { sim, trial } = await stage("vmss-uniform", {}, options);
  await expect(trial(provider)).rejects.toThrow(message);
  expect(sim.writes()).toEqual([]);
});

test("says what it will do before its first write", async () => {
  const { trial, hooks, seen, stop } = await stage("vmss-uniform");
  let said: string[] = [];
  hooks.afterWrite = (count) => {
    if (count === 1) said = [...seen.said];
    stop();
  };
  await trial();
  expect(said).toEqual([expect.stringContaining("It will launch 2 VMs")]);
});
