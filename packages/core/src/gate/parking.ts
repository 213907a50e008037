// No VM is stopped unless it was named, and none is started unless we parked it. A parked VM is
// listed like any other, so the floor counts it.
import { type Clock, finder, type Gate, type GateRecord, type Mark, type Vm } from "./state.js";

export function mayPark(gate: Gate, vm: Vm): boolean {
  const mark = finder(gate.marks)(vm);
  // A start that lands late would bring back a VM whose Node has been deleted.
  const isFree = !mark || (mark.phase === "starting" && mark.write === "succeeded");
  return isFree && !gate.damaged && !finder(gate.deletes)(vm);
}

/** `named` comes from the caller, and not from the plan. */
export function park(gate: Gate, vm: Vm, named: readonly Vm[], clock: Clock): Gate | undefined {
  if (!finder(named)(vm) || !mayPark(gate, vm)) return undefined;
  return record(gate, { key: vm.key, uid: vm.uid, phase: "stopping", parkedAt: clock.wall }, clock);
}

export function mayStart(gate: Gate, vm: Vm): boolean {
  const isParked = finder(gate.marks)(vm)?.phase === "parked";
  return isParked && isOff(gate, vm) && !gate.damaged && !finder(gate.deletes)(vm);
}

export function start(gate: Gate, vm: Vm, clock: Clock): Gate | undefined {
  const mark = finder(gate.marks)(vm);
  return mark && mayStart(gate, vm)
    ? record(gate, { ...mark, phase: "starting" }, clock)
    : undefined;
}

function record(
  gate: Gate,
  mark: Omit<Mark, "serial" | "at" | "wall" | "write">,
  clock: Clock,
): Gate {
  const serial = gate.counter + 1;
  const entry: Mark = { ...mark, serial, at: clock.now, wall: clock.wall, write: "unanswered" };
  const isSame = finder([mark]);
  return { ...gate, counter: serial, marks: [...gate.marks.filter((old) => !isSame(old)), entry] };
}

export function isOff({ read }: Gate, vm: Vm): boolean {
  return finder(read.vms)(vm)?.power === "deallocated";
}

/** A kubelet registers only once, so a Node that is deleted under a running one stays gone. */
export function mayDeleteNode(gate: Gate, vm: Vm): boolean {
  return finder(gate.marks)(vm)?.phase === "off" && isOff(gate, vm);
}

/** Its Node has been deleted. */
export function nodeDeleted(gate: Gate, vm: Vm): Gate {
  const isSame = finder([vm]);
  const next = (mark: Mark): Mark =>
    isSame(mark) && mark.phase === "off" ? { ...mark, phase: "parked" } : mark;
  return { ...gate, marks: gate.marks.map(next) };
}

/** Its caller named it when it was parked. That holds only while nobody has started it again. */
export function discard(gate: Gate, vms: readonly Vm[], clock: Clock): Gate {
  const isChosen = finder(vms);
  const next = (mark: Mark): Mark =>
    isChosen(mark) && ["off", "parked"].includes(mark.phase) && isOff(gate, mark)
      ? moved(mark, "discarded", clock)
      : mark;
  return { ...gate, marks: gate.marks.map(next) };
}

/** The VMs that may be deleted with no caller naming them now. */
export function discarded(gate: Gate): readonly Vm[] {
  // One that failed to stop runs on. Any other that runs was started by somebody.
  return gate.marks.filter(
    (mark) => mark.phase === "discarded" && (mark.write === "failed" || isDown(gate, mark)),
  );
}

function isDown({ read }: Gate, vm: Vm): boolean {
  const { state, power } = finder(read.vms)(vm) ?? {};
  return state !== undefined && state !== "running" && power !== "starting";
}

