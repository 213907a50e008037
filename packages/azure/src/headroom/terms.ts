import { listAt, textAt } from "../model/json.js";
import { regionName } from "../model/machine.js";

/** On what terms a subscription is offered one size in one region. */
export interface Terms {
  /** The name of its family's quota. */
  readonly family: string | undefined;
  /** What it has, which for a constrained size is more than it may use. */
  readonly vCpus: number;
  readonly noSpot: boolean;
  /** Those that have it. Empty if Azure does not say. */
  readonly zones: readonly string[];
  /** With no `zones`, it is barred from the whole region. */
  readonly restrictions: readonly { readonly reason: string; readonly zones?: readonly string[] }[];
}

export function termsOf(sku: unknown, location: string): Terms {
  const isHere = (name: unknown): boolean => regionName(String(name)) === location;
  const capability = (name: string): string | undefined => {
    const all = listAt(sku, "capabilities");
    return textAt(
      all.find((entry) => textAt(entry, "name")?.toLowerCase() === name),
      "value",
    );
  };
  const info = listAt(sku, "locationInfo").find((entry) => isHere(textAt(entry, "location")));
  const restrictions = listAt(sku, "restrictions").flatMap((entry): Terms["restrictions"] => {
    const places = [...listAt(entry, "values"), ...listAt(entry, "restrictionInfo", "locations")];
    if (!places.some(isHere)) return [];
    const reason = textAt(entry, "reasonCode") ?? "restricted";
    const type = textAt(entry, "type")?.toLowerCase();
    const zones = listAt(entry, "restrictionInfo", "zones").map(String);
    return type === "location" ? [{ reason }] : type === "zone" ? [{ reason, zones }] : [];
  });
  return {
    family: textAt(sku, "family"),
    vCpus: Number(capability("vcpus")),
    noSpot: capability("lowprioritycapable")?.toLowerCase() === "false",
    zones: listAt(info, "zones").map(String),
    restrictions,
  };
}

/** Completes "The size …", if it cannot be had. A VM with no zone is not bound by zones. */
export function whyBarred(
  { restrictions, zones, noSpot }: Terms,
  where: { readonly location: string; readonly zone: string | undefined; readonly spot: boolean },
): string | undefined {
  const { location, zone, spot } = where;
  const regional = restrictions.find((one) => !one.zones);
  if (regional) return `is not offered to this subscription in ${location} (${regional.reason})`;
  if (spot && noSpot) return "is not offered as a spot VM";
  if (zone === undefined) return undefined;
  const zonal = restrictions.find((one) => one.zones?.includes(zone));
  if (zonal) return `is not offered to this subscription in ${location}-${zone} (${zonal.reason})`;
  return zones.length > 0 && !zones.includes(zone) ? `is not in ${location}-${zone}` : undefined;
}
