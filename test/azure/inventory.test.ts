import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inventory, recognises } from "@nodegroups/azure/inventory";
import { NodeGroupsError } from "@nodegroups/core";
import fc from "fast-check";
import { describe, expect, type TestContext, test } from "vitest";
import { sample } from "../support/samples.js";
import { connect, ids, KINDS, type Options, start, TAGS } from "./setup.js";

async function discover(files: Record<string, unknown>, options?: Options) {
  const documents = Object.entries(files).map(([name, document]) => ({ name, document }));
  const connected = connect(undefined, { clouds: [inventory(documents)], ...options });
  return { ...connected, report: await connected.provider.refresh() };
}

test.each([
  ["3", /has the text "3" as its sku.capacity.*whole number.*without quotes/],
  [-1, /has -1 as its sku.capacity.*0 or more/],
  [null, /has no sku.capacity/],
])("a capacity of %j is called what it is", async (capacity, message) => {
  const id =
    "/subscriptions/s/resourceGroups/r/providers/Microsoft.Compute/virtualMachineScaleSets/w";
  const { report } = await discover({ "sets.json": [{ id, tags: TAGS, sku: { capacity } }] });
  expect(report.problems).toMatchObject([{ message: expect.stringMatching(message) }]);
});

describe("recorded replies", () => {
  const FILES = [
    "availability-sets-list",
    "operations-and-errors",
    "resource-skus",
    "vm-list",
    "vmss-flexible-no-profile",
    "vmss-list-uniform",
    "vmss-vm-instance-view",
    "vmss-vms-list",
  ];

  function recorded(context: TestContext, only?: string): Record<string, any> {
    const directory = sample(context, "azure");
    const names = only ? [only] : FILES.map((name) => `${name}.json`);
    return Object.fromEntries(
      names.map((name) => [name, JSON.parse(readFileSync(join(directory, name), "utf8"))]),
    );
  }
  const flexible = "vmssOrchestrationModecrptestps5419Default";

  test.for([
    ["vmss-list-uniform.json", "testResource", "vmss-uniform", 1],
    ["availability-sets-list.json", "testResource", "availability-set", 0],
    ["vmss-flexible-no-profile.json", flexible, "vmss-flexible", 0],
  ] as const)("%s holds one group", async ([file, id, kind, targetSize], context) => {
    const { report } = await discover(recorded(context, file), { nodes: [`0:5:${id}`] });
    expect(report).toMatchObject({ complete: true, ignored: [], problems: [] });
    expect(report.groups).toMatchObject([{ id, kind, targetSize, instances: [] }]);
  });

  test("together they hold three, and explain the VMs that have none", async (context) => {
    const files = recorded(context);
    expect(Object.values(files).every(recognises)).toBe(true);
    const names = [
      "aks-cit-AvailabilitySet/testResource",
      "aks-cit-VirtualMachineScaleSet/testResource",
      `crptestps5419/${flexible}`,
    ];
    const { report, provider } = await discover(files, { nodes: names.map((id) => `0:5:${id}`) });
    expect(report).toMatchObject({ complete: true, ignored: [] });
    expect(ids(report.groups)).toEqual(names);
    const reasonFor = (file: string) =>
      (provider.resolve(`azure://${files[file].value[0].id}`) as any).reason;
    expect(reasonFor("vm-list.json")).toBe("not-in-a-group");
    expect(reasonFor("vmss-vms-list.json")).toBe("not-in-inventory");
  });

  test("their SKUs give a template", async (context) => {
    const files = recorded(context);
    const nodes = ["0:5:aks-cit-VirtualMachineScaleSet/testResource"];
    const template = async () =>
      (await discover(files, { nodes })).provider.nodeGroups()[0]!.template();
    await expect(template()).rejects.toThrow(/az vm list-skus/);
    files["vmss-list-uniform.json"].value[0].sku.name = "Standard_A1";
    expect(await template()).toMatchObject({
      capacity: { cpu: "1", memory: "1464Mi", "ephemeral-storage": "123822Mi" },
      labels: { "kubernetes.io/os": "windows" },
    });
  });
});

