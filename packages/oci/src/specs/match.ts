import { type Exclusion, isRecord, type Match, parseCount, quote } from "@nodegroups/core/driver";
import { inWords, keyOf, type PoolKind } from "../ids/ocid.js";
import type { Selector } from "./parse.js";

export interface Tagged {
  readonly compartmentId?: string | undefined;
  readonly clusterId?: string | undefined;
  readonly freeformTags?: unknown;
  readonly definedTags?: unknown;
}

/** What the discovery specs make of a pool. The last one that matches wins, as upstream. */
export function discover(
  kind: PoolKind,
  pool: Tagged,
  selectors: readonly Selector[],
): Match | Exclusion | undefined {
  if (selectors.length === 0) return undefined;
  const reasons: string[] = [];
  for (const selector of selectors.toReversed()) {
    if (selector.kind !== kind || !covers(selector, pool)) continue;
    const reason = failedTag(selector, pool);
    if (reason === undefined) return withBounds(selector, pool);
    reasons.push(reason);
  }
  if (reasons.length > 0) {
    return { code: "tag-mismatch", reason: [...new Set(reasons.reverse())].join("; ") };
  }
  const place = [pool.compartmentId, pool.clusterId].filter(Boolean).join(" and ");
  return { code: "out-of-scope", reason: `no spec searches the ${inWords(kind)}s of ${place}` };
}

export function freeformTag(pool: Tagged, key: string): string | undefined {
  const tags = pool.freeformTags;
  return isRecord(tags) && Object.hasOwn(tags, key) ? scalar(tags[key]) : undefined;
}

function covers(selector: Selector, pool: Tagged): boolean {
  const agree = (wanted?: string, actual?: string): boolean =>
    !wanted || typeof actual !== "string" || keyOf(wanted) === keyOf(actual);
  return (
    agree(selector.compartmentId, pool.compartmentId) && agree(selector.clusterId, pool.clusterId)
  );
}

function failedTag(selector: Selector, pool: Tagged): string | undefined {
  for (const [key, wanted] of selector.tags) {
    const path = key.split(".");
    const defined = path.length === 2;
    const actual = defined
      ? scalar(path.reduce(inAnyCase, pool.definedTags))
      : freeformTag(pool, key);
    if (actual === wanted) continue;
    const tag = `${defined ? "defined" : "freeform"} tag ${quote(key)}`;
    return actual === undefined
      ? `${tag} is missing`
      : `${tag} is ${quote(actual)}, not ${quote(wanted)}`;
  }
  return undefined;
}

function inAnyCase(map: unknown, key: string): unknown {
  const entries = isRecord(map) ? Object.entries(map) : [];
  return entries.find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

function scalar(value: unknown): string | undefined {
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : undefined;
}

function withBounds(selector: Selector, pool: Tagged): Match | Exclusion {
  const bounds = { minSize: selector.min, maxSize: selector.max };
  const used: string[] = [];
  const notes: string[] = [];
  for (const tag of ["minSize", "maxSize"] as const) {
    const text = freeformTag(pool, tag);
    if (text === undefined) continue;
    const count = parseCount(text);
    if (selector.kind !== "node-pool") {
      notes.push(`tag ${tag} counts on node pools only`);
    } else if (count !== undefined) {
      bounds[tag] = count;
      used.push(tag);
    } else if (/^-\d+$/.test(text.trim())) {
      return {
        code: "invalid-bounds",
        reason: `tag ${tag} is ${quote(text)}, which is below zero`,
      };
    } else {
      notes.push(`tag ${tag} is ${quote(text)}, not a whole number`);
    }
  }
  const { minSize: min, maxSize: max } = bounds;
  const source = ["spec", `spec and tag ${used[0]}`, "tags minSize and maxSize"][used.length];
  if (min > max) {
    return { code: "invalid-bounds", reason: `min ${min} is above max ${max}, from ${source}` };
  }
  const boundsFrom = notes.length > 0 ? `${source} (${notes.join("; ")})` : `${source}`;
  return { min, max, matchedBy: selector.text, boundsFrom };
}
