import { NodeGroupsError, type NodeTemplate, type Taint } from "@nodegroups/core";
import { buildTemplate, cloudFailure, quote } from "@nodegroups/core/driver";
import type { models } from "oci-core";
import { parseOcid } from "../ids/ocid.js";
import type { OciGroup } from "../pools/group.js";
import { type Blueprint, optionsOf, positive } from "./blueprint.js";
import { commonTemplate } from "./common.js";
import { guestMemoryBytes, usableDiskBytes, withDefaultReservations } from "./overhead.js";
import { isKnownFamily, type Processor, processorOf } from "./processor.js";

/** Throws if there is no such shape. */
export type ShapeLookup = (name: string, compartmentId: string) => Promise<models.Shape>;

const PREEMPTIBLE = "oci.oraclecloud.com/oke-is-preemptible";
const APPLICATION_ONLY = "oci.oraclecloud.com/application-resource-only";
const APPLICATION_RESOURCE = "oke-application-resource.oci.oraclecloud.com";
const DEFAULT_PODS = 110;

const AMD_GPU = /\bAMD\b|\bMI\d/i;

/** The two oldest regions label their nodes with a short code. */
const REGION_LABELS: ReadonlyMap<string, string> = new Map([
  ["us-phoenix-1", "phx"],
  ["us-ashburn-1", "iad"],
]);

interface Machine {
  readonly name: string;
  /** Absent where the pool says enough by itself. */
  readonly shape: models.Shape | undefined;
  readonly arch: Processor["arch"];
  readonly ocpus: number;
  readonly threads: number;
  readonly memoryGiB: number;
}

/** The size of a pool's next node. */
export async function machineOf(
  group: OciGroup,
  blueprint: Blueprint,
  lookUp: ShapeLookup,
): Promise<Machine> {
  const { shape: name } = blueprint;
  if (!name) throw new NodeGroupsError("unsupported", `${group.id} names no shape.`);
  const shape = await shapeIfNeeded(name, blueprint, () => lookUp(name, group.compartmentId));
  const { arch, cpusPerOcpu } = processorOf(name, shape?.processorDescription);
  const threads = blueprint.singleThreaded ? 1 : cpusPerOcpu;
  const chosen = blueprint.ocpus ?? (blueprint.vcpus && blueprint.vcpus / threads);
  const ocpus = chosen ?? positive(shape?.ocpus);
  const memoryGiB = blueprint.memoryGiB ?? (shape && ocpus && defaultMemory(shape, ocpus));
  if (!ocpus || !memoryGiB) {
    throw new NodeGroupsError("unavailable", `OCI gave no CPU or memory for shape ${quote(name)}.`);
  }
  return { name, shape, arch, ocpus, threads, memoryGiB };
}

export async function poolTemplate(
  group: OciGroup,
  blueprint: Blueprint,
  lookUp: ShapeLookup,
): Promise<NodeTemplate> {
  const templates = optionsOf(blueprint).map((option) => templateOf(group, option, lookUp));
  return (await Promise.all(templates)).reduce(commonTemplate);
}

async function templateOf(
  group: OciGroup,
  blueprint: Blueprint,
  lookUp: ShapeLookup,
): Promise<NodeTemplate> {
  const { bootstrap, podAddresses, faultDomain, preemptible, coresEnabled = 1 } = blueprint;
  const { name, shape, arch, ocpus, threads, memoryGiB } = await machineOf(
    group,
    blueprint,
    lookUp,
  );
  const labels: Record<string, string> = {};
  const resources: Record<string, string> = {};
  const taints: Taint[] = [];
  if (faultDomain) labels["oci.oraclecloud.com/fault-domain"] = faultDomain;
  if (group.storageTag) resources["ephemeral-storage"] = group.storageTag;
  if (positive(shape?.gpus)) {
    const key = AMD_GPU.test(`${name} ${shape?.gpuDescription}`) ? "amd.com/gpu" : "nvidia.com/gpu";
    resources[key] = String(shape?.gpus);
    taints.push({ key, value: "present", effect: "NoSchedule" });
  }
  // OKE marks the preemptible nodes of its own pools only.
  if (preemptible && group.kind === "node-pool") {
    labels[PREEMPTIBLE] = "true";
    taints.push({ key: PREEMPTIBLE, value: "", effect: "NoSchedule" });
  }
  const applications = Object.entries(podAddresses?.byResource ?? {});
  for (const [resource, count] of applications) {
    resources[`${APPLICATION_RESOURCE}/${resource}`] = String(count);
  }
  if (applications.length > 0)
    taints.push({ key: APPLICATION_ONLY, value: "", effect: "NoSchedule" });

  const region = parseOcid(group.id)?.region ?? "";
  const cpus = (coresEnabled < 1 ? Math.floor(ocpus * coresEnabled) : ocpus) * threads;
  const onOke = group.kind === "node-pool" || bootstrap?.joinsOke === true;
  return buildTemplate({
    name: group.name,
    instanceType: name,
    arch,
    os: "linux",
    region: REGION_LABELS.get(region) ?? (region || undefined),
    zone: group.zones?.[0],
    cpu: cpus,
    memoryBytes: guestMemoryBytes(memoryGiB),
    ephemeralStorageBytes: usableDiskBytes(blueprint),
    pods: podsOf(blueprint),
    resources,
    labels: { ...labels, ...blueprint.labels },
    taints,
    kubelet: withDefaultReservations(bootstrap?.kubelet, { cpus, memoryGiB, onOke }),
  });
}

function podsOf({ maxPods, podAddresses, bootstrap }: Blueprint): number {
  const allowed = bootstrap?.kubelet.maxPods ?? maxPods ?? DEFAULT_PODS;
  return Math.min(allowed, maxPods ?? allowed, podAddresses?.total ?? allowed);
}

/** Whether no template can be built without reading the shape. */
export function needsShape({ shape = "", ocpus, vcpus, memoryGiB }: Blueprint): boolean {
  return !(ocpus ?? vcpus) || !memoryGiB || /GPU/i.test(shape);
}

/** Reading it takes a call and a permission, which a pool that states its own size can do without. */
async function shapeIfNeeded(
  name: string,
  blueprint: Blueprint,
  lookUp: () => Promise<models.Shape>,
): Promise<models.Shape | undefined> {
  if (needsShape(blueprint)) return lookUp();
  if (isKnownFamily(name)) return undefined;
  return lookUp().catch((error: unknown) => void cloudFailure(error));
}

/** A flexible shape's memory follows its OCPUs. */
function defaultMemory(shape: models.Shape, ocpus: number): number | undefined {
  const perOcpu = positive(shape.memoryOptions?.defaultPerOcpuInGBs);
  if (perOcpu && ocpus !== shape.ocpus) return perOcpu * ocpus;
  const memory = positive(shape.memoryInGBs);
  return memory && (memory * ocpus) / (positive(shape.ocpus) ?? ocpus);
}
