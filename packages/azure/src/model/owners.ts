import { quote } from "@nodegroups/core/driver";
import type { Tags } from "./tags.js";

interface Owner {
  readonly name: string;
  readonly tag: RegExp;
  readonly value?: string;
  /** Cluster Autoscaler has always written to these. */
  readonly exceptScaleSets?: true;
}

const OWNERS: readonly Owner[] = [
  { name: "OpenShift's Machine API", tag: /^kubernetes\.io[_-]cluster[.-]./i, value: "owned" },
  {
    name: "Cluster API",
    tag: /^sigs\.k8s\.io_cluster-api-provider-azure_cluster_./i,
    value: "owned",
  },
  { name: "Karpenter", tag: /^karpenter\.sh_nodepool$/i },
  { name: "AKS", tag: /^aks-managed-/i, exceptScaleSets: true },
];

/** Why another controller would undo or trip over our writes, if one would. */
export function ownerReason(tagSets: readonly Tags[], isScaleSet: boolean): string | undefined {
  for (const owner of OWNERS) {
    if (isScaleSet && owner.exceptScaleSets) continue;
    for (const tags of tagSets) {
      for (const name in tags) {
        if (owner.tag.test(name) && (!owner.value || tags[name] === owner.value)) {
          return `${owner.name} manages it (tag ${quote(name)})`;
        }
      }
    }
  }
  return undefined;
}
