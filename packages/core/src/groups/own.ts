import type { Group, NodeGroup } from "../contract/provider.js";
import { finder } from "../gate/state.js";
import { isUnderWay } from "../reconcile/view.js";
import type { TrackedGroup } from "./tracked-group.js";

/** Each of our groups, by its `deleteNodes`, which a wrapper that copies the group keeps. */
const byDelete = new WeakMap<object, TrackedGroup>();

export function registerOurs(group: Group, backing: TrackedGroup): void {
  byDelete.set(group.deleteNodes, backing);
}

/**
 * The group, if its `deleteNodes` is this package's. Any other may know no `dryRun` and really
 * delete, even that of a wrapper which has copied all else from one of ours.
 */
export function ours(group: NodeGroup): Group | undefined {
  return byDelete.has(group.deleteNodes) ? (group as Group) : undefined;
}

export function backingOf(group: NodeGroup): TrackedGroup | undefined {
  return byDelete.get(group.deleteNodes);
}

/** Whether this VM's delete has failed, and the cloud will still remove it. */
export function isPendingDeletion(group: NodeGroup, id: string): boolean {
  const { gate, members = [] } = backingOf(group)?.state ?? {};
  const vm = members.find((member) => member.id === id);
  return !!vm && !!finder(gate?.pendingDeletion)(vm) && !isUnderWay(finder(gate?.deletes)(vm));
}

/** Whether another write has cancelled this VM's delete, which the loop has yet to send again. */
export function isToBeResent(group: NodeGroup, id: string): boolean {
  return (backingOf(group)?.state.requests ?? []).some(
    (one) => one.kind === "delete" && one.attempts > 0 && one.vms.some((vm) => vm.id === id),
  );
}
