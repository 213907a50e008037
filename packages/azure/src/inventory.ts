/**
 * Reads what `az` or Azure Resource Manager printed, with no credentials and no SDK.
 * @module
 */
import { NodeGroupsError } from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import { claims, selectorOf } from "./discovery/spec.js";
import { collect, type InventoryDocument } from "./exports/collect.js";
import { type Entry, entriesOf, scopesOf } from "./exports/snapshot.js";
import { type AzureGroup, requireSize } from "./model/groups.js";
import { identify } from "./model/ids.js";
import { toMember } from "./model/members.js";
import { nodeTemplate } from "./templates/node.js";

export { recognises } from "./exports/collect.js";

async function refuseWrite(): Promise<never> {
  throw new NodeGroupsError("read-only", "An inventory is a file, and cannot be scaled.");
}

/** A read-only driver over parsed files. */
export function inventory(documents: readonly InventoryDocument[]): CloudDriver {
  const found = collect(documents);
  const files = documents.map(({ name }) => name);
  let entries: ReadonlyMap<string, Entry> = new Map();
  const driver: CloudDriver<AzureGroup> = {
    cloud: "azure",
    offline: true,
    claims,
    identify,
    async list(specs) {
      entries = entriesOf(found, selectorOf(specs));
      return scopesOf(files, found, entries);
    },
    async read(group) {
      requireSize(group);
      const members = entries.get(group.key)?.vms?.map((vm) => toMember(vm, group));
      return { group, members, launching: false };
    },
    template: (group) =>
      nodeTemplate(group, {
        inRegion: async () => found.skus,
        advice: "Add the output of az vm list-skus to the inventory.",
      }),
    async status() {
      throw new NodeGroupsError("unsupported", "An inventory cannot tell a VM's present state.");
    },
    setSize: refuseWrite,
    remove: refuseWrite,
    powerOff: refuseWrite,
  };
  return driver;
}
