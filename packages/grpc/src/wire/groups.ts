import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Instance, NodeGroup } from "@nodegroups/core";
import {
  type InstanceSchema,
  type NodeGroupSchema,
  InstanceStatus_InstanceState as State,
} from "./externalgrpc_pb.js";

const OUT_OF_RESOURCES = 1;
const OTHER_ERROR = 99;
const LARGEST_INT32 = 2 ** 31 - 1;

export function wireGroup(
  group: NodeGroup,
  ceiling: number,
): MessageInitShape<typeof NodeGroupSchema> {
  const { id, minSize, maxSize } = group;
  return {
    id,
    minSize,
    maxSize: Math.min(ceiling, LARGEST_INT32),
    debug: `${id} (${group.cloud} ${group.kind}, ${minSize}:${maxSize})`,
  };
}

export function wireInstance(
  instance: Instance,
  id = instance.id,
): MessageInitShape<typeof InstanceSchema> {
  const { state, error } = instance;
  if (state === "deleting") return { id, status: { instanceState: State.instanceDeleting } };
  // The protocol has no state for a stopped VM, which still counts toward the target.
  if (state !== "creating") return { id, status: { instanceState: State.instanceRunning } };
  const errorInfo = error && {
    // Without a code the autoscaler would not see the failure.
    errorCode: error.code || "Unknown",
    errorMessage: error.message,
    instanceErrorClass: error.outOfResources ? OUT_OF_RESOURCES : OTHER_ERROR,
  };
  return { id, status: { instanceState: State.instanceCreating, errorInfo } };
}
