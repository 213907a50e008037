import type { Behaviour } from "@nodegroups/testing";
import { expect, it, vi } from "vitest";
import { until, useControlPlane } from "../support/control-plane.js";
import { ociCloud } from "./oci-cloud.js";
import { start } from "./run.js";

const plane = useControlPlane();
let pools = 0;

/** A pool of 3 VMs with a minimum of 1, each with a Node that runs one pod. */
async function estate(behaviour?: Behaviour) {
  const name = `pool${++pools}`;
  const { cloud, env, spec } = await ociCloud([
    { name, size: 3, tags: { on: "yes" }, behaviour },
    { name: `${name}-ignored`, size: 1 },
  ]);
  // Every simulator hands out the same OCIDs, so earlier Nodes would match these VMs too.
  await plane.api.delete("/api/v1/nodes");
  for (const { nodeName, providerID } of cloud.vms()) {
    await plane.kubelet.addNode(nodeName, { providerID });
    await plane.kubelet.addPod(`on-${nodeName}`, { node: nodeName });
  }
  const group = cloud.group(name);
  const command = (args: string[]) =>
    start([...args, ...spec, "--kubeconfig", plane.kubeconfig], { env });
  const nodes = group.vms().map(({ nodeName }) => nodeName) as [string, string, string];
  return {
    cloud,
    group,
    nodes,
    command,
    remove: (...args: string[]) => command(["delete-nodes", "-o", "json", ...args]).ended,
    left: () => group.vms().map(({ nodeName }) => nodeName),
  };
}

async function cordoned() {
  const { items } = await plane.api.get("/api/v1/nodes");
  return items
    .filter(({ spec }: any) => spec.unschedulable)
    .map(({ metadata }: any) => metadata.name);
}

async function podsOn(node: string) {
  return (await plane.api.get(`/api/v1/pods?fieldSelector=spec.nodeName=${node}`)).items;
}

it("resolves the cluster's own Nodes", async () => {
  const { group, nodes, command } = await estate();
  const found = (await command(["resolve", "-o", "json"]).ended).json();
  expect(found).toHaveLength(4);
  expect(found.filter((one: any) => one.group === group.id).map((one: any) => one.node)).toEqual(
    nodes,
  );
});

it("deletes a VM only after its pods have gone, whether named by Node or providerID", async () => {
  const { cloud, group, nodes, command, left } = await estate();
  const [first, second, third] = nodes;
  const slow = await plane.kubelet.addPod("slow", { node: first, stopMs: Infinity });
  const id = `oci://${group.vms()[1]!.instanceId}`;
  const { ended } = command(["delete-nodes", first, id, first, "--wait", "-o", "json"]);
  await vi.waitFor(
    () => expect(plane.kubelet.terminating.has(slow.metadata.uid)).toBe(true),
    30_000,
  );
  expect([await cordoned(), cloud.writes()]).toEqual([[first, second], []]);

  await plane.kubelet.finish(slow);
  const { status, json } = await ended;
  expect(json().nodes).toMatchObject([first, second].map((node) => ({ node, outcome: "deleted" })));
  expect([status, left(), group.size, await podsOn(second)]).toEqual([0, [third], 1, []]);
});

it("keeps what did not drain, and lifts only its own cordon", async () => {
  const { nodes, remove, left } = await estate();
  const [free, blocked, theirs] = nodes;
  for (const node of [blocked, theirs])
    await plane.kubelet.addPod(`bare-${node}`, { node, owner: null });
  await plane.api.patch(`/api/v1/nodes/${theirs}`, { spec: { unschedulable: true } });

  const { status, json } = await remove(...nodes, "--ignore-min-size", "--wait");
  expect(json().nodes).toMatchObject([
    { node: free, outcome: "deleted" },
    { node: blocked, outcome: "kept", reason: expect.stringContaining("--force") },
    { node: theirs, outcome: "kept" },
  ]);
  expect([status, left(), await cordoned()]).toEqual([1, [blocked, theirs], [free, theirs]]);
  expect((await remove(blocked, "--force")).status).toBe(0);
});

it("checks membership before it touches a node, and changes nothing in a dry run", async () => {
  const { cloud, nodes, remove } = await estate();
  const stranger = cloud.vms().at(-1)!.nodeName;
  for (const [args, message] of [
    [[nodes[0], stranger], "is in no node group"],
    [[nodes[0], "absent"], 'has no Node "absent"'],
  ] as const) {
    expect(await remove(...args)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(message),
    });
  }
  const planned = await remove(nodes[0], "--dry-run");
  expect(planned.json()).toMatchObject({
    nodes: [{ outcome: "planned" }],
    writes: [{ action: "remove" }],
  });
  expect([planned.status, cloud.writes(), await cordoned()]).toEqual([0, [], []]);
  expect(await podsOn(nodes[0])).toHaveLength(1);
});

it("checks the minimum before it touches a node", async () => {
  const { cloud, nodes, remove } = await estate();
  expect(await remove(...nodes)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/below its minimum of 1.*--ignore-min-size/),
  });
  expect([cloud.writes(), await cordoned()]).toEqual([[], []]);
  expect(await podsOn(nodes[0])).toHaveLength(1);
});

it("does not offer a healthy Node in place of a VM that never joined", async () => {
  const { group, nodes, remove } = await estate();
  await plane.api.delete(`/api/v1/nodes/${nodes[0]}`);
  const { status, stderr } = await remove(nodes[0]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(group.vms()[0]!.providerID)]);
  expect(stderr).not.toContain("nearest");
});

