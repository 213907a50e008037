import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@nodegroups/core/internal";
import type { NodePatch } from "../api/nodes.js";
import type { Node, NodeTaint } from "../api/objects.js";
import { readMark, storeMark } from "../marks/stored.js";

/** The key of both the annotation and the taint. */
const KEY = "nodegroups/termination";
/** The API server records who set each field, so a person's cordon shows even after a restart. */
export const FIELD_MANAGER = "nodegroups-termination";

export interface MarkedEvent {
  readonly id: string;
  readonly type: string;
}

interface Mark {
  readonly events: readonly MarkedEvent[];
  /** `theirs`: it was there before us. `lifted`: somebody undid ours. */
  readonly cordon: "ours" | "theirs" | "lifted";
}

export interface Wanted {
  /** Most urgent first. */
  readonly due: readonly MarkedEvent[];
  readonly hasPassed: (id: string) => boolean;
  readonly taint: string | undefined;
  readonly drained: boolean;
}

export interface Plan {
  readonly patch?: NodePatch | undefined;
  /** Whether the Node carries our marks after the patch. */
  readonly marked: boolean;
  readonly cordoned: boolean;
  /** The event whose end releases the Node. */
  readonly releasedBy?: MarkedEvent | undefined;
}

/** The one patch that brings a Node's marks in line with its events. */
export function planMarks(node: Node, wanted: Wanted): Plan {
  const before = readTerminationMark(node);
  const marked = before?.events ?? [];
  const added = wanted.due.filter(({ id }) => !marked.some((event) => event.id === id));
  const events = [
    ...marked.filter(({ id }) => !wanted.hasPassed(id)),
    ...added.map(({ id, type }) => ({ id, type })),
  ];
  const cordoned = node.spec?.unschedulable === true;
  const ours = cordoned && before?.cordon === "ours" && !cordonedByAnother(node);

  if (events.length === 0) {
    if (!before) return { marked: false, cordoned };
    const spec = { ...(ours && { unschedulable: null }), ...setTaint(node, undefined) };
    const patch = { metadata: storeMark(KEY, undefined), spec };
    return { patch, marked: false, cordoned: cordoned && !ours, releasedBy: marked.at(-1) };
  }

  // Whoever lifts our cordon overrules us, until another event comes.
  const overruled = !ours && added.length === 0 && before?.cordon !== "theirs";
  const cordon = overruled ? "lifted" : ours || !cordoned ? "ours" : "theirs";
  const mark: Mark = { events, cordon };
  const spec = {
    ...(cordon === "ours" && !cordoned && { unschedulable: true }),
    ...planTaint(node, wanted, added[0]),
  };
  const settled = isDeepStrictEqual(mark, before) && Object.keys(spec).length === 0;
  return {
    patch: settled ? undefined : { metadata: storeMark(KEY, mark), spec },
    marked: true,
    cordoned: cordoned || cordon === "ours",
  };
}

function readTerminationMark(node: Node): Mark | undefined {
  const { events, cordon } = readMark(node, KEY) ?? {};
  if (!Array.isArray(events) || events.length === 0) return undefined;
  if (!events.every((event) => isRecord(event) && typeof event.id === "string")) return undefined;
  return {
    events: events.map(({ id, type }) => ({ id, type: String(type) })),
    cordon: cordon === "ours" || cordon === "theirs" ? cordon : "lifted",
  };
}

function cordonedByAnother({ metadata }: Node): boolean {
  return (metadata.managedFields ?? []).some(
    ({ manager, fieldsV1 }) =>
      manager !== FIELD_MANAGER && "f:unschedulable" in (fieldsV1?.["f:spec"] ?? {}),
  );
}

/** A taint that somebody removed comes back only with a new event. */
function planTaint(node: Node, { taint, drained }: Wanted, added?: MarkedEvent): NodePatch["spec"] {
  if (!taint) return {};
  const effect = taint === "NoExecute" && !drained ? "NoSchedule" : taint;
  const present = node.spec?.taints?.find(({ key }) => key === KEY);
  if (added) return setTaint(node, { key: KEY, value: eventWord(added), effect });
  const upgrade = present && effect === "NoExecute" && present.effect !== effect;
  return upgrade ? setTaint(node, { ...present, effect }) : {};
}

function setTaint(node: Node, taint: NodeTaint | undefined): NodePatch["spec"] {
  const taints = node.spec?.taints ?? [];
  const others = taints.filter(({ key }) => key !== KEY);
  if (taint) return { taints: [...others, taint] };
  return others.length < taints.length ? { taints: others } : {};
}

/** An event's type, fit to be a taint's value or an Event's reason. */
export function eventWord({ type }: MarkedEvent): string {
  return type.replace(/[^A-Za-z0-9]/g, "").slice(0, 63) || "Unknown";
}

/** The Node as it would be after a patch from `planMarks`, for a dry run. */
export function asIfPatched(node: Node, { metadata, spec }: NodePatch): Node {
  const annotations = { ...node.metadata.annotations, [KEY]: metadata?.annotations?.[KEY] ?? "" };
  const { unschedulable, taints } = { ...node.spec, ...spec };
  return {
    metadata: { ...node.metadata, annotations },
    spec: { unschedulable: unschedulable === true, taints: taints ?? [] },
  };
}
