/**
 * The gate: every size write and delete passes through here, and nothing else is trusted with the
 * promise that no VM is removed unless it was named. This folder is pure. S is the settling time.
 *
 * A delete may list only VMs that a caller named. A size is harder: a cloud picks VMs to remove
 * when a size lands below the places that are taken. So the gate keeps an upper bound on those, the
 * floor, and lets no size through under it.
 *
 * This file says what may be sent, and records it. observe.ts takes in reads and polls,
 * evidence.ts learns a cloud's ways from them, and adopt.ts takes in the journal. parking.ts has the
 * rules for stopping and starting.
 * docs/safety.md lists what they assume. packages/core/test/gate searches every state of a small
 * model for a lost VM, and plants a fault in each clause.
 */
import { testOfSizes } from "./evidence.js";
import { discarded } from "./parking.js";
import { type Clock, type Delete, finder, type Gate, type Sent, type Vm } from "./state.js";
import { etagFor, isRelative, isSettled, leaving, staying, unanswered, unshown } from "./terms.js";

/** Lets a small settling time still leave room for a read. */
const SHORTEST_DEADLINE_MS = 1000;
const CLOSED = Number.POSITIVE_INFINITY;

// What may be sent

/** The lowest size that may be sent, or infinity if none may. */
export function floor(gate: Gate): number {
  return unanswered(gate).length > 0 ? CLOSED : lowestBound(gate);
}

/** Each bound is safe by itself, so the lowest one counts. */
function lowestBound(gate: Gate): number {
  if (gate.damaged || mayFollowUnknownWrites(gate)) return CLOSED;
  return Math.min(usualBound(gate), etagBound(gate), settledBound(gate), failedEntriesBound(gate));
}

/** With neither a journal nor an ETag, only time covers the writes of an earlier process. */
export function mayFollowUnknownWrites(gate: Gate): boolean {
  return gate.firstReadAt !== undefined && etagFor(gate) === undefined;
}

/** A read can miss our own recent sizes, and a delete that fails gives its place back. */
function usualBound(gate: Gate): number {
  const { read } = gate;
  const back = leaving(gate).length;
  // A relative size can be far above its VMs, so nothing bounds one that falsely reads as 0.
  const inUse = staying(gate).length + back > 0 || read.launching;
  if (isRelative(gate) && read.size === 0 && inUse) return CLOSED;
  return Math.max(placesRead(gate), ...unshown(gate).map(({ size = 0 }) => size)) + back;
}

/** A cloud that overprovisions removes its spare VMs anyway. The ETag covers a size that lags. */
function placesRead(gate: Gate): number {
  const { traits, size, etag } = gate.read;
  const hasSpares = traits.overprovisions && size > 0 && etag !== undefined;
  return Math.max(gate.size, hasSpares ? 0 : staying(gate).length);
}

/**
 * Under an ETag that covers the size, a write lands only on the size that was read. A delete that
 * fails and gives its place back changes the ETag, so the write gets a 412.
 */
function etagBound(gate: Gate): number {
  return etagProvesSize(gate) ? placesRead(gate) : CLOSED;
}

export function etagProvesSize(gate: Gate): boolean {
  const { learnt, read } = gate;
  if (!learnt.etagCoversSize || read.etag === undefined || unshown(gate).length > 0) return false;
  // A size of 0 may be false, which matters unless every VM is being deleted and none can come.
  return read.size > 0 || (gate.size === 0 && staying(gate).length === 0 && !read.launching);
}

/** A settled group lists every VM that it has or will get, so its size need not be kept. */
function settledBound(gate: Gate): number {
  if (isRelative(gate) || !mayLower(gate)) return CLOSED;
  return staying(gate).length + leaving(gate).length;
}

/** Where the document that lists the VMs also lists the failures, those places are surely empty. */
function failedEntriesBound(gate: Gate): number {
  const { traits, failedEntries } = gate.read;
  if (isRelative(gate) || !traits.lowering || failedEntries === 0) return CLOSED;
  if (leaving(gate).length > 0 || unshown(gate).length > 0) return CLOSED;
  return Math.max(gate.size - failedEntries, staying(gate).length);
}

function mayLower(gate: Gate): boolean {
  return gate.read.traits.lowering && isSettled(gate);
}

export function mayResize(gate: Gate, size: number): boolean {
  // Any lower size takes VMs from a relative cloud, so it is lowered only when it has none.
  const isEmpty = staying(gate).length + leaving(gate).length === 0;
  if (size === 0 && isEmpty && mayLower(gate)) return true;
  // A write with no reply may land after a later one, which matters unless both carry one size.
  return unanswered(gate).every((one) => one.size === size) && size >= lowestBound(gate);
}

/** A second delete may lower the size a second time, unless the cloud knows it by its token. */
export function mayDelete(gate: Gate, vm: Vm, token?: string): boolean {
  const entry = finder(gate.deletes)(vm);
  const repeats = token !== undefined && entry?.phase === "unknown" && entry.token === token;
  const stopped = !entry || ["failed", "returned", "cancelled"].includes(entry.phase);
  // A size sets off the cloud's own retry of a failed delete, which reads may not show yet.
  const isRetried = gate.sent.length > 0 && finder(gate.pendingDeletion)(vm) !== undefined;
  return !holdsDeletes(gate) && !isRetried && (stopped || repeats);
}

/**
 * Two sizes on their way must not straddle a delete: the first would fill its place, and if the
 * delete then failed, the second would land one too low.
 */
export function holdsDeletes(gate: Gate): boolean {
  return gate.damaged !== undefined || unanswered(gate).length > 1;
}

