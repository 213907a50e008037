import { type Call, cloudFailure, isPassing } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { instanceError } from "../arm/errors.js";
import { vmPath } from "../arm/paths.js";
import type { AzureGroup } from "../model/groups.js";
import { deletionStatusOf, type Vm } from "../model/resources.js";

// With resilient delete, Azure retries a delete that failed. Between two attempts the VM reads as
// Failed and may still run, so only its deletion status shows that it is on its way out.

/** Five retries, about ten minutes apart. */
const RETRIES_LAST_MS = 3_600_000;
const BOOT_FAILURE = /Provisioning|VMStart|VMExtension/i;

/** For when Azure will not say. A recent failure that is no failed launch may be a failed delete. */
function mayBeRetried({ view }: Vm): boolean {
  const failure = view?.failure;
  const old = Date.now() - Date.parse(failure?.time ?? "") > RETRIES_LAST_MS;
  return !old && !BOOT_FAILURE.test(failure?.code ?? "") && !instanceError(failure).outOfResources;
}

async function readStatus(
  arm: Arm,
  call: Call,
  set: AzureGroup,
  vm: Vm,
): Promise<string | undefined> {
  const request = {
    operation: "virtualMachineScaleSetVMs.get",
    path: vmPath({ ...vm.id, scaleSet: set.name }),
    query: { $expand: "resiliencyView" },
  };
  try {
    return deletionStatusOf(await arm.get(call, request));
  } catch (error) {
    if (isPassing(cloudFailure(error))) throw error;
    return undefined;
  }
}

/** Asks about each Failed VM whose list gave no deletion status, as no Flexible list does. */
export async function withRetriedDeletes(
  arm: Arm,
  call: Call,
  set: AzureGroup,
  vms: readonly Vm[],
): Promise<readonly Vm[]> {
  if (!set.resilientDelete) return vms;
  return Promise.all(
    vms.map(async (vm) => {
      if (vm.provisioning !== "failed" || vm.deletionStatus) return vm;
      const status = await readStatus(arm, call, set, vm);
      const retried = status
        ? status === "inprogress"
        : set.resilientDelete === "on" && mayBeRetried(vm);
      return retried ? { ...vm, provisioning: "deleting" } : vm;
    }),
  );
}
