import { type CloudDriver, type InventoryDocument, OFFLINE } from "@nodegroups/core/driver";
import { claims, selectorOf } from "./discovery/spec.js";
import { collect } from "./inventory/collect.js";
import { type Entry, entriesOf, scopesOf } from "./inventory/snapshot.js";
import { type AzureGroup, requireSize } from "./model/groups.js";
import { identify } from "./model/ids.js";
import { toMembers } from "./model/members.js";
import { nodeTemplate } from "./templates/node.js";

export { recognises } from "./inventory/collect.js";

/** A read-only driver over parsed files. */
export function inventory(documents: readonly InventoryDocument[]): CloudDriver {
  const found = collect(documents);
  const files = documents.map(({ name }) => name);
  let entries: ReadonlyMap<string, Entry> = new Map();
  const driver: CloudDriver<AzureGroup> = {
    ...OFFLINE,
    cloud: "azure",
    claims,
    identify,
    async list(specs) {
      entries = entriesOf(found, selectorOf(specs));
      return scopesOf(files, found, entries);
    },
    async read(group) {
      requireSize(group);
      const vms = entries.get(group.key)?.vms;
      return { group, members: vms && toMembers(vms, group), launching: false };
    },
    template: (group) =>
      nodeTemplate(group, {
        inRegion: async () => found.skus,
        advice: "Add the output of az vm list-skus to the inventory.",
      }),
  };
  return driver;
}
