import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, type TestContext } from "vitest";
import { BIN, spawnCli } from "../cli/run.js";
import { issue, writeTlsFiles } from "../grpc/support/certificates.js";
import { startClouds } from "../grpc/support/clouds.js";
import { daemon, freePorts } from "../support/control-plane/processes.js";
import { type ControlPlane, until } from "../support/control-plane.js";

const LOOPBACK_ONLY = new URL("../support/loopback-only.mjs", import.meta.url).href;
/** The 2 cores and 8 GiB of the default Azure size, so that all Nodes are alike. */
const SMALL = { ocpus: 1, memoryInGBs: 8 };
const CONFIG_MAPS = "/api/v1/namespaces/kube-system/configmaps";
const PRIORITIES = "cluster-autoscaler-priority-expander";
const LOOP = "Starting main loop";

/**
 * The log of each loop that the scan interval began. Newer releases also loop at once for a new pod,
 * and twice after a scale-up. Those loops take no time, so they count as part of the one before.
 */
function timedLoops(log: string): string[] {
  const parts = log.split(LOOP);
  const loops: string[] = [];
  for (const [index, part] of parts.slice(1).entries()) {
    const early = /loop triggered (immediately|by unschedulable)/.test(parts[index]);
    loops.push(`${(early && loops.pop()) || ""}${part}`);
  }
  return loops;
}

interface Options {
  /** For Cluster Autoscaler. A later flag beats an earlier one. */
  flags?: readonly string[];
  serveFlags?: readonly string[];
  /** For the autoscaler's cloud config, but for the address. */
  config?: object;
  /** How a VM's Node spells its providerID. */
  spell?(providerID: string): string;
}

