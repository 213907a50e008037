import type { NodeGroupProvider } from "@nodegroups/core";

/** A command in backticks is matched too, so that the ids in it are left alone. */
const LONG_ID = /`[^`]*`|(?:\bazure:\/\/|\bocid\d\.)[^\s,]*\w/g;

/** Calls groups and VMs by their names in place of their ids. */
export class ShortNames {
  #provider: NodeGroupProvider | undefined;
  /** By id. It also remembers the VMs that have since gone. */
  readonly #names = new Map<string, string>();
  /** By name, the ids that have it. */
  readonly #owners = new Map<string, number>();

  useProvider(provider: NodeGroupProvider): void {
    this.#provider = provider;
  }

  /** An id stays if its name is unknown, or is also another's. */
  shorten(text: string): string {
    if (text.match(LONG_ID)?.some((id) => !this.#names.has(id))) this.#learn();
    return text.replace(LONG_ID, (id) => {
      const name = this.#names.get(id);
      return name && this.#owners.get(name) === 1 ? name : id;
    });
  }

  #learn(): void {
    for (const group of this.#provider?.nodeGroups() ?? []) {
      for (const { id, name } of [group, ...group.instances()]) {
        if (!name || this.#names.has(id)) continue;
        this.#names.set(id, name);
        this.#owners.set(name, (this.#owners.get(name) ?? 0) + 1);
      }
    }
  }
}

/** As OCI's console shows an OCID. The commands and the JSON have it whole. */
export function shortenOcids(text: string): string {
  return text.replace(/\b(ocid1\.\w+)\.[\w.-]{20,}(\w{6})/g, "$1…$2");
}
