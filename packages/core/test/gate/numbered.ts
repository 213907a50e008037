import type * as Rules from "../../src/gate/gate.js";
import { type Gate, NEW_GATE, type Read } from "../../src/gate/state.js";
import { decodeRecord, encodeRecord } from "../../src/journal/record.js";

const TICK = 60_000;
const WALL = 1e12;
/** It is always time 0, and a tick moves the gate's times back. */
const CLOCK = { now: 0, wall: WALL, settleMs: 2 * TICK };

export interface Options {
  etags: boolean;
  relative: boolean;
  lowering: boolean;
  /** A read is remembered whole, so that a write can be planned on it later. */
  pauses: boolean;
  /** The journal's entries grow old. */
  ages: boolean;
  /** The gate learns each VM's age. If not, it knows that the first are old and no other is. */
  arrivals: boolean;
  /** The first VMs. */
  vms: string;
  zeros: number;
}

/** The gate's own functions over numbered states, each worked out once. */
export function numbered(rules: typeof Rules, options: Options) {
  const { etags, relative, lowering, pauses, ages, arrivals } = options;
  const firstVms = [...options.vms].map((_, at) => ({ key: `${at}`, state: "" }));
  const gates: Gate[] = [];
  const numbers = new Map<string, number>();
  const memos: Map<string, unknown>[] = [];

  function number(gate: Gate): number {
    const { counter, sent, deletes, read, size, places, arrivedAt, calm, blind } = gate;
    // `accepted` is only reported.
    const entries = [
      sent.map((e) => [
        e.serial,
        e.at,
        e.wall - WALL,
        e.size,
        e.key,
        e.etag,
        e.newEtag,
        e.answered,
      ]),
      deletes.map((e) => [e.serial, e.at, e.wall - WALL, e.key, e.phase, e.token, e.existedAt]),
      [read.startedAt, read.size, read.etag, read.launching, read.failedEntries],
      read.vms?.map(({ key, state }) => key + state),
      [counter, size, places, arrivedAt, calm?.since, calm?.etag, blind?.at, blind?.waits],
    ];
    const key = entries.join("|");
    if (!numbers.has(key)) numbers.set(key, gates.push(gate) - 1);
    return numbers.get(key)!;
  }

  function ask<T>(id: number, question: string, answer: (gate: Gate) => T): T {
    memos[id] ??= new Map();
    if (!memos[id].has(question)) memos[id].set(question, answer(gates[id]!));
    return memos[id].get(question) as T;
  }

  const step = (id: number, name: string, change: (gate: Gate) => Gate | undefined) =>
    ask(id, name, (gate) => {
      const next = change(gate);
      return next && number(next);
    });

  function readOf(text: string, ticksAgo: number): Read {
    const [size, etag, launching, failed, vms = ""] = text.split(",");
    return {
      startedAt: 0 - ticksAgo * TICK,
      size: Number(size),
      etag: etags ? etag : undefined,
      vms: [...vms].flatMap((vm, at) =>
        vm === "-" ? [] : { key: `${at}`, state: vm === "d" ? "deleting" : "running" },
      ),
      launching: launching === "1",
      failedEntries: Number(failed),
      relative,
      lowering,
    };
  }

  /** Times beyond the settling time are all alike. */
  const earlier = (at: number) => (at <= -2 * TICK ? at : at - TICK);
  const dated = <T extends { at: number; wall: number }>(entry: T): T => ({
    ...entry,
    at: earlier(entry.at),
    wall: ages ? Math.max(entry.wall - TICK, WALL - 4 * TICK) : entry.wall,
  });

  return {
    start: number(
      arrivals
        ? NEW_GATE
        : { ...NEW_GATE, read: { ...NEW_GATE.read, vms: firstVms }, arrivedAt: -2 * TICK },
    ),
    get: (id: number) => gates[id]!,
    floor: (id: number) => ask(id, "floor", rules.floor),
    inTime: (id: number) => ask(id, "inTime", (gate) => rules.inTime(gate, CLOCK)),
    etag: (id: number) => ask(id, "etag", rules.etagFor),
    mayResend: (id: number, tokens: boolean) => rules.mayResend(gates[id]!, tokens),
    observe: (id: number, read: string, ticksAgo = 0) =>
      step(id, `${ticksAgo}${read}`, (gate) => rules.observe(gate, readOf(read, ticksAgo), CLOCK))!,
    resize: (id: number, size: number) =>
      step(id, `size${size}`, (gate) => rules.resize(gate, size, CLOCK)),
    create: (id: number, max: number) =>
      step(id, "create", (gate) => rules.create(gate, max, CLOCK)),
    remove: (id: number, vm: number, token?: string) =>
      step(id, `remove${vm}${token}`, (gate) =>
        rules.remove(gate, [{ key: `${vm}` }], token, CLOCK),
      ),
    refused: (id: number, before: number) =>
      step(id, `refused${before}`, (gate) => rules.refused(gate, gates[before]!))!,
    accepted: (id: number, newEtag: string | undefined, key: string | undefined, resent: boolean) =>
      step(id, `accepted${newEtag},${key},${resent}`, (gate) =>
        rules.accepted(gate, { newEtag, key, polled: true, resent }, CLOCK),
      )!,
    polled: (id: number, serial: number, status: Parameters<typeof rules.polled>[2]) =>
      step(id, `${status}${serial}`, (gate) => rules.polled(gate, serial, status, CLOCK))!,
    distrust: (id: number) => step(id, "distrust", (gate) => rules.distrust(gate, CLOCK))!,
    raise: (id: number) => step(id, "raise", (gate) => ({ ...gate, counter: gate.counter + 1 }))!,

    /** A record is kept as a gate with only what survives the stored form. */
    record: (id: number) =>
      step(id, "record", (gate) => {
        const { counter, sent, deletes } = decodeRecord(encodeRecord("", gate))!;
        const timeless = { at: -2 * TICK, existedAt: -2 * TICK };
        return {
          ...NEW_GATE,
          counter,
          sent: sent.map((entry) => ({ ...entry, at: timeless.at })),
          deletes: deletes.map((entry) => ({ ...entry, ...timeless })),
        };
      })!,
    adopt: (id: number, record: number) =>
      step(id, `adopt${record}`, (gate) => rules.adopt(gate, gates[record]!, CLOCK))!,

    /** Between steps. The last read is cut down to what later ones use. */
    rest: (id: number) =>
      step(id, "rest", (gate) => {
        if (pauses) return gate;
        const { read } = gate;
        const vms = arrivals ? read.vms?.map(({ key }) => ({ key, state: "" })) : firstVms;
        return {
          ...gate,
          read: { ...NEW_GATE.read, size: gate.calm ? read.size : 0, vms },
          arrivedAt: arrivals ? gate.arrivedAt : -2 * TICK,
          size: 0,
          places: options.zeros ? gate.places : 0,
        };
      })!,
    tick: (id: number) =>
      step(id, "tick", (gate) => ({
        ...gate,
        read: { ...gate.read, startedAt: earlier(gate.read.startedAt) },
        arrivedAt: earlier(gate.arrivedAt),
        calm: gate.calm && { ...gate.calm, since: earlier(gate.calm.since) },
        blind: gate.blind && { ...gate.blind, at: earlier(gate.blind.at) },
        sent: gate.sent.map(dated),
        deletes: gate.deletes.map((entry) => ({
          ...dated(entry),
          existedAt: earlier(entry.existedAt),
        })),
      }))!,
  };
}
