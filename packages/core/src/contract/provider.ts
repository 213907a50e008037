import type { Check } from "./checks.js";
import type { ErrorCode, NodeGroupsError } from "./errors.js";
import type { GroupInspection } from "./outdated.js";

export interface CallOptions {
  /** Cancels reads, and drops a write that was not yet sent. */
  readonly signal?: AbortSignal | undefined;
}

/** The parts of a Kubernetes Node that identify its VM. A `V1Node` fits. */
export interface V1NodeLike {
  readonly metadata?: {
    readonly name?: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
    readonly creationTimestamp?: Date | string;
  };
  readonly spec?: { readonly providerID?: string };
}

/** A providerID, or a Node as the Kubernetes client returns it. */
export type NodeRef = string | V1NodeLike;

export type InstanceStatus = "running" | "stopped" | "gone" | "unmanaged";

export interface InstanceError {
  /** The cloud's own code. */
  readonly code: string;
  readonly message: string;
  /** Quota or capacity ran out, so another group may do better. */
  readonly outOfResources: boolean;
}

/** A VM, or a placeholder for one that was requested and does not exist. */
export interface Instance {
  /** The usual spelling of its providerID. Match Nodes with `resolve()`, not by comparing this. */
  readonly id: string;
  readonly name?: string;
  /** What its operating system calls it, where that is not its name. */
  readonly hostName?: string;
  readonly createdAt?: string;
  /** Its own size, which may be an earlier one than its group's. Absent on OKE: see `inspect()`. */
  readonly instanceType?: string;
  /** Spelt as in its group's `zones`. */
  readonly zone?: string;
  readonly state: "creating" | "running" | "stopped" | "deleting";
  /** Set only on a `creating` instance that the cloud failed to deliver. */
  readonly error?: InstanceError;
}

export interface Taint {
  readonly key: string;
  readonly value?: string;
  readonly effect: "NoSchedule" | "PreferNoSchedule" | "NoExecute";
}

/** What a new node of a group will look like. Quantities are strings, such as `16Gi`. */
export interface NodeTemplate {
  readonly labels: Readonly<Record<string, string>>;
  readonly taints: readonly Taint[];
  readonly capacity: Readonly<Record<string, string>>;
  readonly allocatable: Readonly<Record<string, string>>;
}

/** A group's overrides of the autoscaler's defaults. */
export interface AutoscalingOptions {
  readonly scaleDownUtilizationThreshold?: number;
  readonly scaleDownGpuUtilizationThreshold?: number;
  readonly scaleDownUnneededTimeMs?: number;
  readonly scaleDownUnreadyTimeMs?: number;
  readonly maxNodeProvisionTimeMs?: number;
}

/** A live handle: it stays valid across refreshes. Writes resolve once the cloud accepts them. */
export interface NodeGroup {
  readonly id: string;
  readonly name: string;
  readonly cloud: string;
  readonly kind: string;
  readonly minSize: number;
  readonly maxSize: number;
  readonly instanceType: string | undefined;
  readonly zones: readonly string[];
  /** It is known to be spot. For an OCI instance pool that is once its configuration has been read. */
  readonly spot: boolean;
  /** Why writes are refused, if they are. */
  readonly readOnlyReason: string | undefined;
  /** The last refresh could not read the group, so this is its last good state. */
  readonly stale: boolean;
  readonly autoscalingOptions: AutoscalingOptions | undefined;
  targetSize(): number;
  instances(): readonly Instance[];
  /** The VMs that are kept stopped for a later increase, if the group has such. */
  parked?(): readonly Instance[];
  /** Asks for `delta` more nodes. */
  increaseSize(delta: number, options?: CallOptions): Promise<void>;
  /** Withdraws unmet capacity; `delta` is negative. It never removes a VM. */
  decreaseTargetSize(
    delta: number,
    options?: CallOptions & {
      /** Lower only the reported target, with no cloud call. A later refresh sends the write. */
      readonly defer?: boolean;
    },
  ): Promise<void>;
  /** Removes exactly these nodes and lowers the target. It does not drain them. */
  deleteNodes(
    nodes: readonly NodeRef[],
    options?: CallOptions & { readonly ignoreMinSize?: boolean },
  ): Promise<void>;
  template(options?: CallOptions): Promise<NodeTemplate>;
  /** What `serve` and the metrics use if it is there. A wrapper should pass it on. */
  readonly control?: GroupControl | undefined;
}

