import { setTimeout } from "node:timers/promises";
import { azure } from "@nodegroups/azure";
import type { CloudDriver } from "@nodegroups/core/driver";
import { memoryJournal } from "@nodegroups/testing";
import { describe, expect, it, vi } from "vitest";
import { RIGHTS } from "../../packages/azure/src/checks/rights.js";
import { connect, KINDS, type Options, simulate, TAGS } from "../azure/setup.js";
import { patienceFor } from "../support/patience.js";
import { argumentsOf, findings } from "./shell.js";

const SUBSCRIPTION = "/subscriptions/11111111-2222-3333-4444-555555555555";
const NODES = `${SUBSCRIPTION}/resourceGroups/nodes`;
const NETWORK = `${SUBSCRIPTION}/resourceGroups/network`;
const SUBNET = `${NETWORK}/providers/Microsoft.Network/virtualNetworks/cluster/subnets/nodes`;
const SETS = "Microsoft.Compute/virtualMachineScaleSets";
const JOIN = "Microsoft.Network/virtualNetworks/subnets/join/action";
const web = { name: "web", size: 2, tags: TAGS };
const profile = (virtualMachineProfile) => ({ properties: { virtualMachineProfile } });

async function examine(cloud, options: Options = {}, template = (body) => body) {
  const sim = await simulate({ groups: [web], ...cloud });
  const plain = sim.groups().some(({ kind }) => !kind.startsWith("vmss"));
  const vmTemplates = plain ? { web: template(sim.vmTemplate()) } : {};
  const connected = connect(sim, { azure: { vmTemplates }, ...options });
  const check = async (id?: string) => findings(await connected.provider.check(), id);
  return { sim, check, ...connected };
}

describe.each(KINDS)("a %s", (kind) => {
  const groups = [{ ...web, kind }];

  it("has no finding when all is well, and is sent only reads", async () => {
    const { sim, provider } = await examine({ groups }, { nodes: ["0:200:web"] });
    const checks = await provider.check();
    expect(findings(checks)).toEqual([]);
    expect(checks.map(({ id }) => id)).toEqual(
      expect.arrayContaining(["discovery", "permission", "hazard"]),
    );
    expect(sim.writes()).toEqual([]);
  });

  const actions = [
    ...new Set(RIGHTS.map(({ action }) => action)),
    JOIN,
    "Microsoft.Compute/availabilitySets/write",
  ];
  const rolesWithout = (lacking?: string) => [
    { actions: actions.filter((one) => one !== lacking) },
  ];

  async function works({ provider }) {
    try {
      const report = await provider.refresh({ full: true });
      const [group] = provider.nodeGroups();
      const [first, second] = group.instances();
      await group.increaseSize(1);
      await group.deleteNodes([first.id]);
      await provider.instanceStatus(second.id);
      await provider.powerOff(second.id);
      await group.template();
      return report.complete;
    } catch {
      return false;
    }
  }

  it("works under the manual's role, and every right that it cannot do without is named", async () => {
    const whole = await examine({ groups, roles: rolesWithout() });
    expect(await whole.check("permission")).toEqual([]);
    expect(await works(whole)).toBe(true);
    const missed: string[] = [];
    let needed = 0;
    for (const action of actions) {
      const lacking = await examine({ groups, roles: rolesWithout(action) });
      const named = (await lacking.check()).some(({ message }) => message.includes(action));
      if (await works(lacking)) continue;
      needed++;
      if (!named) missed.push(action);
    }
    expect(missed).toEqual([]);
    expect(needed).toBeGreaterThan(6);
  });

  it("asks for the rights to park only when it parks, and parks under the manual's role", async () => {
    const parks = () => ({ journal: memoryJournal(), parking: { groups: { web: 1 } } });
    const vms =
      kind === "vmss-uniform" ? `${SETS}/virtualMachines` : "Microsoft.Compute/virtualMachines";
    for (const action of [`${vms}/start/action`, `${vms}/deallocate/action`]) {
      const cloud = { groups, roles: rolesWithout(action) };
      const failures = async (options) =>
        (await (await examine(cloud, options)).check()).filter(({ status }) => status === "fail");
      expect(await failures({})).toEqual([]);
      expect(await failures(parks())).toMatchObject([{ message: expect.stringContaining(action) }]);
    }

    const { sim, check, provider, group } = await examine(
      { groups, roles: rolesWithout() },
      parks(),
    );
    expect(await check("permission")).toEqual([]);
    await group("web").deleteNodes([sim.vms()[0].providerID]);
    await provider.refresh();
    await group("web").increaseSize(1);
    expect(sim.writes().map(({ path }) => path.split("/").at(-1))).toEqual(["deallocate", "start"]);
    expect(sim.vms().map(({ power }) => power)).toEqual(["running", "running"]);
  });
});

