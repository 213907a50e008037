import { isRecord } from "@nodegroups/core/internal";
import type { Json } from "./types.js";

export function merge(base: Json, changes: Json | undefined): Json {
  if (!changes) return base;
  // A spread would give each result a hidden class of its own, at several times the cost.
  const merged: Record<string, unknown> = {};
  for (const key of Object.keys(base)) merged[key] = base[key];
  for (const [key, value] of Object.entries(changes)) {
    const old = merged[key];
    merged[key] = isRecord(old) && isRecord(value) ? merge(old, value) : value;
  }
  return merged;
}

/** The value at a dotted path, or undefined. */
export function at(value: unknown, path: string): unknown {
  return path.split(".").reduce((inner, key) => (isRecord(inner) ? inner[key] : undefined), value);
}

export function textAt(value: unknown, path: string): string | undefined {
  const found = at(value, path);
  return typeof found === "string" ? found : undefined;
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = at(value, path);
  return Array.isArray(found) ? found : [];
}

export function timestamp(ms: number): string {
  return new Date(ms).toISOString();
}
