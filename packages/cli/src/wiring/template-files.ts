import type { AzureOptions } from "@nodegroups/azure";
import { NodeGroupsError, type ProviderOptions } from "@nodegroups/core";
import { overrideFault, readText } from "@nodegroups/core/input";
import { quote, unquote } from "@nodegroups/core/internal";
import { faultInFile, type Mapping, parseMapping } from "../input/mapping.js";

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

export async function readTemplateOverrides(
  path: string | undefined,
): Promise<ProviderOptions["templateOverrides"]> {
  if (path === undefined) return undefined;
  const text = await readText(path);
  const overrides = await parseMapping(text, path, "a map from group names to overrides");
  for (const [group, override] of Object.entries(overrides)) {
    const fault = overrideFault(group, override);
    if (fault) throw await faultInFile(text, path, fault);
  }
  return overrides as ProviderOptions["templateOverrides"];
}
