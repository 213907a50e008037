import { describe, expect, test } from "vitest";
import { connect, failed, ids, KINDS, onePool } from "./support.js";

describe("on the wire", () => {
  test("a node pool grows by its size alone, under its ETag", async () => {
    const { sim, group } = await onePool({ size: 1 });
    await group.increaseSize(2);
    expect(sim.writes()).toMatchObject([
      { method: "PUT", headers: { "if-match": expect.any(String) }, status: 202 },
    ]);
    expect(sim.writes()[0]!.body).toEqual({ nodeConfigDetails: { size: 3 } });
  });

  test("a node is deleted with the size, and without a second drain", async () => {
    const { sim, pool, group } = await onePool({ size: 2 });
    const { providerID } = pool.vms()[1]!;
    await group.deleteNodes([providerID]);
    expect(sim.writes().map(({ path, query }) => [path, query])).toEqual([
      [
        `/20180222/nodePools/${pool.id}/node/${providerID}`,
        {
          isDecrementSize: "true",
          overrideEvictionGraceDuration: "PT0M",
          isForceDeletionAfterOverrideGraceDuration: "true",
        },
      ],
    ]);
  });

  test("an instance is detached and terminated, since a smaller size takes the oldest", async () => {
    const { sim, pool, group } = await onePool({ kind: "instance-pool", size: 3 });
    const [oldest, ...others] = pool.vms().map(({ providerID }) => providerID);
    await group.deleteNodes(others);
    expect(sim.writes().map(({ body }) => body)).toEqual(
      others.map((instanceId) => ({ instanceId, isDecrementSize: true, isAutoTerminate: true })),
    );
    expect([pool.size, pool.vms().map(({ providerID }) => providerID)]).toEqual([1, [oldest]]);
  });

  test("an ETag loses the suffix that compression gave it", async () => {
    const { sim, pool, group } = await onePool({ kind: "instance-pool" });
    const { id } = pool;
    const body = { id, compartmentId: sim.compartmentId, size: 0, freeformTags: { auto: "yes" } };
    const headers = { etag: "abc--gzip" };
    sim.inject({ method: "GET", path: new RegExp(`${id}$`), status: 200, body, headers });
    sim.inject({ method: "PUT", status: 200, body });
    await group.increaseSize(1);
    expect(sim.writes()).toMatchObject([{ headers: { "if-match": "abc" } }]);
  });
});

describe("a lost reply", () => {
  test("never has DeleteNode sent again", async () => {
    const { sim, pool, group } = await onePool({ size: 2 });
    sim.inject({ method: "DELETE", effect: "reset" });
    await expect(group.deleteNodes([pool.vms()[0]!.providerID])).rejects.toMatchObject({
      code: "outcome-unknown",
    });
    expect(sim.writes()).toHaveLength(1);
  });

  test("has a detach sent again under its first retry token", async () => {
    const { sim, pool, group } = await onePool({ kind: "instance-pool", size: 2 });
    sim.inject({ method: "POST", effect: "reset", times: 1 });
    await group.deleteNodes([pool.vms()[0]!.providerID]);
    const [first, second] = sim.writes().map(({ headers }) => headers["opc-retry-token"]);
    expect([second, pool.size]).toEqual([first, 1]);
  });
});

