// Every delete of a replacement is sent from this file.
import type { NodeGroup } from "@nodegroups/core";
import {
  type Removal,
  type RemovalHooks,
  removeVms,
  sleep,
  TimeoutError,
  withTimeLimit,
} from "@nodegroups/core/internal";
import type { EvacuationHooks } from "../removal/evacuation.js";
import { drainAndRemove } from "../removal/remove.js";
import type { RemoveNodesOptions } from "../removal/types.js";
import { pauseMs, type Run } from "./run.js";

interface How extends RemoveNodesOptions, Pick<EvacuationHooks, "skipsDrain" | "veto"> {
  /** The names are the ids of VMs that have no Node. */
  readonly neverJoined?: boolean;
}

/** Removes the nodes and follows their deletes to the end, since a later write may cancel one. */
export async function deleteVms(
  run: Run,
  names: readonly string[],
  { neverJoined, skipsDrain, veto, ...how }: How,
): Promise<{ removals: Map<string, Removal>; warnings?: ReadonlyMap<string, readonly string[]> }> {
  const { cluster, provider, signal, onStep, deleteTimeoutMs } = run;
  const wait: RemovalHooks["wait"] = async (pending) => {
    await refreshUntil(run, deleteTimeoutMs, async (limited) => {
      const step = await pending(limited);
      if (step) onStep?.(step);
      return step === undefined;
    });
  };
  const options = { ...run.removal, ...how, park: false, signal };
  const hooks = { onStep, wait, skipsDrain, veto };
  return neverJoined
    ? { removals: await removeVms(provider, names, [], { ...options, ...hooks, dryRun: false }) }
    : drainAndRemove(cluster, provider, names, options, hooks);
}

/** Withdraws a node that the cloud has not delivered. */
export function withdraw({ signal }: Run, group: NodeGroup, placeholder: string): Promise<void> {
  const options = { park: false, signal };
  return group.deleteNodes([placeholder], options);
}

/** False if the time ran out, or the run was stopped, before `isDone`. 0 is for ever. */
export async function refreshUntil(
  { provider, signal }: Run,
  timeoutMs: number,
  isDone: (signal: AbortSignal) => boolean | Promise<boolean>,
  { full = false } = {},
): Promise<boolean> {
  try {
    await withTimeLimit(signal, timeoutMs || undefined, async (limited) => {
      for (let round = 1; !(await isDone(limited)); round++) {
        await sleep(pauseMs(round), limited);
        await provider.refresh({ signal: limited, full });
      }
    });
    return true;
  } catch (error) {
    if (signal.aborted || error instanceof TimeoutError) return false;
    throw error;
  }
}
