import type { CloudDriver } from "@nodegroups/core/driver";
import type { Behaviour, CloudControls, GroupOptions, SimulatedGroup } from "../engine/types.js";
import type { Simulator } from "../http/types.js";

export interface MemoryCloudOptions {
  readonly groups?: readonly GroupOptions[];
  readonly behaviour?: Behaviour;
  /** By an absolute size (default), or one VM at a time. */
  readonly growth?: "size" | "create";
  /** Whether size writes are checked against an ETag. Default: true. */
  readonly etags?: boolean;
}

/** A fault's `method` is `GET` or `write`, and its `path` is the name of a driver method. */
export interface MemoryCloud extends CloudControls, Pick<Simulator, "inject" | "clearFaults"> {
  /** For `createProvider({ clouds: [driver], nodes: ["0:5:name"] })`. */
  readonly driver: CloudDriver;
  addGroup(options: GroupOptions): SimulatedGroup;
}
