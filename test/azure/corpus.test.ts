// About 3,900 bodies that were recorded from Azure, served over HTTP or given as an inventory.
import { readFileSync } from "node:fs";
import { azure } from "@nodegroups/azure";
import { inventory } from "@nodegroups/azure/inventory";
import { amountOf, type CloudDriver } from "@nodegroups/core/driver";
import { expect, test, vi } from "vitest";
import { argumentsOf, findings } from "../checks/shell.js";
import { azureCorpus as corpus, sample } from "../support/samples.js";
import { connect, simulate, start, TAGS } from "./setup.js";

const SUBSCRIPTION = "00000000-0000-0000-0000-000000000000";
const PLACE = `/subscriptions/${SUBSCRIPTION}/resourceGroups/rg`;
const COMPUTE = `${PLACE}/providers/Microsoft.Compute`;
const place = { subscriptionId: SUBSCRIPTION, resourceGroups: ["rg"] };
const web = { name: "web", size: 2, tags: TAGS };

const recorded = (context, name: string) =>
  JSON.parse(readFileSync(sample(context, `azure/${name}.json`), "utf8"));

/** Many recordings share a name, so each gets its number. */
const renamed = (entries, type: string, tags: (name: string) => object = () => TAGS) =>
  entries.map(({ body }, n) => ({
    ...body,
    name: `r${n}`,
    id: `${COMPUTE}/${type}/r${n}`,
    tags: tags(`r${n}`),
  }));

/** A provider whose lists, by the end of their path, are these. */
async function serving(lists: Record<string, unknown[]>, options = {}) {
  const sim = await simulate({ ...place, ...options });
  for (const [end, value] of Object.entries(lists)) {
    sim.inject({ path: new RegExp(`${end}$`), status: 200, body: { value } });
  }
  const driver = azure({ ...sim.options, env: {} }) as CloudDriver;
  return { sim, driver, ...connect(sim, { clouds: [driver] }) };
}

test("every scale set has its kind, its size and no more than its size's resources", async (context) => {
  const { sets, skus } = corpus(context);
  const bodies = renamed(sets, "virtualMachineScaleSets");
  const { provider, group, driver } = await serving({
    "/virtualMachineScaleSets": bodies,
    "/virtualMachines": [],
    "/skus": skus.map(({ body }) => body),
  });
  const read = vi.spyOn(driver, "read");
  expect((await provider.refresh()).problems).toEqual([]);
  const listed = new Map(read.mock.calls.map(([{ name, size }]) => [name, size]));
  const sizes = new Map<string, any>(skus.map(({ body }) => [body.name.toLowerCase(), body]));
  let templates = 0;
  for (const { name, sku, properties } of bodies) {
    const kind = properties.orchestrationMode === "Flexible" ? "vmss-flexible" : "vmss-uniform";
    expect([group(name).kind, listed.get(name)], name).toEqual([kind, sku?.capacity ?? 0]);
    const capabilities = sizes.get(sku?.name?.toLowerCase())?.capabilities;
    if (!capabilities) continue;
    const has = (what: string) => Number(capabilities.find((one) => one.name === what).value);
    const held = properties.virtualMachineProfile?.hardwareProfile?.vmSizeProperties;
    const { capacity, allocatable } = await group(name).template();
    expect(Number(capacity.cpu), name).toBe(held?.vCPUsAvailable ?? has("vCPUs"));
    expect(amountOf(allocatable.memory), name).toBeLessThan(has("MemoryGB") * 2 ** 30);
    expect(amountOf(allocatable.memory), name).toBeGreaterThan(has("MemoryGB") * 2 ** 29);
    templates++;
  }
  expect(templates).toBeGreaterThan(700);
});

test("every VM is a member, and none that runs is taken for a failed launch", async (context) => {
  const bodies = renamed(corpus(context).vms, "virtualMachines", () => ({
    ...TAGS,
    poolName: "all",
  }));
  const loose = bodies.filter(
    ({ properties: p }) => !p.availabilitySet && !p.virtualMachineScaleSet,
  );
  const { provider, group } = await serving({ "/virtualMachines": bodies });
  expect((await provider.refresh()).problems).toEqual([]);
  const members = new Map(
    group("all")
      .instances()
      .map((one) => [one.id, one]),
  );
  expect(members.size).toBe(loose.length);
  for (const { id, properties } of loose) {
    const codes = `${properties.instanceView?.statuses?.map(({ code }) => code)}`;
    const busy = /^(creating|deleting)$/i.exec(properties.provisioningState)?.[0].toLowerCase();
    const off = /PowerState\/(stopped|deallocated)/.test(codes);
    const { state, error } = members.get(`azure://${id}`)!;
    expect([state, error], id).toEqual([busy ?? (off ? "stopped" : "running"), undefined]);
  }
});

test("every availability set is found", async (context) => {
  const bodies = renamed(corpus(context).availabilitySets, "availabilitySets");
  const { provider } = await serving({ "/availabilitySets": bodies });
  expect((await provider.refresh()).groups).toHaveLength(bodies.length);
});