it("refuses a running VM that the cluster does not know, unless told not to drain", async () => {
  const { cloud, group, nodes, remove } = await estate();
  const { providerID } = group.vms()[0]!;
  await plane.api.delete(`/api/v1/nodes/${nodes[0]}`);
  expect(await remove(providerID)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--no-drain"),
  });
  expect(cloud.writes()).toEqual([]);

  expect((await remove(providerID, nodes[1], "--no-drain")).status).toBe(0);
  expect([group.size, await cordoned(), (await podsOn(nodes[1])).length]).toEqual([1, [], 1]);
});

it("keeps the node of a single-node cluster, whose drain is skipped", async () => {
  const { cloud, nodes, remove } = await estate();
  const annotations = { "machineconfiguration.openshift.io/controlPlaneTopology": "SingleReplica" };
  await plane.api.patch(`/api/v1/nodes/${nodes[0]}`, { metadata: { annotations } });
  const { status, json } = await remove(nodes[0]);
  expect(json().nodes).toMatchObject([
    { outcome: "kept", reason: expect.stringMatching(/SingleReplica.*--no-drain/) },
  ]);
  expect([status, cloud.writes(), await cordoned()]).toEqual([1, [], []]);
});

it("keeps a node that was uncordoned while it drained", async () => {
  const { nodes, remove, left } = await estate();
  const slow = await plane.kubelet.addPod("last", { node: nodes[0], stopMs: Infinity });
  const ended = remove(nodes[0], nodes[1], "--wait");
  await until("the drain", () => plane.kubelet.terminating.has(slow.metadata.uid));
  await plane.api.patch(`/api/v1/nodes/${nodes[0]}`, { spec: { unschedulable: null } });
  await plane.kubelet.finish(slow);
  const { status, json } = await ended;
  expect(json().nodes[0].reason).toContain("uncordoned");
  expect([status, left()]).toEqual([1, [nodes[0], nodes[2]]]);
});

it("keeps a protected or busy node unless its flags say otherwise", async () => {
  const { nodes, remove, left } = await estate();
  const annotations = { "cluster-autoscaler.kubernetes.io/safe-to-evict": "false" };
  await plane.kubelet.addPod("guarded", { node: nodes[0], annotations });
  const reason = async (...flags) => (await remove(nodes[0], ...flags)).json().nodes[0].reason;
  expect(await reason()).toContain("--ignore-protection");
  expect(await reason("--ignore-protection", "--only-if-empty")).toContain("is not empty");
  expect((await remove(nodes[0], "--no-drain", "--only-if-empty")).stderr).toContain("leave out");
  expect(left()).toEqual(nodes);
  expect(await reason("--ignore-protection", "--concurrency=2")).toBeUndefined();
  expect(left()).toEqual(nodes.slice(1));
});

it("deletes a VM that never joined by its own name, but only with --no-drain", async () => {
  const { group, remove, left, nodes } = await estate();
  group.resize(4);
  const { name } = group.vms()[3]!;
  expect((await remove(name)).stderr).toContain("add --no-drain");
  expect((await remove(`${name}.typo`, "--no-drain")).status).not.toBe(0);
  expect(left()).toHaveLength(4);
  expect([(await remove(name, "--no-drain")).status, left()]).toEqual([0, nodes]);
});

it("lifts its cordon from the part of a batch that the cloud refused", async () => {
  const { cloud, nodes, remove } = await estate();
  cloud.inject({ method: "DELETE", skip: 1, status: 403 });
  const { status, json } = await remove(nodes[0], nodes[1]);
  expect(json().nodes).toMatchObject([{ outcome: "accepted" }, { outcome: "kept" }]);
  expect([status, await cordoned()]).toEqual([1, [nodes[0]]]);
});

it("keeps its cordon when a delete fails late, since OKE will try again", async () => {
  const { nodes, remove, left } = await estate({ deletes: "fail" });
  const { status, json } = await remove(nodes[0], "--wait");
  expect([status, left(), await cordoned()]).toEqual([1, nodes, [nodes[0]]]);
  expect(json().nodes).toMatchObject([
    { outcome: "unknown", reason: expect.stringMatching(/try again/) },
  ]);
});

it("deletes nothing and lifts its cordons when it is interrupted", async () => {
  const { cloud, nodes, command } = await estate();
  const slow = await plane.kubelet.addPod("stuck", { node: nodes[1], stopMs: Infinity });
  const { ended, stop } = command(["delete-nodes", nodes[1], nodes[0]]);
  await vi.waitFor(
    () => expect(plane.kubelet.terminating.has(slow.metadata.uid)).toBe(true),
    30_000,
  );
  stop();
  expect([(await ended).status, cloud.writes(), await cordoned()]).toEqual([1, [], []]);
});

it("never sends a delete that was waiting for a busy pool when it was interrupted", async () => {
  const { group, nodes, command, left } = await estate({
    operationMs: Infinity,
    busyDuring: "any",
  });
  const { ended, stop, output } = command(["delete-nodes", nodes[0], nodes[1], "-o", "json"]);
  await until("the second delete to wait", () => output.stderr.includes("waiting to delete"));
  stop();
  const { status, json } = await ended;
  group.finish();
  expect(json().nodes).toMatchObject([
    { outcome: "accepted" },
    { outcome: "kept", reason: "Interrupted." },
  ]);
  expect([status, left(), await cordoned()]).toEqual([1, nodes.slice(1), [nodes[0]]]);
});
