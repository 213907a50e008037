import type { V1NodeLike } from "@nodegroups/core";
import type {
  AzureSimulator,
  AzureSimulatorOptions,
  OciSimulatorOptions,
} from "@nodegroups/testing";

const autoscale = { autoscale: "true" };
/** Long enough for `--wait` to have something to show. */
const behaviour = { operationMs: 1000 };

export const azureEstate: AzureSimulatorOptions = {
  behaviour,
  groups: [
    { name: "web", size: 4, zones: ["1", "2"], tags: { ...autoscale, min: "2", max: "8" } },
    { name: "batch", kind: "vmss-flexible", size: 3, spot: true, tags: autoscale },
    {
      name: "gpu",
      vmSize: "Standard_NC6s_v3",
      tags: {
        ...autoscale,
        max: "4",
        "k8s.io_cluster-autoscaler_node-template_taint_sku": "gpu:NoSchedule",
      },
      behaviour: { launchFailure: {} },
    },
    { name: "legacy", kind: "availability-set", size: 2, tags: autoscale },
    { name: "edge", kind: "standalone", size: 1, tags: autoscale },
    { name: "infra", kind: "availability-set", size: 2, tags: { ...autoscale, max: "2" } },
    { name: "system", size: 2, tags: { autoscale: "false" } },
  ],
  // As OpenShift's installer leaves a control-plane machine.
  vms: [{ name: "openshift-master-1", tags: { "kubernetes.io_cluster.demo-x7k2p": "owned" } }],
};

export const ociEstate: OciSimulatorOptions = {
  behaviour,
  groups: [
    { name: "api", id: "ocid1.nodepool.oc1.phx.api", size: 3, tags: autoscale },
    { name: "staging", id: "ocid1.nodepool.oc1.phx.staging", size: 1, tags: { team: "qa" } },
    {
      name: "render",
      id: "ocid1.instancepool.oc1.phx.render",
      kind: "instance-pool",
      size: 2,
      tags: autoscale,
    },
  ],
};

/** A stopped VM, a tight quota and a risky setting, so that there is something to report. */
export function addFlaws(azure: AzureSimulator): void {
  azure.group("batch").vms()[0]?.set({ power: "deallocated" });
  azure.setQuotas({ standardNCSv3Family: 12 });
  azure.group("web").update({ body: { properties: { overprovision: true } } });
}

/** One VM never joined, and one Node has outlived its VM. */
export function withFlawedNodes(nodes: readonly V1NodeLike[]): V1NodeLike[] {
  return nodes.map((node) => {
    if (node.metadata?.name !== "web000003") return node;
    const providerID = node.spec?.providerID?.replace(/\d+$/, "9");
    return { metadata: { name: "web000009" }, spec: { providerID } };
  });
}
