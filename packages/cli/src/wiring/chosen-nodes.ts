import { NodeGroupsError } from "@nodegroups/core";
import { quote } from "@nodegroups/core/internal";
import type { Cluster } from "@nodegroups/kubernetes";
import { Client, getNode, listNodes } from "@nodegroups/kubernetes/internal";
import type { Context } from "../command.js";
import type { ClusterFlags } from "../flags/common.js";
import { loadCluster } from "./cluster.js";

export interface NodeChoiceFlags extends ClusterFlags {
  readonly selector?: string;
}

/**
 * The nodes that the arguments or `--selector` name, as in kubectl. `single` is whether they
 * can only ever name one, so that the JSON output is an object and not a list.
 */
export async function chosenNodes(
  context: Context,
  flags: NodeChoiceFlags,
  args: readonly string[],
): Promise<{ cluster: Cluster; nodes: string[]; single: boolean }> {
  const { selector: labelSelector } = flags;
  // A blank selector, such as an unset variable gives, would match the whole cluster.
  if (args.length > 0 ? labelSelector !== undefined : !labelSelector?.trim()) {
    throw new NodeGroupsError("invalid-argument", "Give either a node's name or --selector.");
  }
  const cluster = await loadCluster(context, flags);
  const client = new Client(cluster);
  const { signal } = context;
  if (labelSelector) {
    const found = await listNodes(client, { labelSelector, signal });
    if (found.length === 0) {
      throw new NodeGroupsError("not-found", `No Node matches ${quote(labelSelector)}.`);
    }
    return { cluster, nodes: found.map(({ metadata }) => metadata.name), single: false };
  }
  const nodes = [...new Set(args.map((arg) => arg.replace(/^nodes?\//, "")))];
  // A misspelt name must show before any other node is changed.
  if (nodes.length > 1) for (const node of nodes) await getNode(client, node, { signal });
  return { cluster, nodes, single: args.length === 1 };
}
