import { NodeGroupsError } from "@nodegroups/core";
import { describe, expect, test, vi } from "vitest";
import {
  failed,
  ids,
  NO_STOCK,
  outcome,
  pass,
  pool,
  SETTLE_MS,
  start,
  states,
  vm,
} from "./fake-cloud.js";

const code = (value) => ({ code: value });
const atLeast = (min) => ({ discovered: { min, max: 10, matchedBy: "", boundsFrom: "" } });
const removed = (cloud) => cloud.writes.flatMap(({ keys }) => keys ?? []);

describe("deleteNodes", () => {
  test("lowers the target once, however often it is asked", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 3));
    await group.deleteNodes(["fake://a/2", "FAKE://A/2"]);
    await group.deleteNodes(["fake://a/2"]);
    expect(states(group)).toEqual(["running", "running", "deleting"]);
    Object.assign(live, pool("a", 2));
    cloud.writes[0].outcome = { status: "succeeded" };
    await provider.refresh();
    await group.deleteNodes(["fake://a/2"]);
    expect([removed(cloud), group.targetSize()]).toEqual([["a/2"], 2]);
  });

  test.each([
    ["fake://a/7", "not-a-member"],
    ["fake://b/0", "not-a-member"],
    ["rke2://w", "not-a-member"],
    ["nodegroups://placeholder/fake/b/x-1", "not-a-member"],
    ["fake://a/1", "out-of-bounds"],
    [7, "invalid-argument"],
  ])("checks the whole batch first: %s", async (second, expected) => {
    const { cloud, group } = await start([pool("a", 3, atLeast(2)), pool("b", 1)]);
    await expect(group.deleteNodes(["fake://a/0", second])).rejects.toMatchObject(code(expected));
    expect(cloud.writes).toEqual([]);
  });

  test("the minimum spares failed nodes, and yields to ignoreMinSize", async () => {
    const members = [vm("a/0"), vm("a/1", { state: "creating", failed: NO_STOCK })];
    const { cloud, group } = await start(pool("a", 2, { ...atLeast(2), members }));
    await group.deleteNodes(ids(failed(group)));
    await group.deleteNodes(["fake://a/0"], { ignoreMinSize: true });
    expect(removed(cloud)).toEqual(["a/1", "a/0"]);
  });

  test("failed nodes do not make up the minimum", async () => {
    const short = pool("a", 2, { ...atLeast(2), size: 3, failure: { error: NO_STOCK } });
    const { group } = await start(short);
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("out-of-bounds"));
  });

  test("the minimum counts a delete that the size does not show yet", async () => {
    const members = [vm("a/0"), vm("a/1"), vm("a/2", { state: "deleting" })];
    const { group } = await start(pool("a", 3, { ...atLeast(2), members }));
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("out-of-bounds"));
  });

  test("spares a new VM that has taken the id", async () => {
    const { cloud, group, live } = await start(pool("a", 2));
    live.members[1].uid = "another";
    await expect(group.deleteNodes(["fake://a/1"])).rejects.toMatchObject(code("conflict"));
    expect(cloud.writes).toEqual([]);
  });

  test("deletes a reused id once a refresh has shown the new VM", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 2));
    await group.deleteNodes(["fake://a/1"]);
    cloud.writes[0].outcome = { status: "succeeded" };
    live.members[1].uid = "another";
    await provider.refresh();
    expect(states(group)).toEqual(["running", "running"]);
    await group.deleteNodes(["fake://a/1"]);
    expect(removed(cloud)).toEqual(["a/1", "a/1"]);
  });

  test("a member that vanished is done only if the cloud says that it is gone", async () => {
    const { cloud, group, live } = await start(pool("a", 2));
    Object.assign(live, pool("a", 1));
    await expect(group.deleteNodes(["fake://a/1"])).rejects.toMatchObject(code("not-a-member"));
    cloud.status = "missing";
    await group.deleteNodes(["fake://a/1"]);
    expect(cloud.writes).toEqual([]);
  });

  test("a partly failed batch lists what went", async () => {
    const { cloud, group } = await start(pool("a", 3));
    cloud.fail("remove", "permission-denied");
    cloud.script.remove.unshift(() => {});
    await expect(group.deleteNodes(["FAKE://a/0", "fake://a/1"])).rejects.toMatchObject({
      code: "permission-denied",
      deleted: ["FAKE://a/0"],
    });
    expect(group.targetSize()).toBe(2);
  });

  test.each(["not-found", "conflict"])("%s is success only if a read agrees", async (refusal) => {
    const { cloud, group, live } = await start(pool("a", 2));
    cloud.fail("remove", refusal);
    await expect(group.deleteNodes(["fake://a/1"])).rejects.toThrow(/still shows/);
    expect(group.targetSize()).toBe(2);
    cloud.script.remove = [
      () => {
        Object.assign(live, pool("a", 1));
        throw new NodeGroupsError(refusal, "gone");
      },
    ];
    await group.deleteNodes(["fake://a/1"]);
    expect(group.targetSize()).toBe(1);
  });

  test("a lost reply is not sent again without a token", async () => {
    const { cloud, group } = await start(pool("a", 2));
    cloud.fail("remove", "outcome-unknown");
    for (const _ of [1, 2]) {
      await expect(group.deleteNodes(["fake://a/1"])).rejects.toMatchObject(
        code("outcome-unknown"),
      );
    }
    expect(removed(cloud)).toEqual(["a/1"]);
    pass(SETTLE_MS + 1);
    await group.deleteNodes(["fake://a/1"]);
    expect(removed(cloud)).toHaveLength(2);
  });

  test("a VM that is listed again after a lost reply is not taken for deleted", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 1));
    cloud.fail("remove", "outcome-unknown");
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("outcome-unknown"));
    const [member] = live.members.splice(0);
    await provider.refresh();
    live.members.push(member);
    await provider.refresh();
    expect(states(group)).toEqual(["running"]);
  });

  test("a lost delete that landed comes off an increase that reads never showed", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 2));
    await group.increaseSize(2);
    cloud.fail("remove", "outcome-unknown");
    await expect(group.deleteNodes(["fake://a/1"])).rejects.toMatchObject(code("outcome-unknown"));
    Object.assign(live, { size: 3, members: ["a/0", "a/2", "a/3"].map((name) => vm(name)) });
    await provider.refresh();
    expect(group.targetSize()).toBe(3);
  });

  test("a lost reply is sent again under its token", async () => {
    const { cloud, group } = await start(pool("a", 2, { retryTokens: true }));
    cloud.fail("remove", "outcome-unknown", {}, 2);
    await expect(group.deleteNodes(["fake://a/1"])).rejects.toMatchObject(code("outcome-unknown"));
    await group.deleteNodes(["fake://a/1"]);
    expect(new Set(cloud.writes.map(({ token }) => token)).size).toBe(1);
    expect(group.targetSize()).toBe(1);
  });
});

