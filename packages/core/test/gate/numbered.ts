import { type Gate, newGate, type Read } from "../../src/gate/state.js";
import { decodeRecord, encodeRecord } from "../../src/journal/record.js";
import type { Rules } from "./rules.js";

const TICK = 60_000;
const WALL = 1e12;
/** It is always time 0, and a tick moves the gate's times back. */
const CLOCK = { now: 0, wall: WALL, settleMs: 2 * TICK };

const PARKED = { key: "0", state: "stopped", power: "deallocated" };
const MARK = { key: "0", phase: "parked", write: "succeeded", serial: 0 } as const;
const SEEN = {
  serial: 0,
  at: 0,
  wall: WALL,
  existedAt: -2 * TICK,
  phase: "unknown",
  accepted: false,
} as const;

export interface Options {
  etags: boolean;
  relative: boolean;
  /** The driver says that sizes may be relative, even where they are not. */
  mayBeRelative: boolean;
  /** The cloud does not say whether it is launching or deleting. */
  vague: boolean;
  /** The gate starts out believing that the ETag covers the size. */
  believes: boolean;
  /** The gate goes by its evidence about the ETag. If not, it has none. */
  learns: boolean;
  /** The first read is a settling time old, and showed no launch. */
  settled: boolean;
  /** A size's operation can be polled. */
  pollsSizes: boolean;
  journal: boolean;
  lowering: boolean;
  /** A read is remembered whole, so that a write can be planned on it later. */
  pauses: boolean;
  /** The journal's entries grow old. */
  ages: boolean;
  /** The gate learns each VM's age. If not, it knows that the first are old and no other is. */
  arrivals: boolean;
  /** The first VMs. */
  vms: string;
  /** The first of them is parked. */
  parked: boolean;
  gap: number;
  zeros: number;
}

/** The gate's own functions over numbered states, each worked out once. */
export function numbered(rules: Rules, options: Options) {
  const { etags, relative, lowering, pauses, ages, arrivals } = options;
  const firstVms = [...options.vms].map((_, at) => ({ key: `${at}`, state: "" }));
  const NEW_GATE = newGate({ hasJournal: true });
  const traits = {
    ...NEW_GATE.read.traits,
    mayBeRelative: relative || options.mayBeRelative,
    lowering,
  };
  const gates: Gate[] = [];
  const numbers = new Map<string, number>();
  const memos: Map<string, unknown>[] = [];

  function number(gate: Gate): number {
    const { counter, sent, deletes, read, size, places, arrivedAt, damaged, tagged, learnt } = gate;
    const seen = gate.sizeTest?.seen.length;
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
      deletes.map((e) => [
        e.serial,
        e.at,
        e.wall - WALL,
        e.key,
        e.phase,
        e.token,
        e.existedAt,
        e.before?.size,
        e.before?.etag,
      ]),
      [read.startedAt, read.size, read.etag, read.launching, read.busy, read.failedEntries],
      read.vms?.map(({ key, state }) => key + state),
      [counter, size, places, arrivedAt, damaged?.at, damaged?.waits, gate.lastResize],
      gate.launches,
      [gate.quietSince, gate.firstReadAt, gate.steadySince, tagged?.size, tagged?.etag],
      [learnt.etagCoversSize, learnt.sizes, ...Object.values({ ...gate.sizeTest, seen })],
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
      vms: [...vms].flatMap((vm, at) => {
        if (vm === "r" && at === 0 && options.parked) return PARKED;
        return vm === "-" ? [] : { key: `${at}`, state: vm === "d" ? "deleting" : "running" };
      }),
      launching: launching === "1" && !options.vague,
      busy: launching === "1",
      failedEntries: Number(failed),
      traits,
    };
  }

  /** Times beyond the settling time are all alike. */
  const earlier = (at: number) => (at <= -2 * TICK ? at : at - TICK);
  const dated = <T extends { at: number; wall: number }>(entry: T): T => ({
    ...entry,
    at: earlier(entry.at),
    wall: ages ? Math.max(entry.wall - TICK, WALL - 4 * TICK) : entry.wall,
  });

  const pick = ({ firstReadAt, launches, quietSince, steadySince }: Gate) => {
    return { firstReadAt, launches, quietSince, steadySince };
  };
  const first: Gate = {
    ...NEW_GATE,
    ...(!arrivals && { read: { ...NEW_GATE.read, vms: firstVms }, arrivedAt: -2 * TICK }),
    ...(options.settled && {
      launches: [],
      quietSince: -Infinity,
      size: options.vms.replaceAll("d", "").length + options.gap,
      deletes: firstVms
        .filter((_, at) => options.vms[at] === "d")
        .map(({ key }) => ({ ...SEEN, key })),
    }),
    marks: options.parked ? [{ ...MARK, at: -2 * TICK, wall: WALL, parkedAt: WALL }] : [],
    learnt: options.believes ? { etagCoversSize: true } : {},
  };
  const earlierIf = (at: number | undefined) => (at === undefined || at > 0 ? at : earlier(at));

  return {
    start: number(first),
    /** A process with no journal begins with no trust in its reads. */
    restart: number({ ...first, ...pick(newGate({ hasJournal: options.journal })), size: 0 }),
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
    remove: (id: number, vm: number, named: number, token?: string) =>
      step(id, `remove${vm}${named}${token}`, (gate) =>
        rules.remove(gate, { vms: [{ key: `${vm}` }], named: [{ key: `${named}` }], token }, CLOCK),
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
        const notes = { operations: [], expected: undefined };
        const { counter, lastResize, learnt, sent, deletes } = decodeRecord(
          encodeRecord(gate, notes),
        )!;
        const timeless = { at: -2 * TICK, existedAt: -2 * TICK };
        return {
          ...NEW_GATE,
          counter,
          lastResize,
          learnt,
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
        const { read, deletes, learnt } = gate;
        const isKnown = (key: string) => arrivals || Number(key) < firstVms.length;
        const listed = read.vms?.map(({ key }) => ({ key: isKnown(key) ? key : "", state: "" }));
        const vms = arrivals || traits.mayBeRelative ? listed : firstVms;
        return {
          ...gate,
          read: { ...NEW_GATE.read, size: traits.mayBeRelative ? read.size : 0, vms },
          arrivedAt: arrivals ? gate.arrivedAt : -2 * TICK,
          // Where only an idle read can end a launch, it does not matter which launches there are.
          ...(gate.quietSince === undefined &&
            !options.vague &&
            !options.pollsSizes && {
              size: 0,
              launches: [0, ...gate.sent.map(({ serial }) => serial)],
            }),
          places: options.zeros ? gate.places : 0,
          lastResize: options.journal ? gate.lastResize : 0,
          ...(!options.learns && {
            tagged: undefined,
            deletes: deletes.map((entry) => ({ ...entry, before: undefined })),
            learnt: { ...learnt, etagCoversSize: first.learnt.etagCoversSize },
          }),
        };
      })!,
    tick: (id: number) =>
      step(id, "tick", (gate) => ({
        ...gate,
        read: { ...gate.read, startedAt: earlier(gate.read.startedAt) },
        arrivedAt: earlier(gate.arrivedAt),
        quietSince: earlierIf(gate.quietSince),
        steadySince: earlierIf(gate.steadySince),
        firstReadAt: earlierIf(gate.firstReadAt),
        damaged: gate.damaged && { ...gate.damaged, at: earlier(gate.damaged.at) },
        sent: gate.sent.map(dated),
        deletes: gate.deletes.map((entry) => ({
          ...dated(entry),
          existedAt: earlier(entry.existedAt),
        })),
      }))!,
  };
}
