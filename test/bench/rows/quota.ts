import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Simulator, simulateAzure, simulateOci } from "@nodegroups/testing";
import { type Daemon, daemon, freePorts, until } from "../../support/control-plane/processes.js";
import {
  type ControlPlane,
  controlPlaneMissing,
  startControlPlane,
} from "../../support/control-plane/start.js";
import { COMMAND, GUARD } from "../processes.js";
import { type Result, time } from "../report.js";

const NAMES = ["scarce1", "scarce2", "scarce3", "scarce4", "scarce5", "spare"];
const POD = "/api/v1/namespaces/default/pods/app";

/** Five groups of a family with no quota, and one of another. */
const CLOUDS: Record<string, () => Promise<Simulator>> = {
  Azure: () =>
    simulateAzure({
      latencyMs: 50,
      quotas: { standardDSv3Family: 0 },
      groups: NAMES.map((name) => ({
        name,
        vmSize: name === "spare" ? "Standard_D2s_v5" : "Standard_D2s_v3",
      })),
    }),
  OCI: () =>
    simulateOci({
      latencyMs: 50,
      limits: [{ name: "standard-e4-core-count", value: 0 }],
      groups: NAMES.map((name) => ({
        name,
        id: `ocid1.nodepool.oc1.phx.${name}`,
        shape: name === "spare" ? "VM.Standard3.Flex" : "VM.Standard.E4.Flex",
      })),
    }),
};

interface Run {
  /** Increases of groups that had no quota. */
  readonly refused: number;
  /** From the autoscaler's first write to its write to the right group. */
  readonly lostMs: number;
}

async function run(
  plane: ControlPlane,
  binary: string,
  start: () => Promise<Simulator>,
  flags: readonly string[],
): Promise<Run> {
  const sim = await start();
  const daemons: Daemon[] = [];
  try {
    const dir = await mkdtemp(join(plane.dir, "quota-"));
    const [port, health] = (await freePorts(2)).map((free) => `127.0.0.1:${free}`);
    const config = join(dir, "externalgrpc.yaml");
    await writeFile(config, `address: ${port}\n`);
    const bare = { PATH: process.env.PATH, HOME: dir };
    const nodes = sim.groups().map(({ id }) => `--nodes=0:10:${id}`);
    const serve = ["serve", `--address=${port}`, `--health-address=${health}`, ...nodes, ...flags];
    const env = { ...bare, ...(await sim.environment(dir)) };
    daemons.push(daemon(process.execPath, [...GUARD, COMMAND, ...serve], env));
    const soon = <T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> =>
      until(
        what,
        () => {
          for (const each of daemons) each.check();
          return check();
        },
        300_000,
      );
    await soon("serve", async () => (await fetch(`http://${health}/readyz`).catch(() => {}))?.ok);

    await plane.kubelet.addPod("app", { requests: { cpu: "1500m" } });
    const autoscaler = [
      "--cloud-provider=externalgrpc",
      `--cloud-config=${config}`,
      `--kubeconfig=${plane.kubeconfig}`,
      "--address=127.0.0.1:0",
      "--leader-elect=false",
      "--expander=priority",
    ];
    daemons.push(daemon(binary, autoscaler, bare));
    const right = await soon("the scale-up", () =>
      sim.writes().find(({ path }) => path.endsWith("spare")),
    );
    const tried = new Set(sim.writes().map(({ path }) => path));
    return { refused: tried.size - 1, lostMs: right.at - sim.writes()[0]!.at };
  } finally {
    await Promise.all(daemons.map((each) => each.stop()));
    await sim.close();
    await plane.api.delete(POD, { gracePeriodSeconds: 0 });
  }
}

export async function* quota(): AsyncIterable<Result> {
  const binary = process.env.CLUSTER_AUTOSCALER;
  const missing = controlPlaneMissing();
  if (missing || !binary) {
    yield { what: "skipped", measured: missing ?? "Set CLUSTER_AUTOSCALER to its binary." };
    return;
  }
  const plane = await startControlPlane({ scheduler: true, controllers: [] });
  try {
    const taints = [{ key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule" }];
    await plane.kubelet.addNode("control-plane", { taints });
    await plane.api.post("/api/v1/namespaces/kube-system/configmaps", {
      metadata: { name: "cluster-autoscaler-priority-expander" },
      data: { priorities: '20: ["scarce"]\n10: ["spare"]' },
    });
    for (const [cloud, start] of Object.entries(CLOUDS)) {
      for (const flags of [[], ["--no-headroom"]]) {
        const { refused, lostMs } = await run(plane, binary, start, flags);
        yield {
          what: [cloud, ...flags].join(", "),
          measured: `${refused} refused writes, ${time(lostMs)} lost`,
          ...(flags.length === 0 && { target: "none", met: refused === 0 }),
        };
      }
    }
  } finally {
    await plane.stop();
  }
}
