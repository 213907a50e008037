import type { Logger } from "@nodegroups/core";
import type { DrainOptions, DrainProgress } from "../drain/types.js";

/** The options of `drain` hold for each node in turn. */
export interface RemoveNodesOptions extends Omit<DrainOptions, "onProgress"> {
  /** Allow a group to drop below its minimum. */
  readonly ignoreMinSize?: boolean | undefined;
  /** What it throws is ignored. */
  readonly onProgress?: ((progress: DrainProgress & { readonly node: string }) => void) | undefined;
  readonly logger?: Logger | undefined;
}

/** Plain JSON. */
export interface RemoveNodesResult {
  /** Nothing was changed, and each `outcome` is a forecast. */
  readonly dryRun?: true;
  readonly nodes: readonly {
    readonly name: string;
    /** `removed`: the cloud accepted the delete. `unknown`: its reply was lost. */
    readonly outcome: "removed" | "kept" | "unknown";
    /** Why it was not removed, and any protection that the removal overruled. */
    readonly message?: string;
  }[];
}
