import type { GroupOptions, Json, SimulatedGroup, SimulatedVm } from "../engine/types.js";
import type { Simulator, SimulatorOptions } from "../http/types.js";

export type OciKind = "node-pool" | "instance-pool";

/** `tags` are the freeform tags. */
export interface OciGroupOptions extends GroupOptions {
  /** Default: `node-pool`. */
  readonly kind?: OciKind;
  /** Its OCID. Default: one made from the name. */
  readonly id?: string;
  readonly compartmentId?: string;
  readonly clusterId?: string;
  readonly definedTags?: Readonly<Record<string, Json>>;
  /** Default: `VM.Standard.E4.Flex`. */
  readonly shape?: string;
  /** Default for a flexible shape: 2 OCPUs and 16 GB. */
  readonly shapeConfig?: Json;
  /** Default: `["Sims:PHX-AD-1"]`. Instances go to each in turn. */
  readonly availabilityDomains?: readonly string[];
  /** Merged into the `launchDetails` of an instance pool's configuration. */
  readonly launchDetails?: Json;
  /** An instance pool has an autoscaling configuration, enabled or not. It does nothing. */
  readonly autoscaling?: "enabled" | "disabled";
}

export interface OciShape {
  readonly shape: string;
  readonly ocpus: number;
  readonly memoryInGBs: number;
  readonly gpus?: number;
  readonly gpuDescription?: string;
  readonly processorDescription?: string;
  readonly isFlexible?: boolean;
  /** Its limits. Default: made from the name, such as `standard-e4-core-count`. */
  readonly quotaNames?: readonly string[];
}

/** A Compute service limit, or with `compartmentId` that compartment's quota. */
export interface OciLimit {
  /** One of a shape's `quotaNames`. It holds for each domain, unless it has `-regional-` in it. */
  readonly name: string;
  readonly value: number;
  /** Default: each of them. */
  readonly availabilityDomain?: string;
  readonly compartmentId?: string;
  /** How much of a tenancy's limit each domain's default capacity reservation holds for any pool. */
  readonly reserved?: number;
}

export interface OciMaintenanceOptions {
  /** The instance's OCID. */
  readonly providerID: string;
  /** Default: `REBOOT_MIGRATION`. OCI also has `STOP`, `TERMINATE` and `NONE`. */
  readonly action?: string;
  /** How far off its window is. Default: 14 days. */
  readonly inMs?: number;
  /** Replaces fields of the event. */
  readonly body?: Json;
}

/** It changes only when told to, and does nothing to its instance. */
export interface OciMaintenance {
  readonly id: string;
  reschedule(inMs: number): void;
  start(): void;
  end(state?: "SUCCEEDED" | "FAILED" | "CANCELED"): void;
}

export interface OciSimulatorOptions extends SimulatorOptions {
  readonly compartmentId?: string;
  readonly clusterId?: string;
  readonly groups?: readonly OciGroupOptions[];
  /** Besides a few common shapes. */
  readonly shapes?: readonly OciShape[];
  /** By part number, such as `B93113`: the list's price of a unit. Besides the common shapes'. */
  readonly prices?: Readonly<Record<string, number>>;
  /** A resize past one is accepted, and the launches that do not fit fail. Default: a million each. */
  readonly limits?: readonly OciLimit[];
  /** The OKE add-ons that are installed, by name, each with its configuration. They do nothing. */
  readonly addOns?: Readonly<Record<string, Readonly<Record<string, string>>>>;
  /**
   * A node whose delete failed is terminated and replaced at its pool's next update, as on OKE,
   * unless deletes still fail. Default: false.
   */
  readonly retriesFailedDeletes?: boolean;
  /** Calls beyond this rate get 429. Default: no limit. */
  readonly callsPerSecond?: number;
}

export interface OciSimulator extends Simulator {
  /** For `oci(options)`. */
  readonly options: {
    readonly auth: {
      getKeyId(): Promise<string>;
      getPrivateKey(): string;
      getPassphrase(): string | null;
    };
    readonly region: string;
    readonly endpoints: {
      readonly containerEngine: string;
      readonly compute: string;
      readonly prices: string;
      readonly limits: string;
      readonly autoscaling: string;
    };
  };
  /** Where groups are unless they say otherwise. */
  readonly compartmentId: string;
  readonly clusterId: string;
  addGroup(options: OciGroupOptions): SimulatedGroup;
  /** Replaces the `limits`. */
  setLimits(limits: readonly OciLimit[]): void;
  scheduleMaintenance(options: OciMaintenanceOptions): OciMaintenance;
  /** An instance in no pool. */
  addVm(options: { readonly name: string; readonly body?: Json }): SimulatedVm;
}
