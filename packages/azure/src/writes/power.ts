import {
  type Call,
  cloudFailure,
  hasCode,
  type Operation,
  quote,
  sleep,
} from "@nodegroups/core/driver";
import type { Arm, Write } from "../arm/client.js";
import { typeOf, vmPath } from "../arm/paths.js";
import type { VmId } from "../model/ids.js";
import { vmMachine } from "../model/machine.js";

const POLL_MS = 2000;
const MOST_POLLS = 30;

type PowerAction = "powerOff" | "deallocate" | "start";

/** Always by the VM's own path: a scale set's call acts on every VM if its ids go missing. */
export function setPower(
  arm: Arm,
  vm: VmId,
  action: PowerAction,
  call: Call,
  query?: Write["query"],
): Promise<Operation> {
  const path = `${vmPath(vm)}/${action}`;
  return arm.write(call, { operation: `${typeOf(vm)}.${action}`, method: "post", path, query });
}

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
  const send = (action: PowerAction, query?: Write["query"]): Promise<Operation> =>
    setPower(arm, vm, action, call, query);
  const request = { operation: `${typeOf(vm)}.get`, path: vmPath(vm) };
  const { ephemeralOsDisk } = vmMachine(await arm.get(call, request));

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
