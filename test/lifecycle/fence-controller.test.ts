import { azure } from "@nodegroups/azure";
import { createProvider, NodeGroupsError } from "@nodegroups/core";
import { fence, fenceLostNodes, unfence } from "@nodegroups/kubernetes";
import { simulateAzure, simulateOci } from "@nodegroups/testing";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { run, scratch, spawnCli } from "../cli/run.js";
import { podPath, until, useControlPlane } from "../support/control-plane.js";
import { addNode, proxied } from "./fixtures.js";

const MARK = "nodegroups/fence";
const OUT_OF_SERVICE = { key: "node.kubernetes.io/out-of-service", effect: "NoExecute" };
const OTHER = { key: "team", effect: "NoSchedule" };
const CONTROL_PLANE = { "node-role.kubernetes.io/control-plane": "" };
const EXCLUDED = { "remediation.medik8s.io/exclude-from-remediation": "true" };

// With no controllers of Kubernetes, only ours can remove a lost node's pods.
const plane = useControlPlane({ controllers: [] });

// The guards count every Node, so each test has the cluster to itself.
beforeEach(async () => void (await plane.api.delete("/api/v1/nodes")));

function lostNode(options = {}) {
  const ready = { type: "Ready", status: "Unknown", lastTransitionTime: "2020-01-01T00:00:00Z" };
  return addNode(plane, { status: { conditions: [ready] }, ...options });
}

/** `answer` gets the Node's name, and how often its VM has been asked about. */
function control(
  answer = (_name, _times): any => "stopped",
  options = {},
  cluster = plane.cluster,
) {
  const asked: string[] = [];
  const decisions: any[] = [];
  const warnings: string[] = [];
  const cloud = {
    async instanceStatus({ metadata: { name } }) {
      asked.push(name);
      return answer(name, asked.filter((each) => each === name).length);
    },
    powerOff: () => expect.unreachable("it never powers a VM off"),
  };
  const stopping = new AbortController();
  const running = fenceLostNodes(cluster, {
    cloud,
    graceMs: 0,
    minHealthy: 0,
    onEvent: (decision) => decisions.push(decision),
    logger: { debug() {}, info() {}, warn: (_, message) => warnings.push(message), error() {} },
    signal: stopping.signal,
    ...options,
  });
  const stop = () => {
    stopping.abort();
    return running;
  };
  onTestFinished(stop);
  const of = (node) =>
    decisions
      .filter((each) => each.node === node?.name)
      .map((each) => `${each.type} ${each.reason}`);
  const told = (node, what) => until(what, () => of(node).includes(what));
  return { asked, decisions, warnings, of, told, stop };
}

