import { createProvider, type ProviderOptions } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import { type OciKind, simulateOci } from "@nodegroups/testing";
import { expect, it, onTestFinished } from "vitest";

const ONE_INSTANCE = /\/instances\/ocid/;

async function start(kind: OciKind, options?: Partial<ProviderOptions>) {
  const sim = await simulateOci({ groups: [{ name: "api", kind, size: 2 }] });
  onTestFinished(() => sim.close());
  const pool = sim.group("api");
  const clouds = [oci({ ...sim.options, env: {} })];
  const provider = createProvider({ clouds, nodes: [`0:9:${pool.id}`], ...options });
  onTestFinished(() => provider.close());
  await provider.refresh();
  const instanceReads = () => sim.calls.filter(({ path }) => ONE_INSTANCE.test(path)).length;
  return { sim, pool, provider, group: provider.nodeGroups()[0]!, instanceReads };
}

it("reads an OKE node's instance only on demand", async () => {
  const { group, instanceReads } = await start("node-pool");
  expect([group.instances()[0]?.zone, instanceReads()]).toEqual(["PHX-AD-1", 0]);
  expect((await group.inspect()).instances[0]).toMatchObject({
    instanceType: "VM.Standard.E4.Flex",
    createdAt: expect.any(String),
    reasons: [],
  });
  expect(instanceReads()).toBe(2);
});

it("compares an OKE node's version and subnet, even where its instance cannot be read", async () => {
  const { sim, pool, group } = await start("node-pool");
  pool.changeModel({ version: "v1.35.0", configuration: "other", image: "new" });
  sim.inject({ path: ONE_INSTANCE, status: 404, code: "NotAuthorizedOrNotFound" });
  const { instances, unknown } = await group.inspect({ maxAgeMs: 0 });
  expect(instances[0]?.reasons).toMatchObject([
    { what: "version", has: "v1.34.1", wants: "v1.35.0" },
    { what: "configuration" },
  ]);
  expect(unknown).toEqual([expect.stringMatching(/2 nodes of api.*"read instances"/)]);
});

it("compares and prices a flexible shape's OCPUs and memory", async () => {
  const { pool, group } = await start("node-pool");
  const [large] = pool.vms();
  large!.set({ body: { shapeConfig: { ocpus: 4, memoryInGBs: 32 } } });
  const [has, wants] = ["4 OCPUs, 32 GB", "2 OCPUs, 16 GB"].map((s) => `VM.Standard.E4.Flex, ${s}`);
  expect(await group.outdated()).toEqual([
    { id: large!.providerID, reasons: [{ what: "size", has, wants }] },
  ]);
  expect(await group.cost()).toBeCloseTo(3 * 0.074);
});

it("passes over a pool member that names no configuration, and reads no instance", async () => {
  const { pool, group, instanceReads } = await start("instance-pool");
  const [attached, old] = pool.vms();
  attached!.set({ body: { instanceConfigurationId: undefined } });
  pool.changeModel({ configuration: "new" });
  expect(await group.outdated()).toMatchObject([{ id: old!.providerID }]);
  expect(instanceReads()).toBe(0);
});

it("takes each VM's price from the override for its own size", async () => {
  const prices = { "VM.Standard.E4.Flex": 1, "VM.Standard.A1.Flex": 10 };
  const { pool, provider, group } = await start("node-pool", { prices });
  pool.changeModel({ size: "VM.Standard.A1.Flex" });
  pool.resize(3);
  await provider.refresh();
  expect(await group.cost()).toBe(12);
});

it("needs the right to read work requests only on a pool that cycles", async () => {
  const { sim, pool, group } = await start("node-pool");
  sim.inject({ path: /workRequests$/, status: 404, code: "NotAuthorizedOrNotFound" });
  expect(await group.cloudUpgrade()).toBeUndefined();
  pool.behave({ upgrading: true });
  await expect(group.cloudUpgrade()).rejects.toMatchObject({ code: "not-found" });
});
