import type { V1Node, V1Pod, V1Taint } from "@kubernetes/client-node";
import { type NodeTemplate, parseQuantity } from "@nodegroups/core";

/** What is still free on a node, real or planned. */
type Room = Pick<NodeTemplate, "labels"> & {
  taints: readonly V1Taint[];
  free: Map<string, number>;
};

/** The unschedulable pods that fit neither a node nor one that is on its way. */
export function homeless(nodes: V1Node[], coming: NodeTemplate[], pods: V1Pod[]): V1Pod[] {
  const rooms = [...hostsOf(nodes, pods), ...coming.map(empty)];
  return pods.filter((pod) => isPending(pod) && !rooms.some((room) => place(pod, room)));
}

/** How many new nodes the pods would fill, and how many pods those would hold. */
export function pack(pods: V1Pod[], template: NodeTemplate) {
  const rooms: Room[] = [];
  const placed = pods.filter((pod) => {
    if (rooms.some((room) => place(pod, room))) return true;
    const room = empty(template);
    return place(pod, room) && rooms.push(room);
  });
  return { nodes: rooms.length, placed: placed.length };
}

/** The nodes whose pods have room on the others, the emptiest first. */
export function unneeded(nodes: V1Node[], pods: V1Pod[]): V1Node[] {
  const hosts = hostsOf(nodes, pods).sort((a, b) => a.own.length - b.own.length);
  const pending = pods.filter(isPending);
  return hosts.flatMap((host) => {
    const others = hosts.filter((other) => other !== host).map((room) => ({ ...room }));
    // A new node is empty until the scheduler gets to the pods that it was ordered for.
    if (pending.some((pod) => place(pod, { ...host }))) return [];
    const movable = (pod: V1Pod) => staysPut(pod) || others.some((room) => place(pod, room));
    return host.own.every(movable) ? host.node : [];
  });
}

export const isReady = ({ status }: V1Node) =>
  status?.conditions?.some((one) => one.type === "Ready" && one.status === "True");
const isPending = ({ status }: V1Pod) =>
  status?.conditions?.some(({ reason }) => reason === "Unschedulable");
/** DaemonSet and static pods go with their node. */
const staysPut = ({ metadata }: V1Pod) =>
  metadata?.ownerReferences?.some(({ kind }) => kind === "DaemonSet" || kind === "Node");

function empty(node: Pick<NodeTemplate, "labels" | "allocatable"> & Pick<Room, "taints">): Room {
  const free = Object.entries(node.allocatable).map(([k, v]) => [k, parseQuantity(v)] as const);
  const taints = node.taints.filter(({ effect }) => effect !== "PreferNoSchedule");
  return { labels: node.labels, taints, free: new Map(free) };
}

function hostsOf(nodes: V1Node[], pods: V1Pod[]) {
  return nodes.flatMap((node) => {
    const { metadata: { name, labels = {} } = {}, spec: { taints = [], unschedulable } = {} } =
      node;
    const room = empty({ labels, taints, allocatable: node.status?.allocatable ?? {} });
    const own = pods.filter(({ spec }) => spec?.nodeName === name);
    for (const pod of own) room.free = without(pod, room);
    return unschedulable ? [] : { ...room, node, own };
  });
}

/** Takes the pod's share, if it fits. It knows requests, selectors and taints. */
function place(pod: V1Pod, room: Room): boolean {
  const { nodeSelector = {}, tolerations = [] } = pod.spec ?? {};
  const tolerated = (taint: V1Taint): boolean =>
    tolerations.some(
      ({ key, operator, value = "", effect }) =>
        (!key || key === taint.key) &&
        (!effect || effect === taint.effect) &&
        (operator === "Exists" || value === (taint.value ?? "")),
    );
  const free = without(pod, room);
  const fits =
    Object.entries(nodeSelector).every(([key, value]) => room.labels[key] === value) &&
    room.taints.every(tolerated) &&
    [...free.values()].every((amount) => amount > -1e-9);
  if (fits) room.free = free;
  return fits;
}

function without({ spec }: V1Pod, room: Room): Room["free"] {
  const free = new Map(room.free);
  const requests = spec?.containers.flatMap((one) => Object.entries(one.resources?.requests ?? {}));
  for (const [resource, quantity] of [["pods", "1"] as const, ...(requests ?? [])]) {
    free.set(resource, (free.get(resource) ?? 0) - parseQuantity(quantity));
  }
  return free;
}
