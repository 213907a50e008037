import type { Call, PriceList, VmSize } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import type { OciGroup } from "../pools/group.js";
import {
  type Blueprint,
  baselineOf,
  isFlexible,
  optionsOf,
  positive,
} from "../templates/blueprint.js";
import { machineOf, type ShapeLookup } from "../templates/template.js";
import { type Product, ratesOf, type Unit } from "./parts.js";
import { readProducts } from "./products.js";

const PREEMPTIBLE_SHARE = 0.5;
/** A flexible Dense I/O shape has a drive of this size for every 8 OCPUs. */
const NVME = { terabytes: 6.8, ocpus: 8 };
/** A fixed shape has amounts of its own. */
const UNSTATED = {
  ocpus: undefined,
  memoryGiB: undefined,
  vcpus: undefined,
  baseline: undefined,
  nvmes: undefined,
};

interface Priced {
  readonly group: OciGroup;
  readonly blueprint: Blueprint;
  /** Of a VM that the pool has. */
  readonly size: VmSize | undefined;
  readonly lookUp: ShapeLookup;
}

/** That of `size`, or else of the dearest node that the pool may launch. Undefined if one has none. */
export async function listPrice(
  api: Api,
  pool: Priced,
  list: PriceList,
  call: Call,
): Promise<number | undefined> {
  const { group, blueprint, size, lookUp } = pool;
  const settings = await api.settings(call.logger);
  const products = await list("products", (own) => readProducts(settings, own));
  if (!products) return undefined;
  const options = size ? [resized(blueprint, size)] : optionsOf(blueprint);
  const prices = await Promise.all(
    options.map((option) => priceOf(group, option, products, lookUp)),
  );
  return prices.every((price) => price !== undefined) ? Math.max(...prices) : undefined;
}

/** A stopped instance keeps its local drives and its GPUs, unless it is an A10 VM, and pays for them. */
export function chargesWhileStopped(shape: string): boolean {
  return /^(?:VM|BM)\.(?:DenseIO|HPC)|^BM\.(?:GPU|Optimized)|^VM\.GPU(?!\.A10\.)/i.test(shape);
}

function resized(blueprint: Blueprint, { instanceType, cpus, memoryGiB }: VmSize): Blueprint {
  const like = optionsOf(blueprint).find(({ shape }) => shape === instanceType);
  const base = like ?? (isFlexible(instanceType) ? blueprint : { ...blueprint, ...UNSTATED });
  return {
    ...base,
    shape: instanceType,
    ocpus: cpus ?? base.ocpus,
    memoryGiB: memoryGiB ?? base.memoryGiB,
  };
}

async function priceOf(
  group: OciGroup,
  blueprint: Blueprint,
  products: readonly Product[],
  lookUp: ShapeLookup,
): Promise<number | undefined> {
  const rates = ratesOf(blueprint.shape ?? "", products);
  if (!rates) return undefined;
  const { shape, ocpus, memoryGiB } = await machineOf(group, blueprint, lookUp);
  const { preemptible, nvmes = Math.ceil(ocpus / NVME.ocpus) } = blueprint;
  const fixedDisks = shape?.isFlexible ? undefined : positive(shape?.localDisksTotalSizeInGBs);
  const units: Record<Unit, number | undefined> = {
    ocpu: ocpus * baselineOf(blueprint),
    gigabyte: memoryGiB,
    nvmeTerabyte: fixedDisks ? fixedDisks / 1000 : nvmes * NVME.terabytes,
    gpu: positive(shape?.gpus),
  };
  let total = 0;
  for (const [unit, rate] of rates) {
    const amount = units[unit];
    if (!amount) return undefined;
    total += amount * rate;
  }
  return preemptible ? total * PREEMPTIBLE_SHARE : total;
}
