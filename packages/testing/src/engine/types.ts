/** How a group's cloud behaves. Every field can be changed at any time with `behave()`. */
export interface Behaviour {
  /** How long an operation runs. `Infinity` waits for `finish()`. Default: 0, until the next look. */
  readonly operationMs?: number;
  /** Launches are accepted and then fail. `undefined` lifts it. */
  readonly launchFailure?: LaunchFault | undefined;
  /** Whether a VM is listed, as creating, once its launch is accepted (default) or ends. */
  readonly vmsAppear?: "accepted" | "completed";
  /** Whether the size drops when a delete is accepted (default), when it ends, or not at all. */
  readonly sizeDrops?: "accepted" | "completed" | "never";
  /**
   * A size write launches or removes as many VMs as it differs from the last size, whatever VMs
   * there are. One report shows a Flexible scale set doing so, and keeping its size when a member is
   * deleted through the VM API, so this turns on both.
   */
  readonly relativeSizes?: boolean;
  /** Every write is refused while a resize runs, or while any operation does, as by an OCI pool. */
  readonly busyDuring?: false | "resize" | "any";
  /** `fail` puts the VM and the size back at the end; `stick` lasts until the VM is evicted. */
  readonly deletes?: "succeed" | "fail" | "stick";
  /** `fail` leaves the VM running, and Failed. */
  readonly deallocates?: "succeed" | "fail";
  /** `fail` leaves a deallocated VM as it was, and Failed, for want of capacity. */
  readonly starts?: "succeed" | "fail";
  /** How long a start runs. Default: `operationMs`. */
  readonly startMs?: number;
  /** The power state of an Azure VM while it starts. Default: `starting`. */
  readonly startShows?: "starting" | "stopped";
  /** What a second delete of a VM that is being deleted does. Default: `ignored`. */
  readonly repeatedDelete?: "ignored" | "refused" | "decrements";
  /** A write to a group with a size cancels its running operations, and their work if `dropped`. */
  readonly preempts?: false | "dropped" | "done";
  /** Reads show the group as it was this long ago. `Infinity` freezes them, and 0 catches up. */
  readonly lagMs?: number;
  /** Which reads lag. Default: `all`. */
  readonly lags?: "all" | "size" | "members";
  /** Whether deletes and evictions change the ETag, as a size write does. Default: false. */
  readonly deletesBumpEtag?: boolean;
  /** A write goes through whatever its `If-Match` says. */
  readonly ignoresIfMatch?: boolean;
  /** A Uniform scale set gives a new VM the lowest free instance id, with a new `vmId`. */
  readonly reuseIds?: boolean;
  /** The most VMs that the group may have. A write that asks for more is refused at once. */
  readonly quota?: number;
  /** A scale set's rolling upgrade, or OKE's node cycling, shows as running. It changes no VM. */
  readonly upgrading?: boolean;
}

/** What a group launches. What is left out is as the group began. */
export interface Model {
  /** An Azure size, an OCI shape or an in-memory instance type. */
  readonly size?: string;
  /** Any text, such as `2.0.0`. It is the image's version on Azure, and seeds its OCID on OCI. */
  readonly image?: string;
  /** Of Kubernetes. Only OKE and the in-memory cloud have one. */
  readonly version?: string;
  /** Any text. It stands for custom data, and on OKE for the subnet. */
  readonly configuration?: string;
}

export interface LaunchFault {
  /** Default: the cloud's own way to say that it has no capacity. */
  readonly code?: string;
  readonly message?: string;
  /** How many VMs each launch still delivers. Default: 0. */
  readonly deliver?: number;
  /**
   * Each VM not delivered stays listed: as a Failed VM on Azure, as a node without an id on OKE.
   * A failed VM create always leaves one, and an instance pool never does.
   */
  readonly leavesFailed?: boolean;
}

export type PowerState =
  "starting" | "running" | "stopping" | "stopped" | "deallocating" | "deallocated";

