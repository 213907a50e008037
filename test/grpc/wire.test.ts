import { status } from "@grpc/grpc-js";
import { describe, expect, it } from "vitest";
import { CREATING, DELETING, fakeNode, RUNNING, realNode } from "./support/client.js";
import { KINDS } from "./support/clouds.js";
import { served, until } from "./support/served.js";

const TEMPLATE = "k8s.io_cluster-autoscaler_node-template";
const OPTIONS = `${TEMPLATE}_autoscaling-options`;

describe.each(["old", "new"] as const)("in the %s schema", (schema) => {
  const minutes = (count: number) =>
    schema === "old" ? { duration: count * 60e9 } : { seconds: count * 60, nanos: 0 };
  const defaults = {
    threshold: 0.4,
    gpuThreshold: 0,
    unneeded: minutes(7),
    unready: minutes(21),
    provision: minutes(15),
    zeroOrMax: false,
    ignoreDaemonSets: true,
  };

  it("reads, grows and shrinks every kind of group", async (test) => {
    const groups = KINDS.map((kind) => ({ name: kind, kind, size: 2 }));
    const { client, group } = await served(test, groups, { schema });
    await client.call("Refresh");
    const { nodeGroups } = await client.call("NodeGroups");
    expect(nodeGroups).toHaveLength(6);

    for (const kind of KINDS) {
      const { id } = group(kind);
      const nodes = group(kind).vms().map(realNode);
      const expected = { id, minSize: 0, maxSize: 10, debug: expect.stringContaining(kind) };
      expect(nodeGroups).toContainEqual(expected);
      for (const node of nodes) {
        expect(await client.call("NodeGroupForNode", { node })).toEqual({ nodeGroup: expected });
      }
      expect(new Set(await client.instances(id))).toEqual(
        new Set(nodes.map((node) => ({ id: node.providerID, state: RUNNING, error: null }))),
      );
      const { status } = await until("a template", () => client.template(id).catch(() => {}));
      for (const resources of [status.capacity, status.allocatable]) {
        expect(Object.keys(resources)).toEqual(expect.arrayContaining(["cpu", "memory", "pods"]));
      }

      await client.increase(id, 2);
      expect(await client.target(id)).toBe(4);
      await until("four VMs", async () => {
        const instances = await client.instances(id);
        return instances.filter(({ state }) => state === RUNNING).length === 4;
      });
      await client.delete(id, [nodes[0]]);
      expect(await client.target(id)).toBe(3);
      await until("the deletion", () => group(kind).vms().length === 3);
      expect(group(kind).vms().map(realNode)).not.toContainEqual(nodes[0]);
    }
  });

  it("sends a template as a Kubernetes Node", async (test) => {
    const tags = { [`${TEMPLATE}_label_team`]: "ml", [`${TEMPLATE}_taint_gpu`]: "yes:NoSchedule" };
    const templateOverrides = { empty: { allocatable: { cpu: "1900m" } } };
    const options = { schema, provider: { templateOverrides } };
    const { client } = await served(test, [{ name: "empty", tags }], options);
    expect(await until("it", () => client.template("empty").catch(() => {}))).toMatchObject({
      metadata: { name: "template-empty", labels: { team: "ml", "kubernetes.io/os": "linux" } },
      spec: { taints: [{ key: "gpu", value: "yes", effect: "NoSchedule" }] },
      status: {
        capacity: { cpu: { string: "2" }, memory: { string: "7608Mi" }, pods: { string: "110" } },
        allocatable: { cpu: { string: "1900m" } },
        conditions: [{ type: "Ready", status: "True" }],
        nodeInfo: { operatingSystem: "linux", architecture: "amd64" },
      },
    });
  });

  it("sends options only for a group with overrides, and then all of them", async (test) => {
    const tuned = {
      [`${OPTIONS}_scaledownutilizationthreshold`]: "0.7",
      [`${OPTIONS}_scaledownunreadytime`]: "2m",
    };
    const groups = [{ name: "plain" }, { name: "tuned", tags: tuned }];
    const { client, logged } = await served(test, groups, { schema });
    const options = async (request: object) =>
      (await client.call("NodeGroupGetOptions", request)).options;

    expect(await options({ id: "plain", defaults })).toBeNull();
    const later = schema === "new" ? { later: 9 } : {};
    expect(await options({ id: "tuned", defaults: { ...defaults, ...later } })).toEqual({
      ...defaults,
      ...later,
      threshold: 0.7,
      unready: minutes(2),
    });
    expect(await options({ id: "tuned" })).toMatchObject({
      threshold: 0.7,
      gpuThreshold: 0.5,
      unneeded: minutes(10),
      unready: minutes(2),
      provision: minutes(15),
    });
    expect(logged("warn", "start-up time")).toEqual([
      { level: "warn", message: expect.stringMatching(/^tuned /) },
    ]);
  });

  it("names GPUs, and goes on after Cleanup", async (test) => {
    const serve = { gpuLabel: "accelerator", gpuTypes: ["a10", "h100"] };
    const { client } = await served(test, [{ name: "web" }], { schema, serve });
    expect(await client.call("GPULabel")).toEqual({ label: "accelerator" });
    expect(await client.call("GetAvailableGPUTypes")).toEqual({ gpuTypes: { a10: {}, h100: {} } });
    await client.call("Cleanup");
    expect(await client.groupIds()).toEqual(["web"]);
  });
});

