/**
 * The gate: every size write and delete passes through here, and nothing else is trusted with the
 * promise that no VM is removed unless it was named. It is pure. S is the settling time.
 *
 * A cloud picks VMs to remove when a size lands below the places that are taken. So the gate keeps
 * an upper bound on those, the floor, and lets no size through under it. Three things can make a
 * read too low, and the floor adds each back: our own sizes that it does not show yet (`sent`),
 * deletes that may fail and give their place back (`deletes`), and a size that reads as 0.
 *
 * It assumes that:
 * - a read's lag, the deadline of `inTime` and a request's lifetime total under S;
 * - the cloud picks victims only when a size falls below its VMs and launches, or, where sizes
 *   may be relative, below its last size;
 * - a delete that succeeded is final, one that failed has stopped, and repeating one that was
 *   cancelled lowers the size no further;
 * - a document shows an update in progress as soon as it shows the new size;
 * - `If-Match` is atomic, a write that changes the size changes the ETag, and no ETag comes back.
 *
 * packages/core/test/gate searches every state of a small model for a lost VM, and plants a fault in each clause.
 */
import {
  type Clock,
  type Delete,
  finder,
  type Gate,
  type GateRecord,
  type Read,
  type Sent,
  type Vm,
} from "./state.js";

/** Lets a small settling time still leave room for a read. */
const SHORTEST_DEADLINE_MS = 1000;
/** How far the wall clocks of writers that share a journal may differ. */
const SKEW_MS = 60_000;
const LONG_AGO = Number.NEGATIVE_INFINITY;

// What may be sent

/** The lowest size that may be sent, or infinity if none may. */
export function floor(gate: Gate): number {
  return unshown(gate).every(({ answered }) => answered) ? bound(gate) : Number.POSITIVE_INFINITY;
}

function bound(gate: Gate): number {
  if (gate.blind) return Number.POSITIVE_INFINITY;
  const { read } = gate;
  const sizes = unshown(gate);
  const vms = staying(gate).length;
  const back = leaving(gate).length;
  if (read.relative) {
    if (read.size === 0 && (vms + back > 0 || read.launching)) return Number.POSITIVE_INFINITY;
  } else if (mayLower(gate)) return vms;
  else if (read.lowering && read.failedEntries > 0 && back === 0 && sizes.length === 0) {
    return Math.max(gate.size - read.failedEntries, vms);
  }
  return Math.max(gate.size, vms, ...sizes.map(({ size = 0 }) => size)) + back;
}

export function mayResize(gate: Gate, size: number): boolean {
  // Any lower size takes VMs from a relative cloud, so it is lowered only when it has none.
  const empties = size === 0 && mayLower(gate) && staying(gate).length === 0;
  // A write with no reply may land after a later one, which matters unless both carry one size.
  const alone = unshown(gate).every((one) => one.answered || one.size === size);
  return empties || (alone && size >= bound(gate));
}

/** A second delete may lower the size a second time, unless the cloud knows it by its token. */
export function mayDelete(gate: Gate, vm: Vm, token?: string): boolean {
  const entry = finder(gate.deletes)(vm);
  const repeats = token !== undefined && entry?.phase === "open" && entry.token === token;
  const stopped = !entry || entry.phase === "ended" || entry.phase === "cancelled";
  return !holdsDeletes(gate) && (stopped || repeats);
}

/**
 * Two sizes on their way must not straddle a delete: the first would fill its place, and if the
 * delete then failed, the second would land one too low.
 */
export function holdsDeletes(gate: Gate): boolean {
  return gate.blind !== undefined || unshown(gate).filter((one) => !one.answered).length > 1;
}

/**
 * The most VMs that a group without a size may have, which a creation must leave room above. It
 * counts names, since a creation that lands late can make a deleted VM again under its name.
 */
export function mostVms(gate: Gate): number {
  if (gate.blind) return Number.POSITIVE_INFINITY;
  const deleteOf = finder(gate.deletes);
  // Only a uid tells a read that lags from one that lists the VM made again.
  const listed = (gate.read.vms ?? []).filter((vm) => !(vm.uid && deleteOf(vm)?.uid));
  const created = gate.sent.filter(({ key = "", answered }) => !(answered && deleteOf({ key })));
  return new Set([...listed, ...leaving(gate), ...created].map((one) => one.key ?? one)).size;
}

/** The ETag that the next write carries. A lagging read has one that our own write replaced. */
export function etagFor(gate: Gate): string | undefined {
  return unshown(gate).at(-1)?.newEtag ?? gate.read.etag;
}

/**
 * Whether the size write just recorded may be sent again after a lost reply: only if one copy at
 * most can do harm. After a delete, a lower size may be no change, and leave the ETag good.
 */
export function mayResend(gate: Gate, retryTokens: boolean): boolean {
  const { etag, size = 0 } = gate.sent.at(-1) ?? {};
  return retryTokens || (etag !== undefined && size >= gate.size);
}

/** Asked just before a request leaves. A pause must not let it outlive its entry elsewhere. */
export function inTime({ read }: Gate, { now, settleMs }: Clock): boolean {
  return settleMs === 0 || now - read.startedAt <= Math.max(settleMs / 4, SHORTEST_DEADLINE_MS);
}

