import type { RemoveNodesOptions } from "../removal/types.js";

/** The options of `removeNodes` hold for each old node, except that no VM is ever parked. */
export interface ReplaceNodesOptions extends RemoveNodesOptions {
  /** How many nodes to replace at a time, once a group's first has gone well. Default: 1. */
  readonly surge?: number | undefined;
  /** How long to wait after each old node has gone. Its new node must still be Ready. Default: 0. */
  readonly soakMs?: number | undefined;
  /** How long a new Node, and then each moved pod, may take to be Ready. Default: 15 minutes. */
  readonly joinTimeMs?: number | undefined;
  /** Allow a group to pass its maximum by the nodes being replaced. */
  readonly ignoreMaxSize?: boolean | undefined;
}

export interface ReplacedNode {
  readonly name: string;
  /**
   * `replaced`: its VM is gone. `kept`: it could not be replaced. `untouched`: it was not tried.
   * `unknown`: its delete may yet land, or another run has taken it over.
   */
  readonly outcome: "replaced" | "kept" | "untouched" | "unknown";
  /** The new Node. Absent if this call added none, as for a node that had gone meanwhile. */
  readonly by?: string;
  /** Why it was not replaced, and any warnings. */
  readonly message?: string;
}

/** Plain JSON. */
export interface ReplaceNodesResult {
  /** Nothing was changed, and each `outcome` is a forecast. */
  readonly dryRun?: true;
  readonly nodes: readonly ReplacedNode[];
}
