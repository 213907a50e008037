import {
  type KubeletSettings,
  parseCount,
  parseKubeletArgs,
  parsePairs,
} from "@nodegroups/core/driver";
import type { models as oke } from "oci-containerengine";
import type { models as core } from "oci-core";
import { readUserData } from "./user-data.js";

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
  /** The part of a bare metal shape's cores that is turned on, from 0 to 1. */
  readonly coresEnabled?: number | undefined;
  readonly bootVolumeGiB: number | undefined;
  readonly maxPods: number | undefined;
  /** The addresses that its secondary VNICs have for pods: in all, and by application resource. */
  readonly podAddresses?: PodAddresses | undefined;
  readonly faultDomain: string | undefined;
  readonly preemptible: boolean;
  /** Capacity of the user's own that it launches on, outside the usual limits. */
  readonly launchesOn: "reservation" | "dedicated host" | undefined;
  /** It opts out of live migration, so OCI reboots it for maintenance. */
  readonly rebootsForMaintenance?: boolean;
  /** OCI leaves it stopped after moving it off a failed host. */
  readonly recoversStopped?: boolean;
  readonly labels: Readonly<Record<string, string>>;
  readonly bootstrap?: Bootstrap | undefined;
  /** The other options of an instance configuration. OCI may launch any of them. */
  readonly alternatives?: readonly Blueprint[];
}

interface PodAddresses {
  readonly total: number;
  readonly byResource: Readonly<Record<string, number>>;
}

/** What a node's metadata has it do as it boots. */
export interface Bootstrap {
  readonly kubelet: KubeletSettings;
  readonly growsDisk: boolean;
  /** It joins an OKE cluster, as a self-managed node does. */
  readonly joinsOke: boolean;
}

/** What the smallest VCN-native node holds: one VNIC's addresses. */
const PODS_PER_VNIC = 31;
const OKE_METADATA = /^(?:oke[-_]|apiserver_host$)/;

export function nodePoolBlueprint(pool: oke.NodePool): Blueprint {
  const placements = pool.nodeConfigDetails?.placementConfigs ?? [];
  const network = pool.nodeConfigDetails?.nodePoolPodNetworkOptionDetails as
    | Partial<oke.OciVcnIpNativeNodePoolPodNetworkOptionDetails>
    | undefined;
  const podAddresses = podAddressesOf(pool);
  const oneVnic = network?.cniType === "OCI_VCN_IP_NATIVE" && !podAddresses;
  const labels = (pool.initialNodeLabels ?? []).flatMap(({ key, value }) =>
    key ? [[key, String(value ?? "")]] : [],
  );
  return {
    shape: textOf(pool.nodeShape),
    ocpus: positive(pool.nodeShapeConfig?.ocpus),
    memoryGiB: positive(pool.nodeShapeConfig?.memoryInGBs),
    bootVolumeGiB: positive(pool.nodeSourceDetails?.bootVolumeSizeInGBs),
    maxPods: positive(network?.maxPodsPerNode) ?? (oneVnic ? PODS_PER_VNIC : undefined),
    podAddresses,
    faultDomain: faultDomainOf(placements),
    preemptible: Boolean(placements[0]?.preemptibleNodeConfig),
    launchesOn: placements.some((one) => one.capacityReservationId) ? "reservation" : undefined,
    labels: Object.fromEntries(labels),
  };
}

function podAddressesOf({ secondaryVnics }: oke.NodePool): PodAddresses | undefined {
  if (!secondaryVnics?.length) return undefined;
  const byResource = new Map<string, number>();
  let total = 0;
  for (const { createVnicDetails: vnic } of secondaryVnics) {
    const count = positive(vnic?.ipCount) ?? PODS_PER_VNIC;
    total += count;
    for (const name of vnic?.applicationResources ?? []) {
      byResource.set(name, (byResource.get(name) ?? 0) + count);
    }
  }
  return { total, byResource: Object.fromEntries(byResource) };
}

export function configurationBlueprint(configuration: core.InstanceConfiguration): Blueprint {
  const details = configuration.instanceDetails as
    | Partial<core.ComputeInstanceDetails & core.ComputeInstanceOptions>
    | undefined;
  const [first = {}, ...others] = details?.launchDetails
    ? [details.launchDetails]
    : (details?.options ?? []).map((option) => option.launchDetails ?? {});
  return { ...launchBlueprint(first), alternatives: others.map(launchBlueprint) };
}

export function isFlexible(shape: string): boolean {
  return /\.(Flex|Generic)$/i.test(shape);
}

/** Every kind of node that the pool may launch. */
export function optionsOf(blueprint: Blueprint): [Blueprint, ...Blueprint[]] {
  return [blueprint, ...(blueprint.alternatives ?? [])];
}

function launchBlueprint(launch: core.InstanceConfigurationLaunchInstanceDetails): Blueprint {
  const metadata = (key: string): string => String(launch.metadata?.[key] ?? "");
  const platform = launch.platformConfig as
    | { isSymmetricMultiThreadingEnabled?: boolean; percentageOfCoresEnabled?: number }
    | undefined;
  const { isLiveMigrationPreferred, recoveryAction } = launch.availabilityConfig ?? {};
  const onHost = launch.dedicatedVmHostId || launch.placementConstraintDetails;
  const source = launch.sourceDetails as { bootVolumeSizeInGBs?: number } | undefined;
  return {
    shape: textOf(launch.shape),
    ocpus: positive(launch.shapeConfig?.ocpus),
    vcpus: positive(launch.shapeConfig?.vcpus),
    memoryGiB: positive(launch.shapeConfig?.memoryInGBs),
    singleThreaded: platform?.isSymmetricMultiThreadingEnabled === false,
    baseline: textOf(launch.shapeConfig?.baselineOcpuUtilization),
    nvmes: positive(launch.shapeConfig?.nvmes),
    coresEnabled: (positive(platform?.percentageOfCoresEnabled) ?? 100) / 100,
    bootVolumeGiB: positive(source?.bootVolumeSizeInGBs),
    maxPods: parseCount(metadata("oke-max-pods")) || undefined,
    faultDomain: textOf(launch.faultDomain),
    preemptible: Boolean(launch.preemptibleInstanceConfig),
    launchesOn: launch.capacityReservationId
      ? "reservation"
      : onHost
        ? "dedicated host"
        : undefined,
    rebootsForMaintenance:
      isLiveMigrationPreferred === false || launch.preferredMaintenanceAction === "REBOOT",
    recoversStopped: recoveryAction === "STOP_INSTANCE",
    labels: parsePairs(metadata("oke-initial-node-labels")),
    bootstrap: bootstrapIn(launch.metadata),
  };
}

/** Kubelet flags come from the cloud-init script, and then from the key that OKE has for them. */
export function bootstrapIn(metadata: Readonly<Record<string, unknown>> | undefined): Bootstrap {
  const { kubeletFlags, growsDisk, joinsOke } = readUserData(metadata?.user_data);
  return {
    kubelet: parseKubeletArgs(`${kubeletFlags} ${metadata?.["kubelet-extra-args"] ?? ""}`),
    growsDisk,
    joinsOke: joinsOke || Object.keys(metadata ?? {}).some((key) => OKE_METADATA.test(key)),
  };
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
  const alternatives = blueprint.alternatives?.map((other) => placedBy(pool, other));
  return { ...blueprint, faultDomain, alternatives };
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
