import type { DriverGroup, Exclusion, Match, NamedSpec, Spec } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { isMatch } from "../contract/names.js";
import { nearest, quote } from "../parse/text.js";

export interface Selection {
  /** By group key. */
  readonly verdicts: ReadonlyMap<string, Match | Exclusion>;
  readonly problems: readonly { readonly scope: string; readonly error: NodeGroupsError }[];
}

/**
 * Decides which candidates are groups. Where two fit one name or share an id, neither is, unless
 * one is a group already: a newcomer must not take a working group away.
 */
export function select(
  candidates: readonly DriverGroup[],
  specs: readonly Spec[],
  known: { readonly complete: boolean; readonly isGroup: (key: string) => boolean },
): Selection {
  const named = specs.filter((spec): spec is NamedSpec => spec.type === "nodes");
  const unnamed: Exclusion = {
    code: "not-selected",
    reason: named.length > 0 ? "no --nodes spec names it" : "no spec selects it",
  };
  const verdicts = new Map<string, Match | Exclusion>();
  const problems: Selection["problems"][number][] = [];
  for (const group of candidates) {
    const discovered = named.length > 0 ? undefined : group.discovered;
    verdicts.set(group.key, group.unusable ?? discovered ?? unnamed);
  }

  const soleOwner = (name: string, rivals: readonly DriverGroup[]): DriverGroup | undefined => {
    if (rivals.length < 2) return rivals[0];
    const owner = rivals.find(({ key }) => known.isGroup(key));
    const list = rivals.map(({ id, kind }) => `${kind} ${id}`).join(" and ");
    const reason = `${quote(name)} fits ${list}`;
    for (const { key } of rivals) {
      if (key !== owner?.key) verdicts.set(key, { code: "ambiguous-name", reason });
    }
    const message = `${reason}. Use the id of the one you mean, or rename one.`;
    problems.push({ scope: name, error: new NodeGroupsError("conflict", message) });
    return owner;
  };

  const byName = indexBy(candidates, (group) => [group.id, ...group.aliases]);
  for (const { name, min, max, text } of named) {
    const fits = byName.get(name.toLowerCase()) ?? [];
    const usable = fits.filter((group) => !group.unusable);
    const owner = soleOwner(name, usable);
    if (owner) verdicts.set(owner.key, { min, max, matchedBy: text, boundsFrom: "spec" });
    if (usable.length === 0 && (known.complete || fits.length > 0)) {
      problems.push({ scope: name, error: notFound(name, fits[0], candidates) });
    }
  }
  const matched = candidates.filter(({ key }) => isMatch(verdicts.get(key)));
  for (const [id, rivals] of indexBy(matched, (group) => [group.id])) soleOwner(id, rivals);
  return { verdicts, problems };
}

function indexBy(
  groups: readonly DriverGroup[],
  names: (group: DriverGroup) => readonly string[],
): Map<string, DriverGroup[]> {
  const index = new Map<string, DriverGroup[]>();
  for (const group of groups) {
    for (const name of new Set(names(group).map((one) => one.toLowerCase()))) {
      index.set(name, [...(index.get(name) ?? []), group]);
    }
  }
  return index;
}

function notFound(
  name: string,
  unusable: DriverGroup | undefined,
  candidates: readonly DriverGroup[],
): NodeGroupsError {
  if (unusable) {
    const message = `${quote(name)} cannot be a group: ${unusable.unusable?.reason}.`;
    return new NodeGroupsError("not-found", message);
  }
  const meant = nearest(
    name,
    candidates.map(({ id }) => id),
  );
  return new NodeGroupsError(
    "not-found",
    `No group is named ${quote(name)}. Check the name and where was searched` +
      (meant ? `; the nearest is ${quote(meant)}.` : "."),
  );
}