/** Lets a server watch a group's writes, and hand the group over to another replica. */
export interface GroupControl {
  backlog(): Backlog;
  /** The recent writes and failures, newest first. */
  history(): readonly HistoryEntry[];
  /** What `headroom()` would say if it read nothing. Undefined until it has been asked. */
  knownHeadroom(): KnownHeadroom | undefined;
  /**
   * On, the group forgets what it had deferred or withdrawn, and its refreshes send nothing. Off,
   * it reloads the journal, and is read again by the next refresh.
   */
  standBy(on: boolean): Promise<void>;
  /**
   * Has `check` called at the last moment at which a write can still be cancelled. If that write
   * starts a parked VM, the target counts the VM already.
   */
  beforeSend(check: (write: { readonly isStart: boolean }) => void): void;
}

/** What a group has been asked for and its cloud has not accepted yet. */
export interface Backlog {
  readonly writes: readonly {
    readonly what: string;
    readonly state: "in-flight" | "held" | "deferred";
    readonly ageMs: number;
    readonly reason?: string | undefined;
  }[];
  /** Capacity that is off the target, and still in the cloud's size. */
  readonly withdrawn?:
    | { readonly nodes: number; readonly never: boolean; readonly reason: string }
    | undefined;
  /** The journal tells of a recent write by another process that the target does not show yet. */
  readonly lagging: boolean;
  /** A VM is being stopped or its Node deleted, which later refreshes finish. */
  readonly parking?: boolean | undefined;
  /** Why the cloud refused the last attempt to give that capacity back. */
  readonly refusal?: NodeGroupsError | undefined;
}

export interface HistoryEntry {
  readonly ageMs: number;
  /** Such as "set the size of web from 3 to 5". */
  readonly what: string;
  /** Set, with the message, if it failed. */
  readonly code?: ErrorCode;
  readonly message?: string;
  /** The cloud's id of the request, for a support ticket. */
  readonly requestId?: string;
}

export interface KnownHeadroom extends Headroom {
  /** How long until `headroom()` would read anything. */
  readonly dueInMs: number;
}

/** A write that is in its group's queue. Deferred or not, its promise settles when it has ended. */
export interface QueuedWrite {
  /** Resolves if the write is found to have to wait. */
  readonly mustWait: Promise<void>;
  /** Reports it as made from now on. False if it has not been checked yet, or is on its way. */
  defer(): boolean;
  /** What an increase has brought so far, and the placeholders of the rest. */
  instances(): readonly Instance[];
}

export interface WriteOptions extends CallOptions {
  /**
   * Check against memory, report the change at once and return. It is sent in the background. If it
   * is refused for good, the new nodes show as failed, or the deleted VM comes back.
   */
  readonly defer?: boolean | undefined;
  /** Check on fresh data and log the write, but send nothing and wait for nothing. */
  readonly dryRun?: boolean | undefined;
  /** Called at once, unless it is a dry run. */
  readonly onQueued?: ((write: QueuedWrite) => void) | undefined;
}

export interface IncreaseOptions extends WriteOptions {
  readonly ignoreMaxSize?: boolean | undefined;
}

export interface DeleteOptions extends WriteOptions {
  readonly ignoreMinSize?: boolean | undefined;
  /**
   * `false` deletes the VMs even where the provider would park them, or has. A function is asked
   * about each id as it was given, and `false` keeps that VM from being parked.
   */
  readonly park?: boolean | ((id: string) => boolean) | undefined;
  /** In a dry run, called with the instance id of each VM that would be parked. */
  readonly onWouldPark?: ((instanceId: string) => void) | undefined;
  /** A dry run that is neither logged nor given as an event. */
  readonly checkOnly?: boolean | undefined;
  /** Asked about each VM after each fresh read. True leaves that VM out of the delete. */
  readonly spare?: ((instanceId: string) => boolean) | undefined;
}

export interface RefreshOptions extends CallOptions {
  /** Reread every group's members. */
  readonly full?: boolean | undefined;
  /** The caller logs the report's problems, so the provider need not. */
  readonly quiet?: boolean | undefined;
}

