import { amend } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { NodeRef } from "../contract/provider.js";
import { allMembers, type Ledger } from "../ledger/ledger.js";
import { placeholderGroup } from "../ledger/placeholder-ids.js";
import { type NamedVm, notAMember } from "../ledger/plan-removal.js";
import { asNode, nodeLabel } from "./node-refs.js";
import type { GroupState } from "./state.js";
import type { Writer } from "./writer.js";

/** Turns the caller's nodes into VMs and placeholders, and a failure back into the caller's ids. */
export async function deleteNodes(
  state: GroupState,
  writer: Writer,
  nodes: readonly NodeRef[],
  options: Parameters<Writer["delete"]>[1],
): Promise<void> {
  if (!Array.isArray(nodes)) {
    throw new NodeGroupsError("invalid-argument", "deleteNodes takes a list of nodes.");
  }
  // Which VM an id stands for is fixed now, since it may be reused while the write waits.
  const uids = latestUids(state.ledger);
  const vms = new Map<string, NamedVm>();
  const placeholders = new Set<string>();
  for (const node of nodes.map(asNode)) {
    const label = nodeLabel(node);
    const owner = placeholderGroup(label);
    const vm = owner ? undefined : state.link.driver.identify(node);
    if (owner?.cloud === state.link.cloud && owner.id === state.id) placeholders.add(label);
    else if (vm && "key" in vm) {
      vms.set(vm.key, { ...vm, id: node.spec?.providerID || vm.id, uid: uids.get(vm.key) });
    } else throw notAMember(label, state.id);
  }

  const gone = new Set<string>();
  try {
    await writer.delete({ vms: [...vms.values()], placeholders }, options, gone);
  } catch (error) {
    const deleted = [...gone].map((key) => vms.get(key)?.id ?? key);
    if (error instanceof NodeGroupsError) throw amend(error, { deleted });
    if (deleted.length === 0) throw error;
    throw new NodeGroupsError("unavailable", "Cancelled part of the way through.", { deleted });
  }
}

function latestUids(ledger: Ledger): ReadonlyMap<string, string | undefined> {
  const leaving = ledger.removals.map(({ member }) => member);
  const oldestFirst = [...ledger.departed, ...leaving, ...allMembers(ledger)];
  return new Map(oldestFirst.map(({ key, uid }) => [key, uid]));
}
