import type { AzureOptions } from "@nodegroups/azure";
import { NodeGroupsError, type ProviderOptions } from "@nodegroups/core";
import { inputName, parseDocuments, readText } from "@nodegroups/core/input";
import { isRecord, quote, unquote } from "@nodegroups/core/internal";

type Mapping = Record<string, unknown>;

export type VmTemplates = NonNullable<AzureOptions["vmTemplates"]>;

/** The bodies that `--vm-template GROUP=FILE` names, by group. The driver checks their contents. */
export async function readVmTemplates(pairs: readonly string[]): Promise<VmTemplates> {
  const templates = new Map<string, Mapping>();
  for (const pair of pairs) {
    const [, group, path] = /^([^=]+)=(.+)$/.exec(unquote(pair))?.map(unquote) ?? [];
    if (!group || !path) {
      throw new NodeGroupsError(
        "invalid-config",
        `--vm-template takes GROUP=FILE, such as workers=vm.json, not ${quote(pair)}.`,
      );
    }
    if (templates.has(group)) {
      throw new NodeGroupsError("invalid-config", `--vm-template names ${quote(group)} twice.`);
    }
    templates.set(group, await readMapping(path, "an ARM virtual machine body"));
  }
  return Object.fromEntries(templates) as VmTemplates;
}

/** Core checks the contents. */
export async function readTemplateOverrides(
  path: string | undefined,
): Promise<ProviderOptions["templateOverrides"]> {
  if (path === undefined) return undefined;
  const overrides = await readMapping(path, "a map from group names to overrides");
  return overrides as ProviderOptions["templateOverrides"];
}

async function readMapping(path: string, expected: string): Promise<Mapping> {
  const name = inputName(path);
  const [first, ...rest] = await parseDocuments(await readText(path), name);
  if (isRecord(first) && rest.length === 0) return first;
  throw new NodeGroupsError("invalid-config", `${name} must hold one object: ${expected}.`);
}
