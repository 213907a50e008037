import { inventory } from "@nodegroups/oci/inventory";
import { memoryJournal } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { outwait } from "../support/settle.js";
import {
  CLUSTER,
  COMPARTMENT,
  connect,
  failed,
  ids,
  KINDS,
  onePool,
  paths,
  provide,
  simulator,
  spec,
  TAGS,
} from "./support.js";

const SHORTAGE = { code: "InternalError", message: "Out of host capacity." };
const SECOND = "2026-01-01T00:00:00Z";
const LAUNCH = { "node-pool": "NODEPOOL_RECONCILE", "instance-pool": "LaunchInstancesInPool" };

function request(name, operationType, status, timeAccepted: string | null = SECOND) {
  return { id: `ocid1.workrequest.oc1.phx.${name}`, operationType, status, timeAccepted };
}

/** A pool of one that launches nothing more, whose work requests the test writes. */
async function stuck(kind) {
  const behaviour = { operationMs: Infinity, vmsAppear: "completed" };
  const setup = await onePool({ kind, size: 1, behaviour });
  const history: any[] = [];
  const errors = [SHORTAGE];
  setup.sim.inject({ path: /workRequests$/, status: 200, body: history });
  setup.sim.inject({ path: "/errors", status: 200, body: errors });
  return { ...setup, history, errors };
}

describe.each(KINDS)("the work requests of a %s", (kind) => {
  test.each([
    ["in one second", SECOND, "push"],
    ["in one second", SECOND, "unshift"],
    ["with no times", null, "push"],
    ["with no times", null, "unshift"],
  ] as const)("%s (%s, %s) are ordered by our own resize", async (_, time, add) => {
    const { provider, group, history } = await stuck(kind);
    history[add](request("old", LAUNCH[kind], "FAILED", time));
    await group.increaseSize(2);
    await provider.refresh();
    expect(failed(group)).toHaveLength(0);
    history[add](request("new", LAUNCH[kind], "FAILED", time));
    await provider.refresh();
    expect(failed(group)).toHaveLength(2);
  });

  test("show a shortage while they run, but the size waits", async () => {
    const { provider, pool, group, history, errors } = await stuck(kind);
    await group.increaseSize(2);
    history.push(request("launch", LAUNCH[kind], "IN_PROGRESS"));
    errors[0] = { code: "InternalError", message: "Trying again." };
    await provider.refresh();
    expect(failed(group)).toHaveLength(0);

    errors.push(SHORTAGE);
    await provider.refresh();
    await group.deleteNodes(ids(failed(group)));
    expect([group.targetSize(), pool.size]).toEqual([1, 3]);
  });
});

describe("a failed reconcile", () => {
  test.each(["push", "unshift"] as const)("follows an update of its second (%s)", async (add) => {
    const { sim, group, history } = await stuck("node-pool");
    await group.increaseSize(2);
    history[add](request("update", "NODEPOOL_UPDATE", "SUCCEEDED"));
    history[add](request("reconcile", "NODEPOOL_RECONCILE", "FAILED"));
    const { groups } = await connect(sim).provider.refresh();
    expect(groups[0]!.instances.filter(({ error }) => error)).toHaveLength(2);
  });

  test("can be withdrawn though our update never ends", async () => {
    const { sim, provider, pool, group, history } = await stuck("node-pool");
    await group.increaseSize(2);
    await provider.refresh();
    const id = sim.calls.find(({ path }) => path.includes("/workRequests/"))!.path.split("/")[3];
    history.push({ ...request("", "NODEPOOL_UPDATE", "IN_PROGRESS"), id });
    history.push(request("reconcile", "NODEPOOL_RECONCILE", "FAILED"));
    await provider.refresh();
    await group.deleteNodes(ids(failed(group)));
    await outwait(provider);
    expect([pool.size, sim.unnamedRemovals]).toEqual([1, []]);
  });
});

describe("a node pool whose nodes are null", () => {
  const behaviour = { launchFailure: SHORTAGE };

  test("shows a failed launch from zero, which can be withdrawn", async () => {
    const { provider, pool, group } = await onePool({ size: 0, behaviour, body: { nodes: null } });
    await group.increaseSize(2);
    await provider.refresh();
    expect(failed(group)).toHaveLength(2);
    await group.deleteNodes(ids(failed(group)));
    await outwait(provider);
    expect(pool.size).toBe(0);
  });

  test("is not taken for empty if it may have nodes", async () => {
    const { sim, provider, pool, group } = await onePool({ size: 2, behaviour });
    await group.increaseSize(1);
    await provider.refresh();
    pool.update({ body: { nodes: null } });
    const restarted = connect(sim).provider;
    for (const each of [provider, restarted]) {
      await each.refresh();
      await expect(each.nodeGroups()[0]!.decreaseTargetSize(-3)).rejects.toThrow();
    }
    expect([pool.size, sim.unnamedRemovals]).toEqual([3, []]);
  });
});

test.each(KINDS)("a deleted VM that a lagging %s lists again is deleted once", async (kind) => {
  const { sim, provider, pool, group } = await onePool({ kind, size: 2 });
  const before = ids(group.instances());
  await group.deleteNodes([before[0]]);
  for (let round = 0; round < 2; round++) await provider.refresh();
  expect(group.instances()).toHaveLength(1);

  const listed = before.map((id) => ({ id, lifecycleState: "ACTIVE", state: "Running" }));
  pool.update({ body: { nodes: listed } });
  sim.inject({ path: /instances$/, status: 200, body: listed });
  sim.clearCalls();
  await group.deleteNodes([before[0]]);
  expect(sim.calls.filter(({ method }) => method !== "GET")).toEqual([]);
});

