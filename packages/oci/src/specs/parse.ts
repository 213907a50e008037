import { NodeGroupsError } from "@nodegroups/core";
import { nearest, parseCount, quote, type Spec } from "@nodegroups/core/driver";
import { type PoolKind, parseOcid, poolKind } from "../ids/ocid.js";

/** Where pools are listed. */
export interface Place {
  readonly kind: PoolKind;
  readonly compartmentId: string;
  readonly clusterId?: string | undefined;
}

/** A parsed discovery spec. */
export interface Selector extends Place {
  readonly text: string;
  readonly tags: ReadonlyMap<string, string>;
  readonly min: number;
  readonly max: number;
}

type Refuse = (problem: string) => never;

const KEYS = ["clusterId", "compartmentId", "nodepoolTags", "instancepoolTags", "min", "max"];
const OUR_KEY = /(?:^|,)\s*(?:clusterId|compartmentId|nodepoolTags|instancepoolTags)\s*[:=]/i;
const OPENS_WITH_OCID = /^\w+\s*:\s*ocid1\./i;
const ANOTHER_SYNTAX = /^label\s*:/i;
// A tag's value may hold commas, so only one that comes before `key:` ends a field.
const FIELD_END = /,(?=\s*[a-z][\w-]*\s*:)/i;
const FORMS =
  "clusterId:<ocid>,compartmentId:<ocid>,nodepoolTags:k=v&ns.k=v,min:1,max:5 or " +
  "compartmentId:<ocid>,instancepoolTags:k=v,min:0,max:5";

/** Whether the spec is in OCI's syntax. Throws `invalid-config` if so but malformed. */
export function claims(spec: Spec): boolean {
  if (spec.type === "discovery") return parseSelector(spec.text) !== undefined;
  if (!/^ocid1\./i.test(spec.name)) return false;
  if (poolKind(spec.name)) return true;
  const type = parseOcid(spec.name)?.type;
  return refusal(spec.text)(
    type
      ? `an OCID of type ${quote(type)} is no pool. Name a nodepool or an instancepool`
      : "the OCID is malformed. It should look like ocid1.nodepool.oc1.phx.<id>",
  );
}

const parsed = new WeakMap<Spec, Selector | undefined>();

export function selectorsOf(specs: readonly Spec[]): Selector[] {
  return specs.flatMap((spec) => {
    if (spec.type !== "discovery") return [];
    if (!parsed.has(spec)) parsed.set(spec, parseSelector(spec.text));
    return parsed.get(spec) ?? [];
  });
}

function parseSelector(text: string): Selector | undefined {
  if (ANOTHER_SYNTAX.test(text)) return undefined;
  if (!OUR_KEY.test(text) && !OPENS_WITH_OCID.test(text)) return undefined;
  const refuse: Refuse = refusal(text);
  const fields = parseFields(text, refuse);
  const field = (key: string): string =>
    fields.get(key) || refuse(`${key} is missing. Write ${FORMS}`);
  const ocid = (key: string, kind: string): string =>
    parseOcid(field(key))?.kind === kind
      ? field(key)
      : refuse(`${key} must be a ${kind}'s OCID (ocid1.${kind}.…), not ${quote(field(key))}`);
  const count = (key: string): number =>
    parseCount(field(key)) ??
    refuse(`${key} must be a whole number of zero or more, not ${quote(field(key))}`);

  if (fields.has("nodepoolTags") && fields.has("instancepoolTags")) {
    refuse("it has both nodepoolTags and instancepoolTags. Give each kind a spec of its own");
  }
  const ofNodePools = !fields.has("instancepoolTags");
  const selector: Selector = {
    text,
    kind: ofNodePools ? "node-pool" : "instance-pool",
    tags: parseTags(field(ofNodePools ? "nodepoolTags" : "instancepoolTags"), refuse),
    compartmentId: ocid("compartmentId", "compartment"),
    clusterId: ofNodePools ? ocid("clusterId", "cluster") : undefined,
    min: count("min"),
    max: count("max"),
  };
  if (selector.min > selector.max) refuse(`min ${selector.min} is above max ${selector.max}`);
  return selector;
}

function parseFields(text: string, refuse: Refuse): Map<string, string> {
  const fields = new Map<string, string>();
  for (const field of text.replace(/,$/, "").split(FIELD_END)) {
    const [key, value] =
      cut(field, ":") ?? refuse(`${quote(field.trim())} is not key:value. Write ${FORMS}`);
    if (!KEYS.includes(key)) {
      refuse(`there is no key ${quote(key)}. Did you mean ${nearest(key, KEYS)}?`);
    }
    if (fields.has(key)) refuse(`${key} is given twice. Keep one`);
    fields.set(key, value);
  }
  return fields;
}

function parseTags(text: string, refuse: Refuse): Map<string, string> {
  const tags = new Map<string, string>();
  for (const tag of text.split("&")) {
    const [key, value] = cut(tag, "=") ?? [];
    if (!key || value === undefined || /^\.|\.$/.test(key)) {
      refuse(`the tag ${quote(tag.trim())} is not key=value or namespace.key=value`);
    }
    if ((tags.get(key) ?? value) !== value) {
      refuse(`the tag ${quote(key)} cannot have two values at once. Give each a spec of its own`);
    }
    tags.set(key, value);
  }
  return tags;
}

function cut(text: string, separator: string): [string, string] | undefined {
  const at = text.indexOf(separator);
  return at < 0 ? undefined : [text.slice(0, at).trim(), text.slice(at + 1).trim()];
}

function refusal(text: string): Refuse {
  return (problem) => {
    const end = problem.endsWith("?") ? "" : ".";
    throw new NodeGroupsError("invalid-config", `Bad OCI spec ${quote(text)}: ${problem}${end}`);
  };
}
