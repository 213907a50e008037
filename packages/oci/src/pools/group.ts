import { NodeGroupsError } from "@nodegroups/core";
import { type DriverGroup, type Exclusion, TRIAL_TAG } from "@nodegroups/core/driver";
import type { models as oke } from "oci-containerengine";
import type { models as core } from "oci-core";
import { inWords, keyOf, type PoolKind } from "../ids/ocid.js";
import { discover, freeformTag, type Tagged } from "../specs/match.js";
import type { Selector } from "../specs/parse.js";
import {
  type Blueprint,
  type Bootstrap,
  nodePoolBlueprint,
  textOf,
  zoneOf,
} from "../templates/blueprint.js";

export type NodePool = oke.NodePool;
export type InstancePool = Partial<Omit<core.InstancePool, "lifecycleState" | "poolType">> & {
  readonly lifecycleState?: string;
  readonly availabilityDomains?: readonly string[];
};

interface Pool extends DriverGroup {
  readonly kind: PoolKind;
  readonly compartmentId: string;
  /** Its availability domains, with the tenancy's prefix that `zones` lack. */
  readonly domains: readonly string[];
  readonly state: string;
  readonly storageTag: string | undefined;
}

export interface NodePoolGroup extends Pool {
  readonly kind: "node-pool";
  /** Sized by `quantityPerSubnet`, so it takes no write, whatever `allowWrites` says. */
  readonly legacy: boolean;
  readonly blueprint: Blueprint;
  readonly clusterId: string | undefined;
  /** OKE replaces the nodes that differ from the pool's settings. */
  readonly cycling: boolean;
  /** The zones in which it launches preemptible nodes. */
  readonly preemptibleIn: readonly string[];
  /** Absent from a listing, which has no node metadata. */
  readonly bootstrap?: Bootstrap;
}

export interface InstancePoolGroup extends Pool {
  readonly kind: "instance-pool";
  readonly configurationId: string | undefined;
}

/** Made only of what a listing shows, so that a pool looks the same listed or fetched. */
export type OciGroup = NodePoolGroup | InstancePoolGroup;

const ENDED = ["DELETING", "DELETED", "TERMINATING", "TERMINATED"];
const LEGACY =
  "it is a legacy pool, sized by quantityPerSubnet, which cannot move one node at a time";

export function nodePoolGroup(pool: NodePool, selectors: readonly Selector[]): NodePoolGroup {
  const stated = pool.nodeConfigDetails?.size ?? undefined;
  const legacy = stated === undefined && typeof pool.quantityPerSubnet === "number";
  const size = legacy
    ? count(pool.quantityPerSubnet) * count(pool.subnetIds?.length)
    : count(stated);
  const base = basics("node-pool", pool, pool.name, size, selectors);
  const blueprint = nodePoolBlueprint(pool);
  const placements = pool.nodeConfigDetails?.placementConfigs ?? [];
  return {
    ...base,
    kind: "node-pool",
    legacy,
    // OKE tries again at the pool's next update, even if that is a scale-up.
    retriesFailedDeletes: true,
    hasEtag: true,
    readOnlyReason: legacy ? LEGACY : undefined,
    instanceType: blueprint.shape,
    ...placed(placements.map((p) => p.availabilityDomain)),
    spot: blueprint.preemptible,
    blueprint,
    clusterId: textOf(pool.clusterId),
    cycling: pool.nodePoolCyclingDetails?.isNodeCyclingEnabled === true,
    preemptibleIn: placements.flatMap(
      (p) => (p.preemptibleNodeConfig && zoneOf(p.availabilityDomain)) || [],
    ),
  };
}

export function instancePoolGroup(
  pool: InstancePool,
  selectors: readonly Selector[],
): InstancePoolGroup {
  const base = basics("instance-pool", pool, pool.displayName, count(pool.size), selectors);
  const stopped = base.state === "STOPPED" || base.state === "STOPPING";
  return {
    ...base,
    kind: "instance-pool",
    readOnlyReason: stopped ? `the pool is ${base.state}, so it launches nothing` : undefined,
    retryTokens: true,
    hasEtag: true,
    ...placed(
      listOf(pool.availabilityDomains) ??
        listOf(pool.placementConfigurations)?.map((p) => p?.availabilityDomain),
    ),
    configurationId: textOf(pool.instanceConfigurationId),
  };
}

/** Adds what the pool launches: by its configuration if that was read, else by its members. */
export function withMachine(
  group: InstancePoolGroup,
  instances: readonly core.InstanceSummary[],
  blueprint: Blueprint | undefined,
): InstancePoolGroup {
  const current = instances.find((vm) => vm.instanceConfigurationId === group.configurationId);
  const instanceType = blueprint?.shape ?? textOf((current ?? instances[0])?.shape);
  return { ...group, instanceType, spot: blueprint?.preemptible };
}

/** States come in any letter case: an instance pool's members are `Running`. */
export function stateOf(state: unknown): string {
  return typeof state === "string" ? state.toUpperCase() : "";
}

/** A compressed reply has `--gzip` added to its ETag, which is no part of the pool's own. */
export function etagOf(reply: { readonly etag?: string | undefined }): string | undefined {
  return reply.etag?.replace(/--gzip(?="?$)/, "");
}

export function checkWritable(group: OciGroup): void {
  if (group.kind !== "node-pool" || !group.legacy) return;
  throw new NodeGroupsError("unsupported", `Cannot write to ${group.id}: ${LEGACY}.`);
}

function basics(
  kind: PoolKind,
  pool: Tagged & { readonly id?: string; readonly lifecycleState?: string },
  name: unknown,
  size: number,
  selectors: readonly Selector[],
): Omit<Pool, "kind" | "domains"> {
  const { id } = pool;
  if (typeof id !== "string" || id === "") {
    throw new NodeGroupsError("unavailable", `OCI sent one of its ${inWords(kind)}s with no id.`);
  }
  const state = stateOf(pool.lifecycleState);
  const ended: Exclusion = { code: "terminated", reason: `its lifecycle state is ${state}` };
  return {
    key: keyOf(id),
    id,
    name: textOf(name) ?? id,
    aliases: [],
    size,
    growth: "size",
    discovered: discover(kind, pool, selectors),
    unusable: ENDED.includes(state) ? ended : undefined,
    compartmentId: String(pool.compartmentId ?? ""),
    state,
    trialTag: freeformTag(pool, TRIAL_TAG),
    storageTag: freeformTag(pool, "cluster-autoscaler/node-ephemeral-storage"),
  };
}

/** Core refuses a reading whose size is NaN, so an unknown size never passes for zero. */
function count(value: unknown): number {
  return typeof value === "number" ? value : Number.NaN;
}

function listOf<T>(value: readonly T[] | undefined): readonly T[] | undefined {
  return Array.isArray(value) ? value : undefined;
}

function placed(given: readonly unknown[] | undefined): Pick<Pool, "zones" | "domains"> {
  const domains = [...new Set(given?.filter(zoneOf).map(String))];
  return { domains, zones: [...new Set(domains.flatMap((domain) => zoneOf(domain) ?? []))] };
}
