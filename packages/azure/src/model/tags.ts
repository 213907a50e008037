import { isRecord } from "@nodegroups/core/driver";

/** Azure compares tag names in any letter case, and values exactly. */
export type Tags = Readonly<Record<string, string>>;

/** The first that a VM has names its pool. New VMs get the last. */
export const DEFAULT_POOL_TAGS: readonly string[] = ["aks-managed-poolName", "poolName"];

export function tagsOf(value: unknown): Tags {
  if (!isRecord(value)) return {};
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, text]) =>
      // A template in YAML may hold `min: 0`.
      typeof text === "object" || text === undefined ? [] : [[name, String(text)]],
    ),
  );
}

export function tagValue(tags: Tags, name: string): string | undefined {
  if (Object.hasOwn(tags, name)) return tags[name];
  const wanted = name.toLowerCase();
  return Object.entries(tags).find(([other]) => other.toLowerCase() === wanted)?.[1];
}

export function poolOf(tags: Tags, poolTags: readonly string[]): string | undefined {
  return poolTags.map((name) => tagValue(tags, name)).find(Boolean);
}

/** Later ones win. */
export function mergeTags(...layers: readonly Tags[]): Tags {
  const entries = layers.flatMap((tags) => Object.entries(tags));
  return Object.fromEntries(
    new Map(entries.map((entry) => [entry[0].toLowerCase(), entry])).values(),
  );
}

export function withoutTags(tags: Tags, names: readonly string[]): Tags {
  const unwanted = names.map((name) => name.toLowerCase());
  return Object.fromEntries(
    Object.entries(tags).filter(([name]) => !unwanted.includes(name.toLowerCase())),
  );
}

/** The tags on which all agree. */
export function commonTags([first = {}, ...others]: readonly Tags[]): Tags {
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) =>
      others.every((tags) => tagValue(tags, name) === value),
    ),
  );
}
