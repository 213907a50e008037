import type { V1NodeLike } from "@nodegroups/core";
import type {
  AzureSimulator,
  AzureSimulatorOptions,
  OciSimulator,
  OciSimulatorOptions,
  SimulatedVm,
} from "@nodegroups/testing";

const HOUR_MS = 3_600_000;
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

/** A stopped VM, a tight quota, a risky setting and an old image, so that there is something to report. */
export function addFlaws(azure: AzureSimulator): void {
  azure.group("batch").vms()[0]?.set({ power: "deallocated" });
  azure.setQuotas({ standardNCSv3Family: 12 });
  azure.group("web").update({ body: { properties: { overprovision: true } } });
  const storageProfile = { imageReference: { exactVersion: "24.04.202510010" } };
  for (const vm of azure.group("web").vms().slice(0, 2)) {
    vm.set({ body: { properties: { storageProfile } } });
  }
  backdate(azure);
}

/** A node pool whose version was raised, which leaves its nodes as they were. */
export function addOciFlaws(oci: OciSimulator): void {
  oci.group("api").changeModel({ version: "v1.35.0" });
  backdate(oci);
}

/** Makes each group's VMs a few days old, the first the oldest. */
function backdate(cloud: AzureSimulator | OciSimulator): void {
  for (const group of cloud.groups()) {
    for (const [at, vm] of group.vms().toReversed().entries()) {
      vm.set({ createdAt: Date.now() - (2 + 9 * at) * 24 * HOUR_MS });
    }
  }
}

/** The status of a VM's Node. One that is off went three hours ago. */
export function statusOf(vm?: SimulatedVm): object {
  const lost = {
    status: "Unknown",
    message: "Kubelet stopped posting node status.",
    lastTransitionTime: new Date(Date.now() - 3.2 * HOUR_MS).toISOString(),
  };
  const ready = vm?.power === "running" ? { status: "True" } : lost;
  return { status: { conditions: [{ type: "Ready", ...ready }] } };
}

/** One VM never joined, and one Node has outlived its VM. */
export function withFlawedNodes(nodes: readonly V1NodeLike[]): V1NodeLike[] {
  return nodes.map((node) => {
    if (node.metadata?.name !== "web000003") return node;
    const providerID = node.spec?.providerID?.replace(/\d+$/, "9");
    return { metadata: { name: "web000009" }, spec: { providerID }, ...statusOf() };
  });
}
