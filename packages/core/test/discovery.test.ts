import { inspect } from "node:util";
import { createProvider, NodeGroupsError } from "@nodegroups/core";
import { describe, expect, test, vi } from "vitest";
import { fakeCloud, pass, pool, start, vm } from "./fake-cloud.js";

const named = (...nodes) => ({ autoDiscovery: [], nodes });
const listed = ({ members, ...group }) => group;

describe("createProvider", () => {
  const create = (options) => () => createProvider({ clouds: [fakeCloud().driver], ...options });

  test.each([
    [{ nodes: ["1:2:a"], autoDiscovery: ["fake:all"] }, /--nodes.*--node-group-auto-discovery/],
    [{ nodes: ["workers"] }, /has no minimum and maximum/],
    [{ nodes: ["1:2"] }, /has no name/],
    [{ nodes: ["-1:2:a"] }, /minimum/],
    [{ nodes: ["1:2.5:a"] }, /maximum/],
    [{ nodes: ["3:2:a"] }, /below its minimum/],
    [{ nodes: "1:2:a" }, /list of strings/],
    [{ autoDiscovery: ["asg:tag=x"] }, /none of the configured clouds/],
    [{ dryrun: true }, /Did you mean dryRun/],
    [{ dryRun: "false" }, /true or false/],
    [{ concurrency: 0 }, /whole number/],
    [{ clouds: [] }, /one or more drivers/],
    [{ templateOverrides: { a: { capacity: { cpu: "four" } } } }, /quantity/],
    [{ templateOverrides: { a: { label: {} } } }, /Did you mean labels/],
    [
      { nodes: ["1:2:a"], clouds: [fakeCloud().driver, { ...fakeCloud().driver, cloud: "b" }] },
      /several clouds/,
    ],
  ])("refuses %j", (options, message) => {
    expect(create(options)).toThrow(message);
    expect(create(options)).toThrow(expect.objectContaining({ code: "invalid-config" }));
  });

  test("does no I/O, and is not ready until a refresh has ended", async () => {
    const cloud = fakeCloud(pool("a", 1));
    const provider = createProvider({ clouds: [cloud.driver], nodes: [], autoDiscovery: [] });
    expect(() => provider.nodeGroups()).toThrow(expect.objectContaining({ code: "not-ready" }));
    expect(await provider.refresh()).toMatchObject({ complete: true, groups: [] });
    expect(cloud.calls).toEqual([]);
  });

  test("gives groups that can be wrapped", async () => {
    const { group } = await start(pool("a", 1));
    for (const wrapped of [new Proxy(group, {}), Object.create(group), { ...group }]) {
      expect([wrapped.maxSize, wrapped.targetSize()]).toEqual([10, 1]);
    }
  });

  test("shows no driver when inspected", async () => {
    const { provider, group } = await start(pool("a", 1, { secret: "hunter2" }));
    expect(inspect([provider, group], { depth: null, showHidden: true })).not.toContain("hunter2");
  });
});

test("an option finds a group by its name, and warns when it finds none", async () => {
  const logger = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const owned = pool("id-1", 1, { name: "Web", readOnlyReason: "owned" });
  const { group } = await start(owned, { allowWrites: ["web", "wbe"], logger });
  expect(group.readOnlyReason).toBeUndefined();
  expect(logger.warn.mock.calls).toEqual([[expect.anything(), expect.stringContaining('"wbe"')]]);
});

