import { type ChildProcess, spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { safeRebootTime } from "@nodegroups/kubernetes";
import { simulateAzure } from "@nodegroups/testing";
import { until } from "../../support/control-plane/processes.js";
import {
  type ControlPlane,
  controlPlaneMissing,
  startControlPlane,
} from "../../support/control-plane/start.js";
import { COMMAND, GUARD, stop } from "../processes.js";
import { type Result, repeat, time, timed } from "../report.js";

const NODES = 5000;
const LOST = 3;
const GRACE_MS = 30_000;
const MOST_MB = 150;
const STATEFUL_SETS = "/apis/apps/v1/namespaces/default/statefulsets";
/** The DaemonSet controller builds the index of pods by node that eviction for taints reads. */
const CONTROLLERS = ["statefulset", "daemonset", "taint-eviction-controller", "podgc"];

/** What makes a real Node about 12 kB. */
function bulk(node: string): { labels: Record<string, string>; status: object } {
  const times = (length: number): number[] => Array.from({ length }, (_, n) => n);
  const image = (n: number): string => `registry.example.test/team/service-${n}`;
  return {
    labels: Object.fromEntries(times(30).map((n) => [`example.test/label-${n}`, node])),
    status: {
      images: times(50).map((n) => ({
        names: [`${image(n)}@sha256:${"0".repeat(64)}`, `${image(n)}:1.0.0`],
        sizeBytes: 100_000_000,
      })),
    },
  };
}

async function inBatches(count: number, work: (n: number) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < count; first += 50) {
    await Promise.all(Array.from({ length: 50 }, (_, n) => work(first + n)));
  }
}

/** Resolves to the path of its one pod, once that runs. */
async function addStatefulSet({ api }: ControlPlane, nodeName: string): Promise<string> {
  const labels = { app: nodeName };
  const pod = { nodeName, containers: [{ name: "db", image: "db" }] };
  await api.post(STATEFUL_SETS, {
    metadata: { name: nodeName },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } },
  });
  const path = `/api/v1/namespaces/default/pods/${nodeName}-0`;
  await until("the pod", async () => (await api.get(path))?.status.phase === "Running");
  return path;
}

async function peakMegabytes({ pid }: ChildProcess): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, "utf8");
  return (Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024) / 1e6;
}

async function* measure(plane: ControlPlane): AsyncIterable<Result> {
  const { api, kubelet } = plane;
  const cloud = await simulateAzure({ groups: [{ name: "db", size: LOST }] });
  const vms = cloud.group("db").vms();
  await inBatches(NODES, (n) =>
    kubelet.addNode(`node-${n}`, { providerID: vms[n]?.providerID, ...bulk(`node-${n}`) }),
  );
  const pods = await repeat(LOST, (n) => addStatefulSet(plane, `node-${n}`));
  const flags = ["--kubeconfig", plane.kubeconfig, "--health-address=127.0.0.1:0"];
  const controller = spawn(process.execPath, [...GUARD, COMMAND, "fence-controller", ...flags], {
    env: await cloud.environment(plane.dir),
    stdio: ["ignore", "ignore", "pipe"],
  });
  try {
    let log = "";
    controller.stderr.on("data", (chunk) => (log += chunk));
    const [, port] = await until("the health port", () => /"port":(\d+)/.exec(log));
    await until("the list", async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).ok);
    await inBatches(NODES, (n) => kubelet.setReady(`node-${n}`, "True"));
    const calls = cloud.calls.length;
    yield {
      what: "cloud calls while healthy",
      measured: `${calls}`,
      target: "0",
      met: calls === 0,
    };

    const lose = async (path: string, n: number): Promise<number> => {
      // Kubernetes sweeps pods every 20 s, so the losses fall on different parts of that cycle.
      await sleep(n * 7000);
      const { uid } = (await api.get(path)).metadata;
      vms[n]!.set({ power: "stopped" });
      await kubelet.setReady(`node-${n}`, "Unknown");
      const gone = async () => (await api.get(path))?.metadata.uid !== uid;
      return timed(() => until("the pod to go", gone, 120_000));
    };
    const worst = Math.max(...(await Promise.all(pods.map(lose))));
    const safe = safeRebootTime({ workers: NODES }).effectiveSeconds;
    yield {
      what: `not Ready to pod gone, worst of ${LOST}`,
      measured: `${time(worst)} against a safe reboot time of ${safe} s`,
      target: `${GRACE_MS / 1000} s of grace + 10 s`,
      met: worst < GRACE_MS + 10_000,
    };
    if (process.platform !== "linux") return;
    const peak = await peakMegabytes(controller);
    const measured = `${peak.toFixed(0)} MB`;
    yield { what: "peak resident memory", measured, target: `${MOST_MB} MB`, met: peak < MOST_MB };
  } finally {
    await stop(controller);
    await cloud.close();
  }
}

export async function* fencing(): AsyncIterable<Result> {
  const missing = controlPlaneMissing();
  if (missing) {
    yield { what: "skipped", measured: missing };
    return;
  }
  const plane = await startControlPlane({ controllers: CONTROLLERS });
  try {
    yield* measure(plane);
  } finally {
    await plane.stop();
  }
}
