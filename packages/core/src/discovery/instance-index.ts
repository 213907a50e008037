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

/** Every group's instances in one cloud. */
export class InstanceIndex {
  #byKey = new Map<string, Entry>();
  #byTail = new Map<number, Entry>();
  readonly #held = new WeakMap<Group, { keys: string[]; instances: Instance[] }>();
  #removed = 0;

  get(key: string): Entry | undefined {
    return this.#byKey.get(key);
  }

  /** The instance that a providerID probably names. Two ids may hash alike, so check it. */
  guess(providerID: string): Entry | undefined {
    return this.#byTail.get(tailOf(providerID));
  }

  /** Replaces the group's instances. */
  set(group: Group, byKey: ReadonlyMap<string, Instance>): void {
    const { keys = [], instances = [] } = this.#held.get(group) ?? {};
    const remove = <K>(from: Map<K, Entry>, name: K): void => {
      if (from.get(name)?.group === group) from.delete(name);
    };
    for (const key of keys) remove(this.#byKey, key);
    for (const { id } of instances) remove(this.#byTail, tailOf(id));

    this.#held.set(group, { keys: [...byKey.keys()], instances: [...byKey.values()] });
    for (const [key, instance] of byKey) {
      const entry = { group, instance };
      this.#byKey.set(key, entry);
      this.#byTail.set(tailOf(instance.id), entry);
    }

    // A Map keeps room for its deleted entries, and ends up twice the size of a copy.
    this.#removed += keys.length;
    if (this.#removed <= this.#byKey.size / 2) return;
    this.#byKey = new Map(this.#byKey);
    this.#byTail = new Map(this.#byTail);
    this.#removed = 0;
  }
}