describe("after a delete is accepted", () => {
  test("a late failure puts the instance and the target back", async () => {
    const { cloud, provider, group } = await start(pool("a", 2));
    await group.deleteNodes(["fake://a/1"]);
    cloud.writes[0].outcome = { status: "failed", error: { ...NO_STOCK, code: "DiskBusy" } };
    expect((await provider.refresh()).problems[0].message).toContain("DiskBusy");
    expect([group.targetSize(), states(group)]).toEqual([2, ["running", "running"]]);
  });

  test("one that goes on after it was reported failed does not make up the minimum", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 2, atLeast(1)));
    await group.deleteNodes(["fake://a/1"]);
    live.size = 1;
    cloud.writes[0].outcome = { status: "failed", error: NO_STOCK };
    await provider.refresh();
    live.members.pop();
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("out-of-bounds"));
    expect(states(group)).toEqual(["running"]);
  });

  test("nor does one that lagging reads still show as running", async () => {
    const { cloud, group } = await start(pool("a", 2, atLeast(1)));
    await group.deleteNodes(["fake://a/1"]);
    cloud.writes[0].outcome = { status: "failed", error: NO_STOCK };
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("out-of-bounds"));
    await group.deleteNodes(["fake://a/1"]);
    expect(removed(cloud)).toEqual(["a/1", "a/1"]);
  });

  test("a VM that was never listed does not come back", async () => {
    const { cloud, provider, group } = await start(pool("a", 1, { growth: "create" }));
    await group.increaseSize(1);
    await group.deleteNodes([group.instances()[1].id]);
    cloud.writes[1].outcome = { status: "succeeded" };
    await provider.refresh();
    pass(SETTLE_MS + 1);
    await provider.refresh();
    expect([group.targetSize(), states(group)]).toEqual([1, ["running"]]);
  });

  test("the target follows someone who fills the group up again", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 2));
    await group.deleteNodes(["fake://a/1"]);
    cloud.writes[0].outcome = { status: "succeeded" };
    live.members[1] = vm("a/2");
    await provider.refresh();
    expect(group.targetSize()).toBe(2);
  });

  test("a superseded one is retried a bounded number of times", async () => {
    const { cloud, provider, group } = await start(pool("a", 2));
    await group.deleteNodes(["fake://a/1"]);
    const targets = [];
    for (const _ of [1, 2, 3, 4]) {
      cloud.writes.at(-1).outcome = { status: "superseded" };
      await provider.refresh();
      targets.push(group.targetSize());
    }
    expect([removed(cloud).length, targets]).toEqual([3, [1, 1, 2, 2]]);
  });

  test("an increase goes out at once, and what the delete takes off it is restored", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 3));
    await group.deleteNodes(["fake://a/2"]);
    live.members[2].state = "deleting";
    await group.increaseSize(2);
    Object.assign(live, { size: 4, members: [...live.members, vm("a/3")] });
    await provider.refresh();
    expect([cloud.sizes(), group.targetSize()]).toEqual([[4], 4]);
    Object.assign(live, { size: 3, members: [vm("a/0"), vm("a/1"), vm("a/3")] });
    for (const write of cloud.writes) write.outcome = { status: "succeeded" };
    await provider.refresh();
    expect([cloud.sizes(), group.targetSize()]).toEqual([[4, 4], 4]);
  });

  test("an increase under the floor waits for the delete, and then adds exactly", async () => {
    const { cloud, group, live } = await start(pool("a", 5, { removeBatch: 3 }));
    await group.deleteNodes(["fake://a/2", "fake://a/3", "fake://a/4"]);
    const increase = group.increaseSize(1);
    expect([await outcome(increase), group.targetSize()]).toEqual(["waiting", 2]);
    cloud.writes[0].outcome = { status: "succeeded" };
    expect(await outcome(increase)).toBe("waiting");
    Object.assign(live, pool("a", 2));
    expect([await outcome(increase, SETTLE_MS / 10), cloud.sizes()]).toEqual(["accepted", [3]]);
  });

  test.each([
    [5, /3 deletes may still give capacity back. The least increase that could go now is 3/],
    [4, /No increase could go now/],
  ])("behind stuck deletes it fails at its deadline, under a maximum of %i", async (max, said) => {
    const members = ["a/0", "a/1"].map((name) => vm(name));
    members.push(...["a/2", "a/3", "a/4"].map((name) => vm(name, { state: "deleting" })));
    const discovered = { min: 0, max, matchedBy: "", boundsFrom: "" };
    const { cloud, group } = await start(pool("a", 2, { members, discovered }));
    const increase = group.increaseSize(1);
    expect(await outcome(increase, 5 * SETTLE_MS - 1000)).toBe("waiting");
    expect([await outcome(increase, 1100), cloud.sizes()]).toEqual(["conflict", []]);
    await expect(increase).rejects.toThrow(said);
  });

  test("an increase learns first that the delete failed", async () => {
    const { cloud, group, live } = await start(pool("a", 3));
    await group.deleteNodes(["fake://a/1", "fake://a/2"]);
    live.size = 1;
    for (const write of cloud.writes) write.outcome = { status: "failed", error: NO_STOCK };
    await group.increaseSize(1);
    expect(cloud.sizes()).toEqual([4]);
  });

  test("a refresh that overlaps the write does not count it twice", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 3));
    const release = cloud.hold("remove");
    const deleting = group.deleteNodes(["fake://a/2"]);
    await vi.waitFor(() => expect(cloud.writes).toHaveLength(1), 30_000);
    Object.assign(live, pool("a", 2));
    await provider.refresh();
    release();
    await deleting;
    expect(group.targetSize()).toBe(2);
  });
});

