import type { Call, PriceList } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import type { OciGroup } from "../pools/group.js";
import { type Blueprint, baselineOf, positive } from "../templates/blueprint.js";
import { machineOf, type ShapeLookup } from "../templates/template.js";
import { type Parts, partsOf } from "./parts.js";
import { readRates } from "./rates.js";

const PREEMPTIBLE_SHARE = 0.5;
/** A flexible Dense I/O shape has a drive of this size for every 8 OCPUs. */
const NVME = { terabytes: 6.8, ocpus: 8 };

/** The sum of the shape's parts. Undefined if one is missing, since the rest would look cheap. */
export async function listPrice(
  api: Api,
  pool: { readonly group: OciGroup; readonly blueprint: Blueprint; readonly lookUp: ShapeLookup },
  list: PriceList,
  call: Call,
): Promise<number | undefined> {
  const { group, blueprint, lookUp } = pool;
  const parts = partsOf(blueprint.shape ?? "");
  if (!parts) return undefined;
  const settings = await api.settings(call.logger);
  const rates = await list("products", (own) => readRates(settings, own));
  if (!rates) return undefined;

  const { shape, ocpus, memoryGiB } = await machineOf(group, blueprint, lookUp);
  const { preemptible, nvmes = Math.ceil(ocpus / NVME.ocpus) } = blueprint;
  const fixedDisks = shape?.isFlexible ? undefined : positive(shape?.localDisksTotalSizeInGBs);
  const units: Record<keyof Parts, number | undefined> = {
    ocpu: ocpus * baselineOf(blueprint),
    gigabyte: memoryGiB,
    nvmeTerabyte: fixedDisks ? fixedDisks / 1000 : nvmes * NVME.terabytes,
    gpu: positive(shape?.gpus),
  };
  let total = 0;
  for (const [unit, part] of Object.entries(parts)) {
    const [amount, rate] = [units[unit as keyof Parts], rates.get(part)];
    if (!amount || !rate) return undefined;
    total += amount * rate;
  }
  return preemptible ? total * PREEMPTIBLE_SHARE : total;
}
