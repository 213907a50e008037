import { NodeGroupsError } from "@nodegroups/core";
import { type NoGroup, quote, type Scope } from "@nodegroups/core/driver";
import type { Selector } from "../discovery/spec.js";
import {
  type AzureGroup,
  availabilitySetGroup,
  type Rules,
  scaleSetGroup,
  standaloneGroup,
} from "../model/groups.js";
import { placeKey } from "../model/ids.js";
import { sortVms } from "../model/membership.js";
import type { ListedVm } from "../model/resources.js";
import { DEFAULT_POOL_TAGS } from "../model/tags.js";
import type { Collection, From } from "./collect.js";

export interface Entry {
  readonly file: string;
  readonly group: AzureGroup;
  /** Undefined when the files do not hold them all. */
  readonly vms: readonly ListedVm[] | undefined;
}

const SET_NOT_EXPORTED: NoGroup = {
  reason: "not-in-inventory",
  message:
    "The VM's scale set or availability set is not in the inventory. Add the output of az vmss list or az vm availability-set list.",
};

/** The groups that the files hold, by key. */
export function entriesOf(found: Collection, selector: Selector | undefined): Map<string, Entry> {
  const { byGroup, pools } = sortVms([...found.vms.values()], DEFAULT_POOL_TAGS);
  const scaleSets = [...found.scaleSets.values()];
  const availabilitySets = [...found.availabilitySets.values()];
  const located = [...scaleSets, ...availabilitySets, ...[...pools.values()].map(({ vm }) => vm)];
  const qualified = new Set(located.map(({ id }) => placeKey(id))).size > 1;
  const rules: Rules = { selector, poolTags: DEFAULT_POOL_TAGS, qualified };
  const vmsOf = (key: string): readonly From<ListedVm>[] => byGroup.get(key) ?? [];
  const whole = (key: string): boolean => !vmsOf(key).some((vm) => found.truncated.has(vm.file));

  const entries = [
    ...scaleSets.map((set): Entry => {
      const vms = vmsOf(set.key);
      const listed = vms.length > 0 ? whole(set.key) : set.capacity === 0;
      const group = scaleSetGroup(set, vms, rules);
      return { file: set.file, group, vms: listed ? vms : undefined };
    }),
    ...availabilitySets.map((set): Entry => {
      const vms = vmsOf(set.key);
      const group = availabilitySetGroup(set, vms, rules);
      // The set names its VMs, so its size is known without them.
      const size = new Set([...set.vmKeys, ...vms.map(({ key }) => key)]).size;
      if (size === vms.length) return { file: set.file, group, vms };
      return { file: set.file, group: { ...group, size, growth: "size" }, vms: undefined };
    }),
    ...[...pools].map(([key, { name, vm }]): Entry => {
      const vms = vmsOf(key);
      return { file: vm.file, group: standaloneGroup({ ...vm.id, name }, vms, rules), vms };
    }),
  ];
  return new Map(entries.map((entry) => [entry.group.key, entry]));
}

/** A scope for each file. */
export function scopesOf(
  files: readonly string[],
  found: Collection,
  entries: ReadonlyMap<string, Entry>,
): Scope<AzureGroup>[] {
  return [...new Set(files)].map((file) => {
    const own = <T>(items: Iterable<From<T>>): T[] => [...items].filter((one) => one.file === file);
    const { homes } = sortVms(own(found.vms.values()), DEFAULT_POOL_TAGS);
    for (const [key, home] of homes) {
      if ("groupKey" in home && !entries.has(home.groupKey)) homes.set(key, SET_NOT_EXPORTED);
    }
    for (const { key: groupKey, vmKeys } of own(found.availabilitySets.values())) {
      for (const key of vmKeys) if (!found.vms.has(key)) homes.set(key, { groupKey });
    }
    const error = found.truncated.has(file)
      ? new NodeGroupsError(
          "unavailable",
          `${quote(file)} is incomplete: it has a nextLink, so it is one page of a longer list. Export the list with az, which reads every page.`,
        )
      : undefined;
    const groups = own(entries.values()).map(({ group }) => group);
    return { scope: `azure:${file}`, groups, vms: homes, error };
  });
}
