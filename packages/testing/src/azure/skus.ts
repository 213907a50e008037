import type { Json } from "../engine/types.js";
import type { AzureSku } from "./types.js";

function sku(
  name: string,
  cpus: number,
  memory: number,
  more?: AzureSku["capabilities"],
): AzureSku {
  const capabilities = {
    vCPUs: `${cpus}`,
    vCPUsAvailable: `${cpus}`,
    MemoryGB: `${memory}`,
    CpuArchitectureType: "x64",
    ...more,
  };
  return { name: `Standard_${name}`, capabilities };
}

const COMMON = [
  sku("B1ls", 1, 0.5),
  sku("DS1_v2", 1, 3.5),
  sku("D2s_v3", 2, 8),
  sku("D4s_v3", 4, 16),
  sku("D8s_v3", 8, 32),
  sku("D2s_v5", 2, 8),
  sku("D4s_v5", 4, 16),
  sku("D8s_v5", 8, 32),
  sku("D4ps_v5", 4, 16, { CpuArchitectureType: "Arm64" }),
  sku("E8-4ds_v4", 8, 64, { vCPUsAvailable: "4" }),
  sku("NC6s_v3", 6, 112, { GPUs: "1" }),
  sku("NC4as_T4_v3", 4, 28, { GPUs: "1" }),
];

export function catalogue(extra: readonly AzureSku[] = []): Map<string, AzureSku> {
  return new Map([...COMMON, ...extra].map((entry) => [entry.name.toLowerCase(), entry]));
}

/** `Standard_NC4as_T4_v3` is in `standardNCAST4v3Family`. Azure's own names are less regular. */
export function familyOf({ name, family }: AzureSku): string {
  const series = name.replace(/^Standard_([a-z]+)\d+(?:-\d+)?/i, "$1").replaceAll("_", "");
  return family ?? `standard${series.toUpperCase().replace(/V(?=\d+$)/, "v")}Family`;
}

/** The real list mixes in other resource types. */
export function skuBodies(
  skus: Iterable<AzureSku>,
  location: string,
  restrictions: (size: string) => Json[],
): Json[] {
  const where = { locations: [location], locationInfo: [{ location, zones: ["1", "2", "3"] }] };
  const sizes = [...skus].map(({ name, capabilities, family }) => ({
    resourceType: "virtualMachines",
    name,
    tier: "Standard",
    size: name.replace(/^Standard_/, ""),
    family: familyOf({ name, capabilities, family }),
    ...where,
    capabilities: Object.entries(capabilities).map(([key, value]) => ({ name: key, value })),
    restrictions: restrictions(name),
  }));
  return [{ resourceType: "disks", name: "Premium_LRS", tier: "Premium", ...where }, ...sizes];
}
