import { CoreV1Api, type KubeConfig, type V1Node, type V1Pod } from "@kubernetes/client-node";
import { type NodeGroup, type NodeGroupProvider, NodeGroupsError } from "@nodegroups/core";
import { drain, uncordon } from "@nodegroups/kubernetes";
import { Room } from "./room.js";

export interface Settings {
  /** How long a node must be unneeded before it is removed. */
  readonly idleMs: number;
  /** How long to avoid a group that failed. */
  readonly backOffMs: number;
  readonly log: (message: string) => void;
  /** Ends a drain early, which lifts its cordon. */
  readonly signal?: AbortSignal;
}

interface Host {
  readonly name: string;
  readonly node: V1Node;
  readonly pods: readonly V1Pod[];
  /** Set if the node is a live member of it. */
  readonly group: NodeGroup | undefined;
}

/** Returns one pass of the loop. Call it every few seconds. */
export function createAutoscaler(
  provider: NodeGroupProvider,
  cluster: KubeConfig,
  { idleMs, backOffMs, log, signal }: Settings,
): () => Promise<void> {
  const api = cluster.makeApiClient(CoreV1Api);
  const avoidUntil = new Map<NodeGroup, number>();
  let idleSince = new Map<string, number>();

  function avoid(group: NodeGroup, why: string): void {
    avoidUntil.set(group, Date.now() + backOffMs);
    log(`avoiding ${group.name}: ${why}`);
  }

  /** A failure in one group must not keep the others from being tried. */
  async function inGroup(group: NodeGroup, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof NodeGroupsError)) throw error;
      avoid(group, error.message);
    }
  }

  /** A scale-up that failed after it was accepted shows as instances with an error. */
  async function withdrawFailures(group: NodeGroup): Promise<void> {
    const failed = group.instances().filter(({ error }) => error);
    if (!failed[0]?.error) return;
    avoid(group, failed[0].error.code);
    await group.deleteNodes(failed.map(({ id }) => id));
  }

  async function scaleUp(groups: NodeGroup[], hosts: Host[], pending: V1Pod[]): Promise<void> {
    // Nodes that are here or on their way come first, or every pass would order more.
    const rooms = roomsOn(hosts);
    for (const group of groups) {
      const coming = group.targetSize() - hosts.filter((host) => host.group === group).length;
      await inGroup(group, async () => {
        for (let n = 0; n < coming; n++) rooms.push(new Room(await group.template()));
      });
    }
    let homeless = pending.filter((pod) => !rooms.some((room) => room.place(pod)));
    for (const group of groups) {
      if (homeless.length === 0 || Date.now() < (avoidUntil.get(group) ?? 0)) continue;
      await inGroup(group, async () => {
        const template = await group.template();
        const planned: Room[] = [];
        const left = homeless.filter((pod) => {
          if (planned.some((room) => room.place(pod))) return false;
          const room = new Room(template);
          if (group.targetSize() + planned.length >= group.maxSize || !room.place(pod)) return true;
          planned.push(room);
          return false;
        });
        if (planned.length === 0) return;
        await group.increaseSize(planned.length);
        log(`growing ${group.name} by ${planned.length}`);
        homeless = left;
      });
    }
  }

  /** Removes one node whose pods have long had room on the others. */
  async function scaleDown(groups: NodeGroup[], hosts: Host[], pending: V1Pod[]): Promise<void> {
    const unneeded = hosts.filter((host) => {
      const { group, node, pods } = host;
      if (!group || !groups.includes(group) || group.targetSize() <= group.minSize) return false;
      const rooms = roomsOn(hosts.filter((other) => other !== host));
      const movable = (pod: V1Pod): boolean => staysPut(pod) || rooms.some((r) => r.place(pod));
      // A new node is empty until the scheduler gets to the pods that it was ordered for.
      const awaited = pending.some((pod) => Room.on(node, pods).place(pod));
      return !node.spec?.unschedulable && !awaited && pods.every(movable);
    });
    idleSince = new Map(unneeded.map(({ name }) => [name, idleSince.get(name) ?? Date.now()]));
    const [victim] = unneeded
      .filter(({ name }) => Date.now() - (idleSince.get(name) ?? Infinity) >= idleMs)
      .sort((a, b) => a.pods.length - b.pods.length);
    if (victim?.group) await remove(victim, victim.group);
  }

  async function remove({ name, node }: Host, group: NodeGroup): Promise<void> {
    idleSince.delete(name);
    let ourCordon = false;
    try {
      const { outcome, reason } = await drain(cluster, name, {
        ignoreDaemonSets: true,
        timeoutMs: 120_000,
        signal,
        onProgress({ type }) {
          ourCordon ||= type === "cordoned";
        },
      });
      if (outcome !== "drained") return log(`keeping ${name}: ${reason}`);
      await group.deleteNodes([node]);
      ourCordon = false;
      log(`removed ${name} from ${group.name}`);
    } catch (error) {
      // The VM may be on its way out, and must then get no new pods.
      if (error instanceof NodeGroupsError && error.code === "outcome-unknown") ourCordon = false;
      throw error;
    } finally {
      if (ourCordon) await uncordon(cluster, name);
    }
  }

  return async () => {
    for (const { scope, message } of (await provider.refresh()).problems)
      log(`${scope}: ${message}`);
    // Spot groups are the cheapest, so they are tried first.
    const groups = provider
      .nodeGroups()
      .filter((group) => !group.readOnlyReason && !group.stale)
      .sort((a, b) => Number(b.spot) - Number(a.spot));
    for (const group of groups) await inGroup(group, () => withdrawFailures(group));

    const fieldSelector = "status.phase!=Succeeded,status.phase!=Failed";
    const { items: pods } = await api.listPodForAllNamespaces({ fieldSelector });
    const hosts = (await api.listNode()).items.filter(isReady).map((node): Host => {
      const name = node.metadata?.name ?? "";
      const found = provider.resolve(node);
      const live = found.group && found.instance && found.instance.state !== "deleting";
      const own = pods.filter(({ spec }) => spec?.nodeName === name);
      return { name, node, pods: own, group: live ? found.group : undefined };
    });
    const pending = pods.filter(({ status }) =>
      status?.conditions?.some(({ reason }) => reason === "Unschedulable"),
    );
    if (pending.length > 0) await scaleUp(groups, hosts, pending);
    await scaleDown(groups, hosts, pending);
  };
}

function roomsOn(hosts: Host[]): Room[] {
  return hosts
    .filter(({ node }) => !node.spec?.unschedulable)
    .map(({ node, pods }) => Room.on(node, pods));
}

function isReady({ status }: V1Node): boolean {
  return status?.conditions?.some((c) => c.type === "Ready" && c.status === "True") ?? false;
}

/** DaemonSet and static pods go with their node. */
function staysPut({ metadata }: V1Pod): boolean {
  return (
    metadata?.ownerReferences?.some(({ kind }) => kind === "DaemonSet" || kind === "Node") ?? false
  );
}
