import type { V1NodeLike } from "../contract/provider.js";

/** The names, in lower case, that would show this Node to be running on a VM of that name. */
export function hostNames({ metadata }: V1NodeLike): string[] {
  const { name = "", labels } = metadata ?? {};
  const names = [name, name.split(".")[0], labels?.["kubernetes.io/hostname"]];
  return names.flatMap((host) => host?.toLowerCase() || []);
}
