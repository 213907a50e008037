import {
  type CallOptions,
  NodeGroupsError,
  type ParkingNodes,
  type ParkingVm,
} from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { isNodeName, isReady, nodePath } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { isOutOfService, readFenceMark } from "../fencing/marks.js";
import { readReplacementMark } from "../marks/replacement.js";
import { readTerminationMark } from "../marks/termination.js";
import { NodeSearch } from "./search.js";

/**
 * The `nodes` of the provider's `parking` option. It needs `get`, `list` and `delete` on Nodes, and
 * does no I/O until first used.
 */
export function parkingNodes(cluster: Cluster): ParkingNodes {
  const client = new Client(cluster);
  const search = new NodeSearch(client);
  return {
    async whyUnfit(vm, options = {}) {
      const named = await nodeByName(client, vm, options);
      const nodes = named && isReady(named) ? [named] : await search.nodesOf(vm, options);
      // A VM that joined again under another name has left a Node behind.
      const node = nodes.find(isReady) ?? nodes[0];
      if (!node) return "it has no Node";
      const flaw = flawOf(node);
      return flaw && `its Node ${node.metadata.name} ${flaw}`;
    },
    async deleteNode(vm, options = {}) {
      for (const node of await search.nodesOf(vm, options)) await remove(client, node, options);
    },
  };
}

function flawOf(node: Node): string | undefined {
  if (isOutOfService(node) || readFenceMark(node)) return "is fenced";
  if (readTerminationMark(node)) return "has a termination event";
  if (readReplacementMark(node)) return "is part of a replacement";
  if (node.metadata.deletionTimestamp) return "is being deleted";
  return isReady(node) ? undefined : "is not Ready";
}

/** Most Nodes have their VM's name, which saves a scale-down the listing of a large cluster. */
async function nodeByName(
  client: Client,
  vm: ParkingVm,
  { signal }: CallOptions,
): Promise<Node | undefined> {
  const name = (vm.instance.hostName ?? vm.instance.name ?? "").toLowerCase();
  const node = isNodeName(name) ? await client.find<Node>(nodePath(name), { signal }) : undefined;
  return node && vm.isNode(node) ? node : undefined;
}

/** A kubelet registers only once, so a Node that has registered anew must not be deleted. */
async function remove(client: Client, node: Node, { signal }: CallOptions): Promise<void> {
  const { name, uid } = node.metadata;
  const body = { preconditions: { uid } };
  await client.request("DELETE", nodePath(name), { body, signal }).catch((error: unknown) => {
    if (!hasCode(error, "not-found")) throw error;
  });
  const left = await client.find<Node>(nodePath(name), { signal });
  if (left?.metadata.uid !== uid) return;
  throw new NodeGroupsError("conflict", `Node ${name} is deleted, but a finalizer still holds it.`);
}