/** Takes in what the operation of the deallocate or start with this serial says. */
export function marksAfterPoll(
  marks: readonly Mark[],
  serial: number,
  status: string,
  clock: Clock,
): readonly Mark[] {
  return marks.map((mark) => {
    // The first copy of a write that was sent twice may still land, whatever the second did.
    if (mark.serial !== serial || !["running", "unknown"].includes(mark.write)) return mark;
    if (status === "running") return { ...mark, write: status, at: clock.now };
    const write = status === "succeeded" || status === "failed" ? status : "unknown";
    return write === mark.write ? mark : { ...mark, write, at: clock.now };
  });
}

/** `gate` has just taken in a read. `shows` says whether that began a settling time after a time. */
export function marksAfterRead(
  gate: Gate,
  shows: (at: number) => boolean,
  clock: Clock,
): readonly Mark[] {
  const listed = finder(gate.read.vms);
  return gate.marks.flatMap((mark): Mark | [] => {
    const vm = listed(mark);
    if (!vm) return shows(mark.at) ? [] : mark;
    const seen = {
      isOff: vm.power === "deallocated",
      runs: vm.state === "running" && vm.power === undefined,
      isSteady: vm.power === undefined,
      // The write is not known to run, and can no longer land without this read showing it.
      isPast: mark.write !== "running" && shows(mark.at),
    };
    if (mark.phase === "stopping") return afterStop(mark, seen, clock);
    if (mark.phase === "starting") return afterStart(mark, seen, clock);
    // A marked VM that is found running is a member again.
    return seen.runs && seen.isPast ? [] : mark;
  });
}

type Seen = Readonly<Record<"isOff" | "runs" | "isSteady" | "isPast", boolean>>;

function afterStop(mark: Mark, { isOff, isSteady, isPast }: Seen, clock: Clock): Mark | [] {
  const { write } = mark;
  // Long after it failed, the VM may have been put back to work.
  if (write === "failed" && !isOld(mark, clock)) return moved(mark, "discarded", clock);
  if (isOff && (write === "succeeded" || isPast))
    return moved({ ...mark, write: "succeeded" }, "off", clock);
  return isSteady && isPast ? [] : mark;
}

function afterStart(mark: Mark, { isOff, runs, isPast }: Seen, clock: Clock): Mark | [] {
  const { write } = mark;
  if (write === "succeeded") return runs || isPast ? [] : mark;
  if (runs) return isPast ? [] : mark;
  // Only its operation shows a failure. A VM that is off may have run unseen, and been stopped since.
  if (write === "failed" && !isOld(mark, clock))
    return moved({ ...mark, write: "unknown" }, "discarded", clock);
  return isPast && (isOff || isOld(mark, clock)) ? [] : mark;
}

/** Users report that a deallocate can take half an hour. */
const LONGEST_WRITE_MS = 3_600_000;

function isOld(mark: Mark, { wall }: Clock): boolean {
  return wall - mark.wall >= LONGEST_WRITE_MS;
}

function moved(mark: Mark, phase: Mark["phase"], { now, wall }: Clock): Mark {
  return { ...mark, phase, at: now, wall };
}

const PROGRESS: readonly Mark["phase"][] = ["stopping", "starting", "off", "parked", "discarded"];

/** The record says which VMs are marked. We may know more of what became of one write. */
export function adoptMarks(gate: Gate, { marks }: GateRecord, { now }: Clock): readonly Mark[] {
  const ownOf = finder(gate.marks);
  return marks.map((theirs) => {
    const own = ownOf(theirs);
    const isSameWrite = own?.serial === theirs.serial && own.parkedAt === theirs.parkedAt;
    const isAhead =
      isSameWrite &&
      PROGRESS.indexOf(own.phase) >= PROGRESS.indexOf(theirs.phase) &&
      (own.write !== "unanswered" || theirs.write === "unanswered");
    if (isAhead) return own;
    // Only an operation that we poll ourselves can say that a write runs, or has just failed.
    const write = ["running", "failed"].includes(theirs.write) ? "unknown" : theirs.write;
    return { ...theirs, write, at: now };
  });
}
