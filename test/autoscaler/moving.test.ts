// Runs the migration guide's own commands and values. The binary may have no built-in provider, so
// the old autoscaler has a `serve` of its own, with another journal, and a pod that says otherwise.
import { execFile } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { root } from "../../scripts/workspace.mjs";
import { BIN, file, scratch } from "../cli/run.js";
import { runWorkload } from "../deploy/container.js";
import { helmMissing, IMAGE, useHelm } from "../deploy/helm.js";
import { freePorts } from "../support/control-plane/processes.js";
import { until, useControlPlane } from "../support/control-plane.js";
import { rig } from "./rig.js";

const GUIDE = readFileSync(join(root, "docs/moving-from-upstream.md"), "utf8");
const blocks = (language: string) =>
  [...GUIDE.matchAll(/```(\w+)\n(.*?)```/gs)].flatMap(([, is, text]) =>
    is === language ? text : [],
  );
const OLD = "/apis/apps/v1/namespaces/kube-system/deployments/cluster-autoscaler";
const NEW = "/apis/apps/v1/namespaces/nodegroups/deployments/nodegroups-autoscaler";
const LEASE = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases/cluster-autoscaler";

describe.skipIf(!process.env.CLUSTER_AUTOSCALER || helmMissing)("the migration guide", () => {
  const plane = useControlPlane({ scheduler: true, controllers: [] });
  const helm = useHelm(plane);

  /** A user's terminal, in a folder with the files that the guide names. */
  async function terminal({ ARM_SUBSCRIPTION_ID: subscriptionId, ...cloud }: any) {
    const cwd = scratch();
    symlinkSync(join(root, "examples"), join(cwd, "examples"));
    writeFileSync(join(cwd, "azure.json"), JSON.stringify({ subscriptionId }));
    writeFileSync(join(cwd, "my-values.yaml"), blocks("yaml")[0]);
    const programs = `
      nodegroups() { "${process.execPath}" --import "${root}/test/support/loopback-only.mjs" "${BIN}" "$@"; }
      helm() { command "${helm.program()}" "$@"; }`;
    const PATH = `${plane.bin}:${process.env.PATH}`;
    const env = {
      ...cloud,
      PATH,
      HOME: cwd,
      KUBECONFIG: plane.kubeconfig,
      IMAGE: IMAGE.repository,
    };
    const type = async (script: string) =>
      (await promisify(execFile)("sh", ["-ec", `${programs}\n${script}`], { cwd, env })).stdout;
    return { type, cloud };
  }

  /** Does the controllers' part: waits for one replica, has `start` run it, and reports it ready. */
  async function rollOut<T>(path: string, name: string, start: (deployment: any) => Promise<T>) {
    const deployment = await until(path, async () => {
      const found = await plane.api.get(path);
      return found?.spec.replicas === 1 && found;
    });
    const { namespace, generation: observedGeneration } = deployment.metadata;
    const { metadata, spec } = deployment.spec.template;
    await plane.api.post(`/api/v1/namespaces/${namespace}/pods`, {
      metadata: { ...metadata, name },
      spec: { ...spec, nodeName: "control-plane" },
    });
    const started = await start(deployment);
    const one = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
    await plane.api.patch(`${path}/status`, { status: { observedGeneration, ...one } });
    return started;
  }

  const leads = (name: string) =>
    until(name, async () => (await plane.api.get(LEASE))?.spec.holderIdentity === name);

  it("goes there and back, with one leader at a time", { timeout: 400_000 }, async (test) => {
    const taints = [{ key: "node-role.kubernetes.io/control-plane", effect: "NoSchedule" }];
    await plane.kubelet.addNode("control-plane", { taints });
    const world = await rig(test, plane, [{ name: "web" }, { name: "batch" }, { name: "spare" }], {
      flags: ["--leader-elect=true"],
    });
    const [compare, install, switchOver, verify, goBack, remove, ...unrun] = blocks("sh");
    expect(unrun).toEqual([]);
    const { type, cloud } = await terminal(await world.azure.environment(scratch()));
    const findings = async (script: string) =>
      JSON.parse(await type(`${script.trim()} -o json`))
        .checks.filter(({ id }) => id === "autoscaler")
        .map(({ status, message }) => `${status}: ${message}`);
    const waits = async ({ log, loops }) => {
      await until("the election", () => /attempting to acquire leader/i.test(log()));
      expect(loops()).toEqual([]);
    };

    const labels = { app: "cluster-autoscaler" };
    const containers = [{ name: "main", image: "old", args: ["--cloud-provider=azure"] }];
    await plane.api.post(OLD.replace(/\/[^/]+$/, ""), {
      metadata: { name: "cluster-autoscaler" },
      spec: {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers } },
      },
    });
    await world.startServe();
    const startOld = (name: string) =>
      rollOut(OLD, name, async () => world.startAutoscaler([], name));
    const old = await startOld("old-1");
    await world.addPod("first");
    await world.nodeOf("first");
    await old.runLoops(3);

    const writesItself = expect.stringMatching(/^warn: .*writes to the cloud itself, with.*=azure/);
    expect(await findings(compare)).toEqual([writesItself, expect.stringMatching(/^ok: /)]);
    expect(await findings(compare.replace("max=10", "max=7"))).toEqual([
      writesItself,
      ...Array(3).fill("warn: Its maximum is 10 for the autoscaler, and 7 for nodegroups."),
    ]);

    const [port, metricsPort] = await freePorts(2);
    const [, ours] = await Promise.all([
      type(install),
      rollOut(NEW, "new-1", async (deployment) => {
        const { initContainers, containers, serviceAccountName } = deployment.spec.template.spec;
        const address = `127.0.0.1:${port}`;
        const [sidecar] = initContainers;
        const args = [...sidecar.args, `--address=${address}`];
        const serve = await runWorkload(plane, deployment, { ...sidecar, args }, undefined, cloud);
        const { data } = await plane.api.get(
          "/api/v1/namespaces/nodegroups/configmaps/nodegroups-autoscaler",
        );
        const config = file("config", { ...parse(data["externalgrpc.yaml"]), address });
        const account = await plane.serviceAccount(serviceAccountName, { namespace: "nodegroups" });
        const own = [
          `--cloud-config=${config}`,
          `--kubeconfig=${account.kubeconfig}`,
          `--address=127.0.0.1:${metricsPort}`,
        ];
        return { serve, ...world.startAutoscaler([...containers[0].args, ...own], "new-1") };
      }),
    ]);
    await old.runLoops(20);
    await waits(ours);

    await type(switchOver);
    expect((await plane.api.get(OLD)).spec.replicas).toBe(0);
    await old.stop();
    await leads("new-1");
    await world.addPod("second");
    await world.nodeOf("second");
    await ours.runLoops(3);
    expect(await findings(verify)).toEqual([
      expect.stringMatching(/^ok: .*same 3 groups.*"new-1"/),
    ]);
    expect(ours.log()).toMatch(/priority expander: web chosen/);
    expect(ours.log() + ours.serve.stderr).not.toMatch(/forbidden/);
    const journal = "/api/v1/namespaces/nodegroups/configmaps/nodegroups-autoscaler-journal";
    expect(Object.keys((await plane.api.get(journal)).data)).toHaveLength(1);

    const [, back] = await Promise.all([type(goBack), startOld("old-2")]);
    await waits(back);
    expect((await plane.api.get(NEW)).spec.replicas).toBe(0);
    await Promise.all([ours.stop(), ours.serve.stop()]);
    await leads("old-2");
    await type(remove);
    await world.addPod("third");
    await world.nodeOf("third");
    await back.runLoops(3);
    expect(world.groups().map(({ name, size }) => [name, size])).toEqual([
      ["web", 3],
      ["batch", 0],
      ["spare", 0],
    ]);
  });
});
