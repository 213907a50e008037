// The stored form of a group's record. Every later release must read it: see docs/journal.md.
import { SKEW_MS } from "../gate/adopt.js";
import type { Clock, Gate, GateRecord, TaggedSize } from "../gate/state.js";
import { isRecord } from "../parse/text.js";

/** Fields that a reader may ignore without harm are added under the same version. */
const VERSION = 1;
/** How long a record with no `expires` is kept after its last entry. */
const DEFAULT_KEEP_MS = 30 * 60_000;

/** The size that the last delete should leave, and how many of its places had no VM then. */
export interface Expected {
  readonly size: number;
  readonly unmet: number;
}

/** What a record holds besides the gate's entries. None of it bears on safety. */
export interface Notes {
  readonly expected: Expected | undefined;
  /** The running deletes, deallocates and starts that the driver can follow from another process. */
  readonly operations: readonly { readonly serial: number; readonly reference: string }[];
}

export type JournalRecord = GateRecord & Notes & { readonly series: string | undefined };

export interface Stamp {
  readonly group: string;
  /** Stays the same until the record is deleted and started anew. */
  readonly series: string | undefined;
  /** Tells this save from every other. */
  readonly saveId: string;
  /** When the record has no more bearing on safety. */
  readonly expires: string;
}

export function expiryOf({ wall, settleMs }: Clock): string {
  return new Date(wall + 2 * settleMs + SKEW_MS).toISOString();
}

export function encodeRecord(gate: Gate, notes: Notes, stamp?: Stamp): string {
  const time = (wall: number): string => new Date(wall).toISOString();
  const unlessEmpty = <T>(list: readonly T[]): readonly T[] | undefined =>
    list.length > 0 ? list : undefined;
  return JSON.stringify({
    version: VERSION,
    ...stamp,
    counter: gate.counter,
    lastResize: gate.lastResize,
    sent: gate.sent.map(({ serial, wall, size, key, etag, newEtag, answered }) => {
      return { serial, time: time(wall), size, key, etag, newEtag, answered };
    }),
    deletes: gate.deletes.map(({ serial, wall, key, uid, token, accepted, phase, before }) => {
      const stopped = isStopped(phase) ? phase : undefined;
      const deleted = phase === "deleted";
      return { serial, time: time(wall), key, uid, token, accepted, deleted, stopped, before };
    }),
    pendingDeletion: unlessEmpty(gate.pendingDeletion),
    parked: unlessEmpty(
      gate.marks.map(({ serial, wall, key, uid, phase, write, parkedAt }) => {
        return { serial, time: time(wall), key, uid, phase, write, since: time(parkedAt) };
      }),
    ),
    ...gate.learnt,
    expected: notes.expected,
    operations: unlessEmpty(notes.operations),
  });
}

/** Undefined if it is damaged, or of a version that this release does not know. */
export function decodeRecord(text: string): JournalRecord | undefined {
  try {
    const record = need(JSON.parse(text), isRecord);
    if (record.version !== VERSION) return undefined;
    return {
      counter: need(record.counter, isCount),
      series: optional(record.series, isText),
      lastResize: optional(record.lastResize, isCount),
      sent: entries(record.sent).map((entry) => ({
        ...dated(entry),
        size: optional(entry.size, isCount),
        key: optional(entry.key, isText),
        etag: optional(entry.etag, isText),
        newEtag: optional(entry.newEtag, isText),
        answered: need(entry.answered, isSwitch),
      })),
      deletes: entries(record.deletes).map((entry) => ({
        ...dated(entry),
        ...vmOf(entry),
        token: optional(entry.token, isText),
        accepted: need(entry.accepted, isSwitch),
        phase: need(entry.deleted, isSwitch)
          ? "deleted"
          : (optional(entry.stopped, isStopped) ?? "unknown"),
        before: optional(entry.before, isTaggedSize),
      })),
      pendingDeletion: entries(record.pendingDeletion ?? []).map(vmOf),
      marks: entries(record.parked ?? []).map((entry) => ({
        ...dated(entry),
        ...vmOf(entry),
        phase: need(entry.phase, oneOf("stopping", "off", "parked", "starting", "discarded")),
        write: need(entry.write, oneOf("unanswered", "unknown", "running", "succeeded", "failed")),
        parkedAt: need(Date.parse(need(entry.since, isText)), isCount),
      })),
      learnt: {
        etagCoversSize: optional(record.etagCoversSize, isSwitch),
        sizes: optional(record.sizes, isSizes),
      },
      expected: optional(record.expected, isExpected),
      operations: entries(record.operations ?? []).map(({ serial, reference }) => ({
        serial: need(serial, isCount),
        reference: need(reference, isText),
      })),
    };
  } catch {
    return undefined;
  }
}

/**
 * For a journal that is short of room: what to do to `records`, by name, with the least loss first.
 * Each step gives a record's new text, or none to drop it. No step takes what safety rests on.
 */
export function* waysToShrink(
  records: Readonly<Record<string, string>>,
  wall: number,
): Generator<{ readonly name: string; readonly text: string | undefined }> {
  const known = Object.entries(records).flatMap(([name, text]) => {
    const record = decodeRecord(text);
    if (!record) return [];
    const stored = JSON.parse(text) as { readonly expires?: string };
    const latest = Math.max(0, ...[...record.sent, ...record.deletes].map((entry) => entry.wall));
    const expires = Date.parse(stored.expires ?? "") || latest + DEFAULT_KEEP_MS;
    const hasLearnt = Object.values(record.learnt).some((fact) => fact !== undefined);
    return { name, record, stored, expires, hasLearnt };
  });
  const expired = known
    .filter(
      ({ record, expires }) =>
        expires < wall && record.pendingDeletion.length + record.marks.length === 0,
    )
    .sort((a, b) => Number(a.hasLearnt) - Number(b.hasLearnt) || a.expires - b.expires);
  for (const { name } of expired) yield { name, text: undefined };
  for (const { name, record, stored, expires } of known) {
    if (expires < wall || record.operations.length === 0) continue;
    yield { name, text: JSON.stringify({ ...stored, operations: undefined }) };
  }
}

type Test<T> = (value: unknown) => value is T;

const isText: Test<string> = (value) => typeof value === "string";
const isSwitch: Test<boolean> = (value) => typeof value === "boolean";
const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && Number(value) >= 0;
const oneOf =
  <T extends string>(...choices: readonly T[]): Test<T> =>
  (value): value is T =>
    choices.includes(value as T);
const isStopped = oneOf("failed", "returned");
const isSizes = oneOf("relative", "absolute");
const isExpected = (value: unknown): value is Expected =>
  isRecord(value) && isCount(value.size) && isCount(value.unmet);
const isTaggedSize = (value: unknown): value is TaggedSize =>
  isRecord(value) && isCount(value.size) && isText(value.etag);

function need<T>(value: unknown, test: Test<T>): T {
  if (test(value)) return value;
  throw new TypeError("Damaged");
}

function optional<T>(value: unknown, test: Test<T>): T | undefined {
  return value === undefined ? undefined : need(value, test);
}

function entries(list: unknown): Record<string, unknown>[] {
  return need(list, Array.isArray).map((entry) => need(entry, isRecord));
}

function dated({ serial, time }: Record<string, unknown>): { serial: number; wall: number } {
  return { serial: need(serial, isCount), wall: need(Date.parse(need(time, isText)), isCount) };
}

function vmOf({ key, uid }: Record<string, unknown>): { key: string; uid: string | undefined } {
  return { key: need(key, isText), uid: optional(uid, isText) };
}
