import type { Check } from "./checks.js";
import type { NodeGroupsError } from "./errors.js";
import type { Needs, QuotaRow, QuotaSource } from "./needs.js";
import type { Logger } from "./options.js";
import type { OutdatedReason } from "./outdated.js";
import type {
  AutoscalingOptions,
  Instance,
  InstanceError,
  InstanceStatus,
  NodeTemplate,
  V1NodeLike,
} from "./provider.js";

/** A spec, trimmed and without the quotes that a YAML `args` list leaves in. */
export type Spec = NamedSpec | DiscoverySpec;

export interface NamedSpec {
  readonly type: "nodes";
  readonly text: string;
  readonly min: number;
  readonly max: number;
  readonly name: string;
}

export interface DiscoverySpec {
  readonly type: "discovery";
  readonly text: string;
}

/** Sends one request, without retrying, and rejects with a `NodeGroupsError`. */
export type Send<T> = (signal: AbortSignal) => Promise<T>;

/**
 * Every request goes through here, which bounds concurrency, paces, sets time limits and retries
 * reads. One object serves one whole refresh or write, so it can key a `WeakMap` of shared replies.
 * Never start a request inside another one's `send`. `operation` is a fixed name, fit for a metric.
 */
export interface Call {
  readonly logger: Logger;
  read<T>(
    operation: string,
    send: Send<T>,
    options?: { readonly timeoutMs?: number; readonly retry?: boolean },
  ): Promise<T>;
  /** Reads every page, each as its own request. A listing that never ends is an error. */
  pages<T>(
    operation: string,
    send: (
      page: string | undefined,
      signal: AbortSignal,
    ) => Promise<{ readonly items: readonly T[]; readonly next?: string | undefined }>,
  ): Promise<T[]>;
  /** Sends once. `send` throws `outcome-unknown` if the cloud may have acted. */
  write<T>(operation: string, send: Send<T>): Promise<T>;
}

export interface Match {
  readonly min: number;
  readonly max: number;
  readonly matchedBy: string;
  /** In words, such as `spec` or `tags min and max`. */
  readonly boundsFrom: string;
}

/** Why a candidate is left out. The reason names the tag or state responsible. */
export interface Exclusion {
  readonly code: string;
  readonly reason: string;
}

/**
 * A candidate group, as plain JSON that holds no secret. A driver adds what it needs later.
 * Core rereads the members whenever any of it differs from the previous listing.
 */
export interface DriverGroup {
  /** Unique within the cloud, and the same however the cloud spells it. */
  readonly key: string;
  readonly id: string;
  readonly name: string;
  /** What `min:max:name`, `allowWrites` and overrides may call it besides its id, in any case. */
  readonly aliases: readonly string[];
  readonly kind: string;
  /** The size that the cloud is aiming for. Ignored unless `growth` is `size`. */
  readonly size: number;
  readonly etag?: string | undefined;
  /** A fresh read gives an ETag, though a listing may not. */
  readonly hasEtag?: boolean | undefined;
  /** By `setSize`, one VM at a time by `create`, or not at all. Without a size, members count. */
  readonly growth: "size" | "create" | "none";
  /** The cloud may act on the difference between two sizes, whatever VMs it has. */
  readonly relativeSize?: boolean | undefined;
  /** How many members one `remove` takes. Default: 1. */
  readonly removeBatch?: number | undefined;
  /** A write may cancel an earlier one that still runs, so a removal sends its deletes in turn. */
  readonly supersedes?: boolean | undefined;
  /** The cloud does a `setSize` or `remove` once however often its `token` is sent. */
  readonly retryTokens?: boolean | undefined;
  /** The cloud will still remove a VM whose delete failed. */
  readonly retriesFailedDeletes?: boolean | undefined;
  readonly instanceType?: string | undefined;
  readonly zones?: readonly string[] | undefined;
  readonly spot?: boolean | undefined;
  readonly autoscalingOptions?: AutoscalingOptions | undefined;
  /** What the discovery specs make of it. Core matches `min:max:name` specs itself. */
  readonly discovered?: Match | Exclusion | undefined;
  /** It cannot be a group whatever the specs say, such as a terminated pool. */
  readonly unusable?: Exclusion | undefined;
  /**
   * Why its VMs must not be parked, such as "its OS disks are ephemeral". Set it if the cloud cannot
   * deallocate them, or may start or replace one that is deallocated.
   */
  readonly cannotPark?: string | undefined;
  /** `allowWrites` lifts this. */
  readonly readOnlyReason?: string | undefined;
  /** The value of its own `nodegroups-trial` tag. */
  readonly trialTag?: string | undefined;
  /** The cloud launches spare VMs beyond the size, and then removes some. */
  readonly overprovisions?: boolean | undefined;
  /** The cloud launches VMs by itself, as to replace failed ones, so its size is never lowered. */
  readonly relaunches?: boolean | undefined;
  /** From `read`: its VMs can stop with no sign in a listing, so they are reread this often. */
  readonly rereadMs?: number | undefined;
}

