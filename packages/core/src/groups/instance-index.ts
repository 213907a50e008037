import type { Group, Instance } from "../contract/provider.js";

interface Entry {
  readonly group: Group;
  readonly instance: Instance;
}

/** The end of an id is quick to hash, and the same in most of its spellings. */
function tailOf(id: string): string {
  return id.slice(-48).toLowerCase();
}

/** Every group's instances in one cloud. */
export class InstanceIndex {
  #byKey = new Map<string, Entry>();
  #byTail = new Map<string, Entry>();
  readonly #held = new WeakMap<Group, { keys: string[]; instances: Instance[] }>();
  #removed = 0;

  get(key: string): Entry | undefined {
    return this.#byKey.get(key);
  }

  /** The instance that a providerID probably names. Two ids may end alike, so check it. */
  guess(providerID: string): Entry | undefined {
    return this.#byTail.get(tailOf(providerID));
  }

  /** Replaces the group's instances. */
  set(group: Group, byKey: ReadonlyMap<string, Instance>): void {
    const { keys = [], instances = [] } = this.#held.get(group) ?? {};
    const remove = (from: Map<string, Entry>, name: string): void => {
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
