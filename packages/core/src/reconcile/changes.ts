import type { DriverGroup, Reading } from "../contract/driver.js";
import { finder } from "../gate/state.js";
import { hasRun } from "./observe.js";
import type { State } from "./state.js";
import { allMembers, placed, targetSize } from "./view.js";

export interface Changes {
  /** The ids of VMs that had started and are gone, and of those that have stopped. */
  readonly lost: readonly string[];
  readonly stopped: readonly string[];
  /** The target before and after whatever else moved the size. */
  readonly from: number;
  readonly to: number;
}

/** What a read shows that our own writes do not explain. */
export function outsideChanges(before: State, after: State): Changes {
  const isOurs = finder(before.gate.deletes.filter(({ serial }) => serial > 0));
  const [listed, departed] = [finder(after.members), finder(before.departed)];
  const started = (before.members ?? []).filter((vm) => hasRun(vm) && !isOurs(vm));
  const lost = started.filter((vm) => !listed(vm));
  const weStopped = finder([...before.stopping, ...before.gate.marks, ...after.gate.marks]);
  const stopped = started.filter(
    (vm) => vm.state === "running" && listed(vm)?.state === "stopped" && !weStopped(vm),
  );

  const size = (state: State): number =>
    allMembers(state).filter((vm) => vm.state !== "deleting" && !isOurs(vm)).length +
    placed(state).length +
    state.placeholders.filter(({ key, status, unsure }) => key || (unsure && status === "queued"))
      .length;
  const by = size(after) - size(before);
  // A lost reply, a failed launch or a slower replica moves the count too.
  const explained =
    by > 0
      ? before.gate.sent.some(({ size, key }) =>
          size === undefined ? !key : size >= after.gate.size,
        ) || after.members?.some(departed)
      : lost.length === 0 &&
        before.placeholders.some(({ error, unsure }) => error || unsure) &&
        before.gate.size === after.gate.size;
  const to = targetSize(after);
  const isSpare = after.definition.overprovisions && to === targetSize(before);
  return {
    lost: lost.map(({ id }) => id),
    stopped: stopped.map(({ id }) => id),
    from: explained || isSpare ? to : Math.max(0, to - by),
    to,
  };
}

/** Whether the reading shows a loss that the journal may explain, as another writer's delete or parking. */
export function mayBeAnothersWrite(
  state: State,
  { group, members }: Reading<DriverGroup>,
): boolean {
  const { gate, resizedTo } = state;
  const [listed, deleteOf, markOf] = [finder(members), finder(gate.deletes), finder(gate.marks)];
  const hasLeft = allMembers(state).some((vm) => {
    const { state: now = "deleting", power } = listed(vm) ?? {};
    const hasStopped =
      power !== undefined && power !== "starting" && power !== vm.power && !markOf(vm);
    return !deleteOf(vm) && (now === "deleting" || hasStopped);
  });
  return hasLeft || group.size < (resizedTo ?? gate.read.size);
}
