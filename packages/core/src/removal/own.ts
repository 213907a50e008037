import type { Group, NodeGroup } from "../contract/provider.js";

const deletes = new WeakSet<object>();

export function markOurs(group: Group): void {
  deletes.add(group.deleteNodes);
}

/**
 * The group, if its `deleteNodes` is this package's. Any other may know no `dryRun` and really
 * delete, even that of a wrapper which has copied all else from one of ours.
 */
export function ours(group: NodeGroup): Group | undefined {
  return deletes.has(group.deleteNodes) ? (group as Group) : undefined;
}