describe("fenceLostNodes", () => {
  test("frees a stopped VM's pods, and takes its taint off after a restart", async () => {
    const [node, healthy] = [await addNode(plane, { taints: [OTHER] }), await addNode(plane)];
    const tolerating = (name, toleration) =>
      node.addPod(name, { spec: { tolerations: [toleration] } });
    const staying = [
      await tolerating("all", { operator: "Exists" }),
      await tolerating("a-while", {
        ...OUT_OF_SERVICE,
        value: "nodeshutdown",
        tolerationSeconds: 60,
      }),
    ];
    const leaving = [
      await node.addPod("db-0", { owner: { kind: "StatefulSet", name: "db" } }),
      await tolerating("other-value", { ...OUT_OF_SERVICE, value: "other" }),
      await tolerating("other-effect", { operator: "Exists", effect: "NoSchedule" }),
    ];
    const first = control(undefined, { minHealthy: "50%" });
    await plane.kubelet.setReady(node.name, "Unknown");
    await node.event("Fenced");
    // As Kubernetes' taint eviction does, slowly. Until its turn, a pod is not forced.
    for (const pod of leaving) {
      expect((await plane.api.get(podPath(pod))).metadata.deletionTimestamp).toBeUndefined();
      await plane.api.delete(podPath(pod), { gracePeriodSeconds: 30 });
      await until("a pod to go", async () => !(await plane.api.get(podPath(pod))));
    }
    for (const pod of staying) {
      expect((await plane.api.get(podPath(pod))).metadata.deletionTimestamp).toBeUndefined();
    }
    expect(await node.taints()).toMatchObject([OTHER, OUT_OF_SERVICE]);
    expect([first.asked, first.of(node), first.of(healthy)]).toEqual([
      [node.name, node.name],
      ["fenced stopped"],
      [],
    ]);
    await first.stop();

    await plane.kubelet.setReady(node.name, "True");
    const second = control(undefined, { minHealthy: 99 });
    await node.event("Unfenced");
    expect([await node.taints(), await node.mark(MARK), second.asked]).toEqual([[OTHER], null, []]);
  });

  test("the grace runs from the Node's own transition, or from one that it watched", async () => {
    const [old, fresh, skewed] = [await lostNode(), await addNode(plane), await addNode(plane)];
    await plane.kubelet.setReady(fresh.name, "False");
    const { asked, told } = control(() => "running", { graceMs: 3_600_000 });
    await told(old, "held running");
    const { conditions } = (await old.read()).status;
    await plane.api.patch(`${skewed.path}/status`, { status: { conditions } });
    await until("another look", () => asked.length > 1);
    expect(new Set(asked)).toEqual(new Set([old.name]));
  });

  test("only two reads in a row are evidence, and an error is none", async () => {
    const node = await lostNode();
    const answers = ["stopped", "running", "gone", new Error("down"), "stopped", "gone"];
    const tainted: number[] = [];
    const { of, told } = control(async (_, times) => {
      tainted.push((await node.taints()).length);
      const answer = answers[times - 1];
      if (answer instanceof Error) throw answer;
      return answer;
    });
    await told(node, "fenced gone");
    expect(tainted).toEqual([0, 0, 0, 0, 0, 0]);
    expect(of(node)).toEqual(["held running", "failed cloud", "fenced gone"]);
    expect((await node.event("FenceHeld")).message).toContain("still running");
    expect((await node.event("FenceFailed")).message).toContain("down");
  });

  test("a cloud that hangs or throttles holds up no other node", async () => {
    const [hung, throttled, node] = [await lostNode(), await lostNode(), await lostNode()];
    const { asked, told } = control((name, times) => {
      if (name === hung.name) return new Promise(() => {});
      if (name === node.name) return times < 3 ? "running" : "stopped";
      throw new NodeGroupsError("throttled", "Slow down.", { retryAfterMs: 600_000 });
    });
    await told(node, "fenced stopped");
    expect(asked.filter((name) => name !== node.name).sort()).toEqual(
      [hung.name, throttled.name].sort(),
    );
  });

  test.for([
    ["is Ready again", (node) => plane.kubelet.setReady(node.name, "True")],
    ["is excluded", (node) => node.patch({ metadata: { labels: EXCLUDED } })],
    ["is deleted", (node) => plane.api.delete(node.path)],
  ])("a Node that %s during the last read is not tainted", async ([, change]) => {
    const [node, later] = [await lostNode(), await lostNode()];
    let changed = false;
    const { of, told } = control(async (name, times) => {
      if (name === later.name) return changed ? "stopped" : "running";
      if (times === 2) changed = Boolean(await change(node));
      return "stopped";
    });
    await told(later, "fenced stopped");
    expect(of(node)).not.toContain("fenced stopped");
    expect((await plane.api.get(node.path))?.spec.taints).toBeUndefined();
  });

  test.for([
    ["control-plane", { labels: CONTROL_PLANE }],
    ["control-plane", { labels: { "node-role.kubernetes.io/master": "" } }],
    ["excluded", { labels: EXCLUDED }],
    ["out-of-service", { taints: [OUT_OF_SERVICE] }],
  ])("skips a Node as %s, with no cloud call", async ([reason, options]) => {
    const node = await lostNode(options);
    const { asked, of } = control();
    await node.event("FenceSkipped");
    expect([of(node), asked, await node.mark(MARK)]).toEqual([[`skipped ${reason}`], [], null]);
  });

  test("fences nothing while under 51% of the workers are Ready", async () => {
    const [lost, other] = [await lostNode(), await lostNode()];
    for (const labels of [{}, EXCLUDED, CONTROL_PLANE]) await addNode(plane, { labels });
    const { asked, told } = control(undefined, { minHealthy: undefined });
    expect((await lost.event("FenceHeld")).message).toContain("2 of 4 workers are Ready, and 3");
    expect(asked).toEqual([]);
    await plane.api.delete(other.path);
    await told(lost, "fenced stopped");
  });

  test("a Node whose VM is known to be off does not count against that share", async () => {
    for (const _ of [1, 2, 3, 4, 5]) await addNode(plane);
    const fifth = await addNode(plane);
    const evicted = await Promise.all([1, 2, 3, 4].map(() => lostNode()));
    const { told, of } = control(undefined, { minHealthy: undefined, maxPerMinute: 9 });
    for (const node of evicted) await told(node, "fenced stopped");
    await plane.kubelet.setReady(fifth.name, "Unknown");
    await until("a decision", () => of(fifth).length);
    expect(of(fifth)).toEqual(["fenced stopped"]);
  });

  test("keeps to the cap for a minute, across a restart", async () => {
    const nodes = await Promise.all([1, 2, 3, 4, 5].map(() => lostNode()));
    const fenced = async () =>
      (await Promise.all(nodes.map((node) => node.taints()))).flat().length;
    const count = ({ decisions }, reason) => decisions.filter((d) => d.reason === reason).length;
    const first = control(undefined, { maxPerMinute: undefined });
    await until(
      "the cap",
      () => count(first, "max-per-minute") === 2 && count(first, "stopped") === 3,
    );
    await first.stop();

    const second = control();
    await until("the cap again", () => count(second, "max-per-minute") === 2);
    expect([await fenced(), second.asked]).toEqual([3, []]);
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 61_000);
    onTestFinished(() => clock.mockRestore());
    await until("the rest", async () => (await fenced()) === 5);
  });

  test("a Node's own failed patches do not use up the cap", async (context) => {
    const node = await lostNode();
    let patches = 0;
    const { cluster } = await proxied(context, plane, ({ method }) =>
      method === "PATCH" && ++patches === 1 ? 403 : undefined,
    );
    const { of, told } = control(undefined, { maxPerMinute: 1 }, cluster);
    await until("a second decision", () => of(node).length === 2);
    expect(of(node)).toEqual(["failed kubernetes", "fenced stopped"]);
    await told(await lostNode(), "held max-per-minute");
  });

  test.for([
    ["removes", []],
    ["replaces", [OUT_OF_SERVICE]],
  ])("drops its mark, and no more, when a cloud controller %s its taint", async ([, taints]) => {
    const node = await lostNode();
    const { told } = control((_, times) => (times > 2 ? "running" : "stopped"));
    await told(node, "fenced stopped");
    await node.patch({ spec: { taints } });
    await plane.kubelet.setReady(node.name, "True");
    await told(node, "unfenced ready");
    expect([await node.taints(), await node.mark(MARK)]).toEqual([taints, null]);
  });

  test("fences again a Node that is unfenced while its VM is still off", async () => {
    const node = await lostNode();
    const { of, told } = control();
    await told(node, "fenced stopped");
    await unfence(plane.cluster, node.name);
    await until("a second fence", () => of(node).length === 2);
    expect(await node.taints()).toMatchObject([OUT_OF_SERVICE]);
  });

  test("a dry run decides the same, and only reads", async (context) => {
    const nodes = [await lostNode(), await lostNode()];
    const { cluster, requests } = await proxied(context, plane);
    const { decisions } = control(undefined, { dryRun: true, maxPerMinute: 1 }, cluster);
    await until("both", () => decisions.length === 2);
    expect(nodes.map(({ name }) => name)).toContain(decisions[0].node);
    expect(decisions.map(({ reason, dryRun }) => `${reason} ${dryRun}`).sort()).toEqual([
      "max-per-minute true",
      "stopped true",
    ]);
    expect(requests.filter(({ method }) => method !== "GET")).toEqual([]);
  });

  test("carries on through a broken watch, a lost reply and a missing right", async (context) => {
    const node = await lostNode();
    const pod = await node.addPod("a");
    await plane.kubelet.setReady(node.name, "Unknown");
    await plane.api.delete(podPath(pod), { gracePeriodSeconds: 30 });
    let watches = 0;
    const { cluster } = await proxied(context, plane, async ({ method, url, body }) => {
      if (url.includes("watch=true") && ++watches === 1) return 500;
      if (method === "DELETE") return 403;
      if (method === "PATCH") return (await plane.api.patch(url, JSON.parse(body))) && 504;
    });
    const { of, told, warnings } = control(undefined, {}, cluster);
    await told(node, "fenced stopped");
    await until("the warning", () => warnings.join().includes("Kubernetes will remove the pods"));
    expect([of(undefined), of(node)]).toEqual([["failed watch"], ["fenced stopped"]]);
  });

  test.for([
    [{ cloud: undefined }, "needs a cloud"],
    [{ signal: undefined }, "a signal"],
    [{ minHealthy: 0.51 }, '"51%"'],
    [{ minHealthy: "101%" }, '"51%"'],
    [{ maxPerMinute: 0 }, "1 or more"],
    [{ grace: 5 }, "Did you mean graceMs?"],
  ])("refuses %o", async ([options, message]) => {
    const usual = { cloud: { instanceStatus() {} }, signal: AbortSignal.abort() };
    await expect(fenceLostNodes(plane.cluster, { ...usual, ...options })).rejects.toThrow(message);
  });
});

