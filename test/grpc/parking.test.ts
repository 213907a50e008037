import { memoryJournal } from "@nodegroups/testing";
import { expect, it } from "vitest";
import { CREATING, fakeNode, RUNNING, realNode } from "./support/client.js";
import { served, until } from "./support/served.js";

const powers = (group) => group.vms().map(({ power }) => power);

function parking(deleted: string[] = []) {
  const nodes = {
    whyUnfit: async () => undefined,
    deleteNode: async ({ instance }) => void deleted.push(instance.id),
  };
  return { journal: memoryJournal(), parking: { groups: { web: 3 }, nodes } };
}

it("hides a VM from the moment that it is parked, and lists it once it is started", async (test) => {
  const deleted: string[] = [];
  const { server, client, group, provider } = await served(
    test,
    [{ name: "web", size: 2, behaviour: { operationMs: Infinity } }],
    { provider: parking(deleted), serve: { refreshIntervalMs: 3_600_000 } },
  );
  const web = group("web");
  const [first, second] = web.vms().map(realNode);
  const shown = async () => ({
    target: await client.target("web"),
    states: (await client.instances("web")).map(({ state }) => state),
    groups: [await client.groupOf(first), await client.groupOf(second)],
  });
  const hidden = { target: 1, states: [RUNNING], groups: ["", "web"] };

  await client.delete("web", [first]);
  expect([await shown(), deleted]).toEqual([hidden, []]);
  await provider.refresh();
  web.finish();
  // Long before the next regular refresh.
  await until("the Node's delete", () => deleted.length === 1);
  expect([await shown(), server.status().groups[0].parked]).toEqual([hidden, 1]);

  await client.increase("web", 1);
  expect(await shown()).toEqual({ target: 2, states: [CREATING, RUNNING], groups: ["web", "web"] });
  expect([web.size, powers(web)]).toEqual([2, ["starting", "running"]]);
});

it("deletes the VM of a fake node, and parks the real one of the same batch", async (test) => {
  const { client, group } = await served(test, [{ name: "web", size: 3 }], { provider: parking() });
  const web = group("web");
  const [real, unregistered, other] = web.vms();
  await client.delete("web", [realNode(real), fakeNode(unregistered.providerID, "unregistered")]);
  expect(web.vms().map(realNode)).toEqual([real, other].map(realNode));
  expect([powers(web), await client.target("web")]).toEqual([["deallocated", "running"], 1]);
});
