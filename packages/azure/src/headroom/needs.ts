import type { InstanceError } from "@nodegroups/core";
import {
  type Call,
  type Charge,
  cloudFailure,
  type Needs,
  type Offering,
  quote,
} from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { guestCpus } from "../templates/guest.js";
import { asItGrows, regionSkus } from "../templates/predict.js";
import type { Sku } from "../templates/skus.js";
import { whyBarred } from "./terms.js";
import { charge, type Region, regionOf } from "./usage.js";

/** An offering for each size, priority and zone that the group's next VM may have. */
export async function needsOf(context: Context, group: AzureGroup, call: Call): Promise<Needs> {
  const { machine, location, subscription } = await asItGrows(context, group, call);
  if (!machine?.sizes.length || !location) {
    return { offerings: [], unknown: ["The size or region of its next VM is not known."] };
  }
  const { sizes, zones, reserved } = machine;
  if (reserved) {
    const why = "It draws on a capacity reservation or a dedicated host, whose room is not read.";
    return { offerings: [], unknown: [why] };
  }
  const unknown: string[] = [];
  const skus = await regionSkus(context, group, location, call).catch((error: unknown) => {
    const { message } = cloudFailure(error);
    unknown.push(
      `The VM sizes of ${location}, and so its restrictions and vCPU quota, could not be read: ${message}`,
    );
  });
  const region = regionOf(subscription, location);
  const priorities = machine.spot && machine.priorityMix ? [true, false] : [machine.spot];
  const launches = sizes.flatMap((size) => priorities.map((spot) => ({ size, spot })));
  const offerings = launches.flatMap(({ size, spot }) => {
    const sku = skus?.find(({ key }) => key === size.toLowerCase());
    if (skus && !sku) unknown.push(`Azure lists no size ${quote(size)} in ${location}.`);
    const charges = [
      charge(region, "virtualMachines", 1),
      ...(sku
        ? coreCharges(region, sku, { size, spot, cpu: guestCpus(sku, machine) }, unknown)
        : []),
    ];
    return (zones.length > 0 ? zones : [undefined]).map((zone): Offering => {
      const title = `${spot ? "Spot " : ""}${size} in ${location}${zone ? `-${zone}` : ""}`;
      const barred = sku?.terms && whyBarred(sku.terms, { location, zone, spot });
      const key = `${subscription} ${title} ${machine.constraints ?? ""}`.toLowerCase();
      return { key, title, barred: barred && `${size} ${barred}`, charges };
    });
  });
  return { offerings, standby: group.standby, unknown };
}

function coreCharges(
  region: Region,
  { terms }: Sku,
  { size, spot, cpu }: { readonly size: string; readonly spot: boolean; readonly cpu: number },
  unknown: string[],
): Charge[] {
  if (terms && terms.vCpus > cpu) {
    unknown.push(`${size} is counted as its ${cpu} usable vCPUs, and may take all ${terms.vCpus}.`);
  }
  if (spot) return [charge(region, "lowPriorityCores", cpu)];
  if (!terms?.family) unknown.push(`Azure names no family for ${size}.`);
  return [terms?.family ?? [], "cores"].flat().map((name) => charge(region, name, cpu));
}

/** A zonal failure of a group in several zones does not say which. */
export function stockOut({ code }: InstanceError): "all" | "some" | undefined {
  if (/^(AllocationFailed|OverconstrainedAllocationRequest)$/i.test(code)) return "all";
  return /^(ZonalAllocationFailed|OverconstrainedZonalAllocationRequest|SkuNotAvailable)$/i.test(
    code,
  )
    ? "some"
    : undefined;
}
