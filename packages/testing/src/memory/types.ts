import type { CloudDriver } from "@nodegroups/core/driver";
import type { Behaviour, CloudControls, GroupOptions, SimulatedGroup } from "../engine/types.js";
import type { Simulator } from "../http/types.js";

export interface MemoryGroupOptions extends GroupOptions {
  readonly instanceType?: string;
  /** Each node's resources, as quantities. Default: 2 of `cpu`, 8Gi of `memory` and 110 `pods`. */
  readonly capacity?: Readonly<Record<string, string>>;
  /** The template is in the first. */
  readonly zones?: readonly string[];
  readonly spot?: boolean;
}

export interface MemoryCloudOptions {
  readonly groups?: readonly MemoryGroupOptions[];
  readonly behaviour?: Behaviour;
  /**
   * Limits in VMs, which groups share. Spot groups draw on `spot`, and the others on `regular` and
   * on the one named like their instance type. A write past one is refused. Default: no limits.
   */
  readonly quotas?: Readonly<Record<string, number>>;
  /** By an absolute size (default), or one VM at a time. */
  readonly growth?: "size" | "create";
  /** Whether size writes are checked against an ETag. Default: true. */
  readonly etags?: boolean;
  /** The driver says that sizes may be relative, even where `relativeSizes` is off. */
  readonly mayBeRelative?: boolean;
}

/** A fault's `method` is `GET` or `write`, and its `path` is the name of a driver method. */
export interface MemoryCloud extends CloudControls, Pick<Simulator, "inject" | "clearFaults"> {
  /** For `createProvider({ clouds: [driver], nodes: ["0:5:name"] })`. */
  readonly driver: CloudDriver;
  addGroup(options: MemoryGroupOptions): SimulatedGroup;
  /** Changes the `quotas` that it names. */
  setQuotas(quotas: Readonly<Record<string, number>>): void;
}
