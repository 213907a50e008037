import { type Terms, termsOf } from "../headroom/terms.js";
import { listAt, textAt } from "../model/json.js";

export interface Sku {
  readonly name: string;
  /** The size's name in lower case. */
  readonly key: string;
  readonly cpu: number;
  readonly threadsPerCore: number;
  readonly memoryBytes: number;
  readonly gpus: number;
  readonly arch: "amd64" | "arm64";
  /** In the region that it was listed for. */
  readonly terms?: Terms | undefined;
}

export const MIB = 1024 ** 2;
export const GIB = 1024 ** 3;
/** No size has more, though the API has listed 12 for one that has 8. */
const MOST_GPUS = 8;

/** Undefined for the SKUs of other resources, such as disks. */
export function toSku(body: unknown, location?: string): Sku | undefined {
  const name = textAt(body, "name");
  if (!name || textAt(body, "resourceType")?.toLowerCase() !== "virtualmachines") return undefined;
  const capabilities = new Map(
    listAt(body, "capabilities").map((entry) => [
      textAt(entry, "name")?.toLowerCase(),
      textAt(entry, "value"),
    ]),
  );
  const amount = (capability: string): number => {
    const value = Number(capabilities.get(capability));
    return value > 0 && value < 1e6 ? value : 0;
  };
  // A constrained size has fewer cores available than it has.
  const cpu = amount("vcpusavailable") || amount("vcpus");
  const memoryBytes = Math.floor(amount("memorygb") * GIB);
  if (!cpu || !memoryBytes) return undefined;
  const arm = capabilities.get("cpuarchitecturetype")?.toLowerCase() === "arm64";
  const arch = arm ? "arm64" : "amd64";
  const terms = location === undefined ? undefined : termsOf(body, location);
  const threadsPerCore = amount("vcpuspercore") || (arm ? 1 : 2);
  const gpus = Math.min(amount("gpus"), MOST_GPUS);
  return { name, key: name.toLowerCase(), cpu, threadsPerCore, memoryBytes, gpus, arch, terms };
}

export function findSku(skus: readonly Sku[], size: string): Sku | undefined {
  const key = size.toLowerCase();
  const base = key.replace(/_promo$/, "");
  return skus.find((sku) => sku.key === key) ?? skus.find((sku) => sku.key === base);
}

const NVIDIA = "nvidia.com/gpu";

export function acceleratorResource(size: string): string {
  const key = size.toLowerCase();
  if (/^standard_np/.test(key)) return "xilinx.com/fpga-xilinx_u250_gen3x16_xdma_shell_2_1-0";
  return /^standard_nv\d+as_v4|_(mi\d+x?|v620|v710)_/.test(key) ? "amd.com/gpu" : NVIDIA;
}

/** The accelerators that every one of these sizes has. */
export function accelerators(skus: readonly Sku[]): {
  readonly resources: Record<string, string>;
  readonly nvidia: boolean;
} {
  const [resource, ...others] = new Set(skus.map(({ name }) => acceleratorResource(name)));
  const count = Math.min(...skus.map((sku) => sku.gpus));
  if (!resource || others.length > 0 || count === 0) return { resources: {}, nvidia: false };
  return { resources: { [resource]: String(count) }, nvidia: resource === NVIDIA };
}
