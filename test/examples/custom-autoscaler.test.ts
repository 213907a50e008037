import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { oci } from "@nodegroups/oci";
import { type SimulatedGroup, simulateAzure, simulateOci } from "@nodegroups/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createAutoscaler } from "../../examples/custom-autoscaler/autoscaler.js";
import { scratch, spawnCli } from "../cli/run.js";
import { podPath, until, useControlPlane } from "../support/control-plane.js";

const plane = useControlPlane({ scheduler: true, controllers: [] });

afterEach(async () => {
  await plane.api?.delete("/api/v1/namespaces/default/pods", { gracePeriodSeconds: 0 });
  await plane.api?.delete("/api/v1/nodes");
});

function autoscale(cloud, simulator, groups: SimulatedGroup[], idleMs = Infinity) {
  const provider = createProvider({ clouds: [cloud], nodes: groups.map(({ id }) => `0:3:${id}`) });
  onTestFinished(() => provider.close().then(() => simulator.close()));
  const log: string[] = [];
  const settings = { idleMs, backOffMs: 600_000, log: (line) => log.push(line) };
  const stopping = new AbortController();
  return {
    log,
    stop: () => stopping.abort(),
    pass: createAutoscaler(provider, plane.cluster, { ...settings, signal: stopping.signal }),
    /** The groups' VMs join the cluster. */
    async join() {
      await provider.refresh();
      for (const group of groups) {
        const template = await provider
          .nodeGroups()
          .find(({ id }) => id === group.id)!
          .template();
        for (const { nodeName, providerID, state } of group.vms()) {
          if (state === "ready") await plane.kubelet.addNode(nodeName, { ...template, providerID });
        }
      }
    },
  };
}

async function onAzure(groups, idleMs?, options = {}) {
  const simulator = await simulateAzure({ groups, ...options });
  const simulated: SimulatedGroup[] = groups.map(({ name }) => simulator.group(name));
  return {
    groups: simulated,
    simulator,
    ...autoscale(azure({ ...simulator.options, env: {} }), simulator, simulated, idleMs),
  };
}

/** The scheduler may hear of a pod before it hears that a Node is gone or cordoned, and bind it. */
async function pendingPod(name: string, cpu: string) {
  return until(`${name} to be unschedulable`, async () => {
    const pod = await plane.kubelet.addPod(name, { requests: { cpu } });
    const outcome = await until(`the scheduler to try ${name}`, async () => {
      const { spec, status } = await plane.api.get(podPath(pod));
      if (spec.nodeName) return "bound";
      return status.conditions?.some((c) => c.reason === "Unschedulable") && "pending";
    });
    if (outcome === "pending") return pod;
    await plane.kubelet.finish(pod);
  });
}

function later(ms: number) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

function nodeOf(pod) {
  return until("a binding", async () => (await plane.api.get(podPath(pod))).spec.nodeName);
}

test("wakes the empty group whose template fits, and orders each node once", async () => {
  const { groups, pass, join } = await onAzure([
    { name: "small", vmSize: "Standard_D2s_v3" },
    { name: "large", vmSize: "Standard_D8s_v3" },
  ]);
  const pods = [await pendingPod("a", "3"), await pendingPod("b", "3"), await pendingPod("c", "3")];
  await pendingPod("too-big", "64");
  await pass();
  await pass();
  await join();
  await pass();
  expect(groups.map(({ size }) => size)).toEqual([0, 2]);
  const used = new Set(await Promise.all(pods.map(nodeOf)));
  expect(used).toEqual(new Set(groups[1]!.vms().map(({ nodeName }) => nodeName)));
});

