import { createHash } from "node:crypto";
import { invalidConfig, isRecord, quote } from "@nodegroups/core/driver";
import { setArmId } from "../arm/paths.js";
import { type AzureGroup, nextVmTags } from "../model/groups.js";
import { at, type Json, listAt, textAt } from "../model/json.js";
import { poolOf, type Tags, tagsOf, withoutTags } from "../model/tags.js";
import type { VmBody } from "../options.js";
import { TEMPLATE_TAG } from "../templates/fingerprint.js";
import { isOwnDisk } from "./attachments.js";

const SUFFIX_LENGTH = 10;
const MOST_TAGS = 50;

/**
 * Also the computer's and the Node's name, by which the cloud controller finds the VM. Windows
 * allows 15 characters. The same token always gives the same name.
 */
export function vmName(group: AzureGroup, token: string, windows: boolean): string {
  const stem = (group.pool ?? group.name).toLowerCase().replace(/[^a-z0-9]+/g, "-");
  const suffix = createHash("sha256").update(token).digest("hex").slice(0, SUFFIX_LENGTH);
  return `${stem.slice(0, windows ? 4 : 40).replace(/^-|-$/g, "") || "vm"}-${suffix}`;
}

const recordsAt = (value: unknown, ...path: string[]): Json[] =>
  listAt(value, ...path).filter(isRecord);

function childOf(parent: Json, key: string): Json {
  const child = isRecord(parent[key]) ? parent[key] : {};
  parent[key] = child;
  return child;
}

/** A disk or NIC is a resource of its own, so two VMs cannot make one of the same name. */
function nameAfter(vm: string, resource: Json): void {
  const name = textAt(resource, "name");
  if (name && !name.includes(vm)) resource.name = `${vm}-${name}`.slice(0, 80);
}

const isAttached = (disk: Json): boolean => /^attach$/i.test(textAt(disk, "createOption") ?? "");

function ownDisks(properties: Json, { name: vm, deleteOptions }: NewVm): void {
  const storage = childOf(properties, "storageProfile");
  const osDisk = childOf(storage, "osDisk");
  osDisk.createOption ??= "FromImage";
  if (deleteOptions && !isAttached(osDisk)) osDisk.deleteOption = "Delete";
  const dataDisks = recordsAt(storage, "dataDisks");
  for (const disk of dataDisks) {
    const option = isOwnDisk(disk) ? (disk.deleteOption ?? "Delete") : "Detach";
    disk.deleteOption = deleteOptions ? option : undefined;
  }
  for (const disk of [osDisk, ...dataDisks].filter((one) => !isAttached(one))) {
    nameAfter(vm, disk);
    if (isRecord(disk.managedDisk)) delete disk.managedDisk.id;
  }
}

function ownNics(properties: Json, vm: string): void {
  const network = properties.networkProfile;
  if (!isRecord(network)) return;
  for (const nic of recordsAt(network, "networkInterfaces")) {
    childOf(nic, "properties").deleteOption ??= "Delete";
  }
  for (const nic of recordsAt(network, "networkInterfaceConfigurations")) {
    network.networkApiVersion ??= "2020-11-01";
    const addresses = recordsAt(nic, "properties", "ipConfigurations")
      .map((ip) => at(ip, "properties", "publicIPAddressConfiguration"))
      .filter(isRecord);
    for (const resource of [nic, ...addresses]) {
      nameAfter(vm, resource);
      childOf(resource, "properties").deleteOption = "Delete";
    }
  }
}

/** Whatever pool the template names, the VM is in this one. */
function tagsFor(group: AzureGroup, own: Tags, poolTags: readonly string[]): Tags {
  const { pool } = group;
  const merged = nextVmTags(group, own);
  if (!pool || poolOf(merged, poolTags) === pool) return merged;
  return { ...withoutTags(merged, poolTags), [poolTags.at(-1) as string]: pool };
}

function copyOf(template: VmBody, group: AzureGroup): Json {
  try {
    return JSON.parse(JSON.stringify(template));
  } catch {
    throw invalidConfig(`The VM template of ${quote(group.id)} is not plain JSON.`);
  }
}

export interface NewVm {
  readonly name: string;
  readonly poolTags: readonly string[];
  /** For a template and a group that have none. */
  readonly location: string | undefined;
  /** Whether the API version knows `deleteOption`. */
  readonly deleteOptions: boolean;
}

/** The template, made into one member of the group. Its subnets and pools stay as they are. */
export function vmBody(template: VmBody, group: AzureGroup, vm: NewVm): Json {
  const body = copyOf(template, group);
  const properties = childOf(body, "properties");
  // What a GET adds would be refused, or would put the VM in another group.
  for (const key of ["id", "name", "type", "etag", "managedBy", "resources"]) delete body[key];
  for (const key of ["vmId", "provisioningState", "instanceView", "timeCreated"]) {
    delete properties[key];
  }
  delete properties.virtualMachineScaleSet;
  delete properties.availabilitySet;

  body.location ??= group.location ?? vm.location;
  if (!body.location)
    throw invalidConfig(`The VM template of ${quote(group.id)} needs a location.`);
  body.tags = tagsFor(group, tagsOf(body.tags), vm.poolTags);
  if (group.kind === "availability-set") {
    if (listAt(body, "zones").length > 0) {
      throw invalidConfig(
        `The VM template of ${quote(group.id)} has zones, which an availability set rules out.`,
      );
    }
    properties.availabilitySet = { id: setArmId(group, "availabilitySets") };
  }
  if (isRecord(properties.osProfile)) properties.osProfile.computerName = vm.name;
  ownDisks(properties, vm);
  if (vm.deleteOptions) ownNics(properties, vm.name);
  return body;
}

/** Tags a body with its template's fingerprint, if it has one and Azure has room for a tag. */
export function stamped(body: Json, fingerprint: string | undefined): Json {
  const tags = withoutTags(tagsOf(body.tags), [TEMPLATE_TAG]);
  const fits = fingerprint && Object.keys(tags).length < MOST_TAGS;
  return { ...body, tags: fits ? { ...tags, [TEMPLATE_TAG]: fingerprint } : tags };
}

/** What an error must not repeat, should Azure quote the request. */
export function secretsOf(body: Json): string[] {
  const os = at(body, "properties", "osProfile");
  return [
    textAt(os, "customData"),
    textAt(os, "adminPassword"),
    textAt(body, "properties", "userData"),
    ...listAt(os, "windowsConfiguration", "additionalUnattendContent").map((entry) =>
      textAt(entry, "content"),
    ),
  ].filter((secret) => secret !== undefined);
}
