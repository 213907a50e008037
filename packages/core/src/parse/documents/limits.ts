import { NodeGroupsError } from "../../contract/errors.js";

// For scale: `kubectl get nodes` on 5,000 nodes is 8 levels deep and has about 2 million values.
export const DEEPEST = 100;
export const MOST_VALUES = 10_000_000;
export const MOST_ALIASES = 100_000;

export const TOO_DEEP = `it is nested over the limit of ${DEEPEST} levels`;
export const TOO_MANY_VALUES =
  "it holds over the limit of 10 million values. Split it, or export less";

/** Names the place and never quotes it, since the line may hold a secret. */
export function refusal(name: string, cause: string, place?: Place): NodeGroupsError {
  const where = place ? `, line ${place.line}, column ${place.column}` : "";
  return new NodeGroupsError("invalid-config", `${name}${where}: ${cause}.`);
}

interface Place {
  readonly line: number;
  readonly column: number;
}

export function placeOf(text: string, offset: number): Place {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return { line, column: offset - lineStart + 1 };
}