test.each([
  ["fails after accepting", { launchFailure: {} }],
  ["is refused at once", { quota: 0 }],
])("falls back when the spot group %s", async (_, behaviour) => {
  const { groups, pass, join, log } = await onAzure([
    { name: "regular" },
    { name: "spot", spot: true, behaviour },
  ]);
  const [regular, spot] = groups as [SimulatedGroup, SimulatedGroup];
  const pod = await pendingPod("a", "1");
  for (let n = 0; n < 3; n++) await pass();
  await join();
  expect(await nodeOf(pod)).toBe(regular.vms()[0]!.nodeName);
  expect([regular.size, spot.vms().length]).toEqual([1, 0]);
  expect(log).toContainEqual(expect.stringMatching(/^avoiding spot: /));
});

test("falls back between OCI node pools", async () => {
  const simulator = await simulateOci({
    groups: [
      { name: "first", behaviour: { launchFailure: {} } },
      { name: "second", shape: "VM.Standard.E5.Flex" },
    ],
  });
  const groups = [simulator.group("first"), simulator.group("second")];
  const { pass, join, log } = autoscale(oci({ ...simulator.options, env: {} }), simulator, groups);
  const pod = await pendingPod("a", "1");
  for (let n = 0; n < 3; n++) await pass();
  await join();
  expect(await nodeOf(pod)).toBe(groups[1]!.vms()[0]!.nodeName);
  expect(groups[1]!.size).toBe(1);
  expect(log).toContainEqual(expect.stringMatching(/^avoiding first: /));
});

test("waits for an OKE node, which has no age, only as long as for any other", async () => {
  const simulator = await simulateOci({ groups: [{ name: "pool" }] });
  const pool = simulator.group("pool");
  const { pass } = autoscale(oci({ ...simulator.options, env: {} }), simulator, [pool]);
  await pendingPod("a", "1");
  for (let n = 0; n < 3; n++) await pass();
  expect(pool.size).toBe(1);
  later(900_000);
  await pass();
  expect(pool.size).toBe(2);
});

test("takes what the cheapest group has room for, and the rest from the next cheapest", async () => {
  const prices = { Standard_B1ls: 0.01, Standard_D2s_v3: 0.2, Standard_D2s_v5: 0.1 };
  const { groups, pass, log } = await onAzure(
    [
      { name: "too-small", vmSize: "Standard_B1ls" },
      { name: "dear", vmSize: "Standard_D2s_v3" },
      { name: "cheap", vmSize: "Standard_D2s_v5" },
    ],
    Infinity,
    { prices },
  );
  for (const name of "abcd") await pendingPod(name, "1500m");
  await pass();
  await pass();
  expect(log).toEqual(["growing cheap by 3", "growing dear by 1"]);
  expect(groups.map(({ size }) => size)).toEqual([0, 1, 3]);
});

test("still grows, spot first, with no price list", async () => {
  const { simulator, pass, log } = await onAzure([
    { name: "regular" },
    { name: "spot", spot: true },
  ]);
  simulator.inject({ path: "/retail/prices", status: 403 });
  await pendingPod("a", "1");
  await pass();
  expect(log).toEqual(["growing spot by 1"]);
});

test.each([true, false])("does not wait for a deallocated VM (spot: %s)", async (spot) => {
  const { groups, pass, join } = await onAzure([{ name: "workers", size: 1, spot }]);
  const [stopped] = groups[0]!.vms();
  await join();
  stopped!.set({ power: "deallocated" });
  await plane.kubelet.setReady(stopped!.nodeName, "Unknown");
  await plane.api.patch(`/api/v1/nodes/${stopped!.nodeName}`, { spec: { unschedulable: true } });
  await pendingPod("a", "1");
  await pass();
  await pass();
  // Only an eviction is cleared away: a person or a fence stopped the other.
  const powers = groups[0]!.vms().map(({ power }) => power);
  expect(powers).toEqual(spot ? ["running"] : ["deallocated", "running"]);
  expect(groups[0]!.unnamedRemovals).toEqual([]);
});

test("gives up on a VM that never joins, and grows another group", async () => {
  const { groups, pass, log } = await onAzure([{ name: "spot", spot: true }, { name: "regular" }]);
  await pendingPod("a", "1");
  await pass();
  await pass();
  expect(groups.map(({ size }) => size)).toEqual([1, 0]);
  later(900_000);
  await pass();
  expect(groups.map((group) => group.vms().length)).toEqual([0, 1]);
  expect(log[1]).toMatch(/^avoiding spot: azure:.* never joined$/);
  expect(groups[0]!.unnamedRemovals).toEqual([]);
});

