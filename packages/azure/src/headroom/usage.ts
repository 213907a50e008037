import type { Call, Charge, QuotaRow, QuotaSource } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { subscriptionPath } from "../arm/paths.js";
import { at, textAt } from "../model/json.js";

/** One region's Compute quota. */
export interface Region extends QuotaSource {
  readonly subscription: string;
  readonly location: string;
}

export function regionOf(subscription: string, location: string): Region {
  const key = `${subscription.toLowerCase()}/${location}`;
  return { key, title: `The quota of ${location}`, subscription, location };
}

export function charge(source: Region, name: string, amount: number): Charge {
  const title = `the ${name} quota of ${source.location}`;
  return { source, quota: quotaKey(source, name), title, amount };
}

export async function readUsage(
  arm: Arm,
  region: Region,
  call: Call,
): Promise<Map<string, QuotaRow>> {
  const path = `locations/${encodeURIComponent(region.location)}/usages`;
  const request = { operation: "usage.list", path: subscriptionPath(region.subscription, path) };
  const rows = await arm.list(call, request, (body) => {
    const name = textAt(body, "name", "value");
    const [limit, used] = [figure(at(body, "limit")), figure(at(body, "currentValue"))];
    if (!name || limit === undefined || used === undefined) return [];
    return [[quotaKey(region, name), { available: limit - used, used }] as const];
  });
  return new Map(rows.flat());
}

/** The two lists do not always spell a family alike. */
function quotaKey({ key }: Region, name: string): string {
  return `${key}/${name.replaceAll(" ", "").toLowerCase()}`;
}

function figure(value: unknown): number | undefined {
  return /^\d+$/.test(String(value)) ? Number(value) : undefined;
}