/**
 * The sizes sent that the read may predate. A read is past them all if none carried its ETag: the
 * next write carries that one, so the cloud takes it only if nothing of ours came after the read.
 */
export function unshown({ sent, read }: Gate): readonly Sent[] {
  const sizes = sent.filter(({ size }) => size !== undefined);
  const replaced = ({ etag }: Sent): boolean => etag !== undefined && etag !== read.etag;
  return read.etag !== undefined && sizes.every(replaced) ? [] : sizes;
}

/** The listed VMs that no delete concerns. */
function staying({ read, deletes }: Gate): readonly Vm[] {
  const entryOf = finder(deletes);
  return (read.vms ?? []).filter((vm) => !entryOf(vm));
}

/** The deletes that may yet give their place back, or have and a read may not show it. */
export function leaving({ deletes }: Gate): readonly Delete[] {
  return deletes.filter(({ phase }) => phase !== "deleted");
}

/** Every launch had ended when the calm began, and this read is late enough to list its VMs. */
export function isSettled({ calm }: Gate): boolean {
  return calm?.since === LONG_AGO;
}

function mayLower(gate: Gate): boolean {
  return gate.read.lowering && isSettled(gate);
}

// Recording a write, before it leaves. Each returns undefined if it may not go.

export function resize(gate: Gate, size: number, clock: Clock): Gate | undefined {
  if (!mayResize(gate, size)) return undefined;
  const entry = { ...stamp(gate, clock), size, etag: etagFor(gate), answered: false };
  return written(gate, { sent: [...gate.sent, entry] });
}

export function create(gate: Gate, max: number, clock: Clock): Gate | undefined {
  if (mostVms(gate) >= max) return undefined;
  return written(gate, { sent: [...gate.sent, { ...stamp(gate, clock), answered: false }] });
}

/** Give the `token` only if the cloud does a request once however often that is sent. */
export function remove(
  gate: Gate,
  vms: readonly Vm[],
  token: string | undefined,
  clock: Clock,
): Gate | undefined {
  if (!vms.every((vm) => mayDelete(gate, vm, token))) return undefined;
  const [named, listed] = [finder(vms), finder(gate.read.vms)];
  const entries = vms.map(
    ({ key, uid }): Delete => ({
      ...stamp(gate, clock),
      key,
      uid,
      token,
      phase: "open",
      accepted: false,
      existedAt: listed({ key, uid }) ? gate.arrivedAt : clock.now,
    }),
  );
  return written(gate, { deletes: [...gate.deletes.filter((old) => !named(old)), ...entries] });
}

function stamp({ counter }: Gate, { now, wall }: Clock): Pick<Sent, "serial" | "at" | "wall"> {
  return { serial: counter + 1, at: now, wall };
}

function written(gate: Gate, changes: Partial<Gate>): Gate {
  return { ...gate, ...changes, counter: gate.counter + 1, calm: undefined };
}

// What became of it

/** Only for a write that surely did nothing. `before` is the gate that it was recorded on. */
export function refused(gate: Gate, before: Gate): Gate {
  return { ...gate, sent: before.sent, deletes: before.deletes, calm: before.calm };
}

/** The cloud accepted the write just recorded. Without this, it stays as one that may yet land. */
export function accepted(
  gate: Gate,
  reply: Pick<Sent, "newEtag" | "key"> & { readonly polled: boolean; readonly resent: boolean },
  { now }: Clock,
): Gate {
  const { newEtag, key, polled, resent } = reply;
  const isOurs = ({ serial }: Sent | Delete): boolean => serial === gate.counter;
  return {
    ...gate,
    // After a resend, the first copy may still be on its way.
    sent: gate.sent.map((one) =>
      isOurs(one) ? { ...one, newEtag, key, answered: !resent, at: now } : one,
    ),
    deletes: gate.deletes.map((one) =>
      isOurs(one) ? { ...one, phase: polled ? "polled" : "open", accepted: true, at: now } : one,
    ),
  };
}

/** Takes in what the operation of the delete with this serial says, or that it cannot be read. */
export function polled(
  gate: Gate,
  serial: number,
  status: "running" | "succeeded" | "failed" | "superseded" | "unreadable",
  { now, wall }: Clock,
): Gate {
  const next = (entry: Delete): Delete => {
    if (entry.serial !== serial || entry.phase === "deleted") return entry;
    if (status === "succeeded") return { ...entry, phase: "deleted", at: now, wall };
    if (status === "running") return { ...entry, phase: "polled" };
    if (status === "unreadable") {
      return entry.phase === "polled" ? { ...entry, phase: "open", at: now } : entry;
    }
    const phase = status === "failed" ? "ended" : "cancelled";
    return { ...entry, phase, accepted: false, at: now };
  };
  return { ...gate, deletes: gate.deletes.map(next) };
}

// Reads

