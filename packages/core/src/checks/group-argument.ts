import type { Group, Provider } from "../contract/provider.js";
import { printable } from "../parse/text.js";
import { shell } from "./findings.js";

/** What a suggested command calls the group: its name if that is sure to find it, or else its id. */
export function argumentFor(provider: Provider, { id, name }: Group): string {
  const isUnique = provider.nodeGroups().filter((one) => one.name === name).length === 1;
  const isPlain = /^\w/.test(name) && printable(name).trim() === name;
  return isUnique && isPlain && provider.nodeGroup(name)?.id === id ? name : id;
}

/** The command that deletes a VM which runs no pod. Such a VM still counts toward the minimum. */
export function deleteIdleVm(group: Group | undefined, id: string): string {
  const counted = group?.instances().filter((vm) => !vm.error && vm.state !== "deleting") ?? [];
  const isAtMinimum = counted.some((vm) => vm.id === id) && counted.length <= (group?.minSize ?? 0);
  return (
    shell`nodegroups delete-nodes --no-drain ${id}` + (isAtMinimum ? " --ignore-min-size" : "")
  );
}