/** One place that was searched, under a name that stays the same. It is complete or failed. */
export type Scope<G extends DriverGroup> =
  | {
      readonly scope: string;
      /** Every candidate, matched or not. */
      readonly groups: readonly G[];
      /** By VM key: the candidate that a VM belongs to, or why there is none. Explains lookups. */
      readonly vms?: ReadonlyMap<string, { readonly groupKey: string } | NoGroup> | undefined;
      /** Set when `groups` is known to be only a part, such as a truncated export. */
      readonly error?: NodeGroupsError | undefined;
    }
  | { readonly scope: string; readonly groups?: undefined; readonly error: NodeGroupsError };

export interface NoGroup {
  readonly reason: string;
  readonly message: string;
}

export interface Identity {
  /** The same for every spelling of the VM's providerID. */
  readonly key: string;
  /** The usual spelling. */
  readonly id: string;
  /** The group that the id or the Node's marks name, if they do. */
  readonly groupKey?: string | undefined;
}

/** A VM that exists. Leave out those that the cloud lists as already deleted. */
export interface Member {
  readonly key: string;
  readonly id: string;
  /**
   * Tells apart VMs that had the same id at different times. Without it, a deleted VM counts toward
   * the maximum of a group with no size for as long as reads list it.
   */
  readonly uid?: string | undefined;
  readonly name?: string | undefined;
  /** What its operating system calls it, where that is not its name. */
  readonly hostName?: string | undefined;
  readonly createdAt?: string | undefined;
  /** Thousands of members repeat these two, so share the strings. */
  readonly instanceType?: string | undefined;
  readonly zone?: string | undefined;
  readonly state: Instance["state"];
  /**
   * For a driver that parks. Absent while it runs, or is stopped and still has its host. Say
   * `unknown` if this read did not show it, or a parked VM would pass for one that runs again.
   */
  readonly power?: "deallocating" | "deallocated" | "starting" | "unknown" | undefined;
  /**
   * It never came up. Set this only if its power state was read and it does not run, since an
   * autoscaler deletes such a VM undrained. `true` takes the cause from the failed operation.
   */
  readonly failed?: InstanceError | true | undefined;
}

/** The cloud's word that the group's latest launch failed. */
export interface LaunchFailure {
  readonly error: InstanceError;
  /** Tells this failure from a later one. One seen before a scale-up is not blamed on it. */
  readonly id?: string | undefined;
  /** How many failed entries there are, where the very document that lists the VMs has them. */
  readonly count?: number | undefined;
  /** That document shows an update in progress, so the entries may be of an earlier attempt. */
  readonly updating?: boolean | undefined;
}

export interface Reading<G extends DriverGroup> {
  /** Its size must be no newer than `members`: read the size first. */
  readonly group: G;
  /** Undefined when the source does not list them. */
  readonly members: readonly Member[] | undefined;
  /** The cloud is working on the group, so VMs may still appear. When unsure, say that it is. */
  readonly launching: boolean;
  /** The cloud does not say what it is working on, so a running delete would explain `launching`. */
  readonly mayBeDeleting?: boolean | undefined;
  /**
   * How long the members should be left unread while nothing changes, to keep within a rate limit.
   * Core rests for half the settling time at most.
   */
  readonly restMs?: number | undefined;
  /** Look for one when the group is short, and on every fresh read. */
  readonly failure?: LaunchFailure | undefined;
}

export type Outcome =
  | { readonly status: "running" | "succeeded" }
  /** A later write cancelled it. The work may or may not have happened. */
  | { readonly status: "superseded" }
  | { readonly status: "failed"; readonly error: InstanceError };

