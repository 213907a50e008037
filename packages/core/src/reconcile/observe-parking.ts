// What becomes of a deallocate or a start that did not do its work.
import type { Member, Operation, Outcome } from "../contract/driver.js";
import type { InstanceError } from "../contract/provider.js";
import { finder } from "../gate/state.js";
import { findRequest } from "./requests.js";
import type { Placeholder, State } from "./state.js";

const NO_EFFECT: InstanceError = {
  code: "NoEffect",
  message: "the VM's power state has not changed",
  outOfResources: false,
};

export interface FailedPowerChange {
  readonly member: Member;
  readonly action: "park" | "start";
  readonly error: InstanceError;
  readonly operation: Operation | undefined;
}

/** The serials of the deallocates whose VMs are listed, and show no sign of stopping. */
export function notStopping({ gate }: State, members: readonly Member[] = []): Set<number> {
  const listed = finder(members);
  const marks = gate.marks.filter((mark) => {
    const vm = listed(mark);
    return mark.phase === "stopping" && vm !== undefined && vm.power === undefined;
  });
  return new Set(marks.map(({ serial }) => serial));
}

/** A node whose parked VM did not start is asked for again, as a new VM. */
export function requeueFailedStarts(state: State): State {
  const discarded = state.gate.marks.filter(({ phase }) => phase === "discarded");
  const serials = new Set(discarded.map(({ serial }) => serial));
  const failed = state.delivered.filter(({ start }) => start && serials.has(start));
  if (failed.length === 0) return state;
  const nodes = failed
    .filter(({ placeholder }) => findRequest(state, placeholder.request))
    .map(({ placeholder }): Placeholder => ({ ...placeholder, status: "queued", mustBeNew: true }));
  const delivered = state.delivered.filter((vm) => !failed.includes(vm));
  return { ...state, delivered, placeholders: [...state.placeholders, ...nodes] };
}

/** The VMs that this read has shown to have failed to stop or to start. */
export function failedPowerChanges(
  before: State,
  after: State,
  statuses: ReadonlyMap<Operation, Outcome | { readonly status: "unreadable" }>,
): readonly FailedPowerChange[] {
  const [listed, markOf] = [finder(after.members), finder(after.gate.marks)];
  return before.gate.marks.flatMap((mark) => {
    const member = listed(mark);
    const wasChanging = mark.phase === "stopping" || mark.phase === "starting";
    if (!wasChanging || markOf(mark)?.phase !== "discarded") return [];
    if (!member || member.state === "deleting") return [];
    const { operation } = before.vmWrites.find(({ serial }) => serial === mark.serial) ?? {};
    const last = operation && statuses.get(operation);
    const error = last?.status === "failed" ? last.error : NO_EFFECT;
    return { member, action: mark.phase === "stopping" ? "park" : "start", error, operation };
  });
}
