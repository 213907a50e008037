import { NodeGroupsError } from "@nodegroups/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { parseNodes } from "../../packages/cli/src/input/nodes.js";
import { mutations } from "./mutations.js";

const ids = [
  "azure:///subscriptions/s/resourceGroups/rg/providers/Microsoft.Compute/virtualMachines/vm-1",
  "ocid1.instance.oc1.phx.aaaa",
];
const bare = ids.map((providerID, at) => ({
  metadata: { name: `node-${at}`, labels: { zone: "1" }, annotations: {} },
  spec: { providerID },
}));
const nodes = bare.map((node) => ({ apiVersion: "v1", kind: "Node", ...node, status: {} }));
const list = { apiVersion: "v1", items: nodes, kind: "List", metadata: { resourceVersion: "" } };
const json = (value: unknown) => JSON.stringify(value, undefined, 4);
const parse = (text: string) => parseNodes(text, "nodes.txt");

it.each([
  ["a List in JSON", json(list)],
  ["a List in YAML", stringify(list)],
  ["a NodeList, whose items have no kind", json({ kind: "NodeList", items: bare })],
  ["several YAML documents", `# all\n---\n${nodes.map((node) => stringify(node)).join("---\n")}`],
  ["one Node after another, as jq prints them", nodes.map(json).join("\n")],
  ["an array of Nodes", json(nodes)],
  ["YAML whose labels lost their quotes", stringify(list).replaceAll('"1"', "1")],
])("reads %s", async (_form, text) => {
  expect(await parse(text)).toEqual(bare);
});

it("reads one Node, with or without a providerID", async () => {
  expect(await parse(stringify(nodes[0]))).toEqual([bare[0]]);
  const [virtual] = await parse("kind: Node\nmetadata:\n  name: virtual\nspec:\n");
  expect([virtual?.metadata?.name, virtual?.spec?.providerID]).toEqual(["virtual", undefined]);
});

it.each([
  ["spaces", ids.join(" ")],
  ["lines, blank lines and comments", `# mine\n\n${ids.join("\n\n\t")}\n`],
  ["the quotes that cmd.exe leaves", `'${ids.join(" ")}'`],
  ["quoted lines", ids.map(json).join("\n")],
  ["a JSON array", json(ids)],
  ["a YAML list", stringify(ids)],
])("reads providerIDs with %s", async (_form, text) => {
  expect(await parse(text)).toEqual(ids.map((providerID) => ({ spec: { providerID } })));
});

it.each(["", json({ ...list, items: [] }), "kind: List\nitems:\n"])(
  "finds none in %j",
  async (text) => {
    expect(await parse(text)).toEqual([]);
  },
);

it.each([
  ["NAME STATUS\nnode-0 Ready", "nodes.txt holds no Node and no providerID"],
  [json({ ...list, items: [nodes[0], { kind: "Pod" }] }), 'item 2 is of kind "Pod"'],
  [json({ kind: "Node", spec: { providerID: [] } }), "spec.providerID must be text"],
  [`kubectl get nodes\n${stringify(list)}`, "nodes.txt, line 2: expected a providerID"],
  [json({ aadClientSecret: "hunter2" }), "nodes.txt is not a Node or a list of them"],
  [stringify(list).split("kind: List")[0]!, "it was cut short"],
])("refuses %j", async (text, message) => {
  await expect(parse(text)).rejects.toMatchObject({
    code: "invalid-config",
    message: expect.stringContaining(message),
  });
});

it("gives Nodes or its own error, whatever the file holds", async () => {
  const cut = fc.nat(600).map((length) => stringify(list).slice(0, length));
  await fc.assert(
    fc.asyncProperty(fc.oneof(mutations(list).map(json), cut, fc.string()), async (text) => {
      const result = await parse(text).catch((error) => error);
      if (result instanceof NodeGroupsError) return;
      for (const { metadata, spec } of result) {
        expect(metadata?.name ?? spec.providerID).toBeTypeOf("string");
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});
