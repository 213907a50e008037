import { NodeGroupsError } from "../contract/errors.js";
import type { Instance, NodeRef, V1NodeLike } from "../contract/provider.js";
import { isRecord } from "../parse/text.js";
import { notAMember } from "../reconcile/bounds.js";
import { placeholderGroup } from "../reconcile/placeholder-ids.js";
import type { Delete, NamedVm } from "../reconcile/state.js";
import { allMembers } from "../reconcile/view.js";
import type { TrackedGroup } from "./tracked-group.js";

/** Turns the caller's nodes into the group's VMs and placeholders. */
export function nameNodes(
  { state, client }: TrackedGroup,
  nodes: readonly (NodeRef | Instance)[],
): Pick<Delete, "vms" | "placeholders"> {
  if (!Array.isArray(nodes)) {
    throw new NodeGroupsError("invalid-argument", "deleteNodes takes a list of nodes.");
  }
  // Which VM an id stands for is fixed now, since it may be reused while the write waits.
  const { gate, id } = state;
  const members = new Map(allMembers(state).map((vm) => [vm.key, vm]));
  const earlier = new Map([...state.departed, ...gate.deletes].map((vm) => [vm.key, vm.uid]));
  const vms = new Map<string, NamedVm>();
  const placeholders = new Set<string>();
  for (const given of nodes) {
    const instance =
      isRecord(given) && typeof given.id === "string" ? (given as object as Instance) : undefined;
    const node = asNode(instance?.id ?? (given as NodeRef));
    const label = nodeLabel(node);
    const owner = placeholderGroup(label);
    const vm = owner ? undefined : client.driver.identify(node);
    if (owner?.cloud === client.cloud && owner.id === id) placeholders.add(label);
    else if (vm && "key" in vm) {
      const member = members.get(vm.key);
      // An instance that was kept for a while may be of an earlier VM with this id.
      const { createdAt = member?.createdAt } = instance ?? {};
      const current = member && (member.createdAt ?? createdAt) === createdAt;
      const uid = current ? member.uid : (earlier.get(vm.key) ?? (member && createdAt));
      vms.set(vm.key, { ...vm, id: node.spec?.providerID || vm.id, uid });
    } else throw notAMember(label, id);
  }
  // An unknown placeholder stands for nothing, so there is nothing to do about it.
  const known = state.placeholders.flatMap((one) => (placeholders.has(one.id) ? one.id : []));
  return { vms: [...vms.values()], placeholders: known };
}

export function asNode(node: NodeRef): V1NodeLike {
  if (typeof node === "string") return { spec: { providerID: node.trim() } };
  if (isRecord(node)) {
    const { providerID } = (node as V1NodeLike).spec ?? {};
    if (typeof (providerID ?? "") === "string") return node;
  }
  throw new NodeGroupsError(
    "invalid-argument",
    "A node must be a providerID string, or a Node whose spec.providerID is one.",
  );
}

/** What a message calls the node. */
export function nodeLabel(node: V1NodeLike): string {
  return node.spec?.providerID || String(node.metadata?.name ?? "");
}
