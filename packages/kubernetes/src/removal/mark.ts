import type { NodePatch } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { readMark, storeMark } from "../marks/stored.js";

const KEY = "nodegroups/removal";
/** The API server records who set each field, which tells our cordon from a person's later one. */
export const FIELD_MANAGER = "nodegroups-removal";
/** Longer than the default settling time, so by its end a read shows any delete that was sent. */
export const LEASE_MS = 5 * 60_000;

/** Stored with a cordon that a removal placed. */
export interface RemovalMark {
  /** `deleting`: the delete may have been sent. */
  readonly state: "draining" | "deleting";
  readonly run: string;
  /** A live run keeps putting this off. */
  readonly expires: string;
  readonly group: string;
  readonly providerID: string;
}

export function readRemovalMark(node: Node): RemovalMark | undefined {
  const { state, run, expires, group, providerID } = readMark(node, KEY) ?? {};
  if (state !== "draining" && state !== "deleting") return undefined;
  if (typeof run !== "string" || typeof group !== "string") return undefined;
  if (typeof providerID !== "string" || typeof expires !== "string") return undefined;
  return Number.isNaN(Date.parse(expires)) ? undefined : { state, run, expires, group, providerID };
}

/** The mark, if the Node still has the cordon that came with it. */
export function markedCordon(node: Node): RemovalMark | undefined {
  const managers = (node.metadata.managedFields ?? [])
    .filter(({ fieldsV1 }) => "f:unschedulable" in (fieldsV1?.["f:spec"] ?? {}))
    .map(({ manager }) => manager);
  const ours = managers.length > 0 && managers.every((manager) => manager === FIELD_MANAGER);
  return node.spec?.unschedulable && ours ? readRemovalMark(node) : undefined;
}

export function hasExpired({ expires }: RemovalMark): boolean {
  return Date.parse(expires) <= Date.now();
}

/** Cordons the Node under a new lease. */
export function cordonPatch(mark: Omit<RemovalMark, "expires">): NodePatch {
  const expires = new Date(Date.now() + LEASE_MS).toISOString();
  return { metadata: storeMark(KEY, { ...mark, expires }), spec: { unschedulable: true } };
}

/** Removes the mark, and the cordon only if it came with the mark. */
export function releasePatch(node: Node): NodePatch {
  return {
    metadata: storeMark(KEY, undefined),
    ...(markedCordon(node) && { spec: { unschedulable: null } }),
  };
}