/** The simulator's own lists, and what the live driver makes of them. */
async function exported() {
  const groups = KINDS.map((kind) => ({ name: kind, kind, size: 2, tags: TAGS }));
  const { sim, report } = await start({ groups });
  const get = async (path: string): Promise<any> => {
    const prefix = `${sim.url}/subscriptions/${sim.options.subscriptionId}/resourceGroups/nodes`;
    const url = `${prefix}/providers/Microsoft.Compute/${path}?api-version=2025-04-01`;
    return (await fetch(url, { headers: { authorization: "Bearer token" } })).json();
  };
  const files = {
    sets: await get("virtualMachineScaleSets"),
    instances: await get("virtualMachineScaleSets/vmss-uniform/virtualMachines"),
    flexible: await get("virtualMachineScaleSets/vmss-flexible/virtualMachines"),
    vms: await get("virtualMachines"),
    availability: await get("availabilitySets"),
  };
  return { sim, live: report, files };
}

const byId = (groups: readonly { id: string }[]) => new Map(groups.map((one) => [one.id, one]));

const asAzPrints = ({ value }: any) =>
  value.map(({ properties, type: _, ...rest }: any) => ({
    tags: null,
    zones: null,
    availabilitySet: null,
    instanceView: null,
    resourceGroup: "nodes",
    ...rest,
    ...properties,
  }));

test("an export gives the live groups, as ARM or az prints it, in any order", async () => {
  const { live, files } = await exported();
  const az = Object.entries(files).map(([name, list]) => [name, asAzPrints(list)]);
  for (const form of [files, Object.fromEntries(az), Object.fromEntries(az.toReversed())]) {
    expect(byId((await discover(form)).report.groups)).toEqual(byId(live.groups));
  }
});

test("groups without their members have a size and no instances", async () => {
  const { sim, files } = await exported();
  const { report, provider } = await discover({ a: files.sets, b: files.availability });
  const expected = { targetSize: 2, instances: [], membersUnknown: true };
  expect(report.groups).toMatchObject([expected, expected, expected]);
  for (const kind of ["vmss-uniform", "availability-set"]) {
    expect(provider.nodeGroupForNode(sim.group(kind).vms()[0]!.providerID)?.id).toBe(kind);
  }
});

test("a nextLink makes the export incomplete, and invents no shortfall", async () => {
  const { files } = await exported();
  const page = { value: files.instances.value.slice(1), nextLink: "https://arm.test/next" };
  const { report } = await discover({ sets: files.sets, "page.json": page });
  expect(report.complete).toBe(false);
  expect(report.problems[0]?.message).toMatch(/page\.json.*incomplete/);
  expect(byId(report.groups).get("vmss-uniform")).toMatchObject({ targetSize: 2, instances: [] });
});

test("an inventory cannot be written", async () => {
  const { group } = await discover((await exported()).files);
  await expect(group("vmss-uniform").increaseSize(1)).rejects.toMatchObject({ code: "read-only" });
});

test("other files are not recognised, and empty lists are", () => {
  const providerID = "azure:///subscriptions/s/resourceGroups/r/providers/Microsoft.Compute/x/y";
  const foreign = [
    { data: [] },
    [{ id: "ocid1.nodepool.oc1..a" }],
    { spec: { providerID } },
    1,
    null,
  ];
  expect(foreign.filter(recognises)).toEqual([]);
  expect([[], { value: [] }].every(recognises)).toBe(true);
});

test("an export with any field replaced gives a report, and a template or our own error", async () => {
  const { files } = await exported();
  const paths = (value: any): string[][] =>
    Object.entries(value).flatMap(([key, child]) => [
      [key],
      ...(child && typeof child === "object" ? paths(child).map((rest) => [key, ...rest]) : []),
    ]);
  const change = fc.tuple(fc.constantFrom(...paths(files)), fc.jsonValue({ maxDepth: 2 }));
  const property = fc.asyncProperty(fc.array(change, { maxLength: 20 }), async (changes) => {
    const damaged = structuredClone(files);
    for (const [path, value] of changes) {
      const parent = path.slice(0, -1).reduce((at: any, key) => at?.[key], damaged);
      if (parent && typeof parent === "object") parent[path.at(-1)!] = structuredClone(value);
    }
    for (const document of Object.values(damaged)) recognises(document);
    const { report, provider } = await discover(damaged);
    expect(report.problems.filter(({ message }) => !/sku.capacity/.test(message))).toEqual([]);
    for (const group of provider.nodeGroups()) {
      const error = await group.template().catch((thrown) => thrown);
      expect(error).toBeInstanceOf(NodeGroupsError);
      expect(["not-found", "unsupported"]).toContain(error.code);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
