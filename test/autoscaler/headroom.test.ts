import { beforeAll, describe, expect, it } from "vitest";
import { until, useControlPlane } from "../support/control-plane.js";
import { rig } from "./rig.js";

type World = Awaited<ReturnType<typeof rig>>;

/** Two sizes of two CPUs on each cloud. The first has its quota set, and costs less on OCI. */
const CLOUDS = [
  {
    kind: "vmss-uniform",
    pool: (name: string, { plenty = false, zone = 1 } = {}) => ({
      name,
      vmSize: plenty ? "Standard_D2s_v5" : "Standard_D2s_v3",
      zones: [`${zone}`],
    }),
    allow: (world: World, nodes: number) =>
      world.azure.setQuotas({ standardDSv3Family: 2 * nodes }),
    stockOut: { code: "ZonalAllocationFailed" },
    dear: { vmSize: "Standard_D2s_v3" },
    cheap: { vmSize: "Standard_D2s_v3", spot: true },
  },
  {
    kind: "node-pool",
    pool: (name: string, { plenty = false, zone = 1 } = {}) => ({
      name,
      kind: "node-pool",
      id: `ocid1.nodepool.oc1.phx.${name}`,
      shape: plenty ? "VM.Standard3.Flex" : "VM.Standard.E4.Flex",
      availabilityDomains: [`Sims:PHX-AD-${zone}`],
    }),
    allow: (world: World, value: number) =>
      world.oci.setLimits([{ name: "standard-e4-core-count", value }]),
    stockOut: { leavesFailed: true },
    dear: { shape: "VM.Standard3.Flex" },
    cheap: { shape: "VM.Standard.E4.Flex" },
  },
];

const sent = ({ azure, oci }: World) => [...azure.writes(), ...oci.writes()];

// The autoscaler prefers the first group, and any whose id starts with that one's.
describe.skipIf(!process.env.CLUSTER_AUTOSCALER)(
  "the real autoscaler",
  { timeout: 240_000 },
  () => {
    const plane = useControlPlane({ scheduler: true, controllers: [] });

    beforeAll(async () => {
      const taints = [{ key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule" }];
      await plane.kubelet.addNode("control-plane", { taints });
    });

    async function start(world: World, pods: readonly string[]) {
      const server = await world.startServe();
      for (const name of pods) await world.addPod(name);
      await until("the pods to be found unschedulable", async () => {
        const { items } = await plane.api.get("/api/v1/namespaces/default/pods");
        return items.every(({ status }) => status.conditions?.length > 0);
      });
      return { server, autoscaler: world.startAutoscaler() };
    }

    describe.for(CLOUDS)("on a $kind", ({ pool, allow, stockOut, dear, cheap }) => {
      it("passes over five groups that are out of quota, with no refused write", async (test) => {
        const scarce = ["", 2, 3, 4, 5].map((n) => pool(`scarce${n}`));
        const world = await rig(test, plane, [...scarce, pool("spare", { plenty: true })]);
        allow(world, 0);
        const { server, autoscaler } = await start(world, ["app"]);
        expect(await world.nodeOf("app")).toBe(world.group("spare").vms()[0].nodeName);
        await autoscaler.runLoops(2);
        expect(sent(world)).toHaveLength(1);
        const tries = autoscaler.loops().filter((log) => log.includes("is unschedulable"));
        expect(tries[0]).toContain(`group ${world.group("spare").id} size to 1`);
        expect(server.output().match(/cannot grow/g)).toHaveLength(5);
      });

      it("takes the 3 of 10 nodes that quota allows, and the rest elsewhere", async (test) => {
        const groups = [pool("scarce"), pool("scarce2"), pool("spare", { plenty: true })];
        const world = await rig(test, plane, groups);
        allow(world, 3);
        const pods = Array.from({ length: 10 }, (_, n) => `app-${n}`);
        const { autoscaler } = await start(world, pods);
        for (const name of pods) await world.nodeOf(name);
        await autoscaler.runLoops(2);
        const [one, other, spare] = groups.map(({ name }) => world.group(name).size);
        expect([[one, other].sort(), spare]).toEqual([[0, 3], 7]);
        // The autoscaler may take two steps to 7, so only the scarce groups' writes are counted.
        expect(sent(world).filter(({ path }) => path.includes("scarce"))).toHaveLength(1);
      });

      it("tries no like group in a zone after one stock-out there", async (test) => {
        const behaviour = { operationMs: 1500, launchFailure: stockOut };
        const near = ["", 2, 3].map((n) => ({ ...pool(`near${n}`), behaviour }));
        const world = await rig(test, plane, [...near, pool("far", { zone: 2 })]);
        await start(world, ["app"]);
        expect(await world.nodeOf("app")).toBe(world.group("far").vms()[0].nodeName);
        expect(near.filter(({ name }) => world.group(name).writes.length > 0)).toHaveLength(1);
      });

      it("scales up with the price expander, and then by the list's prices", async (test) => {
        const groups = [
          { ...pool("dear"), ...dear },
          { ...pool("cheap"), ...cheap },
        ];
        const world = await rig(test, plane, groups, { flags: ["--expander=price"] });
        const { autoscaler } = await start(world, ["first"]);
        await world.nodeOf("first");
        // The first choice was made on estimates, while the list was being read.
        await autoscaler.runLoops(3);
        for (const name of ["second", "third"]) {
          await world.addPod(name);
          expect(await world.nodeOf(name)).toContain("cheap");
        }
      });
    });
  },
);
