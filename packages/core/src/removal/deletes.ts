import { messageOf } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { CallOptions, NodeGroup, NodeGroupProvider } from "../contract/provider.js";
import { backingOf, isPendingDeletion, ours } from "../groups/own.js";
import { plural } from "../parse/text.js";
import { isMarked, isParkedIn } from "./parked.js";
import type { Victim } from "./victims.js";

export interface Verdict {
  readonly outcome: "planned" | "accepted" | "deleted" | "parked" | "kept" | "unknown";
  /** It is parked, or is to be, in place of a delete. */
  readonly parked?: true;
  readonly reason?: string;
}

export interface DeleteOptions extends CallOptions {
  readonly ignoreMinSize?: boolean | undefined;
  readonly park?: boolean | undefined;
}

const NOT_DELETED: Verdict = { outcome: "kept", reason: "The cloud failed to delete it." };
const STARTED: Verdict = { outcome: "kept", reason: "It is in service again." };

/** The victims of one group. */
export type Batch = readonly [group: NodeGroup, victims: readonly Victim[]];

/** Refuses now what the group would refuse once the pods are gone, as far as it can be asked. */
export async function checkDelete(
  [group, victims]: Batch,
  { ignoreMinSize, park, signal }: DeleteOptions,
): Promise<void> {
  if (group.readOnlyReason) {
    throw new NodeGroupsError(
      "read-only",
      `${group.name} is read-only: ${group.readOnlyReason.replace(/\.$/, "")}. To write to it all the same, add --allow-writes ${group.id}.`,
    );
  }
  const instances = victims.map(({ instance }) => instance);
  const own = ours(group);
  const check = { dryRun: true, checkOnly: true, ignoreMinSize, park, signal };
  if (own) return own.deleteNodes(instances, check);
  if (ignoreMinSize) return;
  // Any other group has the last word after the drain. This is only what its own figures rule out.
  const going = instances.filter(({ state, error }) => !error && state !== "deleting").length;
  if (going === 0 || !group.minSize || group.targetSize() - going >= group.minSize) return;
  throw new NodeGroupsError(
    "out-of-bounds",
    `Deleting ${plural(going, "node")} would take ${group.id} below its minimum of ${group.minSize}. Delete fewer, or lower the minimum.`,
  );
}

/** Deletes or parks the VMs, and returns a verdict for each. */
export async function sendDelete(
  [group, victims]: Batch,
  { ignoreMinSize, park, signal }: DeleteOptions,
  { dryRun, taken }: { readonly dryRun: boolean; readonly taken: "planned" | "accepted" },
): Promise<Map<Victim, Verdict>> {
  const instances = victims.map(({ instance }) => instance);
  const options = { ignoreMinSize, park, signal };
  const verdicts = new Map<Victim, Verdict>();
  const wouldPark = new Set<string>();
  // A parked VM was not drained, so it must stay if somebody has started it meanwhile.
  const spare = (id: string): boolean => {
    const victim = victims.find((one) => one.wasParked && one.instance.id === id);
    if (!victim || !group.instances().some((one) => one.id === id)) return false;
    verdicts.set(victim, STARTED);
    return true;
  };
  try {
    // An instance, unlike its id, cannot come to mean another VM during a long drain.
    const own = ours(group);
    if (own)
      await own.deleteNodes(instances, {
        ...options,
        dryRun,
        spare,
        onWouldPark: (id) => wouldPark.add(id),
      });
    else if (!dryRun)
      await group.deleteNodes(
        instances.map(({ id }) => id),
        options,
      );
  } catch (error) {
    const { code, deleted = [] } = error instanceof NodeGroupsError ? error : {};
    const outcome = code === "outcome-unknown" ? "unknown" : "kept";
    const reason = reasonOf(error, signal);
    const left = victims.filter(({ instance }) => !deleted.includes(instance.id));
    for (const victim of left) verdicts.set(victim, { outcome, reason });
  }
  const staysParked = taken === "accepted" || (park !== false && !!backingOf(group)?.state.parking);
  for (const victim of victims.filter((one) => !verdicts.has(one))) {
    const { instance } = victim;
    const parked = wouldPark.has(instance.id) || (staysParked && isParkedIn(group, instance));
    verdicts.set(victim, { outcome: taken, ...(parked && { parked }) });
  }
  return verdicts;
}

export function reasonOf(error: unknown, signal: AbortSignal | undefined): string {
  return signal?.aborted && error === signal.reason ? "Interrupted." : messageOf(error);
}

/** How an accepted delete ended. Undefined while it goes on, or nothing shows how it ended. */
export async function verdictNow(
  provider: NodeGroupProvider,
  { group, instance }: Victim,
  { parked }: Verdict,
  signal: AbortSignal,
): Promise<Verdict | undefined> {
  // Refreshes no longer read a retired group, such as a pool that went with its last VM.
  if (!provider.nodeGroups().includes(group)) {
    const status = await provider.instanceStatus(instance.id, { signal }).catch(() => undefined);
    return status === "gone" ? { outcome: "deleted" } : undefined;
  }
  if (isParkedIn(group, instance)) {
    if (!parked) return NOT_DELETED;
    return group.control?.backlog().parking ? undefined : { outcome: "parked", parked };
  }
  // It was parked, or failed to stop, and is being deleted.
  if (isMarked(group, instance)) return undefined;
  // Azure may give the id to a new VM.
  const now = group
    .instances()
    .find(({ id, createdAt }) => id === instance.id && createdAt === instance.createdAt);
  if (now && isPendingDeletion(group, now.id)) {
    const reason =
      "The cloud failed to delete it, and will try again at the group's next update. Delete it again to have it go now.";
    return { outcome: "unknown", reason };
  }
  if (group.stale || now?.state === "deleting") return undefined;
  if (!now) return { outcome: "deleted" };
  return parked ? STARTED : NOT_DELETED;
}
