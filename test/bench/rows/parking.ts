import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type SimulatedGroup, simulateAzure } from "@nodegroups/testing";
import { daemon, freePorts, until } from "../../support/control-plane/processes.js";
import {
  type ControlPlane,
  controlPlaneMissing,
  startControlPlane,
} from "../../support/control-plane/start.js";
import { Autoscaler } from "../autoscaler.js";
import { COMMAND, GUARD } from "../processes.js";
import { type Result, repeat, time, timed } from "../report.js";

/** A tenth of the least times in one public measurement on Azure: 171 s and 74 s. */
const [BOOT_MS, START_MS] = [17_100, 7400];
const MOST_SHARE_MS = 2000;
/** How many pods are pending at once, in turn. Each needs a node. */
const DEMANDS = [1, 6];
const SPARE = 7;
const PODS = "/api/v1/namespaces/default/pods";
const NODES = "/api/v1/nodes";

/** Plays the kubelets, until `count` more VMs run and have each registered a Ready Node. */
async function register(plane: ControlPlane, group: SimulatedGroup, count: number): Promise<void> {
  const { items } = await plane.api.get(NODES);
  const joined = new Set<string>(items.map((node: any) => node.metadata.name));
  const [goal, deadline] = [joined.size + count, performance.now() + 120_000];
  const added: Promise<unknown>[] = [];
  while (joined.size < goal) {
    if (performance.now() > deadline) throw new Error("The VMs did not come.");
    await sleep(10);
    for (const { state, power, nodeName, providerID } of group.vms()) {
      if (state !== "ready" || power !== "running" || joined.has(nodeName)) continue;
      joined.add(nodeName);
      const capacity = { cpu: "2", memory: "8Gi", pods: "110" };
      added.push(plane.kubelet.addNode(nodeName, { providerID, capacity }));
    }
  }
  await Promise.all(added);
}

/** Scales a group down to nothing, and gives the time to meet each demand from there. */
async function run(plane: ControlPlane, parks: boolean): Promise<number[]> {
  const { api, kubelet } = plane;
  const sim = await simulateAzure({ latencyMs: 50, throttle: true });
  const group = sim.addGroup({ name: "web", size: SPARE, behaviour: { operationMs: 1000 } });
  const dir = await mkdtemp(join(plane.dir, "parking-"));
  const [port, health] = (await freePorts(2)) as [number, number];
  const flags = [
    `--address=127.0.0.1:${port}`,
    `--health-address=127.0.0.1:${health}`,
    `--kubeconfig=${plane.kubeconfig}`,
    `--journal=configmap:default/journal-${port}`,
    "--nodes=0:10:web",
    ...(parks ? [`--park=web=${SPARE}`] : []),
  ];
  const env = { PATH: process.env.PATH, HOME: dir, ...(await sim.environment(dir)) };
  const serve = daemon(process.execPath, [...GUARD, COMMAND, "serve", ...flags], env);
  try {
    await register(plane, group, SPARE);
    await until("serve", async () => {
      serve.check();
      return (await fetch(`http://127.0.0.1:${health}/readyz`).catch(() => {}))?.ok;
    });
    using autoscaler = new Autoscaler(port);
    const nodes = async (): Promise<object[]> =>
      (await api.get(NODES)).items.map(({ metadata, spec }: any) => ({ ...metadata, ...spec }));
    await autoscaler.call("NodeGroupDeleteNodes", { id: "web", nodes: await nodes() });
    await until("the scale-down", () => group.vms().every((vm) => vm.power === "deallocated"));
    // The cloud controller deletes the Node of a VM that is gone, and `serve` that of a parked one.
    if (!parks) await api.delete(NODES);
    await until("the Nodes to go", async () => (await nodes()).length === 0);
    await sleep(5000);
    group.behave({ operationMs: BOOT_MS, startMs: START_MS });

    const pods = async (): Promise<any[]> => (await api.get(PODS)).items;
    const isRefused = ({ status }: any): boolean =>
      status.conditions?.some(({ reason }: any) => reason === "Unschedulable");
    const times = await repeat(DEMANDS.length, async (round) => {
      const delta = DEMANDS[round]!;
      const ms = await timed(async () => {
        await repeat(delta, (n) =>
          kubelet.addPod(`app-${round}-${n}`, { requests: { cpu: "1500m" } }),
        );
        await until("pending pods", async () => (await pods()).filter(isRefused).length === delta);
        await autoscaler.loop(await nodes());
        await autoscaler.call("NodeGroupIncreaseSize", { id: "web", delta });
        await register(plane, group, delta);
      });
      await until("the pods", async () => (await pods()).every(({ spec }) => spec.nodeName));
      return ms;
    });
    const grew = group.writes.some(({ type }) => type === "resize");
    if (grew === parks) throw new Error("The nodes did not come the way that was to be timed.");
    return times;
  } finally {
    await serve.stop();
    await sim.close();
    await api.delete(PODS, { gracePeriodSeconds: 0 });
    await api.delete(NODES);
  }
}

export async function* parking(): AsyncIterable<Result> {
  const missing = controlPlaneMissing();
  if (missing) {
    yield { what: "skipped", measured: missing };
    return;
  }
  const plane = await startControlPlane({ scheduler: true });
  try {
    for (const parks of [true, false]) {
      const [cloudMs, work] = parks ? [START_MS, "start"] : [BOOT_MS, "boot"];
      for (const [round, ms] of (await run(plane, parks)).entries()) {
        yield {
          what: `${parks ? "Parked" : "New"} VMs, ${DEMANDS[round]} at once`,
          measured: `${time(ms)}: the simulator's ${work} of ${time(cloudMs)}, and ${time(ms - cloudMs)}`,
          target: `under ${time(MOST_SHARE_MS)} of our own`,
          met: ms - cloudMs < MOST_SHARE_MS,
        };
      }
    }
  } finally {
    await plane.stop();
  }
}
