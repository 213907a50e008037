import { invalidConfig } from "../contract/errors.js";
import type { ProviderOptions } from "../contract/options.js";
import type { ParkingOptions } from "../contract/parking.js";
import { checkOptions, hasMethods, type Rule } from "../parse/options.js";
import { isRecord } from "../parse/text.js";

export type Parking = ParkingOptions & { readonly maxAgeMs: number };

/** Well short of the life of a kubelet's certificate, which a VM needs to join again. */
const MAX_AGE_MS = 72 * 3_600_000;

const RULES: Record<keyof ParkingOptions, Rule> = {
  groups: [
    "an object of whole numbers, 0 or more, by group id or name",
    (value) =>
      isRecord(value) &&
      !(value instanceof Map) &&
      Object.values(value).every((most) => Number.isSafeInteger(most) && Number(most) >= 0),
  ],
  maxAgeMs: ["a number of milliseconds above 0", (ms) => typeof ms === "number" && ms > 0],
  nodes: ["parkingNodes(cluster)", (value) => hasMethods(value, "whyUnfit", "deleteNode")],
};

export function parkingOf({ parking, journal }: ProviderOptions): Parking | undefined {
  if (!parking) return undefined;
  checkOptions({ ...parking, groups: parking.groups ?? null }, "parking", RULES, "invalid-config");
  if (journal) return { ...parking, maxAgeMs: parking.maxAgeMs ?? MAX_AGE_MS };
  throw invalidConfig(
    "Parking needs a journal, which holds the marks of the parked VMs. Give journal (--journal).",
  );
}
