import { describe, expect, test } from "vitest";
import { connect, growable, ids, KINDS, simulate, start, TAGS } from "./setup.js";

const everyKind = (size = 2) => KINDS.map((kind) => ({ name: kind, kind, size, tags: TAGS }));

describe("matching", () => {
  test("every kind is found through small pages, with its Nodes' ids and names", async () => {
    const { sim, report } = await start({ pageSize: 2, groups: everyKind(5) });
    expect(report.complete).toBe(true);
    expect(report.groups).toHaveLength(4);
    for (const { name, kind, targetSize, instances } of report.groups) {
      expect([kind, targetSize]).toEqual([name, 5]);
      expect(new Map(instances.map((vm) => [vm.id, vm.name]))).toEqual(
        new Map(
          sim
            .group(name)
            .vms()
            .map((vm) => [vm.providerID, vm.nodeName]),
        ),
      );
    }
  });

  test.each([
    [{ a: "1" }, ["label:a=1,min=1,max=9"], { minSize: 1, maxSize: 9, boundsFrom: "spec" }],
    [{ A: "1" }, [` 'label : a = 1 , min = 1 , max = 9' `], { minSize: 1, maxSize: 9 }],
    [{ a: "1", min: "2", Max: "3" }, ["label:a=1"], { minSize: 2, maxSize: 3 }],
    [{ a: "1", max: "30" }, ["label:a=1,min=1,max=9"], { boundsFrom: "spec min, tag max" }],
    [
      { a: "1", b: "2" },
      ["label:a=1,min=1,max=5", "label:b=2,min=2,max=9"],
      { minSize: 2, maxSize: 5 },
    ],
  ])("tags %j match %j", async (tags, autoDiscovery, expected) => {
    const { report } = await start({ groups: [{ name: "w", tags }] }, { autoDiscovery });
    expect(report.groups).toMatchObject([expected]);
  });

  test.each([
    [{}, ["label:a=1,min=1,max=9"], 'tag "a" is missing'],
    [{}, ["label:constructor=1,min=1,max=9"], 'tag "constructor" is missing'],
    [{ a: "X" }, ["label:a=x,min=1,max=9"], 'tag "a" is "X", not "x"'],
    [{ a: "\u001b[2J" }, ["label:a=1,min=1,max=9"], '"\\u001b[2J"'],
    [{ a: "1" }, ["label:a=1,min=1,max=9", "label:b=2"], 'tag "b" is missing'],
    [{ a: "1" }, ["label:a=1,min=1"], 'tag "max" is missing'],
    [{ a: "1", min: "two" }, ["label:a=1,min=1,max=9"], 'tag "min" is "two"'],
    [{ a: "1", min: "-1" }, ["label:a=1,min=1,max=9"], 'tag "min" is "-1"'],
    [{ a: "1", min: "10" }, ["label:a=1,min=1,max=9"], "max 9 is less than min 10"],
    [{ a: "1" }, ["label:a=1", "label:min=1,max=9"], "only min and max"],
  ])("tags %j are ignored by %j", async (tags, autoDiscovery, reason) => {
    const { report } = await start({ groups: [{ name: "w", tags }] }, { autoDiscovery });
    expect(report.groups).toEqual([]);
    expect(report.ignored).toMatchObject([{ id: "w", reason: expect.stringContaining(reason) }]);
  });

  test("a pool whose VMs disagree on a tag that matters is ignored", async () => {
    const { report } = await start({
      vms: [
        { name: "a0", tags: { poolName: "a", ...TAGS, owner: "x" } },
        { name: "a1", tags: { PoolName: "a", ...TAGS, owner: "y" } },
        { name: "b0", tags: { poolName: "b", ...TAGS, max: "1" } },
        { name: "b1", tags: { poolName: "b", ...TAGS } },
      ],
    });
    expect(report.groups).toMatchObject([{ id: "a", targetSize: 2 }]);
    expect(report.ignored[0]?.reason).toBe('its VMs disagree on tag "max": "1", missing');
  });

  test("a set comes before a pool tag, and poolTag replaces the usual tags", async () => {
    const vmTags = { team: "t", ...TAGS };
    const { report } = await start(
      {
        groups: everyKind(1).map((group) => ({ ...group, vmTags })),
        vms: [{ name: "other", tags: { poolName: "p", ...TAGS } }],
      },
      { azure: { poolTag: "team" } },
    );
    expect(ids(report.groups)).toEqual(["availability-set", "t", "vmss-flexible", "vmss-uniform"]);
    expect(report.groups.map(({ targetSize }) => targetSize)).toEqual([1, 1, 1, 1]);
  });

  test("names may be a pool tag, or pool/size for an AKS VM pool", async () => {
    const { report } = await start(
      {
        groups: [{ name: "as", kind: "availability-set", size: 1, vmTags: { poolName: "agents" } }],
        vms: [{ name: "aks-p-1-vms0", tags: { "aks-managed-poolName": "p" } }],
      },
      { nodes: ["1:5:agents", "0:2:p/Standard_D2s_v3"] },
    );
    expect(report.problems).toEqual([]);
    expect(ids(report.groups)).toEqual(["as", "p"]);
  });

  test("ids name the resource group when there are several", async () => {
    const groups = ["One", "two"].map((resourceGroup) => ({
      name: "w",
      resourceGroup,
      tags: TAGS,
    }));
    const { sim, report } = await start({ resourceGroups: ["One", "two"], groups });
    expect(ids(report.groups)).toEqual(["One/w", "two/w"]);
    const named = await connect(sim, { nodes: ["0:1:one/w"] }).provider.refresh();
    expect(ids(named.groups)).toEqual(["One/w"]);
    const vague = await connect(sim, { nodes: ["0:1:w"] }).provider.refresh();
    expect(vague.problems[0]?.message).toMatch(/One\/w and .*two\/w/);
  });
});

