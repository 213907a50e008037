import type { V1Node, V1Pod, V1Taint } from "@kubernetes/client-node";
import { type NodeTemplate, parseQuantity } from "@nodegroups/core";

/** What is still free on a node, real or planned. It knows requests, selectors and taints. */
export class Room {
  readonly #labels: Readonly<Record<string, string>>;
  readonly #taints: readonly V1Taint[];
  readonly #free = new Map<string, number>();

  constructor(node: Omit<NodeTemplate, "capacity" | "taints"> & { taints: readonly V1Taint[] }) {
    this.#labels = node.labels;
    this.#taints = node.taints.filter(({ effect }) => effect !== "PreferNoSchedule");
    for (const [resource, quantity] of Object.entries(node.allocatable)) {
      this.#free.set(resource, parseQuantity(quantity));
    }
  }

  static on({ metadata, spec, status }: V1Node, pods: readonly V1Pod[]): Room {
    const labels = metadata?.labels ?? {};
    const room = new Room({
      labels,
      taints: spec?.taints ?? [],
      allocatable: status?.allocatable ?? {},
    });
    for (const pod of pods) room.#take(pod);
    return room;
  }

  /** Takes the pod's share, if it fits. */
  place(pod: V1Pod): boolean {
    const { nodeSelector = {}, tolerations = [] } = pod.spec ?? {};
    const tolerated = (taint: V1Taint): boolean =>
      tolerations.some(
        ({ key, operator, value = "", effect }) =>
          (!key || key === taint.key) &&
          (!effect || effect === taint.effect) &&
          (operator === "Exists" || value === (taint.value ?? "")),
      );
    const fits =
      Object.entries(nodeSelector).every(([key, value]) => this.#labels[key] === value) &&
      this.#taints.every(tolerated) &&
      [...requests(pod)].every(([resource, amount]) => amount <= (this.#free.get(resource) ?? 0));
    if (fits) this.#take(pod);
    return fits;
  }

  #take(pod: V1Pod): void {
    for (const [resource, amount] of requests(pod)) {
      this.#free.set(resource, (this.#free.get(resource) ?? 0) - amount);
    }
  }
}

function requests(pod: V1Pod): Map<string, number> {
  const total = new Map([["pods", 1]]);
  for (const { resources } of pod.spec?.containers ?? []) {
    for (const [resource, quantity] of Object.entries(resources?.requests ?? {})) {
      total.set(resource, (total.get(resource) ?? 0) + parseQuantity(quantity));
    }
  }
  return total;
}
