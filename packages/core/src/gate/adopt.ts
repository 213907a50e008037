// How the journal changes what the gate remembers.
import { adoptMarks } from "./parking.js";
import {
  type Clock,
  type Delete,
  finder,
  type Gate,
  type GateRecord,
  type Learnt,
  LONG_AGO,
  type Sent,
  UNKNOWN_LAUNCH,
} from "./state.js";

/** How far the wall clocks of writers that share a journal may differ. */
export const SKEW_MS = 60_000;
/** Longer than any cloud takes over a write. After that, reads alone say what became of it. */
export const LONGEST_OPERATION_MS = 2 * 3_600_000;

/** Takes in a record that another writer, or an earlier process, has saved. */
export function adopt(gate: Gate, record: GateRecord, clock: Clock): Gate {
  // A record that does not follow ours was started anew, and all of it is new to us.
  const follows = !record.isAnew && gate.counter > 0 && record.counter > gate.counter;
  const seen = follows ? gate.counter : -1;
  const sent = adoptSent(gate, record, seen, clock);
  const isPending = finder(gate.pendingDeletion);
  const next: Gate = {
    ...gate,
    counter: Math.max(gate.counter, record.counter),
    sent,
    deletes: adoptDeletes(gate, record, seen, clock),
    pendingDeletion: [
      ...gate.pendingDeletion,
      ...record.pendingDeletion.filter((vm) => !isPending(vm)),
    ],
    marks: adoptMarks(gate, record, clock),
    learnt: merge(gate.learnt, record.learnt),
  };
  if (seen >= 0 && record.lastResize === gate.lastResize) return next;
  // Two writers that each ask how sizes work must not keep spoiling each other's test.
  const { sizeTest } = gate;
  const isSameTest = seen >= 0 && sent.at(-1)?.size === sizeTest?.size;
  return {
    ...next,
    lastResize: record.lastResize ?? record.counter,
    launches: [...new Set([UNKNOWN_LAUNCH, ...gate.launches, ...sent.map(({ serial }) => serial)])],
    quietSince: undefined,
    sizeTest: sizeTest && isSameTest ? { ...sizeTest, firm: false } : undefined,
  };
}

/** For a record that cannot be understood. */
export function distrust(gate: Gate, { now }: Clock): Gate {
  return {
    ...gate,
    damaged: { at: now, waits: 2 },
    deletes: gate.deletes.map((one) => ({ ...one, before: undefined })),
    launches: [...new Set([UNKNOWN_LAUNCH, ...gate.launches])],
    quietSince: undefined,
    sizeTest: undefined,
  };
}

/** Whether every read from now on shows that the write landed, if it did. */
function isOld({ wall }: { readonly wall: number }, clock: Clock): boolean {
  return clock.wall - wall > clock.settleMs + SKEW_MS;
}

function adoptSent(gate: Gate, record: GateRecord, seen: number, clock: Clock): readonly Sent[] {
  const own = gate.sent.flatMap((entry) => {
    if (entry.answered || seen < 0) return entry;
    // Its writer has had the reply, or took it out because it was refused or is shown.
    const theirs = record.sent.find(({ serial }) => serial === entry.serial);
    return theirs ? { ...theirs, key: theirs.key ?? entry.key, at: entry.at } : [];
  });
  const others = record.sent.filter((entry) => entry.serial > seen && !isOld(entry, clock));
  return [...own, ...others.map((entry) => ({ ...entry, at: clock.now }))];
}

function adoptDeletes(gate: Gate, record: GateRecord, seen: number, clock: Clock): Delete[] {
  const { now } = clock;
  const [ownOf, theirsOf] = [finder(gate.deletes), finder(record.deletes)];
  const changes = record.deletes.flatMap((entry): Delete | [] => {
    const own = ownOf(entry);
    const old = isOld(entry, clock);
    const isNew = entry.serial > seen;
    if (entry.phase === "deleted") {
      const differs = own ? own.phase !== "deleted" : isNew && !old;
      return differs
        ? { ...entry, at: now, existedAt: now, ...(old && { before: undefined }) }
        : [];
    }
    if (own?.phase === "deleted") return [];
    const hasStopped = entry.phase !== "unknown";
    // After a settling time, a read shows the VM as deleting or gone if the delete is still good.
    const accepted = entry.accepted && clock.wall - entry.wall < clock.settleMs;
    if (!isNew) {
      if (own?.serial !== entry.serial || !["running", "unknown"].includes(own.phase)) return [];
      const heard = hasStopped ? { phase: entry.phase, wall: entry.wall, at: now } : {};
      return {
        ...own,
        ...heard,
        before: entry.before,
        accepted: !hasStopped && (accepted || own.accepted),
      };
    }
    if (!old) return { ...entry, accepted, at: now, existedAt: now };
    // The next read decides what became of it.
    const isOver = hasStopped || clock.wall - entry.wall > LONGEST_OPERATION_MS;
    const phase = isOver ? "returned" : "unknown";
    return { ...entry, phase, accepted, at: LONG_AGO, existedAt: LONG_AGO, before: undefined };
  });
  const changed = finder(changes);
  const unchanged = gate.deletes
    .filter((own) => !changed(own))
    .map((own) => ({ ...own, before: own.before && theirsOf(own)?.before }));
  return [...unchanged, ...changes];
}

/** Disbelief in the ETag is for good, and so is a proof that sizes are absolute. */
function merge(own: Learnt, theirs: Learnt): Learnt {
  const doubted = own.etagCoversSize === false || theirs.etagCoversSize === false;
  return {
    etagCoversSize: doubted ? false : (own.etagCoversSize ?? theirs.etagCoversSize),
    sizes: theirs.sizes === "absolute" ? theirs.sizes : (own.sizes ?? theirs.sizes),
  };
}
