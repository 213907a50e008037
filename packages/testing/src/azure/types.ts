import type { GroupOptions, Json, SimulatedGroup, SimulatedVm, Tags } from "../engine/types.js";
import type { Simulator, SimulatorOptions } from "../http/types.js";

export type AzureKind = "vmss-uniform" | "vmss-flexible" | "availability-set" | "standalone";

/** A standalone pool is VMs that carry `tags` and `poolName`, so an empty one cannot be seen. */
export interface AzureGroupOptions extends GroupOptions {
  /** Default: `vmss-uniform`. */
  readonly kind?: AzureKind;
  /** Default: the first. */
  readonly resourceGroup?: string;
  /** Default: `Standard_D2s_v3`. */
  readonly vmSize?: string;
  readonly zones?: readonly string[];
  readonly spot?: boolean;
  /** Its VMs cannot be deallocated. */
  readonly ephemeralOsDisk?: boolean;
  /**
   * A scale set retries a failed delete five times, `retryMs` apart (default: 10 minutes). In
   * between, the VM reads as Failed. A retry starts with the first request after it falls due.
   */
  readonly resilientDelete?: { readonly retryMs?: number };
  /** Further tags on the VMs that it starts with or launches. */
  readonly vmTags?: Tags;
}

/** A VM in no group. `resources()` follows the NICs and disks of one whose `body` has NICs. */
export interface AzureVmOptions {
  readonly name: string;
  readonly resourceGroup?: string;
  readonly tags?: Tags;
  readonly body?: Json;
}

export interface AzureSku {
  readonly name: string;
  /** As Azure names them: `vCPUs`, `vCPUsAvailable`, `MemoryGB`, `GPUs`, `CpuArchitectureType`. */
  readonly capabilities: Readonly<Record<string, string>>;
  /** The name of its family's quota. Default: one made from the name, such as `standardDSv3Family`. */
  readonly family?: string;
}

/** A size that the subscription is not offered. */
export interface AzureRestriction {
  readonly vmSize: string;
  /** Default: the whole region. */
  readonly zones?: readonly string[];
}

/** A role that is assigned to the caller. `*` in an action stands for anything. */
export interface AzureRole {
  /** The id of a subscription, resource group or resource. Default: everywhere. */
  readonly scope?: string;
  readonly actions: readonly string[];
  readonly notActions?: readonly string[];
}

export interface AzureSimulatorOptions extends SimulatorOptions {
  /** What they do not allow gets a 403. Default: one that allows everything. */
  readonly roles?: readonly AzureRole[];
  /** Azure Monitor's. They are listed, and size nothing. */
  readonly autoscaleSettings?: readonly {
    readonly name: string;
    readonly scaleSet: string;
    readonly enabled?: boolean;
  }[];
  readonly subscriptionId?: string;
  /** The ids of subscriptions in other tenants, which answer 401. */
  readonly foreignSubscriptions?: readonly string[];
  /** Default: `["nodes"]`. A group or VM that names another one creates it. */
  readonly resourceGroups?: readonly string[];
  /** Default: `eastus2`. */
  readonly location?: string;
  readonly groups?: readonly AzureGroupOptions[];
  readonly vms?: readonly AzureVmOptions[];
  /** Besides a few common sizes. */
  readonly skus?: readonly AzureSku[];
  /**
   * By size: the list's hourly price with Linux, or 0 for one not yet released. Windows adds 0.046
   * for each vCPU, and spot costs a fifth. Default: by the size's CPUs, memory and GPUs.
   */
  readonly prices?: Readonly<Record<string, number>>;
  /**
   * Limits by Azure's names: `cores`, `lowPriorityCores`, `virtualMachines` or a family such as
   * `standardDSv3Family`. Every VM counts, and a write past one is refused. Default: a million each.
   */
  readonly quotas?: Readonly<Record<string, number>>;
  readonly restrictions?: readonly AzureRestriction[];
  /** Enforce the token buckets of ARM and Compute. Default: false. */
  readonly throttle?: boolean;
  /** Upper-case resource groups and availability sets in the ids of some replies. Default: true. */
  readonly varyCase?: boolean;
  /**
   * Be Azure Stack Hub, which refuses API versions after 2020-06-01, and so knows no ETag, creation
   * time or `deleteOption`. Default: false.
   */
  readonly stackHub?: boolean;
  /** No guest shuts down when asked, so only `skipShutdown` stops a running VM. Default: false. */
  readonly hungGuests?: boolean;
}

export interface AzureSimulator extends Simulator {
  /** For `azure(options)`. */
  readonly options: {
    readonly subscriptionId: string;
    readonly resourceGroups: string[];
    readonly credential: { getToken(): Promise<{ token: string; expiresOnTimestamp: number }> };
    readonly endpoint: string;
    readonly pricesEndpoint: string;
  };
  addGroup(options: AzureGroupOptions): SimulatedGroup;
  addVm(options: AzureVmOptions): SimulatedVm;
  /** Changes the `quotas` that it names. */
  setQuotas(quotas: Readonly<Record<string, number>>): void;
  /** Replaces the `restrictions`. */
  setRestrictions(restrictions: readonly AzureRestriction[]): void;
  /** A body for `vmTemplates`, which names no group. Given one, it has that group's present model. */
  vmTemplate(group?: string): { location: string; properties: Record<string, unknown> };
  /** The NICs and disks of the VMs that clients created. `attached` is false for one left behind. */
  resources(): { id: string; type: "nic" | "os-disk" | "data-disk"; attached: boolean }[];
}