describe("an instance pool's type", () => {
  const launchDetails = { shape: "VM.Standard2.4", preemptibleInstanceConfig: {} };
  const body = { instanceDetails: { instanceType: "compute", launchDetails } };

  test("and spot come from its configuration when it is empty, read once", async () => {
    const sim = await simulator([{ name: "pool", kind: "instance-pool", size: 0 }]);
    sim.inject({ path: "/instanceConfigurations", status: 200, body });
    const { provider } = connect(sim);
    await provider.refresh();
    await provider.refresh({ full: true });
    const [group] = provider.nodeGroups();
    expect([group!.instanceType, group!.spot]).toEqual(["VM.Standard2.4", true]);
    expect(paths(sim).filter((path) => path === "/instanceConfigurations")).toHaveLength(1);
  });

  async function preemptible(count) {
    const pool = { kind: "instance-pool", size: 1, launchDetails };
    const sim = await simulator(
      Array.from({ length: count }, (_, at) => ({ ...pool, name: `p${at}` })),
    );
    const { provider } = connect(sim);
    const refresh = async (full = true) => {
      sim.clearCalls();
      await provider.refresh({ full });
      return {
        spot: provider.nodeGroups().filter(({ spot }) => spot).length,
        calls: sim.calls.length,
      };
    };
    return { sim, provider, refresh };
  }

  test("and spot are known at once for a few pools that have members", async () => {
    const { refresh } = await preemptible(3);
    expect(await refresh()).toEqual({ spot: 3, calls: 7 });
    expect(await refresh()).toEqual({ spot: 3, calls: 4 });
  });

  test("and spot are learnt later for many, or by a full refresh", async () => {
    const { refresh } = await preemptible(30);
    expect(await refresh(false)).toEqual({ spot: 0, calls: 31 });
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 360_000 });
    onTestFinished(() => void vi.useRealTimers());
    expect(await refresh(false)).toEqual({ spot: 16, calls: 47 });
    expect(await refresh()).toEqual({ spot: 30, calls: 45 });
    expect(await (await preemptible(30)).refresh()).toEqual({ spot: 30, calls: 61 });
  });

  test("and spot are left out of the report meanwhile, and known once a template is read", async () => {
    const { provider } = await preemptible(30);
    expect((await provider.refresh()).groups.filter((group) => "spot" in group)).toEqual([]);
    const [first, second] = provider.nodeGroups();
    await first!.template();
    expect([first!.spot, second!.spot]).toEqual([true, false]);
  });

  test("is asked for again after a reply that is no configuration", async () => {
    const { sim, refresh } = await preemptible(1);
    sim.inject({ path: "/instanceConfigurations", body: { status: "ok" }, times: 1 });
    expect([(await refresh()).spot, (await refresh()).spot]).toEqual([0, 1]);
  });

  test("is not asked for again after a denial", async () => {
    const { sim, refresh } = await preemptible(1);
    sim.inject({ path: "/instanceConfigurations", status: 404 });
    expect([(await refresh()).calls, (await refresh()).calls]).toEqual([3, 2]);
  });

  test("is done without when the configuration may not be read", async () => {
    const sim = await simulator([{ name: "pool", kind: "instance-pool", size: 0 }]);
    sim.inject({ path: "/instanceConfigurations", status: 404 });
    expect(await connect(sim).provider.refresh()).toMatchObject({ complete: true, groups: [{}] });
  });

  test("is that of members from an earlier configuration", async () => {
    const body = { instanceConfigurationId: "ocid1.instanceconfiguration.oc1.phx.next" };
    const { group } = await onePool({ kind: "instance-pool", size: 1, body });
    expect(group.instanceType).toBe("VM.Standard.E4.Flex");
  });
});

describe("a pool with a field of the wrong type", () => {
  test("leaves the other pools of an export", async () => {
    const pool = (name, initialNodeLabels) => ({
      id: `ocid1.nodepool.oc1.phx.${name}`,
      compartmentId: COMPARTMENT,
      clusterId: CLUSTER,
      freeformTags: TAGS,
      nodeConfigDetails: { size: 1 },
      initialNodeLabels,
    });
    const driver = inventory([{ name: "pools.json", document: [pool("bad", 5), pool("ok", [])] }]);
    const { provider } = provide(driver, { autoDiscovery: [spec("node-pool")] });
    expect(await provider.refresh()).toMatchObject({
      groups: [{ id: "ocid1.nodepool.oc1.phx.ok" }],
      problems: [{ message: expect.stringContaining("phx.bad") }],
    });
  });

  test.each([[[null]], [{}], [""]])("grows with placements of %j", async (placements) => {
    const { sim, pool, group } = await onePool(
      { kind: "instance-pool", size: 1 },
      { journal: memoryJournal() },
    );
    const body = { id: pool.id, size: 1, lifecycleState: "RUNNING", freeformTags: TAGS };
    sim.inject({
      method: "GET",
      path: /instancePools\/[^/]+$/,
      body: { ...body, compartmentId: COMPARTMENT, placementConfigurations: placements },
    });
    await group.increaseSize(1);
    expect(pool.size).toBe(2);
  });

  test("leaves the other listings", async () => {
    const sim = await simulator([
      { name: "bad", body: { initialNodeLabels: 5 } },
      { name: "ok", kind: "instance-pool", size: 1 },
    ]);
    const report = await connect(sim).provider.refresh();
    expect(report).toMatchObject({ complete: false, groups: [{ name: "ok" }] });
  });
});
