import type { Node } from "../api/objects.js";
import { type Annotations, readMark, storeMark } from "./stored.js";

const KEY = "nodegroups/removal";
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

export function hasExpired({ expires }: { readonly expires: string }): boolean {
  return Date.parse(expires) <= Date.now();
}

/** Whether a removal had sent the delete of the Node's VM by this time. */
export function wasDeletedBy(node: Node, time: number): boolean {
  const mark = readRemovalMark(node);
  return mark?.state === "deleting" && Date.parse(mark.expires) - LEASE_MS <= time;
}

/** Stores the mark under a new lease, or removes it. */
export function storeRemovalMark(mark: Omit<RemovalMark, "expires"> | undefined): Annotations {
  const expires = new Date(Date.now() + LEASE_MS).toISOString();
  return storeMark(KEY, mark && { ...mark, expires });
}
