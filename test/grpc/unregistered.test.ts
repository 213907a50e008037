import { status } from "@grpc/grpc-js";
import { expect, it } from "vitest";
import { fakeNode, realNode } from "./support/client.js";
import { served, until } from "./support/served.js";

const annotated = (vm: any) => ({
  name: "10.0.0.7",
  annotations: { "oci.oraclecloud.com/instance-id": vm.instanceId },
});

it.concurrent.for([
  [
    "its computer name",
    "vmss-uniform",
    (vm: any) => ({ name: vm.nodeName, providerID: `rke2://${vm.nodeName}` }),
  ],
  ["its name in a domain", "vmss-flexible", (vm: any) => ({ name: `${vm.nodeName}.example.test` })],
  ["an annotation", "instance-pool", annotated],
  [
    "an annotation, and a foreign id",
    "instance-pool",
    (vm: any) => ({ ...annotated(vm), providerID: "k3s://a" }),
  ],
] as const)(
  "keeps a VM whose Node is known by %s, and deletes one with none",
  async ([, kind, nodeOf], test) => {
    const { client, group, logged } = await served(test, [{ name: "web", kind, size: 2 }]);
    const { id } = group("web");
    const [used, unused] = group("web").vms();
    await client.groupOf(nodeOf(used));
    for (const vms of [[used, unused], [used]]) {
      const fakes = vms.map((vm) => fakeNode(vm!.providerID, "unregistered"));
      await expect(client.delete(id, fakes)).rejects.toMatchObject({
        code: status.ABORTED,
        details: expect.stringContaining("runs on it"),
      });
    }
    expect(group("web").vms()).toEqual([used]);
    expect(logged("warn", `--provider-id=${used!.providerID}`)).toHaveLength(1);
  },
);

it("keeps a VM whose Node has its computer name and not its own", async (test) => {
  const { client, group, provider } = await served(test, [
    { name: "web", kind: "availability-set", size: 1 },
  ]);
  const [vm] = group("web").vms();
  vm!.set({ body: { properties: { osProfile: { computerName: "Host0" } } } });
  await provider.refresh({ full: true });
  await client.groupOf({ name: "host0", providerID: "rke2://host0" });
  const fake = fakeNode(vm!.providerID, "unregistered");
  await expect(client.delete("web", [fake])).rejects.toMatchObject({ code: status.ABORTED });
});

it("takes a failed VM that cannot be deleted off the target", async (test) => {
  const { client, group, oci, provider } = await served(test, [
    { name: "web", kind: "node-pool", size: 3 },
  ]);
  const { id } = group("web");
  const vm = group("web").addVm({
    body: { nodeError: { code: "BootFailed" } },
  });
  vm.set({ power: "stopped" });
  group("web").vms()[0]!.evict({ keepSize: true });
  await provider.refresh({ full: true });
  await until("the failure", async () => (await client.instances(id)).some(({ error }) => error));
  oci.inject({ method: "DELETE", status: 404 });
  await expect(client.delete(id, [fakeNode(vm.providerID, "create-error")])).rejects.toThrow();
  await client.decrease(id, -1);
  await provider.refresh({ full: true });
  expect([await client.target(id), group("web").vms().length]).toEqual([2, 3]);
});

it("answers OK for what a busy pool has yet to take, and sees it through", async (test) => {
  const behaviour = { operationMs: Infinity, busyDuring: "resize" };
  const { client, group } = await served(test, [
    { name: "web", kind: "instance-pool", size: 4, behaviour },
  ]);
  const { id } = group("web");
  const nodes = group("web").vms().slice(1).map(realNode);
  await client.increase(id, 1);
  await Promise.all([client.delete(id, nodes), client.increase(id, 2)]);
  expect([await client.target(id), group("web").size]).toEqual([4, 5]);
  group("web").behave({ operationMs: 0 });
  await until(
    "the cloud to agree",
    () => group("web").size === 4 && group("web").writes.length > 4,
    40_000,
  );
});
