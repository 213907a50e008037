import { isRecord } from "@nodegroups/core/driver";
import { parseOcid } from "../ids/ocid.js";

export type Resource = Record<string, unknown>;

export interface Export {
  readonly name: string;
  /** With the REST API's field names. */
  readonly resources: readonly Resource[];
  /** There were more pages. */
  readonly truncated: boolean;
}

/** The CLI leaves the keys inside these as the user wrote them. */
const USER_MAPS = /^(?:(?:freeform|defined|system)Tags|(?:nodeM|extendedM|m)etadata)$/;

/** Whether a parsed file is one of OCI's REST bodies, or what the `oci` command prints. */
export function recognises(document: unknown): boolean {
  const items = itemsOf(document);
  if (items.length === 0) return isRecord(document) && Array.isArray(document.data);
  return items.some((item) => isRecord(item) && (parseOcid(item.id) || isShape(item)));
}

export function isShape(resource: Resource): boolean {
  return resource.id === undefined && typeof resource.shape === "string" && "ocpus" in resource;
}

export function readExport(name: string, document: unknown): Export {
  return {
    name,
    resources: itemsOf(document).map(restNames).filter(isRecord),
    truncated: isRecord(document) && Boolean(document["opc-next-page"]),
  };
}

function itemsOf(document: unknown): readonly unknown[] {
  const data = isRecord(document) && "data" in document ? document.data : document;
  return Array.isArray(data) ? data : [data];
}

/** `memory-in-gbs` becomes `memoryInGBs`. Nulls, which stand for unset fields, are dropped. */
function restNames(value: unknown): unknown {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(restNames);
  if (!isRecord(value)) return value;
  const fields = Object.entries(value).flatMap(([key, field]) => {
    const name = key
      .replace(/-gbs$/, "GBs")
      .replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
    return field === null ? [] : [[name, USER_MAPS.test(name) ? field : restNames(field)]];
  });
  return Object.fromEntries(fields);
}
