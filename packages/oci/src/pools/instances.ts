import { type InstanceStatus, NodeGroupsError } from "@nodegroups/core";
import type { Call, Identity, Operation } from "@nodegroups/core/driver";
import type { Api } from "../api/api.js";
import { compute } from "../api/services.js";
import { parseOcid } from "../ids/ocid.js";
import { stateOf } from "./group.js";

/** A 404 is thrown, not taken for `gone`: OCI answers the same to a missing permission. */
export async function instanceStatus(
  api: Api,
  instanceId: string,
  call: Call,
  options?: { readonly retry?: boolean },
): Promise<InstanceStatus> {
  if (!parseOcid(instanceId)) return "unmanaged";
  const { instance } = await api.read(
    call,
    compute,
    "GetInstance",
    (client) => client.getInstance({ instanceId }),
    options,
  );
  const state = stateOf(instance.lifecycleState);
  if (!state) throw new NodeGroupsError("unavailable", `OCI gave no state for ${instanceId}.`);
  if (state === "TERMINATED") return "gone";
  return state === "STOPPED" ? "stopped" : "running";
}

/** `STOP` cuts the power. `SOFTSTOP` would wait for an operating system that may be hung. */
export async function powerOff(api: Api, vm: Identity, call: Call): Promise<Operation> {
  if (!parseOcid(vm.id)) {
    throw new NodeGroupsError("unsupported", `Cannot power off ${vm.id}: it names no instance.`);
  }
  await api.write(call, compute, "InstanceAction", (client) =>
    client.instanceAction({ instanceId: vm.id, action: "STOP" }),
  );
  return {};
}