/** A write that the cloud accepted. Once it has ended, it launches no more VMs. */
export interface Operation {
  /** The group's ETag after the write, if the reply had one. */
  readonly etag?: string | undefined;
  /** The cloud's id of the request, for a support ticket. */
  readonly requestId?: string | undefined;
  /** What `follow` needs to poll it from another process. It is kept in the journal. */
  readonly reference?: string | undefined;
  /**
   * Read with `retry: false`. Leave it out when there is nothing to follow: a delete that fails late
   * is then noticed only after the settling time.
   */
  poll?(call: Call): Promise<Outcome>;
}

/**
 * Gives one part of a public price list, which core keeps for hours. `load` sends its requests
 * through the `call` that it is given. Undefined if it finds nothing, or has never succeeded.
 */
export type PriceList = <T>(
  key: string,
  load: (call: Call) => Promise<T | undefined>,
) => Promise<T | undefined>;

/** A VM's own size. The amounts, in the cloud's units, are for a size that leaves them open. */
export interface VmSize {
  readonly instanceType: string;
  readonly cpus?: number | undefined;
  readonly memoryGiB?: number | undefined;
}

/** How a group's VMs differ from what it would launch now. What is unknown is no reason. */
export interface Differences {
  readonly vms: readonly (Pick<Member, "key" | "uid" | "instanceType" | "createdAt"> & {
    readonly reasons: readonly OutdatedReason[];
  })[];
  /** A sentence for each thing that could not be compared. */
  readonly unknown?: readonly string[] | undefined;
}

/** A request to the cloud's API as it was sent, credentials included. */
export interface Exchange {
  /** By `performance.now()`. */
  readonly startedAt: number;
  readonly request: {
    readonly method: string;
    readonly url: string;
    readonly headers: Readonly<Record<string, string>>;
    readonly body?: string | undefined;
  };
  /** Undefined if none came. */
  readonly reply:
    | {
        readonly status: number;
        readonly headers: Readonly<Record<string, string>>;
        readonly text: string;
      }
    | undefined;
}

/** A selected group, as `probes` sees it. */
export interface Examined<G extends DriverGroup> {
  readonly group: G;
  readonly instances: readonly Instance[];
  readonly writable: boolean;
  /** The provider is to park its VMs. */
  readonly parks?: boolean | undefined;
  readonly maxSize: number;
  /** With the user's overrides. */
  template(): Promise<NodeTemplate>;
}

/** One part of `check()`. It only reads, and has a `Call` of its own. */
export interface Probe {
  readonly id: "permission" | "hazard" | "template";
  /** Completes "Could not tell", for when `run` rejects. */
  readonly question: string;
  run(call: Call): Promise<readonly Check[]>;
}

