import type { CallOptions, Logger, NodeGroupProvider } from "@nodegroups/core";
import { messageOf } from "@nodegroups/core/internal";
import type { Node } from "../api/objects.js";

export const WHY_PARKED = "its VM is parked, so the Node is about to be deleted";

/** A fence does a parked VM no harm, so a journal that fails must not keep a lost node's pods. */
export async function isParked(
  cloud: Pick<NodeGroupProvider, "isParked"> | undefined,
  node: Node,
  { signal, logger }: CallOptions & { readonly logger: Logger },
): Promise<boolean> {
  try {
    return (await cloud?.isParked?.(node, { signal })) === true;
  } catch (error) {
    signal?.throwIfAborted();
    const { name } = node.metadata;
    logger.warn({ node: name }, `Cannot tell whether ${name} is parked: ${messageOf(error)}`);
    return false;
  }
}
