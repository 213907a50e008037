import type { NodeGroup } from "@nodegroups/core";
import { settleTimeOf } from "@nodegroups/core/internal";
import { refreshUntil } from "./deletes.js";
import { isVmOff } from "./guards.js";
import type { Run } from "./run.js";

/**
 * Refreshes, and again while a VM that the run has seen running is left out though the cloud says
 * that it runs. A slower replica can leave out a young VM, and the group would seem to have shrunk.
 */
export async function refreshMembers(run: Run, group: NodeGroup, full = false): Promise<void> {
  const { provider, signal, seenRunning } = run;
  const seen = seenRunning.get(group) ?? new Set();
  seenRunning.set(group, seen);
  const note = (): void => {
    for (const { id, state } of group.instances()) {
      if (state === "running") seen.add(id);
      else seen.delete(id);
    }
  };
  const leftOut = (): string[] => {
    const listed = new Set(group.instances().map(({ id }) => id));
    return [...seen].filter((id) => !listed.has(id));
  };
  const isWhole = async (): Promise<boolean> => {
    note();
    for (const id of leftOut()) {
      if (await isVmOff(run, id).catch(() => false)) seen.delete(id);
    }
    return leftOut().length === 0;
  };

  note();
  await provider.refresh({ signal, full });
  if (await refreshUntil(run, settleTimeOf(group) || 1, isWhole, { full: true })) return;
  signal.throwIfAborted();
  for (const id of leftOut()) seen.delete(id);
}
