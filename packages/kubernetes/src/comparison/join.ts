import type { CallOptions, Check, Provider } from "@nodegroups/core";
import type { Node } from "../api/objects.js";
import { findingsOf } from "./checks.js";
import { compare, isParkedNode, type Readings } from "./compare.js";
import { notReadyMs } from "./not-ready.js";

export interface NodeState {
  readonly name: string;
  /** Undefined if it is Ready. */
  readonly notReadyMs: number | undefined;
  readonly cordoned: boolean;
}

/** The cluster's side of a list of VMs. */
export interface Joined {
  /** By instance id. */
  readonly byVm: ReadonlyMap<string, NodeState>;
  readonly withoutVm: readonly (NodeState & { readonly group?: string | undefined })[];
  /** Those whose VM is in no group that was read. */
  readonly others: readonly NodeState[];
  /** Each is about an instance's id or a Node's name. */
  readonly findings: readonly Check[];
}

/** Puts each Node beside its VM, with what `doctor` would say of them. */
export async function joinNodes(
  provider: Provider,
  readings: Readings,
  options: CallOptions & { readonly joinTimeMs?: number | undefined },
): Promise<Joined> {
  const comparison = await compare(provider, readings, options);
  const owners = new Map(comparison.mismatched.map(({ name, id }) => [name, id]));
  const orphans = new Map(comparison.nodesWithoutVm.map((orphan) => [orphan.name, orphan]));
  const byVm = new Map<string, NodeState>();
  const withoutVm: Joined["withoutVm"][number][] = [];
  const others: NodeState[] = [];
  for (const node of readings.nodes.filter((one) => !isParkedNode(provider, one))) {
    const state = stateOf(node, readings.listedAt);
    const found = provider.resolve(node);
    const id = owners.get(state.name) ?? (found.group && found.instance?.id);
    const orphan = orphans.get(state.name);
    // A renamed node leaves its old Node behind, with the same providerID.
    const rival = id ? byVm.get(id) : undefined;
    if (orphan) withoutVm.push({ ...state, ...orphan });
    else if (!id || (rival && rival.notReadyMs === undefined)) others.push(state);
    else {
      if (rival) others.push(rival);
      byVm.set(id, state);
    }
  }
  const findings = findingsOf(provider, readings, comparison, { alsoRecent: true });
  return { byVm, withoutVm, others, findings };
}

function stateOf(node: Node, now: number): NodeState {
  return {
    name: node.metadata.name,
    notReadyMs: notReadyMs(node, now),
    cordoned: node.spec?.unschedulable === true,
  };
}
