import { NodeGroupsError } from "@nodegroups/core";
import { type Call, type Operation, printable, quote } from "@nodegroups/core/driver";
import type { Arm, Write } from "../arm/client.js";
import { setPath, vmPath } from "../arm/paths.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import type { VmId } from "../model/ids.js";
import { prepareAttachments, takeAlongSetting } from "./attachments.js";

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
  { vms, direct }: { readonly vms: readonly VmId[]; readonly direct: boolean | undefined },
  call: Call,
): Promise<Operation> {
  const arm = await context.session.arm(call);
  const settings = await context.session.settings(call);
  const force = settings.flag("forceDelete");
  if (group.growth === "size" && !direct) {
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
  const write: Write = { operation: "virtualMachines.delete", method: "delete", path: vmPath(vm) };
  if (direct) return sendDelete(arm, write, force, call);
  const { possible, wanted } = await takeAlongSetting(context, call);
  const left = await prepareAttachments(arm, vm, possible && wanted, call);
  const operation = await sendDelete(arm, write, force, call);
  if (left.length > 0) {
    const hint = possible && !wanted ? " Set deleteNicsAndOsDisk to have such ones go too." : "";
    call.logger.warn(
      { cloud: "azure", group: group.id, left },
      `Deleting VM ${quote(vm.name)} leaves these for you to delete: ${printable(left.join(", "))}.${hint}`,
    );
  }
  return operation;
}
