import type { Instance, NodeGroup } from "@nodegroups/core";
import { isPlaceholderId } from "@nodegroups/core/internal";
import type { Started } from "../marks/replacement.js";
import { listed, type Run, stays, type Target } from "./run.js";
import { digest } from "./selection.js";
import type { ReplacedNode } from "./types.js";

/** A VM that was created longer than this after our request is likely to be another writer's. */
const LATEST_LAUNCH_MS = 30 * 60_000;

export interface Verdict {
  /** `retry`: the old node needs another new one. */
  readonly outcome: ReplacedNode["outcome"] | "retry";
  readonly message?: string | undefined;
}

/** One old node and the new one that takes its place. */
export interface Swap extends Omit<Target, "started"> {
  /** As stored on the old Node. */
  mark: Started;
  /** The group's minimum, unless that is ignored or the group was below it already. */
  readonly minSize: number;
  /** The new VM, or its placeholder, as the last refresh found it. */
  newVm?: Instance | undefined;
  newNode?: string | undefined;
  /** Pods can move to the new node. */
  isUsable?: boolean;
  verdict?: Verdict | undefined;
  /** The new VM stays, and so do the marks, so that the next run carries on from here. */
  isSuspended?: boolean;
}

export function hasFailed({ verdict }: Swap): boolean {
  return verdict?.outcome === "kept" || verdict?.outcome === "unknown";
}

/** The mark to store before a node is added, by which a later run can tell which VM is new. */
export function startingMark({ group, vm }: Target): Started {
  const all = group.instances();
  return {
    state: "adding",
    providerID: vm.id,
    askedAt: new Date().toISOString(),
    before: all.filter(({ id }) => !isPlaceholderId(id)).map(vmDigest),
    pending: all.filter(({ id, error }) => isPlaceholderId(id) && !error).length,
  };
}

function vmDigest({ id, createdAt = "" }: Pick<Instance, "id" | "createdAt">): string {
  return digest(`${id.toLowerCase()} ${createdAt}`);
}

export async function store(run: Run, swap: Swap, changes: Partial<Started>): Promise<void> {
  swap.mark = { ...swap.mark, ...changes };
  await run.leases.hold(swap.name, swap.group.id, swap.mark);
}

/**
 * Gives each swap its new VM or placeholder, and stores the VMs. `brought` is what the increase
 * says that it brought. Without it, as after a crash, the group's new instances have to do.
 */
export async function assignVms(
  run: Run,
  swaps: readonly Swap[],
  brought: readonly Instance[] | undefined,
): Promise<void> {
  for (const swap of swaps) {
    const vm = swap.mark.by && listed(swap.group, swap.mark.by);
    swap.newVm = stays(vm) ? vm : undefined;
  }
  for (const swap of swaps.filter(({ newVm }) => !newVm)) {
    const { group, mark } = swap;
    const pool = (brought ?? newcomers(group, mark)).filter(stays);
    swap.newVm = pool.find(({ id }) => !swaps.some(({ newVm }) => newVm?.id === id));
    if (!swap.newVm || isPlaceholderId(swap.newVm.id)) continue;
    const { id, createdAt } = swap.newVm;
    const hasRivals = mark.by !== undefined || mark.pending > 0 || pool.length > swaps.length;
    const cameLate = Date.parse(createdAt ?? "") - Date.parse(mark.askedAt) > LATEST_LAUNCH_MS;
    const isSure = brought !== undefined || !(hasRivals || cameLate);
    await store(run, swap, { by: { id, createdAt, guessed: isSure ? undefined : true } });
  }
}

/** VMs come first, and the first that came are for whoever had asked before us. */
function newcomers(group: NodeGroup, { before, pending }: Started): Instance[] {
  const known = new Set(before);
  const rank = ({ id, error }: Instance): number => (isPlaceholderId(id) ? (error ? 2 : 1) : 0);
  return group
    .instances()
    .filter((vm) => stays(vm) && !known.has(vmDigest(vm)) && !known.has(vmDigest({ id: vm.id })))
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(pending);
}
