import { describe, expect, it } from "vitest";
import { until, useControlPlane } from "../support/control-plane.js";
import { rig } from "./rig.js";

const PODS = ["a", "b", "c", "d", "e", "f"];
const ROUNDS = 3;

describe.skipIf(!process.env.CLUSTER_AUTOSCALER)("parking under the real autoscaler", () => {
  const plane = useControlPlane({ scheduler: true, controllers: [] });
  const nodes = async () => (await plane.api.get("/api/v1/nodes")).items.length;

  it.for(["vmss-uniform", "vmss-flexible", "availability-set", "standalone"])(
    "takes a %s from eight nodes to two and back, with one scale-up for each demand",
    { timeout: 400_000 },
    async (kind, test) => {
      const world = await rig(
        test,
        plane,
        [{ name: "web", kind, size: 8, behaviour: { operationMs: 2500 } }],
        {
          flags: [
            "--scale-down-unneeded-time=4s",
            "--scale-down-delay-after-add=5s",
            "--node-delete-delay-after-taint=0s",
          ],
          serveFlags: ["--park=web=6", `--kubeconfig=${plane.kubeconfig}`],
        },
      );
      const web = world.group("web");
      const vms = web.vms();
      const count = (power: string) => web.vms().filter((vm) => vm.power === power).length;
      for (const [at, vm] of vms.slice(0, 2).entries())
        await world.addPod(`base-${at}`, vm.nodeName);
      await world.startServe();
      const autoscaler = world.startAutoscaler();
      // The bracket leaves out the Event that repeats the line.
      const scaleUps = () =>
        autoscaler.log().match(/] Scale-up: setting group \S+ size to \d+/g) ?? [];

      for (let round = 1; round <= ROUNDS; round++) {
        await until(
          "six parked VMs",
          async () => count("deallocated") === 6 && (await nodes()) === 2,
          90_000,
        );
        await autoscaler.runLoops(2);
        const pods = PODS.map((name) => `${name}-${round}`);
        await Promise.all(pods.map((name) => world.addPod(name)));
        for (const name of pods) await world.nodeOf(name);
        await autoscaler.runLoops(3);
        expect([count("running"), await nodes()]).toEqual([8, 8]);
        expect(scaleUps()).toEqual(Array(round).fill(expect.stringMatching(/size to 8$/)));
        for (const name of pods) {
          await plane.api.delete(`/api/v1/namespaces/default/pods/${name}`, {
            gracePeriodSeconds: 0,
          });
        }
      }

      expect(autoscaler.log()).not.toMatch(
        /Cluster is not ready for autoscaling|is not ready for scaleup|Disabling scale-up|Scale-up timed out/,
      );
      expect(web.vms().map(({ uid }) => uid)).toEqual(vms.map(({ uid }) => uid));
      expect(web.writes).toEqual([]);
    },
  );
});