/** What one new node costs, without its disks and traffic. */
export interface Price {
  readonly hourly: number;
  /** `USD`. */
  readonly currency: string;
  /** The cloud's public list, or the `prices` option. */
  readonly source: "list" | "override";
}

/** How many more nodes a group could have now. It is advice: `increaseSize` still asks the cloud. */
export interface Headroom {
  readonly nodes: number;
  readonly limitedBy: "max-size" | "quota" | "restriction" | "shortage";
  readonly message: string;
  /** A sentence for each thing that could not be checked, and so limits nothing. */
  readonly unknown: readonly string[];
  /** The ids of the other groups that draw on the quota that limits it, if there are any. */
  readonly sharedWith?: readonly string[];
  /** A sentence that is present while an increase of one would have to wait. */
  readonly waitsFor?: string;
}

/** A group of `createProvider`. A write that may not go yet waits, and can be cancelled. */
export interface Group extends NodeGroup, GroupInspection {
  readonly control: GroupControl;
  increaseSize(delta: number, options?: IncreaseOptions): Promise<void>;
  deleteNodes(nodes: readonly (NodeRef | Instance)[], options?: DeleteOptions): Promise<void>;
  /** The parked VMs, which are in neither `instances()` nor the target. Each is `stopped` once it is off. */
  parked(): readonly Instance[];
  /** Undefined if the cloud's list has none or cannot be read. The list loads on first use. */
  price(options?: CallOptions): Promise<Price | undefined>;
  /** USD an hour for the target size, with each VM at its own size. Undefined if a price is missing. */
  cost(options?: CallOptions): Promise<number | undefined>;
  /** Reads quota on first use, and then at most once a minute while nothing changes. */
  headroom(options?: CallOptions): Promise<Headroom>;
  /** Refreshes until nothing is on its way in or out. Outlasts an outage, but not denied reads. */
  settled(
    options?: CallOptions & {
      /** Called with the instances each time that they have changed and some are still moving. */
      readonly onProgress?: ((instances: readonly Instance[]) => void) | undefined;
    },
  ): Promise<{ readonly running: number; readonly failed: readonly Instance[] }>;
}

export type Resolution<G extends NodeGroup = NodeGroup> =
  | { readonly group: G; readonly instance?: Instance }
  | { readonly group?: undefined; readonly reason: string; readonly message: string };

/** Plain JSON. */
export interface DiscoveryReport {
  /** Everything that the specs ask for was read. */
  readonly complete: boolean;
  readonly groups: readonly {
    readonly id: string;
    readonly name: string;
    readonly cloud: string;
    readonly kind: string;
    readonly minSize: number;
    readonly maxSize: number;
    readonly targetSize: number;
    /** Absent where the cloud does not say. */
    readonly instanceType?: string;
    /** Optional only for a provider of your own. */
    readonly zones?: readonly string[];
    /** Absent while unknown. */
    readonly spot?: boolean;
    readonly instances: readonly Instance[];
    /** Absent if there are none. */
    readonly parked?: readonly Instance[];
    /** The source did not list the group's members, so `instances` is empty. */
    readonly membersUnknown?: true;
    /** The spec that selected the group. */
    readonly matchedBy: string;
    /** Where the bounds came from, in words. */
    readonly boundsFrom: string;
    readonly readOnlyReason?: string;
    readonly stale: boolean;
  }[];
  /** Every candidate that was left out. */
  readonly ignored: readonly {
    readonly id: string;
    readonly name: string;
    readonly cloud: string;
    readonly code: string;
    readonly reason: string;
  }[];
  /** Each scope that was listed, so that a wrong compartment or resource group shows. */
  readonly searched: readonly {
    readonly scope: string;
    readonly seen: number;
    readonly matched: number;
  }[];
  /** What could not be read, and writes that failed late. */
  readonly problems: readonly {
    readonly scope: string;
    readonly code: ErrorCode;
    readonly message: string;
    /** How long the cloud asked to be left alone. */
    readonly retryAfterMs?: number;
  }[];
}