/** A live view of one VM. */
export interface SimulatedVm {
  /** As its Node would carry it. */
  readonly providerID: string;
  readonly nodeName: string;
  /** The ARM resource name, or the OCI display name. */
  readonly name: string;
  /** Azure's instance id (the VM name outside Uniform sets), or the OCID. */
  readonly instanceId: string;
  /** Azure's `vmId`. Never reused. */
  readonly uid: string;
  readonly createdAt: number;
  readonly state: "creating" | "ready" | "failed" | "deleting" | "gone";
  /** Undefined when the cloud reports none. */
  readonly power: PowerState | undefined;
  /** The body that it was created from, if a client created it. */
  readonly request: Readonly<Record<string, unknown>> | undefined;
  /** Changes it behind the client's back. `body` is merged into its replies. */
  set(changes: {
    readonly power?: PowerState | undefined;
    readonly state?: "creating" | "ready" | "failed" | "deleting";
    readonly body?: Json;
    readonly createdAt?: number;
  }): void;
  /** Removes it behind the client's back, as a spot eviction does. The size drops unless kept. */
  evict(options?: { readonly keepSize?: boolean }): void;
}

export interface SimulatedOperation {
  readonly id: string;
  readonly type: "resize" | "create" | "delete" | "power";
  readonly status: "running" | "succeeded" | "failed" | "canceled";
}

/** A write that changed a group. */
export interface AppliedWrite {
  readonly type: "resize" | "create" | "delete";
  /** The size that the group was heading for, before and after: deletes in flight are taken off. */
  readonly from: number;
  readonly to: number;
  /** The VMs that a delete named. */
  readonly vms: readonly SimulatedVm[];
}

/** The same controls for every kind of group. They show the truth, whatever reads lag. */
export interface SimulatedGroup {
  readonly kind: string;
  readonly name: string;
  /** The name on Azure and the OCID on OCI: what `min:max:id` takes. */
  readonly id: string;
  /** The size that the cloud holds. For a group without one, its VMs that are not being deleted. */
  readonly size: number;
  readonly etag: string;
  /** VMs that a lower size removed, with nobody naming them. */
  readonly unnamedRemovals: readonly SimulatedVm[];
  readonly writes: readonly AppliedWrite[];
  /** Every VM that exists, oldest first. */
  vms(): SimulatedVm[];
  /** The operations that are still running. */
  operations(): SimulatedOperation[];
  /** Ends the running operations, or only the oldest `count`. */
  finish(count?: number): void;
  behave(changes: Behaviour): void;
  /** Sets the size as another writer would, with immediate effect. */
  resize(size: number): void;
  /** Adds a running VM without changing the size, as overprovisioning does. */
  addVm(options?: { readonly name?: string; readonly body?: Json }): SimulatedVm;
  /** `tags` replaces the tags, and `body` is merged into the group's replies. */
  update(changes: { readonly tags?: Tags; readonly body?: Json }): void;
  /**
   * Changes what it launches from now on, and its VMs keep what they have. An availability set or a
   * standalone pool launches what a client sends: give that the simulator's new `vmTemplate(name)`.
   */
  changeModel(changes: Model): void;
  /** Deletes the group and its VMs. */
  remove(): void;
}

export type Tags = Readonly<Record<string, string>>;

/** Part of a reply as on the wire. Objects are merged deeply, and `undefined` removes a field. */
export type Json = Readonly<Record<string, unknown>>;

export interface GroupOptions {
  readonly name: string;
  /** It starts with this many running VMs. Default: 0. */
  readonly size?: number;
  readonly tags?: Tags;
  readonly behaviour?: Behaviour;
  /** Merged into the group's replies. */
  readonly body?: Json;
}

export interface CloudControls {
  /** VMs of any group that a lower size removed, with nobody naming them. */
  readonly unnamedRemovals: readonly SimulatedVm[];
  groups(): SimulatedGroup[];
  /** By name or id. Throws if there is none. */
  group(name: string): SimulatedGroup;
  /** Every VM that exists, in a group or not. */
  vms(): SimulatedVm[];
  /** Ends every running operation. */
  finish(): void;
}
