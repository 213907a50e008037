import { type Call, cloudFailure, type Member } from "@nodegroups/core/driver";
import type { responses } from "oci-containerengine";
import type { Api } from "../api/api.js";
import { containerEngine } from "../api/services.js";
import { keyOf } from "../ids/ocid.js";
import { bootstrapIn } from "../templates/blueprint.js";
import { poolTemplate, type ShapeLookup } from "../templates/template.js";
import { etagOf, type NodePoolGroup, nodePoolGroup } from "./group.js";
import { instanceStatus } from "./instances.js";
import type { Pools } from "./kind.js";
import { type Nodes, shortfall, sortNodes } from "./members.js";
import { nodePoolWorkRequests } from "./work-request-sources.js";

const LARGEST_PAGE = 1000;

export function nodePools(api: Api, shapes: (call: Call) => ShapeLookup): Pools<NodePoolGroup> {
  const workRequests = nodePoolWorkRequests(api);
  /** What `find` fetched, for the `read` that follows it in the same refresh. */
  const fetched = new WeakMap<Call, Map<string, responses.GetNodePoolResponse>>();
  /** The pools that had no instance when last read. */
  const empty = new Set<string>();
  const get = (nodePoolId: string, call: Call): Promise<responses.GetNodePoolResponse> =>
    api.read(call, containerEngine, "GetNodePool", (client) => client.getNodePool({ nodePoolId }));

  return {
    async list({ compartmentId, clusterId }, selectors, call) {
      const pools = await api.pages(call, containerEngine, "ListNodePools", (client, page) =>
        client.listNodePools({
          compartmentId: encodeURIComponent(compartmentId),
          clusterId,
          limit: LARGEST_PAGE,
          page,
        }),
      );
      return pools.map((pool) => nodePoolGroup(pool, selectors));
    },

    async find(id, call) {
      const reply = await get(id, call);
      fetched.set(call, (fetched.get(call) ?? new Map()).set(keyOf(id), reply));
      return nodePoolGroup(reply.nodePool, []);
    },

    async read({ id, key }, selectors, fresh, call) {
      const reply = (!fresh && fetched.get(call)?.get(key)) || (await get(id, call));
      fetched.get(call)?.delete(key);
      const pool = reply.nodePool;
      const group = {
        ...nodePoolGroup(pool, selectors),
        etag: etagOf(reply),
        bootstrap: bootstrapIn(pool.nodeMetadata),
      };
      const busy = group.state === "CREATING" || group.state === "UPDATING";
      if (!pool.nodes && (group.size > 0 || group.legacy)) {
        if (group.legacy) return { group, members: undefined, launching: busy };
        const progress = await workRequests.progress(group, { busy, short: true }, call);
        // No list means no nodes only if there were none, and their launch has not succeeded.
        const none = empty.has(key) && (progress.launching || progress.failure !== undefined);
        return { group, members: none ? [] : undefined, ...progress };
      }

      const nodes = sortNodes(pool.nodes ?? []);
      const { failure, pending } = nodes;
      const members = await withFailures(api, nodes, call);
      if (members.length === 0) empty.add(key);
      else empty.delete(key);
      const missing = shortfall(group.size, members);
      if (failure) {
        // A pool can stay UPDATING after its last attempt has failed, or be making another.
        const explained = missing <= (failure.count ?? 0);
        const work = busy && explained ? await workRequests.activity(group, call) : undefined;
        const launching = pending || (busy && !work?.idle);
        const mayBeDeleting = !pending && work?.mayBeDeleting;
        return {
          group,
          members,
          launching,
          mayBeDeleting,
          failure: { ...failure, updating: busy },
        };
      }
      if (!fresh && missing <= 0) {
        return { group, members, launching: busy || pending, mayBeDeleting: !pending };
      }
      const state = { busy: busy || pending, short: missing > 0 };
      const progress = await workRequests.progress(group, state, call);
      return { group, members, ...progress, mayBeDeleting: !pending && progress.mayBeDeleting };
    },

    blueprint: async (group) => group.blueprint,

    template: (group, call) =>
      poolTemplate(group, { ...group.blueprint, bootstrap: group.bootstrap }, shapes(call)),

    async setSize(group, { size, etag }, call) {
      const reply = await api.write(call, containerEngine, "UpdateNodePool", (client) =>
        client.updateNodePool({
          nodePoolId: group.id,
          // The size alone: sending the placement back, even unchanged, may replace nodes.
          updateNodePoolDetails: { nodeConfigDetails: { size } },
          ifMatch: etag,
        }),
      );
      const write = size < group.size ? "shrink" : "grow";
      const operation = workRequests.follow(reply.opcWorkRequestId, group, write);
      return { ...operation, requestId: reply.opcRequestId };
    },

    async remove(group, member, { etag }, call) {
      const reply = await api.write(call, containerEngine, "DeleteNode", (client) =>
        client.deleteNode({
          nodePoolId: group.id,
          nodeId: member.id,
          ifMatch: etag,
          isDecrementSize: true,
          // The caller has drained it, and OKE would otherwise take up to an hour to do so again.
          overrideEvictionGraceDuration: "PT0M",
          isForceDeletionAfterOverrideGraceDuration: true,
        }),
      );
      const operation = workRequests.follow(reply.opcWorkRequestId, group, "remove");
      return { ...operation, requestId: reply.opcRequestId };
    },

    follow: (group, id) => workRequests.follow(id, group, "remove"),
  };
}

/** A node with an error has failed only if Compute says that its instance does not run. */
async function withFailures(api: Api, nodes: Nodes, call: Call): Promise<Member[]> {
  if (nodes.suspects.size === 0) return nodes.members;
  return Promise.all(
    nodes.members.map(async (member): Promise<Member> => {
      const failed = nodes.suspects.get(member.key);
      if (!failed) return member;
      const status = await instanceStatus(api, member.id, call, { retry: false }).catch(
        cloudFailure,
      );
      return status === "gone" || status === "stopped"
        ? { ...member, state: "creating", failed }
        : member;
    }),
  );
}
