import type { DriverGroup } from "../contract/driver.js";
import type { Group, NodeGroup } from "../contract/provider.js";
import type { Link } from "../groups/link.js";

/** What is behind a group of ours. */
interface Backing {
  readonly link: Link;
  readonly definition: DriverGroup;
}

const byDelete = new WeakMap<object, Backing>();

export function markOurs(group: Group, backing: Backing): void {
  byDelete.set(group.deleteNodes, backing);
}

/**
 * The group, if its `deleteNodes` is this package's. Any other may know no `dryRun` and really
 * delete, even that of a wrapper which has copied all else from one of ours.
 */
export function ours(group: NodeGroup): Group | undefined {
  return byDelete.has(group.deleteNodes) ? (group as Group) : undefined;
}

export function backingOf(group: NodeGroup): Backing | undefined {
  return byDelete.get(group.deleteNodes);
}
