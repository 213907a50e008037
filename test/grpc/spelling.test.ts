import { status } from "@grpc/grpc-js";
import { expect, it } from "vitest";
import { AutoscalerClient, fakeNode, RUNNING, realNode } from "./support/client.js";
import { served, until } from "./support/served.js";

function shouted(vm: any) {
  const providerID = vm.providerID.replace(/resourceGroups\/\w+/i, "resourcegroups/NODES");
  return { ...realNode(vm), providerID };
}

const ids = async (client: any) => (await client.instances("web")).map(({ id }) => id);

it("echoes a real Node's providerID, and never a fake node's", async (test) => {
  const { client, group, provider } = await served(test, [{ name: "web", size: 1 }]);
  const node = shouted(group("web").vms()[0]);
  const [usual] = await ids(client);
  expect(usual).not.toBe(node.providerID);

  expect(await client.groupOf(fakeNode(node.providerID, "unregistered"))).toBe("web");
  expect(await client.groupOf({ providerID: node.providerID, name: node.providerID })).toBe("web");
  expect(await ids(client)).toEqual([usual]);

  expect(await client.groupOf(node)).toBe("web");
  expect(await client.groupOf(fakeNode(usual, "unregistered"))).toBe("web");
  await provider.refresh({ full: true });
  expect(await ids(client)).toEqual([node.providerID]);
});

it("echoes a Node that registered before its VM was listed", async (test) => {
  const { client, group, provider } = await served(test, [{ name: "web" }], {
    serve: { refreshIntervalMs: 3_600_000 },
  });
  group("web").resize(1);
  const node = shouted(group("web").vms()[0]);
  expect(await client.groupOf(node)).toBe("web");
  await provider.refresh();
  await client.call("Refresh");
  expect(await ids(client)).toEqual([node.providerID]);
});

it("echoes an OCI Node's providerID with or without its scheme", async (test) => {
  const { client, group } = await served(test, [{ name: "web", kind: "node-pool", size: 2 }]);
  const { id } = group("web");
  const [first, second] = group("web").vms();
  const spelled = [`oci://${first.instanceId}`, second.instanceId];
  for (const providerID of spelled) await client.groupOf({ providerID, name: "10.0.0.1" });
  expect((await client.instances(id)).map((each) => each.id).sort()).toEqual(spelled.sort());
});

it("lists nothing for the autoscaler's cache until its first loop", async (test) => {
  const { server } = await served(test, [{ name: "web", size: 1 }]);
  const autoscaler = new AutoscalerClient(server.port, "old", undefined, "grpc-go/1.59.0");
  test.onTestFinished(() => autoscaler.close());
  await expect(autoscaler.groupIds()).rejects.toMatchObject({ code: status.UNAVAILABLE });
  await expect(ids(autoscaler)).rejects.toMatchObject({ code: status.UNAVAILABLE });
  await autoscaler.call("Refresh");
  expect(await autoscaler.groupIds()).toEqual(["web"]);
  expect(await ids(autoscaler)).toHaveLength(1);
});

it("keeps a registered node that was listed before its spelling was known", async (test) => {
  const { client, group, azure } = await served(test, [{ name: "web", size: 1 }]);
  const node = shouted(group("web").vms()[0]);
  const [early] = await ids(client);
  await client.groupOf(node);
  await expect(client.delete("web", [fakeNode(early, "unregistered")])).rejects.toMatchObject({
    code: status.ABORTED,
    details: expect.stringContaining("it is registered"),
  });
  expect(azure.writes()).toEqual([]);

  // Given the Node's own spelling, the autoscaler is right that the Node has gone.
  await client.delete("web", [fakeNode(node.providerID, "unregistered")]);
  expect(await client.target("web")).toBe(0);
});

it("skips a failed VM that has since started, deletes the rest and answers OK", async (test) => {
  const failed = { state: "failed", power: "stopped" };
  const { client, group } = await served(test, [{ name: "web", size: 2 }], {
    serve: { refreshIntervalMs: 3_600_000 },
    prepare({ group }) {
      for (const vm of group("web").vms()) vm.set(failed);
    },
  });
  const listed = await client.instances("web");
  expect(listed.map(({ error }) => Boolean(error))).toEqual([true, true]);
  const [late] = group("web").vms();
  late.set({ state: "ready", power: "running" });

  await client.delete(
    "web",
    listed.map(({ id }) => fakeNode(id, "create-error")),
  );
  await until("the delete", () => group("web").vms().length === 1);
  expect(group("web").vms()[0].providerID).toBe(late.providerID);
  expect(await client.target("web")).toBe(1);
  await client.delete("web", [fakeNode(listed[0].id, "create-error")]);
  expect(group("web").writes).toHaveLength(1);
});

it.for(["running", "failed"])(
  "never deletes a %s VM that a Node runs on as unregistered",
  async (state, test) => {
    const { client, group, azure } = await served(test, [{ name: "web", size: 1 }], {
      prepare({ group }) {
        if (state === "failed") group("web").vms()[0].set({ state, power: "stopped" });
      },
    });
    const [id] = await ids(client);
    await client.groupOf({ ...realNode(group("web").vms()[0]), providerID: "" });
    await expect(client.delete("web", [fakeNode(id, "unregistered")])).rejects.toMatchObject({
      code: status.ABORTED,
      details: expect.stringContaining("runs on it"),
    });
    expect(azure.writes()).toEqual([]);
  },
);

it("forgets a spelling with its instance", async (test) => {
  const behaviour = { reuseIds: true };
  const { client, group } = await served(test, [{ name: "web", size: 1, behaviour }]);
  const [vm] = group("web").vms();
  const before = await ids(client);
  await client.groupOf(shouted(vm));
  vm.evict();
  await until("the eviction", async () => (await ids(client)).length === 0);
  group("web").resize(1);
  await until("the next VM", async () => (await client.instances("web"))[0]?.state === RUNNING);
  expect(await ids(client)).toEqual(before);
});
