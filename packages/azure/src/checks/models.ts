import type { Call } from "@nodegroups/core/driver";
import type { Context } from "../context.js";
import { type Automation, automationOf } from "../model/automation.js";
import type { AzureGroup } from "../model/groups.js";
import { placeKey } from "../model/ids.js";
import { at, listAt, propertiesOf, textAt } from "../model/json.js";
import { toScaleSet } from "../model/resources.js";
import { listAll } from "../reads/candidates.js";
import { type Link, linksOf } from "./links.js";
import { previewVm } from "./vm-template.js";

/** What the checks need of a scale set or a VM template, and a refresh does not keep. */
export interface Model {
  readonly links: readonly Link[];
  readonly automation: readonly Automation[];
  readonly deallocates: boolean;
  /** What each VM creates and its delete leaves behind. */
  readonly leaves: readonly string[];
  readonly singlePlacementGroup: boolean;
}

/** Deallocating is Azure's default for an evicted spot VM. */
export function deallocates(profile: unknown): boolean {
  const spot = /^(spot|low)$/i.test(textAt(profile, "priority") ?? "");
  return spot && textAt(profile, "evictionPolicy")?.toLowerCase() !== "delete";
}

function leftBehind(profile: unknown): string[] {
  const stays = (part: unknown): boolean =>
    /^detach$/i.test(textAt(part, "deleteOption") ?? "") &&
    !/^attach$/i.test(textAt(part, "createOption") ?? "");
  const parts = {
    "OS disk": [at(profile, "storageProfile", "osDisk")],
    "data disks": listAt(profile, "storageProfile", "dataDisks"),
    NICs: listAt(profile, "networkProfile", "networkInterfaceConfigurations").map(propertiesOf),
  };
  return Object.entries(parts).flatMap(([name, all]) => (all.some(stays) ? name : []));
}

function toModel(body: unknown): Model {
  const properties = propertiesOf(body);
  const profile = at(properties, "virtualMachineProfile") ?? properties;
  return {
    links: linksOf(body),
    automation: automationOf(body),
    deallocates: deallocates(profile),
    leaves: leftBehind(profile),
    singlePlacementGroup: at(properties, "singlePlacementGroup") === true,
  };
}

function toSetModel(body: unknown): (Model & { readonly key: string }) | undefined {
  const set = toScaleSet(body);
  return set && { key: set.key, ...toModel(body) };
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
    if (group.growth === "create") return toModel(await previewVm(this.#context, group, call));
    const sets =
      this.#sets.get(placeKey(group)) ??
      this.#context.session
        .arm(call)
        .then((arm) => listAll(arm, call, group, "virtualMachineScaleSets", toSetModel));
    this.#sets.set(placeKey(group), sets);
    return (await sets).find(({ key }) => key === group.key);
  }
}
