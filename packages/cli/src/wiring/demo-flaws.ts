import type { V1NodeLike } from "@nodegroups/core";
import type { AzureSimulator } from "@nodegroups/testing";

// What `doctor --demo` finds. The other commands' demos are without it.

export function addFlaws(azure: AzureSimulator): void {
  azure.setQuotas({ standardNCSv3Family: 12 });
  azure.group("web").update({ body: { properties: { overprovision: true } } });
}

/** One VM never joined, and one Node has outlived its VM. */
export function withFlawedNodes(nodes: readonly V1NodeLike[]): V1NodeLike[] {
  return nodes.map((node) => {
    if (node.metadata?.name !== "web000003") return node;
    const providerID = node.spec?.providerID?.replace(/\d+$/, "9");
    return { metadata: { name: "web000009" }, spec: { providerID } };
  });
}
