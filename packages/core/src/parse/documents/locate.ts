import { EVENT_ID, type Event, getScalarValue, parseEvents } from "js-yaml";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { DEEPEST } from "./limits.js";

/** Keys and list indexes, from the top of a document. */
export type Path = readonly (string | number)[];

export function offsetInJson(text: string, path: Path): number | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const node = root && findNodeAtLocation(root, [...path]);
  return (node?.parent?.type === "property" ? node.parent : node)?.offset;
}

/** Of the last step that is written out: an alias or a merge may hide the rest. */
export function offsetInYaml(text: string, path: Path): number | undefined {
  const events = parseEvents(text, { maxDepth: DEEPEST + 2 });
  let at = events.findIndex(({ type }) => type === EVENT_ID.MAPPING);
  let offset: number | undefined;
  for (const step of path) {
    const children = childrenOf(events, at);
    const inList = typeof step === "number";
    const isKey = (child: number, index: number): boolean => {
      const key = events[child];
      return index % 2 === 0 && key?.type === EVENT_ID.SCALAR && getScalarValue(text, key) === step;
    };
    const index = inList ? step : children.findIndex(isKey);
    const found = events[children[index] ?? -1];
    if (!found) break;
    if ("start" in found) offset = found.start;
    else if ("valueStart" in found && found.valueStart >= 0) offset = found.valueStart;
    at = children[inList ? index : index + 1] ?? -1;
  }
  return offset;
}

/** Where a collection's items, or its keys and values in turn, begin among the events. */
function childrenOf(events: readonly Event[], parent: number): number[] {
  const opens = (at: number): boolean => "start" in (events[at] ?? {});
  const children: number[] = [];
  for (let at = parent + 1, depth = Number(opens(parent)); depth > 0; at++) {
    if (events[at]?.type === EVENT_ID.POP) depth--;
    else if (depth === 1) children.push(at);
    if (opens(at)) depth++;
  }
  return children;
}
