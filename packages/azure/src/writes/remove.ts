import { NodeGroupsError } from "@nodegroups/core";
import type { Call, Operation } from "@nodegroups/core/driver";
import { isRecord, quote } from "@nodegroups/core/internal";
import type { Arm, Write } from "../arm/client.js";
import { unless } from "../arm/errors.js";
import { setPath, vmPath } from "../arm/paths.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import type { VmId } from "../model/ids.js";
import { listAt, textAt } from "../model/json.js";

function dataDisksOf(vm: unknown): readonly unknown[] {
  return listAt(vm, "properties", "storageProfile", "dataDisks");
}

function goesWithVm(disk: unknown): boolean {
  return textAt(disk, "deleteOption")?.toLowerCase() === "delete";
}

/** A data disk may be a persistent volume, so one that would go with the VM is first unhooked. */
async function spareDataDisks(arm: Arm, vm: VmId, call: Call): Promise<void> {
  const path = vmPath(vm);
  const get = (): Promise<unknown> =>
    arm.get(call, { operation: "virtualMachines.get", path }).catch(unless("not-found"));
  const body = await get();
  if (!dataDisksOf(body).some(goesWithVm)) return;
  const dataDisks = dataDisksOf(body)
    .filter(isRecord)
    .map((disk) => ({ ...disk, deleteOption: "Detach" }));
  const etag = textAt(body, "etag");
  let cause = "";
  try {
    await arm.write(call, {
      operation: "virtualMachines.update",
      method: "patch",
      path,
      headers: etag ? { "if-match": etag } : undefined,
      body: { properties: { storageProfile: { dataDisks } } },
    });
  } catch (error) {
    // Its outcome is not the delete's, and the next read shows it.
    if (!(error instanceof NodeGroupsError) || error.code === "throttled") throw error;
    cause = ` ${error.message}`;
  }
  const doomed = dataDisksOf(await get()).find(goesWithVm);
  if (!doomed) return;
  throw new NodeGroupsError(
    "conflict",
    `VM ${quote(vm.name)} was not deleted, because data disk ${quote(textAt(doomed, "name") ?? "")} would go with it. Set the disk's deleteOption to Detach.${cause}`,
  );
}

/** Isolated sizes and dedicated hosts refuse a forced delete. */
async function sendDelete(arm: Arm, write: Write, force: boolean, call: Call): Promise<Operation> {
  if (force) {
    try {
      return await arm.write(call, { ...write, query: { forceDeletion: "true" } });
    } catch (error) {
      const refused = error instanceof NodeGroupsError && error.code !== "throttled";
      if (!refused || error.cloudCode !== "OperationNotAllowed") throw error;
    }
  }
  return arm.write(call, write);
}

export async function removeVms(
  context: Context,
  group: AzureGroup,
  vms: readonly VmId[],
  call: Call,
): Promise<Operation> {
  const arm = await context.session.arm(call);
  const force = (await context.session.settings(call)).flag("forceDelete");
  if (group.growth === "size") {
    const write: Write = {
      operation: "virtualMachineScaleSets.deleteInstances",
      method: "post",
      path: `${setPath(group, "virtualMachineScaleSets")}/delete`,
      body: { instanceIds: vms.map(({ name }) => name) },
    };
    return sendDelete(arm, write, force, call);
  }
  const [vm, another] = vms;
  if (!vm || another) {
    throw new NodeGroupsError("invalid-argument", "VMs outside a scale set go one at a time.");
  }
  await spareDataDisks(arm, vm, call);
  const write: Write = { operation: "virtualMachines.delete", method: "delete", path: vmPath(vm) };
  return sendDelete(arm, write, force, call);
}
