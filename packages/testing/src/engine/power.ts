import type { Group } from "./group.js";
import type { Operation } from "./operation.js";
import type { PowerState } from "./types.js";
import type { CloudError, PowerChange, Vm } from "./vm.js";
import { Refusal } from "./writes.js";

const DEALLOCATE_FAILED: CloudError = { code: "InternalError", message: "The VM was not stopped." };

export function setPower(vm: Vm<Group>, during: PowerState, after: PowerState): Operation {
  return setPowerOfAll(vm.group, [vm], during, after);
}

/** One operation, which fails if any of the VMs does. */
export function setPowerOfAll(
  group: Group,
  vms: readonly Vm[],
  during: PowerState,
  after: PowerState,
): Operation {
  if (vms.some(({ state }) => state === "deleting")) throw new Refusal({ reason: "busy" });
  const changes = vms.map((vm) => [vm, beginChange(vm, during, after)] as const);
  const starts = after === "running";
  const operation = group.begin({
    type: "power",
    starts: starts ? vms : undefined,
    takesMs: starts ? group.behaviour.startMs : undefined,
    complete: () => changes.map(([vm, change]) => complete(group, vm, change)).find(Boolean),
    abandon() {
      for (const [vm, change] of changes) settle(vm, change, change.before);
    },
  });
  // Beginning may have cancelled an earlier change, and put its VM back as it was.
  for (const [vm, change] of changes) {
    vm.powerChange = change;
    if (vm.power !== after) vm.power = change.during;
  }
  group.publish(operation.startedAt);
  return operation;
}

/** A repeated call carries on with the change that is under way, and any other replaces it. */
function beginChange(vm: Vm, during: PowerState, after: PowerState): PowerChange {
  const earlier = vm.powerChange;
  if (earlier?.after === after) return earlier;
  // If the change is undone, a VM that was being created has booted by then.
  const before = earlier?.before ?? (vm.power === "starting" ? "running" : vm.power);
  return { before, during, after };
}

function complete(
  { behaviour, traits }: Group,
  vm: Vm,
  change: PowerChange,
): CloudError | undefined {
  if (vm.powerChange !== change) return change.error;
  const { before, after } = change;
  // A start is a new allocation.
  const allocates = after === "running" && before === "deallocated";
  if (after === "deallocated" && behaviour.deallocates === "fail") change.error = DEALLOCATE_FAILED;
  if (allocates && behaviour.starts === "fail") change.error = traits.noCapacity;
  const { error } = change;
  settle(vm, change, error ? before : after);
  if (error && vm.state === "ready") vm.state = "failed";
  if (error && vm.state === "failed") vm.error = error;
  if (!error && allocates && vm.state === "failed") {
    Object.assign(vm, { state: "ready", error: undefined });
  }
  if (before === "running") vm.hasRun = true;
  return error;
}

/** A test may have set another power state meanwhile, which stays. */
function settle(vm: Vm, change: PowerChange, power: PowerState | undefined): void {
  if (vm.powerChange !== change) return;
  vm.powerChange = undefined;
  if (vm.power === change.during) vm.power = power;
}
