import type { Call } from "@nodegroups/core/driver";
import pLimit from "p-limit";
import type { Arm } from "../arm/client.js";
import type { Context } from "../context.js";
import type { AzureGroup } from "../model/groups.js";
import type { ResourceId } from "../model/ids.js";
import { distinct, type ListedVm, toListedVm, toVm, type Vm } from "../model/resources.js";
import { shownList, vmsOf } from "./member-lists.js";

/** Half the default concurrency, so that the pages of a long list do not queue behind them. */
const PARALLEL_AHEAD = 8;

/** A Flexible set's VMs, without their power state. */
export async function listModels(arm: Arm, call: Call, set: ResourceId): Promise<ListedVm[]> {
  return distinct(await arm.list(call, vmsOf(set), toListedVm));
}

function listShown(arm: Arm, call: Call, set: ResourceId): Promise<Vm[]> {
  return arm.list(call, shownList(set), toVm);
}

/** Lists the sets' power states for this refresh's reads, until `slow` ends or a list fails. */
export async function readAhead(
  context: Context,
  call: Call,
  sets: readonly AzureGroup[],
  slow: Promise<unknown>,
): Promise<void> {
  let stopped = false;
  const stop = (): void => {
    stopped = true;
  };
  slow.then(stop, stop);
  await pLimit(PARALLEL_AHEAD).map(sets, async (set) => {
    if (stopped) return;
    const list = context.session.arm(call).then((arm) => listShown(arm, call, set));
    context.shared(call).ahead.set(set.key, list);
    await list.catch(stop);
  });
}

/**
 * The list with power states may lack the rest of each VM, such as what tells it from an earlier
 * one of its name. That comes from `known`, or else from a second list. A VM in either is a member.
 */
export async function flexibleVms(
  arm: Arm,
  call: Call,
  set: ResourceId,
  known: readonly Vm[] | undefined,
  ahead: Promise<Vm[]> | undefined,
): Promise<Vm[]> {
  const shown = await (ahead ?? listShown(arm, call, set));
  const isWhole = shown.length > 0 && shown.every((vm) => vm.uid && vm.computerName);
  const models = known ?? (isWhole ? [] : await arm.list(call, vmsOf(set), toVm));
  const merged = new Map<string, Vm>(models.map((vm) => [vm.key, vm]));
  for (const vm of shown) {
    const model = merged.get(vm.key) ?? vm;
    merged.set(vm.key, {
      // Spelled out, since a spread would give each VM a hidden class of its own.
      key: model.key,
      id: model.id,
      uid: vm.uid ?? model.uid,
      etag: model.etag,
      computerName: model.computerName,
      createdAt: model.createdAt,
      size: vm.size ?? model.size,
      zone: model.zone,
      // A state and its power state are judged together, so both come from one reply.
      provisioning: vm.provisioning ?? model.provisioning,
      view: vm.view,
    });
  }
  return [...merged.values()];
}
