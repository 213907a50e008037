import { NodeGroupsError } from "../contract/errors.js";
import type { NodeTemplate } from "../contract/provider.js";
import { formatBytes, formatCores } from "../parse/numbers.js";
import { isRecord, nearest, quote } from "../parse/text.js";
import { amountOf } from "./build.js";
import { parseTaint } from "./kubelet.js";

const isText = (value: unknown): value is string => typeof value === "string";
const isQuantity = (value: unknown): boolean => isText(value) && amountOf(value) !== undefined;
const isTaint = (taint: unknown): boolean =>
  isRecord(taint) &&
  isText(taint.key) &&
  isText(taint.value ?? "") &&
  parseTaint(`${taint.key}:${taint.effect}`) !== undefined;

type Test = (value: unknown) => boolean;

const FIELDS: Readonly<Record<string, readonly [whole: Test, entry: Test, expected: string]>> = {
  labels: [isRecord, isText, "a map of strings"],
  taints: [
    Array.isArray,
    isTaint,
    "a list of { key, value?, effect }, the effect being NoSchedule, PreferNoSchedule or NoExecute",
  ],
  capacity: [isRecord, isQuantity, 'a map of quantity strings, such as { "cpu": "4" }'],
  allocatable: [isRecord, isQuantity, 'a map of quantity strings, such as { "cpu": "3900m" }'],
};

export interface OverrideFault {
  /** The keys and indexes that lead to it, from the group's name on. */
  readonly path: readonly (string | number)[];
  readonly message: string;
}

export function checkOverride(group: string, override: unknown): void {
  const fault = overrideFault(group, override);
  if (fault) throw new NodeGroupsError("invalid-config", fault.message);
}

export function overrideFault(group: string, override: unknown): OverrideFault | undefined {
  const fault = (cause: string, ...path: readonly (string | number)[]): OverrideFault => ({
    path: [group, ...path],
    message: `Template override for ${quote(group)}: ${cause}`,
  });
  const names = Object.keys(FIELDS);
  const misplaced = names.includes(group) ? ` Indent ${group} under the name of a group.` : "";
  if (!isRecord(override)) return fault(`give an object with ${names.join(", ")}.${misplaced}`);
  for (const [name, value] of Object.entries(override)) {
    const field = names.includes(name) ? FIELDS[name] : undefined;
    if (!field) {
      const advice = misplaced || ` Did you mean ${nearest(name, names)}?`;
      return fault(`there is no field ${quote(name)}.${advice}`, name);
    }
    if (value === undefined) continue;
    const [whole, entry, expected] = field;
    const rule = `${name} must be ${expected}`;
    if (value === null) {
      return fault(`${rule}, but is empty. Indent its entries under it, or remove it.`, name);
    }
    if (!whole(value)) return fault(`${rule}.`, name);
    const [key] = Object.entries(value).find(([, each]) => !entry(each)) ?? [];
    if (key === undefined) continue;
    return Array.isArray(value)
      ? fault(`${rule}. Correct entry ${Number(key) + 1}.`, name, Number(key))
      : fault(`${rule}. Give ${quote(key)} such a value, in quotes.`, name, key);
  }
  return undefined;
}

/** A changed capacity keeps what the kubelet reserves, unless allocatable is given too. */
export function applyOverride(base: NodeTemplate, override: Partial<NodeTemplate>): NodeTemplate {
  const allocatable = { ...base.allocatable };
  for (const [name, quantity] of Object.entries(override.capacity ?? {})) {
    const amount = (text: string | undefined): number => amountOf(text ?? "0") ?? 0;
    const reserved = amount(base.capacity[name]) - amount(base.allocatable[name]);
    const format = name === "cpu" ? formatCores : formatBytes;
    allocatable[name] = reserved > 0 ? format(Math.max(0, amount(quantity) - reserved)) : quantity;
  }
  return {
    labels: { ...base.labels, ...override.labels },
    taints: override.taints ?? base.taints,
    capacity: { ...base.capacity, ...override.capacity },
    allocatable: { ...allocatable, ...override.allocatable },
  };
}
