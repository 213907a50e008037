import { NodeGroupsError } from "../contract/errors.js";
import type { NodeRef, V1NodeLike } from "../contract/provider.js";
import { isRecord } from "../parse/text.js";

export function asNode(node: NodeRef): V1NodeLike {
  if (typeof node === "string") return { spec: { providerID: node.trim() } };
  if (isRecord(node)) {
    const { providerID } = (node as V1NodeLike).spec ?? {};
    if (typeof (providerID ?? "") === "string") return node;
  }
  throw new NodeGroupsError(
    "invalid-argument",
    "A node must be a providerID string, or a Node whose spec.providerID is one.",
  );
}

/** What a message calls the node. */
export function nodeLabel(node: V1NodeLike): string {
  return node.spec?.providerID || String(node.metadata?.name ?? "");
}
