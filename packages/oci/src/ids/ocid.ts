export type PoolKind = "node-pool" | "instance-pool";
export type ResourceKind = PoolKind | "instance" | "virtual-node" | "cluster" | "compartment";

export interface Ocid {
  /** As written, such as `nodepoolinteg`. */
  readonly type: string;
  readonly kind: ResourceKind | undefined;
  /** Empty for a compartment. */
  readonly region: string;
}

const OCID = /^ocid1\.([a-z0-9]+)\.[a-z0-9]+\.([\w-]*)(?:\.[\w-]*)?\.[\w-]+$/i;
const LONGEST_OCID = 255;

// Types carry suffixes in Oracle's test realms, so each is a prefix, less its known namesakes.
const KINDS: readonly (readonly [RegExp, ResourceKind])[] = [
  [/^instance(?!pool|config|console|agent|maintenance)/i, "instance"],
  [/^nodepool/i, "node-pool"],
  [/^instancepool/i, "instance-pool"],
  [/^virtualnode(?!pool)/i, "virtual-node"],
  [/^cluster(?!swork|network|placement)/i, "cluster"],
  [/^(?:compartment|tenancy)/i, "compartment"],
];

/** `ocid1.<type>.<realm>.[region][.future].<unique>`, or undefined. */
export function parseOcid(text: unknown): Ocid | undefined {
  const match = typeof text === "string" && text.length <= LONGEST_OCID ? OCID.exec(text) : null;
  if (!match) return undefined;
  const type = match[1] ?? "";
  return { type, kind: KINDS.find((entry) => entry[0].test(type))?.[1], region: match[2] ?? "" };
}

export function poolKind(id: unknown): PoolKind | undefined {
  const kind = parseOcid(id)?.kind;
  return kind === "node-pool" || kind === "instance-pool" ? kind : undefined;
}

export function keyOf(id: string): string {
  return id.toLowerCase();
}

/** `node pool`, for a message. */
export function inWords(kind: ResourceKind): string {
  return kind.replace("-", " ");
}
