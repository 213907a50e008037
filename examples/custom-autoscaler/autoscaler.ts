import { CoreV1Api, type KubeConfig, type V1Node, type V1Pod } from "@kubernetes/client-node";
import { type Group, NodeGroupsError, type Provider } from "@nodegroups/core";
import { compareNodes, removeNodes } from "@nodegroups/kubernetes";
import { homeless, isReady, pack, unneeded } from "./room.js";

export interface Settings {
  /** How long a node must be unneeded before it is removed. */
  readonly idleMs: number;
  /** How long to avoid a group that failed. */
  readonly backOffMs: number;
  /** How long a new VM may take to become a Ready Node. */
  readonly joinTimeMs?: number;
  readonly log: (message: string) => void;
  readonly signal?: AbortSignal;
}

/** Returns one pass of the loop. */
export function createAutoscaler(
  provider: Provider,
  cluster: KubeConfig,
  { idleMs, backOffMs, joinTimeMs = 900_000, log, signal = new AbortController().signal }: Settings,
): () => Promise<void> {
  const api = cluster.makeApiClient(CoreV1Api);
  const startedAt = Date.now();
  const avoidUntil = new Map<string, number>();
  let idleSince = new Map<string, number>();
  let lateSince = new Map<string, number>();
  const groups = () => provider.nodeGroups().filter((one) => !one.readOnlyReason && !one.stale);
  const canShrink = (group: Group | undefined): group is Group =>
    !!group && groups().includes(group) && group.targetSize() > group.minSize;
  const isOld = (time?: Date | number) => Date.now() - Number(time) >= joinTimeMs;
  const vmOf = (node: V1Node | string) => {
    const found = provider.resolve(node);
    return found.group && found.instance;
  };

  function avoid(id: string, why: string): undefined {
    avoidUntil.set(id, Date.now() + backOffMs);
    log(`avoiding ${provider.nodeGroup(id)?.name}: ${why}`);
  }

  /** A failure in one group must not keep the others from being tried. */
  async function inEach<T>(some: Group[], work: (group: Group) => Promise<T[] | T | undefined>) {
    const attempt = (group: Group) =>
      work(group).catch((error) => {
        if (error instanceof NodeGroupsError) return avoid(group.id, error.message);
        throw error;
      });
    return (await Promise.all(some.map(attempt))).flatMap((result) => result ?? []);
  }

  /** Deletes what failed before this run, and the spot VMs that the cloud has deallocated. */
  async function tidy(group: Group): Promise<void> {
    for (const vm of group.instances()) {
      const isEvicted = vm.state === "stopped" && group.spot && canShrink(group);
      if (vm.error || isEvicted) await group.deleteNodes([vm], { signal });
    }
  }

  /** Orders nodes of the size that costs least for each pod. The next pass sees to any pods left. */
  async function scaleUp(pods: V1Pod[]): Promise<void> {
    const open = groups().filter((group) => Date.now() >= (avoidUntil.get(group.id) ?? 0));
    const offers = await inEach(open, async (group) => {
      const { nodes, placed } = pack(pods, await group.template({ signal }));
      const hourly = (await group.price({ signal }))?.hourly ?? Infinity;
      return nodes > 0 ? { id: group.id, nodes, cost: (nodes * hourly) / placed } : undefined;
    });
    for (const count of new Set(offers.sort((a, b) => a.cost - b.cost).map(({ nodes }) => nodes))) {
      const from = [offers.filter(({ nodes }) => nodes === count).map(({ id }) => id)];
      const result = await provider.provision({ count, from, strategy: "cheapest", signal });
      for (const { group, asked, error } of result.attempts) {
        if (error) avoid(group, error.code);
        else log(`growing ${provider.nodeGroup(group)?.name} by ${asked}`);
      }
      if (result.instances.length > 0) return;
    }
  }

  /** Removes one node whose pods have long had room on the others. */
  async function scaleDown(nodes: V1Node[], pods: V1Pod[]): Promise<void> {
    const idle = unneeded(nodes, pods)
      .filter((node) => canShrink(provider.nodeGroupForNode(node)))
      .map(({ metadata }) => metadata?.name ?? "");
    idleSince = new Map(idle.map((name) => [name, idleSince.get(name) ?? Date.now()]));
    const due = idle.find((name) => Date.now() - (idleSince.get(name) ?? 0) >= idleMs);
    if (due) idleSince.delete(due);
    // With no name, it still lifts the cordons that a crash left behind.
    const options = { ignoreDaemonSets: true, timeoutMs: 120_000, signal };
    const [result] = (await removeNodes(cluster, provider, due ? [due] : [], options)).nodes;
    if (result) log(`${result.outcome} ${due}${result.message ? `: ${result.message}` : ""}`);
  }

  return async () => {
    const odd = await compareNodes(cluster, provider, { joinTimeMs, signal });
    for (const { scope, message } of odd.problems ?? []) log(`${scope}: ${message}`);
    await inEach(groups(), tidy);
    for (const { group: groupId, id } of odd.vmsWithoutNode) {
      const group = provider.nodeGroup(groupId);
      // Were this the wrong cluster, every VM would lack a Node. So those older than this run stay.
      if (!canShrink(group) || !(Date.parse(vmOf(id)?.createdAt ?? "") >= startedAt)) continue;
      avoid(groupId, `${id} never joined`);
      await inEach([group], () => group.deleteNodes([id], { signal }));
    }

    const fieldSelector = "status.phase!=Succeeded,status.phase!=Failed";
    const { items: pods } = await api.listPodForAllNamespaces({ fieldSelector });
    const { items: all } = await api.listNode();
    const nodes = all
      .filter((node) => isReady(node) && !/stopped|deleting/.test(vmOf(node)?.state ?? ""))
      .filter((node) => !odd.nodesWithoutVm.some(({ name }) => name === node.metadata?.name));
    // OKE gives a VM no age, so its time to join counts from when we first miss its Node.
    lateSince = new Map(odd.vmsWithoutNode.map(({ id }) => [id, lateSince.get(id) ?? Date.now()]));
    // A VM is on its way until its Node is Ready or its time is up, or each pass would order more.
    const arrived = all.filter((node) => isReady(node) || isOld(node.metadata?.creationTimestamp));
    const over = new Set([...arrived.map(vmOf), ...odd.mismatched].map((vm) => vm?.id));
    for (const [id, at] of lateSince) if (vmOf(id)?.createdAt || isOld(at)) over.add(id);
    const coming = await inEach(groups(), (group) => {
      const vms = group.instances().filter(({ id, error }) => !over.has(id) && !error);
      const live = vms.filter(({ state }) => state === "creating" || state === "running");
      return Promise.all(live.map(() => group.template({ signal })));
    });
    const left = homeless(nodes, coming, pods);
    if (left.length > 0) await scaleUp(left);
    await scaleDown(nodes, pods);
  };
}
