import type { NodePatch } from "../api/nodes.js";
import type { Node, NodeTaint } from "../api/objects.js";
import { readMark, storeMark } from "../marks/stored.js";
import type { Pulse } from "./pulse.js";

const ANNOTATION = "nodegroups/fence";
const OUT_OF_SERVICE = "node.kubernetes.io/out-of-service";
const EVIDENCE = ["stopped", "gone", "assumed-rebooted"] as const;

export type Evidence = (typeof EVIDENCE)[number];

export interface WaitMark {
  readonly state: "waiting";
  readonly deadline: string;
  readonly heartbeat: Pulse;
}

interface FencedMark {
  readonly state: "fenced";
  readonly evidence: Evidence;
  /** The taint's `timeAdded`, which tells ours from one that somebody put in its place. */
  readonly taintedAt: string;
}

export function readFenceMark(node: Node): WaitMark | FencedMark | undefined {
  const { state, deadline, heartbeat, evidence, taintedAt } = readMark(node, ANNOTATION) ?? {};
  if (state === "waiting" && isTime(deadline) && heartbeat) {
    return { state, deadline, heartbeat: heartbeat as Pulse };
  }
  const known = EVIDENCE.find((each) => each === evidence);
  if (state === "fenced" && known && isTime(taintedAt)) {
    return { state, evidence: known, taintedAt };
  }
  return undefined;
}

function isTime(value: unknown): value is string {
  return typeof value === "string" && Number.isFinite(Date.parse(value));
}

export function isOutOfService(node: Node): boolean {
  return node.spec?.taints?.some(({ key }) => key === OUT_OF_SERVICE) ?? false;
}

/** The out-of-service taint, if it is the one that we added. */
export function ourTaint(node: Node): NodeTaint | undefined {
  const mark = readFenceMark(node);
  if (mark?.state !== "fenced") return undefined;
  return node.spec?.taints?.find(
    ({ key, effect, timeAdded = "" }) =>
      key === OUT_OF_SERVICE &&
      effect === "NoExecute" &&
      Date.parse(timeAdded) === Date.parse(mark.taintedAt),
  );
}

export function markWaiting(mark: WaitMark): NodePatch {
  return { metadata: storeMark(ANNOTATION, mark) };
}

/** Ends a wait. The mark of a finished fence stays, for `unfence`. */
export function unmarkWaiting(node: Node): NodePatch | undefined {
  return readFenceMark(node)?.state === "waiting" ? unmark(node) : undefined;
}

export function markFenced(node: Node, evidence: Evidence): NodePatch | undefined {
  // A taint that is already there stays its owner's.
  if (isOutOfService(node)) return unmarkWaiting(node);
  // The API server keeps whole seconds.
  const timeAdded = new Date().toISOString().replace(/\.\d+/, "");
  const taint = { key: OUT_OF_SERVICE, value: "nodeshutdown", effect: "NoExecute", timeAdded };
  return {
    metadata: storeMark(ANNOTATION, { state: "fenced", evidence, taintedAt: timeAdded }),
    spec: { taints: [...(node.spec?.taints ?? []), taint] },
  };
}

export function unmark(node: Node): NodePatch | undefined {
  if (!readFenceMark(node)) return undefined;
  const ours = ourTaint(node);
  return {
    metadata: storeMark(ANNOTATION, undefined),
    ...(ours && { spec: { taints: node.spec?.taints?.filter((taint) => taint !== ours) } }),
  };
}
