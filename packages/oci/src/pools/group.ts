import { NodeGroupsError } from "@nodegroups/core";
import type { DriverGroup, Exclusion, KubeletSettings } from "@nodegroups/core/driver";
import { TRIAL_TAG } from "@nodegroups/core/internal";
import type { models as oke } from "oci-containerengine";
import type { models as core } from "oci-core";
import { inWords, keyOf, type PoolKind } from "../ids/ocid.js";
import { discover, freeformTag, type Tagged } from "../specs/match.js";
import type { Selector } from "../specs/parse.js";
import {
  type Blueprint,
  kubeletIn,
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
  /** Absent from a listing, which has no node metadata. */
  readonly kubelet?: KubeletSettings;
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
  return {
    ...base,
    kind: "node-pool",
    legacy,
    // OKE tries again at the pool's next update, even if that is a scale-up.
    retriesFailedDeletes: true,
    readOnlyReason: legacy ? LEGACY : undefined,
    instanceType: blueprint.shape,
    ...placed(pool.nodeConfigDetails?.placementConfigs?.map((p) => p.availabilityDomain)),
    spot: blueprint.preemptible,
    blueprint,
  };
}

export function kubeletOf(pool: NodePool): KubeletSettings {
  return kubeletIn(pool.nodeMetadata);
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
