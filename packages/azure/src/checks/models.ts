import type { Call } from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import { placeKey } from "../model/ids.js";
import { at, propertiesOf, textAt } from "../model/json.js";
import { toScaleSet } from "../model/resources.js";
import { listAll } from "../reads/candidates.js";
import { type Link, linksOf } from "./links.js";
import { previewVm } from "./vm-template.js";

/** What the checks need of a scale set or a VM template, and a refresh does not keep. */
export interface Model {
  readonly links: readonly Link[];
  readonly overprovisions: boolean;
  readonly deallocates: boolean;
}

/** Deallocating is Azure's default for an evicted spot VM. */
export function deallocates(profile: unknown): boolean {
  const spot = /^(spot|low)$/i.test(textAt(profile, "priority") ?? "");
  return spot && textAt(profile, "evictionPolicy")?.toLowerCase() !== "delete";
}

function toSetModel(body: unknown): (Model & { readonly key: string }) | undefined {
  const set = toScaleSet(body);
  const properties = propertiesOf(body);
  return (
    set && {
      key: set.key,
      links: linksOf(body),
      overprovisions: set.overprovision,
      deallocates: deallocates(at(properties, "virtualMachineProfile")),
    }
  );
}

/** For one run of the checks. It lists each resource group's scale sets once. */
export class Models {
  readonly #context: Context;
  readonly #sets = new Map<string, Promise<readonly (Model & { readonly key: string })[]>>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Undefined for a group that launches nothing. */
  async of(group: AzureGroup, call: Call): Promise<Model | undefined> {
    if (group.growth === "none") return undefined;
    if (group.growth === "create") {
      const body = await previewVm(this.#context, group, call);
      return {
        links: linksOf(body),
        overprovisions: false,
        deallocates: deallocates(body.properties),
      };
    }
    const sets =
      this.#sets.get(placeKey(group)) ??
      this.#context.session
        .arm(call)
        .then((arm) => listAll(arm, call, group, "virtualMachineScaleSets", toSetModel));
    this.#sets.set(placeKey(group), sets);
    return (await sets).find(({ key }) => key === group.key);
  }
}
