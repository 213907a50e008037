import type { Logger, NodeTemplate } from "@nodegroups/core";
import type { Settings } from "./options.js";
import type { ServedGroup } from "./state/roster.js";

// What the autoscaler does for its built-in Azure provider, and not for externalgrpc.

const AZURE_GPU_LABEL = "kubernetes.azure.com/accelerator";
const AZURE_GPU_TYPES = ["a100", "k80", "p100", "v100"].map((model) => `nvidia-tesla-${model}`);

/**
 * As the built-in providers answer, unless set. The autoscaler keeps its first answer for good, so
 * Azure's stands until the clouds are known: no other cloud's Node has that label.
 */
export function gpuMarks(
  { gpuLabel, gpuTypes }: Settings,
  clouds: readonly string[],
): { readonly label: string; readonly types: readonly string[] } {
  const azure = clouds.length === 0 || clouds.includes("azure");
  const label = gpuLabel ?? (azure ? AZURE_GPU_LABEL : "");
  return { label, types: gpuTypes ?? (label === AZURE_GPU_LABEL ? AZURE_GPU_TYPES : []) };
}

/** Balancing ignores these under every provider. */
const PLACE = /^(kubernetes\.io\/hostname|(topology|failure-domain\.beta)\.kubernetes\.io\/.*)$/;

/** It ignores these only under `--cloud-provider=azure`. The last is a tag, in templates only. */
const AZURE_POOL_LABELS = [
  "agentpool",
  "poolName",
  "aksEngineVersion",
  "creationSource",
  "resourceNameSuffix",
  "topology.disk.csi.azure.com/zone",
  "kubernetes.azure.com/agentpool",
  "kubernetes.azure.com/node-image-version",
  "kubernetes.azure.com/consolidated-additional-properties",
  "aks-managed-poolName",
];

/** We cannot see the autoscaler's flags, so this names those it needs, once, if any group does. */
export function balancingAdvisor(logger: Logger): (groups: readonly ServedGroup[]) => void {
  let said = false;
  return (groups) => {
    const firstOfKind = new Map<string, string>();
    for (const { group, template } of said ? [] : groups) {
      if (group.cloud !== "azure" || !template.node) continue;
      const kind = kindOf(template.node);
      const twin = firstOfKind.get(kind);
      firstOfKind.set(kind, group.id);
      if (twin === undefined) continue;
      said = true;
      const flags = AZURE_POOL_LABELS.map((label) => `--balancing-ignore-label=${label}`);
      logger.info(
        { groups: [twin, group.id] },
        `${twin} and ${group.id} are alike. For --balance-similar-node-groups to spread nodes over such groups, as it does with the built-in Azure provider, the autoscaler needs ${flags.join(" ")}`,
      );
      return;
    }
  };
}

function kindOf({ labels, capacity }: NodeTemplate): string {
  const compared = Object.entries(labels).filter(
    ([key]) => !PLACE.test(key) && !AZURE_POOL_LABELS.includes(key),
  );
  return JSON.stringify([compared.sort(), Object.entries(capacity).sort()]);
}
