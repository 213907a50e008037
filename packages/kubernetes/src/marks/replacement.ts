import { isRecord, RULE } from "@nodegroups/core/internal";
import type { NodePatch } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { SCALE_DOWN_DISABLED } from "../removal/protection.js";
import { LEASE_MS } from "./removal.js";
import { readMark, storeMark } from "./stored.js";

/** The key of both the annotation and the taint. */
const KEY = "nodegroups/replacement";

/** The VM that was added for an old node. */
export interface NewVm {
  readonly id: string;
  readonly createdAt?: string | undefined;
  /** Found after a crash, and it may be another writer's. Such a VM is never deleted. */
  readonly guessed?: true | undefined;
}

/** On an old node, from just before its new VM is asked for. */
export interface Started {
  /** `undoing`: the old node stays, and the new VM is to go. */
  readonly state: "adding" | "undoing";
  readonly providerID: string;
  readonly askedAt: string;
  /** Digests of the VMs that the group had. */
  readonly before: readonly string[];
  /** How many nodes the group was already waiting for. */
  readonly pending: number;
  readonly by?: NewVm | undefined;
  /** The replacement has fenced the node, or was about to. */
  readonly fenced?: true | undefined;
}

export type Stage =
  | { readonly state: "queued" }
  | Started
  /** `protects`: the Node's `scale-down-disabled` is ours. */
  | { readonly state: "new"; readonly replaces: string; readonly protects: boolean };

export interface Owner {
  readonly run: string;
  /** A digest of what the run was asked to replace. */
  readonly request: string;
  readonly group: string;
}

export type ReplacementMark = Stage & Owner & { readonly expires: string };

export function readReplacementMark(node: Node): ReplacementMark | undefined {
  const mark = readMark(node, KEY);
  if (!mark || !RULE.texts[1]([mark.run, mark.request, mark.group, mark.expires])) return undefined;
  const isWhole = isStage(mark) && !Number.isNaN(Date.parse(String(mark.expires)));
  return isWhole ? (mark as unknown as ReplacementMark) : undefined;
}

function isStage(mark: Record<string, unknown>): boolean {
  const { state, replaces, protects, providerID, askedAt, before, pending, by } = mark;
  if (state === "queued") return true;
  if (state === "new") return typeof replaces === "string" && typeof protects === "boolean";
  return (
    (state === "adding" || state === "undoing") &&
    typeof providerID === "string" &&
    typeof askedAt === "string" &&
    RULE.texts[1](before) &&
    Number.isSafeInteger(pending) &&
    (by === undefined || (isRecord(by) && typeof by.id === "string"))
  );
}

export function isStarted(mark: Stage | undefined): mark is Started {
  return mark?.state === "adding" || mark?.state === "undoing";
}

export function isOurProtection(node: Node): boolean {
  const mark = readReplacementMark(node);
  return mark?.state === "new" && mark.protects;
}

/**
 * Stores the mark under a new lease, or removes it. An old node's mark comes with a soft taint, so
 * that pods do not move to a node that is drained next.
 */
export function storeReplacementMark(node: Node, mark: (Stage & Owner) | undefined): NodePatch {
  const expires = new Date(Date.now() + LEASE_MS).toISOString();
  const { annotations } = storeMark(KEY, mark && { ...mark, expires });
  if (mark?.state === "new" && mark.protects) annotations[SCALE_DOWN_DISABLED] = "true";
  else if (isOurProtection(node)) annotations[SCALE_DOWN_DISABLED] = null;
  const taints = (node.spec?.taints ?? []).filter(({ key }) => key !== KEY);
  if (mark && mark.state !== "new") taints.push({ key: KEY, effect: "PreferNoSchedule" });
  return { metadata: { annotations }, spec: { taints } };
}
