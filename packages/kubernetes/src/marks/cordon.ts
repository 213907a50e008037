import type { NodePatch } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { type RemovalMark, readRemovalMark, storeRemovalMark } from "./removal.js";
import { type Annotations, storeMark } from "./stored.js";
import { readTerminationMark, TERMINATION_KEY } from "./termination.js";

// A cordon has one owner, and only the owner lifts it. The termination handler's cordon ends with
// its event, so whoever needs it for longer takes it over.

/** The API server records who set each field, which tells our cordon from a person's later one. */
export const FIELD_MANAGERS = {
  removal: "nodegroups-removal",
  termination: "nodegroups-termination",
} as const;

/** Undefined if the Node is not cordoned. */
export function cordonOwner(node: Node): keyof typeof FIELD_MANAGERS | "other" | undefined {
  if (!node.spec?.unschedulable) return undefined;
  const ours: readonly unknown[] = Object.values(FIELD_MANAGERS);
  const setByAnother = node.metadata.managedFields?.some(
    ({ manager, fieldsV1 }) =>
      !ours.includes(manager) && "f:unschedulable" in (fieldsV1?.["f:spec"] ?? {}),
  );
  if (setByAnother) return "other";
  if (readTerminationMark(node)?.cordon === "ours") return "termination";
  return readRemovalMark(node) ? "removal" : "other";
}

/** The mark of the removal that owns the Node's cordon, if one does. */
export function owningRemoval(node: Node): RemovalMark | undefined {
  return cordonOwner(node) === "removal" ? readRemovalMark(node) : undefined;
}

/** Cordons the Node, so that it stays cordoned when a termination event passes. */
export function takeCordon(node: Node, mark?: Omit<RemovalMark, "expires">): NodePatch {
  const annotations = {
    ...moveHandlerCordon(node, "ours", "theirs")?.annotations,
    ...(mark && storeRemovalMark(mark).annotations),
  };
  return { metadata: { annotations }, spec: { unschedulable: true } };
}

/** Removes a removal's mark. Its cordon goes to the handler if an event needs it, or is lifted. */
export function releaseRemovalCordon(node: Node): NodePatch {
  const metadata = storeRemovalMark(undefined);
  if (cordonOwner(node) !== "removal") return { metadata };
  const handedBack = moveHandlerCordon(node, "theirs", "ours");
  return handedBack
    ? { metadata: { annotations: { ...metadata.annotations, ...handedBack.annotations } } }
    : { metadata, spec: { unschedulable: null } };
}

function moveHandlerCordon(node: Node, from: string, to: string): Annotations | undefined {
  const mark = readTerminationMark(node);
  return mark?.cordon === from ? storeMark(TERMINATION_KEY, { ...mark, cordon: to }) : undefined;
}
