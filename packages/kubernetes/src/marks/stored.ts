import { isRecord } from "@nodegroups/core/internal";
import type { Node } from "../api/objects.js";

// Marks outlive the release that wrote them. A release may add fields, which older ones ignore.
// A change of meaning needs a new version, and a reader for every version before it.
const VERSION = 1;

/** The JSON object in an annotation. Undefined if it is absent, damaged or from a later release. */
export function readMark(node: Node, key: string): Record<string, unknown> | undefined {
  try {
    const mark: unknown = JSON.parse(node.metadata.annotations?.[key] ?? "");
    return isRecord(mark) && mark.v === VERSION ? mark : undefined;
  } catch {
    return undefined;
  }
}

/** The `metadata` of a Node patch. */
export interface Annotations {
  readonly annotations: Record<string, string | null>;
}

/** Stores a mark, or removes it. */
export function storeMark(key: string, mark: object | undefined): Annotations {
  return { annotations: { [key]: mark ? JSON.stringify({ v: VERSION, ...mark }) : null } };
}
