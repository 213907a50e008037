import { expect, test } from "vitest";
import { start, TAGS } from "./azure/setup.js";
import { onePool } from "./oci/support.js";

const node = (providerID, labels = {}) => ({ metadata: { labels }, spec: { providerID } });

test.each(["vmss-uniform", "vmss-flexible"] as const)(
  "%s: ids that differ only near their start are told apart, with no call",
  async (kind) => {
    const groups = ["east", "west"].map((resourceGroup) => ({
      ...{ name: "Workers", kind, size: 2, tags: TAGS },
      resourceGroup,
    }));
    const { sim, provider } = await start({ resourceGroups: ["east", "west"], groups });
    sim.clearCalls();
    for (const { providerID } of sim.vms()) {
      const owner = providerID.includes("/east/") ? "east/Workers" : "west/Workers";
      for (const id of [providerID, providerID.toUpperCase(), providerID.toLowerCase()]) {
        for (const ref of [id, node(id)]) {
          expect(provider.resolve(ref)).toMatchObject({
            group: { id: owner },
            instance: { id: providerID },
          });
        }
      }
      const elsewhere = providerID.replace(sim.options.subscriptionId, "another");
      expect(provider.nodeGroupForNode(node(elsewhere))).toBeUndefined();
    }
    expect(sim.calls).toEqual([]);
  },
);

test("a member that is labelled as unmanaged has no group", async () => {
  const { sim, provider } = await start({ groups: [{ name: "workers", size: 1, tags: TAGS }] });
  const labelled = node(sim.vms()[0].providerID, { "kubernetes.azure.com/managed": "false" });
  expect(provider.resolve(labelled)).toMatchObject({ reason: "unmanaged" });
});

test("an OCID is found with or without its scheme, and only until its VM has gone", async () => {
  const { sim, pool, provider, group } = await onePool({ size: 2 });
  const [vm] = pool.vms();
  const id = vm.providerID;
  const refs = [id, `oci://${id}`, id.toUpperCase()].flatMap((one) => [one, node(one)]);
  sim.clearCalls();
  for (const ref of refs) expect(provider.nodeGroupForNode(ref)).toBe(group);
  for (const other of [`aws://${id}`, id.replace(".phx.", ".iad.")]) {
    expect(provider.nodeGroupForNode(node(other))).toBeUndefined();
  }
  expect(sim.calls).toEqual([]);

  vm.evict();
  await provider.refresh();
  for (const ref of refs) expect(provider.nodeGroupForNode(ref)).toBeUndefined();
});
