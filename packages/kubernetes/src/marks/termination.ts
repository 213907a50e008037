import { isRecord } from "@nodegroups/core/internal";
import type { Node } from "../api/objects.js";
import { readMark } from "./stored.js";

/** The key of both the annotation and the taint. */
export const TERMINATION_KEY = "nodegroups/termination";

export interface MarkedEvent {
  readonly id: string;
  readonly type: string;
}

export interface TerminationMark {
  readonly events: readonly MarkedEvent[];
  /** `theirs`: somebody else cordoned first, or took ours over. `lifted`: somebody undid ours. */
  readonly cordon: "ours" | "theirs" | "lifted";
}

export function readTerminationMark(node: Node): TerminationMark | undefined {
  const { events, cordon } = readMark(node, TERMINATION_KEY) ?? {};
  if (!Array.isArray(events) || events.length === 0) return undefined;
  if (!events.every((event) => isRecord(event) && typeof event.id === "string")) return undefined;
  return {
    events: events.map(({ id, type }) => ({ id, type: String(type) })),
    cordon: cordon === "ours" || cordon === "theirs" ? cordon : "lifted",
  };
}
