import type { KubeletSettings } from "@nodegroups/core/driver";
import type { Blueprint } from "./blueprint.js";

// What a node has less than its shape. If a template promises too much, the autoscaler buys nodes
// that the pod cannot use.

const MIB = 1024 ** 2;
const GIB = 1024 ** 3;

/**
 * The hypervisor and the kernel keep some memory. This fit, from Oracle's Karpenter provider, is
 * below every measured node from 8 to 128 GB.
 */
export function guestMemoryBytes(memoryGiB: number): number {
  return Math.max(0, Math.floor(memoryGiB * (1024 - 19) - 600)) * MIB;
}

const IMAGE_GIB = 50;
/** The system, images and the kubelet's own margin take the rest of a file system. */
const USABLE_DISK = 0.6;

/** The file system keeps the image's size, whatever the volume's, unless cloud-init grows it. */
export function usableDiskBytes({ bootVolumeGiB = IMAGE_GIB, bootstrap }: Blueprint): number {
  const size = bootstrap?.growsDisk ? bootVolumeGiB : Math.min(bootVolumeGiB, IMAGE_GIB);
  return Math.floor(size * USABLE_DISK) * GIB;
}

// The kubelet's reservations follow Oracle's Karpenter provider.
/** For 1 to 5 CPUs. Each further one adds 2.5. */
const KUBE_MILLICORES = [60, 72, 80, 85, 90];
const KUBE_MEMORY = [
  { fromGiB: 0, toGiB: 4, share: 0.25 },
  { fromGiB: 4, toGiB: 8, share: 0.2 },
  { fromGiB: 8, toGiB: 16, share: 0.1 },
  { fromGiB: 16, toGiB: 128, share: 0.06 },
  { fromGiB: 128, toGiB: Number.POSITIVE_INFINITY, share: 0.02 },
];

/** Fills what the flags leave out with the kubelet's eviction threshold, and OKE's reservations. */
export function withDefaultReservations(
  kubelet: KubeletSettings | undefined,
  node: { readonly cpus: number; readonly memoryGiB: number; readonly onOke: boolean },
): KubeletSettings {
  const { cpus, memoryGiB, onOke } = node;
  const millicores = KUBE_MILLICORES[Math.ceil(cpus) - 1] ?? 90 + (cpus - 5) * 2.5;
  const gib = KUBE_MEMORY.reduce(
    (sum, { fromGiB, toGiB, share }) =>
      sum + Math.max(0, Math.min(memoryGiB, toGiB) - fromGiB) * share,
    0,
  );
  const forKubelet = { cpu: `${Math.ceil(millicores)}m`, memory: `${Math.ceil(gib * 1024)}Mi` };
  const [kube, system, eviction] = kubelet?.reserved ?? [];
  const reserved = [
    { ...(onOke && forKubelet), ...kube },
    { ...(onOke && { cpu: "100m", memory: "100Mi" }), ...system },
    { memory: "100Mi", ...eviction },
  ];
  return { labels: {}, taints: [], ...kubelet, reserved };
}
