import { type KubeletSettings, parseKubeletArgs } from "@nodegroups/core/driver";
import type { Machine } from "../model/machine.js";
import { type Tags, tagValue } from "../model/tags.js";
import { GIB, MIB } from "./skus.js";
import { resourceTags } from "./tags.js";

// The reservations are those of https://learn.microsoft.com/azure/aks/node-resource-reservations.

/** The most that AKS allows. A set does not always show its own number. */
const MOST_PODS = 250;
/** Before Kubernetes 1.29: the share that is reserved of the memory up to each size in GiB. */
const OLD_TIERS = [
  [4, 0.25],
  [8, 0.2],
  [16, 0.1],
  [128, 0.06],
  [Number.POSITIVE_INFINITY, 0.02],
] as const;

interface Size {
  readonly cpu: number;
  readonly memoryBytes: number;
}

/** The kubelet's reservation and its eviction threshold, in MiB. */
type Memory = readonly [reserved: number, eviction: number];

function aksMemory({ memoryBytes }: Size, pods: number, orchestrator: string | undefined): Memory {
  const tiers = OLD_TIERS.map(([upTo, share], at) => {
    const from = OLD_TIERS[at - 1]?.[0] ?? 0;
    return share * Math.max(0, Math.min(memoryBytes / GIB, upTo) - from) * 1024;
  });
  const old: Memory = [tiers.reduce((sum, part) => sum + part), 750];
  const current: Memory = [Math.min(20 * pods + 50, memoryBytes / MIB / 4), 100];
  const minor = /^kubernetes:1\.(\d+)/i.exec(orchestrator ?? "")?.[1];
  if (minor !== undefined) return Number(minor) < 29 ? old : current;
  return old[0] + old[1] > current[0] + current[1] ? old : current;
}

function aksFlags(
  tags: Tags,
  machine: Machine,
  size: Size,
  declaredPods: number | undefined,
): string {
  // Azure CNI gives the node's NIC an address for each pod, beside its own.
  const pods = declaredPods ?? (machine.addresses && machine.addresses - 1);
  const orchestrator = tagValue(tags, "aks-managed-orchestrator");
  const [reserved, eviction] = aksMemory(size, pods ?? MOST_PODS, orchestrator);
  const millicores = size.cpu <= 2 ? 20 + 40 * size.cpu : 100 + 10 * Math.max(4, size.cpu);
  return [
    `--kube-reserved=cpu=${millicores}m,memory=${Math.ceil(reserved)}Mi`,
    `--eviction-hard=memory.available<${eviction}Mi`,
    machine.windows ? "--system-reserved=memory=2Gi" : "",
    pods ? `--max-pods=${pods}` : "",
  ].join(" ");
}

/**
 * The kubelet's own defaults, then AKS's, then the flags that a tag declares. Nothing is assumed
 * to be reserved of a resource whose amount a tag gives.
 */
export function kubeletOf(tags: Tags, machine: Machine, size: Size): KubeletSettings {
  const args = tagValue(tags, "kubelet-extra-args") ?? "";
  const declared = parseKubeletArgs(args);
  const onAks = Object.keys(tags).some((name) => /^aks-managed-/i.test(name));
  const aks = onAks ? aksFlags(tags, machine, size, declared.maxPods) : "";
  const all = parseKubeletArgs(
    `--eviction-hard=memory.available<100Mi,nodefs.available<10% ${aks} ${args}`,
  );
  const given = resourceTags(tags);
  const reserved = all.reserved.map((amounts, flag) =>
    Object.fromEntries(
      Object.entries(amounts).filter(([name]) => !given[name] || declared.reserved[flag]?.[name]),
    ),
  );
  return { ...all, reserved };
}
