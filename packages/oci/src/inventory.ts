/**
 * Reads what OCI's API or CLI printed, with no credentials and no SDK.
 * Unstable: outside the compatibility promise.
 * @module
 */
import { NodeGroupsError, type NodeTemplate } from "@nodegroups/core";
import {
  type CloudDriver,
  cloudFailure,
  type InventoryDocument,
  OFFLINE,
  type Reading,
  type Scope,
} from "@nodegroups/core/driver";
import { identify } from "./ids/identify.js";
import { Catalogue } from "./inventory/catalogue.js";
import { type Export, isShape, readExport } from "./inventory/documents.js";
import type { OciGroup } from "./pools/group.js";
import { claims, type Selector, selectorsOf } from "./specs/parse.js";
import { placedBy } from "./templates/blueprint.js";
import { poolTemplate, type ShapeLookup } from "./templates/template.js";

export { recognises } from "./inventory/documents.js";

/** A read-only driver over parsed files. */
export function inventory(documents: readonly InventoryDocument[]): CloudDriver {
  const exports = documents.map(({ name, document }) => readExport(name, document));
  const catalogue = new Catalogue(exports);

  const driver: CloudDriver<OciGroup> = {
    ...OFFLINE,
    cloud: "oci",
    claims,
    identify,
    list: async (specs) => exports.flatMap((from) => scopeOf(from, catalogue, selectorsOf(specs))),
    read: async (group, { specs }) =>
      catalogue.read(catalogue.get(group.id) ?? {}, selectorsOf(specs)),
    // The exports lack the pool's configuration.
    isSpot: () => undefined,
    template: (group) => template(group, catalogue, exports),
  };
  return driver;
}

function scopeOf(from: Export, catalogue: Catalogue, selectors: Selector[]): Scope<OciGroup>[] {
  const scope = from.name;
  const readings: Reading<OciGroup>[] = [];
  let error: NodeGroupsError | undefined;
  for (const pool of catalogue.poolsOf(from)) {
    try {
      readings.push(catalogue.read(pool, selectors));
    } catch (thrown) {
      error ??= cloudFailure(thrown);
    }
  }
  if (from.truncated) {
    const message = `${scope} is incomplete: it has opc-next-page. Export it again with --all.`;
    error ??= new NodeGroupsError("unavailable", message);
  }
  if (readings.length === 0 && from.resources.length > 0 && !error) return [];
  const vms = readings.flatMap(({ group, members = [] }) =>
    members.map(({ key }) => [key, { groupKey: group.key }] as const),
  );
  return [{ scope, groups: readings.map(({ group }) => group), vms: new Map(vms), error }];
}

async function template(
  group: OciGroup,
  catalogue: Catalogue,
  exports: readonly Export[],
): Promise<NodeTemplate> {
  const lacks = (what: string, command: string): NodeGroupsError =>
    new NodeGroupsError(
      "unsupported",
      `The inventory lacks ${what}. Add the output of \`oci ${command}\`.`,
    );
  const lookUp: ShapeLookup = async (name) => {
    const resources = exports.flatMap((from) => from.resources);
    const shape = resources.find((resource) => isShape(resource) && resource.shape === name);
    if (!shape) throw lacks(`the shape ${name}`, "compute shape list --all");
    return { ...shape, shape: name };
  };
  if (group.kind === "node-pool") {
    return poolTemplate(group, { ...group.blueprint, bootstrap: group.bootstrap }, lookUp);
  }
  const blueprint = catalogue.blueprint(group.configurationId);
  if (!blueprint) {
    throw lacks(`${group.configurationId}`, "compute-management instance-configuration get");
  }
  return poolTemplate(group, placedBy(catalogue.get(group.id) ?? {}, blueprint), lookUp);
}
