// Two things about a cloud are unconfirmed, so the gate learns them from each group's own reads.
import {
  type Delete,
  finder,
  type Gate,
  type Learnt,
  LONG_AGO,
  type SizeTest,
  type TaggedSize,
} from "./state.js";
import { isRelative, isSettled, leaving, staying, unshown } from "./terms.js";

/** `after` has just taken in a read. `shows` says whether that began a settling time after a time. */
export function learn(
  before: Gate,
  after: Gate,
  shows: (at: number) => boolean,
  now: number,
): Gate {
  const { size, etag, vms } = after.read;
  const believed = etag !== undefined && size === after.size;
  const unchanged = size === before.read.size && vms?.length === before.read.vms?.length;
  const since = unchanged ? (before.steadySince ?? now) : now;
  const gate: Gate = {
    ...after,
    tagged: believed ? { size, etag } : after.tagged,
    steadySince: isRelative(after) ? (shows(since) ? LONG_AGO : since) : undefined,
    learnt: believed ? { ...after.learnt, etagCoversSize: etagCoversSize(after) } : after.learnt,
  };
  return { ...gate, ...judgeSizeTest(gate) };
}

/** Deletes that were sent on one ETag are evidence only together, so none outlasts the others. */
export function keptTogether(
  before: readonly Delete[],
  after: readonly Delete[],
): readonly Delete[] {
  const isKept = finder(after);
  const partial = new Set(before.flatMap((old) => (isKept(old) ? [] : (old.before?.etag ?? []))));
  return after.map((one) =>
    one.before && partial.has(one.before.etag) ? { ...one, before: undefined } : one,
  );
}

/**
 * Believed once our own delete has lowered the size under a new ETag, with no size of ours
 * outstanding. Disbelieved for good once two sizes have had one ETag.
 */
function etagCoversSize(gate: Gate): boolean | undefined {
  const { size, etag } = gate.read;
  const beforeDeletes = gate.deletes.flatMap(({ before }) => before ?? []);
  const earlier = [...beforeDeletes, ...(gate.tagged ? [gate.tagged] : [])];
  if (earlier.some((old) => old.etag === etag && old.size !== size)) return false;
  // A smaller drop may hide somebody else's increase, which would explain the new ETag.
  const leftBy = (old: TaggedSize): number =>
    old.size - beforeDeletes.filter((one) => one.etag === old.etag).length;
  const followed = beforeDeletes.some((old) => old.etag !== etag && size <= leftBy(old));
  return gate.learnt.etagCoversSize ?? (followed && unshown(gate).length === 0 ? true : undefined);
}

/** The test that a size begins, or carries on, on a group whose sizes may be relative. */
export function testOfSizes(gate: Gate, size: number, serial: number): SizeTest | undefined {
  const { sizeTest, read } = gate;
  if (!isRelative(gate) || !read.vms || size === 0) return undefined;
  const overlapped = read.launching || gate.launches.length > 0;
  const sent = { serial, size: Math.max(size, sizeTest?.size ?? 0), overlapped, succeeded: false };
  const gap = gapOf(gate);
  const firm = isSettled(gate) && gate.steadySince === LONG_AGO;
  const rise = Math.max(0, size - gate.size);
  if (sizeTest) return { ...sizeTest, ...sent, most: sizeTest.most + rise };
  const seen = [...staying(gate), ...leaving(gate)];
  return gap > 0
    ? { ...sent, gap, firm, seen, most: seen.length + rise, filled: false }
    : undefined;
}

/**
 * Relative sizes leave a gap empty, and absolute ones fill it. Taking relative sizes for absolute
 * would remove VMs, so that needs a firm gap, and reads S apart that both show it wholly filled.
 */
function judgeSizeTest(gate: Gate): Pick<Gate, "sizeTest" | "learnt"> {
  const { sizeTest: test, learnt } = gate;
  if (!test) return { learnt };
  const conclude = (sizes: Learnt["sizes"]): Pick<Gate, "sizeTest" | "learnt"> => ({
    sizeTest: undefined,
    learnt: { ...learnt, sizes },
  });
  const vms = staying(gate).length;
  const isFull = test.firm && vms >= Math.max(test.size, gate.size);
  if (isFull && gate.steadySince === LONG_AGO) return conclude("absolute");
  // A VM that has gone may leave a new gap, which says nothing of the old one.
  const wasSeen = finder(test.seen);
  const seen = [...test.seen, ...staying(gate).filter((vm) => !wasSeen(vm))];
  const filled = test.filled || vms > test.size - test.gap || seen.length > test.most;
  if (isFull || !isSettled(gate)) return { learnt, sizeTest: { ...test, seen, filled } };
  if (filled) return conclude(test.firm ? undefined : learnt.sizes);
  const stayedEmpty = test.succeeded && !test.overlapped && gapOf(gate) >= test.gap;
  return conclude(stayedEmpty ? "relative" : learnt.sizes);
}

/** The places in the size that surely have no VM. */
function gapOf(gate: Gate): number {
  return gate.size - staying(gate).length - leaving(gate).length;
}
