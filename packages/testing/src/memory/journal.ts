import type { Journal } from "@nodegroups/core";

/** A journal that lasts as long as the object. Give one to each provider of a test to share it. */
export function memoryJournal(): Journal {
  const records = new Map<string, string>();
  return {
    load: async (name) => records.get(name),
    list: async () => [...records.keys()],
    async save(name, text, previous) {
      if (records.get(name) !== previous) return false;
      records.set(name, text);
      return true;
    },
  };
}