describe("while reads lag behind a delete", () => {
  const deleting = (name) => vm(name, { state: "deleting" });
  const end = (write, status) => Object.assign(write, { outcome: { status, error: NO_STOCK } });

  test.each(["failed", "superseded"])("a %s delete still holds an increase", async (status) => {
    const { cloud, group, live } = await start(pool("a", 4, { removeBatch: 2 }));
    await group.deleteNodes(["fake://a/2", "fake://a/3"]);
    Object.assign(live, {
      members: [vm("a/0"), vm("a/1"), deleting("a/2"), deleting("a/3")],
      size: 2,
    });
    end(cloud.writes[0], status);
    expect([await outcome(group.increaseSize(1)), cloud.sizes()]).toEqual(["waiting", []]);
  });

  test.each(["unavailable", "permission-denied", "not-found"])(
    "a delete whose poll is %s is asked about again, and is no success",
    async (refusal) => {
      const { cloud, group, live } = await start(pool("a", 3, { removeBatch: 2 }));
      await group.deleteNodes(["fake://a/1", "fake://a/2"]);
      Object.assign(live, { size: 1, members: [vm("a/0"), deleting("a/1"), deleting("a/2")] });
      cloud.fail("poll", refusal, {}, 99);
      const increase = group.increaseSize(1);
      expect([await outcome(increase), cloud.sizes()]).toEqual(["waiting", []]);
      cloud.script.poll = [];
      end(cloud.writes[0], "succeeded");
      expect([await outcome(increase), cloud.sizes()]).toEqual(["accepted", [2]]);
    },
  );

  test("a refused retry does not put the node back until the settling time has passed", async () => {
    const { cloud, provider, group } = await start(pool("a", 2));
    await group.deleteNodes(["fake://a/1"]);
    end(cloud.writes[0], "superseded");
    cloud.fail("remove", "conflict", { status: 409 }, 99);
    await provider.refresh();
    expect(group.targetSize()).toBe(1);
    pass(SETTLE_MS + 1);
    await provider.refresh();
    expect(group.targetSize()).toBe(2);
  });

  test("a delete that was given up on still counts against the minimum", async () => {
    const { cloud, provider, group } = await start(pool("a", 2, atLeast(1)));
    await group.deleteNodes(["fake://a/1"]);
    for (const _ of [1, 2, 3]) {
      end(cloud.writes.at(-1), "superseded");
      await provider.refresh();
    }
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("out-of-bounds"));
  });

  test("an increase over another process's delete does not count toward the minimum", async () => {
    const members = [vm("a/0"), vm("a/1", { state: "deleting" })];
    const { group, live } = await start(pool("a", 2, { members, ...atLeast(2) }));
    await group.increaseSize(2);
    Object.assign(live, { size: 2, members: [vm("a/0")] });
    await expect(group.deleteNodes(["fake://a/0"])).rejects.toMatchObject(code("out-of-bounds"));
  });

  test("a new VM is not taken for deleted because no read has listed it", async () => {
    const { cloud, group } = await start(pool("a", 0, { growth: "create" }));
    await group.increaseSize(1);
    cloud.fail("remove", "outcome-unknown");
    await expect(group.deleteNodes(ids(group.instances()))).rejects.toMatchObject(
      code("outcome-unknown"),
    );
    expect(group.targetSize()).toBe(1);
  });

  test("a VM whose delete failed keeps its place under the maximum", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 10, { growth: "create" }));
    await group.deleteNodes(["fake://a/0"]);
    end(cloud.writes[0], "failed");
    await provider.refresh();
    live.members[0].state = "deleting";
    await expect(group.increaseSize(1)).rejects.toMatchObject(code("out-of-bounds"));
  });
});
