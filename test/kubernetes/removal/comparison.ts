import { compareNodes } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import type { ControlPlane } from "../../support/control-plane.js";
import { kinds } from "../../support/kinds.js";
import { estate } from "./estate.js";

const NOTHING = { vmsWithoutNode: [], nodesWithoutVm: [], mismatched: [] };

export function comparison(plane: ControlPlane) {
  const compare = (provider, options = { joinTimeMs: 0 }) =>
    compareNodes(plane.cluster, provider, options);
  async function rejoin(name, options) {
    await plane.api.delete(`/api/v1/nodes/${name}`);
    await plane.kubelet.addNode(options.name ?? name, options);
  }

  test.each(kinds.filter(({ http }) => http))("finds each difference: $name", async (kind) => {
    const { vms, nodes, provider, newProvider } = await estate(plane, { kind });
    await plane.kubelet.addNode("stranger", { providerID: "kind://stranger" });
    expect(await compare(provider)).toEqual(NOTHING);

    const { id: group } = provider.nodeGroups()[0];
    const ids = vms.map(({ providerID }) => provider.resolve(providerID).instance.id);
    await plane.api.delete(`/api/v1/nodes/${nodes[0]}`);
    vms[1].evict();
    await rejoin(nodes[2], {});
    expect(await compare(provider)).toEqual({
      vmsWithoutNode: [{ group, id: ids[0] }],
      nodesWithoutVm: [{ group, name: nodes[1] }],
      mismatched: [{ group, name: nodes[2], id: ids[2] }],
    });
    expect((await compare(newProvider())).nodesWithoutVm).toMatchObject([{ name: nodes[1] }]);
  });

  test("gives a VM time to join, and passes over those that failed or are leaving", async () => {
    const { vms, nodes, group, provider } = await estate(plane);
    for (const node of nodes.slice(0, 2)) await plane.api.delete(`/api/v1/nodes/${node}`);
    vms[1].set({ state: "deleting" });
    group.behave({ launchFailure: { leavesFailed: true } });
    await provider.refresh();
    await provider.nodeGroups()[0].increaseSize(1);
    expect(await compareNodes(plane.cluster, provider)).toEqual(NOTHING);
    expect((await compare(provider)).vmsWithoutNode).toEqual([
      { group: "web", id: vms[0].providerID },
    ]);
  });

  test("sees swapped providerIDs, and takes no stranger for a VM that has its Node", async () => {
    const { vms, nodes, provider } = await estate(plane);
    await rejoin(nodes[0], { providerID: vms[1].providerID });
    await rejoin(nodes[1], { providerID: vms[0].providerID });
    await plane.kubelet.addNode(`${nodes[2]}.elsewhere.test`, { providerID: "kind://a" });
    const mismatched = [0, 1].map((at) => ({
      group: "web",
      name: nodes[at],
      id: vms[at].providerID,
    }));
    expect(await compare(provider)).toEqual({ ...NOTHING, mismatched });
  });

  test("knows a Node by its instance annotation, and any spelling of a providerID", async () => {
    const { vms, nodes, group, provider } = await estate(plane, { kind: kinds.at(-1) });
    const annotations = { "oci.oraclecloud.com/instance-id": vms[0].providerID };
    await rejoin(nodes[0], { name: "10.0.0.7", annotations });
    await rejoin(nodes[1], { providerID: `oci://${vms[1].providerID}` });
    const mismatched = [{ group: group.id, name: "10.0.0.7", id: vms[0].providerID }];
    expect(await compare(provider)).toEqual({ ...NOTHING, mismatched });
  });

  test("says so, and compares nothing, where the cloud cannot be read", async () => {
    const { nodes, stage, provider } = await estate(plane);
    await provider.refresh();
    await plane.api.delete(`/api/v1/nodes/${nodes[0]}`);
    stage.inject({ method: "GET", status: 403 });
    const found = await compare(provider);
    expect(found).toMatchObject(NOTHING);
    expect(found.problems?.[0]?.code).toBe("permission-denied");
  });
}
