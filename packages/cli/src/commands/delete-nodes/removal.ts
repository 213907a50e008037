import { type NodeGroup, type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import type { Context } from "../../command.js";
import { describeFailure } from "../../failure.js";
import { waitUntilSettled } from "../../groups/wait.js";
import { type Verdict, type Victim, victimLabel } from "./victims.js";

export type Verdicts = Map<Victim, Verdict>;

/** Deletes one group's victims, and records for each whether the cloud took it. */
export async function remove(
  { progress, signal }: Context,
  [group, victims]: [NodeGroup, readonly Victim[]],
  { ignoreMinSize, dryRun }: { readonly ignoreMinSize?: boolean; readonly dryRun?: boolean },
  verdicts: Verdicts,
): Promise<void> {
  progress.update(`Deleting from ${group.name}`);
  const ids = victims.map(({ instance }) => instance.id);
  const taken: Verdict = { outcome: dryRun ? "planned" : "accepted" };
  try {
    await group.deleteNodes(ids, { ignoreMinSize, signal });
    for (const victim of victims) verdicts.set(victim, taken);
  } catch (error) {
    const { code, deleted = [] } = error instanceof NodeGroupsError ? error : {};
    const failure: Verdict = {
      outcome: code === "outcome-unknown" ? "unknown" : "kept",
      reason: describeFailure(error, signal).message,
    };
    for (const victim of victims) {
      verdicts.set(victim, deleted.includes(victim.instance.id) ? taken : failure);
    }
  }
}

/** Follows each accepted delete until the VM is gone, or is back because the delete failed. */
export function awaitRemovals(
  context: Context,
  provider: NodeGroupProvider,
  timeoutMs: number,
  verdicts: Verdicts,
): Promise<boolean> {
  return waitUntilSettled(context, provider, timeoutMs, async (signal) => {
    const going: string[] = [];
    for (const [victim, { outcome }] of verdicts) {
      if (outcome !== "accepted") continue;
      const verdict = await verdictNow(provider, victim, signal);
      if (verdict) verdicts.set(victim, verdict);
      else going.push(victimLabel(victim));
    }
    return going.length > 0 ? `Deleting ${going.join(", ")}` : undefined;
  });
}

/** Undefined while the delete goes on, or nothing shows how it ended. */
async function verdictNow(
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
  if (group.stale || now?.state === "deleting") return undefined;
  return now
    ? { outcome: "kept", reason: "The cloud failed to delete it." }
    : { outcome: "deleted" };
}
