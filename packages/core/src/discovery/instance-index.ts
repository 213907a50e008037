import type { Group, Instance } from "../contract/provider.js";

interface Entry {
  readonly group: Group;
  readonly instance: Instance;
}

const LOWER_CASE = 0x20;

/**
 * A hash (FNV-1a) of the end of an id, which is the same in most of its spellings. A substring as
 * the key makes lookups twice as slow, since V8 compares substrings outside compiled code.
 */
function tailOf(id: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = Math.max(0, id.length - 48); at < id.length; at++) {
    hash = Math.imul(hash ^ (id.charCodeAt(at) | LOWER_CASE), 0x01000193);
  }
  return hash;
}

/** Every group's instances in one cloud. It makes no object for each, to keep a node under 1 kB. */
export class InstanceIndex {
  readonly #instances = new WeakMap<Group, ReadonlyMap<string, Instance>>();
  #groupByKey = new Map<string, Group>();
  #keyByTail = new Map<number, string>();
  #removed = 0;

  get(key: string): Entry | undefined {
    const group = this.#groupByKey.get(key);
    const instance = group && this.#instances.get(group)?.get(key);
    return instance && { group, instance };
  }

  /** The instance that a providerID probably names. Two ids may hash alike, so check it. */
  guess(providerID: string): Entry | undefined {
    const key = this.#keyByTail.get(tailOf(providerID));
    return key === undefined ? undefined : this.get(key);
  }

  /** Replaces the group's instances. It keeps `byKey`, which must not change afterwards. */
  set(group: Group, byKey: ReadonlyMap<string, Instance>): void {
    for (const [key, { id }] of this.#instances.get(group) ?? []) {
      this.#removed++;
      // The VM may have moved to another group.
      if (this.#groupByKey.get(key) !== group) continue;
      this.#groupByKey.delete(key);
      this.#keyByTail.delete(tailOf(id));
    }

    this.#instances.set(group, byKey);
    for (const [key, { id }] of byKey) {
      this.#groupByKey.set(key, group);
      this.#keyByTail.set(tailOf(id), key);
    }

    // A Map keeps room for its deleted entries, and ends up twice the size of a copy.
    if (this.#removed <= this.#groupByKey.size / 2) return;
    this.#groupByKey = new Map(this.#groupByKey);
    this.#keyByTail = new Map(this.#keyByTail);
    this.#removed = 0;
  }
}
