import { NodeGroupsError } from "@nodegroups/core";
import { inputName, lineOf, parseDocuments } from "@nodegroups/core/input";
import { isRecord } from "@nodegroups/core/internal";

export type Mapping = Record<string, unknown>;

export async function parseMapping(text: string, path: string, expected: string): Promise<Mapping> {
  const name = inputName(path);
  const [first, ...rest] = await parseDocuments(text, name);
  if (isRecord(first) && rest.length === 0) return first;
  throw new NodeGroupsError("invalid-config", `${name} must hold one object: ${expected}.`);
}

/** Core would find the same fault, but knows no file or line. */
export async function faultInFile(
  text: string,
  path: string,
  fault: { readonly path: Parameters<typeof lineOf>[1]; readonly message: string },
): Promise<NodeGroupsError> {
  const line = await lineOf(text, fault.path);
  const place = line ? `${inputName(path)}, line ${line}` : inputName(path);
  return new NodeGroupsError("invalid-config", `${place}: ${fault.message}`);
}
