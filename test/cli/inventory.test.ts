import { readFileSync } from "node:fs";
import { createProvider, NodeGroupsError } from "@nodegroups/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { discoveryView } from "../../packages/cli/src/commands/discover/view.js";
import { layOut } from "../../packages/cli/src/output/layout.js";
import { Screen } from "../../packages/cli/src/output/screen.js";
import { sample } from "../support/samples.js";
import { mutations } from "./mutations.js";
import { file, run } from "./run.js";

const DISCOVER = "--node-group-auto-discovery";
const read = (path: string) => JSON.parse(readFileSync(path, "utf8"));
const discover = (paths: string[], ...args: string[]) =>
  run(["discover", "-o", "json", ...paths.flatMap((path) => ["--inventory", path]), ...args]);

const nodePool = {
  id: "ocid1.nodepool.oc1.phx.a",
  name: "api",
  "cluster-id": "ocid1.cluster.oc1.phx.c",
  "compartment-id": "ocid1.compartment.oc1..c",
  "freeform-tags": { on: "yes" },
  "node-config-details": { size: 2 },
};
const nodePoolSpec = ["--nodes", `1:5:${nodePool.id}`];

it("reports a recorded scale set with its instances, and resolves them", async (context) => {
  const paths = ["vmss-list-uniform", "vmss-vms-list"].map((name) =>
    sample(context, `azure/${name}.json`),
  );
  const { status, json } = await discover(paths, "--nodes", "0:5:testResource");
  const [set] = read(paths[0]!).value;
  expect(status).toBe(0);
  expect(json().groups).toMatchObject([
    {
      id: "testResource",
      kind: "vmss-uniform",
      minSize: 0,
      maxSize: 5,
      targetSize: set.sku.capacity,
    },
  ]);

  const id = `azure://${set.id.toUpperCase()}/virtualMachines/0`;
  const resolved = await run([
    "resolve",
    id,
    "--inventory",
    paths[0]!,
    "--nodes",
    "0:5:testResource",
    "-o",
    "json",
  ]);
  expect(resolved.json()).toEqual([{ node: id, providerID: id, group: "testResource" }]);
});

it("selects a recorded instance pool by tag, and ignores the terminated one", async (context) => {
  const path = sample(context, "oci/list-instance-pools.json");
  const [running, terminated] = read(path);
  const spec = `compartmentId:${running.compartmentId},instancepoolTags:tag1=${running.freeformTags.tag1},min:0,max:3`;
  const { status, json } = await discover([path], DISCOVER, spec);
  expect(status).toBe(0);
  expect(json()).toMatchObject({
    groups: [{ id: running.id, targetSize: 1, instances: [], membersUnknown: true }],
    ignored: [{ id: terminated.id, reason: expect.stringContaining("TERMINATED") }],
  });
  expect((await run(["discover", "--inventory", path, DISCOVER, spec])).stdout).toContain(
    "not exported",
  );
});

it("reads both clouds at once, and lists the cloud that no spec names as ignored", async (context) => {
  const paths = [
    sample(context, "azure/availability-sets-list.json"),
    file("pools.json", { data: [nodePool] }),
  ];
  expect((await discover(paths, ...nodePoolSpec)).json()).toMatchObject({
    complete: true,
    groups: [{ cloud: "oci", name: "api", targetSize: 2 }],
    ignored: [{ cloud: "azure" }],
  });
});

it.each(["", "[]", '{"value": [], "nextLink": null}', '{"data": []}'])(
  "takes %j as an empty export",
  async (text) => {
    const empty = file("empty.json", text);
    const alone = await discover([empty], DISCOVER, "label:a=b,min=0,max=1");
    expect([alone.status, alone.json()]).toMatchObject([1, { complete: true, groups: [] }]);
    expect(
      (await discover([empty, file("pools.json", { data: [nodePool] })], ...nodePoolSpec)).status,
    ).toBe(0);
  },
);

it("says that an export with a next page is incomplete", async () => {
  const path = file("page.json", { data: [nodePool], "opc-next-page": "abc" });
  const { status, json } = await discover([path], ...nodePoolSpec);
  expect(json()).toMatchObject({
    complete: false,
    problems: [{ message: expect.stringContaining("--all") }],
  });
  expect(status).toBe(1);
});

it("names a file that no cloud recognises, without quoting it", async () => {
  const { status, stderr } = await discover([file("azure.json", { aadClientSecret: "hunter2" })]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/azure\.json is not an export/)]);
  expect(stderr).not.toContain("hunter2");
});

it("lets no name or tag steer a terminal, in a table, JSON or a log", async () => {
  const marks = "\x1b]0;title\x07\x9b2J\r\u202e\x7f";
  const path = file("pools.json", {
    data: [
      { ...nodePool, name: `a${marks}` },
      { ...nodePool, id: `${nodePool.id}b`, name: `b${marks}`, "freeform-tags": { on: marks } },
    ],
  });
  const spec = `clusterId:${nodePool["cluster-id"]},compartmentId:${nodePool["compartment-id"]},nodepoolTags:on=yes,min:0,max:5`;
  const flags = ["--inventory", path, DISCOVER, spec];
  for (const args of [
    ["discover"],
    ["discover", "-o", "json"],
    ["resolve", marks],
    ["template", marks],
    [marks],
  ]) {
    const { stdout, stderr } = await run([...args, ...flags]);
    expect(stdout + stderr).toContain("title");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
});

it.for([
  ["azure", "vmss-list-uniform"],
  ["azure", "vm-list"],
  ["azure", "availability-sets-list"],
  ["oci", "list-instance-pools"],
  ["oci", "get-node-pool-legacy"],
])("gives a report or its own error for a damaged %s/%s", async ([cloud, name], context) => {
  const clean = read(sample(context, `${cloud}/${name}.json`));
  const first = clean.value?.[0] ?? clean[0] ?? clean;
  const { recognises, inventory } =
    cloud === "azure"
      ? await import("@nodegroups/azure/inventory")
      : await import("@nodegroups/oci/inventory");
  await fc.assert(
    fc.asyncProperty(mutations(clean), async (document) => {
      if (!recognises(document)) return;
      try {
        const nodes = [`0:5:${cloud === "azure" ? first.name : first.id}`];
        const report = await createProvider({
          clouds: [inventory([{ name: "in.json", document }])],
          nodes,
        }).refresh();
        expect(
          layOut(discoveryView(report, []), new Screen(process.stdout, { NO_COLOR: "1" })),
        ).not.toContain("\x1b");
        expect(JSON.stringify(report.problems)).not.toMatch(
          /TypeError|Cannot read prop|is not (a function|iterable)/,
        );
      } catch (error) {
        if (!(error instanceof NodeGroupsError)) throw error;
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
