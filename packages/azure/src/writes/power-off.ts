import {
  type Call,
  cloudFailure,
  hasCode,
  type Operation,
  quote,
  sleep,
} from "@nodegroups/core/driver";
import type { Arm } from "../arm/client.js";
import { vmPath } from "../arm/paths.js";
import type { VmId } from "../model/ids.js";
import { vmMachine } from "../model/machine.js";

const POLL_MS = 2000;
const MOST_POLLS = 30;

async function untilEnded(operation: Operation, call: Call): Promise<void> {
  for (let polls = 0; polls < MOST_POLLS; polls++) {
    if ((await operation.poll?.(call))?.status !== "running") return;
    await sleep(POLL_MS, undefined);
  }
}

/**
 * Cuts the power, since a deallocate alone waits many minutes for a guest that hangs. Then
 * deallocates, so that billing stops, unless an ephemeral OS disk rules that out.
 */
export async function powerOff(arm: Arm, vm: VmId, call: Call): Promise<Operation> {
  const type = vm.scaleSet ? "virtualMachineScaleSetVMs" : "virtualMachines";
  const path = vmPath(vm);
  const send = (action: string, query?: Record<string, string>): Promise<Operation> =>
    arm.write(call, {
      operation: `${type}.${action}`,
      method: "post",
      path: `${path}/${action}`,
      query,
    });
  const { ephemeralOsDisk } = vmMachine(await arm.get(call, { operation: `${type}.get`, path }));

  let stopping: Operation;
  try {
    stopping = await send("powerOff", { skipShutdown: "true" });
  } catch (error) {
    // Azure refuses to power off a VM that is deallocated, or on its way there.
    if (ephemeralOsDisk || !hasCode(error, "conflict")) throw error;
    return send("deallocate");
  }
  if (ephemeralOsDisk) return stopping;
  try {
    await send("deallocate").catch(async (error: unknown) => {
      if (!hasCode(error, "conflict")) throw error;
      await untilEnded(stopping, call);
      await send("deallocate");
    });
  } catch (error) {
    const { code, message } = cloudFailure(error);
    call.logger.warn(
      { cloud: "azure", code },
      `VM ${quote(vm.name)} is being powered off, but is billed until you deallocate it. ${message}`,
    );
  }
  return stopping;
}