describe("named groups", () => {
  test("take their bounds from the spec, however it was quoted", async () => {
    const { report } = await start([pool("a", 1), pool("b", 1)], named(` "1 : 5 : A" `));
    expect(report.groups).toMatchObject([{ id: "a", minSize: 1, maxSize: 5, boundsFrom: "spec" }]);
    expect(report.ignored).toMatchObject([{ id: "b", code: "not-selected" }]);
    expect(report.searched).toEqual([{ scope: "all", seen: 2, matched: 1 }]);
  });

  test("a missing one is a problem with the nearest name, and spares the others", async () => {
    const { report } = await start([pool("web", 1), pool("db", 1)], named("0:5:webb", "0:5:db"));
    expect(report).toMatchObject({ complete: false, groups: [{ id: "db" }] });
    expect(report.problems).toMatchObject([
      { code: "not-found", message: expect.stringMatching(/nearest is "web"/) },
    ]);
  });

  test("a name that fits two groups names both and selects neither", async () => {
    const twins = ["east/a", "west/a"].map((id) => pool(id, 1, { aliases: ["a"] }));
    const { report } = await start(twins, named("0:5:a"));
    expect(report.groups).toEqual([]);
    expect(report.problems[0].message).toMatch(/east\/a.*west\/a/);
  });
});

describe("refresh", () => {
  test("a failed listing keeps the last good state, marked stale", async () => {
    const { cloud, provider, group } = await start(pool("a", 2));
    cloud.fail("list", "permission-denied");
    const report = await provider.refresh();
    expect(report).toMatchObject({ complete: false, groups: [{ targetSize: 2, stale: true }] });
    expect(provider.nodeGroupForNode("fake://a/0")).toBe(group);
    expect((await provider.refresh()).groups[0].stale).toBe(false);
  });

  test("a partial listing shrinks nothing, and a complete scope still retires its own", async () => {
    const [a, b, c] = ["a", "b", "c"].map((name) => pool(name, 1));
    const { cloud, provider } = await start([a, b, c]);
    cloud.scopes = () => [
      { scope: "x", groups: [a, b].map(listed) },
      { scope: "y", groups: [listed(c)] },
    ];
    await provider.refresh();
    const error = new NodeGroupsError("unavailable", "cut short");
    cloud.scopes = () => [
      { scope: "x", groups: [listed(a)], error },
      { scope: "y", groups: [] },
    ];
    for (const _ of [1, 2]) {
      expect((await provider.refresh()).groups).toMatchObject([
        { id: "a", stale: false },
        { id: "b", stale: true },
      ]);
    }
  });

  test("a group that was never read is not exposed, and spares the others", async () => {
    const { cloud, provider } = await start(pool("a", 1));
    cloud.pools.push(pool("b", 1), pool("c", 0, { size: -1 }));
    cloud.fail("read b", "permission-denied");
    const report = await provider.refresh();
    expect(report.groups.map(({ id }) => id)).toEqual(["a"]);
    expect(report.problems.map(({ scope }) => scope)).toEqual(["b", "c"]);
    expect(provider.resolve("fake://b/0")).toMatchObject({ reason: "group-unread" });
  });

  test("a retired handle answers reads, refuses writes and comes back with its group", async () => {
    const { cloud, provider, group, live } = await start(pool("a", 2));
    cloud.pools = [];
    await provider.refresh();
    expect([provider.nodeGroups(), group.targetSize()]).toEqual([[], 2]);
    expect(provider.nodeGroupForNode("fake://a/0")).toBeUndefined();
    await expect(group.increaseSize(1)).rejects.toMatchObject({ code: "not-found" });
    cloud.pools = [live];
    await provider.refresh();
    expect(provider.nodeGroupForNode("fake://a/0")).toBe(group);
  });

  test("rereads only what changed, is in motion or missed a lookup", async () => {
    const pools = ["quiet", "changed", "missed"].map((name) => pool(name, 1));
    const { cloud, provider } = await start([...pools, pool("moving", 1, { launching: true })]);
    pools[1].etag = "2";
    provider.resolve("fake://missed/9");
    await provider.refresh();
    expect(cloud.calls.splice(0)).toEqual(["list", "read changed", "read missed", "read moving"]);
    provider.resolve("fake://missed/9");
    await provider.refresh();
    expect(cloud.calls.splice(0)).toEqual(["list", "read moving"]);
    await provider.refresh({ full: true });
    expect(cloud.calls).toHaveLength(5);
  });

  test("spreads the five-minute rereads", async () => {
    const { cloud, provider } = await start(
      Array.from({ length: 100 }, (_, n) => pool(`g${n}`, 1)),
    );
    const reads = [];
    for (let tick = 0; tick < 54; tick++) {
      pass(10_000);
      await provider.refresh();
      reads.push(cloud.calls.splice(0).slice(1));
    }
    expect(reads.slice(0, 30).flat()).toEqual([]);
    expect(Math.max(...reads.map(({ length }) => length))).toBe(5);
    expect(new Set(reads.flat()).size).toBe(100);
  });

  test("a reply that leaves out known members shrinks nothing", async () => {
    const { provider, group, live } = await start(pool("a", 2));
    live.members = undefined;
    expect((await provider.refresh({ full: true })).complete).toBe(false);
    expect([group.stale, group.instances().length]).toEqual([true, 2]);
  });

  test("invents no instances where the source lists no members", async () => {
    const { report } = await start(pool("a", 3, { members: undefined }));
    expect(report.groups).toMatchObject([{ targetSize: 3, instances: [], membersUnknown: true }]);
  });
});

