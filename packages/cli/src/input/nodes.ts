import type { V1NodeLike } from "@nodegroups/core";
import { invalidConfig } from "@nodegroups/core/driver";
import { parseDocuments } from "@nodegroups/core/input";
import { isProviderId, isRecord, quote } from "@nodegroups/core/internal";

/** Some providers use no scheme, and kubectl prints `<none>` for a node that has no id. */
const BARE_ID = /^[\w./<>-]+$/;
/** How JSON and YAML open, and a list of providerIDs cannot. */
const STRUCTURED = /^(?:[[{%]|\/[/*]|-(?:--|\s)|\S+:(?:\s|$))/;
const HOW = "Give the output of kubectl get nodes -o json or -o yaml, or a list of providerIDs";

export function nodeWithId(providerID: string): V1NodeLike {
  return { spec: { providerID } };
}

/** What output calls a node. */
export function nodeLabel(node: V1NodeLike): string {
  return node.metadata?.name ?? node.spec?.providerID ?? "";
}

/** The Nodes in what kubectl printed, or one for each providerID. Throws `invalid-config`. */
export async function parseNodes(text: string, name: string): Promise<V1NodeLike[]> {
  const uncommented = text.replace(/^[ \t]*#.*/gm, "");
  if (!STRUCTURED.test(uncommented.trimStart())) return fromIds(uncommented, name);
  const documents = await parseDocuments(text, name);
  return documents.flatMap((document, at) =>
    fromValue(document, documents.length > 1 ? `${name}, document ${at + 1}` : name),
  );
}

function fromIds(text: string, place: string): V1NodeLike[] {
  const words = text.split("\n").flatMap((line, at) => {
    const found = line.split(/[\s,"']+/).filter(Boolean);
    // Such as YAML under a stray first line, which also has providerIDs among its words.
    if (found.every((word) => isProviderId(word) || BARE_ID.test(word))) return found;
    throw invalidConfig(`${place}, line ${at + 1}: expected a providerID. ${HOW}.`);
  });
  if (words.length > 0 && !words.some(isProviderId)) {
    throw invalidConfig(`${place} holds no Node and no providerID. ${HOW}.`);
  }
  return words.map(nodeWithId);
}

function fromValue(value: unknown, place: string): V1NodeLike[] {
  if (value === null) return [];
  if (typeof value === "string") return fromIds(value, place);
  if (Array.isArray(value)) {
    return value.flatMap((item, at) => fromValue(item, `${place}, item ${at + 1}`));
  }
  if (!isRecord(value)) throw invalidConfig(`${place} is not a Node. ${HOW}.`);

  const { kind, apiVersion, items, metadata, spec } = value;
  if (typeof kind === "string" && !["Node", "NodeList", "List"].includes(kind)) {
    throw invalidConfig(`${place} is of kind ${quote(kind)}, not Node. ${HOW}.`);
  }
  if (items === undefined && (kind === undefined || kind === "Node")) {
    if (isRecord(metadata) || isRecord(spec)) return [toNode(value, place)];
  } else if (items === null || Array.isArray(items)) {
    // kubectl writes `kind` after the items, and YAML that stops early is still valid.
    if (kind !== undefined || apiVersion === undefined) return fromValue(items, place);
    throw invalidConfig(`${place} is a list with no "kind", so it was cut short. Export it again.`);
  }
  throw invalidConfig(`${place} is not a Node or a list of them. ${HOW}.`);
}

/** Keeps only what identifies the VM. */
function toNode(value: Record<string, unknown>, place: string): V1NodeLike {
  const mapping = (field: string, found: unknown): Record<string, unknown> => {
    if (found === undefined || found === null || isRecord(found)) return found ?? {};
    throw invalidConfig(`${place}: ${field} must be a map.`);
  };
  // YAML reads an unquoted `true` or `1` as something other than text.
  const text = (field: string, found: unknown): string | undefined => {
    if (found === undefined || found === null) return undefined;
    if (typeof found !== "object") return String(found);
    throw invalidConfig(`${place}: ${field} must be text.`);
  };
  const texts = (field: string, found: unknown): Record<string, string> =>
    Object.fromEntries(
      Object.entries(mapping(field, found)).map(([key, entry]) => [
        key,
        text(`each value of ${field}`, entry) ?? "",
      ]),
    );

  const metadata = mapping("metadata", value.metadata);
  const name = text("metadata.name", metadata.name);
  const providerID = text("spec.providerID", mapping("spec", value.spec).providerID)?.trim();
  if (!name && !providerID)
    throw invalidConfig(`${place} has no metadata.name and no spec.providerID.`);
  return {
    metadata: {
      name,
      labels: texts("metadata.labels", metadata.labels),
      annotations: texts("metadata.annotations", metadata.annotations),
      creationTimestamp: text("metadata.creationTimestamp", metadata.creationTimestamp),
    },
    spec: { providerID },
  };
}