/** Translates for one cloud. Core decides what to write and when; writes never retry. */
export interface CloudDriver<G extends DriverGroup = DriverGroup> {
  readonly cloud: string;
  /** Listing is free, as for an export, so core lists even when no spec names this cloud. */
  readonly offline?: boolean;
  /** Whether the spec is in this cloud's syntax. Throws `invalid-config` if so but malformed. */
  claims(spec: Spec): boolean;
  /** No I/O. Undefined for another cloud's node; `NoGroup` for one of ours that is no VM to manage. */
  identify(node: V1NodeLike): Identity | NoGroup | undefined;
  /** Speeds up lookups. True only if `identify` would find the VM whose usual spelling is `id`. */
  isVm?(node: V1NodeLike, id: string): boolean;
  /** No I/O. A lookup named this VM and no listing has placed it, so the next might look further. */
  missed?(vm: Identity): void;
  /** No I/O. Why a VM that is listed under a group is in none, if the last read showed that. */
  whyOutside?(vm: Identity): NoGroup | undefined;
  /** With `full`, the caller wants nothing left out to save calls. */
  list(
    specs: readonly Spec[],
    call: Call,
    options?: { readonly full: boolean },
  ): Promise<readonly Scope<G>[]>;
  /**
   * Without `fresh`, `group` was just listed under this `call` and may be taken as it is. With it,
   * everything is read again: size, tags, owner and members.
   */
  read(
    group: G,
    options: { readonly specs: readonly Spec[]; readonly fresh: boolean },
    call: Call,
  ): Promise<Reading<G>>;
  template(group: G, call: Call): Promise<NodeTemplate>;
  /** USD an hour for the next node, or for a VM of `size`. `call` is for the cloud's own API. */
  price?(group: G, list: PriceList, call: Call, size?: VmSize): Promise<number | undefined>;
  /**
   * No I/O. For a group whose reading left `spot` out: what has been learnt since, or undefined if
   * it is still unknown. Without this method, such a group is not spot.
   */
  isSpot?(group: G): boolean | undefined;
  /** For costs, where `instanceType` is not all of a size. By key: those that may not be the group's. */
  sizes?(group: G, members: readonly Member[], call: Call): Promise<ReadonlyMap<string, VmSize>>;
  /** No I/O. Whether a stopped VM of this type is still charged for, on a cloud with no `deallocate`. */
  chargesWhileStopped?(instanceType: string): boolean;
  /** Reads the group and its VMs afresh. No refresh calls it. */
  differences?(group: G, call: Call): Promise<Differences>;
  /** A sentence while the cloud itself is upgrading or replacing the group's VMs. */
  upgrade?(group: G, call: Call): Promise<string | undefined>;
  /** `missing` is a sure "no such VM" that could still be lag; `gone` is one seen terminated. */
  status(vm: Identity, call: Call): Promise<InstanceStatus | "missing">;
  /**
   * Asked when a Node's `vm` is missing, stopped or to be powered off, in case its providerID is
   * wrong: the VMs that have one of the Node's names, given in lower case. Throws if the place that
   * `vm` names cannot be listed.
   */
  findByName?(vm: Identity, names: readonly string[], call: Call): Promise<readonly Identity[]>;
  /** Throws `conflict` with status 412 when the ETag is stale. */
  setSize(
    group: G,
    to: { readonly size: number; readonly etag: string | undefined; readonly token: string },
    call: Call,
  ): Promise<Operation>;
  /** The same token (a UUID) must mean the same VM. With `resend`, finding it there is success. */
  create?(
    group: G,
    request: { readonly token: string; readonly resend: boolean },
    call: Call,
  ): Promise<Operation & { readonly member: Member }>;
  /** Builds what `create` would send, and throws as that would. It makes nothing. */
  checkCreate?(group: G, call: Call): Promise<void>;
  /** Removes exactly these, and has the cloud lower the size by as many. */
  remove(
    group: G,
    request: {
      readonly members: readonly Member[];
      readonly token: string;
      /** The group's, to send where the cloud takes one on a delete. */
      readonly etag?: string | undefined;
      /** From `trial`, with `relativeSize`: delete the one VM itself, which may leave the size. */
      readonly direct?: boolean | undefined;
    },
    call: Call,
  ): Promise<Operation>;
  /** The ids of the NICs and disks that `remove` would not delete with this VM. It only reads. */
  leftBehind?(group: G, vm: Identity, call: Call): Promise<readonly string[]>;
  /** Deallocates this one VM, which keeps its place in the size. Sending it twice does no harm. */
  deallocate?(group: G, member: Member, call: Call): Promise<Operation>;
  /** Starts this one VM. Sending it twice does no harm. */
  start?(group: G, member: Member, call: Call): Promise<Operation>;
  /** No I/O. Takes up a delete, deallocate or start that another process sent, by its operation's `reference`. */
  follow?(group: G, reference: string): Operation;
  /** No I/O. The cloud's own checks of rights and settings. `groups` may be empty. */
  probes?(groups: readonly Examined<G>[], specs: readonly Spec[]): readonly Probe[];
  /** A shell command that shows the quota or the restrictions that hold a group back. */
  limitsCommand?(group: G, limit: "quota" | "restriction"): string | undefined;
  /** Whether a write was refused only because the group is busy, so that it may wait its turn. */
  isBusy?(refusal: NodeGroupsError): boolean;
  /** No `remove` ends as `superseded`, so none is sent again under a new token. */
  readonly neverSupersedesDeletes?: boolean;
  /** For `trial --record`: shows each later exchange with the API, but none of signing in. */
  observe?(observer: (exchange: Exchange) => void): void;
  powerOff?(vm: Identity, call: Call): Promise<Operation>;
  /** For headroom. Put what cannot be read in `unknown`, never guess, and cache your reads. */
  needs?(group: G, call: Call): Promise<Needs>;
  /** Reads a source that `needs` named, by `Charge.quota`. Core caches it. */
  quota?(source: QuotaSource, call: Call): Promise<ReadonlyMap<string, QuotaRow>>;
  /** Whether a failure means no hardware: for `all` of the group's offerings, or for `some` one. */
  stockOut?(error: InstanceError): "all" | "some" | undefined;
}