describe("rights", () => {
  const allBut = (...notActions) => ({ actions: ["*"], notActions });

  it("names the action, the scope and the command", async () => {
    const { check } = await examine({ roles: [allBut("microsoft.compute/*/WRITE")] });
    const [found, ...others] = await check();
    expect([found.status, others]).toEqual(["fail", []]);
    expect(found.message).toContain(`${SETS}/write on ${NODES}`);
    expect(argumentsOf(found.fix, { PRINCIPAL_ID: "me" }).slice(3)).toEqual([
      "--assignee",
      "me",
      "--role",
      "Virtual Machine Contributor",
      "--scope",
      NODES,
    ]);
  });

  it("does not take the right to delete the set for that to delete its VMs", async () => {
    const roles = [allBut(`${SETS}/delete*`), { actions: [`${SETS}/delete`] }];
    expect(await (await examine({ roles })).check()).toMatchObject([
      { status: "fail", message: expect.stringContaining(`${SETS}/delete/action`) },
    ]);
  });

  it("counts another role, and one on the scale set alone", async () => {
    const scope = `${NODES}/providers/${SETS}/web`;
    const { check } = await examine({
      groups: [web, { ...web, name: "api" }],
      roles: [allBut(`${SETS}/write`), { scope, actions: ["*/write"] }],
    });
    expect(await check()).toMatchObject([{ message: expect.stringContaining("affects api.") }]);
  });

  it("checks each linked resource at its own scope", async () => {
    const pool = `${NETWORK}/providers/Microsoft.Network/loadBalancers/lb/backendAddressPools/all`;
    const identity = `${SUBSCRIPTION}/resourceGroups/it's (ours)/providers/Microsoft.ManagedIdentity/userAssignedIdentities/kubelet`;
    const properties = { subnet: { id: SUBNET }, loadBalancerBackendAddressPools: [{ id: pool }] };
    const nics = [{ properties: { ipConfigurations: [{ properties }] } }];
    const body = {
      identity: { userAssignedIdentities: { [identity]: {} } },
      ...profile({ networkProfile: { networkInterfaceConfigurations: nics } }),
    };
    const roles = [
      { actions: ["*/read"] },
      { scope: NODES, actions: ["*"] },
      { scope: SUBNET, actions: [JOIN] },
    ];
    const found = await (await examine({ groups: [{ ...web, body }], roles })).check();
    expect(found.map(({ status, fix }) => [status, ...argumentsOf(fix).slice(-3)])).toEqual([
      ["warn", "Network Contributor", "--scope", pool],
      ["warn", "Managed Identity Operator", "--scope", identity],
    ]);
  });

  it("checks what a VM template links to, as Azure then does", async () => {
    const groups = [{ ...web, kind: "standalone" }];
    const { check, group } = await examine({ groups, roles: [allBut(JOIN)] });
    expect(await check()).toMatchObject([
      { status: "fail", message: expect.stringContaining(`${JOIN} on ${SUBNET}`) },
    ]);
    await expect(group("web").increaseSize(1)).rejects.toMatchObject({
      cloudCode: "LinkedAuthorizationFailed",
    });
  });

  it.each([
    ["Microsoft.Compute/diskEncryptionSets", "read"],
    ["Microsoft.Compute/images", "read"],
    ["Microsoft.Compute/proximityPlacementGroups", "write"],
    ["Microsoft.Compute/capacityReservationGroups", "deploy/action"],
    ["Microsoft.KeyVault/vaults", "deploy/action"],
  ])("warns of a VM template's link to %s", async (type, verb) => {
    const id = `${NETWORK}/providers/${type}/one`;
    const { check } = await examine(
      { groups: [{ ...web, kind: "standalone" }], roles: [allBut(`${type}/${verb}`)] },
      {},
      (body) => ({ ...body, properties: { ...body.properties, link: { id } } }),
    );
    expect(await check()).toMatchObject([
      { status: "warn", message: expect.stringContaining(`${type}/${verb} on ${id}`) },
    ]);
  });

  it("passes over a link into another tenant, and keeps its token", async () => {
    const id =
      "/subscriptions/other/resourceGroups/images/providers/Microsoft.Compute/galleries/g/images/i/versions/1";
    const body = profile({ storageProfile: { imageReference: { id } } });
    const sim = await simulate({ groups: [{ ...web, body }], foreignSubscriptions: ["other"] });
    const getToken = vi.fn(sim.options.credential.getToken);
    const { provider } = connect(sim, { azure: { credential: { getToken } } });
    expect(findings(await provider.check())).toEqual([]);
    expect(sim.calls.filter(({ path }) => path.startsWith(id))).toHaveLength(1);
    expect(getToken).toHaveBeenCalledTimes(1);
  });

  it.each([
    ["Microsoft.Network/virtualNetworks/subnets/*/join/action", false],
    ["Microsoft.Network/*/virtualNetworks/*/subnets/*/join/*/action", false],
    ["Microsoft.Network/virtualNetworks/subnet*/s/join/action", true],
    ["Microsoft.Network/virtualNetworks/subnets/join/action/*", true],
  ])("reads %s in notActions as Azure does", async (pattern, allowed) => {
    const groups = [{ ...web, kind: "standalone" }];
    const { check, group } = await examine({ groups, roles: [allBut(pattern)] });
    expect((await check()).length === 0).toBe(allowed);
    expect(
      await group("web")
        .increaseSize(1)
        .then(
          () => true,
          () => false,
        ),
    ).toBe(allowed);
  });

  it("names the missing read when nothing can be listed", async () => {
    const found = await (await examine({ roles: [allBut(`${SETS}/read`)] })).check();
    expect(found.map(({ id, status }) => `${id} ${status}`)).toEqual([
      "discovery fail",
      "permission fail",
    ]);
  });

  it("asks once for each resource group when 100 groups link to 100 subnets", async () => {
    const groups = Array.from({ length: 100 }, (_, n) => ({
      ...web,
      name: `web${n}`,
      body: profile({ networkProfile: { subnet: { id: `${SUBNET}${n}` } } }),
    }));
    const { sim, provider } = await examine({ groups });
    await provider.refresh();
    sim.clearCalls();
    expect(findings(await provider.check({ refresh: false }))).toEqual([]);
    expect(sim.calls.length).toBeLessThan(10);
  });

  it.each([{ status: 403 }, { effect: "hang" }, { status: 200, body: "<html>" }] as const)(
    "is unknown after %j, which hides no other check",
    async (fault) => {
      const groups = [{ ...web, body: { properties: { overprovision: true } } }];
      const { sim, provider } = await examine({ groups }, patienceFor(fault));
      sim.inject({ path: "Microsoft.Authorization", ...fault });
      const checks = await provider.check();
      const rights = checks.filter(({ id }) => id === "permission");
      expect(new Set(rights.map(({ status }) => status))).toEqual(new Set(["unknown"]));
      expect(checks[0]).toMatchObject({ id: "hazard", status: "warn" });
    },
  );
});

