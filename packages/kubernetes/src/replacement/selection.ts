import { createHash } from "node:crypto";
import type { Node } from "../api/objects.js";

/** The nodes to replace. The list is fixed at the start, so a false signal cannot cause a loop. */
export interface Selection {
  /** Node names or providerIDs, in order. */
  readonly names: readonly string[];
  /** The same for the same command run again, whatever that finds left to do. */
  readonly request: string;
  /** Why a node is no longer to be replaced when its turn comes. */
  readonly reasonToSkip?: ((node: Node) => string | undefined) | undefined;
}

export function namedNodes(names: readonly string[]): Selection {
  const unique = [...new Set(names)];
  return { names: unique, request: digest(unique.toSorted().join(" ")) };
}

export function digest(text: string): string {
  return createHash("sha256").update(text).digest("base64url").slice(0, 10);
}