test("every instance list gives its VMs to an inventory, Flexible ones as plain VMs", async (context) => {
  const lists = corpus(context).instanceLists.filter(({ body }) => body.value.length > 0);
  // One suffix in 43 has no letter.
  const digits = JSON.stringify(recorded(context, "vmss-flexible-instances")).replaceAll(
    "356fa42b",
    "35612420",
  );
  for (const { from, body } of [...lists, { from: "digits", body: JSON.parse(digits) }]) {
    const [{ id, instanceId }] = body.value;
    const setId = id.replace(/\/virtualMachines\/.*/, "");
    const flexible = /\D/.test(instanceId);
    const set = {
      id: setId,
      tags: TAGS,
      sku: { name: "Standard_D2s_v3", capacity: body.value.length },
      properties: { orchestrationMode: flexible ? "Flexible" : "Uniform" },
    };
    const documents = [set, body].map((document, n) => ({ name: `${n}.json`, document }));
    const { groups } = await connect(undefined, {
      clouds: [inventory(documents)],
    }).provider.refresh();
    const expected = body.value.map((vm) =>
      `azure://${flexible ? `${COMPUTE}/virtualMachines/${vm.name}` : vm.id}`.toLowerCase(),
    );
    expect(groups[0].instances.map((vm) => vm.id.toLowerCase()).sort(), from).toEqual(
      expected.sort(),
    );
  }
});

test("every instance view gives its power state", async (context) => {
  const { sim, provider } = await serving({});
  for (const { from, body } of corpus(context).views) {
    sim.inject({ path: "/instanceView", status: 200, body, times: 1 });
    const codes = `${body.statuses.map(({ code }) => code)}`;
    const off = /PowerState\/(stopped|deallocated)/.test(codes) && !/updating|creating/.test(codes);
    const status = await provider.instanceStatus(`azure://${COMPUTE}/virtualMachines/vm`);
    expect(status, from).toBe(off ? "stopped" : "running");
  }
});

test("every list of usages gives the room that is left", async (context) => {
  for (const { from, body } of corpus(context).usages) {
    const { provider, group } = await serving({ "/usages": body.value }, { groups: [web] });
    await provider.refresh();
    const rooms = body.value
      .filter(({ name }) => /^(cores|standardDSv3Family)$/i.test(name.value))
      .map(({ limit, currentValue }) => Math.floor((limit - currentValue) / 2));
    expect((await group("web").headroom()).nodes, from).toBe(Math.min(298, ...rooms));
  }
});

test("every refusal keeps Azure's code, and one for quota its figures", async (context) => {
  const refusals = corpus(context).errors.filter(({ status }) => status === 400 || status === 409);
  for (const { from, status, body } of refusals) {
    const { sim, group } = await start({ groups: [web] });
    sim.inject({ method: "PATCH", status, body });
    const error = await group("web")
      .increaseSize(1)
      .catch((thrown) => thrown);
    const [limit, usage, required] = body.error.message.match(/\d+/g)?.map(Number) ?? [];
    const isQuota = body.error.message.includes("quota");
    expect([error.cloudCode, error.code === "out-of-resources", error.quota], from).toEqual([
      body.error.code,
      isQuota,
      isQuota ? { limit, usage, required } : undefined,
    ]);
  }
});

test("every operation has its outcome", async (context) => {
  const { operations } = corpus(context);
  for (const { from, body } of operations) {
    const sim = await simulate({
      groups: [{ ...web, kind: "standalone", behaviour: { operationMs: Infinity } }],
    });
    const failures: string[] = [];
    const { provider, group } = connect(sim, { azure: { vmTemplates: { web: sim.vmTemplate() } } });
    await provider.refresh();
    await group("web").increaseSize(1);
    sim.inject({ path: "/operations/", status: 200, body });
    failures.push(...(await provider.refresh()).problems.map(({ message }) => message));
    failures.push(
      ...group("web")
        .instances()
        .flatMap(({ error }) => error?.code ?? []),
    );
    expect(`${failures}`, from).toEqual(
      body.status === "Failed" ? expect.stringContaining(body.error.code) : "",
    );
  }
});

const rolesNamed = (context, name: string, scope?: string) =>
  corpus(context)
    .roles.find((role) => role.name === name)
    .permissions.map((one) => ({ ...one, scope }));

test("the recorded AKS set under Virtual Machine Contributor gets warnings, whose fixes clear them", async (context) => {
  const { identity, properties } = recorded(context, "vmss-aks");
  const groups = [{ ...web, body: { identity, properties } }];
  const roles = rolesNamed(context, "Virtual Machine Contributor", PLACE);
  const check = async () => findings(await (await serving({}, { groups, roles })).provider.check());
  const found = await check();
  expect(found.filter(({ status }) => status === "fail")).toEqual([]);
  expect(JSON.stringify(found)).not.toContain("AKS-Ubuntu");
  for (const { fix } of found.filter(({ id }) => id === "permission")) {
    const [role, , scope] = argumentsOf(fix).slice(-3);
    roles.push(...rolesNamed(context, role, scope));
  }
  expect(await check()).toEqual([]);
});

test.for([
  ["automatic-repairs", "automaticRepairsPolicy"],
  ["spot-restore", "spotRestorePolicy"],
  ["zone-rebalancing", "automaticZoneRebalancingPolicy"],
  ["resilient-delete", "resilientVMDeletionPolicy"],
])("doctor names the setting of the recorded set with %s", async ([name, setting], context) => {
  const set = { ...recorded(context, `vmss-${name}`), tags: TAGS };
  const { provider } = await serving({ "/virtualMachineScaleSets": [set], "/virtualMachines": [] });
  expect(findings(await provider.check(), "hazard")).toContainEqual(
    expect.objectContaining({ status: "warn", message: expect.stringContaining(setting) }),
  );
});
