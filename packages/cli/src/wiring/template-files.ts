import type { AzureOptions } from "@nodegroups/azure";
import { NodeGroupsError, type ProviderOptions } from "@nodegroups/core";
import { inputName, lineOf, overrideFault, parseDocuments, readText } from "@nodegroups/core/input";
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
    templates.set(
      group,
      await parseMapping(await readText(path), path, "an ARM virtual machine body"),
    );
  }
  return Object.fromEntries(templates) as VmTemplates;
}

/** Core would find the same faults, but knows no file or line. */
export async function readTemplateOverrides(
  path: string | undefined,
): Promise<ProviderOptions["templateOverrides"]> {
  if (path === undefined) return undefined;
  const text = await readText(path);
  const overrides = await parseMapping(text, path, "a map from group names to overrides");
  for (const [group, override] of Object.entries(overrides)) {
    const fault = overrideFault(group, override);
    if (!fault) continue;
    const line = await lineOf(text, fault.path);
    const place = line ? `${inputName(path)}, line ${line}` : inputName(path);
    throw new NodeGroupsError("invalid-config", `${place}: ${fault.message}`);
  }
  return overrides as ProviderOptions["templateOverrides"];
}

async function parseMapping(text: string, path: string, expected: string): Promise<Mapping> {
  const name = inputName(path);
  const [first, ...rest] = await parseDocuments(text, name);
  if (isRecord(first) && rest.length === 0) return first;
  throw new NodeGroupsError("invalid-config", `${name} must hold one object: ${expected}.`);
}
