import { at } from "../engine/json.js";
import { setPowerOfAll } from "../engine/power.js";
import type { PowerState } from "../engine/types.js";
import type { Vm } from "../engine/vm.js";
import { HttpError, type Reply, type Request } from "../http/exchange.js";
import { scaleSetBody, vmBody } from "./bodies.js";
import { accepted } from "./replies.js";
import type { Placed, Subscription } from "./subscription.js";

const POWER: Readonly<Record<string, readonly [during: PowerState, after: PowerState]>> = {
  deallocate: ["deallocating", "deallocated"],
  poweroff: ["stopping", "stopped"],
  start: ["starting", "running"],
};
const EPHEMERAL = "storageProfile.osDisk.diffDiskSettings";

/** Neither a set's capacity nor the quota in use changes. */
export function powerAction(
  sub: Subscription,
  request: Request,
  group: Placed,
  vms: readonly Vm[],
  action: string,
): Reply {
  const states = POWER[action.toLowerCase()];
  if (!states) throw new HttpError(404, "NotFound", `The simulator has no action ${action}.`);
  const [usual, after] = states;
  if (after === "stopped" && vms.some(({ power }) => power?.startsWith("deallocat"))) {
    throw new HttpError(409, "OperationNotAllowed", "A deallocated VM cannot be powered off.");
  }
  if (after === "deallocated" && vms.some((vm) => isEphemeral(sub, group, vm))) {
    const message = "Operation 'deallocate' is not supported for a VM with an ephemeral OS disk.";
    throw new HttpError(409, "OperationNotAllowed", message);
  }
  const starts = after === "running";
  const graceful = !starts && request.query.skipShutdown !== "true";
  const hangs = sub.hungGuests && graceful && vms.some(({ power }) => power === "running");
  const during = (starts && group.engine.behaviour.startShows) || usual;
  const operation = setPowerOfAll(group.engine, vms, during, after);
  if (hangs) Object.assign(operation.work, { stuck: true });
  return accepted(sub, request, operation);
}

function isEphemeral(sub: Subscription, group: Placed, vm: Vm): boolean {
  const set = group.engine.traits.sized ? scaleSetBody(sub, group, group.engine.live()) : {};
  return Boolean(
    at(vmBody(sub, group, vm, false), `properties.${EPHEMERAL}`) ??
      at(set, `properties.virtualMachineProfile.${EPHEMERAL}`),
  );
}
