// How polls and reads change what the gate remembers.
import { keptTogether, learn } from "./evidence.js";
import { marksAfterPoll, marksAfterRead } from "./parking.js";
import {
  type Clock,
  type Delete,
  finder,
  type Gate,
  LONG_AGO,
  type Read,
  type Sent,
  UNKNOWN_LAUNCH,
} from "./state.js";
import { leaving } from "./terms.js";

export type Status = "running" | "succeeded" | "failed" | "superseded" | "unreadable";

/** Whether the read shows whatever was so, or was on its way, at that time. */
type Shows = (at: number) => boolean;

/** Takes in what the operation of the write with this serial says, or that it cannot be read. */
export function polled(gate: Gate, serial: number, status: Status, clock: Clock): Gate {
  const { now, wall } = clock;
  const isOurs = (entry: Delete): boolean => entry.serial === serial && entry.phase !== "deleted";
  const next = (entry: Delete): Delete => {
    if (status === "succeeded") return { ...entry, phase: "deleted", at: now, wall };
    if (status === "running") return { ...entry, phase: "running", accepted: true, at: now };
    if (status === "unreadable") {
      return entry.phase === "running" ? { ...entry, phase: "unknown", at: now } : entry;
    }
    // An earlier process's delete may have stopped long ago, so the next read decides.
    if (entry.at === LONG_AGO) return entry;
    const phase = status === "failed" ? "failed" : "cancelled";
    return { ...entry, phase, accepted: false, at: now, wall };
  };
  const willRetry = status === "failed" && gate.read.traits.retriesFailedDeletes;
  const isPending = finder(gate.pendingDeletion);
  const pending = gate.deletes.filter((entry) => willRetry && isOurs(entry) && !isPending(entry));

  // A copy of a size that had no reply may land later, and launch again.
  const mayLand = gate.sent.some((one) => one.serial === serial && !one.answered);
  const hasEnded = (status === "succeeded" || status === "failed") && !mayLand;
  const { sizeTest } = gate;
  const succeeded = status === "succeeded" && serial === sizeTest?.serial;
  return {
    ...gate,
    deletes: gate.deletes.map((entry) => (isOurs(entry) ? next(entry) : entry)),
    pendingDeletion: [...gate.pendingDeletion, ...pending.map(({ key, uid }) => ({ key, uid }))],
    marks: marksAfterPoll(gate.marks, serial, status, clock),
    launches: gate.launches.filter((one) => !(hasEnded && one === serial)),
    sizeTest: succeeded ? { ...sizeTest, succeeded } : sizeTest,
  };
}

export function observe(gate: Gate, read: Read, clock: Clock): Gate {
  const { now, settleMs } = clock;
  const shows: Shows = (at) => read.startedAt - at >= settleMs;
  const arrivedAt = read.vms?.every(finder(gate.read.vms)) ? gate.arrivedAt : now;
  const followed = followDeletes({ ...gate, read, arrivedAt }, shows, clock);
  const deletes = keptTogether(gate.deletes, followed);
  const [listed, deleteOf] = [finder(read.vms), finder(leaving({ ...gate, deletes }))];

  // As for an unknown delete: one wait for any write to show, and one for the size to follow.
  let { damaged } = gate;
  if (damaged && shows(damaged.at)) damaged = damaged.waits > 1 ? { at: now, waits: 1 } : undefined;
  const firstReadAt = Math.min(gate.firstReadAt ?? LONG_AGO, now);

  const next: Gate = {
    ...gate,
    read,
    arrivedAt,
    damaged,
    firstReadAt: settleMs === 0 || shows(firstReadAt) ? undefined : firstReadAt,
    sent: gate.sent.filter(({ at }) => !shows(at)),
    deletes,
    pendingDeletion: gate.pendingDeletion.filter((vm) => listed(vm) || deleteOf(vm)),
  };
  const sized = { ...next, ...sizeOf(gate, next), marks: marksAfterRead(next, shows, clock) };
  return learn(gate, { ...sized, ...settling(gate, sized, shows, now) }, shows, now);
}

function followDeletes(gate: Gate, shows: Shows, { now, wall }: Clock): readonly Delete[] {
  const { vms } = gate.read;
  const [listed, deleteOf] = [finder(vms), finder(gate.deletes)];
  const follow = (entry: Delete): Delete | [] => {
    const { phase, at, existedAt } = entry;
    if (phase === "deleted") return shows(at) ? [] : entry;
    if (!vms) return entry;
    const state = listed(entry)?.state;
    if (!state && shows(existedAt)) {
      // Unless it ended long ago, reads of the size may not show it yet.
      return at === LONG_AGO ? [] : { ...entry, phase: "deleted", at: now, wall };
    }
    if (phase === "running") return entry;
    if (state === "deleting") return { ...entry, phase: "unknown", at: now };
    if (!shows(at)) return entry;
    if (phase === "failed" || phase === "returned") return [];
    // It had stopped by now, but only a read S from now surely shows the size that it put back.
    return { ...entry, phase: "returned", accepted: false, at: now, wall };
  };
  const byOthers = (vms ?? [])
    .filter((vm) => vm.state === "deleting" && !deleteOf(vm))
    .map(({ key, uid }): Delete => {
      const entry = { serial: 0, at: now, wall, existedAt: gate.arrivedAt };
      return { ...entry, key, uid, phase: "unknown", accepted: false };
    });
  return [...gate.deletes.flatMap(follow), ...byOthers];
}

/** A size can read as 0 for a moment. If a VM or a launch contradicts that, the last bound stands. */
function sizeOf(before: Gate, after: Gate): Pick<Gate, "size" | "places"> {
  const { read } = after;
  const back = leaving(after).length;
  let { size } = read;
  if (size === 0 && (read.vms?.length || read.launching || read.busy)) {
    const sent = before.sent.map((one) => (one.size ?? 0) + leaving(before).length);
    size = Math.max(back, before.places, ...sent) - back;
  }
  return { size, places: size + back };
}

/**
 * Only what can add a VM restarts the wait before a lowering: a size that was sent, a size that
 * rose, or a launch. A delete or an eviction does not.
 */
function settling(
  before: Gate,
  after: Gate,
  shows: Shows,
  now: number,
): Pick<Gate, "launches" | "quietSince"> {
  const { read } = after;
  const rose = after.size > before.size;
  let { launches } = after;
  if (!read.busy && !read.launching) {
    // The cloud is idle, so the launch of every size that this read shows has ended.
    const mayPredate = ({ answered, etag, newEtag = etag }: Sent): boolean =>
      !answered || newEtag === etag || newEtag !== read.etag;
    const open = after.sent.filter(mayPredate).map(({ serial }) => serial);
    launches = launches.filter((serial) => open.includes(serial));
  } else {
    // Work that neither a size nor a delete of ours explains may be somebody else's launch.
    const isOurs = before.sent.some(({ size = 0 }) => size >= after.size);
    const unexplained = (rose && !isOurs) || launches.length + after.deletes.length === 0;
    if (unexplained) launches = [...new Set([UNKNOWN_LAUNCH, ...launches])];
  }
  if (launches.length > 0 || read.launching || !read.vms || after.damaged) {
    return { launches, quietSince: undefined };
  }
  const since = rose ? now : (before.quietSince ?? now);
  return { launches, quietSince: shows(since) ? LONG_AGO : since };
}
