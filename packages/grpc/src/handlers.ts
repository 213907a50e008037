import { type NodeGroup, NodeGroupsError } from "@nodegroups/core";
import { quote } from "@nodegroups/core/internal";
import type { Settings } from "./options.js";
import type { Pricing } from "./prices/pricing.js";
import type { Refresher } from "./state/refresher.js";
import type { Roster, ServedGroup } from "./state/roster.js";
import type { Standby } from "./state/standby.js";
import { gpuMarks } from "./upstream.js";
import { wireGroup, wireInstance } from "./wire/groups.js";
import { isFake } from "./wire/nodes.js";
import { wireOptions } from "./wire/options.js";
import { type Caller, type Handlers, isAutoscaler } from "./wire/service.js";
import type { Writer } from "./writes/writer.js";

interface Parts {
  readonly roster: Roster;
  readonly refresher: Refresher;
  readonly writer: Writer;
  readonly pricing: Pricing;
  readonly standby: Standby;
  readonly settings: Settings;
}

/** Each method of the service. Only the three writes and the first node prices wait for anything. */
export function createHandlers(parts: Parts): Handlers {
  const { roster, refresher, writer, pricing, standby, settings } = parts;
  /** The count of standbys when the last loop began. A new leader starts as a new process does. */
  let loopBegan: number | undefined;

  function checkReady(): void {
    if (!refresher.ready) throw new NodeGroupsError("not-ready", refresher.whyNotReady);
  }

  /**
   * The autoscaler fills its cache of instances as it starts, before it has shown us any Node, and
   * for two minutes would take each one that is spelled differently for unregistered. Refused, it
   * asks again in its first loop. Other clients, such as grpcurl, keep no such cache.
   */
  function checkLoopHasBegun(caller: Caller): void {
    checkReady();
    if (loopBegan === standby.count || !isAutoscaler(caller)) return;
    throw new NodeGroupsError(
      "not-ready",
      "Call Refresh first. This is expected at start-up, and when a standby takes over.",
    );
  }

  /** An autoscaler that writes after a silence decided before it, and may have been replaced. */
  function findToWrite(id: string, caller: Caller): NodeGroup {
    if (standby.count > 0) checkLoopHasBegun(caller);
    return find(id).group;
  }

  function gpus(): ReturnType<typeof gpuMarks> {
    const known = [...refresher.problems.scopes, ...roster.all().map(({ group }) => group)];
    return gpuMarks(
      settings,
      known.flatMap(({ cloud }) => cloud || []),
    );
  }

  function find(id: string): ServedGroup {
    checkReady();
    if (!roster.get(id)) refresher.catchUp();
    const served = roster.get(id);
    if (served) return served;
    throw new NodeGroupsError("not-found", `There is no node group ${quote(id)}.`);
  }

  function offer({ group }: ServedGroup): ReturnType<typeof wireGroup> {
    return wireGroup(group, refresher.ceilings.maxSize(group));
  }

  return {
    // It opens each loop, so failing here keeps the autoscaler from acting on no data, and from
    // draining nodes that a closing server would not delete.
    refresh() {
      checkReady();
      writer.checkOpen();
      refresher.catchUp();
      loopBegan = standby.count;
      return {};
    },
    // Sent when an autoscaler exits. The next one needs us still.
    cleanup: () => ({}),
    gPULabel: () => ({ label: gpus().label }),
    getAvailableGPUTypes: () => ({
      gpuTypes: Object.fromEntries(gpus().types.map((type) => [type, {}])),
    }),
    pricingNodePrice: (request) => pricing.node(request),
    pricingPodPrice: (request) => pricing.pod(request),

    nodeGroups(_, caller) {
      checkLoopHasBegun(caller);
      refresher.catchUp();
      return { nodeGroups: roster.offered().map(offer) };
    },
    nodeGroupForNode({ node }) {
      checkReady();
      const served = node && roster.forNode(node);
      return { nodeGroup: served ? offer(served) : {} };
    },
    nodeGroupTargetSize: ({ id }) => ({ targetSize: find(id).group.targetSize() }),
    nodeGroupNodes({ id }, caller) {
      checkLoopHasBegun(caller);
      // With ids as their Nodes spell them: the autoscaler deletes an instance that matches none.
      const instances = find(id).group.instances();
      return { instances: instances.map((one) => wireInstance(one, roster.nodes.spelling(one))) };
    },
    nodeGroupTemplateNodeInfo({ id }) {
      const bytes = find(id).template.bytes;
      if (bytes) return { nodeInfo: bytes, nodeBytes: bytes };
      // UNIMPLEMENTED passes over this group for one loop. Any other error aborts the loop,
      // and an empty reply crashes the autoscaler.
      throw new NodeGroupsError("unsupported", `The template of ${id} has not been read yet.`);
    },
    nodeGroupGetOptions: ({ id, defaults }) => ({
      nodeGroupAutoscalingOptions: wireOptions(find(id).group.autoscalingOptions, defaults),
    }),

    async nodeGroupIncreaseSize({ id, delta }, caller) {
      await writer.increase(findToWrite(id, caller), delta, caller);
      return {};
    },
    async nodeGroupDecreaseTargetSize({ id, delta }, caller) {
      await writer.decrease(findToWrite(id, caller), delta, caller);
      return {};
    },
    async nodeGroupDeleteNodes({ id, nodes }, caller) {
      // Just after our restart, we have not seen the Nodes that might be running on these.
      if (nodes.some(isFake)) checkLoopHasBegun(caller);
      await writer.delete(findToWrite(id, caller), nodes, caller);
      return {};
    },
  };
}
