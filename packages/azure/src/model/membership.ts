import type { NoGroup } from "@nodegroups/core/driver";
import { poolKey } from "./ids.js";
import type { ListedVm } from "./resources.js";
import { poolOf } from "./tags.js";

export interface SortedVms<T extends ListedVm = ListedVm> {
  readonly byGroup: ReadonlyMap<string, readonly T[]>;
  /** The standalone pools by key, each with one of its VMs. */
  readonly pools: ReadonlyMap<string, { readonly name: string; readonly vm: T }>;
  /** By VM key. */
  readonly homes: Map<string, { readonly groupKey: string } | NoGroup>;
}

/** Puts each VM in its scale set, else its availability set, else its pool. */
export function sortVms<T extends ListedVm>(
  vms: readonly T[],
  poolTags: readonly string[],
): SortedVms<T> {
  const loose: NoGroup = {
    reason: "not-in-a-group",
    message: `The VM is in no scale set or availability set, and has no ${poolTags.join(" or ")} tag.`,
  };
  const groups = new Map<string, { home: { groupKey: string }; vms: T[] }>();
  const pools = new Map<string, { name: string; vm: T }>();
  const homes: SortedVms["homes"] = new Map();
  for (const vm of vms) {
    const name = vm.setKey ? undefined : poolOf(vm.tags, poolTags);
    const groupKey = name ? poolKey(vm.id, name) : vm.setKey;
    if (!groupKey) {
      homes.set(vm.key, loose);
      continue;
    }
    if (name) pools.set(groupKey, { name, vm });
    const group = groups.get(groupKey) ?? { home: { groupKey }, vms: [] };
    groups.set(groupKey, group);
    group.vms.push(vm);
    homes.set(vm.key, group.home);
  }
  return { byGroup: new Map([...groups].map(([key, group]) => [key, group.vms])), pools, homes };
}
