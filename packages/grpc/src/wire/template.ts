import { create, toBinary } from "@bufbuild/protobuf";
import { NodeGroupsError, type NodeTemplate, parseQuantity } from "@nodegroups/core";
import { KubeNodeSchema } from "./externalgrpc_pb.js";

/** The kubelet's default. A node without the resource fits no pod. */
const USUAL_PODS = "110";

/** A Kubernetes Node in protobuf. Throws on what the autoscaler could not decode or use. */
export function encodeTemplate({
  labels,
  taints,
  capacity,
  allocatable,
}: NodeTemplate): Uint8Array {
  const total: NodeTemplate["capacity"] = { pods: USUAL_PODS, ...allocatable, ...capacity };
  if (!total.cpu || !total.memory) {
    throw new NodeGroupsError("invalid-argument", "It gives no cpu or no memory.");
  }
  const node = create(KubeNodeSchema, {
    metadata: { name: labels["kubernetes.io/hostname"] ?? "template", labels: { ...labels } },
    spec: { taints: [...taints] },
    status: {
      capacity: quantities(total),
      allocatable: quantities({ ...total, ...allocatable }),
      conditions: [{ type: "Ready", status: "True" }],
      nodeInfo: {
        operatingSystem: labels["kubernetes.io/os"],
        architecture: labels["kubernetes.io/arch"],
      },
    },
  });
  return toBinary(KubeNodeSchema, node);
}

function quantities(resources: NodeTemplate["capacity"]): Record<string, { text: string }> {
  return Object.fromEntries(
    Object.entries(resources).map(([name, quantity]) => {
      // One that the autoscaler cannot parse would abort its loop for every group.
      parseQuantity(quantity);
      return [name, { text: String(quantity).trim() }];
    }),
  );
}
