import type { VmSize } from "../contract/driver.js";
import type { Instance } from "../contract/provider.js";

/**
 * USD an hour for a group's target size, with each VM at its own size. `hourlyOf` is given no size
 * for a node that is still to come, or whose size is unknown. Undefined if a price is missing.
 */
export async function totalCost(
  group: {
    readonly targetSize: number;
    readonly byKey: ReadonlyMap<string, Instance>;
    /** The keys of the VMs that are charged for even if they are stopped. */
    readonly allocated: ReadonlySet<string>;
  },
  ownSizes: ReadonlyMap<string, VmSize> | undefined,
  hourlyOf: (size: VmSize | undefined) => Promise<number | undefined>,
): Promise<number | undefined> {
  const counts = new Map<string | undefined, { size: VmSize | undefined; count: number }>();
  const add = (size: VmSize | undefined, count: number): void => {
    const name = JSON.stringify(size);
    counts.set(name, { size, count: count + (counts.get(name)?.count ?? 0) });
  };
  const staying = [...group.byKey].filter(([, { state }]) => state !== "deleting");
  // Spare VMs beyond the target are not charged for, and nor is a failed one.
  for (const [key, { state, error, instanceType }] of staying.slice(0, group.targetSize)) {
    if (error || (state === "stopped" && !group.allocated.has(key))) continue;
    add(ownSizes?.get(key) ?? (instanceType ? { instanceType } : undefined), 1);
  }
  if (group.targetSize > staying.length) add(undefined, group.targetSize - staying.length);
  const costs = await Promise.all(
    [...counts.values()].map(
      async ({ size, count }) => count * ((await hourlyOf(size)) ?? Number.NaN),
    ),
  );
  const total = costs.reduce((sum, cost) => sum + cost, 0);
  return Number.isNaN(total) ? undefined : Number(total.toPrecision(12));
}