describe.each(KINDS)("a %s", (kind) => {
  test.each([
    [404, "not-found", /does not exist.*permission/],
    [409, "conflict", /still shows/],
  ])("keeps a node whose delete gets %i", async (status, code, message) => {
    const { sim, pool, group } = await onePool({ kind, size: 2 }, { settleTimeMs: 10 });
    sim.inject({ method: "write", status });
    await expect(group.deleteNodes([pool.vms()[0]!.providerID])).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect([group.targetSize(), pool.size]).toEqual([2, 2]);
  });

  test.each([404, 409])("takes %i for success once a read shows the node going", async (status) => {
    const { sim, pool, group } = await onePool({ kind, size: 2 });
    sim.inject({ method: "write", status, applied: true });
    await group.deleteNodes([pool.vms()[0]!.providerID]);
    expect([group.targetSize(), pool.size]).toEqual([1, 1]);
  });

  test("gets a node back when its delete fails late, unless OKE will try again", async () => {
    const { provider, pool, group } = await onePool({
      kind,
      size: 2,
      behaviour: { deletes: "fail" },
    });
    await group.deleteNodes([pool.vms()[0]!.providerID]);
    const [said, target] = kind === "node-pool" ? ["will still remove it", 1] : ["it is back", 2];
    expect((await provider.refresh()).problems).toMatchObject([
      { message: expect.stringContaining(said) },
    ]);
    expect([group.targetSize(), failed(group)]).toEqual([target, []]);
  });

  test.each([
    ["cancelled", { status: 200, body: { status: "CANCELED" } }],
    ["unreadable", { status: 404 }],
  ])("sends no delete again when its work request is %s", async (_, fault) => {
    const behaviour = { deletes: "stick" };
    const { sim, provider, pool, group } = await onePool({ kind, size: 2, behaviour });
    sim.inject({ path: "/workRequests/", ...fault });
    await group.deleteNodes([pool.vms()[0]!.providerID]);
    for (let round = 0; round < 3; round++) await provider.refresh();
    expect(sim.writes()).toHaveLength(1);
  });

  test.each([
    [400, "LimitExceeded", "Too many.", "out-of-resources"],
    [400, "QuotaExceeded", "Too many.", "out-of-resources"],
    [500, "InternalError", "Out of host capacity.", "out-of-resources"],
    [400, "InvalidParameter", "No.", "invalid-argument"],
    [401, "NotAuthenticated", "No.", "permission-denied"],
    [403, "NotAllowed", "No.", "permission-denied"],
    [404, "NotAuthorizedOrNotFound", "No.", "not-found"],
    [409, "Conflict", "No.", "conflict"],
    [412, "NoEtagMatch", "No.", "conflict"],
    [500, "InternalServerError", "Oops.", "outcome-unknown"],
    [503, "ServiceUnavailable", "Later.", "outcome-unknown"],
  ])("maps %i %s (%s) to %s", async (status, cloudCode, message, code) => {
    const { sim, group } = await onePool({ kind });
    sim.inject({ method: "PUT", status, code: cloudCode, message });
    await expect(group.increaseSize(1)).rejects.toMatchObject({
      code,
      cloudCode,
      status,
      requestId: expect.any(String),
      message: expect.stringContaining(message),
    });
  });

  test("passes on how long a throttled write should wait", async () => {
    const { sim, group } = await onePool({ kind });
    sim.inject({ method: "PUT", status: 429, retryAfterSeconds: 60 });
    await expect(group.increaseSize(1)).rejects.toMatchObject({
      code: "throttled",
      cloudCode: "TooManyRequests",
      retryAfterMs: 60_000,
    });
  });

  test("whose size is missing from a read is never written", async () => {
    const { sim, pool, group } = await onePool({ kind, size: 3 });
    pool.update({ body: { size: undefined, nodeConfigDetails: { size: undefined } } });
    await expect(group.increaseSize(1)).rejects.toThrow(/no usable size/);
    expect(sim.writes()).toEqual([]);
  });
});

test("a legacy node pool is read, and not written even under allowWrites", async () => {
  const body = { nodeConfigDetails: undefined, quantityPerSubnet: 1, subnetIds: ["a", "b"] };
  const { sim, pool, group } = await onePool({ size: 2, body });
  expect([group.targetSize(), group.readOnlyReason]).toEqual([2, expect.stringMatching(/legacy/)]);

  const { provider } = connect(sim, { allowWrites: [pool.id] });
  await provider.refresh();
  const [lifted] = provider.nodeGroups();
  await expect(lifted!.increaseSize(1)).rejects.toMatchObject({ code: "unsupported" });
  await expect(lifted!.deleteNodes(ids(group.instances()))).rejects.toThrow(/legacy/);
  expect(sim.writes()).toEqual([]);
});

test("a node pool that does not list its nodes has none invented, unless it is empty", async () => {
  const body = { nodes: null };
  expect((await onePool({ size: 2, body })).report.groups).toMatchObject([
    { targetSize: 2, instances: [], membersUnknown: true },
  ]);
  const { group, pool } = await onePool({ body });
  await group.increaseSize(1);
  expect(pool.size).toBe(1);
});

test("a stopped instance pool is read-only, since it launches nothing", async () => {
  const { group } = await onePool({ kind: "instance-pool", body: { lifecycleState: "STOPPED" } });
  await expect(group.increaseSize(1)).rejects.toMatchObject({ code: "read-only" });
});
