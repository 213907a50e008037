import { type Instance, NodeGroupsError } from "@nodegroups/core";
import { quote } from "@nodegroups/core/internal";
import type { ExternalGrpcNode } from "../wire/externalgrpc_pb.js";
import { isFailedCreate } from "../wire/nodes.js";

/**
 * The autoscaler deletes a fake node without a drain, from a list of instances that it keeps for
 * minutes. Throws if we know that list to be out of date. It reads a new one after any delete.
 */
export function checkFake(
  node: ExternalGrpcNode,
  instance: Instance,
  spelling: string | undefined,
): void {
  const refuse = (why: string): never => {
    throw new NodeGroupsError("conflict", `${quote(node.providerID)} was not deleted: ${why}.`);
  };
  if (instance.state === "deleting" || instance.error) return;
  if (spelling !== undefined && spelling !== node.providerID) {
    refuse(`it is registered, as ${quote(spelling)}`);
  }
  if (isFailedCreate(node) && instance.state !== "creating") refuse("it has started after all");
}
