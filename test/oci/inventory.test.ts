import { readFile } from "node:fs/promises";
import { NodeGroupsError } from "@nodegroups/core";
import { inventory, recognises } from "@nodegroups/oci/inventory";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sample } from "../support/samples.js";
import { CLUSTER, COMPARTMENT, provide, spec, TAGS } from "./support.js";

async function discover(documents, options: any = { autoDiscovery: [spec("node-pool")] }) {
  const files = documents.map((document, at) => ({ name: `file${at}`, document }));
  const { provider } = provide(inventory(files), options);
  return { ...(await provider.refresh()), provider };
}

describe("the recorded replies", () => {
  const FILES = [
    "get-instance-pool",
    "list-instance-pools",
    "list-instance-pool-instances",
    "get-node-pool-legacy",
    "list-oke-work-requests",
  ];
  const load = (context) =>
    Promise.all(
      FILES.map(async (name) =>
        JSON.parse(await readFile(sample(context, `oci/${name}.json`), "utf8")),
      ),
    );

  test("each give their own groups, with no members invented", async (context) => {
    const [pool, list, instances, legacy, workRequests] = await load(context);
    const tags =
      "tag1=value1.__STS0592_217&testing_service_tag_ns_001.testing_service_tag_01=tag4.__STS0592_4289";
    const autoDiscovery = [
      `compartmentId:${pool.compartmentId},instancepoolTags:${tags},min:0,max:3`,
    ];
    const group = { id: pool.id, kind: "instance-pool", targetSize: 1, instances: [] };
    expect(await discover([pool], { autoDiscovery })).toMatchObject({
      groups: [group],
      ignored: [],
    });
    expect(await discover([list], { autoDiscovery })).toMatchObject({
      complete: true,
      groups: [{ ...group, membersUnknown: true }],
      ignored: [{ id: list[1].id, reason: expect.stringContaining("TERMINATED") }],
    });
    expect((await discover([legacy], { nodes: [`0:4:${legacy.id}`] })).groups).toMatchObject([
      { kind: "node-pool", targetSize: 2, instances: [], readOnlyReason: expect.any(String) },
    ]);
    for (const document of [instances, workRequests]) {
      expect(await discover([document])).toMatchObject({ complete: true, groups: [], ignored: [] });
    }
  });

  test("together, in any order, give each pool once with its instance", async (context) => {
    const documents = await load(context);
    const [pool, , [vm], legacy] = documents;
    expect(documents.every(recognises)).toBe(true);
    for (const ordered of [documents, documents.toReversed()]) {
      const nodes = [`0:4:${pool.id}`, `0:4:${legacy.id}`];
      const { provider, complete, groups, ignored } = await discover(ordered, { nodes });
      expect([complete, groups.length, ignored.length]).toEqual([true, 2, 1]);
      expect(provider.resolve(vm.id)).toMatchObject({
        group: { id: pool.id, instanceType: "VM.Standard2.1" },
        instance: { state: "running", createdAt: vm.timeCreated },
      });
    }
  });
});

const VM = "ocid1.instance.oc1.phx.a";
const summary = {
  id: "ocid1.nodepool.oc1.phx.a",
  name: "workers",
  "cluster-id": CLUSTER,
  "compartment-id": COMPARTMENT,
  "lifecycle-state": "ACTIVE",
  "freeform-tags": { ...TAGS, "my-key": "my-value" },
  "defined-tags": { "my-ns": { "ca-managed": "true" } },
  "node-shape": "VM.Standard.E4.Flex",
  "node-shape-config": { ocpus: 2, "memory-in-gbs": 32 },
  "node-source-details": { "boot-volume-size-in-gbs": 200 },
  "node-config-details": { size: 1, "placement-configs": [{ "availability-domain": "x:AD-1" }] },
  "quantity-per-subnet": null,
};
const detail = {
  ...summary,
  "node-metadata": { "kubelet-extra-args": "--max-pods=20" },
  nodes: [{ id: VM, "lifecycle-state": "ACTIVE", "node-error": null }],
};