describe("hazards", () => {
  const deallocate = { priority: "Spot", evictionPolicy: "Deallocate" };

  it.each([
    ["overprovisions", { body: { properties: { overprovision: true } } }],
    ["is deallocated", { body: profile(deallocate) }],
    ["is deallocated", { body: profile({ priority: "Spot" }) }],
    ["is deallocated", { kind: "standalone", body: { properties: deallocate } }],
    [
      "AKS's own autoscaler",
      { tags: { ...TAGS, "aks-managed-poolName": "web", "cluster-autoscaler-enabled": "true" } },
    ],
    [
      "leaves its OS disk",
      {
        kind: "vmss-flexible",
        body: profile({ storageProfile: { osDisk: { deleteOption: "Detach" } } }),
      },
    ],
    [
      "patchMode",
      {
        body: profile({
          osProfile: {
            linuxConfiguration: { patchSettings: { patchMode: "AutomaticByPlatform" } },
          },
        }),
      },
    ],
    ["Karpenter manages it", { tags: { ...TAGS, "karpenter.sh_nodepool": "default" } }],
  ])("finds that it %s", async (words, changes) => {
    const { check } = await examine({ groups: [{ ...web, ...changes }] }, { azure: {} });
    expect(await check("hazard")).toContainEqual({
      id: "hazard",
      subject: "web",
      status: "warn",
      message: expect.stringContaining(words),
      fix: expect.any(String),
    });
  });

  const on = { enabled: true };
  it.each([
    ["replaces an unhealthy", { automaticRepairsPolicy: on }, true],
    [
      "restarts an unhealthy",
      { automaticRepairsPolicy: { ...on, repairAction: "Restart" } },
      false,
    ],
    ["restores evicted", { spotRestorePolicy: on }, true],
    ["rebalance", { resiliencyPolicy: { automaticZoneRebalancingPolicy: on } }, true],
    ["resilient create", { resiliencyPolicy: { resilientVMCreationPolicy: on } }, true],
    ["resilient delete", { resiliencyPolicy: { resilientVMDeletionPolicy: on } }, false],
    ["mode is Rolling", { upgradePolicy: { mode: "Rolling" } }, false],
    [
      "new image",
      { upgradePolicy: { automaticOSUpgradePolicy: { enableAutomaticOSUpgrade: true } } },
      false,
    ],
    ["maxSurge", { upgradePolicy: { rollingUpgradePolicy: { maxSurge: true } } }, false],
  ])(
    "names a setting (%s), with a PATCH that turns it off",
    async (words, properties, relaunches) => {
      const sim = await simulate({ groups: [{ ...web, body: { properties } }] });
      const driver = azure({ ...sim.options, env: {} }) as CloudDriver;
      const read = vi.spyOn(driver, "read");
      const { provider } = connect(sim, { clouds: [driver] });
      const found = findings(await provider.check());
      expect(found).toMatchObject([{ status: "warn", message: expect.stringContaining(words) }]);
      expect(found[0].message.includes("lowering is off")).toBe(relaunches);
      expect(read.mock.lastCall?.[0].relaunches).toBe(relaunches);
      const patch = JSON.parse(argumentsOf(found[0].fix).at(-1)!);
      expect(Object.keys(patch)).toEqual(["properties"]);
      sim.group("web").update({ body: patch });
      expect(findings(await provider.check())).toEqual([]);
    },
  );

  const image = { id: `${NODES}/providers/Microsoft.Compute/images/golden` };
  it.each([
    [100, { body: { properties: { singlePlacementGroup: true } } }],
    [200, { kind: "availability-set" }],
    [600, { body: profile({ storageProfile: { imageReference: image } }) }],
    [1000, { kind: "vmss-flexible" }],
  ])("finds a maximum over the group's own limit of %i", async (most, changes) => {
    const under = async (max: number) =>
      (await examine({ groups: [{ ...web, ...changes }] }, { nodes: [`0:${max}:web`] })).check();
    expect(await under(most)).toEqual([]);
    expect(await under(most + 1)).toMatchObject([
      { id: "hazard", status: "warn", message: expect.stringContaining(`holds ${most} VMs`) },
    ]);
  });

  it("passes spot VMs that are deleted, and finds an autoscale setting that is on", async () => {
    const { check } = await examine({
      groups: [
        { ...web, spot: true },
        { ...web, name: "api" },
      ],
      autoscaleSettings: [
        { name: "off", scaleSet: "web", enabled: false },
        { name: "cpu $HOME", scaleSet: "api" },
      ],
    });
    const [found, ...others] = await check();
    expect([found.subject, others]).toEqual(["api", []]);
    expect(argumentsOf(found.fix)).toContain(
      `${NODES}/providers/Microsoft.Insights/autoscalesettings/cpu $HOME`,
    );
  });

  it.each([
    [{ status: 403 }, ["unknown"]],
    [{ status: 404, code: "InvalidResourceNamespace" }, []],
    [{ status: 409, code: "MissingSubscriptionRegistration" }, []],
  ])("tells autoscale settings that are hidden from none at all (%j)", async (fault, statuses) => {
    const { sim, check } = await examine({});
    sim.inject({ path: "/autoscalesettings", ...fault });
    expect((await check()).map(({ status }) => status)).toEqual(statuses);
  });

  it("finds a capacity gap on a Flexible set", async () => {
    const { sim, check } = await examine({ groups: [{ ...web, kind: "vmss-flexible" }] });
    sim.group("web").vms()[0]!.evict({ keepSize: true });
    expect(await check()).toMatchObject([
      { id: "hazard", message: expect.stringContaining("1 place with no VM") },
    ]);
  });
});

