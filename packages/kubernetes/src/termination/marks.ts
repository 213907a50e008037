import { isDeepStrictEqual } from "node:util";
import type { NodePatch } from "../api/nodes.js";
import type { Node, NodeTaint } from "../api/objects.js";
import { cordonOwner } from "../marks/cordon.js";
import { storeMark } from "../marks/stored.js";
import {
  TERMINATION_KEY as KEY,
  type MarkedEvent,
  readTerminationMark,
  type TerminationMark,
} from "../marks/termination.js";

export interface Wanted {
  /** Most urgent first. */
  readonly due: readonly MarkedEvent[];
  readonly hasPassed: (id: string) => boolean;
  readonly taint: string | undefined;
  /** No pod is left that a `NoExecute` taint would take against our will. */
  readonly emptied: boolean;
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
  const ours = cordonOwner(node) === "termination";

  if (events.length === 0) {
    if (!before) return { marked: false, cordoned };
    const spec = { ...(ours && { unschedulable: null }), ...setTaint(node, undefined) };
    const patch = { metadata: storeMark(KEY, undefined), spec };
    return { patch, marked: false, cordoned: cordoned && !ours, releasedBy: marked.at(-1) };
  }

  // Whoever lifts our cordon overrules us, until another event comes.
  const overruled = !ours && added.length === 0 && before?.cordon !== "theirs";
  const cordon = overruled ? "lifted" : ours || !cordoned ? "ours" : "theirs";
  const mark: TerminationMark = { events, cordon };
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

/** A taint that somebody removed comes back only with a new event. */
function planTaint(node: Node, { taint, emptied }: Wanted, added?: MarkedEvent): NodePatch["spec"] {
  if (!taint) return {};
  const effect = taint === "NoExecute" && !emptied ? "NoSchedule" : taint;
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
