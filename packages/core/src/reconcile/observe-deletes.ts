// What becomes of an accepted delete that did not remove its VMs.
import type { Member, Operation, Outcome } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { type Clock, finder } from "../gate/state.js";
import { mayBeRunning } from "../gate/terms.js";
import { withoutPlace } from "./plan-delete.js";
import { deleteAgain } from "./requests.js";
import type { State } from "./state.js";
import { allMembers, toDelete } from "./view.js";

const MOST_ATTEMPTS = 3;

const PREEMPTED: InstanceError = {
  code: "Superseded",
  message: `other writes cancelled it ${MOST_ATTEMPTS} times`,
  outOfResources: false,
};
const NOT_DELETED: InstanceError = {
  code: "NotDeleted",
  message: "the cloud accepted the delete, but still lists the VM and is not deleting it",
  outOfResources: false,
};

export interface FailedDelete {
  readonly member: Member;
  readonly error: InstanceError;
  readonly operation: Operation | undefined;
}

/** A delete of ours that another write cancelled is asked for again. Any other has failed. */
export function followDeletes(
  before: State,
  after: State,
  statuses: ReadonlyMap<Operation, Outcome | { readonly status: "unreadable" }>,
  clock: Clock,
): { readonly state: State; readonly failedDeletes: readonly FailedDelete[] } {
  const { deletes } = after.gate;
  const [listed, deleteOf] = [finder(allMembers(after)), finder(deletes)];
  const stopped = before.gate.deletes.filter(
    (old) => old.accepted && deleteOf(old)?.accepted === false,
  );
  const serials = mayBeRunning(after.gate);
  const state: State = {
    ...after,
    vmWrites: after.vmWrites.filter((one) => serials.has(one.serial)),
  };
  const failedDeletes: FailedDelete[] = [];
  const cancelled: Member[] = [];
  let mostAttempts = 0;
  for (const serial of new Set(stopped.map((entry) => entry.serial))) {
    const members = stopped.flatMap((entry) => (entry.serial === serial && listed(entry)) || []);
    const { operation, attempts = 0 } = before.vmWrites.find((one) => one.serial === serial) ?? {};
    const last = operation && statuses.get(operation);
    const superseded = last?.status === "superseded";
    if (superseded && attempts === 0) continue;
    if (superseded && attempts < MOST_ATTEMPTS) {
      cancelled.push(...members);
      mostAttempts = Math.max(mostAttempts, attempts);
      continue;
    }
    const error = last?.status === "failed" ? last.error : superseded ? PREEMPTED : NOT_DELETED;
    failedDeletes.push(...members.map((member) => ({ member, error, operation })));
  }
  return { state: deleteAgain(state, cancelled, { attempts: mostAttempts }, clock), failedDeletes };
}

/** Asks again for the VMs that the cloud would otherwise remove at a time of its own choosing. */
export function retryPendingDeletions(state: State, clock: Clock): State {
  const { deletes, pendingDeletion } = state.gate;
  const isLeft = finder([...deletes, ...toDelete(state.requests), ...withoutPlace(state)]);
  const isDue = finder(pendingDeletion.filter((vm) => !isLeft(vm)));
  return deleteAgain(state, allMembers(state).filter(isDue), {}, clock);
}
