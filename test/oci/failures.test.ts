import { describe, expect, test } from "vitest";
import { outwait } from "../support/settle.js";
import { connect, failed, ids, KINDS, onePool, paths } from "./support.js";

const NO_ID = { launchFailure: { leavesFailed: true } };

describe("nodes that OKE lists without an id", () => {
  test("are stable placeholders, and deleting them lowers the size by as many", async () => {
    const { provider, pool, group } = await onePool({ behaviour: NO_ID });
    await group.increaseSize(2);
    await provider.refresh();
    const error = { code: "InternalError", message: "Out of host capacity.", outOfResources: true };
    expect(group.instances()).toMatchObject(Array(2).fill({ state: "creating", error }));
    const placeholders = ids(group.instances());
    await provider.refresh({ full: true });
    expect(new Set([...placeholders, ...ids(group.instances())]).size).toBe(2);
    expect(provider.nodeGroupForNode(placeholders[0])).toBe(group);
    await group.deleteNodes(placeholders);
    expect([pool.size, group.targetSize()]).toEqual([0, 0]);
  });

  test("can be deleted in one batch with a healthy node", async () => {
    const { sim, provider, pool, group } = await onePool({ size: 2, behaviour: NO_ID });
    const [kept, deleted] = pool.vms().map(({ providerID }) => providerID);
    await group.increaseSize(2);
    await provider.refresh();
    await group.deleteNodes([...ids(failed(group)), deleted]);
    for (let round = 0; round < 3; round++) await provider.refresh();
    expect([pool.size, ids(group.instances()), sim.unnamedRemovals]).toEqual([1, [kept], []]);
  });

  test.each(["", null])("count as failed only with an error, when the id is %j", async (id) => {
    const nodeError = { code: "LimitExceeded", message: "No more." };
    const nodes = [
      { id, lifecycleState: "CREATING", nodeError },
      { id, lifecycleState: "DELETED", nodeError },
      { id, lifecycleState: "CREATING" },
    ];
    const { group } = await onePool({ body: { nodeConfigDetails: { size: 2 }, nodes } });
    expect(group.instances().map(({ error }) => error?.code)).toEqual(["LimitExceeded", undefined]);
  });
});

test.each([
  ["RUNNING", undefined],
  ["PROVISIONING", undefined],
  ["unreadable", undefined],
  ["TERMINATED", "Timeout"],
])("a node with an id and an error, whose instance is %s, shows error %s", async (state, code) => {
  const { sim, pool } = await onePool({ size: 1 });
  const nodeError = { code: "Timeout", message: "It did not register." };
  pool.vms()[0]!.set({ body: { lifecycleState: "FAILING", nodeError } });
  const reply = { status: 200, body: { lifecycleState: state } };
  sim.inject({ path: "/instances/", ...(state === "unreadable" ? { status: 404 } : reply) });
  const { complete, groups } = await connect(sim).provider.refresh();
  expect([complete, groups[0]!.instances.map(({ error }) => error?.code)]).toEqual([true, [code]]);
});

describe.each(KINDS)("a failed work request of a %s", (kind) => {
  const launchFailure = { code: "InternalError", message: "LimitExceeded: standard-e4-core-count" };
  async function short() {
    const setup = await onePool({ kind, size: 3, behaviour: { launchFailure } });
    await setup.group.increaseSize(2);
    await setup.provider.refresh();
    return setup;
  }

  test("shows by the next refresh, and is withdrawn without losing an instance", async () => {
    const { sim, provider, pool, group } = await short();
    expect(failed(group).map(({ error }) => error)).toEqual(
      Array(2).fill({ ...launchFailure, outOfResources: true }),
    );
    await group.deleteNodes(ids(failed(group)));
    await outwait(provider);
    expect([pool.size, pool.vms().length, sim.unnamedRemovals]).toEqual([3, 3, []]);
  });

  test("can be withdrawn one node at a time", async () => {
    const { provider, pool, group } = await short();
    for (const id of ids(failed(group))) {
      await group.deleteNodes([id]);
      await provider.refresh();
    }
    await outwait(provider);
    expect(pool.size).toBe(3);
  });

  test("is found again after a restart, though the pool still looks busy", async () => {
    const { sim, pool } = await short();
    pool.update({ body: { lifecycleState: kind === "node-pool" ? "UPDATING" : "SCALING" } });
    const { provider } = connect(sim);
    await provider.refresh();
    const [group] = provider.nodeGroups();
    await group!.deleteNodes(ids(failed(group)));
    await outwait(provider);
    expect(pool.size).toBe(3);
  });

  test("is not blamed on a later resize", async () => {
    const { sim, pool, group } = await short();
    pool.behave({ launchFailure: undefined, operationMs: Infinity, vmsAppear: "completed" });
    await group.increaseSize(1);
    const { groups } = await connect(sim).provider.refresh();
    expect(groups[0]!.instances.map(({ error }) => error)).toEqual(Array(6).fill(undefined));
  });

  test.each([404, 429, 500])("that answers %i warns once and fails no refresh", async (status) => {
    const { sim } = await short();
    sim.inject({ path: "/workRequests", status });
    const { provider, warnings } = connect(sim);
    await provider.refresh();
    expect(await provider.refresh()).toMatchObject({ complete: true, groups: [{ targetSize: 5 }] });
    expect(warnings()).toEqual([expect.stringMatching(/Cannot read work requests.*work-requests/)]);
  });

  test("still counts when its errors cannot be read", async () => {
    const { sim } = await short();
    sim.inject({ path: "/errors", status: 404 });
    const { groups } = await connect(sim).provider.refresh();
    expect(groups[0]!.instances.at(-1)?.error).toMatchObject({ outOfResources: false });
  });

  describe("among others", () => {
    const operationType = kind === "node-pool" ? "NODEPOOL_RECONCILE" : "LaunchInstancesInPool";
    const request = (status, minute) => ({
      id: `ocid1.workrequest.oc1.phx.${status}`,
      operationType,
      status,
      timeAccepted: minute === null ? null : `2026-01-01T00:0${minute}:00Z`,
    });
    async function withHistory(...pages) {
      const body = { size: 1, nodeConfigDetails: { size: 1 } };
      const { sim } = await onePool({ kind, body });
      pages.forEach((body, at) => {
        const headers = at + 1 < pages.length ? { "opc-next-page": `${at}` } : {};
        sim.inject({ path: /workRequests$/, status: 200, body, headers, times: 1 });
      });
      sim.inject({ path: "/errors", status: 200, body: [launchFailure] });
      sim.clearCalls();
      const { groups } = await connect(sim).provider.refresh();
      const lists = paths(sim).filter((path) => path === "/workRequests").length;
      return [groups[0]!.instances[0]!.error !== undefined, lists];
    }

    test("counts only if it is the newest, whatever order they come in", async () => {
      expect(await withHistory([request("SUCCEEDED", 1), request("FAILED", 2)])).toEqual([true, 1]);
      expect(await withHistory([request("FAILED", 1), request("SUCCEEDED", 2)])).toEqual([
        false,
        1,
      ]);
      expect(await withHistory([request("FAILED", 1), request("ACCEPTED", null)])).toEqual([
        false,
        1,
      ]);
    });

    test("is sought on later pages only while they may hold a newer one", async () => {
      const [old, newer] = [request("SUCCEEDED", 1), request("FAILED", 2)];
      expect(await withHistory([newer, old], [old])).toEqual([true, 1]);
      expect(await withHistory([old, newer], [request("SUCCEEDED", 3)])).toEqual([false, 2]);
    });
  });
});
