import { simulateAzure, simulateOci, simulateScheduledEvents } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { rig } from "../autoscaler/rig.js";
import { file, scratch } from "../cli/run.js";
import { AutoscalerClient } from "../grpc/support/client.js";
import { addNode, listen } from "../lifecycle/fixtures.js";
import { freePorts } from "../support/control-plane/processes.js";
import { podPath, until, useControlPlane } from "../support/control-plane.js";
import { runWorkload } from "./container.js";
import { AUTOSCALER, CHART, helmMissing, IMAGE, useHelm } from "./helm.js";

/** Waits for `serve` to stand by, and expects the containers to pass every probe then. */
async function standsBy(containers, ports) {
  const get = ({ port, path }) => fetch(`http://127.0.0.1:${ports[port]}${path}`);
  const status = async () => (await get({ port: "health", path: "/status" })).json();
  await until("a standby", async () => (await status()).standby);
  for (const { startupProbe, readinessProbe, livenessProbe } of containers) {
    for (const { httpGet } of [startupProbe, readinessProbe, livenessProbe].filter(Boolean)) {
      expect((await get(httpGet)).status, httpGet.path).toBe(200);
    }
  }
}

describe.skipIf(helmMissing)("the Helm chart", () => {
  const plane = useControlPlane({ controllers: [] });
  const helm = useHelm(plane);

  /** Installs a release in a namespace of its own, and reads its objects back from the server. */
  async function install(namespace, values) {
    const options = ["--namespace", namespace, "--create-namespace"];
    await helm(
      "install",
      "ng",
      CHART,
      ...options,
      "--values",
      file("values.json", { image: IMAGE, ...values }),
    );
    const apps = `/apis/apps/v1/namespaces/${namespace}`;
    return {
      handler: await plane.api.get(`${apps}/daemonsets/ng-termination-handler`),
      autoscaler: await plane.api.get(`${apps}/deployments/ng-autoscaler`),
      maintenance: await plane.api.get(`${apps}/daemonsets/ng-maintenance-handler`),
      fencer: await plane.api.get(`${apps}/deployments/ng-fence-controller`),
    };
  }

  async function may(
    namespace,
    verb,
    resource,
    { as = "termination-handler", account = `ng-${as}`, ...more } = {},
  ) {
    const user = `system:serviceaccount:${namespace}:${account}`;
    const spec = { user, resourceAttributes: { verb, resource, namespace, ...more } };
    const review = await plane.api.post("/apis/authorization.k8s.io/v1/subjectaccessreviews", {
      spec,
    });
    return review.status.allowed;
  }

  const runContainer = runWorkload.bind(undefined, plane);

  const addSecret = (namespace, name, stringData) =>
    plane.api.post(`/api/v1/namespaces/${namespace}/secrets`, { metadata: { name }, stringData });

  test("passes lint, and its pods meet the restricted Pod Security Standard", async () => {
    await helm("lint", "--strict", CHART, `--set=image.repository=${IMAGE.repository}`);
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    await plane.api.post("/api/v1/namespaces", { metadata: { name: "strict", labels } });
    const workloads = await install("strict", {
      autoscaler: AUTOSCALER,
      maintenanceHandler: { enabled: true, nodeSelector: { cloud: "oci" } },
      fenceController: { enabled: true },
    });
    for (const { metadata, spec } of Object.values(workloads)) {
      const pod = { metadata: { name: metadata.name }, spec: spec.template.spec };
      const admitted = await plane.api.post("/api/v1/namespaces/strict/pods?dryRun=All", pod);
      expect(admitted.spec.securityContext.runAsUser).toBeGreaterThan(0);
    }
  });

  test("on OpenShift the handler gets the host's network, one constraint and no fixed user", async () => {
    const { handler, ...off } = await install("shift", { openshift: true });
    const pod = handler.spec.template.spec;
    expect(pod).toMatchObject({ hostNetwork: true, securityContext: { runAsNonRoot: true } });
    expect([pod.securityContext.runAsUser, off]).toEqual([undefined, {}]);
    const mayUse = (name) =>
      may("shift", "use", "securitycontextconstraints", { group: "security.openshift.io", name });
    await until("the grant", () => mayUse("hostnetwork-v2"));
    expect(await mayUse("privileged")).toBe(false);
  });

  test("the handler does all its work under its own service account, and may do no more", async (context) => {
    const service = await simulateScheduledEvents();
    onTestFinished(() => service.close());
    const hook = await listen(context, (_, response) => response.end());
    const { handler } = await install("handler", {
      terminationHandler: {
        actions: { Freeze: "drain" },
        approve: true,
        taint: "NoExecute",
        webhook: { secretName: "hook", template: "{{type}}", contentType: "text/plain" },
        extraArgs: [`--endpoint=${service.endpoint}`, "--poll-interval=50ms"],
      },
    });
    await addSecret("handler", "hook", { url: hook.url });
    await until("the grants", () => may("handler", "create", "events", { namespace: "default" }));
    const node = await addNode(plane);
    const owner = { kind: "DaemonSet", name: handler.metadata.name };
    const own = await node.addPod("handler", { namespace: "handler", owner });
    const app = await node.addPod("app", { stopMs: 100 });
    const output = await runContainer(handler, handler.spec.template.spec.containers[0], node.name);

    const id = service.schedule({ type: "Freeze", resources: [node.name] });
    await until("approval", () => service.approved.length);
    expect(await plane.api.get(podPath(app))).toBeUndefined();
    expect((await plane.api.get(podPath(own))).metadata.deletionTimestamp).toBeUndefined();
    service.finish(id);
    await node.event("TerminationReleased");
    await until("the webhook", () => hook.requests.at(-1)?.body === "released");
    expect([await node.cordoned(), await node.taints()]).toEqual([false, []]);
    expect(output.stderr).not.toContain('"warn"');

    for (const call of [
      "delete pods",
      "delete nodes",
      "list nodes",
      "get secrets",
      "create events",
    ]) {
      expect(await may("handler", ...call.split(" ")), call).toBe(false);
    }
  });

  test("the maintenance handler drains under its own service account", async () => {
    const cloud = await simulateOci({ groups: [{ name: "a", size: 1 }] });
    onTestFinished(() => cloud.close());
    const { maintenance } = await install("oci", {
      terminationHandler: { enabled: false },
      maintenanceHandler: {
        enabled: true,
        env: [{ name: "OCI_COMPUTE_HOST_OVERRIDE", value: cloud.url }],
        secretName: "cloud",
        cloudConfig: "oci.conf",
        extraArgs: ["--poll-interval=50ms"],
      },
    });
    await addSecret("oci", "cloud", { "oci.conf": "[Global]\n" });
    const as = "maintenance-handler";
    await until("the grants", () => may("oci", "create", "events", { as, namespace: "default" }));
    const [{ providerID }] = cloud.group("a").vms();
    const node = await addNode(plane, { providerID });
    const app = await node.addPod("app");
    const [container] = maintenance.spec.template.spec.containers;
    const env = await cloud.environment(scratch());
    const output = await runContainer(maintenance, container, node.name, env);

    const event = cloud.scheduleMaintenance({ providerID, inMs: 600_000 });
    await node.event("TerminationDrained");
    expect(await plane.api.get(podPath(app))).toBeUndefined();
    event.end();
    await node.event("TerminationReleased");
    expect(output.stderr).not.toMatch(/forbidden|"error"/);
    expect(await may("oci", "delete", "pods", { as })).toBe(false);
  });

  test("the fence controller does all its work under its own service account, and may do no more", async () => {
    const cloud = await simulateAzure({ groups: [{ name: "a", size: 1 }] });
    onTestFinished(() => cloud.close());
    const settings = {
      grace: "100ms",
      minHealthy: 0,
      secretName: "clouds",
      cloudConfigs: ["azure.json"],
    };
    const { fencer } = await install("fence", {
      fenceController: { enabled: true, ...settings },
    });
    const { ARM_SUBSCRIPTION_ID: subscriptionId, ...env } = await cloud.environment(scratch());
    await addSecret("fence", "clouds", { "azure.json": JSON.stringify({ subscriptionId }) });
    const as = "fence-controller";
    await until("the grants", () => may("fence", "create", "events", { as, namespace: "default" }));
    const [vm] = cloud.group("a").vms();
    const node = await addNode(plane, { providerID: vm.providerID });
    const pod = await node.addPod("db-0", { stopMs: Infinity });
    const output = await runContainer(
      fencer,
      fencer.spec.template.spec.containers[0],
      undefined,
      env,
    );

    vm.set({ power: "stopped" });
    await plane.kubelet.setReady(node.name, "Unknown");
    await node.event("Fenced");
    // The taint eviction controller's part. The pod then stays terminating until it is forced.
    await plane.api.delete(podPath(pod));
    await until("the pod to go", async () => !(await plane.api.get(podPath(pod))));
    await plane.kubelet.setReady(node.name, "True");
    await node.event("Unfenced");
    expect([await node.taints(), cloud.writes()]).toEqual([[], []]);
    expect(output.stderr).not.toContain("forbidden");
    for (const call of ["delete nodes", "create pods", "get secrets", "create events"]) {
      expect(await may("fence", ...call.split(" "), { as }), call).toBe(false);
    }
  });

  test("a dry run has no right to write", async () => {
    const { handler, fencer } = await install("dry", {
      terminationHandler: { dryRun: true },
      fenceController: { enabled: true, dryRun: true },
    });
    for (const { spec } of [handler, fencer]) {
      const [{ name: as, args }] = spec.template.spec.containers;
      expect(args).toContain("--dry-run");
      await until("the grant", () => may("dry", "get", "nodes", { as }));
      expect(await may("dry", "patch", "nodes", { as })).toBe(false);
      expect(await may("dry", "delete", "pods", { as })).toBe(false);
    }
  });

  /** A release whose sidecar reads a simulated Azure with one group. */
  async function installServe(namespace, more = {}, flags = []) {
    const behaviour = { operationMs: Infinity };
    const groups = [{ name: "a", size: 1, tags: { on: "yes" }, behaviour }];
    const cloud = await simulateAzure({ groups });
    onTestFinished(() => cloud.close());
    const [port] = await freePorts(1);
    const serve = {
      autoDiscovery: ["label:on=yes,min=0,max=5"],
      secretName: "clouds",
      cloudConfigs: ["azure.json"],
      extraArgs: [`--address=127.0.0.1:${port}`, ...flags],
    };
    const { autoscaler } = await install(namespace, {
      autoscaler: { ...AUTOSCALER, serve, ...more },
    });
    const { ARM_SUBSCRIPTION_ID: subscriptionId, ...env } = await cloud.environment(scratch());
    await addSecret(namespace, "clouds", { "azure.json": JSON.stringify({ subscriptionId }) });
    const client = new AutoscalerClient(port);
    onTestFinished(() => client.close());
    const [sidecar] = autoscaler.spec.template.spec.initContainers;
    const start = () => runContainer(autoscaler, sidecar, undefined, env);
    return { autoscaler, sidecar, client, start, cloud, group: cloud.group("a") };
  }

  test("serve is one replica, on the loopback address that the autoscaler is given", async () => {
    const { autoscaler, sidecar, start } = await installServe("scaler");
    expect(autoscaler.spec).toMatchObject({ replicas: 1, strategy: { type: "Recreate" } });
    const { data } = await plane.api.get("/api/v1/namespaces/scaler/configmaps/ng-autoscaler");
    expect([parse(data["externalgrpc.yaml"]), sidecar.args[1]]).toEqual([
      { address: "127.0.0.1:8086", grpc_timeout: "30s" },
      "--address=127.0.0.1:8086",
    ]);
    await start();
  });

  test("serve records failed scale-ups as Events, and shows a denied write in its metrics", async () => {
    const { client, start, cloud, group } = await installServe("events");
    await until("the grant", () => may("events", "create", "configmaps", { as: "autoscaler" }));
    const { port } = await start();
    const denied = async () =>
      /write_denied{.*} (\d)/.exec(
        await (await fetch(`http://127.0.0.1:${port}/metrics`)).text(),
      )[1];
    const recorded = (reason) =>
      until(reason, async () => {
        const selector = `involvedObject.kind=NodeGroup,reason=${reason}`;
        return (await plane.api.get(`/api/v1/namespaces/default/events?fieldSelector=${selector}`))
          .items[0];
      });

    for (const [reason, code] of [
      ["OutOfResources", "AllocationFailed"],
      ["ScaleUpFailed", "InternalExecutionError"],
    ]) {
      group.behave({ operationMs: 50, launchFailure: { code } });
      await client.increase(group.id, 1);
      expect(await recorded(reason)).toMatchObject({
        type: "Warning",
        involvedObject: { name: "a" },
        message: expect.stringContaining(`1 node to a (${code})`),
      });
    }
    expect(await denied()).toBe("0");
    cloud.inject({ method: "PATCH", status: 403 });
    await expect(client.increase(group.id, 1)).rejects.toThrow("PERMISSION_DENIED");
    expect(await denied()).toBe("1");
    await until("the refusal's Event", async () => {
      const path = "/api/v1/namespaces/default/events?fieldSelector=reason=ScaleUpFailed";
      return (await plane.api.get(path)).items.some(({ message }) => /with 403/.test(message));
    });
  });

  test("a standby sidecar passes its probes, so it stalls no rollout", async () => {
    const { sidecar, start } = await installServe("standby", { replicas: 2 }, [
      "--standby-after=200ms",
    ]);
    await standsBy([sidecar], { health: (await start()).port });
  });

  test("serve keeps its journal under the chart's account, and no change of release touches it", async () => {
    const { client, start, group } = await installServe("kept", { serviceAccountName: "own" });
    const mayTouch = (verb, name) => may("kept", verb, "configmaps", { account: "own", name });
    await until("the grant", () => mayTouch("patch", "ng-autoscaler-journal"));
    for (const call of ["patch ng-autoscaler", "get other", "delete ng-autoscaler-journal"]) {
      expect(await mayTouch(...call.split(" ")), call).toBe(false);
    }
    const output = await start();
    const journal = () => plane.api.get("/api/v1/namespaces/kept/configmaps/ng-autoscaler-journal");
    // The first write creates it, and the second patches it.
    await client.increase(group.id, 1);
    const created = await journal();
    await client.increase(group.id, 1);
    const patched = await journal();
    expect([group.size, Object.keys(patched.data).length]).toEqual([3, 1]);
    expect(patched.data).not.toEqual(created.data);
    expect(output.stderr).not.toContain("forbidden");
    await output.stop();

    const saved = await journal();
    const release = (command, ...args) => helm(command, "ng", ...args, "--namespace=kept");
    const state = async () => [
      (await plane.api.get("/apis/apps/v1/namespaces/kept/deployments/ng-autoscaler"))?.spec
        .strategy.type,
      (await plane.api.get("/apis/policy/v1/namespaces/kept/poddisruptionbudgets/ng-autoscaler"))
        ?.spec.maxUnavailable,
      await journal(),
    ];
    await release("upgrade", CHART, "--reuse-values", "--set=autoscaler.replicas=2");
    expect(await state()).toEqual(["RollingUpdate", 1, saved]);
    await release("rollback", "1");
    expect(await state()).toEqual(["Recreate", undefined, saved]);
    await release("uninstall");
    expect(await state()).toEqual([undefined, undefined, saved]);
  });

  test.runIf(process.env.CLUSTER_AUTOSCALER)(
    "the real autoscaler stands by in good health, and then leads with the rights that it has",
    { timeout: 180_000 },
    async (context) => {
      const extraArgs = [
        "--scale-down-unneeded-time=2s",
        "--scale-down-delay-after-add=0s",
        // It must get along with the chart's --balancing-ignore-label.
        "--balancing-label=group",
      ];
      const { autoscaler } = await install("real", {
        autoscaler: { ...AUTOSCALER, extraArgs, replicas: 2 },
      });
      const { serviceAccountName, containers, initContainers } = autoscaler.spec.template.spec;
      const { kubeconfig } = await plane.serviceAccount(serviceAccountName, { namespace: "real" });
      const signIn = `--kubeconfig=${kubeconfig}`;
      const args = containers[0].args.filter((arg) => !arg.startsWith("--cloud-config="));
      const journal = initContainers[0].args.find((arg) => arg.startsWith("--journal="));
      const configMap = (name) => plane.api.get(`/api/v1/namespaces/real/configmaps/${name}`);
      await plane.api.delete("/api/v1/nodes");
      const world = await rig(context, plane, [{ name: "web", size: 2 }], {
        flags: [...args, signIn, "--leader-elect=true"],
        serveFlags: [journal, signIn, "--standby-after=8s"],
        config: parse((await configMap("ng-autoscaler")).data["externalgrpc.yaml"]),
      });
      const web = world.group("web");
      const annotations = { "cluster-autoscaler.kubernetes.io/safe-to-evict": "true" };
      for (const { nodeName: node } of web.vms())
        await plane.kubelet.addPod(node, { node, annotations, owner: null });

      // The test is the other replica, since two on one host would take each other's name.
      const leases = "/apis/coordination.k8s.io/v1/namespaces/kube-system/leases";
      await plane.api.post(leases, {
        metadata: { name: "cluster-autoscaler" },
        spec: { holderIdentity: "other", leaseDurationSeconds: 600 },
      });
      await world.startServe();
      const { log } = world.startAutoscaler();
      await until("the election", () => /attempting to acquire leader/i.test(log()));
      await standsBy([...containers, ...initContainers], world.ports);
      expect(web.writes).toEqual([]);

      await plane.api.patch(`${leases}/cluster-autoscaler`, { spec: { holderIdentity: "" } });
      await until("an eviction and a removal", () => web.vms().length < 2);
      expect(
        await plane.api.get(`/api/v1/namespaces/default/pods/${web.writes[0].vms[0].nodeName}`),
      ).toBeUndefined();
      expect(Object.keys((await configMap("ng-autoscaler-journal")).data)).toHaveLength(1);
      expect(log()).not.toMatch(/is forbidden/);
    },
  );
});
