import type { Call, PriceList } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import type { OciGroup } from "../pools/group.js";
import { type Blueprint, baselineOf, optionsOf, positive } from "../templates/blueprint.js";
import { machineOf, type ShapeLookup } from "../templates/template.js";
import { type Product, ratesOf, type Unit } from "./parts.js";
import { readProducts } from "./products.js";

const PREEMPTIBLE_SHARE = 0.5;
/** A flexible Dense I/O shape has a drive of this size for every 8 OCPUs. */
const NVME = { terabytes: 6.8, ocpus: 8 };

/** That of the dearest node that the pool may launch. Undefined if one has no price. */
export async function listPrice(
  api: Api,
  pool: { readonly group: OciGroup; readonly blueprint: Blueprint; readonly lookUp: ShapeLookup },
  list: PriceList,
  call: Call,
): Promise<number | undefined> {
  const { group, blueprint, lookUp } = pool;
  const settings = await api.settings(call.logger);
  const products = await list("products", (own) => readProducts(settings, own));
  if (!products) return undefined;
  const prices = await Promise.all(
    optionsOf(blueprint).map((option) => priceOf(group, option, products, lookUp)),
  );
  return prices.every((price) => price !== undefined) ? Math.max(...prices) : undefined;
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