export function observe(gate: Gate, read: Read, { now, wall, settleMs }: Clock): Gate {
  /** Whether the read shows whatever was so, or was on its way, at that time. */
  const shows = (at: number): boolean => read.startedAt - at >= settleMs;
  const [listed, known, entryOf] = [finder(read.vms), finder(gate.read.vms), finder(gate.deletes)];
  const arrivedAt = read.vms?.every(known) ? gate.arrivedAt : now;

  const follow = (entry: Delete): Delete | [] => {
    const { phase, at, existedAt } = entry;
    if (phase === "deleted") return shows(at) ? [] : entry;
    if (!read.vms) return entry;
    const state = listed(entry)?.state;
    if (!state && shows(existedAt)) {
      return existedAt === LONG_AGO ? [] : { ...entry, phase: "deleted", at: now, wall };
    }
    if (phase === "polled") return entry;
    if (state === "deleting") return { ...entry, phase: "open", at: now };
    if (!shows(at)) return entry;
    // It had stopped by now, but only a read S from now surely shows the size that it put back.
    return phase === "ended" ? [] : { ...entry, phase: "ended", accepted: false, at: now };
  };
  const seen = (read.vms ?? [])
    .filter((vm) => vm.state === "deleting" && !entryOf(vm))
    .map(({ key, uid }): Delete => {
      const entry = { serial: 0, at: now, wall, existedAt: arrivedAt };
      return { ...entry, key, uid, phase: "open", accepted: false };
    });

  // As for an open delete: one wait for any write to show, and one for the size to follow.
  let { blind } = gate;
  if (blind && shows(blind.at)) blind = blind.waits > 1 ? { at: now, waits: 1 } : undefined;

  const sent = gate.sent.filter(({ at }) => !shows(at));
  const deletes = [...gate.deletes.flatMap(follow), ...seen];
  const next = { ...gate, read, arrivedAt, blind, sent, deletes };
  const size = sizeOf(gate, next);

  const quiet = sent.length === 0 && leaving(next).length === 0 && !blind;
  if (!quiet || read.launching || !read.vms) return { ...next, ...size, calm: undefined };
  // A listing may have no ETag where the group's own document does.
  const etag = read.etag ?? gate.calm?.etag;
  const unchanged = read.size === gate.read.size && etag === (gate.calm?.etag ?? etag);
  const since = gate.calm && unchanged ? gate.calm.since : now;
  return { ...next, ...size, calm: { since: shows(since) ? LONG_AGO : since, etag } };
}

/** A size can read as 0 for a moment. If a VM or a launch belies that, the last bound stands. */
function sizeOf(before: Gate, after: Gate): Pick<Gate, "size" | "places"> {
  const { read } = after;
  const back = leaving(after).length;
  let { size } = read;
  if (size === 0 && (read.vms?.length || read.launching)) {
    const sent = before.sent.map((one) => (one.size ?? 0) + leaving(before).length);
    size = Math.max(back, before.places, ...sent) - back;
  }
  return { size, places: size + back };
}

// The journal

/** Takes in a record that another writer, or an earlier process, has saved. */
export function adopt(gate: Gate, record: GateRecord, { now, wall, settleMs }: Clock): Gate {
  // A record that does not follow ours was started anew, and all of it is news.
  const seen = gate.counter > 0 && record.counter > gate.counter ? gate.counter : -1;
  const aged = (entry: Pick<Sent, "wall">): boolean => wall - entry.wall > settleMs + SKEW_MS;

  const sent = gate.sent.flatMap((own) => {
    if (own.answered || seen < 0) return own;
    // Its writer has had the reply, or took it out because it was refused or is shown.
    const theirs = record.sent.find(({ serial }) => serial === own.serial);
    return theirs ? { ...theirs, key: theirs.key ?? own.key, at: own.at } : [];
  });
  for (const entry of record.sent) {
    if (entry.serial > seen && !aged(entry)) sent.push({ ...entry, at: now });
  }

  // After that long, a read shows the VM as deleting or gone if the delete is still good.
  const trusted = (entry: GateRecord["deletes"][number]): boolean =>
    entry.accepted && wall - entry.wall < settleMs;
  const ownOf = finder(gate.deletes);
  const news = record.deletes.flatMap((entry): Delete | [] => {
    const own = ownOf(entry);
    if (entry.phase === "deleted") {
      const isNews = own ? own.phase !== "deleted" : entry.serial > seen && !aged(entry);
      return isNews ? { ...entry, at: now, existedAt: now } : [];
    }
    if (own?.phase === "deleted") return [];
    if (entry.serial <= seen) {
      const heard = own?.phase === "open" && own.serial === entry.serial && trusted(entry);
      return heard ? { ...own, accepted: true } : [];
    }
    const accepted = trusted(entry);
    return { ...entry, phase: "open", accepted, at: now, existedAt: aged(entry) ? LONG_AGO : now };
  });
  const replaced = finder(news);
  const deletes = [...gate.deletes.filter((own) => !replaced(own)), ...news];
  const counter = Math.max(gate.counter, record.counter);
  return { ...gate, counter, sent, deletes, calm: undefined };
}

/** For a record that cannot be understood. */
export function distrust(gate: Gate, { now }: Clock): Gate {
  return { ...gate, blind: { at: now, waits: 2 }, calm: undefined };
}
