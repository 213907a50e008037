// Takes away the new VM of an old node that stays.
import { isPlaceholderId, messageOf, settleTimeOf } from "@nodegroups/core/internal";
import { unfence } from "../fencing/unfence.js";
import { readRemovalMark } from "../marks/removal.js";
import { Recovery } from "../removal/recovery.js";
import { deleteVms, refreshUntil, withdraw } from "./deletes.js";
import { isVmOff } from "./guards.js";
import type { NewNodes } from "./new-nodes.js";
import { findNode, listed, type Run, sentences, stays } from "./run.js";
import { type Swap, store } from "./swap.js";

/** Room for a few refreshes, on top of the settling times that a lowering waits for. */
const LOWERING_MARGIN_MS = 20_000;

/**
 * Says what became of the new VM, and suspends the swap if that had to stay. With `onlyIfEmpty` it
 * evicts no pod. It never throws.
 */
export async function undo(
  run: Run,
  newNodes: NewNodes,
  swap: Swap,
  onlyIfEmpty: boolean,
): Promise<string | undefined> {
  try {
    if (await restoreOldNode(run, swap)) {
      await newNodes.observe(run);
      return await removeNewVm(run, newNodes, swap, onlyIfEmpty);
    }
    swap.isSuspended = true;
    return undefined;
  } catch (error) {
    swap.isSuspended = true;
    return run.signal.aborted ? undefined : `It could not be undone: ${messageOf(error)}`;
  }
}

/** False if its delete may yet land, in which case the new node is needed. */
async function restoreOldNode(run: Run, { name, mark }: Swap): Promise<boolean> {
  const { cluster, client, provider, reporter, signal } = run;
  const node = await findNode(run, name);
  if (!node) return true;
  await new Recovery(client, provider, reporter, signal).undoRefused([node]);
  if (readRemovalMark((await findNode(run, name)) ?? node)?.state === "deleting") return false;
  if (mark.fenced) await unfence(cluster, name, { signal });
  return true;
}

async function removeNewVm(
  run: Run,
  newNodes: NewNodes,
  swap: Swap,
  onlyIfEmpty: boolean,
): Promise<string | undefined> {
  const { group, newVm, newNode } = swap;
  if (!newVm) {
    // It is going or gone, or was never asked for, unless reads have yet to show it.
    const { by } = swap.mark;
    swap.isSuspended = by ? !listed(group, by) && !(await isVmOff(run, by.id)) : newNodes.inDoubt;
    return undefined;
  }
  if (isPlaceholderId(newVm.id)) return withdrawRequest(run, newNodes, swap, newVm.id);
  const label = newNode ?? newVm.name ?? newVm.id;
  if (swap.mark.by?.guessed) return `${label} stays, since another writer may have added it.`;
  // The autoscaler may have taken the old node, or another, because the group had one to spare.
  const isNeeded = !stays(listed(group, swap.vm)) || group.targetSize() <= swap.minSize;
  if (swap.isUsable && isNeeded) return `${label} stays, since the group has shrunk meanwhile.`;

  await store(run, swap, { state: "undoing" });
  if (newNode) await run.leases.release(newNode);
  const how = { ignoreMinSize: true, ignoreDaemonSets: true, onlyIfEmpty, neverJoined: !newNode };
  const [removal] = (await deleteVms(run, [newNode ?? newVm.id], how)).removals.values();
  if (removal?.outcome === "deleted" || removal?.outcome === "accepted")
    return `${label} was removed.`;
  swap.isSuspended = true;
  if (removal?.outcome === "kept") await store(run, swap, { state: "adding" });
  return sentences(`${label} could not be removed.`, removal?.reason);
}

async function withdrawRequest(
  run: Run,
  newNodes: NewNodes,
  swap: Swap,
  placeholder: string,
): Promise<string | undefined> {
  const { group } = swap;
  await withdraw(run, group, placeholder);
  run.onStep?.(`Waiting to lower the size of ${group.name}`);
  const withdrawn = () => group.control?.backlog().withdrawn;
  const limitMs = 3 * settleTimeOf(group) + LOWERING_MARGIN_MS;
  const ended = await refreshUntil(run, limitMs, () => withdrawn()?.never ?? true);
  if (!ended) {
    swap.isSuspended = true;
    return `The cloud's size is still too high, because ${withdrawn()?.reason}.`;
  }
  // A VM that came after all has cancelled the withdrawal.
  await newNodes.observe(run, { sinceWithdrawal: true });
  const came = swap.newVm && !isPlaceholderId(swap.newVm.id);
  return came ? removeNewVm(run, newNodes, swap, true) : "The request was withdrawn.";
}
