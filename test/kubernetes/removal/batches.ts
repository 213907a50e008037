import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { removeNodes } from "@nodegroups/kubernetes";
import { drainAndRemove } from "@nodegroups/kubernetes/internal";
import { simulateAzure } from "@nodegroups/testing";
import { expect, onTestFinished, test } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { kinds } from "../../support/kinds.js";
import { proxied } from "../drain/site.js";
import { estate } from "./estate.js";

const ATTACHMENTS = "/apis/storage.k8s.io/v1/volumeattachments";

export function batches(plane: ControlPlane) {
  async function attach(nodeName: string, volume: string) {
    const spec = { attacher: "disk", nodeName, source: { persistentVolumeName: volume } };
    await plane.api.post(ATTACHMENTS, { metadata: { name: volume }, spec });
    const detach = () => plane.api.delete(`${ATTACHMENTS}/${volume}`).catch(() => {});
    onTestFinished(detach);
    return detach;
  }

  test("deletes each VM once its own node has drained, one drain at a time", async () => {
    const { nodes, remove, left, slowPod } = await estate(plane);
    const [first, second] = [await slowPod(nodes[0]), await slowPod(nodes[1])];
    const removal = remove(nodes, { ignoreMinSize: true });
    await first.evicted();
    await until("the empty node to go", () => left().length === 2);
    const waiting = await plane.api.get(`/api/v1/namespaces/default/pods/slow-${nodes[1]}`);
    expect([left(), waiting.metadata.deletionTimestamp]).toEqual([nodes.slice(0, 2), undefined]);
    await first.finish();
    await second.evicted();
    await until("the first node to go", () => left().length === 1);
    await second.finish();
    expect((await removal).nodes.map(({ name }) => name)).toEqual(nodes);
    expect(left()).toEqual([]);
  });

  async function scaleSetThatCancels() {
    const kind = kinds.find(({ name }) => name === "vmss-uniform");
    return estate(plane, { kind, behaviour: { operationMs: Infinity, preempts: "dropped" } });
  }

  test("sends one delete for nodes of a scale set that drain together", async () => {
    const { nodes, remove, left, group } = await scaleSetThatCancels();
    const result = await remove(nodes.slice(0, 2));
    group.finish();
    expect(result.nodes).toMatchObject([{ outcome: "removed" }, { outcome: "removed" }]);
    expect([group.writes.length, left()]).toEqual([1, [nodes[2]]]);
  });

  test.for(["runs on", "is sent again", "is left"])(
    "sends a second delete at once, and the first %s",
    async (how) => {
      const { nodes, provider, left, group, slowPod } = await scaleSetThatCancels();
      if (how === "runs on") group.behave({ preempts: false });
      const slow = await slowPod(nodes[1]);
      const [stopping, steps] = [new AbortController(), [] as string[]];
      const removal = drainAndRemove(
        plane.cluster,
        provider,
        nodes.slice(0, 2),
        { signal: stopping.signal },
        { onStep: (step) => steps.push(step) },
      );
      await until("the first delete", () => group.writes.length === 1);
      await slow.finish();
      if (how !== "runs on") {
        await until("the wait", () => steps.some((step) => step.includes("cancelled delete")));
        expect(group.writes).toHaveLength(2);
        if (how === "is left") stopping.abort();
        else group.finish();
      }
      const [first, second] = (await removal).removals.values();
      group.finish();
      expect([first!.outcome, second!.outcome, left()]).toEqual(
        how === "is left"
          ? ["unknown", "accepted", [nodes[0], nodes[2]]]
          : ["accepted", "accepted", [nodes[2]]],
      );
    },
  );

  test("drains as many at once as concurrency allows", async () => {
    const { nodes, remove, left, slowPod } = await estate(plane);
    const slow = [await slowPod(nodes[0]), await slowPod(nodes[1])];
    const removal = remove(nodes.slice(0, 2), { concurrency: 2 });
    for (const pod of slow) await pod.evicted();
    await slow[1].finish();
    await until("the second node to go", () => !left().includes(nodes[1]));
    await slow[0].finish();
    await removal;
    expect(left()).toEqual([nodes[2]]);
  });

  test.for([
    ["a DaemonSet of another API", { apiVersion: "apps.kruise.io/v1", kind: "DaemonSet" }, 1],
    ["a controller that bypasses the scheduler", { apiVersion: "a.io/v1", kind: "Pinned" }, 3],
  ] as const)("is not blocked by a pod that %s puts back", async ([, kind, evictions], context) => {
    const { nodes, provider } = await estate(plane);
    let made = 0;
    const owner = { ...kind, name: "agent" };
    const recreate = () => plane.kubelet.addPod(`agent-${made++}`, { node: nodes[0], owner });
    await recreate();
    const { cluster, matching } = await proxied(plane, context, async ({ url }) => {
      if (url.endsWith("/eviction")) await recreate();
    });
    const result = await removeNodes(cluster, provider, [nodes[0]], { ignoreDaemonSets: true });
    expect(result.nodes).toEqual([{ name: nodes[0], outcome: "removed" }]);
    expect(matching("/eviction")).toHaveLength(evictions);
  });

  test("waits for a volume to detach, but not for that of a pod that stays", async (context) => {
    const { nodes, provider, left } = await estate(plane);
    const detach = await attach(nodes[0], "data");
    await attach(nodes[0], "logs");
    await attach(nodes[1], "elsewhere");
    await plane.api.post("/api/v1/namespaces/default/persistentvolumeclaims", {
      metadata: { name: "logs" },
      spec: {
        volumeName: "logs",
        accessModes: ["ReadWriteOnce"],
        resources: { requests: { storage: "1Gi" } },
      },
    });
    await plane.kubelet.addPod("static", {
      node: nodes[0],
      annotations: { "kubernetes.io/config.mirror": "a" },
      spec: { volumes: [{ name: "a", persistentVolumeClaim: { claimName: "logs" } }] },
    });
    const { cluster, matching } = await proxied(plane, context);
    const removal = removeNodes(cluster, provider, [nodes[0]]);
    await until("a second look", () => matching(`${ATTACHMENTS}/data`).length > 1);
    expect(left()).toEqual(nodes);
    await detach();
    expect((await removal).nodes).toEqual([{ name: nodes[0], outcome: "removed" }]);
  });

  test("gives up on a volume in the end, and says so", async (context) => {
    const { nodes, remove, provider } = await estate(plane);
    await attach(nodes[0], "stuck");
    expect((await remove([nodes[0]], { volumeDetachTimeoutMs: 100 })).nodes).toMatchObject([
      { outcome: "removed", message: `${nodes[0]} still had stuck attached.` },
    ]);

    // Without the right to list attachments, the Node's own list serves.
    const volumesAttached = [{ name: "kubernetes.io/csi/disk^1", devicePath: "" }];
    await plane.api.patch(`/api/v1/nodes/${nodes[1]}/status`, { status: { volumesAttached } });
    const { cluster } = await proxied(
      plane,
      context,
      ({ url, reply }) => url.startsWith(ATTACHMENTS) && reply(403, { kind: "Status" }),
    );
    const result = await removeNodes(cluster, provider, [nodes[1]], { volumeDetachTimeoutMs: 100 });
    expect(result.nodes[0]!.message).toContain("disk^1 attached");
  });

  test.each([
    [false, ["nic", "os", "data"]],
    [true, ["data"]],
  ])("with deleteNicsAndOsDisk %s, lists what the cloud then leaves", async (along, names) => {
    const place = "/subscriptions/s/resourceGroups/nodes/providers";
    const disk = (name) => ({ managedDisk: { id: `${place}/Microsoft.Compute/disks/${name}` } });
    const properties = {
      networkProfile: {
        networkInterfaces: [{ id: `${place}/Microsoft.Network/networkInterfaces/nic` }],
      },
      storageProfile: { osDisk: disk("os"), dataDisks: [{ lun: 0, ...disk("data") }] },
    };
    const sim = await simulateAzure({
      vms: [{ name: "vm", tags: { poolName: "pool" }, body: { properties } }],
    });
    onTestFinished(() => sim.close());
    const provider = createProvider({
      clouds: [azure({ ...sim.options, env: {}, deleteNicsAndOsDisk: along })],
      nodes: ["0:3:pool"],
      allowWrites: ["pool"],
    });
    onTestFinished(() => provider.close());
    await plane.kubelet.addNode("vm", { providerID: sim.vms()[0]!.providerID });
    const forecast = await removeNodes(plane.cluster, provider, ["vm"], { dryRun: true });
    expect(sim.writes()).toEqual([]);
    const { nodes } = await removeNodes(plane.cluster, provider, ["vm"]);
    expect(nodes).toEqual(forecast.nodes);
    expect(nodes[0]!.leftBehind).toEqual(sim.resources().map(({ id }) => id));
    expect(nodes[0]!.leftBehind!.map((id) => id.split("/").at(-1))).toEqual(names);
  });
}
