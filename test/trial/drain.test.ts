import { simulateOci } from "@nodegroups/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { run, scratch } from "../cli/run.js";
import { addNode } from "../lifecycle/fixtures.js";
import { podPath, useControlPlane } from "../support/control-plane.js";
import { TAGGED } from "./rig.js";

const plane = useControlPlane({ controllers: [] });

async function pool() {
  const behaviour = { operationMs: Infinity };
  const sim = await simulateOci({ groups: [{ name: "spare", tags: TAGGED, behaviour }] });
  onTestFinished(() => sim.close());
  const group = sim.group("spare");
  const env = await sim.environment(scratch());
  return { sim, group, trial: (...flags) => run(["trial", group.id, ...flags], { env }) };
}

/** The second VM joins the cluster and takes a pod while the first is still being launched. */
async function joined(podOptions) {
  const { group, trial } = await pool();
  const stranger = await addNode(plane);
  const ended = trial("--kubeconfig", plane.kubeconfig);
  await vi.waitFor(() => expect(group.vms()).toHaveLength(2), 50_000);
  const node = await addNode(plane, { providerID: group.vms()[1]!.providerID });
  onTestFinished(() => plane.api.delete(node.path));
  const pod = await node.addPod("app", podOptions);
  group.behave({ operationMs: 0 });
  group.finish();
  return { ...(await ended), group, node, pod, stranger };
}

test("a VM that has joined is drained before it is deleted", async () => {
  const { status, stderr, group, node, pod, stranger } = await joined({});
  expect([status, group.vms()], stderr).toEqual([0, []]);
  expect(await plane.api.get(podPath(pod))).toBeUndefined();
  expect([await node.cordoned(), await stranger.cordoned()]).toEqual([true, false]);
});

test("a pod that may not be evicted keeps the VMs, which are named", async () => {
  const volumes = [{ name: "data", emptyDir: {} }];
  const { status, stdout, stderr, group, pod } = await joined({ spec: { volumes } });
  expect([status, group.size, group.vms().length]).toEqual([1, 2, 2]);
  expect(stderr).toContain(pod.metadata.name);
  expect(stdout).toContain(group.vms()[1]!.providerID);
});

test("with no cluster it writes nothing, and says what to give", async () => {
  const { sim, trial } = await pool();
  const { status, stderr } = await trial();
  expect([status, sim.writes()]).toEqual([2, []]);
  expect(stderr).toMatch(/--kubeconfig, or --no-drain/);
});
