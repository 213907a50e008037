import { describe, expect, test } from "vitest";
import { CLUSTER, connect, KINDS, onePool, paths, simulator, spec, TAGS } from "./support.js";

const many = (count, kind) =>
  Array.from({ length: count }, (_, at) => ({ name: `p${at}`, kind, size: 2 }));
const named = (sim) => ({ nodes: sim.groups().map(({ id }) => `1:5:${id}`) });
const names = (groups) => groups.map(({ name }) => name).sort();
const LISTING = /Pools$/;

test("freeform and defined tags find one of three pools, and the others have a reason", async () => {
  const pool = (name, tags, definedTags) => ({
    name,
    id: `ocid1.nodepoolinteg.oc1.phx.${name}`,
    tags,
    definedTags,
  });
  const sim = await simulator([
    pool("a", { foo: "bar" }, { nmsp: { "ca-managed": "true" } }),
    pool("b", { foo: "bar" }, { nmsp: { "ca-managed": "false" } }),
    pool("c", {}, { nmsp: { "ca-managed": "true" } }),
  ]);
  const autoDiscovery = [spec("node-pool", "foo=bar&nmsp.ca-managed=true", "min:1,max:5")];
  expect(await connect(sim, { autoDiscovery }).provider.refresh()).toMatchObject({
    complete: true,
    groups: [{ id: "ocid1.nodepoolinteg.oc1.phx.a", kind: "node-pool", minSize: 1, maxSize: 5 }],
    ignored: [
      { name: "b", reason: 'defined tag "nmsp.ca-managed" is "false", not "true"' },
      { name: "c", reason: 'freeform tag "foo" is missing' },
    ],
    searched: [{ scope: expect.stringContaining(CLUSTER), seen: 3, matched: 1 }],
  });
});

test("both kinds work side by side, by tag and by OCID", async () => {
  const sim = await simulator([
    { name: "a", id: "ocid1.nodepoolinteg.oc1.phx.aaaa", size: 1 },
    { name: "b", kind: "instance-pool", size: 2 },
  ]);
  for (const options of [{}, named(sim)]) {
    const { provider } = connect(sim, options);
    await provider.refresh();
    const facts = provider
      .nodeGroups()
      .map((g) => [g.kind, g.targetSize(), g.instanceType, g.zones]);
    expect(facts.sort()).toEqual([
      ["instance-pool", 2, "VM.Standard.E4.Flex", ["PHX-AD-1"]],
      ["node-pool", 1, "VM.Standard.E4.Flex", ["PHX-AD-1"]],
    ]);
  }
});

describe.each(KINDS)("%ss", (kind) => {
  test("and their members are read from every page", async () => {
    const sim = await simulator(many(3, kind), { pageSize: 1 });
    const { groups } = await connect(sim).provider.refresh();
    expect(groups.map(({ instances }) => instances.length)).toEqual([2, 2, 2]);
  });

  test("come and go between refreshes", async () => {
    const sim = await simulator(many(3, kind));
    const { provider } = connect(sim);
    await provider.refresh();
    sim.group("p0").remove();
    sim.group("p1").update({ tags: {} });
    sim.addGroup({ name: "new", kind, tags: TAGS });
    expect(names((await provider.refresh()).groups)).toEqual(["new", "p2"]);
  });

  test("that have ended are ignored, though they keep their size and tags", async () => {
    const lifecycleState = kind === "node-pool" ? "DELETED" : "TERMINATED";
    const { report } = await onePool({ kind, size: 1, body: { lifecycleState } });
    expect(report).toMatchObject({ groups: [], ignored: [{ code: "terminated" }] });
  });

  test("stay when the second page of their listing fails", async () => {
    const sim = await simulator(many(3, kind), { pageSize: 2 });
    const { provider } = connect(sim);
    await provider.refresh();
    sim.inject({ path: LISTING, skip: 1, status: 404 });
    const report = await provider.refresh();
    expect(report).toMatchObject({ complete: false, problems: [{ code: "not-found" }] });
    expect(report.groups.map(({ stale }) => stale)).toEqual([true, true, true]);
  });

  test("share one listing among specs", async () => {
    const sim = await simulator([{ name: "a", kind, tags: {} }]);
    await connect(sim, { autoDiscovery: [spec(kind), spec(kind, "b=c")] }).provider.refresh();
    expect(sim.calls).toHaveLength(1);
  });

  test.each(["tag", "OCID"])("by %s: 100 cost about 100 calls, then 1", async (by) => {
    const sim = await simulator(many(100, kind));
    const { provider } = connect(sim, by === "tag" ? {} : named(sim));
    expect((await provider.refresh()).groups).toHaveLength(100);
    expect(sim.calls.length).toBeLessThanOrEqual(102);

    sim.clearCalls();
    await provider.refresh();
    expect(sim.calls).toHaveLength(1);

    sim.group("p7").resize(3);
    sim.clearCalls();
    const { groups } = await provider.refresh();
    expect(sim.calls).toHaveLength(2);
    expect(groups.find(({ name }) => name === "p7")?.instances).toHaveLength(3);
  });

  test("named by OCID do not suffer from one that is missing", async () => {
    const sim = await simulator(many(4, kind));
    const missing = `ocid1.${kind.replace("-", "")}.oc1.phx.missing`;
    const { provider } = connect(sim, { nodes: [`0:1:${missing}`, ...named(sim).nodes] });
    for (const _ of ["cold", "warm"]) {
      const { groups, problems } = await provider.refresh();
      expect(groups.map(({ stale }) => stale)).toEqual([false, false, false, false]);
      expect(problems).toMatchObject([{ scope: expect.stringContaining(missing) }]);
    }
  });

  test("named by OCID need no permission to list, and may sit in several compartments", async () => {
    const elsewhere = { name: "far", kind, compartmentId: "ocid1.compartment.oc1..far" };
    const sim = await simulator([...many(3, kind), elsewhere]);
    const { provider } = connect(sim, named(sim));
    expect((await provider.refresh()).groups).toHaveLength(4);
    sim.inject({ path: LISTING, status: 404 });
    sim.group("p1").resize(4);
    const { complete, groups } = await provider.refresh();
    expect([complete, groups.find(({ name }) => name === "p1")?.targetSize]).toEqual([true, 4]);
  });
});

test("a lone node pool named by OCID is fetched once for each refresh", async () => {
  const sim = await simulator(many(1, "node-pool"));
  const { provider } = connect(sim, named(sim));
  await provider.refresh();
  await provider.refresh({ full: true });
  expect(paths(sim)).toEqual(["/nodePools", "/nodePools"]);
});

test.each([
  ["node-pool", "ACTIVE", "running"],
  ["node-pool", "CREATING", "creating"],
  ["node-pool", "UPDATING", "creating"],
  ["node-pool", "INACTIVE", "stopped"],
  ["node-pool", "FAILING", "running"],
  ["node-pool", "DELETING", "deleting"],
  ["node-pool", "DELETED", undefined],
  ["instance-pool", "Running", "running"],
  ["instance-pool", "PROVISIONING", "creating"],
  ["instance-pool", "Stopped", "stopped"],
  ["instance-pool", "Terminating", "deleting"],
  ["instance-pool", "Terminated", undefined],
  ["instance-pool", "Levitating", "running"],
])("a member of a %s that is %s is %s", async (kind, word, state) => {
  const { pool, provider, group } = await onePool({ kind, size: 1 });
  const [vm] = pool.vms();
  vm!.set({ body: { lifecycleState: word, state: word } });
  await provider.refresh({ full: true });
  expect(group.instances().find(({ id }) => id === vm!.providerID)?.state).toBe(state);
});
