import { invalidConfig, type NodeGroupsError } from "../contract/errors.js";

interface Place {
  readonly line: number;
  readonly column: number;
}

/** The error for a file. It names the place and never quotes it, since the line may hold a secret. */
export function refusal(name: string, cause: string, place?: Place): NodeGroupsError {
  const where = place ? `, line ${place.line}, column ${place.column}` : "";
  return invalidConfig(`${name}${where}: ${cause}.`);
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
