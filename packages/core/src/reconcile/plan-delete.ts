// The writes that delete VMs. Each is a proposal: the gate has the last word.
import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { holdsDeletes } from "../gate/gate.js";
import { type Clock, finder } from "../gate/state.js";
import { checkMin, sortNamed } from "./bounds.js";
import { planPark, toPark } from "./parking.js";
import { whyClosed } from "./plan-size.js";
import type { Delete, State } from "./state.js";
import { type Removal, type Step, type Wait, type Write, wait } from "./steps.js";
import { kept } from "./view.js";

export function planDelete(state: State, request: Delete, { now, settleMs }: Clock): Step | Wait {
  const { gate } = state;
  const { members, waiting, vanished } = sortNamed(state, request);
  checkMin(state, request, [...members, ...waiting], []);
  if (!request.persistent) checkNoneInDoubt(state, waiting);
  if (!request.deferred && vanished.length > 0) return { do: "confirm", request, vms: vanished };

  const parking = planPark(state, request, members);
  if (parking) return parking;
  const placeless = finder(withoutPlace(state));
  const [write] = inBatches(
    state,
    members.filter((vm) => !placeless(vm)),
  );
  const isRunning = gate.deletes.some(({ phase }) => phase === "running");
  if (write && request.attempts > 0 && isRunning && now < request.deadline) {
    return wait("this cloud has cancelled one delete for another, and one is still running");
  }
  if (write) return { do: "send", request, write };
  if (waiting.length > 0) {
    return wait(
      (holdsDeletes(gate) && whyClosed(gate)) || "an earlier delete of it may still land",
    );
  }
  if (members.some(finder(gate.deletes))) return wait("reads may not show its failed delete yet");
  // A read from a slower replica can leave out a young VM.
  if (vanished.length > 0 && gate.read.startedAt - request.existedAt < settleMs) {
    return wait("reads leave out a VM that may still be there");
  }
  return { do: "finish", request };
}

export function previewDelete(state: State, request: Delete): readonly Write[] {
  const { members, waiting } = sortNamed(state, request);
  const parks = toPark(state, request, members);
  const rest = [...members, ...waiting].filter((vm) => !parks.includes(vm));
  return [...parks.map((member) => ({ kind: "park", member }) as const), ...inBatches(state, rest)];
}

function inBatches({ definition }: State, members: readonly Member[]): Removal[] {
  const size = Math.max(1, definition.removeBatch ?? 1);
  return Array.from({ length: Math.ceil(members.length / size) }, (_, batch) => ({
    kind: "delete",
    members: members.slice(batch * size, (batch + 1) * size),
  }));
}

/**
 * VMs that the cloud will still remove, and whose failed deletes have not given their places back.
 * Another delete would lower the size a second time, so they are left to the cloud.
 */
export function withoutPlace(state: State): State["gate"]["pendingDeletion"] {
  const { pendingDeletion, size } = state.gate;
  return pendingDeletion.slice(Math.max(0, size - kept(state).length));
}

/** A caller who is waiting is better told of a lost delete than kept for the settling time. */
function checkNoneInDoubt({ gate, vmWrites }: State, waiting: readonly Member[]): void {
  const ours = new Set(vmWrites.flatMap(({ serial, attempts }) => (attempts > 0 ? serial : [])));
  const doubted = waiting.find(finder(gate.deletes.filter(({ serial }) => ours.has(serial))));
  if (!doubted) return;
  throw new NodeGroupsError(
    "outcome-unknown",
    `An earlier delete of ${doubted.id} got no reply and may still land, so nothing was sent. ` +
      "Try again after the settling time.",
  );
}
