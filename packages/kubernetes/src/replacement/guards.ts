// What must hold before a node is added, and before an old one is drained.
import { NodeGroupsError, type NodeRef } from "@nodegroups/core";
import { hasCode } from "@nodegroups/core/driver";
import { checkIncrease } from "@nodegroups/core/internal";
import { isReady } from "../api/nodes.js";
import type { Node, Pod } from "../api/objects.js";
import { listPods } from "../drain/observers.js";
import { isWorkload, podName } from "../drain/pods.js";
import { claimPaths } from "../drain/volumes.js";
import { drainForRemoval } from "../removal/evacuation.js";
import { reasonToKeep } from "../removal/protection.js";
import { type AnyGroup, type Run, stays, type Target, vmOf } from "./run.js";

const ZONE = "topology.kubernetes.io/zone";

/** Throws unless the group can take a new node. `hasStarted`: an earlier run may have added it. */
export async function checkGroup(run: Run, group: AnyGroup, hasStarted: boolean): Promise<void> {
  const ignoreMaxSize = run.ignoreMaxSize || hasStarted;
  if (!group.readOnlyReason && !ignoreMaxSize && group.targetSize() >= group.maxSize) {
    throw new NodeGroupsError(
      "out-of-bounds",
      `${group.name} is at its maximum of ${group.maxSize}, and a new node must come before an old one goes. Raise the maximum, or add --ignore-max-size.`,
    );
  }
  await checkIncrease(group, { ignoreMaxSize, signal: run.signal });
  await checkNoUpgrade(run, group);
}

export async function checkNoUpgrade({ signal }: Run, group: AnyGroup): Promise<void> {
  const upgrade = await group.cloudUpgrade?.({ signal });
  if (upgrade) throw new NodeGroupsError("conflict", `${upgrade} Replace nodes once it has ended.`);
}

export function isBeingScaledDown(node: Node): boolean {
  return node.spec?.taints?.some(({ key }) => key === "ToBeDeletedByClusterAutoscaler") ?? false;
}

/** Whether the node is lost and its VM known to be off, so that a fence takes the drain's place. */
export async function isOff(run: Run, node: Node): Promise<boolean> {
  return !isReady(node) && isVmOff(run, node);
}

/** Asks the cloud, which knows before the Node or a list of members does. */
export async function isVmOff({ provider, signal }: Run, vm: NodeRef): Promise<boolean> {
  const status = await provider.instanceStatus(vm, { signal });
  return status === "stopped" || status === "gone";
}

/** What would keep the node, as far as that can be told before a VM is paid for. */
export async function findObstacle(
  run: Run,
  node: Node,
): Promise<{ readonly reason: string; readonly blocksDrain: boolean } | undefined> {
  const { client, removal, signal } = run;
  const { name } = node.metadata;
  const { items } = await listPods(client, name, { signal });
  const protection = reasonToKeep(node, items, removal);
  if (protection) return { reason: protection, blocksDrain: false };
  if (run.noDrain || (await isOff(run, node))) return undefined;
  const dryRun = removal.dryRun === "server" ? "server" : "client";
  const blocked = await drainForRemoval(client, name, {
    ...removal,
    dryRun,
    signal,
    onProgress: undefined,
  });
  return blocked ? { reason: `It would not drain. ${blocked}`, blocksDrain: true } : undefined;
}

/** Why pods cannot move from the old node to the new one yet, if they cannot. */
export async function whyUnusable(
  { signal }: Run,
  { group }: Target,
  added: Node,
  old: Node | undefined,
): Promise<string | undefined> {
  if (!isReady(added)) return "is not Ready";
  if (added.spec?.unschedulable) return "is cordoned";
  // A taint that the old node lacks is most likely lifted once the network or a driver is up.
  const known = new Set(old?.spec?.taints?.map(({ key }) => key));
  const extra = (added.spec?.taints ?? []).filter(
    ({ key, effect }) => effect !== "PreferNoSchedule" && !known.has(key),
  );
  if (extra.length === 0 || !old) return undefined;
  const template = await group.template({ signal }).catch(() => undefined);
  const odd = extra.find(({ key }) => !template?.taints.some((one) => one.key === key));
  return odd && `has the taint ${odd.key}, which ${old.metadata.name} lacks`;
}

/** The cloud chooses a new VM's zone, and a zonal disk cannot follow its pod to another. */
export async function strandedPod(
  run: Run,
  old: Node,
  pods: readonly Pod[],
  staying: readonly Node[],
): Promise<string | undefined> {
  const zoneOf = (node: Node): string | undefined =>
    node.metadata.labels?.[ZONE] ?? vmOf(run, node)?.zone;
  const zone = zoneOf(old);
  const usable = staying.filter(
    (node) => isReady(node) && !node.spec?.unschedulable && stays(vmOf(run, node)),
  );
  if (!zone || usable.some((node) => (zoneOf(node) ?? zone) === zone)) return undefined;
  for (const pod of pods.filter(isWorkload)) {
    for (const claim of claimPaths(pod)) {
      if (!(await isZonal(run, claim))) continue;
      return `${podName(pod)} has a volume in zone ${zone}, and the group would have no node left there: the cloud put the new one in another.`;
    }
  }
  return undefined;
}

async function isZonal({ client, signal }: Run, claimPath: string): Promise<boolean> {
  try {
    const claim = await client.find<{ spec?: { volumeName?: string } }>(claimPath, { signal });
    if (!claim?.spec?.volumeName) return false;
    const path = `/api/v1/persistentvolumes/${encodeURIComponent(claim.spec.volumeName)}`;
    type Term = { matchExpressions?: { key: string }[] };
    const volume = await client.find<{
      spec?: { nodeAffinity?: { required?: { nodeSelectorTerms?: Term[] } } };
    }>(path, { signal });
    // A zone-redundant disk has a term for each zone.
    const [term, ...others] = volume?.spec?.nodeAffinity?.required?.nodeSelectorTerms ?? [];
    return (
      others.length === 0 && !!term?.matchExpressions?.some(({ key }) => key.endsWith("/zone"))
    );
  } catch (error) {
    if (hasCode(error, "permission-denied")) return true;
    throw error;
  }
}
