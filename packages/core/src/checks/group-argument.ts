import type { Group, Provider } from "../contract/provider.js";
import { printable } from "../parse/text.js";

/** What a suggested command calls the group: its name if that is sure to find it, or else its id. */
export function argumentFor(provider: Provider, { id, name }: Group): string {
  const isUnique = provider.nodeGroups().filter((one) => one.name === name).length === 1;
  const isPlain = /^\w/.test(name) && printable(name).trim() === name;
  return isUnique && isPlain && provider.nodeGroup(name)?.id === id ? name : id;
}
