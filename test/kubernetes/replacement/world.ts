import { setTimeout as sleep } from "node:timers/promises";
import { azure } from "@nodegroups/azure";
import { createProvider } from "@nodegroups/core";
import { replaceNodes } from "@nodegroups/kubernetes";
import { oci } from "@nodegroups/oci";
import { memoryJournal, simulateAzure, simulateInMemory, simulateOci } from "@nodegroups/testing";
import { afterAll, beforeAll, expect, type TestContext } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";

export const MARK = "nodegroups/replacement";
export const PROTECTION = "cluster-autoscaler.kubernetes.io/scale-down-disabled";

export type World = ReturnType<typeof useWorld>;

/** Simulated clouds whose running VMs join `plane`, and whose Nodes go when their VMs have. */
export function useWorld(plane: ControlPlane) {
  const clouds = { memory: simulateInMemory() } as any;
  const syncs = new Set<() => Promise<void>>();
  let [groups, ended, syncing] = [0, false, Promise.resolve()];
  beforeAll(async () => {
    clouds.azure = await simulateAzure({ logCalls: false });
    clouds.oci = await simulateOci({ logCalls: false });
    syncing = (async () => {
      while (!ended) await Promise.all([sleep(25), ...[...syncs].map((sync) => sync())]);
    })();
  });
  afterAll(async () => {
    ended = true;
    await Promise.all([syncing, clouds.azure.close(), clouds.oci.close()]);
  });

  /** A group whose model has changed since its VMs were made. */
  async function estate(test: Pick<TestContext, "onTestFinished">, options: any = {}) {
    const { kind = "memory", size = 2, min = 1, max = 5, behaviour, zones } = options;
    // Over HTTP, a busy machine's reads outlast a short settling time.
    const { settleTimeMs = kind === "memory" ? 500 : undefined } = options;
    const name = `g${++groups}x`;
    const cloud = kind === "memory" ? "memory" : kind.endsWith("-pool") ? "oci" : "azure";
    const sim = clouds[cloud];
    const group = sim.addGroup({
      name,
      size,
      behaviour,
      zones,
      ...(options.body && { body: options.body }),
      ...(cloud !== "memory" && { kind }),
    });
    const old = group.vms().map(({ nodeName }) => nodeName);
    const joined = new Map<string, string>();
    /** How new VMs register, if they do. A test may change it. */
    const joining: { as: object | undefined; nodesLinger?: boolean } = { as: {} };
    async function sync() {
      const vms = group.vms();
      for (const [uid, node] of joining.nodesLinger ? [] : joined) {
        if (vms.some((vm) => vm.uid === uid)) continue;
        joined.delete(uid);
        await plane.api.delete(`/api/v1/nodes/${node}`).catch(() => {});
      }
      for (const { uid, state, power, nodeName, providerID } of vms) {
        if (power === "deallocated" && options.parking) joined.delete(uid);
        if (!joining.as || state !== "ready" || power !== "running" || joined.has(uid)) continue;
        joined.set(uid, nodeName);
        const labels = { group: name, ...(joining.as as any).labels };
        await plane.kubelet
          .addNode(nodeName, { providerID, ...joining.as, labels })
          .catch((error) => expect(error.status).toBe(409));
      }
    }
    await sync();
    syncs.add(sync);
    group.changeModel({ image: "2.0.0" });

    const journal = memoryJournal();
    const isSized = !["availability-set", "standalone"].includes(kind);
    const driver = () => {
      if (cloud === "memory") return sim.driver;
      if (cloud === "oci") return oci({ ...sim.options, env: {} });
      const vmTemplates = isSized ? {} : { [name]: sim.vmTemplate(name) };
      return azure({ ...sim.options, env: {}, vmTemplates });
    };
    const providers: { close(): Promise<void> }[] = [];
    function connect(more = {}) {
      const parking = options.parking && { groups: { [name]: 5 }, ...options.parking };
      const base = { nodes: [`${min}:${max}:${group.id}`], journal, settleTimeMs, parking };
      const provider = createProvider({ clouds: [driver()], ...base, ...more });
      providers.push(provider);
      return provider;
    }
    const nodes = async () =>
      (await plane.api.get(`/api/v1/nodes?labelSelector=group=${name}`)).items;
    const left = () => group.vms().map(({ nodeName }) => nodeName);
    /** So that later tests list fewer Nodes. */
    async function close() {
      if (!syncs.delete(sync)) return;
      await Promise.all(providers.map((provider) => provider.close()));
      expect(group.unnamedRemovals).toEqual([]);
      group.remove();
      await plane.api.delete(`/api/v1/nodes?labelSelector=group=${name}`);
    }
    test.onTestFinished(close);
    return {
      ...{ name, sim, group, old, joining, journal, driver, connect, nodes, left, close },
      node: (node: string) => plane.api.get(`/api/v1/nodes/${node}`),
      replace: async (names = old, given = {}) =>
        (await replaceNodes(plane.cluster, connect(), names, given)).nodes,
      /** Every annotation, taint and cordon on a Node whose VM exists. */
      async leftovers() {
        const staying = (await nodes()).filter(({ metadata }) => left().includes(metadata.name));
        return staying.flatMap(({ metadata, spec }) => [
          ...Object.keys(metadata.annotations ?? {}),
          ...(spec.taints ?? []).map(({ key }) => key),
          ...(spec.unschedulable ? ["cordon"] : []),
        ]);
      },
      /** A pod that holds up its node's drain until it is finished. */
      async slowPod(node: string) {
        const pod = await plane.kubelet.addPod(`slow-${node}`, { node, stopMs: Infinity });
        const isEvicted = () => plane.kubelet.terminating.has(pod.metadata.uid);
        return {
          isEvicted,
          evicted: () => until("the eviction", isEvicted),
          finish: () => plane.kubelet.finish(pod),
        };
      },
    };
  }
  return { plane, estate };
}