describe("read-only groups", () => {
  test.each([
    ["standalone", { "kubernetes.io_cluster.c1": "owned" }, /OpenShift/],
    ["availability-set", { "kubernetes.io_cluster.c1": "owned" }, /OpenShift/],
    [
      "vmss-uniform",
      { "sigs.k8s.io_cluster-api-provider-azure_cluster_c": "owned" },
      /Cluster API/,
    ],
    ["standalone", { "karpenter.sh_nodepool": "default" }, /Karpenter/],
    ["standalone", { "aks-managed-poolName": "workers" }, /AKS/],
  ] as const)("kind %s tagged %j needs allowWrites", async (kind, owner, reason) => {
    const groups = [{ name: "workers", kind, size: 2, tags: { ...TAGS, ...owner } }];
    const { sim, group } = await start({ groups }, growable);
    expect(group("workers").readOnlyReason).toMatch(reason);
    await expect(group("workers").increaseSize(1)).rejects.toMatchObject({ code: "read-only" });

    const allowed = connect(sim, { ...growable(sim), allowWrites: ["workers"] });
    await allowed.provider.refresh();
    await allowed.group("workers").increaseSize(1);
    expect(sim.writes()).toHaveLength(1);
  });

  test("an AKS scale set is writable", async () => {
    const tags = { ...TAGS, "aks-managed-poolName": "p" };
    const { group } = await start({ groups: [{ name: "aks", tags }] });
    expect(group("aks").readOnlyReason).toBeUndefined();
  });

  test("a Flexible set without a profile counts its VMs and cannot grow", async () => {
    const body = { sku: undefined, properties: { virtualMachineProfile: undefined } };
    const groups = [{ name: "flex", kind: "vmss-flexible", size: 2, tags: TAGS, body }] as const;
    const { sim, group } = await start({ groups });
    expect(group("flex").targetSize()).toBe(2);
    expect(group("flex").readOnlyReason).toMatch(/no VM profile/);

    const allowed = connect(sim, { allowWrites: ["flex"] });
    await allowed.provider.refresh();
    await expect(allowed.group("flex").increaseSize(1)).rejects.toMatchObject({
      code: "unsupported",
    });
    await allowed.group("flex").deleteNodes([sim.vms()[0]!.providerID]);
    expect(sim.vms()).toHaveLength(1);
  });
});

describe.each(KINDS)("instances of kind %s", (kind) => {
  test("have the state that provisioning and power give", async () => {
    const view = (...codes: string[]) => ({
      properties: { instanceView: { statuses: codes.map((code) => ({ code })) } },
    });
    const OLD = { timeCreated: "2020-01-01T00:00:00Z" };
    const merged = (body: any, more: object) => ({ properties: { ...body.properties, ...more } });
    const withAgent = (body: any) => {
      const vmAgent = { statuses: [{ displayStatus: "Ready" }] };
      return merged(body, { instanceView: { ...body.properties.instanceView, vmAgent } });
    };
    const failed = "ProvisioningState/failed";
    const cases = [
      [{ state: "creating" }, "creating"],
      [{ state: "deleting" }, "deleting"],
      [{ power: "deallocated" }, "stopped"],
      [{ power: "stopped" }, "stopped"],
      [{ power: "deallocating" }, "running"],
      [{ power: undefined }, "running"],
      [{ state: "failed", power: "running" }, "running"],
      [{ state: "failed", power: "starting" }, "running"],
      [{ state: "failed", body: view(`${failed}/NicFault`) }, "NicFault false"],
      [{ state: "failed", body: merged(view(`${failed}/NicFault`), OLD) }, "running"],
      [{ state: "failed", body: merged(view(`${failed}/SubnetIsFull`), OLD) }, "SubnetIsFull true"],
      [{ state: "failed", body: withAgent(view(`${failed}/NicFault`)) }, "running"],
      [{ state: "failed", body: view(`${failed}/AllocationFailed`) }, "AllocationFailed true"],
      [
        { state: "failed", body: view(`${failed}/VMStartTimedOut`, "PowerState/stopped") },
        "VMStartTimedOut false",
      ],
    ] as const;
    const sim = await simulate({ groups: [{ name: "w", kind, size: cases.length, tags: TAGS }] });
    const vms = sim.vms();
    for (const [index, [changes]] of cases.entries()) vms[index]!.set(changes);
    const { provider } = connect(sim);
    await provider.refresh();
    const shown = vms.map(({ providerID }) => {
      const { state, error } = (provider.resolve(providerID) as any).instance;
      return error ? `${error.code} ${error.outOfResources}` : state;
    });
    expect(shown).toEqual(cases.map(([, expected]) => expected));
  });
});

