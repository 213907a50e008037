import { NodeGroupsError } from "../contract/errors.js";
import type { NodeTemplate } from "../contract/provider.js";
import { formatBytes, formatCores } from "../parse/numbers.js";
import { isRecord, nearest, quote } from "../parse/text.js";
import { amountOf } from "./build.js";
import { parseTaint } from "./kubelet.js";

const isText = (value: unknown): value is string => typeof value === "string";
const areQuantities = (value: unknown): boolean =>
  isRecord(value) && Object.values(value).every((q) => isText(q) && amountOf(q) !== undefined);

const FIELDS: Readonly<Record<string, readonly [(value: unknown) => boolean, string]>> = {
  labels: [(value) => isRecord(value) && Object.values(value).every(isText), "a map of strings"],
  taints: [
    (value) =>
      Array.isArray(value) &&
      value.every(
        (taint) =>
          isRecord(taint) &&
          isText(taint.key) &&
          isText(taint.value ?? "") &&
          parseTaint(`${taint.key}:${taint.effect}`),
      ),
    "a list of { key, value?, effect }, the effect being NoSchedule, PreferNoSchedule or NoExecute",
  ],
  capacity: [areQuantities, 'a map of quantity strings, such as { "cpu": "4" }'],
  allocatable: [areQuantities, 'a map of quantity strings, such as { "cpu": "3900m" }'],
};

export function checkOverride(group: string, override: unknown): void {
  const refuse = (cause: string): never => {
    throw new NodeGroupsError("invalid-config", `Template override for ${quote(group)}: ${cause}`);
  };
  const names = Object.keys(FIELDS);
  const fields = isRecord(override) ? override : refuse(`give an object with ${names.join(", ")}.`);
  for (const [name, value] of Object.entries(fields)) {
    const [holds, expected] =
      (names.includes(name) ? FIELDS[name] : undefined) ??
      refuse(`there is no field ${quote(name)}. Did you mean ${nearest(name, names)}?`);
    if (value !== undefined && !holds(value)) refuse(`${name} must be ${expected}.`);
  }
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
