import { type Exclusion, type Match, parseCount, quote } from "@nodegroups/core/driver";
import { type Tags, tagValue } from "../model/tags.js";
import type { Selector } from "./spec.js";

interface Bound {
  readonly value: number;
  readonly fromTag: boolean;
}

/** The tag's value, which all of a pool's VMs must share. */
function agreed(tagSets: readonly Tags[], name: string): string | undefined | Exclusion {
  const values = [...new Set(tagSets.map((tags) => tagValue(tags, name)))];
  if (values.length <= 1) return values[0];
  const shown = values.map((value) => (value === undefined ? "missing" : quote(value))).sort();
  return {
    code: "tags-disagree",
    reason: `its VMs disagree on tag ${quote(name)}: ${shown.slice(0, 4).join(", ")}`,
  };
}

function bound(
  tagSets: readonly Tags[],
  name: "min" | "max",
  selector: Selector,
): Bound | Exclusion {
  const tag = agreed(tagSets, name);
  if (typeof tag === "object") return tag;
  const value = tag === undefined ? selector[name] : parseCount(tag);
  if (value !== undefined) return { value, fromTag: tag !== undefined };
  return {
    code: "invalid-bounds",
    reason:
      tag === undefined
        ? `tag "${name}" is missing, and the spec has no ${name}=`
        : `tag "${name}" is ${quote(tag)}, not a whole number of 0 or more`,
  };
}

function sourceOf(min: Bound, max: Bound): string {
  if (min.fromTag) return max.fromTag ? "tags min and max" : "tag min, spec max";
  return max.fromTag ? "spec min, tag max" : "spec";
}

/** The names of the tags that `match` looks at. */
export function tagsRead(selector: Selector | undefined): string[] {
  return selector ? [...selector.tags.map(([name]) => name), "min", "max"] : [];
}

/** `tagSets` holds a set's own tags, or those of each VM of a pool. */
export function match(
  selector: Selector | undefined,
  tagSets: readonly Tags[],
): Match | Exclusion | undefined {
  if (!selector) return undefined;
  if (selector.tags.length === 0) {
    return { code: "no-tag-in-spec", reason: "a spec with only min and max matches nothing" };
  }
  for (const [name, wanted] of selector.tags) {
    const value = agreed(tagSets, name);
    if (typeof value === "object") return value;
    if (value === undefined) {
      return { code: "tag-missing", reason: `tag ${quote(name)} is missing` };
    }
    if (value !== wanted) {
      const reason = `tag ${quote(name)} is ${quote(value)}, not ${quote(wanted)}`;
      return { code: "tag-mismatch", reason };
    }
  }
  const min = bound(tagSets, "min", selector);
  if ("code" in min) return min;
  const max = bound(tagSets, "max", selector);
  if ("code" in max) return max;
  const boundsFrom = sourceOf(min, max);
  if (max.value < min.value) {
    const reason = `max ${max.value} is less than min ${min.value} (from ${boundsFrom})`;
    return { code: "invalid-bounds", reason };
  }
  return { min: min.value, max: max.value, matchedBy: selector.text, boundsFrom };
}