/**
 * The most VMs that a group without a size may have, which a creation must leave room above. It
 * counts names, since a creation that lands late can make a deleted VM again under its name.
 */
export function mostVms(gate: Gate): number {
  if (gate.damaged) return CLOSED;
  const deleteOf = finder(gate.deletes);
  // Only a uid tells a read that lags from one that lists the VM made again.
  const listed = (gate.read.vms ?? []).filter((vm) => !(vm.uid && deleteOf(vm)?.uid));
  const created = gate.sent.filter(({ key = "", answered }) => !(answered && deleteOf({ key })));
  return new Set([...listed, ...leaving(gate), ...created].map((one) => one.key ?? one)).size;
}

/**
 * Whether the size just recorded may be sent again after a lost reply: only if one copy at most
 * can do harm. A size that changes nothing leaves the ETag good for the other copy, and running
 * deletes can bring the cloud's size down to any within their number.
 */
export function mayResend(gate: Gate, retryTokens: boolean): boolean {
  const { etag, size = 0 } = gate.sent.at(-1) ?? {};
  return retryTokens || (etag !== undefined && size >= gate.size + leaving(gate).length);
}

/** Asked just before a request leaves. A pause must not let it outlive its entry elsewhere. */
export function inTime({ read }: Gate, { now, settleMs }: Clock): boolean {
  return settleMs === 0 || now - read.startedAt <= Math.max(settleMs / 4, SHORTEST_DEADLINE_MS);
}

// Recording a write, before it leaves. Each returns undefined if it may not go.

export function resize(gate: Gate, size: number, clock: Clock): Gate | undefined {
  if (!mayResize(gate, size)) return undefined;
  const entry = { ...stamp(gate, clock), size, etag: etagFor(gate), answered: false };
  const { serial } = entry;
  return {
    ...gate,
    counter: serial,
    lastResize: serial,
    sent: [...gate.sent, entry],
    deletes: gate.deletes.map((one) => ({ ...one, before: undefined })),
    launches: [...gate.launches, serial],
    quietSince: undefined,
    sizeTest: testOfSizes(gate, size, serial),
  };
}

export function create(gate: Gate, max: number, clock: Clock): Gate | undefined {
  if (mostVms(gate) >= max) return undefined;
  const entry = { ...stamp(gate, clock), answered: false };
  return { ...gate, counter: entry.serial, sent: [...gate.sent, entry] };
}

export interface Removal {
  readonly vms: readonly Vm[];
  /** The VMs that the caller asked to delete. They come from the caller, and not from the plan. */
  readonly named: readonly Vm[];
  /** Give it only if the cloud does a request once however often that is sent. */
  readonly token?: string | undefined;
}

/** A VM that an earlier delete of ours listed was named then, so that delete may be repeated. */
export function allNamed(gate: Gate, { vms, named }: Removal): boolean {
  const earlier = gate.deletes.filter(({ serial }) => serial > 0);
  return vms.every(finder([...named, ...earlier, ...gate.pendingDeletion, ...discarded(gate)]));
}

export function remove(gate: Gate, removal: Removal, clock: Clock): Gate | undefined {
  const { vms, token } = removal;
  if (!allNamed(gate, removal) || !vms.every((vm) => mayDelete(gate, vm, token))) return undefined;
  const [chosen, listed] = [finder(vms), finder(gate.read.vms)];
  const { size, etag } = gate.read;
  const before = etag !== undefined && unshown(gate).length === 0 ? { size, etag } : undefined;
  const entries = vms.map(
    ({ key, uid }): Delete => ({
      ...stamp(gate, clock),
      key,
      uid,
      token,
      phase: "unknown",
      accepted: false,
      existedAt: listed({ key, uid }) ? gate.arrivedAt : clock.now,
      before,
    }),
  );
  const others = gate.deletes.filter((old) => !chosen(old));
  return { ...gate, counter: gate.counter + 1, deletes: [...others, ...entries] };
}

function stamp({ counter }: Gate, { now, wall }: Clock): Pick<Sent, "serial" | "at" | "wall"> {
  return { serial: counter + 1, at: now, wall };
}

// What became of it

/** Only for a write that surely did nothing. `before` is the gate that it was recorded on. */
export function refused(gate: Gate, before: Gate): Gate {
  return { ...before, counter: gate.counter };
}

export interface Reply extends Pick<Sent, "newEtag" | "key"> {
  /** It names an operation that can be polled. */
  readonly polled: boolean;
  /** It is not the reply to the first copy, which may still be on its way. */
  readonly resent: boolean;
}

/** The cloud accepted the write just recorded. Without this, it stays as one that may yet land. */
export function accepted(gate: Gate, reply: Reply, { now }: Clock): Gate {
  const { newEtag, key, polled, resent } = reply;
  const isOurs = ({ serial }: { readonly serial: number }): boolean => serial === gate.counter;
  const { sizeTest } = gate;
  const done = !polled && !resent;
  return {
    ...gate,
    sent: gate.sent.map((one) =>
      isOurs(one) ? { ...one, newEtag, key, answered: !resent, at: now } : one,
    ),
    deletes: gate.deletes.map((one) =>
      isOurs(one)
        ? { ...one, phase: polled ? "running" : "unknown", accepted: true, at: now }
        : one,
    ),
    marks: gate.marks.map((one) =>
      isOurs(one) && !resent ? { ...one, write: polled ? "running" : "succeeded", at: now } : one,
    ),
    sizeTest: sizeTest && isOurs(sizeTest) ? { ...sizeTest, succeeded: done } : sizeTest,
  };
}