it.for(KINDS)("shows a failed scale-up of a %s, and lets it be withdrawn", async (kind, test) => {
  const behaviour = { operationMs: Infinity, launchFailure: {} };
  const { client, group } = await served(test, [{ name: "full", kind, size: 1, behaviour }], {
    provider: { settleTimeMs: 300 },
  });
  const { id } = group("full");
  await client.increase(id, 2);
  expect(await client.target(id)).toBe(3);
  expect((await client.instances(id)).filter(({ error }) => error)).toEqual([]);

  group("full").finish();
  const failed = await until("both failures", async () => {
    const found = (await client.instances(id)).filter(({ error }) => error);
    return found.length === 2 && found;
  });
  for (const instance of failed) {
    const error = { errorCode: expect.stringMatching(/./), instanceErrorClass: 1 };
    expect(instance).toMatchObject({ state: CREATING, error });
    expect(await client.groupOf(fakeNode(instance.id, "create-error"))).toBe(id);
  }
  group("full").behave({ operationMs: 0 });
  await client.delete(
    id,
    failed.map((instance) => fakeNode(instance.id, "create-error")),
  );
  expect(await client.target(id)).toBe(1);
  if (kind !== "vmss-flexible") await until("the cloud to agree", () => group("full").size === 1);
});

it("classes a failure that is no shortage as 99", async (test) => {
  const launchFailure = { code: "InternalExecutionError" };
  const { client } = await served(test, [{ name: "web", behaviour: { launchFailure } }]);
  await client.increase("web", 1);
  expect(await until("it", async () => (await client.instances("web"))[0]?.error)).toMatchObject({
    errorCode: "InternalExecutionError",
    instanceErrorClass: 99,
  });
});

it("sends a stopped VM as running, and one on its way out as deleting", async (test) => {
  const { client, group, provider } = await served(test, [
    { name: "web", size: 2, behaviour: { operationMs: Infinity } },
  ]);
  const [stopped, leaving] = group("web").vms();
  stopped.set({ power: "deallocated" });
  await provider.refresh({ full: true });
  expect(provider.nodeGroups()[0].instances()[0].state).toBe("stopped");
  await client.delete("web", [realNode(leaving)]);
  expect((await client.instances("web")).map(({ state }) => state)).toEqual([RUNNING, DELETING]);
});

it("answers an empty id for a node that is not ours", async (test) => {
  const { client, azure } = await served(test, [{ name: "web", size: 1 }]);
  const nodes = [
    realNode(azure.addVm({ name: "master-1" })),
    { name: "no-provider-id" },
    { name: "elsewhere", providerID: "aws:///us-east-1a/i-0123" },
    { name: "torn", providerID: "azure:///subscriptions/%" },
    fakeNode("nodegroups://placeholder/%/x/y", "unregistered"),
    JSON.parse('{ "labels": { "__proto__": "x", "constructor": "y" } }'),
  ];
  for (const node of nodes) expect(await client.groupOf(node)).toBe("");
  expect((await client.call("NodeGroupForNode")).nodeGroup.id).toBe("");
});

it("answers a bad request with an error, writes nothing and carries on", async (test) => {
  const { client, azure, group } = await served(test, [
    { name: "web", size: 1, tags: { min: "1", max: "3" } },
    { name: "other", size: 1 },
  ]);
  const [own, foreign] = ["web", "other"].map((name) => realNode(group(name).vms()[0]));
  const cases: [string, object, status][] = [
    ["NodeGroupIncreaseSize", { id: "web", delta: 0 }, status.INVALID_ARGUMENT],
    ["NodeGroupIncreaseSize", { id: "web", delta: -1 }, status.INVALID_ARGUMENT],
    ["NodeGroupIncreaseSize", { id: "web", delta: 2 ** 31 - 1 }, status.OUT_OF_RANGE],
    ["NodeGroupDecreaseTargetSize", { id: "web", delta: 1 }, status.INVALID_ARGUMENT],
    ["NodeGroupDeleteNodes", { id: "web", nodes: [own] }, status.OUT_OF_RANGE],
    ["NodeGroupDeleteNodes", { id: "other", nodes: [foreign, own] }, status.FAILED_PRECONDITION],
    ["NodeGroupDeleteNodes", { id: "other", nodes: [{}] }, status.FAILED_PRECONDITION],
    ["NodeGroupTargetSize", {}, status.NOT_FOUND],
    ["NodeGroupNodes", { id: "__proto__" }, status.NOT_FOUND],
    ["NodeGroupNodes", { id: `x${"😀".repeat(100_000)}` }, status.NOT_FOUND],
    ["NodeGroupForNode", Buffer.from([0x0a, 0xff, 0xff, 0xff]), status.INTERNAL],
    ["NodeGroupDeleteNodes", Buffer.from([0x12, 0x10, 0x61]), status.INTERNAL],
    ["NodeGroupIncreaseSize", Buffer.from("not protobuf at all"), status.INTERNAL],
    ["NoSuchMethod", Buffer.alloc(0), status.UNIMPLEMENTED],
  ];
  for (const [method, request, code] of cases) {
    await expect(client.call(method, request), method).rejects.toMatchObject({ code });
    expect(await client.target("web")).toBe(1);
  }
  expect(azure.writes()).toEqual([]);
});
