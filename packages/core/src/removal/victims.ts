import { hasCode } from "../calls/failures.js";
import { shell } from "../checks/findings.js";
import { NodeGroupsError } from "../contract/errors.js";
import type {
  DiscoveryReport,
  Instance,
  NodeGroup,
  NodeGroupProvider,
  V1NodeLike,
} from "../contract/provider.js";
import { hostNames } from "../discovery/hosts.js";
import { isPlaceholderId } from "../ledger/placeholder-ids.js";
import { nearest, quote } from "../parse/text.js";

const PROVIDER_ID = /^(?:[a-z][\w+.-]{0,99}:\/|ocid\d\.|\/subscriptions\/)/i;

/** A VM that the user named. */
export interface Victim {
  readonly group: NodeGroup;
  readonly instance: Instance;
  /** The names of its Nodes: none if it never joined, and two if it joined again renamed. */
  readonly nodes: readonly string[];
}

export function isProviderId(text: string): boolean {
  return PROVIDER_ID.test(text);
}

export function victimLabel({ nodes, instance }: Victim): string {
  return nodes[0] ?? instance.id;
}

/**
 * The VM behind each Node name or providerID. Throws unless all are members. It refreshes only if
 * the provider's memory has no answer, as for a node that has just joined.
 */
export async function findVictims(
  provider: NodeGroupProvider,
  names: readonly string[],
  nodes: readonly V1NodeLike[],
  signal: AbortSignal | undefined,
): Promise<Map<string, Victim>> {
  try {
    return lookUp(provider, names, nodes, { problems: [] });
  } catch (error) {
    if (!hasCode(error, "not-ready", "not-a-member", "not-found")) throw error;
    return lookUp(provider, names, nodes, await provider.refresh({ full: true, signal }));
  }
}

/** Blames what could not be read for something that is missing. */
export function throwIfIncomplete(
  { problems }: Pick<DiscoveryReport, "problems">,
  missing: string,
): void {
  const problem = problems.find(({ code }) => code === "invalid-config") ?? problems[0];
  if (!problem) return;
  throw new NodeGroupsError(problem.code, `${missing}. ${problem.scope}: ${problem.message}`);
}

function lookUp(
  provider: NodeGroupProvider,
  names: readonly string[],
  nodes: readonly V1NodeLike[],
  report: Pick<DiscoveryReport, "problems">,
): Map<string, Victim> {
  const byName = new Map(nodes.map((node) => [node.metadata?.name ?? "", node]));
  const byId = new Map<string, Victim & { nodes: string[] }>();
  const named = new Map<string, Victim>();
  for (const name of names) {
    if (isPlaceholderId(name)) {
      const owner = provider.resolve(name).group;
      const how = owner ? shell` Withdraw it with \`nodegroups scale ${owner.id} --by -1\`.` : "";
      throw new NodeGroupsError(
        "invalid-argument",
        `${quote(name)} stands for a node that was never delivered.${how}`,
      );
    }
    const node = isProviderId(name) ? name : byName.get(name);
    if (!node) throw noSuchNode(provider, name, byName, report);
    const found = provider.resolve(node);
    if (!found.group) throwIfIncomplete(report, `The group of ${quote(name)} was not found`);
    if (!found.group || !found.instance) {
      const why = found.group ? `${found.group.name} lists no such VM.` : found.message;
      throw new NodeGroupsError("not-a-member", `${quote(name)} is in no node group. ${why}`);
    }
    const { group, instance } = found;
    const victim = byId.get(instance.id) ?? { group, instance, nodes: [] };
    byId.set(instance.id, victim);
    named.set(name, victim);
  }
  for (const [name, node] of byName) {
    const found = provider.resolve(node);
    if (found.group && found.instance) byId.get(found.instance.id)?.nodes.push(name);
  }
  return named;
}

/** What a portal, a cloud's CLI or the VM itself may call it, in lower case. */
function namesOf({ id, name }: Instance): (string | undefined)[] {
  const [set, , last] = id.split("/").slice(-3);
  const numbered = last !== undefined && /^\d+$/.test(last);
  return [name, numbered ? `${set}_${last}` : last].map((one) => one?.toLowerCase());
}

/** The nearest name to that of a VM that never joined is a healthy neighbour's, so VMs go first. */
function noSuchNode(
  provider: NodeGroupProvider,
  name: string,
  nodes: ReadonlyMap<string, V1NodeLike>,
  report: Pick<DiscoveryReport, "problems">,
): NodeGroupsError {
  const missing = `The cluster has no Node ${quote(name)}`;
  const hosts = hostNames({ metadata: { name } });
  const hints = provider.nodeGroups().flatMap((group) =>
    group
      .instances()
      .filter((vm) => namesOf(vm).some((one) => one && hosts.includes(one)))
      .map(({ id }) => {
        const [joined] =
          [...nodes].find(([, node]) => {
            const found = provider.resolve(node);
            return found.group && found.instance?.id === id;
          }) ?? [];
        const vm = `That is a VM of ${quote(group.name)}`;
        return joined === undefined
          ? `${vm} that never joined, or whose Node was deleted. To delete it, give --no-drain and its providerID: ${id}`
          : `${vm}, whose Node is ${quote(joined)}.`;
      }),
  );
  if (hints.length === 0) {
    throwIfIncomplete(report, `${missing}, and not every VM could be listed`);
    const guess = nearest(name, [...nodes.keys()]);
    if (guess) hints.push(`The nearest is ${quote(guess)}.`);
  }
  return new NodeGroupsError("not-found", [`${missing}.`, ...hints.slice(0, 3)].join(" "));
}
