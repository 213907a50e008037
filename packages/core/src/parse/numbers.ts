import { NodeGroupsError } from "../contract/errors.js";
import { quote } from "./text.js";

/** Sizes travel as int32 to Cluster Autoscaler. */
const LARGEST_COUNT = 2 ** 31 - 1;

/** A whole number of zero or more, or undefined. */
export function parseCount(text: string): number | undefined {
  const count = /^\+?\d+$/.test(text.trim()) ? Number(text) : Number.NaN;
  return count <= LARGEST_COUNT ? count : undefined;
}

const QUANTITY = /^([+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d+))?$/;
const DECIMAL_PREFIXES = "num kMGTPE";

/** A Kubernetes quantity such as `500m` or `16Gi`, in cores or bytes. Throws `invalid-argument`. */
export function parseQuantity(quantity: string | number): number {
  const [, digits, binary, decimal, exponent] = QUANTITY.exec(String(quantity).trim()) ?? [];
  const power = decimal ? (DECIMAL_PREFIXES.indexOf(decimal) - 3) * 3 : (exponent ?? 0);
  const value = Number(`${digits}e${power}`) * 1024 ** (binary ? "KMGTPE".indexOf(binary) + 1 : 0);
  if (Number.isFinite(value)) return value;
  throw new NodeGroupsError(
    "invalid-argument",
    `${quote(String(quantity))} is not a quantity. Write it like 4, 500m or 16Gi.`,
  );
}

/** Whole bytes, in the largest binary unit that loses nothing. */
export function formatBytes(bytes: number): string {
  let value = Math.floor(bytes);
  let suffix = "";
  for (const larger of ["Ki", "Mi", "Gi", "Ti"]) {
    if (value === 0 || value % 1024 !== 0) break;
    value /= 1024;
    suffix = larger;
  }
  return `${value}${suffix}`;
}

export function formatCores(cores: number): string {
  const milli = Math.round(cores * 1000);
  return milli % 1000 === 0 ? String(milli / 1000) : `${milli}m`;
}

const UNIT_MS: Readonly<Record<string, number>> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  μs: 1e-3,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
};

/** A Go duration such as `1h30m`, in milliseconds. Throws `invalid-argument`, also if negative. */
export function parseDuration(duration: string): number {
  const text = duration.trim().replace(/^\+/, "");
  if (text === "0") return 0;
  let total = 0;
  let length = 0;
  const parts = text.matchAll(/(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|μs|ms|s|m|h)/gy);
  for (const [whole, amount, unit = ""] of parts) {
    total += Number(amount) * (UNIT_MS[unit] ?? Number.NaN);
    length += whole.length;
  }
  if (length > 0 && length === text.length && total <= Number.MAX_SAFE_INTEGER) return total;
  throw new NodeGroupsError(
    "invalid-argument",
    `${quote(duration)} is not a duration. Give a unit, like 90s, 10m or 1h30m.`,
  );
}
