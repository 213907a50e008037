import {
  type KubeletSettings,
  parseCount,
  parseKubeletArgs,
  parsePairs,
} from "@nodegroups/core/driver";
import type { models as oke } from "oci-containerengine";
import type { models as core } from "oci-core";
import { kubeletFlagsIn } from "./user-data.js";

/** What a pool says about its next node, less everything that could be secret. */
export interface Blueprint {
  readonly shape: string | undefined;
  readonly ocpus: number | undefined;
  readonly vcpus?: number | undefined;
  readonly memoryGiB: number | undefined;
  readonly singleThreaded?: boolean;
  /** Of a burstable instance, such as `BASELINE_1_8`. */
  readonly baseline?: string | undefined;
  readonly nvmes?: number | undefined;
  readonly bootVolumeGiB: number | undefined;
  readonly maxPods: number | undefined;
  readonly faultDomain: string | undefined;
  readonly preemptible: boolean;
  /** It launches into a capacity reservation, or on a dedicated host. */
  readonly reserved: boolean;
  readonly labels: Readonly<Record<string, string>>;
  readonly kubelet?: KubeletSettings;
}

/** What the smallest VCN-native node holds: one VNIC's addresses. */
const PODS_PER_VNIC = 31;

export function nodePoolBlueprint(pool: oke.NodePool): Blueprint {
  const placements = pool.nodeConfigDetails?.placementConfigs ?? [];
  const network = pool.nodeConfigDetails?.nodePoolPodNetworkOptionDetails as
    | Partial<oke.OciVcnIpNativeNodePoolPodNetworkOptionDetails>
    | undefined;
  const native = network?.cniType === "OCI_VCN_IP_NATIVE";
  const labels = (pool.initialNodeLabels ?? []).flatMap(({ key, value }) =>
    key ? [[key, String(value ?? "")]] : [],
  );
  return {
    shape: textOf(pool.nodeShape),
    ocpus: positive(pool.nodeShapeConfig?.ocpus),
    memoryGiB: positive(pool.nodeShapeConfig?.memoryInGBs),
    bootVolumeGiB: positive(pool.nodeSourceDetails?.bootVolumeSizeInGBs),
    maxPods: positive(network?.maxPodsPerNode) ?? (native ? PODS_PER_VNIC : undefined),
    faultDomain: faultDomainOf(placements),
    preemptible: placements.some((placement) => placement.preemptibleNodeConfig),
    reserved: placements.some((placement) => placement.capacityReservationId),
    labels: Object.fromEntries(labels),
  };
}

/** Of a configuration with several options, the first. */
export function configurationBlueprint(configuration: core.InstanceConfiguration): Blueprint {
  const details = configuration.instanceDetails as
    | Partial<core.ComputeInstanceDetails & core.ComputeInstanceOptions>
    | undefined;
  const launch = details?.launchDetails ?? details?.options?.[0]?.launchDetails ?? {};
  const metadata = (key: string): string => String(launch.metadata?.[key] ?? "");
  const platform = launch.platformConfig as { isSymmetricMultiThreadingEnabled?: boolean };
  const source = launch.sourceDetails as { bootVolumeSizeInGBs?: number } | undefined;
  return {
    shape: textOf(launch.shape),
    ocpus: positive(launch.shapeConfig?.ocpus),
    vcpus: positive(launch.shapeConfig?.vcpus),
    memoryGiB: positive(launch.shapeConfig?.memoryInGBs),
    singleThreaded: platform?.isSymmetricMultiThreadingEnabled === false,
    baseline: textOf(launch.shapeConfig?.baselineOcpuUtilization),
    nvmes: positive(launch.shapeConfig?.nvmes),
    bootVolumeGiB: positive(source?.bootVolumeSizeInGBs),
    maxPods: parseCount(metadata("oke-max-pods")) || undefined,
    faultDomain: textOf(launch.faultDomain),
    preemptible: Boolean(launch.preemptibleInstanceConfig),
    reserved: Boolean(launch.capacityReservationId ?? launch.dedicatedVmHostId),
    labels: parsePairs(metadata("oke-initial-node-labels")),
    kubelet: kubeletIn(launch.metadata),
  };
}

/** From a node's metadata: its cloud-init script, and then the key that OKE has for this. */
export function kubeletIn(
  metadata: Readonly<Record<string, unknown>> | undefined,
): KubeletSettings {
  const stated = metadata?.["kubelet-extra-args"] ?? "";
  return parseKubeletArgs(`${kubeletFlagsIn(metadata?.user_data)} ${stated}`);
}

const BASELINES: ReadonlyMap<string | undefined, number> = new Map([
  ["BASELINE_1_8", 0.125],
  ["BASELINE_1_2", 0.5],
]);

/** The part of its OCPUs that an instance is charged for. A preemptible one cannot be burstable. */
export function baselineOf({ baseline, preemptible }: Blueprint): number {
  return (!preemptible && BASELINES.get(baseline)) || 1;
}

/** An instance pool's placement beats its configuration's. */
export function placedBy(
  pool: Partial<Pick<core.InstancePool, "placementConfigurations">>,
  blueprint: Blueprint,
): Blueprint {
  const faultDomain = faultDomainOf(pool.placementConfigurations) ?? blueprint.faultDomain;
  return { ...blueprint, faultDomain };
}

/** In the first availability domain, which is the one that a template describes. */
function faultDomainOf(
  placements: readonly { readonly faultDomains?: readonly string[] }[] | undefined,
): string | undefined {
  return textOf(placements?.[0]?.faultDomains?.[0]);
}

/** `PHX-AD-1`, without the tenancy's prefix. */
export function zoneOf(availabilityDomain: unknown): string | undefined {
  if (typeof availabilityDomain !== "string") return undefined;
  return availabilityDomain.slice(availabilityDomain.indexOf(":") + 1) || undefined;
}

/** Neither the SDK nor an export checks a field's type. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function positive(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) && value > 0 ? value : undefined;
}
