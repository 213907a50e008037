import { NodeGroupsError } from "@nodegroups/core";
import type { Call } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { unless } from "../arm/errors.js";
import { typeOf, vmPath } from "../arm/paths.js";
import type { VmId } from "../model/ids.js";
import { toView, toVm, type View, type Vm } from "../model/resources.js";
import { statusList } from "./member-lists.js";

export async function readView(arm: Arm, call: Call, vm: VmId): Promise<View | undefined> {
  const request = { operation: `${typeOf(vm)}.instanceView`, path: `${vmPath(vm)}/instanceView` };
  return toView(await arm.get(call, request));
}

/**
 * The only list with the power state of loose VMs covers the whole subscription, which a role on
 * one resource group may not read. Then it is empty, and each VM is asked.
 */
export async function listViews(
  arm: Arm,
  call: Call,
  subscription: string,
): Promise<ReadonlyMap<string, View | undefined>> {
  try {
    const vms = await arm.list(call, statusList(subscription), (body) => toVm(body) ?? null);
    return new Map(vms.flatMap((vm) => (vm ? [[vm.key, vm.view]] : [])));
  } catch (error) {
    if (error instanceof NodeGroupsError && error.code !== "throttled") return new Map();
    throw error;
  }
}

/** Asks each VM that a list gave no instance view for, where `matters` says it is worth a call. */
export function withViews(
  arm: Arm,
  call: Call,
  vms: readonly Vm[],
  matters: (vm: Vm) => boolean,
): Promise<readonly Vm[]> | readonly Vm[] {
  const lacking = (vm: Vm): boolean => !vm.view && matters(vm);
  if (!vms.some(lacking)) return vms;
  return Promise.all(
    vms.map(async (vm) => {
      if (!lacking(vm)) return vm;
      const view = await readView(arm, call, vm.id).catch(unless("not-found", "permission-denied"));
      return { ...vm, view };
    }),
  );
}
