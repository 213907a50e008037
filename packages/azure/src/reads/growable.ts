import { NodeGroupsError } from "@nodegroups/core";
import type { Call } from "@nodegroups/core/driver";
import { type AzureGroup, type Outline, withTemplate } from "../model/groups.js";
import type { Place, ResourceId } from "../model/ids.js";
import { mergeTags } from "../model/tags.js";
import type { VmTemplates } from "../templates/vm-templates.js";

function splitName(name: string): { resourceGroup: string | undefined; name: string } {
  const slash = name.indexOf("/");
  return {
    resourceGroup: slash < 0 ? undefined : name.slice(0, slash).toLowerCase(),
    name: name.slice(slash + 1),
  };
}

/**
 * Availability sets and standalone pools that have a VM template. Their tags, pool name and VM size
 * are on their VMs, so at size zero those come from the last VMs seen and from the template.
 */
export class GrowableGroups {
  readonly #templates: VmTemplates;
  readonly #lastSeen = new Map<string, AzureGroup>();

  constructor(templates: VmTemplates) {
    this.#templates = templates;
  }

  /** `build` makes the group, given an outline to use if it has no VM. */
  async complete(build: (whenEmpty?: Outline) => AzureGroup, call: Call): Promise<AzureGroup> {
    const plain = build();
    const last = this.#lastSeen.get(plain.key);
    const empty = plain.size === 0;
    let group = empty && last ? build(last) : plain;
    const [name] = this.#templates.namesFor(group);
    if (name === undefined) return group;
    // A function may have side effects, so it is called only if discovery depends on its tags.
    const needsTags = group.kind === "standalone" && group.discovered && !last;
    if (empty && (needsTags || !this.#templates.isFunction(name))) {
      try {
        const { tags, machine } = await this.#templates.outline(name, call);
        const byName = group.aliases.some((alias) => alias.toLowerCase() === name.toLowerCase());
        group = build({
          tags: mergeTags(tags, last?.tags ?? {}),
          machine: machine && { ...machine, location: machine.location ?? group.location },
          pool: byName ? group.pool : splitName(name).name,
        });
      } catch (error) {
        if (!(error instanceof NodeGroupsError)) throw error;
        return { ...group, unusable: { code: "invalid-template", reason: error.message } };
      }
    }
    this.#lastSeen.set(group.key, group);
    return withTemplate(group);
  }

  /**
   * The pools that have a template and no VM, given all the groups that were `found`. Unless the
   * search was `complete`, a template may be meant for a group that it missed.
   */
  emptyPools(
    places: readonly Place[],
    found: readonly AzureGroup[],
    complete: boolean,
  ): ResourceId[] {
    const namesOf = (groups: readonly AzureGroup[]): Set<string> =>
      new Set(groups.flatMap((group) => this.#templates.namesFor(group)));
    const keys = new Set(found.map(({ key }) => key));
    const ofSets = namesOf(found.filter(({ kind }) => kind !== "standalone"));
    const emptied: AzureGroup[] = [];
    for (const last of this.#lastSeen.values()) {
      if (keys.has(last.key)) continue;
      const isPool = last.kind === "standalone";
      if (isPool && [...namesOf([last])].some((name) => !ofSets.has(name))) emptied.push(last);
      else if (isPool || complete) this.#lastSeen.delete(last.key);
    }
    if (!complete) return emptied;
    const taken = namesOf([...found, ...emptied]);
    const unseen = this.#templates.names().flatMap((entry) => {
      const { resourceGroup, name } = splitName(entry);
      const place = places.find(
        (other) => !resourceGroup || other.resourceGroup.toLowerCase() === resourceGroup,
      );
      return place && name && !taken.has(entry) ? { ...place, name } : [];
    });
    return [...emptied, ...unseen];
  }
}
