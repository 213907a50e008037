import type { Call, Operation } from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { vmPath } from "../arm/paths.js";
import type { VmId } from "../model/ids.js";
import { vmMachine } from "../model/machine.js";

/** Deallocates, unless an ephemeral OS disk rules that out. */
export async function powerOff(arm: Arm, vm: VmId, call: Call): Promise<Operation> {
  const type = vm.scaleSet ? "virtualMachineScaleSetVMs" : "virtualMachines";
  const path = vmPath(vm);
  const { ephemeralOsDisk } = vmMachine(await arm.get(call, { operation: `${type}.get`, path }));
  const action = ephemeralOsDisk ? "powerOff" : "deallocate";
  return arm.write(call, {
    operation: `${type}.${action}`,
    method: "post",
    path: `${path}/${action}`,
    // A node that is being fenced is unlikely to shut down when asked.
    query: ephemeralOsDisk ? { skipShutdown: "true" } : undefined,
  });
}
