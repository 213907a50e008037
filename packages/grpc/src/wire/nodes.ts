import type { V1NodeLike } from "@nodegroups/core";
import type { ExternalGrpcNode } from "./externalgrpc_pb.js";

const FAKE_REASON = "k8s.io/cluster-autoscaler/fake-node-reason";

export function nodeRef({ providerID, name, labels, annotations }: ExternalGrpcNode): V1NodeLike {
  return { metadata: { name, labels, annotations }, spec: { providerID } };
}

/** Whether the autoscaler made it up from an instance that has no Node. */
export function isFake({ providerID, name, labels, annotations }: ExternalGrpcNode): boolean {
  if (Object.hasOwn(annotations, FAKE_REASON)) return true;
  return name === providerID && Object.keys(labels).length === 0;
}

/** Whether it stands for an instance that the autoscaler believes failed to start. */
export function isFailedCreate({ annotations }: ExternalGrpcNode): boolean {
  return annotations[FAKE_REASON] === "create-error";
}
