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
import { nearest, quote } from "../parse/text.js";
import { isPlaceholderId } from "../reconcile/placeholder-ids.js";
import { findParked, isParkedIn } from "./parked.js";

const PROVIDER_ID = /^(?:[a-z][\w+.-]{0,99}:\/|ocid\d\.|\/subscriptions\/)/i;

/** A VM that the user named. */
export interface Victim {
  readonly group: NodeGroup;
  readonly instance: Instance;
  /** The names of its Nodes: none if it never joined, and two if it joined again renamed. */
  readonly nodes: readonly string[];
  /** It was parked already, so it has nothing to drain. */
  readonly wasParked?: boolean;
}

export function isProviderId(text: string): boolean {
  return PROVIDER_ID.test(text);
}

export function victimLabel({ nodes, instance, wasParked }: Victim): string {
  return nodes[0] ?? (wasParked ? instance.name : undefined) ?? instance.id;
}

/**
 * The VM behind each Node name or providerID. Throws unless all are members. It refreshes only if
 * the provider's memory has no answer, as for a node that has just joined. With `byVmName`, a VM
 * that has no Node may be given by its own name, as a parked one always may.
 */
export async function findVictims(
  provider: NodeGroupProvider,
  names: readonly string[],
  nodes: readonly V1NodeLike[],
  { byVmName, signal }: { readonly byVmName: boolean; readonly signal: AbortSignal | undefined },
): Promise<Map<string, Victim>> {
  try {
    return lookUp(provider, names, nodes, { problems: [] }, () => false);
  } catch (error) {
    if (!hasCode(error, "not-ready", "not-a-member", "not-found")) throw error;
    // Only a fresh and full reading shows that no other VM has the name.
    const report = await provider.refresh({ full: true, signal });
    return lookUp(provider, names, nodes, report, (isParked) => byVmName || isParked);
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
  byVmName: (isParked: boolean) => boolean,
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
    const node = isProviderId(name)
      ? name
      : (byName.get(name) ?? vmWithoutNode(provider, name, byName, report, byVmName));
    const parked = findParked(provider, node);
    const found = parked ?? provider.resolve(node);
    if (!found.group) throwIfIncomplete(report, `The group of ${quote(name)} was not found`);
    if (!found.group || !found.instance) {
      const why = found.group ? `${found.group.name} lists no such VM.` : found.message;
      throw new NodeGroupsError("not-a-member", `${quote(name)} is in no node group. ${why}`);
    }
    const { group, instance } = found;
    const victim = byId.get(instance.id) ?? { group, instance, nodes: [], wasParked: !!parked };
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
function namesOf({ id, name, hostName }: Instance): (string | undefined)[] {
  const [set, , last] = id.split("/").slice(-3);
  const numbered = last !== undefined && /^\d+$/.test(last);
  return [name, hostName, numbered ? `${set}_${last}` : last].map((one) => one?.toLowerCase());
}

/** The id of the one VM that has this name and no Node, if `isAllowed`. Otherwise it throws, and says why. */
function vmWithoutNode(
  provider: NodeGroupProvider,
  name: string,
  nodes: ReadonlyMap<string, V1NodeLike>,
  report: Pick<DiscoveryReport, "problems">,
  isAllowed: (isParked: boolean) => boolean,
): string {
  const missing = `The cluster has no Node ${quote(name)}`;
  const nodeOf = (id: string): string | undefined =>
    [...nodes].find(([, node]) => {
      const found = provider.resolve(node);
      return found.group && found.instance?.id === id;
    })?.[0];
  const vmsNamed = (
    text: string,
  ): { group: string; id: string; node: string | undefined; isParked: boolean }[] =>
    provider.nodeGroups().flatMap((group) =>
      [...group.instances(), ...(group.parked?.() ?? [])]
        .filter((vm) => !isPlaceholderId(vm.id) && namesOf(vm).includes(text.toLowerCase()))
        .map((vm) => ({
          group: group.name,
          id: vm.id,
          node: nodeOf(vm.id),
          isParked: isParkedIn(group, vm),
        })),
    );
  const exact = vmsNamed(name);
  const only = exact.length === 1 && exact[0]?.node === undefined ? exact[0] : undefined;
  const allowed = isAllowed(only?.isParked === true);
  const vms = exact.length > 0 ? exact : vmsNamed(name.replace(/\..*/, ""));
  if (vms.length === 0 || (only && allowed)) {
    throwIfIncomplete(report, `${missing}, and not every VM could be listed`);
  }
  if (only && allowed) return only.id;

  const hints = vms.map(({ group, id, node }) => {
    const vm = `That is a VM of ${quote(group)}`;
    if (node !== undefined) return `${vm}, whose Node is ${quote(node)}.`;
    const how = only ? "add --no-drain. Its providerID is" : "give --no-drain and its providerID:";
    return `${vm} that never joined, or whose Node was deleted. To delete it, ${how} ${id}`;
  });
  // The nearest name to that of a VM that never joined is a healthy neighbour's, so VMs go first.
  const guess = hints.length === 0 && nearest(name, [...nodes.keys()]);
  if (guess) hints.push(`The nearest is ${quote(guess)}.`);
  throw new NodeGroupsError("not-found", [`${missing}.`, ...hints.slice(0, 3)].join(" "));
}
