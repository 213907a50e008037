/** One way in which a VM differs from what its group would launch now. */
export interface OutdatedReason {
  readonly what: "size" | "image" | "version" | "configuration" | "age";
  /** These two are text for people. */
  readonly has: string;
  readonly wants: string;
}

export interface OutdatedInstance {
  /** The instance's id. */
  readonly id: string;
  readonly reasons: readonly OutdatedReason[];
}

export interface OutdatedOptions {
  /** A VM that is older than this is outdated too. */
  readonly maxAgeMs?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Plain JSON. */
export interface Inspection {
  /** Every VM, current or not, with the size and age that OKE leaves out of `instances()`. */
  readonly instances: readonly (OutdatedInstance & {
    readonly instanceType?: string;
    readonly createdAt?: string;
  })[];
  /** A sentence for each thing that could not be compared, and so makes no VM outdated. */
  readonly unknown: readonly string[];
}

/** What a group can tell of its VMs as the last refresh found them. Each call asks the cloud. */
export interface GroupInspection {
  /**
   * The VMs that differ from what the group would launch now. What is unknown is no reason, and a
   * VM that failed or is being deleted is never outdated.
   */
  outdated(options?: OutdatedOptions): Promise<OutdatedInstance[]>;
  /** The same reading, with the current VMs too, and with what could not be compared. */
  inspect(options?: OutdatedOptions): Promise<Inspection>;
  /**
   * A sentence while Azure's rolling upgrade or OKE's node cycling runs. Throws if it cannot tell.
   * Without the right to look, it throws only if the group has such upgrades turned on.
   */
  cloudUpgrade(options?: Pick<OutdatedOptions, "signal">): Promise<string | undefined>;
}