describe("quota", () => {
  it("says how far a group can grow", async () => {
    const { check } = await examine({ quotas: { cores: 11 } });
    const found = await check();
    expect(found).toMatchObject([{ id: "quota", subject: "web", status: "warn" }]);
    expect(found[0].message).toMatch(
      /past 5 nodes, short of its maximum of 300.*cores.*maximum to 5/,
    );
    expect(argumentsOf(found[0].fix)).toEqual(expect.arrayContaining(["list-usage", "eastus2"]));
  });

  it("finds a size that is not offered", async () => {
    const { check } = await examine({ restrictions: [{ vmSize: "Standard_D2s_v3" }] });
    expect(await check()).toMatchObject([
      { id: "quota", status: "warn", fix: expect.stringContaining("list-skus") },
    ]);
  });

  it("is unknown without the right to read it, which is named", async () => {
    const { check } = await examine({ roles: [{ actions: ["*"], notActions: ["*/usages/read"] }] });
    expect(await check()).toMatchObject([
      {
        id: "permission",
        status: "warn",
        message: expect.stringContaining("locations/usages/read"),
      },
      { id: "quota", status: "unknown" },
    ]);
  });
});

describe("discovery and templates", () => {
  it("finds a spec that matches nothing, and bounds that leave a group out", async () => {
    const { check } = await examine({ groups: [{ ...web, tags: { ...TAGS, max: "many" } }] });
    expect(await check()).toMatchObject([
      { id: "discovery", status: "fail", subject: expect.stringContaining("label:") },
      { id: "discovery", status: "warn", subject: "web" },
    ]);
  });

  it("finds an empty group with no node template, unless an override stands in", async () => {
    const groups = [{ ...web, size: 0, vmSize: "Standard_Nonesuch" }];
    expect(await (await examine({ groups })).check("template")).toMatchObject([
      { status: "fail", subject: "web" },
    ]);
    const templateOverrides = { web: { capacity: { cpu: "2", memory: "8Gi" } } };
    expect(await (await examine({ groups }, { templateOverrides })).check("template")).toEqual([]);
  });

  it("only warns of an empty group whose template needs a read that is denied", async () => {
    const roles = [{ actions: ["*"], notActions: ["*/skus/read"] }];
    const { check } = await examine({ groups: [{ ...web, size: 0 }], roles });
    expect(await check()).toMatchObject([
      { id: "permission", status: "warn" },
      { id: "template", status: "warn", fix: expect.stringContaining("Grant") },
      { id: "quota", status: "unknown" },
    ]);
  });

  it("names the tag to set when Azure lists no GPU for a GPU size", async () => {
    const vmSize = "Standard_NV24ads_V710_v5";
    const skus = [{ name: vmSize, capabilities: { vCPUs: "24", MemoryGB: "128" } }];
    const tag = "k8s.io_cluster-autoscaler_node-template_resources_amd.com_gpu";
    const { sim, check } = await examine({ groups: [{ ...web, vmSize }], skus });
    expect(await check()).toMatchObject([
      { id: "template", status: "warn", fix: expect.stringContaining(tag) },
    ]);
    sim.group("web").update({ tags: { ...TAGS, [tag]: "1" } });
    expect(await check()).toEqual([]);
  });

  it.each([
    ["taint_gpu", "true"],
    ["resources_memory", "7GB"],
  ])("names a template tag that is passed over (%s)", async (name, value) => {
    const tags = { ...TAGS, [`k8s.io_cluster-autoscaler_node-template_${name}`]: value };
    expect(await (await examine({ groups: [{ ...web, tags }] })).check()).toMatchObject([
      { id: "template", status: "warn", message: expect.stringContaining(name) },
    ]);
  });

  it.each([
    ["zones", (body) => ({ ...body, zones: ["1"] })],
    ["vmSize", (body) => ({ ...body, properties: { ...body.properties, hardwareProfile: {} } })],
    ["threw", () => () => Promise.reject(new Error("hunter2"))],
  ])("fails a bad VM template (%s), as a dry run does", async (word, template) => {
    const groups = [{ ...web, kind: "availability-set" }];
    const { sim, check, group } = await examine({ groups }, {}, template);
    const found = await check();
    expect(found[0]).toMatchObject({
      id: "template",
      status: "fail",
      message: expect.stringContaining(word),
    });
    expect(JSON.stringify(found)).not.toContain("hunter2");
    await expect(group("web").increaseSize(1, { dryRun: true })).rejects.toThrow(word);
    expect(sim.writes()).toEqual([]);
  });

  it("tells a template function that a dry run makes no VM", async () => {
    const names: string[] = [];
    const template = (body) => (name) => names.push(name) && body;
    const { provider, group } = await examine(
      { groups: [{ ...web, kind: "standalone" }] },
      {},
      template,
    );
    await provider.refresh();
    await group("web").increaseSize(3, { dryRun: true });
    expect(names).toEqual(["template-preview"]);
  });
});

it("leaves a write that is due to the next refresh", async () => {
  const groups = [{ ...web, behaviour: { launchFailure: {} } }];
  const { sim, provider, group } = await examine({ groups }, { settleTimeMs: 20 });
  await provider.refresh();
  await group("web").increaseSize(1);
  await provider.refresh();
  await group("web").decreaseTargetSize(-1, { defer: true });
  sim.clearCalls();
  // Each pause is a settling time.
  for (let n = 0; n < 5; n++) await setTimeout(25).then(() => provider.check());
  expect(sim.writes()).toEqual([]);
  await vi.waitFor(async () => {
    await provider.refresh();
    expect(sim.group("web").size).toBe(2);
  }, 30_000);
});

it("stops when it is cancelled", async () => {
  const { sim, provider } = await examine({});
  sim.inject({ path: "Microsoft.Authorization", effect: "hang" });
  const stop = new AbortController();
  const checking = provider.check({ signal: stop.signal });
  await expect.poll(() => sim.calls.some(({ path }) => path.endsWith("/permissions"))).toBe(true);
  stop.abort();
  await expect(checking).rejects.toMatchObject({ name: "AbortError" });
});
