import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { CHART } from "../deploy/helm.js";
import { KINDS } from "../grpc/support/clouds.js";
import { until, useControlPlane } from "../support/control-plane.js";
import { rig } from "./rig.js";

const binary = process.env.CLUSTER_AUTOSCALER;
if (!binary) {
  process.stderr.write(
    "Skipping the tests with the real Cluster Autoscaler. Set CLUSTER_AUTOSCALER to its binary.\n",
  );
}

const names = (group: any) => group.vms().map(({ nodeName }) => nodeName);

describe.skipIf(!binary)("the real Cluster Autoscaler", { timeout: 180_000 }, () => {
  const plane = useControlPlane({ scheduler: true, controllers: [] });

  beforeAll(async () => {
    const taints = [{ key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule" }];
    await plane.kubelet.addNode("control-plane", { taints });
  });

  it.for(KINDS)("wakes an empty %s for a pending pod", async (kind, test) => {
    const world = await rig(test, plane, [{ name: "web", kind, behaviour: { operationMs: 1500 } }]);
    await world.startServe();
    await world.addPod("app");
    const autoscaler = world.startAutoscaler();
    expect([await world.nodeOf("app")]).toEqual(names(world.group("web")));
    await autoscaler.runLoops(2);
    expect(world.group("web").writes).toMatchObject([{ from: 0, to: 1 }]);
  });

  it.for([
    ["vmss-uniform", "node-pool"],
    ["node-pool", "vmss-uniform"],
  ])(
    "falls back from a %s with no capacity to a %s within three timed loops",
    async (kinds, test) => {
      const world = await rig(
        test,
        plane,
        [
          { name: "cheap", kind: kinds[0], behaviour: { operationMs: 3000, launchFailure: {} } },
          { name: "spare", kind: kinds[1] },
        ],
        { flags: ["--scan-interval=10s"] },
      );
      await world.startServe();
      await world.addPod("app");
      const autoscaler = world.startAutoscaler();
      expect([await world.nodeOf("app")]).toEqual(names(world.group("spare")));

      const [first, second] = ["cheap", "spare"].map((name) =>
        autoscaler
          .loops()
          .findIndex((log) => log.includes(`group ${world.group(name).id} size to 1`)),
      );
      await test.annotate(`Loop ${first + 1} grew the first group, and ${second + 1} the second.`);
      expect(first).toBeGreaterThanOrEqual(0);
      expect(second - first).toBeOneOf([1, 2]);
      expect(autoscaler.log()).toContain("errorClass=OutOfResource");
      await until("the request to be withdrawn", () => world.group("cheap").size === 0);
    },
  );

  it.for([
    ["splits a scale-up between zones, given the chart's balancing labels", true, [2, 2]],
    ["leaves a zone empty without those labels", false, [4, 0]],
  ] as const)("%s", async ([, labelled, sizes], test) => {
    const { autoscaler: values } = parse(readFileSync(join(CHART, "values.yaml"), "utf8"));
    const ignored = values.balancingIgnoreLabels.map((key) => `--balancing-ignore-label=${key}`);
    const groups = ["1", "2"].map((zone) => ({
      name: `aks-zone${zone}-vmss`,
      zones: [zone],
      tags: { "aks-managed-poolName": `zone${zone}` },
    }));
    const world = await rig(test, plane, groups, {
      flags: ["--balance-similar-node-groups", ...(labelled ? ignored : [])],
    });
    await world.startServe();
    const pods = ["a", "b", "c", "d"];
    for (const name of pods) await world.addPod(name);
    const autoscaler = world.startAutoscaler();
    for (const name of pods) await world.nodeOf(name);
    await autoscaler.runLoops(2);
    expect(groups.map(({ name }) => world.group(name).size)).toEqual(sizes);
  });

  it.for(["vmss-uniform", "node-pool"])(
    "removes the idle node of a %s, and only that one",
    async (kind, test) => {
      const world = await rig(test, plane, [{ name: "web", kind, size: 3 }], {
        flags: ["--scale-down-unneeded-time=2s", "--scale-down-delay-after-add=0s"],
      });
      const web = world.group("web");
      const [oldest, idle, newest] = names(web);
      await world.addPod("one", oldest);
      await world.addPod("two", newest);
      await world.startServe();
      const autoscaler = world.startAutoscaler();
      await until("a removal", () => web.vms().length < 3);
      await autoscaler.runLoops(8);
      expect(names(web)).toEqual([oldest, newest]);
      expect(web.writes).toMatchObject([{ type: "delete", to: 2, vms: [{ nodeName: idle }] }]);
    },
  );

  it("never takes a Node for unregistered over the letter case of its providerID", async (test) => {
    const world = await rig(test, plane, [{ name: "web", size: 2 }], {
      spell: (id) => id.replace(/resourceGroups\/\w+/i, "resourcegroups/NoDeS"),
      // With so little patience, an instance taken for unregistered is deleted at once. The first
      // loop must come after the autoscaler has listed the Nodes.
      flags: ["--max-node-provision-time=8s", "--scan-interval=3s"],
    });
    const web = world.group("web");
    for (const [index, node] of names(web).entries()) await world.addPod(`app-${index}`, node);
    const server = await world.startServe();
    const autoscaler = world.startAutoscaler();
    await autoscaler.runLoops(4);
    await server.stop();
    await world.startServe();
    await autoscaler.runLoops(5);
    expect(autoscaler.log()).not.toContain("unregistered");

    await world.addPod("extra");
    await world.nodeOf("extra");
    await autoscaler.runLoops(6);
    // This Node joins within one loop, so the autoscaler may still hold a list with its placeholder.
    // It then deletes the placeholder, which must change nothing.
    expect(autoscaler.log()).not.toMatch(/unregistered node azure:/);
    expect(autoscaler.loops().slice(-2).join()).not.toContain("unregistered");
    expect(web.writes).toMatchObject([{ type: "resize", from: 2, to: 3 }]);
    expect(web.vms()).toHaveLength(3);
  });

  it.for(["vmss-uniform", "node-pool"])(
    "loses nothing when serve is killed while a %s grows",
    async (kind, test) => {
      const behaviour = { operationMs: Infinity, vmsAppear: "completed" };
      const groups = [{ name: "cheap", kind, behaviour }, { name: "spare" }];
      const world = await rig(test, plane, groups);
      const cheap = world.group("cheap");
      const server = await world.startServe();
      for (const name of ["one", "two"]) await world.addPod(name);
      const autoscaler = world.startAutoscaler();
      await until("the scale-up", () => cheap.size === 2);
      await autoscaler.runLoops(1);

      await server.stop();
      await autoscaler.runLoops(2);
      expect(autoscaler.loops().at(-2)).toContain("Failed to refresh cloud provider");
      await world.startServe();
      await until("a whole loop", () => !autoscaler.loops().at(-2)!.includes("Failed to refresh"));
      await autoscaler.runLoops(4);
      cheap.finish();

      const nodes = [await world.nodeOf("one"), await world.nodeOf("two")];
      await autoscaler.runLoops(3);
      expect(nodes.sort()).toEqual(names(cheap).sort());
      expect(cheap.writes.map(({ type }) => type)).not.toContain("delete");
      expect(cheap.size).toBe(2);
      expect(world.group("spare").writes).toEqual([]);
      expect(autoscaler.log()).not.toContain("Disabling scale-up");
    },
  );
});