test("neither waits for nor deletes a VM with no Node that is older than the run", async () => {
  const { groups, pass } = await onAzure([{ name: "workers", size: 1 }]);
  groups[0]!.vms()[0]!.set({ body: { properties: { timeCreated: "2020-01-01T00:00:00Z" } } });
  await pendingPod("a", "1");
  await pass();
  expect(groups[0]!.vms()).toHaveLength(2);
});

test("drains and deletes the unneeded node, and only that one", async () => {
  const { groups, pass, join } = await onAzure([{ name: "workers", size: 2 }], 0);
  const [busy, idle] = groups[0]!.vms();
  await join();
  for (const name of ["a", "b"]) {
    await plane.kubelet.addPod(name, { node: busy!.nodeName, requests: { cpu: "700m" } });
  }
  const small = await plane.kubelet.addPod("c", { node: idle!.nodeName });
  for (let n = 0; n < 3; n++) await pass();
  expect(await plane.api.get(podPath(small))).toBeUndefined();
  expect(groups[0]!.vms().map(({ uid }) => uid)).toEqual([busy!.uid]);
  expect(groups[0]!.unnamedRemovals).toEqual([]);
});

test("keeps and uncordons a node whose drain is blocked", async () => {
  const { groups, pass, join, log } = await onAzure([{ name: "workers", size: 1 }], 0);
  const { nodeName } = groups[0]!.vms()[0]!;
  await join();
  await plane.kubelet.addNode("unmanaged");
  await plane.kubelet.addPod("bare", { node: nodeName, owner: null });
  await pass();
  expect(log).toEqual([expect.stringContaining(`kept ${nodeName}: `)]);
  expect(log[0]).toContain("default/bare");
  expect(groups[0]!.size).toBe(1);
  expect((await plane.api.get(`/api/v1/nodes/${nodeName}`)).spec.unschedulable).toBeUndefined();
});

test("lifts its cordon when it is stopped during a drain", async () => {
  const { groups, pass, join, stop } = await onAzure([{ name: "workers", size: 1 }], 0);
  const { nodeName } = groups[0]!.vms()[0]!;
  await join();
  await plane.kubelet.addNode("unmanaged");
  const pod = await plane.kubelet.addPod("slow", { node: nodeName, stopMs: Infinity });
  const passing = pass();
  await until("the eviction", () => plane.kubelet.terminating.has(pod.metadata.uid));
  stop();
  await expect(passing).rejects.toMatchObject({ name: "AbortError" });
  expect(groups[0]!.size).toBe(1);
  expect((await plane.api.get(`/api/v1/nodes/${nodeName}`)).spec.unschedulable).toBeUndefined();
});

test("runs as a program, until SIGTERM", async () => {
  const simulator = await simulateAzure({
    groups: [{ name: "workers", tags: { autoscale: "true" } }],
  });
  onTestFinished(() => simulator.close());
  await pendingPod("a", "1");
  const { child, output, ended } = spawnCli(["label:autoscale=true,min=0,max=10"], {
    bin: fileURLToPath(new URL("../../examples/custom-autoscaler/main.ts", import.meta.url)),
    node: ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href],
    env: { ...(await simulator.environment(scratch())), KUBECONFIG: plane.kubeconfig },
  });
  await until("a first pass", () => output.stdout || output.stderr);
  child.kill("SIGTERM");
  expect(await ended).toEqual({ status: 0, stdout: "growing workers by 1\n", stderr: "" });
  expect(simulator.group("workers").size).toBe(1);
  const journal = await plane.api.get("/api/v1/namespaces/default/configmaps/custom-autoscaler");
  expect(Object.keys(journal.data)).toHaveLength(1);
});
