import { type Instance, type NodeGroup, NodeGroupsError, type V1NodeLike } from "@nodegroups/core";
import { isPlaceholderId, nearest, plural, quote, unquote } from "@nodegroups/core/internal";
import { type Survey, throwIfIncomplete } from "../../groups/survey.js";
import { isProviderId, nodeLabel, nodeWithId } from "../../input/nodes.js";

/** A VM that the user named. */
export interface Victim {
  readonly group: NodeGroup;
  readonly instance: Instance;
  /** The names of its Nodes: none if it never joined, and two if it joined again renamed. */
  readonly nodes: readonly string[];
}

export interface Verdict {
  readonly outcome: "planned" | "accepted" | "deleted" | "kept" | "unknown";
  readonly reason?: string;
}

export function victimLabel({ nodes, instance }: Victim): string {
  return nodes[0] ?? instance.id;
}

export function byGroup(victims: readonly Victim[]): [NodeGroup, Victim[]][] {
  const groups = new Set(victims.map(({ group }) => group));
  return [...groups].map((group) => [group, victims.filter((one) => one.group === group)]);
}

/** The VMs behind Node names and providerIDs, each once. Throws unless all are members. */
export function findVictims(
  { provider, report }: Survey,
  names: readonly string[],
  nodes: readonly V1NodeLike[],
): Victim[] {
  const victims = new Map<string, Victim>();
  for (const name of names) {
    if (isPlaceholderId(name)) {
      throw new NodeGroupsError(
        "invalid-argument",
        `${quote(name)} stands for a node that was never delivered. Withdraw it with scale GROUP --by -1.`,
      );
    }
    const found = provider.resolve(isProviderId(name) ? nodeWithId(name) : nodeNamed(name, nodes));
    if (!found.group) throwIfIncomplete(report, `The group of ${quote(name)} was not found`);
    if (!found.group || !found.instance) {
      const why = found.group ? `${found.group.name} lists no such VM.` : found.message;
      throw new NodeGroupsError("not-a-member", `${quote(name)} is in no node group. ${why}`);
    }
    const { group, instance } = found;
    const own = nodes.filter((node) => {
      const other = provider.resolve(node);
      return other.group === group && other.instance?.id === instance.id;
    });
    victims.set(instance.id, { group, instance, nodes: own.map(nodeLabel) });
  }
  return [...victims.values()];
}

/** `kubectl get nodes -o name` writes `node/NAME`. */
export function nodeArgument(text: string): string {
  return unquote(text).replace(/^nodes?\//, "");
}

function nodeNamed(name: string, nodes: readonly V1NodeLike[]): V1NodeLike {
  const node = nodes.find(({ metadata }) => metadata?.name === name);
  if (node) return node;
  const guess = nearest(name, nodes.map(nodeLabel));
  const hint = guess ? ` The nearest is ${quote(guess)}.` : "";
  throw new NodeGroupsError("not-found", `The cluster has no Node ${quote(name)}.${hint}`);
}

/** Refuses before any pod is evicted what core, on fresh data, would refuse after. */
export function checkDeletable(victims: readonly Victim[], ignoreMinSize: boolean): void {
  for (const [group, own] of byGroup(victims)) {
    if (group.readOnlyReason) {
      throw new NodeGroupsError(
        "read-only",
        `${group.name} is read-only: ${group.readOnlyReason.replace(/\.$/, "")}. To write to it all the same, add --allow-writes ${group.id}.`,
      );
    }
    const leaving = own.filter(({ instance }) => instance.state !== "deleting");
    if (ignoreMinSize || leaving.every(({ instance }) => instance.error)) continue;
    const staying = group.instances().filter(({ state }) => state !== "deleting");
    const from = Math.min(group.targetSize(), staying.length);
    const to = from - leaving.length;
    if (to < group.minSize) {
      throw new NodeGroupsError(
        "out-of-bounds",
        `Deleting ${plural(leaving.length, "node")} would take ${group.name} from ${from} to ${to}, below its minimum of ${group.minSize}. Delete fewer, or add --ignore-min-size.`,
      );
    }
  }
}