describe("what the oci command prints", () => {
  test("has hyphenated fields, and tags as they were written", async () => {
    const autoDiscovery = [spec("node-pool", "my-key=my-value&my-ns.ca-managed=true")];
    const documents = [{ data: detail, etag: "1" }, { data: [summary] }];
    const { groups, provider } = await discover(documents, { autoDiscovery });
    expect(groups).toMatchObject([{ name: "workers", instances: [{ id: VM, state: "running" }] }]);
    expect((await provider.nodeGroups()[0]!.template()).capacity).toEqual({
      cpu: "4",
      memory: "31560Mi",
      pods: "20",
      "ephemeral-storage": "30Gi",
    });
  });

  test("is incomplete with opc-next-page, and still shows its groups", async () => {
    expect(await discover([{ data: [summary], "opc-next-page": "x" }])).toMatchObject({
      complete: false,
      groups: [{ membersUnknown: true }],
      problems: [{ message: expect.stringMatching(/file0 is incomplete.*--all/) }],
    });
  });

  test("can be of another cluster than the spec's", async () => {
    const data = { ...detail, "cluster-id": "ocid1.cluster.oc1.phx.other" };
    const { ignored, provider } = await discover([{ data }]);
    expect(ignored).toMatchObject([{ code: "out-of-scope" }]);
    expect(provider.resolve(VM)).toMatchObject({ reason: "group-ignored" });
  });

  test("takes no writes", async () => {
    const { provider } = await discover([{ data: detail }]);
    await expect(provider.nodeGroups()[0]!.increaseSize(1)).rejects.toMatchObject({
      code: "read-only",
    });
    await expect(provider.powerOff(VM)).rejects.toMatchObject({ code: "read-only" });
    await expect(provider.instanceStatus(VM)).rejects.toMatchObject({ code: "unsupported" });
  });
});

describe("an instance pool", () => {
  const instanceConfigurationId = "ocid1.instanceconfiguration.oc1.phx.c";
  const pool = (name, lifecycleState = "RUNNING") => ({
    id: `ocid1.instancepool.oc1.phx.${name}`,
    compartmentId: COMPARTMENT,
    freeformTags: TAGS,
    size: 1,
    lifecycleState,
    instanceConfigurationId,
  });
  const member = { id: VM, state: "Running", instanceConfigurationId };
  const options = { autoDiscovery: [spec("instance-pool")] };

  test.each([
    ["alone has its configuration", [pool("a"), pool("b", "TERMINATED")], [member], 1],
    ["shares its configuration", [pool("a"), pool("b")], [member], 0],
    ["has a truncated member list", [pool("a")], { data: [member], "opc-next-page": "x" }, 0],
    [
      "has a lookalike",
      [pool("a")],
      [{ id: VM, lifecycleState: "RUNNING", instanceConfigurationId }],
      0,
    ],
  ])("that %s gets only sure members", async (_, pools, instances, count) => {
    const { groups } = await discover([pools, instances], options);
    expect([groups[0]!.instances.length, groups[0]!.membersUnknown]).toEqual([
      count,
      !count || undefined,
    ]);
  });

  test.each(["1", "n/a", null, -1, 1.5])("of size %j is a problem, not empty", async (size) => {
    const { groups, problems } = await discover([[{ ...pool("a"), size }, pool("b")]], options);
    expect(groups).toMatchObject([{ id: pool("b").id }]);
    expect(problems).toMatchObject([{ message: expect.stringContaining(pool("a").id) }]);
  });

  test("has a template once its configuration and shape are there", async () => {
    const launchDetails = { shape: "VM.Standard2.1" };
    const configuration = { id: instanceConfigurationId, instanceDetails: { launchDetails } };
    const shapes = { data: [{ ...launchDetails, ocpus: 1, "memory-in-gbs": 15 }] };
    const template = async (...more) =>
      (await discover([pool("a"), ...more], options)).provider.nodeGroups()[0]!.template();
    await expect(template()).rejects.toThrow(/instance-configuration get/);
    await expect(template(configuration)).rejects.toThrow(/compute shape list/);
    expect((await template(configuration, shapes)).capacity).toMatchObject({ memory: "14475Mi" });
  });
});

test("another cloud's files are not recognised", () => {
  const azure = { id: "/subscriptions/s/resourceGroups/g" };
  expect([[azure], { value: [azure] }, { kind: "List" }, "text", null].some(recognises)).toBe(
    false,
  );
  expect([{ data: [] }, { data: summary }].every(recognises)).toBe(true);
});

test("any value in any field gives a report, or a problem that names the pool", async () => {
  const fields = fc.dictionary(
    fc.constantFrom(...Object.keys(detail)),
    fc.jsonValue({ maxDepth: 3 }),
    {
      maxKeys: 3,
    },
  );
  await fc.assert(
    fc.asyncProperty(fields, fc.jsonValue({ maxDepth: 3 }), async (changes, other) => {
      expect(recognises(other)).toBeTypeOf("boolean");
      const { problems, provider } = await discover([{ data: { ...detail, ...changes } }, other]);
      for (const { message } of problems) expect(message).toContain(summary.id);
      await provider
        .nodeGroups()[0]
        ?.template()
        .catch((error) => expect(error).toBeInstanceOf(NodeGroupsError));
    }),
    { seed: 11, numRuns: 400 },
  );
});
