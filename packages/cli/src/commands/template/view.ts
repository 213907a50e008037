import type { NodeTemplate } from "@nodegroups/core";
import type { Block } from "../../output/layout.js";

export function templateView({ capacity, allocatable, labels, taints }: NodeTemplate): Block[] {
  const resources = Object.keys({ ...capacity, ...allocatable }).sort();
  return [
    {
      head: ["RESOURCE", "CAPACITY", "ALLOCATABLE"],
      rows: resources.map((name) => [name, capacity[name] ?? "", allocatable[name] ?? ""]),
    },
    "",
    {
      head: ["LABEL", "VALUE"],
      rows: Object.keys(labels)
        .sort()
        .map((key) => [key, labels[key] ?? ""]),
    },
    "",
    taints.length === 0
      ? "No taints."
      : {
          head: ["TAINT", "VALUE", "EFFECT"],
          rows: taints.map(({ key, value = "", effect }) => [key, value, effect]),
        },
  ];
}
