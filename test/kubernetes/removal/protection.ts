import { removeNodes } from "@nodegroups/kubernetes";
import { expect, test, vi } from "vitest";
import type { ControlPlane } from "../../support/control-plane.js";
import { proxied } from "../drain/site.js";
import { estate } from "./estate.js";

const DISABLED = { "cluster-autoscaler.kubernetes.io/scale-down-disabled": "true" };
const UNSAFE = { "cluster-autoscaler.kubernetes.io/safe-to-evict": "false" };
const AGENT = { apiVersion: "apps.kruise.io/v1alpha1", kind: "DaemonSet", name: "agent" };

export function protection(plane: ControlPlane) {
  const protect = (node) =>
    plane.api.patch(`/api/v1/nodes/${node}`, { metadata: { annotations: DISABLED } });

  test("keeps a protected node untouched, whatever the pod selector", async () => {
    const { nodes, remove, left, pods, events } = await estate(plane);
    await protect(nodes[0]);
    await plane.kubelet.addPod("db", { node: nodes[1], annotations: UNSAFE });
    await plane.kubelet.addPod("done", { node: nodes[2], annotations: UNSAFE, phase: "Succeeded" });
    await plane.kubelet.addPod("agent", { node: nodes[2], annotations: UNSAFE, owner: AGENT });
    const result = await remove(nodes, { ignoreMinSize: true, podSelector: "app=other" });
    expect(result.nodes).toMatchObject([
      { outcome: "kept", message: expect.stringMatching(/scale-down-disabled.*--ignore-prot/) },
      { outcome: "kept", message: expect.stringMatching(/default\/db.*safe-to-evict/) },
      { outcome: "removed" },
    ]);
    expect([left(), await pods()]).toEqual([nodes.slice(0, 2), 3]);
    expect([await events(nodes[0]), await events(nodes[1])]).toEqual([[], []]);
  });

  test.each([
    ["an annotation", protect],
    ["a pod", (node) => plane.kubelet.addPod("db", { node, annotations: UNSAFE })],
  ])("keeps a node that %s protects during its drain", async (_, change) => {
    const { nodes, remove, left, slowPod, cordoned } = await estate(plane);
    const slow = await slowPod(nodes[0]);
    const removal = remove([nodes[0]]);
    await slow.evicted();
    await change(nodes[0]);
    await slow.finish();
    expect((await removal).nodes[0].message).toContain("--ignore-protection");
    expect([left(), await cordoned()]).toEqual([nodes, []]);
  });

  test("with ignoreProtection, warns and goes on", async () => {
    const { nodes, remove, events } = await estate(plane);
    await protect(nodes[0]);
    await plane.kubelet.addPod("db", { node: nodes[0], annotations: UNSAFE });
    const logger = { debug() {}, info() {}, warn: vi.fn(), error() {} };
    expect((await remove([nodes[0]], { logger, ignoreProtection: true })).nodes).toMatchObject([
      {
        outcome: "removed",
        message: expect.stringMatching(/scale-down-disabled=true.*default\/db.*safe-to-evict/),
      },
    ]);
    expect(logger.warn).toHaveBeenCalledTimes(2);
    expect(await events(nodes[0])).toContain("RemovalOverridesProtection");
  });

  test("with onlyIfEmpty, leaves a busy node untouched", async () => {
    const { nodes, remove, events } = await estate(plane);
    await plane.kubelet.addPod("job", { node: nodes[0] });
    await plane.kubelet.addPod("done", { node: nodes[1], phase: "Succeeded" });
    await plane.kubelet.addPod("agent", { node: nodes[1], owner: AGENT });
    expect((await remove(nodes.slice(0, 2), { onlyIfEmpty: true })).nodes).toMatchObject([
      { outcome: "kept", message: `${nodes[0]} is not empty: it runs default/job.` },
      { outcome: "removed" },
    ]);
    expect(await events(nodes[0])).toEqual([]);
  });

  test.for([2, 3])(
    "with onlyIfEmpty, spares a pod that arrives at look %i",
    async (at, context) => {
      const { nodes, provider, cordoned } = await estate(plane);
      let looks = 0;
      const { cluster, matching } = await proxied(plane, context, async ({ url }) => {
        if (!url.startsWith("/api/v1/pods") || ++looks !== at) return;
        await plane.kubelet.addPod("job", { node: nodes[0] });
      });
      const result = await removeNodes(cluster, provider, [nodes[0]], { onlyIfEmpty: true });
      expect(result.nodes[0]!.message).toContain("not empty");
      expect([matching("/eviction"), await cordoned()]).toEqual([[], []]);
    },
  );
}
