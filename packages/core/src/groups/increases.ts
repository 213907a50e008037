// What a caller that carries an increase across a crash needs to know of a group.
import type { IncreaseOptions, NodeGroup } from "../contract/provider.js";
import { kept } from "../reconcile/view.js";
import { backingOf, ours } from "./own.js";

/** Throws what an increase of one would throw at once, and takes in the journal. It sends nothing. */
export async function checkIncrease(
  group: NodeGroup,
  options: Pick<IncreaseOptions, "ignoreMaxSize" | "signal">,
): Promise<void> {
  const check = { ...options, dryRun: true, checkOnly: true };
  await ours(group)?.increaseSize(1, check);
}

/** 0 for a group that is not one of `createProvider`. */
export function settleTimeOf(group: NodeGroup): number {
  return backingOf(group)?.client.settings.settleTimeMs ?? 0;
}

/**
 * Whether the group's instances may still lack a node that was asked for before `since`, which is
 * on the monotonic clock. Without a journal, only time can tell.
 */
export function mayHideIncrease(group: NodeGroup, since: number): boolean {
  const tracked = backingOf(group);
  if (!tracked) return false;
  const { journal, settleTimeMs } = tracked.client.settings;
  const { sent, read, damaged } = tracked.state.gate;
  const waitedMs = read.startedAt - since;
  if (waitedMs < 0) return true;
  if (waitedMs < settleTimeMs && (!journal || damaged || sent.length > 0)) return true;
  return waitedMs < 2 * settleTimeMs && read.launching;
}

/** A set that overprovisions may remove any of its new VMs until its launch has ended. */
export function mayRemoveSpares(group: NodeGroup): boolean {
  const state = backingOf(group)?.state;
  if (!state?.definition.overprovisions) return false;
  const { launching, busy, size } = state.gate.read;
  return launching || (busy && kept(state).length > size);
}
