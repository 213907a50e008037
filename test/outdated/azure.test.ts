import { expect, it } from "vitest";
import { connect, growable, simulate, start, TAGS, warnings } from "../azure/setup.js";

const workers = { name: "workers", size: 2, tags: TAGS };
const GALLERY =
  "/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/galleries/g/images/os";
const NO_URN = { publisher: undefined, offer: undefined, sku: undefined, version: undefined };
const storage = (imageReference: object) => ({ storageProfile: { imageReference } });
const gallery = (id: string, exactVersion?: string) => ({ ...NO_URN, id, exactVersion });

it.each([
  ["latest, by number", {}, [{ exactVersion: "1.0.9" }, { exactVersion: "1.0.10" }], [0]],
  ["latest, with no exact version", {}, [{ exactVersion: undefined }, {}], []],
  ["latest, beside a newer pin", {}, [{}, { version: "99.0.0", exactVersion: "99.0.0" }], []],
  ["another letter case", {}, [{ publisher: "CANONICAL" }, {}], []],
  ["another offer", {}, [{}, { offer: "ubuntu-22_04-lts" }], [1]],
  ["a pin", { version: "1.0.1" }, [{ exactVersion: "1.0.1" }, { exactVersion: "1.0.2" }], [1]],
  [
    "a gallery's latest",
    gallery(GALLERY),
    [gallery(GALLERY.toUpperCase(), "2.0.0"), gallery(`${GALLERY}/versions/1.0.0`)],
    [1],
  ],
  [
    "a gallery's version",
    gallery(`${GALLERY}/versions/2.0.0`),
    [gallery(GALLERY, "1.0.0"), gallery(GALLERY)],
    [0],
  ],
  ["a VM with no image", { version: "1.0.1" }, [NO_URN, NO_URN], []],
])("compares images: %s", async (_, wanted, images, expected) => {
  const body = { properties: { virtualMachineProfile: storage(wanted) } };
  const { sim, group } = await start({ groups: [{ ...workers, body }] });
  const vms = sim.group("workers").vms();
  for (const [at, vm] of vms.entries()) vm.set({ body: { properties: storage(images[at]!) } });
  const outdated = await group("workers").outdated();
  expect(outdated.map(({ id }) => id)).toEqual(expected.map((at) => vms[at]!.providerID));
});

it("takes latestModelApplied alone for no reason", async () => {
  const { sim, group } = await start({ groups: [workers] });
  sim.group("workers").changeModel({ configuration: "a load balancer pool" });
  expect(await group("workers").outdated()).toEqual([]);
});

it("accepts any size of a mix, and gives each instance its size and zone", async () => {
  const vmSizes = [{ name: "standard_d2s_v3" }, { name: "Standard_D4s_v5" }];
  const body = { sku: { name: "Mix" }, properties: { skuProfile: { vmSizes } } };
  const mixed = { ...workers, kind: "vmss-flexible", zones: ["1", "2"], body } as const;
  const { group } = await start({ groups: [mixed] });
  expect(await group("workers").outdated()).toEqual([]);
  expect(group("workers").instances()).toMatchObject([
    { instanceType: "Standard_D2s_v3", zone: "eastus2-1" },
    { instanceType: "Standard_D2s_v3", zone: "eastus2-2" },
  ]);
});

it("dates a Flexible VM's profile by its tag, and passes over one without a readable tag", async () => {
  const { sim, group } = await start({ groups: [{ ...workers, size: 3, kind: "vmss-flexible" }] });
  const [first, attached, odd] = sim.group("workers").vms();
  attached!.set({ body: { tags: { VirtualMachineProfileTimeCreated: undefined } } });
  odd!.set({ body: { tags: { VirtualMachineProfileTimeCreated: "1" } } });
  sim.group("workers").changeModel({ configuration: "new" });
  const [has, wants] = ["profile of 2026-01-01T00:00:00Z", "profile of 2026-01-01T00:01:00Z"];
  expect(await group("workers").outdated()).toEqual([
    { id: first!.providerID, reasons: [{ what: "configuration", has, wants }] },
  ]);
});

it("tells a changed VM template by the tag on the VMs that it made", async () => {
  const sim = await simulate({ groups: [{ ...workers, size: 1, kind: "availability-set" }] });
  const open = async (osProfile: object, tags = {}) => {
    const { location, properties } = sim.vmTemplate();
    const body = { location, tags, properties: { ...properties, osProfile } };
    const { provider, group } = connect(sim, { azure: { vmTemplates: { workers: body } } });
    await provider.refresh();
    return group("workers");
  };
  const first = await open({ customData: "b25l", adminUsername: "a", adminPassword: "one" });
  await first.increaseSize(1);
  const [unmarked, made] = sim.group("workers").vms();
  // Released VMs carry this value, so the hash may change only with its version.
  expect(made!.request?.tags).toEqual({ ...TAGS, "nodegroups-template": "v1:cbfbbc3a054a" });

  const same = await open({ adminPassword: "two", adminUsername: "a", customData: "b25l" }, TAGS);
  expect(await same.outdated()).toEqual([]);
  const changed = await open({ customData: "dHdv", adminUsername: "a" });
  expect(await changed.outdated()).toMatchObject([
    { id: made!.providerID, reasons: [{ what: "configuration" }] },
  ]);

  unmarked!.evict();
  await changed.increaseSize(1);
  await changed.settled();
  expect(await changed.outdated()).toMatchObject([{ id: made!.providerID }]);
  made!.set({ body: { tags: { "nodegroups-template": "v2:other" } } });
  expect(await changed.outdated()).toEqual([]);
});

it("says that a pool with no VM template cannot be compared", async () => {
  const { group, logs } = await start({ groups: [{ ...workers, kind: "standalone" }] });
  expect(await group("workers").outdated()).toEqual([]);
  expect(warnings(logs)).toContain("workers has no VM template to compare its VMs with.");
});

it("blames no VM for a later one that has its id", async () => {
  const { sim, group } = await start({ groups: [{ ...workers, behaviour: { reuseIds: true } }] });
  const set = sim.group("workers");
  set.vms()[0]!.evict();
  set.resize(2);
  set.changeModel({ image: "2.0.0" });
  expect(await group("workers").outdated()).toMatchObject([{ id: set.vms()[0]!.providerID }]);
});

it("needs the right to read upgrades only on a set that upgrades itself", async () => {
  const roles = [{ actions: ["*"], notActions: ["*/rollingUpgrades/read"] }];
  const { sim, group } = await start({ roles, groups: [workers] });
  expect(await group("workers").cloudUpgrade()).toBeUndefined();
  sim.group("workers").update({ body: { properties: { upgradePolicy: { mode: "Rolling" } } } });
  await expect(group("workers").cloudUpgrade()).rejects.toMatchObject({
    code: "permission-denied",
  });
});

it.each([{ maxAgeMs: -1 }, { maxAgeMs: "30d" }, { maxAge: 1 }])("refuses %j", async (options) => {
  const { group } = await start({ groups: [workers] }, growable);
  await expect(group("workers").outdated(options as never)).rejects.toMatchObject({
    code: "invalid-argument",
    message: expect.stringContaining("maxAgeMs"),
  });
});