/** Simulated clouds whose VMs join `plane`. The autoscaler prefers the first of the groups. */
export async function rig(
  test: TestContext,
  plane: ControlPlane,
  groups: readonly any[],
  { flags = [], serveFlags = [], config, spell = (id) => id }: Options = {},
) {
  const dir = await mkdtemp(join(plane.dir, "rig-"));
  const clouds = await startClouds(groups.map((group) => ({ shapeConfig: SMALL, ...group })));
  const [port, healthPort, metricsPort] = await freePorts(3);
  const authority = issue("authority");
  const [serverTls, clientTls] = await Promise.all(
    ["server", "client"].map((side) => writeTlsFiles(dir, side, issue(side, authority), authority)),
  );
  const cloudConfig = join(dir, "externalgrpc.yaml");
  await writeFile(
    cloudConfig,
    JSON.stringify({ ...config, address: `127.0.0.1:${port}`, ...clientTls }),
  );
  const vmTemplate = join(dir, "vm.json");
  // An empty standalone pool is discovered by its template's tags.
  const tags = { autoscale: "true" };
  await writeFile(vmTemplate, JSON.stringify({ ...clouds.azure.vmTemplate(), tags }));

  await plane.api.post(CONFIG_MAPS, {
    metadata: { name: PRIORITIES },
    data: { priorities: `20: ["${clouds.group(groups[0].name).id}"]\n10: [".*"]` },
  });

  const bare = { PATH: process.env.PATH, HOME: dir };
  const env = {
    ...bare,
    ...(await clouds.azure.environment(dir)),
    ...(await clouds.oci.environment(dir)),
  };
  const daemons: ReturnType<typeof daemon>[] = [];
  const run = (...args: Parameters<typeof daemon>) => daemons[daemons.push(daemon(...args)) - 1];

  const shared = [
    `--journal=${join(dir, "journal")}`,
    // A size is lowered only after two of these.
    "--settle-time=3s",
    ...clouds.specs.map((spec) => `--node-group-auto-discovery=${spec}`),
  ];

  async function startServe() {
    const server = run(
      process.execPath,
      [
        `--import=${LOOPBACK_ONLY}`,
        BIN,
        "serve",
        `--address=127.0.0.1:${port}`,
        `--health-address=127.0.0.1:${healthPort}`,
        ...shared,
        ...Object.entries(serverTls).map(([name, path]) => `--${name}=${path}`),
        ...groups
          .filter(({ kind }) => kind === "availability-set" || kind === "standalone")
          .map(({ name }) => `--vm-template=${name}=${vmTemplate}`),
        ...serveFlags,
      ],
      env,
    );
    await until("serve", async () => {
      server.check();
      return (await fetch(`http://127.0.0.1:${healthPort}/readyz`).catch(() => {}))?.ok;
    });
    return server;
  }

  /** It holds its Lease under its host's name, so each of several needs a `hostname` of its own. */
  function startAutoscaler(moreFlags: readonly string[] = [], hostname?: string) {
    const renamed = [
      "unshare",
      "--map-root-user",
      "--uts",
      "sh",
      "-c",
      'hostname "$0" && exec "$@"',
    ];
    const [program, ...before] = [
      ...(hostname ? [...renamed, hostname] : []),
      process.env.CLUSTER_AUTOSCALER!,
    ];
    const autoscaler = run(
      program,
      [
        ...before,
        "--cloud-provider=externalgrpc",
        `--cloud-config=${cloudConfig}`,
        `--kubeconfig=${plane.kubeconfig}`,
        // Its metrics are on every interface by default.
        `--address=127.0.0.1:${metricsPort}`,
        "--leader-elect=false",
        "--scan-interval=1s",
        "--kube-client-qps=200",
        "--kube-client-burst=200",
        "--expander=priority",
        "--v=4",
        ...flags,
        ...moreFlags,
      ],
      bare,
    );
    const loops = () => timedLoops(autoscaler.output());
    return {
      log: autoscaler.output,
      stop: autoscaler.stop,
      loops,
      async runLoops(count: number) {
        const goal = loops().length + count;
        await until(`${count} loops`, () => autoscaler.check() ?? loops().length > goal);
      },
    };
  }

  const joined = new Map<string, string>();
  /** The VMs whose kubelet runs. A kubelet registers only as it starts. */
  const booted = new Set<string>();
  const unlessGone = (error: any) => {
    if (error.status !== 404) throw error;
  };
  async function syncNodes() {
    const vms = clouds.groups().flatMap((group) => group.vms().map((vm) => ({ vm, group })));
    for (const { vm, group } of vms) {
      if (vm.power === "deallocated" && booted.delete(vm.uid)) {
        await plane.kubelet.setReady(vm.nodeName, "Unknown").catch(unlessGone);
      }
      if (vm.state !== "ready" || vm.power !== "running" || booted.has(vm.uid)) continue;
      booted.add(vm.uid);
      joined.set(vm.uid, vm.nodeName);
      await plane.kubelet.addNode(vm.nodeName, {
        providerID: spell(vm.providerID),
        labels: { group: group.name },
        capacity: { cpu: "2", memory: "8Gi", pods: "110" },
      });
    }
    for (const [uid, name] of joined) {
      if (vms.some(({ vm }) => vm.uid === uid)) continue;
      joined.delete(uid);
      await plane.api.delete(`/api/v1/nodes/${name}`).catch(unlessGone);
    }
  }
  await syncNodes();
  let ended = false;
  const syncing = (async () => {
    while (!ended) await sleep(100).then(syncNodes);
  })();

  test.onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") {
      for (const each of daemons) process.stderr.write(`${each.output().slice(-12_000)}\n`);
    }
    ended = true;
    await Promise.all([syncing, ...daemons.map((each) => each.stop())]);
    await clouds.close();
    await plane.api.delete("/api/v1/namespaces/default/pods", { gracePeriodSeconds: 0 });
    await plane.api.delete("/api/v1/nodes?labelSelector=group");
    await plane.api.delete(`${CONFIG_MAPS}/${PRIORITIES}`);
    expect(clouds.unnamedRemovals()).toEqual([]);
  });

  return {
    ...clouds,
    /** By the names that the chart gives them. */
    ports: { health: healthPort, metrics: metricsPort },
    startServe,
    /** One of our commands, on the same groups and journal as `serve`. */
    command: (...args: string[]) =>
      spawnCli([...args, ...shared, `--kubeconfig=${plane.kubeconfig}`], { env }),
    startAutoscaler,
    /** A pod that fills most of a node. */
    addPod: (name: string, node?: string) =>
      plane.kubelet.addPod(name, { node, requests: { cpu: "1500m" } }),
    nodeOf: (name: string): Promise<string> =>
      until(
        `a node for ${name}`,
        async () => (await plane.api.get(`/api/v1/namespaces/default/pods/${name}`)).spec.nodeName,
        100_000,
      ),
  };
}
