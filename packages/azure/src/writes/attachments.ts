import { NodeGroupsError } from "@nodegroups/core";
import { type Call, cloudFailure, isRecord, quote } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { unless, unreadable } from "../arm/errors.js";
import { vmPath } from "../arm/paths.js";
import { ATTACHMENTS_VERSION } from "../arm/versions.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import type { VmId } from "../model/ids.js";
import { at, type Json, listAt, textAt } from "../model/json.js";
import { toVm } from "../model/resources.js";

// What goes with a VM outside a scale set is decided by the `deleteOption` of each NIC and disk.

function goesWithVm(part: unknown): boolean {
  return textAt(part, "deleteOption")?.toLowerCase() === "delete";
}

/** The VM made this data disk for itself. A persistent volume is attached, and so never is one. */
export function isOwnDisk(disk: unknown): boolean {
  return /^(empty|fromimage|copy|restore)$/i.test(textAt(disk, "createOption") ?? "");
}

/** It may be a persistent volume, and deleting the VM would delete it. */
const isAtRisk = (disk: unknown): boolean => goesWithVm(disk) && !isOwnDisk(disk);

const dataDisksOf = (vm: unknown): Json[] =>
  listAt(vm, "properties", "storageProfile", "dataDisks").filter(isRecord);

const nicsOf = (vm: unknown): Json[] =>
  listAt(vm, "properties", "networkProfile", "networkInterfaces").filter(isRecord);

function diskId(disk: unknown): string | undefined {
  return textAt(disk, "managedDisk", "id") ?? textAt(disk, "vhd", "uri");
}

function stayingOsDisk(vm: unknown): string | undefined {
  const disk = at(vm, "properties", "storageProfile", "osDisk");
  if (goesWithVm(disk) || at(disk, "diffDiskSettings")) return undefined;
  return diskId(disk);
}

function stayingNics(vm: unknown): string[] {
  const staying = nicsOf(vm).filter((nic) => !goesWithVm(nic.properties));
  return staying.flatMap((nic) => textAt(nic, "id") ?? []);
}

/** The `properties` to patch, if any. */
function changesFor(vm: unknown, takeAlong: boolean): Json | undefined {
  const dataDisks = dataDisksOf(vm).some(isAtRisk)
    ? dataDisksOf(vm).map((disk) => (isAtRisk(disk) ? { ...disk, deleteOption: "Detach" } : disk))
    : undefined;
  const osDisk = takeAlong && stayingOsDisk(vm) ? { deleteOption: "Delete" } : undefined;
  const networkInterfaces = nicsOf(vm).map(({ id, properties }) => ({
    id,
    properties: { ...(properties as Json | undefined), deleteOption: "Delete" },
  }));
  const networkProfile =
    takeAlong && stayingNics(vm).length > 0 ? { networkInterfaces } : undefined;
  const storageProfile = dataDisks || osDisk ? { dataDisks, osDisk } : undefined;
  return storageProfile || networkProfile ? { storageProfile, networkProfile } : undefined;
}

async function getVm(arm: Arm, vm: VmId, call: Call): Promise<unknown> {
  const operation = "virtualMachines.get";
  const body = await arm.get(call, { operation, path: vmPath(vm) }).catch(unless("not-found"));
  if (body !== undefined && !toVm(body)) throw unreadable(operation);
  return body;
}

/** Whether a plain VM's NICs and OS disk can be deleted with it, and whether that is wanted. */
export async function takeAlongSetting(
  context: Context,
  call: Call,
): Promise<{ possible: boolean; wanted: boolean }> {
  const arm = await context.session.arm(call);
  const settings = await context.session.settings(call);
  return {
    possible: arm.apiVersion >= ATTACHMENTS_VERSION,
    wanted: context.deleteNicsAndOsDisk ?? settings.flag("deleteNicsAndOsDisk"),
  };
}

/** The ids of the NICs and disks that will outlast the VM's delete. */
export async function leftBehind(
  context: Context,
  group: AzureGroup,
  vm: VmId,
  call: Call,
): Promise<string[]> {
  // A Uniform instance's own NICs and disks always go with it.
  if (vm.scaleSet !== undefined) return [];
  const body = await getVm(await context.session.arm(call), vm, call);
  // A Flexible set deletes its VMs as they are. Any other goes through `prepareAttachments`.
  const prepared = group.growth !== "size";
  const { possible, wanted } = await takeAlongSetting(context, call);
  const own = prepared && possible && wanted ? [] : [...stayingNics(body), stayingOsDisk(body)];
  const data = dataDisksOf(body).filter(
    (disk) => !goesWithVm(disk) || (prepared && isAtRisk(disk)),
  );
  return [...own, ...data.map(diskId)].filter((id) => id !== undefined);
}

/**
 * Sets each attached data disk to stay, since it may be a persistent volume. With `takeAlong`, sets
 * the NICs and the OS disk to go. Returns the ids of those that will stay.
 */
export async function prepareAttachments(
  arm: Arm,
  vm: VmId,
  takeAlong: boolean,
  call: Call,
): Promise<string[]> {
  let body = await getVm(arm, vm, call);
  const properties = changesFor(body, takeAlong);
  let cause = "";
  if (properties) {
    const etag = textAt(body, "etag");
    try {
      await arm.write(call, {
        operation: "virtualMachines.update",
        method: "patch",
        path: vmPath(vm),
        headers: etag ? { "if-match": etag } : undefined,
        body: { properties },
      });
    } catch (error) {
      // Its outcome is not the delete's, and the next read shows it.
      const { code, message } = cloudFailure(error);
      if (code === "throttled") throw error;
      cause = ` ${message}`;
    }
    body = await getVm(arm, vm, call);
  }
  const atRisk = dataDisksOf(body).find(isAtRisk);
  if (!atRisk) return [...stayingNics(body), stayingOsDisk(body) ?? []].flat();
  throw new NodeGroupsError(
    "conflict",
    `VM ${quote(vm.name)} was not deleted, because data disk ${quote(textAt(atRisk, "name") ?? "")} would go with it. Set the disk's deleteOption to Detach.${cause}`,
  );
}
