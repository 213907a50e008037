import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { simulateScheduledEvents } from "@nodegroups/testing";
import { until } from "../../support/control-plane/processes.js";
import {
  type ControlPlane,
  controlPlaneMissing,
  startControlPlane,
} from "../../support/control-plane/start.js";
import { COMMAND, GUARD, runNode, stop } from "../processes.js";
import { median, type Result, repeat, time, timed, times } from "../report.js";

const PODS = 110;
const VMS = "azure:///subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/virtualMachines";

async function* onControlPlane(
  run: (plane: ControlPlane) => Promise<Result>,
): AsyncIterable<Result> {
  const missing = controlPlaneMissing();
  if (missing) {
    yield { what: "skipped", measured: missing };
    return;
  }
  const plane = await startControlPlane();
  try {
    yield await run(plane);
  } finally {
    await plane.stop();
  }
}

async function addFullNode({ kubelet }: ControlPlane, node: string): Promise<void> {
  await kubelet.addNode(node, { providerID: `${VMS}/${node}` });
  const add = (_: unknown, n: number) => kubelet.addPod(`${node}-${n}`, { node, stopMs: 200 });
  await Promise.all(Array.from({ length: PODS }, add));
}

async function timeDrain(plane: ControlPlane, node: string, run: () => unknown): Promise<number> {
  await addFullNode(plane, node);
  const ms = await timed(run);
  const { items } = await plane.api.get(`/api/v1/pods?fieldSelector=spec.nodeName=${node}`);
  if (items.length > 0) throw new Error(`The drain of ${node} left ${items.length} pods.`);
  return ms;
}

export function drain(): AsyncIterable<Result> {
  return onControlPlane(async (plane) => {
    const runs = await repeat(5, (n) => {
      const args = [COMMAND, "drain", `ours-${n}`, "--kubeconfig", plane.kubeconfig];
      return timeDrain(plane, `ours-${n}`, () => runNode(args));
    });
    const ours = median(runs);
    const theirs = await timeDrain(plane, "theirs", () => plane.kubectl("drain", "theirs"));
    return {
      what: `${PODS} pods that stop in 200 ms`,
      measured: `${time(ours)} against ${time(theirs)}: ${times(theirs / ours)} faster`,
      target: "5x",
      met: theirs / ours >= 5,
    };
  });
}

/** Lists the event just after a poll has been answered, which is the worst moment. */
async function timeReaction(plane: ControlPlane, node: string): Promise<number> {
  await addFullNode(plane, node);
  const service = await simulateScheduledEvents();
  const flags = ["--node", node, "--endpoint", service.endpoint, "--kubeconfig", plane.kubeconfig];
  const args = [...GUARD, COMMAND, "termination-handler", ...flags];
  const handler = spawn(process.execPath, args, { env: {}, stdio: "ignore" });
  const soon = async (happened: () => boolean): Promise<void> => {
    for (const end = Date.now() + 30_000; !happened(); await sleep(2)) {
      if (Date.now() > end) throw new Error("The termination handler did not act.");
    }
  };
  try {
    await soon(() => service.calls.length === 2);
    await sleep(10);
    const { terminating } = plane.kubelet;
    const before = terminating.size;
    service.schedule({ type: "Preempt", resources: [node] });
    const ms = await timed(() => soon(() => terminating.size > before));
    await until("the drain", () => terminating.size === before + PODS);
    return ms;
  } finally {
    await stop(handler);
    await service.close();
  }
}

export function preempt(): AsyncIterable<Result> {
  return onControlPlane(async (plane) => {
    const worst = Math.max(...(await repeat(3, (n) => timeReaction(plane, `spot-${n}`))));
    const what = "listed just after a poll, worst of 3";
    return { what, measured: time(worst), target: "1.5 s", met: worst < 1500 };
  });
}