describe("partial views", () => {
  test.each([
    [/nodes\/.*\/virtualMachineScaleSets$/i, ["vmss-flexible", "vmss-uniform"]],
    [/availabilitySets$/, ["availability-set"]],
    [/Compute\/virtualMachines$/, ["availability-set", "standalone", "vmss-flexible"]],
  ])("a refused %s leaves only %j stale, and nothing shrinks", async (path, stale) => {
    const { sim, provider } = await start({ groups: everyKind() }, (one) => ({
      azure: {
        vmTemplates: { standalone: one.vmTemplate(), "availability-set": one.vmTemplate() },
      },
    }));
    sim.inject({ path, status: 403 });
    const report = await provider.refresh();
    expect(report.complete).toBe(false);
    expect(ids(report.groups.filter((group) => group.stale))).toEqual(stale);
    expect(report.groups.map(({ instances }) => instances.length)).toEqual([2, 2, 2, 2]);

    const cold = await connect(sim).provider.refresh();
    expect(ids(cold.groups)).toEqual(KINDS.filter((kind) => !stale.includes(kind)).sort());
  });

  test("a wrong resource group is a problem that spares the others", async () => {
    const { report } = await start(
      { groups: everyKind() },
      { azure: { resourceGroups: ["typo", "nodes", "NODES"] } },
    );
    expect(report.groups).toHaveLength(4);
    expect(report.problems[0]).toMatchObject({
      scope: expect.stringContaining("typo"),
      code: "not-found",
    });
  });

  test("without the right to list the subscription, each VM is asked for its power", async () => {
    const sim = await simulate({
      groups: [{ name: "w", kind: "standalone", size: 2, tags: TAGS }],
    });
    sim.vms()[0]!.set({ power: "deallocated" });
    sim.inject({ path: /^\/subscriptions\/[^/]+\/providers/, status: 403 });
    const report = await connect(sim).provider.refresh();
    expect(report.complete).toBe(true);
    expect(report.groups[0]?.instances.map(({ state }) => state)).toEqual(["stopped", "running"]);
  });
});

describe("calls", () => {
  test("100 scale sets take 103 cold, 3 unchanged, and one more for one that scaled", async () => {
    const groups = Array.from({ length: 100 }, (_, n) => ({ name: `w${n}`, size: 2, tags: TAGS }));
    const { sim, provider } = await start({ groups });
    expect(sim.stats.calls).toBe(103);
    sim.clearCalls();
    await provider.refresh();
    expect(sim.stats.calls).toBe(3);
    sim.clearCalls();
    sim.group("w7").resize(3);
    await provider.refresh();
    expect(sim.calls.slice(3).map(({ path }) => path.split("/")[8])).toEqual(["w7"]);
  });

  test("the VM list shows a change in the other kinds, which share one power list", async () => {
    const { sim, provider, group } = await start({ groups: everyKind() });
    expect(sim.stats.calls).toBe(6);
    sim.clearCalls();
    await provider.refresh();
    expect(sim.stats.calls).toBe(3);
    for (const kind of KINDS.slice(1)) {
      const { providerID } = sim.group(kind).addVm();
      await provider.refresh();
      expect(ids(group(kind).instances())).toContain(providerID);
    }
  });
});

test("each list that fails is reported with its own cause", async () => {
  const sim = await simulate();
  sim.inject({ path: "availabilitySets", status: 403 });
  sim.inject({ path: /virtualMachines$/, status: 404 });
  expect((await connect(sim).provider.refresh()).problems).toMatchObject([
    { scope: "azure:nodes/availabilitySets", code: "permission-denied" },
    { scope: "azure:nodes/virtualMachines", code: "not-found" },
  ]);
});

test("a Uniform instance that no list has shown is placed by its providerID", async () => {
  const { sim, provider } = await start({ groups: [{ name: "Web", tags: TAGS }, { name: "off" }] });
  expect(provider.resolve(sim.group("Web").addVm().providerID).group?.id).toBe("Web");
  expect(provider.resolve(sim.group("off").addVm().providerID)).toMatchObject({
    reason: "group-ignored",
  });
});
