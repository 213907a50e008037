import { messageOf } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { CallOptions, NodeGroup, NodeGroupProvider } from "../contract/provider.js";
import { isPendingDeletion, ours } from "../groups/own.js";
import { plural } from "../parse/text.js";
import type { Victim } from "./victims.js";

export interface Verdict {
  readonly outcome: "planned" | "accepted" | "deleted" | "kept" | "unknown";
  readonly reason?: string;
}

export interface DeleteOptions extends CallOptions {
  readonly ignoreMinSize?: boolean | undefined;
  readonly park?: boolean | undefined;
}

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

/** Deletes the VMs, and returns a verdict for each that the cloud did not take. */
export async function sendDelete(
  [group, victims]: Batch,
  { ignoreMinSize, park, signal }: DeleteOptions,
  dryRun: boolean,
): Promise<Map<Victim, Verdict>> {
  const instances = victims.map(({ instance }) => instance);
  const options = { ignoreMinSize, park, signal };
  try {
    // An instance, unlike its id, cannot come to mean another VM during a long drain.
    const own = ours(group);
    if (own) await own.deleteNodes(instances, { ...options, dryRun });
    else if (!dryRun)
      await group.deleteNodes(
        instances.map(({ id }) => id),
        options,
      );
    return new Map();
  } catch (error) {
    const { code, deleted = [] } = error instanceof NodeGroupsError ? error : {};
    const outcome = code === "outcome-unknown" ? "unknown" : "kept";
    const reason = reasonOf(error, signal);
    const left = victims.filter(({ instance }) => !deleted.includes(instance.id));
    return new Map(left.map((victim) => [victim, { outcome, reason }]));
  }
}

export function reasonOf(error: unknown, signal: AbortSignal | undefined): string {
  return signal?.aborted && error === signal.reason ? "Interrupted." : messageOf(error);
}

/** How an accepted delete ended. Undefined while it goes on, or nothing shows how it ended. */
export async function verdictNow(
  provider: NodeGroupProvider,
  { group, instance }: Victim,
  signal: AbortSignal,
): Promise<Verdict | undefined> {
  // Refreshes no longer read a retired group, such as a pool that went with its last VM.
  if (!provider.nodeGroups().includes(group)) {
    const status = await provider.instanceStatus(instance.id, { signal }).catch(() => undefined);
    return status === "gone" ? { outcome: "deleted" } : undefined;
  }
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
  return now
    ? { outcome: "kept", reason: "The cloud failed to delete it." }
    : { outcome: "deleted" };
}
