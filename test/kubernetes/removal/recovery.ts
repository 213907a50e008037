import { removeNodes } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import { ociCloud } from "../../cli/oci-cloud.js";
import { run, spawnCli } from "../../cli/run.js";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { estate, inspect, MARK } from "./estate.js";

// Frozen: every later release must read these as they are.
const DRAINING =
  '{"v":1,"state":"draining","run":"0b0c7a1e-5f0e-4a55-9d0c-3f1f6a8e2b11","group":"web","providerID":"memory://web-0","expires":"2020-01-01T00:05:00.000Z"}';
const DELETING =
  '{"v":1,"state":"deleting","run":"0b0c7a1e-5f0e-4a55-9d0c-3f1f6a8e2b11","group":"web","providerID":"memory://web-0","expires":"2020-01-01T00:05:00.000Z"}';
const live = (mark: string) => mark.replace("2020", "2999");

export function recovery(plane: ControlPlane) {
  const leave = (mark: string) =>
    plane.api.patch("/api/v1/nodes/web-0?fieldManager=nodegroups-removal", {
      metadata: { annotations: { [MARK]: mark } },
      spec: { unschedulable: true },
    });

  /** The command in a process of its own, which `kill` ends without a chance to clean up. */
  async function doomed(count: number) {
    const { cloud, env, spec } = await ociCloud([{ name: "web", size: 4, tags: { on: "yes" } }]);
    const nodes = cloud.vms().map(({ nodeName }) => nodeName);
    for (const { nodeName, providerID } of cloud.vms()) {
      await plane.kubelet.addNode(nodeName, { providerID });
    }
    const flags = [...spec, "--kubeconfig", plane.kubeconfig, "-o", "json"];
    const args = ["delete-nodes", ...nodes.slice(0, count), ...flags];
    return {
      ...inspect(plane),
      cloud,
      nodes,
      async killWhen(moment: () => Promise<unknown>) {
        const { child, ended } = spawnCli(args, { env });
        await moment();
        child.kill("SIGKILL");
        await ended;
      },
      again: async () => (await run(args, { env })).json().nodes.map(({ outcome }) => outcome),
    };
  }

  test("the next run finishes or undoes the drains of a killed one", async () => {
    const { cloud, nodes, killWhen, again, slowPod, setCordon, cordoned } = await doomed(3);
    const slow = await slowPod(nodes[0]);
    await setCordon(nodes[2], true);
    for (const node of nodes.slice(1, 3)) await plane.kubelet.addPod(node, { node, owner: null });
    await killWhen(slow.evicted);
    expect([await cordoned(), cloud.writes()]).toEqual([nodes.slice(0, 3), []]);

    await slow.finish();
    expect(await again()).toEqual(["accepted", "kept", "kept"]);
    expect([await cordoned(), cloud.vms().length]).toEqual([[nodes[0], nodes[2]], 3]);
  });

  test("the next run finds that a killed one's delete landed", async () => {
    const { cloud, killWhen, again } = await doomed(1);
    cloud.inject({ method: "DELETE", effect: "hang", applied: true, times: 1 });
    await killWhen(() => until("the delete", () => cloud.vms().length === 3));
    expect(await again()).toEqual(["deleted"]);
    expect(cloud.group("web").writes).toHaveLength(1);
  });

  test.each([
    ["an abandoned drain", DRAINING, []],
    ["a delete that never landed", DELETING, []],
    ["a live drain", live(DRAINING), ["web-0"]],
    ["a delete that may yet land", live(DELETING), ["web-0"]],
    ["a later version's mark", DRAINING.replace('"v":1', '"v":2'), ["web-0"]],
    ["a damaged mark", DRAINING.slice(0, -9), ["web-0"]],
  ])("a run on no nodes meets %s", async (_, mark, expected) => {
    const { remove, cordoned, marked, events } = await estate(plane);
    await leave(mark);
    await remove([], { dryRun: true });
    expect(await cordoned()).toEqual(["web-0"]);
    await remove([]);
    expect([await cordoned(), await marked()]).toEqual([expected, expected]);
    expect(await events("web-0")).toEqual(expected.length ? [] : ["RemovalUndone"]);
  });

  test("a person's later cordon outlasts the mark", async () => {
    const { remove, cordoned, marked, setCordon } = await estate(plane);
    await leave(DRAINING);
    await setCordon("web-0", false);
    await setCordon("web-0", true);
    await remove([]);
    expect([await cordoned(), await marked()]).toEqual([["web-0"], []]);
  });

  test("a VM that is being deleted keeps its cordon, though memory shows it running", async () => {
    const { vms, provider, remove, cordoned } = await estate(plane);
    await provider.refresh();
    await leave(DELETING);
    vms[0].set({ state: "deleting" });
    await remove([]);
    expect(await cordoned()).toEqual(["web-0"]);
  });

  test("a delete that may yet land keeps its cordon through a blocked rerun", async () => {
    const { remove, cordoned } = await estate(plane);
    await leave(live(DELETING));
    await plane.kubelet.addPod("bare", { node: "web-0", owner: null });
    expect((await remove(["web-0"])).nodes[0].outcome).toBe("kept");
    expect(await cordoned()).toEqual(["web-0"]);
  });

  test("a rerun that is refused undoes the drain that it cannot finish", async () => {
    const { newProvider, cordoned } = await estate(plane);
    await leave(live(DRAINING));
    const rerun = removeNodes(plane.cluster, newProvider(), ["web-0", "absent"]);
    await expect(rerun).rejects.toMatchObject({ code: "not-found" });
    expect(await cordoned()).toEqual([]);
  });
}