describe("resolve", () => {
  test("finds any spelling, and explains a miss without a call", async () => {
    const off = pool("off", 1, { discovered: { code: "tag-missing", reason: "no tag x" } });
    const { cloud, provider, group } = await start([pool("a", 1), off]);
    expect(provider.resolve({ spec: { providerID: "FAKE://A/0" } })).toEqual({
      group,
      instance: { id: "fake://a/0", state: "running" },
    });
    const nodes = [{}, "", "rke2://w", "a/0", "fake://off/0", "fake://other/0"];
    expect(nodes.map((node) => provider.resolve(node).reason)).toEqual([
      "no-provider-id",
      "no-provider-id",
      "foreign-provider-id",
      "foreign-provider-id",
      "group-ignored",
      "unlisted",
    ]);
    expect(provider.resolve("fake://off/0").message).toContain("no tag x");
    expect(cloud.calls).toEqual([]);
  });

  test("follows a VM that is replaced", async () => {
    const { provider, live } = await start(pool("a", 1));
    live.members = [vm("a/1")];
    await provider.refresh({ full: true });
    expect(provider.resolve("fake://a/0").instance).toBeUndefined();
    expect(provider.resolve("fake://a/1").instance).toBeDefined();
  });
});

describe("one VM", () => {
  const aged = (ms) => ({
    metadata: { creationTimestamp: new Date(Date.now() - ms) },
    spec: { providerID: "fake://x/1" },
  });

  test("is gone only when the cloud cannot be lagging behind its Node", async () => {
    const { cloud, provider } = await start([]);
    cloud.status = "missing";
    await expect(provider.instanceStatus(aged(5000))).rejects.toThrow(/lagging/);
    expect(await provider.instanceStatus(aged(301_000))).toBe("gone");
    cloud.status = "gone";
    expect(await provider.instanceStatus(aged(5000))).toBe("gone");
    expect(await provider.instanceStatus("rke2://w")).toBe("unmanaged");
  });

  test("is followed until it has stopped", async () => {
    const { provider, group, live } = await start(pool("a", 1));
    await provider.powerOff("fake://a/0");
    await provider.refresh();
    live.members[0].state = "stopped";
    await provider.refresh();
    expect(group.instances()[0].state).toBe("stopped");
  });
});

test("a template is cached until the group changes, and takes overrides", async () => {
  const templateOverrides = { a: { labels: { tier: "x" }, capacity: { "example.com/fpga": "2" } } };
  const { cloud, provider, group, live } = await start(pool("a", 0), { templateOverrides });
  expect(await group.template()).toMatchObject({
    labels: { tier: "x", "kubernetes.io/arch": "amd64" },
    allocatable: { cpu: "4", memory: "16Gi", pods: "110", "example.com/fpga": "2" },
  });
  await group.template();
  live.instanceType = "bigger";
  await provider.refresh();
  await group.template();
  expect(cloud.calls.filter((call) => call === "template")).toHaveLength(2);
});
