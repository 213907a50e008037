import type { Instance, NodeGroup, NodeGroupProvider, NodeRef } from "../contract/provider.js";
import { finder } from "../gate/state.js";
import { asNode } from "../groups/node-refs.js";
import { backingOf } from "../groups/own.js";

/** The parked VM behind a node, which `resolve` gives no group. */
export function findParked(
  provider: NodeGroupProvider,
  node: NodeRef,
): { readonly group: NodeGroup; readonly instance: Instance } | undefined {
  const found = provider.resolve(node);
  if (found.group || found.reason !== "parked") return undefined;
  for (const group of provider.nodeGroups()) {
    const keyOf = (ref: NodeRef): unknown => {
      const vm = backingOf(group)?.client.driver.identify(asNode(ref));
      return vm && "key" in vm ? vm.key : ref;
    };
    const instance = group.parked?.().find(({ id }) => keyOf(id) === keyOf(node));
    if (instance) return { group, instance };
  }
  return undefined;
}

/** Whether the cloud still lists a VM that its parking mark keeps out of `instances()`. */
export function isMarked(group: NodeGroup, { id }: Instance): boolean {
  const { gate, members = [] } = backingOf(group)?.state ?? {};
  const vm = members.find((member) => member.id === id);
  const mark = vm && finder(gate?.marks)(vm);
  return !!mark && mark.phase !== "starting";
}

export function isParkedIn(group: NodeGroup, { id }: Instance): boolean {
  return group.parked?.().some((one) => one.id === id) === true;
}
