import type { Gate, GateRecord } from "../gate/state.js";
import { isRecord } from "../parse/text.js";

// The stored form of a gate. Every later release must read it: see docs/journal.md.

const VERSION = 1;

export function encodeRecord(group: string, { counter, sent, deletes }: Gate): string {
  const time = (wall: number): string => new Date(wall).toISOString();
  return JSON.stringify({
    version: VERSION,
    group,
    counter,
    sent: sent.map(({ serial, wall, size, key, etag, newEtag, answered }) => {
      return { serial, time: time(wall), size, key, etag, newEtag, answered };
    }),
    deletes: deletes.map(({ serial, wall, key, uid, token, accepted, phase }) => {
      return { serial, time: time(wall), key, uid, token, accepted, deleted: phase === "deleted" };
    }),
  });
}

/** Undefined if it is damaged, or of a version that this release does not know. */
export function decodeRecord(text: string): GateRecord | undefined {
  try {
    const { version, counter, sent, deletes } = need(JSON.parse(text), isRecord);
    if (version !== VERSION) return undefined;
    return {
      counter: need(counter, isCount),
      sent: entries(sent).map((entry) => ({
        ...dated(entry),
        size: optional(entry.size, isCount),
        key: optional(entry.key, isText),
        etag: optional(entry.etag, isText),
        newEtag: optional(entry.newEtag, isText),
        answered: need(entry.answered, isSwitch),
      })),
      deletes: entries(deletes).map((entry) => ({
        ...dated(entry),
        key: need(entry.key, isText),
        uid: optional(entry.uid, isText),
        token: optional(entry.token, isText),
        accepted: need(entry.accepted, isSwitch),
        phase: need(entry.deleted, isSwitch) ? "deleted" : "open",
      })),
    };
  } catch {
    return undefined;
  }
}

type Test<T> = (value: unknown) => value is T;

const isText: Test<string> = (value) => typeof value === "string";
const isSwitch: Test<boolean> = (value) => typeof value === "boolean";
const isCount = (value: unknown): value is number =>
  Number.isSafeInteger(value) && Number(value) >= 0;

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
