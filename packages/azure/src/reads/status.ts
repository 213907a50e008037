import type { InstanceStatus } from "@nodegroups/core";
import { type Call, hasCode } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import type { VmId } from "../model/ids.js";
import { isOff } from "../model/members.js";
import { readView } from "./power.js";

/**
 * Not `SubscriptionNotFound`, which also answers a principal of another tenant, and not a 404
 * without a code, which may be a proxy's.
 */
const NO_SUCH_VM = /^((Parent)?Resource(Group)?NotFound|NotFound|InvalidParameter)$/i;

export async function vmStatus(
  arm: Arm,
  vm: VmId,
  call: Call,
): Promise<InstanceStatus | "missing"> {
  try {
    const view = await readView(arm, call, vm);
    // An operation under way on a VM that is off may be its start.
    const busy = view?.provisioning === "creating" || view?.provisioning === "updating";
    return isOff(view?.power) && !busy ? "stopped" : "running";
  } catch (error) {
    if (hasCode(error, "not-found") && NO_SUCH_VM.test(error.cloudCode ?? "")) return "missing";
    throw error;
  }
}
