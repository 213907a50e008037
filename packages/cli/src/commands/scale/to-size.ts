import { type NodeGroup, NodeGroupsError } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { plural, withSignals } from "@nodegroups/core/internal";
import type { Write } from "../../groups/writes.js";

/** The ids of the VMs that have arrived. */
export function delivered(group: NodeGroup): string[] {
  return group
    .instances()
    .filter(({ state }) => state === "running" || state === "stopped")
    .map(({ id }) => id);
}

/**
 * Adds nodes until the target is `size`, and returns the target that it started from. An increase
 * is relative and may have to wait, so one whose base another writer has moved is cancelled
 * just before it is sent, and worked out again. `writes` fills as the cloud accepts them.
 */
export async function growTo(
  group: NodeGroup,
  size: number,
  writes: readonly Write[],
  signal: AbortSignal,
): Promise<number> {
  const added = (): number =>
    writes.filter(({ action }) => action === "create" || action === "start").length;
  for (;;) {
    const from = group.targetSize() - added();
    if (group.targetSize() >= size) return from;
    const moved = (unsent = 0): boolean => group.targetSize() - added() - unsent !== from;
    const outdated = new AbortController();
    group.control?.beforeSend(({ isStart }) => moved(Number(isStart)) && outdated.abort());
    try {
      await withSignals([signal, outdated.signal], (either) =>
        group.increaseSize(size - group.targetSize(), { signal: either }),
      );
      return from;
    } catch (error) {
      const cancelled = outdated.signal.aborted && error === outdated.signal.reason;
      if (!cancelled && !(hasCode(error, "out-of-bounds") && moved())) throw error;
    } finally {
      group.control?.beforeSend(() => {});
    }
  }
}

/** Core would refuse to lose a VM too, but in terms of a decrease. */
export function requireNoVmLost(group: NodeGroup, size: number): void {
  const vms = delivered(group).length;
  if (size >= vms) return;
  throw new NodeGroupsError(
    "out-of-bounds",
    `${group.name} has ${plural(vms, "VM")}, so a size of ${size} would let the cloud choose which to remove. scale never removes a VM: name those that should go to delete-nodes.`,
  );
}