/** Synchronous methods read memory, and throw `not-ready` until the first refresh has ended. */
export interface NodeGroupProvider {
  /** Writes are checked and logged, but not sent. */
  readonly dryRun?: boolean;
  /** Lists the groups and rereads those that need it. Cloud failures go into `problems`. */
  refresh(options?: RefreshOptions): Promise<DiscoveryReport>;
  nodeGroups(): readonly NodeGroup[];
  nodeGroupForNode(node: NodeRef): NodeGroup | undefined;
  /** A node's group and instance, or why it has none. */
  resolve(node: NodeRef): Resolution;
  /** Asks the cloud about any VM, in a group or not. Throws rather than guess `gone`. */
  instanceStatus(node: NodeRef, options?: CallOptions): Promise<InstanceStatus>;
  powerOff(node: NodeRef, options?: CallOptions): Promise<void>;
  /** Whether the journal says that the VM is parked, or on its way there. It needs no refresh. */
  isParked?(node: NodeRef, options?: CallOptions): Promise<boolean>;
  /** Cancels reads, drops writes not yet sent and waits for those in flight. */
  close(): Promise<void>;
}

export interface ProvisionOptions {
  /** How many nodes to add. Each counts as one, whatever its size. */
  readonly count: number;
  /** Tiers of group ids or names, best first. Default: one tier of every writable group. */
  readonly from?: readonly (readonly string[])[] | undefined;
  /**
   * Within a tier. The default, `spread`, evens out zones and then goes by price. It takes a group
   * in several zones to fill them evenly, and a cloud's groups with no zone for one zone. It waits
   * at most 3 seconds for prices, unless there is a `maxHourly`.
   */
  readonly strategy?: "spread" | "cheapest" | undefined;
  /** USD an hour for the new nodes together. A group with no price is passed over. */
  readonly maxHourly?: number | undefined;
  /** Default: 15 minutes. */
  readonly timeoutMs?: number | undefined;
  /** Plan, and send nothing. */
  readonly dryRun?: boolean | undefined;
  /** Called whenever the progress has changed, and with the final state. */
  readonly onProgress?: ((progress: ProvisionProgress) => void) | undefined;
  /** Ends the call as a time-out does, so that the result still says which VMs came. */
  readonly signal?: AbortSignal | undefined;
}

/** One increase of one group. */
export interface ProvisionAttempt {
  /** The group's id. */
  readonly group: string;
  readonly asked: number;
  readonly got: number;
  /**
   * Why it got fewer. The code is the cloud's own, or else an `ErrorCode`, `timeout`, `cancelled`,
   * or `lost` for a VM that stopped or went with no cause given.
   */
  readonly error?: { readonly code: string; readonly message: string };
}

export interface ProvisionResult {
  /** Running, and brought by this call. */
  readonly instances: { readonly group: string; readonly instance: Instance }[];
  /** In a dry run, how many the plan has no room for. */
  readonly missing: number;
  /** In a dry run, the plan. */
  readonly attempts: ProvisionAttempt[];
}

export interface ProvisionProgress {
  /** Each has its VMs so far, and the placeholders of the rest. */
  readonly attempts: readonly (ProvisionAttempt & { readonly instances: readonly Instance[] })[];
  /** The groups that could take no more nodes at the last plan, and why. */
  readonly passedOver: readonly { readonly group: string; readonly reason: string }[];
}

/** What `createProvider` returns. */
export interface Provider extends NodeGroupProvider {
  nodeGroups(): readonly Group[];
  /** By id, else by name, in any letter case. Throws `invalid-argument` if a name fits several. */
  nodeGroup(idOrName: string): Group | undefined;
  nodeGroupForNode(node: NodeRef): Group | undefined;
  resolve(node: NodeRef): Resolution<Group>;
  isParked(node: NodeRef, options?: CallOptions): Promise<boolean>;
  /** Gets running VMs from the best of several groups. Too few is a result, not an error. */
  provision(options: ProvisionOptions): Promise<ProvisionResult>;
  /** Reads everything again, and says what would go wrong, worst first. It never writes. */
  check(
    options?: CallOptions & {
      /** `false` goes by the last refresh, which should have been a full one. */
      readonly refresh?: boolean | undefined;
    },
  ): Promise<Check[]>;
}
