import { NodeGroupsError } from "@nodegroups/core";
import { Cache, type Call, invalidConfig, quote } from "@nodegroups/core/driver";
import type { AzureGroup, Outline } from "../model/groups.js";
import { parseSetId, setKey } from "../model/ids.js";
import { textAt } from "../model/json.js";
import { vmMachine } from "../model/machine.js";
import { tagsOf } from "../model/tags.js";
import { checkVmBody, type VmBody, type VmTemplate } from "../options.js";
import { fingerprintOf } from "./fingerprint.js";

const OUTLINE_TTL_MS = 3_600_000;

/** The name with which a template function is called when no VM will be made from the result. */
export const PREVIEW_NAME = "template-preview";

/** The `vmTemplates` option. The bodies hold secrets, so they stay in here. */
export class VmTemplates {
  readonly #templates: ReadonlyMap<string, VmTemplate>;
  readonly #outlines = new Cache<Outline>(OUTLINE_TTL_MS);

  constructor(templates: Readonly<Record<string, VmTemplate>> = {}) {
    this.#templates = new Map(Object.entries(templates));
  }

  names(): string[] {
    return [...this.#templates.keys()];
  }

  isFunction(name: string): boolean {
    return typeof this.#templates.get(name) === "function";
  }

  /** A function has none, since it may give each VM a token or an address of its own. */
  fingerprint(name: string): string | undefined {
    return this.isFunction(name) ? undefined : fingerprintOf(this.#templates.get(name));
  }

  /**
   * The entries that name this group, best first. An empty availability set has lost its VMs' pool
   * tag, so there a body's own reference to the set counts too.
   */
  namesFor(group: AzureGroup): string[] {
    const aliases = group.aliases.map((alias) => alias.toLowerCase());
    const rank = (name: string): number =>
      (name.includes("/") ? 0 : 2) + (group.aliases.includes(name) ? 0 : 1);
    const named = this.names().filter((name) => aliases.includes(name.toLowerCase()));
    if (named.length > 0 || group.size > 0) return named.sort((a, b) => rank(a) - rank(b));
    return this.names().filter((name) => this.#setKeyIn(name) === group.key);
  }

  async body(name: string, vmName: string, call: Call): Promise<VmBody> {
    const template = this.#templates.get(name);
    if (typeof template !== "function") return checkVmBody(template, name);
    const run = async (): Promise<VmBody> => {
      try {
        return checkVmBody(await template(vmName), name);
      } catch (error) {
        if (error instanceof NodeGroupsError) throw error;
        const kind = error instanceof Error ? error.name : typeof error;
        throw invalidConfig(
          `The function of VM template ${quote(name)} threw (${kind}). Its message could hold a secret, so log it there.`,
        );
      }
    };
    // As a request, it gets a time limit and can be cancelled.
    return call.read("vmTemplates.call", run, { retry: false });
  }

  outline(name: string, call: Call): Promise<Outline> {
    return this.#outlines.get(name, async () => {
      const body = await this.body(name, PREVIEW_NAME, call);
      return { tags: tagsOf(body.tags), machine: vmMachine(body) };
    });
  }

  #setKeyIn(name: string): string | undefined {
    const reference = textAt(this.#templates.get(name), "properties", "availabilitySet", "id");
    const set = reference ? parseSetId(reference) : undefined;
    return set && setKey(set, set.type, set.name);
  }
}
