import type {
  CallOptions,
  DiscoveryReport,
  Instance,
  NodeGroupProvider,
  V1NodeLike,
} from "@nodegroups/core";
import {
  checkOptions,
  findGoneVms,
  hostNames,
  isPlaceholderId,
  MILLISECONDS,
  RULE,
} from "@nodegroups/core/internal";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { listNodes } from "../api/nodes.js";
import type { Node } from "../api/objects.js";
import { JOIN_TIME_MS } from "../joining/wait.js";

export interface CompareNodesOptions extends CallOptions {
  /** A younger VM may still be joining, and is not listed. Default: 15 minutes. */
  readonly joinTimeMs?: number | undefined;
}

/** Plain JSON. `group` is a group's id, `id` an instance's, and `name` a Node's. */
export interface NodeComparison {
  readonly vmsWithoutNode: readonly { readonly group: string; readonly id: string }[];
  /** `group` is absent if the VM is gone and neither the Node nor the provider recalls it. */
  readonly nodesWithoutVm: readonly { readonly group?: string; readonly name: string }[];
  /** The Node is plainly this VM's own, but its providerID does not say so. */
  readonly mismatched: readonly {
    readonly group: string;
    readonly name: string;
    readonly id: string;
  }[];
  /** Present if the cloud was not read in full. Groups that were not read are not compared. */
  readonly problems?: DiscoveryReport["problems"];
}

interface Vm extends Instance {
  readonly group: string;
}

/** Finds where the cluster's Nodes and the groups' VMs differ. It refreshes the provider in full. */
export async function compareNodes(
  cluster: Cluster,
  provider: NodeGroupProvider,
  options: CompareNodesOptions = {},
): Promise<NodeComparison> {
  checkOptions(options, "compareNodes", { joinTimeMs: MILLISECONDS, signal: RULE.signal });
  const { signal } = options;
  // The Nodes are read first, so that even the youngest has a VM older than the cloud's reading.
  const listedAt = Date.now();
  const nodes = await listNodes(new Client(cluster), { signal });
  const formerGroups = groupsOf(provider, nodes);
  const report = await provider.refresh({ full: true, signal });
  return compare(provider, { nodes, listedAt, formerGroups, report }, options);
}

/** The Nodes, and a full refresh that began after they were listed. */
export interface Readings {
  readonly nodes: readonly Node[];
  readonly listedAt: number;
  readonly formerGroups?: ReadonlyMap<Node, string>;
  readonly report: DiscoveryReport;
}

export async function compare(
  provider: NodeGroupProvider,
  { nodes, listedAt, formerGroups, report }: Readings,
  { joinTimeMs = JOIN_TIME_MS, signal }: CompareNodesOptions,
): Promise<NodeComparison> {
  const read = report.groups.filter(({ stale, membersUnknown }) => !stale && !membersUnknown);
  const vms: Vm[] = read.flatMap(({ id: group, instances }) =>
    instances.filter(({ id }) => !isPlaceholderId(id)).map((vm) => ({ ...vm, group })),
  );
  const ownerOf = ownerFinder(provider, vms);
  const claims = nodes.map(({ spec = {} }) => instanceId(provider, { spec }));
  const joined = new Set(claims);
  const mismatched: NodeComparison["mismatched"][number][] = [];
  const nodesWithoutVm: NodeComparison["nodesWithoutVm"][number][] = [];
  const unexplained: Node[] = [];

  for (const [at, node] of nodes.entries()) {
    const { name } = node.metadata;
    const claimed = claims[at];
    if (!claimed && isParkedNode(provider, node)) continue;
    const owner = ownerOf(node);
    // A stranger may share the name of a VM that has its Node.
    if (owner && owner.id !== claimed && (claimed || !joined.has(owner.id))) {
      joined.add(owner.id);
      mismatched.push({ group: owner.group, name, id: owner.id });
    } else if (!claimed) {
      const found = provider.resolve(node);
      if (!found.group) {
        const unplaced = found.reason === "not-in-a-group" || found.reason === "listing-failed";
        if (unplaced || formerGroups?.has(node)) unexplained.push(node);
      } else if (!found.instance && read.some(({ id }) => id === found.group.id)) {
        nodesWithoutVm.push({ group: found.group.id, name });
      }
    }
  }
  const { gone, unknown } = await findGoneVms(provider, unexplained, signal);
  for (const node of gone) {
    const group = formerGroups?.get(node);
    nodesWithoutVm.push({ ...(group && { group }), name: node.metadata.name });
  }
  const unanswered = [...unknown].map(([{ metadata }, { code, message }]) => ({
    scope: `node ${metadata.name}`,
    code,
    message: `Could not tell whether the VM of ${metadata.name} is gone. ${message}`,
  }));

  const overdue = ({ state, error, createdAt }: Vm): boolean => {
    if (error || state === "deleting") return false;
    // OKE gives no age, but calls a node active only once it has joined.
    return createdAt ? listedAt - Date.parse(createdAt) >= joinTimeMs : state !== "creating";
  };
  return {
    vmsWithoutNode: vms
      .filter((vm) => !joined.has(vm.id) && overdue(vm))
      .map(({ group, id }) => ({ group, id })),
    nodesWithoutVm,
    mismatched,
    ...((!report.complete || unknown.size > 0) && {
      problems: [...report.problems, ...unanswered],
    }),
  };
}

/** Such a Node is deleted once its VM is off. */
export function isParkedNode(provider: NodeGroupProvider, node: V1NodeLike): boolean {
  const found = provider.resolve(node);
  return !found.group && found.reason === "parked";
}

function instanceId(provider: NodeGroupProvider, node: V1NodeLike): string | undefined {
  const found = provider.resolve(node);
  return found.group && found.instance?.id;
}

/** Once its VM has gone, a Node that does not name its group can no longer be placed. */
function groupsOf(provider: NodeGroupProvider, nodes: readonly Node[]): Map<Node, string> {
  const groups = new Map<Node, string>();
  try {
    for (const node of nodes) {
      const { group } = provider.resolve(node);
      if (group) groups.set(node, group.id);
    }
  } catch {
    // The provider has not refreshed yet.
  }
  return groups;
}

/** Finds a Node's VM without its providerID: by its marks, or by a name that only one VM has. */
function ownerFinder(
  provider: NodeGroupProvider,
  vms: readonly Vm[],
): (node: Node) => Vm | undefined {
  const byId = new Map(vms.map((vm) => [vm.id, vm]));
  const byName = new Map<string, Vm | undefined>();
  for (const vm of vms) {
    for (const name of [vm.name?.toLowerCase(), vm.hostName?.toLowerCase()]) {
      if (name) byName.set(name, byName.has(name) ? undefined : vm);
    }
  }
  return ({ metadata }) => {
    return (
      byId.get(instanceId(provider, { metadata }) ?? "") ??
      hostNames({ metadata })
        .map((host) => byName.get(host))
        .find(Boolean)
    );
  };
}
