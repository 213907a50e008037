import { type NodeTemplate, parseQuantity } from "@nodegroups/core";

type Pairs = Readonly<Record<string, string>>;

/** What holds for a node that may be either: the lesser resources, shared labels and all taints. */
export function commonTemplate(one: NodeTemplate, other: NodeTemplate): NodeTemplate {
  const taints = [...one.taints, ...other.taints];
  return {
    labels: Object.fromEntries(
      Object.entries(one.labels).filter(([key, value]) => other.labels[key] === value),
    ),
    taints: [...new Map(taints.map((taint) => [`${taint.key}:${taint.effect}`, taint])).values()],
    capacity: lesser(one.capacity, other.capacity),
    allocatable: lesser(one.allocatable, other.allocatable),
  };
}

function lesser(one: Pairs, other: Pairs): Pairs {
  const shared = Object.entries(one).flatMap(([name, mine]) => {
    const theirs = other[name];
    if (theirs === undefined) return [];
    return [[name, parseQuantity(theirs) < parseQuantity(mine) ? theirs : mine]];
  });
  return Object.fromEntries(shared);
}
