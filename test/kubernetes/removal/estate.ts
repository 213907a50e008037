import { createProvider } from "@nodegroups/core";
import { removeNodes } from "@nodegroups/kubernetes";
import { onTestFinished } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { kinds } from "../../support/kinds.js";

export const MARK = "nodegroups/removal";

export function inspect({ api, kubelet }: ControlPlane) {
  const names = async (keep) =>
    (await api.get("/api/v1/nodes")).items.filter(keep).map(({ metadata }) => metadata.name);
  return {
    cordoned: () => names(({ spec }) => spec.unschedulable),
    marked: () => names(({ metadata }) => metadata.annotations?.[MARK]),
    mark: async (node) =>
      JSON.parse((await api.get(`/api/v1/nodes/${node}`)).metadata.annotations[MARK]),
    pods: async () => (await api.get("/api/v1/namespaces/default/pods")).items.length,
    events: async (node) =>
      (await api.get("/api/v1/namespaces/default/events")).items
        .filter(({ involvedObject }) => involvedObject.name === node)
        .map(({ reason }) => reason)
        .sort(),
    /** As kubectl does it. */
    setCordon: (node, on) =>
      api.patch(`/api/v1/nodes/${node}?fieldManager=kubectl`, {
        spec: { unschedulable: on || null },
      }),
    /** A pod that holds up its node's drain until it is finished. */
    async slowPod(node) {
      const pod = await kubelet.addPod(`slow-${node}`, { node, stopMs: Infinity });
      return {
        evicted: () => until("the eviction", () => kubelet.terminating.has(pod.metadata.uid)),
        finish: () => kubelet.finish(pod),
      };
    },
  };
}

/** A group of 3 VMs with a minimum of 1, each with a Node. The provider has not refreshed. */
export async function estate(plane: ControlPlane, { kind = kinds[0]!, ...options }: any = {}) {
  const stage = await kind.start();
  const group = stage.addGroup({ name: "web", size: 3, behaviour: options.behaviour });
  const newProvider = (more = {}) => {
    const provider = createProvider({
      clouds: [stage.driver(group)],
      nodes: [`1:5:${group.id}`],
      dryRun: options.dryRun,
      onEvent: options.onEvent,
      ...options.provider,
      ...more,
    });
    onTestFinished(() => provider.close());
    return provider;
  };
  onTestFinished(() => stage.close());
  const provider = newProvider();
  const vms = group.vms();
  for (const { nodeName, providerID } of vms) await plane.kubelet.addNode(nodeName, { providerID });
  return {
    ...inspect(plane),
    stage,
    group,
    provider,
    newProvider,
    vms,
    nodes: vms.map(({ nodeName }) => nodeName),
    left: () => group.vms().map(({ nodeName }) => nodeName),
    remove: (names, given?) => removeNodes(plane.cluster, provider, names, given),
  };
}
