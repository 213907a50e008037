import { NodeGroupsError, type NodeTemplate, type Taint } from "@nodegroups/core";
import { buildTemplate, quote } from "@nodegroups/core/driver";
import type { AzureGroup } from "../model/groups.js";
import type { Machine } from "../model/machine.js";
import { type Tags, tagValue } from "../model/tags.js";
import { guestCpus, guestDiskBytes, guestMemoryBytes } from "./guest.js";
import { kubeletOf } from "./kubelet.js";
import { accelerators, findSku, type Sku } from "./skus.js";
import { labelTags, resourceTags, taintTags } from "./tags.js";

export interface SkuSource {
  inRegion(location: string): Promise<readonly Sku[]>;
  /** Says what to do about a size that is not among them. */
  readonly advice: string;
}

const LABEL_TEXT = /^([a-z0-9]([\w.-]{0,61}[a-z0-9])?)?$/i;

/** The API server would refuse a Node with the others. */
function tagsFitForLabels(tags: Tags): Tags {
  return Object.fromEntries(
    Object.entries(tags).filter((pair) => pair.every((text) => LABEL_TEXT.test(text))),
  );
}

function predictedLabels(pool: string | undefined, machine: Machine, nvidia: boolean): Tags {
  const labels = {
    agentpool: pool,
    storageprofile: machine.ephemeralOsDisk ? "ephemeral" : "managed",
    storagetier: machine.storageTier,
    accelerator: nvidia ? "nvidia" : undefined,
  };
  return Object.fromEntries(
    Object.entries(labels).flatMap(([key, value]) =>
      value ? [key, `kubernetes.azure.com/${key}`].map((name) => [name, value]) : [],
    ),
  );
}

const SPOT_TAINT: Taint = {
  key: "kubernetes.azure.com/scalesetpriority",
  value: "spot",
  effect: "NoSchedule",
};

/** The labels and taints that AKS puts on its nodes. */
function aksMarks(
  { pool, tags }: AzureGroup,
  machine: Machine,
  nvidia: boolean,
): { readonly labels: Tags; readonly taints: readonly Taint[] } {
  const labels = predictedLabels(pool, machine, nvidia);
  if (!machine.spot || !tagValue(tags, "aks-managed-poolName")) return { labels, taints: [] };
  return { labels: { ...labels, [SPOT_TAINT.key]: "spot" }, taints: [SPOT_TAINT] };
}

/** For a mix of sizes, it promises only the smallest of each resource. */
export async function nodeTemplate(
  group: AzureGroup,
  source: SkuSource,
  predict = true,
): Promise<NodeTemplate> {
  const { machine, location, tags } = group;
  if (!machine?.sizes.length || !location) {
    throw new NodeGroupsError(
      "unsupported",
      `Group ${quote(group.id)} has no VM, VM profile or VM template that gives a size and a location, so its nodes cannot be predicted.`,
    );
  }
  const offered = await source.inRegion(location);
  const skus = machine.sizes.map((size) => {
    const sku = findSku(offered, size);
    if (sku) return sku;
    throw new NodeGroupsError(
      "not-found",
      `Size ${quote(size)} of group ${quote(group.id)} is not among the SKUs of ${quote(location)}. ${source.advice}`,
    );
  });
  const { resources, nvidia } = accelerators(skus);
  const zone = machine.zones[0] && `${location}-${machine.zones[0]}`;
  const predicted = predict ? aksMarks(group, machine, nvidia) : { labels: {}, taints: [] };
  const cpu = Math.min(...skus.map((sku) => guestCpus(sku, machine)));
  const memoryBytes = Math.min(...skus.map((sku) => sku.memoryBytes));
  return buildTemplate({
    name: group.name,
    instanceType: machine.sizes.length === 1 ? machine.sizes[0] : undefined,
    arch: skus[0]?.arch ?? "amd64",
    os: machine.windows ? "windows" : "linux",
    region: location,
    zone: zone ?? "0",
    cpu,
    memoryBytes: Math.min(...skus.map(guestMemoryBytes)),
    ephemeralStorageBytes: guestDiskBytes(machine),
    resources: { ...resources, ...resourceTags(tags) },
    baseLabels: { ...tagsFitForLabels(tags), "topology.disk.csi.azure.com/zone": zone ?? "" },
    labels: { ...labelTags(tags), ...predicted.labels },
    taints: [...predicted.taints, ...taintTags(tags)],
    kubelet: kubeletOf(tags, machine, { cpu, memoryBytes }),
  });
}
