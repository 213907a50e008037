import { NodeGroupsError } from "@nodegroups/core";
import { parseCount, quote, type Spec, unquote } from "@nodegroups/core/driver";

/** All `label:` specs as one: every tag must match, and the tightest bounds hold. */
export interface Selector {
  readonly text: string;
  readonly tags: readonly (readonly [name: string, value: string])[];
  readonly min: number | undefined;
  readonly max: number | undefined;
}

const PREFIX = /^label\s*:/i;
const NEAR_PREFIX = /^l[abel]{2,5}s?\s*[:=]/i;

function malformed(text: string, cause: string): NodeGroupsError {
  return new NodeGroupsError(
    "invalid-config",
    `Discovery spec ${quote(text)}: ${cause}. Write it like label:key=value,min=1,max=10.`,
  );
}

function parse(text: string): Selector {
  if (!PREFIX.test(text)) throw malformed(text, 'did you mean "label:"? It must start with that');
  const body = unquote(text.replace(PREFIX, ""));
  if (body.includes(":")) throw malformed(text, 'it has more than one ":"');
  const tags = new Map<string, readonly [string, string]>();
  const bounds: { min?: number; max?: number } = {};
  for (const pair of body.split(",")) {
    const [name, value, extra] = pair.split("=").map((part) => part.trim());
    if (!name || !value || extra !== undefined) {
      throw malformed(text, `${quote(pair.trim())} is not key=value`);
    }
    const key = name.toLowerCase();
    if (key !== "min" && key !== "max") {
      tags.set(key, [name, value]);
      continue;
    }
    bounds[key] = parseCount(value);
    if (bounds[key] === undefined) {
      throw malformed(text, `${key} must be a whole number of 0 or more, not ${quote(value)}`);
    }
  }
  const { min, max } = bounds;
  if (min !== undefined && max !== undefined && max < min) {
    throw malformed(text, `max ${max} is less than min ${min}`);
  }
  return { text, tags: [...tags.values()], min, max };
}

export function claims(spec: Spec): boolean {
  // Other clouds name their groups by OCID, ARN or URL.
  if (spec.type === "nodes") return !/^ocid\d+\.|:/i.test(spec.name);
  if (!NEAR_PREFIX.test(spec.text)) return false;
  parse(spec.text);
  return true;
}

export function selectorOf(specs: readonly Spec[]): Selector | undefined {
  const parsed = specs.filter(({ type }) => type === "discovery").map(({ text }) => parse(text));
  if (parsed.length === 0) return undefined;
  const mins = parsed.flatMap(({ min }) => min ?? []);
  const maxes = parsed.flatMap(({ max }) => max ?? []);
  // As upstream, a spec that names no tag makes nothing match.
  const tagless = parsed.some(({ tags }) => tags.length === 0);
  return {
    text: parsed.map(({ text }) => text).join(" and "),
    tags: tagless ? [] : parsed.flatMap(({ tags }) => tags),
    min: mins.length > 0 ? Math.max(...mins) : undefined,
    max: maxes.length > 0 ? Math.min(...maxes) : undefined,
  };
}
