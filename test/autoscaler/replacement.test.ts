import { describe, expect, it } from "vitest";
import { deploy } from "../kubernetes/replacement/workload.js";
import { until, useControlPlane } from "../support/control-plane.js";
import { rig } from "./rig.js";

describe.skipIf(!process.env.CLUSTER_AUTOSCALER)("the real autoscaler", () => {
  const controllers = ["deployment", "replicaset", "disruption"];
  const plane = useControlPlane({ scheduler: true, controllers });

  it("leaves the empty new nodes of a replacement alone", { timeout: 240_000 }, async (test) => {
    const flags = ["unneeded-time", "delay-after-add", "delay-after-delete"].map(
      (name) => `--scale-down-${name}=1s`,
    );
    const world = await rig(test, plane, [{ name: "web", size: 3 }], {
      flags: [...flags, "--unremovable-node-recheck-timeout=1s"],
    });
    const web = world.group("web");
    const old = web.vms().map(({ nodeName }) => nodeName);
    const pods = await deploy(plane, "web", 3, "1500m");
    await world.startServe();
    const autoscaler = world.startAutoscaler();
    await autoscaler.runLoops(2);
    web.changeModel({ image: "2.0.0" });

    // A budget that allows no eviction keeps the first new node empty for as long as we like.
    const budget = "/apis/policy/v1/namespaces/default/poddisruptionbudgets/web";
    await plane.api.patch(budget, { spec: { minAvailable: 3 } });
    const { ended, output } = world.command("replace-nodes", "--group=web", "--outdated", "-ojson");
    await until("the first drain", () => output.stderr.includes("is waiting"));
    const canary = web.vms()[3].nodeName;
    await autoscaler.runLoops(6);
    expect(web.vms().map(({ nodeName }) => nodeName)).toEqual([...old, canary]);
    expect(autoscaler.log()).toMatch(new RegExp(`${canary}.* no scale down`));
    await plane.api.patch(budget, { spec: { minAvailable: 2 } });

    const { status, stdout, stderr } = await ended;
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).nodes).toMatchObject(old.map(() => ({ outcome: "replaced" })));
    await pods.recovered();
    await autoscaler.runLoops(4);
    pods.stop();
    expect([pods.fewest(), web.size]).toEqual([2, 3]);
    expect(web.vms().filter(({ nodeName }) => old.includes(nodeName))).toEqual([]);
    expect(JSON.stringify(await plane.api.get("/api/v1/nodes"))).not.toMatch(
      /nodegroups\/|scale-down-disabled/,
    );

    // The same autoscaler does remove an empty node that nothing protects.
    web.resize(4);
    await until("a scale-down", () => web.vms().length === 3, 100_000);
  });
});
