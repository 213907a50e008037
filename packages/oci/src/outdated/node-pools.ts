import type { OutdatedReason } from "@nodegroups/core";
import {
  type Call,
  cloudFailure,
  type Differences,
  plural,
  type VmSize,
} from "@nodegroups/core/driver";
import type { models as oke } from "oci-containerengine";
import type { Api } from "../api/api.js";
import { isDenied } from "../api/errors.js";
import { containerEngine } from "../api/services.js";
import { keyOf } from "../ids/ocid.js";
import { type NodePool, type OciGroup, stateOf } from "../pools/group.js";
import { inFlight } from "../pools/history.js";
import { nodePoolSource } from "../pools/work-request-sources.js";
import { isFlexible, nodePoolBlueprint, textOf, zoneOf } from "../templates/blueprint.js";
import { type Built, readInstances } from "./instances.js";

async function getPool(api: Api, nodePoolId: string, call: Call): Promise<NodePool> {
  const reply = await api.read(call, containerEngine, "GetNodePool", (client) =>
    client.getNodePool({ nodePoolId }),
  );
  return reply.nodePool;
}

/** A pool's own list has no image, shape or age, so each node's instance is read too. */
export async function nodePoolDifferences(
  api: Api,
  group: OciGroup,
  call: Call,
): Promise<Differences> {
  const pool = await getPool(api, group.id, call);
  const nodes = (pool.nodes ?? []).flatMap((node) =>
    node.id && !stateOf(node.lifecycleState).startsWith("DELET") ? { ...node, id: node.id } : [],
  );
  const ids = nodes.map(({ id }) => id);
  const instances = await readInstances(api, ids, call);
  const unread = nodes.filter(
    ({ id, lifecycleState }) => !instances.has(id) && stateOf(lifecycleState) !== "CREATING",
  );
  const unknown = `The image, shape and age of ${plural(unread.length, "node")} of ${group.name} are unknown. Reading them takes "read instances".`;
  return {
    vms: nodes.map((node) => {
      const built = instances.get(node.id);
      return {
        key: keyOf(node.id),
        instanceType: built?.size?.instanceType,
        createdAt: built?.createdAt,
        reasons: reasonsOf(pool, node, built),
      };
    }),
    unknown: unread.length > 0 ? [unknown] : [],
  };
}

function reasonsOf(pool: NodePool, node: oke.Node, built: Built | undefined): OutdatedReason[] {
  const source = pool.nodeSourceDetails as { imageId?: string } | undefined;
  return [
    sizeReason(built?.size, pool),
    differing("image", built?.imageId, [source?.imageId ?? pool.nodeImageId]),
    differing("version", node.kubernetesVersion, [pool.kubernetesVersion]),
    placementReason(node, pool.nodeConfigDetails?.placementConfigs ?? []),
  ].filter((reason) => reason !== undefined);
}

/** Undefined if it is one of those wanted, or if either side is unknown. */
export function differing(
  what: OutdatedReason["what"],
  has: string | undefined,
  wanted: readonly (string | undefined)[],
): OutdatedReason | undefined {
  if (!has || !textOf(has) || wanted.length === 0 || !wanted.every(textOf)) return undefined;
  // A Kubernetes version is written with or without its "v".
  const normal = (text = ""): string => text.toLowerCase().replace(/^v(?=\d)/, "");
  if (wanted.some((one) => normal(one) === normal(has))) return undefined;
  return { what, has, wants: [...new Set(wanted)].join(" or ") };
}

function sizeReason(has: VmSize | undefined, pool: NodePool): OutdatedReason | undefined {
  const { shape, ocpus, memoryGiB } = nodePoolBlueprint(pool);
  if (!has || !shape) return undefined;
  const other = differing("size", has.instanceType, [shape]);
  // A pool can keep the amounts of an earlier flexible shape, which a fixed shape ignores.
  if (other || !isFlexible(shape)) return other;
  const differs = (own: number | undefined, wanted: number | undefined): boolean =>
    own !== undefined && wanted !== undefined && own !== wanted;
  if (!differs(has.cpus, ocpus) && !differs(has.memoryGiB, memoryGiB)) return undefined;
  const spelt = (cpus: number | undefined, memory: number | undefined): string =>
    [shape, cpus && plural(cpus, "OCPU"), memory && `${memory} GB`].filter(Boolean).join(", ");
  return { what: "size", has: spelt(has.cpus, has.memoryGiB), wants: spelt(ocpus, memoryGiB) };
}

function placementReason(
  { availabilityDomain, subnetId }: oke.Node,
  placements: readonly oke.NodePoolPlacementConfigDetails[],
): OutdatedReason | undefined {
  const zone = zoneOf(availabilityDomain);
  const zones = placements.map((one) => zoneOf(one.availabilityDomain));
  const subnets = placements.filter((_, at) => zones[at] === zone).map((one) => one.subnetId);
  return differing("configuration", zone, zones) ?? differing("configuration", subnetId, subnets);
}

/** A sentence while OKE cycles the pool's nodes. */
export async function nodeCycling(
  api: Api,
  group: OciGroup,
  call: Call,
): Promise<string | undefined> {
  try {
    // The first page has the newest.
    const { items } = await nodePoolSource(api).list(group, undefined, call);
    const isRunning = items.some(
      (one) => /CYCLING/i.test(one.operationType ?? "") && inFlight(one),
    );
    return isRunning ? `OKE is cycling the nodes of ${group.name}.` : undefined;
  } catch (thrown) {
    const error = cloudFailure(thrown);
    if (!isDenied(error)) throw error;
    // Only a pool that has cycling turned on needs the right to ask.
    const pool = await getPool(api, group.id, call);
    if (pool.nodePoolCyclingDetails?.isNodeCyclingEnabled) throw error;
    return undefined;
  }
}
