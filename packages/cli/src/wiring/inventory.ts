import { NodeGroupsError } from "@nodegroups/core";
import type { CloudDriver, InventoryDocument } from "@nodegroups/core/driver";
import { inputName, parseDocuments, readText } from "@nodegroups/core/input";
import { isRecord } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import { type Cloud, loadClouds } from "./clouds.js";

/** Drivers that answer from what the clouds' own CLIs printed. Neither loads its SDK. */
export async function inventoryClouds(
  { signal }: Context,
  paths: readonly string[],
  named: readonly Cloud[] | undefined,
): Promise<CloudDriver[]> {
  const exports: InventoryDocument[] = [];
  for (const path of new Set(paths)) {
    const name = inputName(path);
    for (const document of await parseDocuments(await readText(path, { signal }), name)) {
      if (!isEmptyList(document)) exports.push({ name, document });
    }
  }

  // The specs' clouds must be installed. A file may be another's, which then lists it as ignored.
  if (named) await loadClouds(named, loadReader);
  const readers = await loadClouds(undefined, loadReader);
  const stranger = exports.find(({ document }) => !readers.some((one) => one.recognises(document)));
  if (stranger) {
    const install = readers.length < 2 ? ", with that cloud's @nodegroups package installed" : "";
    throw new NodeGroupsError(
      "invalid-config",
      `${stranger.name} is not an export that --inventory knows. Give the whole JSON output of az vmss list, az vmss list-instances, az vm list, az vm availability-set list, oci ce node-pool list or get, or oci compute-management instance-pool list${install}.`,
    );
  }
  return readers.flatMap(({ cloud, recognises, inventory }) => {
    const own = exports.filter(({ document }) => recognises(document));
    return own.length > 0 || (named?.includes(cloud) ?? true) ? [inventory(own)] : [];
  });
}

interface Reader {
  readonly cloud: Cloud;
  recognises(document: unknown): boolean;
  inventory(exports: readonly InventoryDocument[]): CloudDriver;
}

async function loadReader(cloud: Cloud): Promise<Reader> {
  const { recognises, inventory } =
    cloud === "azure"
      ? await import("@nodegroups/azure/inventory")
      : await import("@nodegroups/oci/inventory");
  return { cloud, recognises, inventory };
}

/** Nothing in an empty list says whose it is. One that has a next page is its cloud's to report. */
function isEmptyList(document: unknown): boolean {
  const fields = isRecord(document) ? Object.entries(document).filter(([, value]) => value) : [];
  const [key = "", wrapped] = fields.length === 1 ? (fields[0] ?? []) : [];
  const list = ["value", "data", "items"].includes(key) ? wrapped : document;
  return Array.isArray(list) && list.length === 0;
}
