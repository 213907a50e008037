import type { Examined } from "@nodegroups/core/driver";
import type { OciGroup } from "../pools/group.js";
import type { Blueprint } from "../templates/blueprint.js";

/** A pool as the checks see it. */
export interface CheckedPool extends Examined<OciGroup> {
  /** What it may launch. Undefined if its instance configuration could not be read. */
  readonly options: readonly Blueprint[] | undefined;
}
