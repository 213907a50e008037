import { CoreV1Api, type KubeConfig, type V1Node, type V1Pod } from "@kubernetes/client-node";
import type { Group, Instance, Provider } from "@nodegroups/core";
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
  let bornAt = new Map<string, number>();
  const groups = () => provider.nodeGroups().filter((one) => !one.readOnlyReason && !one.stale);
  const canShrink = (group?: Group) =>
    !!group && groups().includes(group) && group.targetSize() > group.minSize;
  const isLive = (vm?: Instance) => !vm?.error && !/stopped|deleting/.test(vm?.state ?? "");
  const vmOf = (node: V1Node) => {
    const found = provider.resolve(node);
    return found.group && found.instance;
  };

  function avoid(id: string, why: unknown): undefined {
    signal.throwIfAborted();
    avoidUntil.set(id, Date.now() + backOffMs);
    log(`avoiding ${provider.nodeGroup(id)?.name}: ${why}`);
  }
  const templateOf = (group: Group) => group.template({ signal }).catch((e) => avoid(group.id, e));

  /** Orders nodes of the size that costs least for each pod. The next pass sees to any pods left. */
  async function scaleUp(pods: V1Pod[]): Promise<void> {
    const offers = [];
    for (const group of groups().filter(({ id }) => Date.now() >= (avoidUntil.get(id) ?? 0))) {
      const template = await templateOf(group);
      const { nodes = 0, placed = 0 } = template ? pack(pods, template) : {};
      const hourly = (await group.price({ signal }))?.hourly ?? Infinity;
      if (nodes > 0) offers.push({ id: group.id, nodes, cost: (nodes * hourly) / placed });
    }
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
    const fieldSelector = "status.phase!=Succeeded,status.phase!=Failed";
    const { items: pods } = await api.listPodForAllNamespaces({ fieldSelector });
    const gone = odd.nodesWithoutVm.map(({ name }) => name);
    const nodes = (await api.listNode()).items.filter(
      (node) => isReady(node) && isLive(vmOf(node)) && !gone.includes(node.metadata?.name ?? ""),
    );
    const joined = new Set([...nodes.map(vmOf), ...odd.mismatched].map((vm) => vm?.id));
    const vms = groups().flatMap((group) => group.instances().map((vm) => ({ vm, group })));
    // OKE gives a VM no age, so that counts from when we first saw it.
    bornAt = new Map(vms.map(({ vm: { id } }) => [id, bornAt.get(id) ?? Date.now()]));

    const coming = [];
    for (const { vm, group } of vms) {
      const born = Date.parse(vm.createdAt ?? "");
      // Were this the wrong cluster, every VM would lack a Node. So those older than this run stay.
      const isLost = born >= startedAt && odd.vmsWithoutNode.some(({ id }) => id === vm.id);
      if (isLost && canShrink(group)) avoid(group.id, `${vm.id} never joined`);
      if (vm.error || ((isLost || (vm.state === "stopped" && group.spot)) && canShrink(group))) {
        await group.deleteNodes([vm], { signal }).catch((error) => avoid(group.id, error));
      }
      // A VM is on its way until its Node is Ready or its time is up, or each pass would order more.
      const isYoung = Date.now() - (born || (bornAt.get(vm.id) ?? 0)) < joinTimeMs;
      if (isYoung && isLive(vm) && !joined.has(vm.id)) coming.push((await templateOf(group)) ?? []);
    }
    const left = homeless(nodes, coming.flat(), pods);
    if (left.length > 0) await scaleUp(left);
    await scaleDown(nodes, pods);
  };
}