describe("a VM that the cloud does not find", () => {
  const KINDS = ["vmss-uniform", "vmss-flexible", "standalone"];

  /** A provider that has never seen the VM, and Nodes that joined an hour ago. */
  async function azureVm(kind, settings = {}) {
    const groups = [{ name: "web", size: 1, kind }];
    const sim = await simulateAzure({ groups, resourceGroups: ["nodes", "other"] });
    const provider = createProvider({ clouds: [azure({ ...sim.options, env: {}, ...settings })] });
    onTestFinished(() => Promise.all([provider.close(), sim.close()]).then(() => {}));
    const creationTimestamp = new Date(Date.now() - 3_600_000);
    const cloud: any = {
      instanceStatus: ({ metadata, spec }, call) =>
        provider.instanceStatus({ metadata: { ...metadata, creationTimestamp }, spec }, call),
    };
    const vm = sim.vms()[0]!;
    const join = (providerID = vm.providerID, host = vm.nodeName) =>
      lostNode({ providerID, labels: { "kubernetes.io/hostname": host } });
    return { sim, vm, cloud, join };
  }

  test.for(KINDS)("is no evidence while a %s VM has the Node's name", async (kind) => {
    const { vm, cloud, join } = await azureVm(kind, { resourceGroups: undefined });
    const nodes = [
      await join(vm.providerID.replace("/nodes/", "/other/")),
      await join(vm.providerID.replace("/nodes/", "/other/"), "renamed"),
      await join(vm.providerID.replace("/nodes/", "/absent/")),
      await join(`${vm.providerID}9`),
      await join(vm.providerID.replace(/Compute\/.*/, "Compute/virtualMachines/wrong")),
    ];
    const { told } = control(undefined, { cloud });
    for (const node of nodes) {
      await expect(fence(plane.cluster, node.name, { cloud })).rejects.toThrow(vm.providerID);
      await told(node, "failed cloud");
      expect(await node.taints()).toEqual([]);
    }
  });

  test.for(KINDS)("is fenced if it was a %s VM that really was deleted", async (kind) => {
    const { sim, vm, cloud, join } = await azureVm(kind);
    const [byHand, node] = [await join(), await join()];
    vm.evict();
    // A role on the resource group is enough.
    sim.inject({ path: /^\/subscriptions\/[^/]+\/providers\//, status: 403 });
    expect(await fence(plane.cluster, byHand.name, { cloud })).toMatchObject({ reason: "gone" });
    await control(undefined, { cloud }).told(node, "fenced gone");
  });

  test("is no evidence where nothing can be listed, unless the VM was seen before", async () => {
    const { sim, vm, cloud, join } = await azureVm("standalone");
    const absent = await join(`${vm.providerID.replace("/nodes/", "/absent/")}9`, "renamed");
    await expect(fence(plane.cluster, absent.name, { cloud })).rejects.toThrow(
      /may be wrong.*Delete the Node/,
    );

    const denied = await azureVm("standalone");
    denied.sim.inject({ path: /virtualMachines$/, status: 403 });
    const [seen, unseen] = [await denied.join(), await denied.join(`${vm.providerID}9`, "renamed")];
    const options = { cloud: denied.cloud };
    expect(await fence(plane.cluster, seen.name, options)).toMatchObject({ reason: "running" });
    denied.vm.evict();
    expect(await fence(plane.cluster, seen.name, options)).toMatchObject({ reason: "gone" });
    await expect(fence(plane.cluster, unseen.name, options)).rejects.toThrow("may be wrong");
    expect(sim.writes()).toEqual([]);
  });
});

describe("fence-controller", () => {
  test("serves both clouds at once, reports, and stops on SIGTERM", async () => {
    const spec = { groups: [{ name: "a", size: 1 }] };
    const clouds = [await simulateAzure(spec), await simulateOci(spec)];
    onTestFinished(() => void clouds.map((cloud) => cloud.close()));
    const env = { OCI_COMPUTE_HOST_OVERRIDE: clouds[1].url };
    for (const cloud of clouds) Object.assign(env, await cloud.environment(scratch()));
    const vms = clouds.map((cloud) => cloud.group("a").vms()[0]);
    const nodes = await Promise.all(vms.map(({ providerID }) => addNode(plane, { providerID })));
    const stranger = await lostNode({ providerID: undefined });
    const { child, output, ended } = spawnCli(
      [
        ...["fence-controller", "--grace=100ms", "--min-healthy=0"],
        ...[`--kubeconfig=${plane.kubeconfig}`, "--health-address=127.0.0.1:0"],
      ],
      { env },
    );
    const [, port] = await until("the health port", () => /"port":(\d+)/.exec(output.stderr));
    const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
    await stranger.event("FenceSkipped");
    expect([(await get("/readyz")).status, ...clouds.map(({ calls }) => calls)]).toEqual([
      200,
      [],
      [],
    ]);

    for (const node of nodes) await plane.kubelet.setReady(node.name, "Unknown");
    for (const node of nodes) await node.event("FenceHeld");
    for (const vm of vms) vm.set({ power: "stopped" });
    const metrics = await until("two fences", async () => {
      const text = await (await get("/metrics")).text();
      return text.includes('decisions_total{type="fenced",reason="stopped"} 2') && text;
    });
    expect(metrics).toContain('nodegroups_fence_decisions_total{type="held",reason="running"} 2');
    expect(metrics).toContain('nodegroups_fence_decisions_total{type="failed",reason="cloud"} 0');
    expect(metrics).toMatch(/^nodegroups_fence_workers 3$/m);

    child.kill("SIGTERM");
    const { status, stdout, stderr } = await ended;
    expect([status, stdout]).toEqual([0, ""]);
    for (const line of stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("msg");
  });

  test.for(["--min-healthy=half", "--max-per-minute=0", "--grace=30"])(
    "%s is bad usage",
    async (flag) => {
      expect(await run(["fence-controller", flag])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(flag.split("=")[0]),
      });
    },
  );
});
