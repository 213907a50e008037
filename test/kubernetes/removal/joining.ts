import { waitForNodes } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { kinds } from "../../support/kinds.js";
import { proxied } from "../drain/site.js";
import { estate } from "./estate.js";

const UNINITIALIZED = {
  key: "node.cloudprovider.kubernetes.io/uninitialized",
  effect: "NoSchedule",
};

export function joining(plane: ControlPlane) {
  test.for([
    ["vmss-uniform", (id) => id.toUpperCase().replace("AZURE", "azure"), true],
    ["node-pool", (id) => `oci://${id.replace("oci://", "")}`, false],
  ] as const)(
    "follows a %s's Node until it takes pods",
    async ([name, respell, mayWatch], context) => {
      const { group, provider } = await estate(plane, {
        kind: kinds.find((one) => one.name === name),
      });
      group.resize(4);
      await provider.refresh();
      const instances = provider.nodeGroups()[0]!.instances();
      const { cluster } = await proxied(
        plane,
        context,
        ({ url, reply }) => !mayWatch && url.includes("watch=true") && reply(403, {}),
      );
      const counts: number[] = [];
      const waiting = waitForNodes(
        cluster,
        provider,
        instances.map((instance) => ({ group: group.id, instance })),
        { onProgress: ({ ready }) => counts.push(ready.length) },
      );
      await until("the first look", () => counts.length);
      const providerID = respell(group.vms()[3]!.providerID);
      await plane.kubelet.addNode("new", { providerID, taints: [UNINITIALIZED] });
      const { id } = provider.resolve(providerID).instance;
      expect((await waitForNodes(cluster, provider, [id], { timeoutMs: 0 })).late).toEqual([id]);
      await plane.api.patch("/api/v1/nodes/new", { spec: { taints: null } });
      const { ready, late } = await waiting;
      expect([ready.map((one) => one.id), late]).toEqual([instances.map((one) => one.id), []]);
      expect([ready.find((one) => one.id === id)!.name, counts]).toEqual(["new", [3, 4]]);
    },
  );

  test("names what is late, and does not wait for a VM that failed", async () => {
    const { vms, nodes, provider } = await estate(plane);
    const ids = vms.map(({ providerID }) => providerID);
    await plane.kubelet.setReady(nodes[1], "False");
    await plane.api.delete(`/api/v1/nodes/${nodes[2]}`);
    expect(await waitForNodes(plane.cluster, provider, ids, { timeoutMs: 300 })).toEqual({
      ready: [{ id: ids[0], name: nodes[0] }],
      late: ids.slice(1),
    });
    const failed: any = { id: ids[2], state: "creating", error: { code: "AllocationFailed" } };
    expect((await waitForNodes(plane.cluster, provider, [ids[0], failed])).late).toEqual([ids[2]]);
  });

  test("rejects for bad input, a missing right and a cancel", async (context) => {
    const { provider } = await estate(plane);
    for (const bad of ["id", [7], [null]] as any[]) {
      await expect(waitForNodes(plane.cluster, provider, bad)).rejects.toThrow("list of instances");
    }
    const { cluster } = await proxied(plane, context, ({ reply }) =>
      reply(403, { kind: "Status" }),
    );
    await expect(waitForNodes(cluster, provider, ["a"])).rejects.toMatchObject({ status: 403 });
    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort("enough") };
    await expect(waitForNodes(plane.cluster, provider, ["a"], options)).rejects.toBe("enough");
  });
}
