import type { CallOptions, Instance, V1NodeLike } from "./provider.js";

/** Keeps VMs that are scaled down deallocated, and starts them before any new VM is made. */
export interface ParkingOptions {
  /** The most parked VMs, by group id or name. */
  readonly groups: Readonly<Record<string, number>>;
  /** A VM that has been parked for longer is deleted. Default: 72 hours. */
  readonly maxAgeMs?: number | undefined;
  /** Give it wherever the VMs are Kubernetes nodes: `parkingNodes(cluster)`. */
  readonly nodes?: ParkingNodes | undefined;
}

/** What parking needs of the cluster that the VMs are in. */
export interface ParkingNodes {
  /** Why the VM's Node is not fit to park, if it is not. Such a VM is deleted. */
  whyUnfit(vm: ParkingVm, options?: CallOptions): Promise<string | undefined>;
  /** Called once the VM is off. It resolves when the VM has no Node, and may be repeated. */
  deleteNode(vm: ParkingVm, options?: CallOptions): Promise<void>;
}

export interface ParkingVm {
  readonly instance: Instance;
  /** Whether this is the VM's Node, however that spells its providerID. */
  isNode(node: V1NodeLike): boolean;
}
