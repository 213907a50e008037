// The search for parking: one VM, a planner that parks, starts and discards it whenever the gate
// allows, and a cloud whose reads lag. Time is in ticks, as in cloud.ts.
import { type Gate, newGate, type Read } from "../../src/gate/state.js";
import { decodeRecord, encodeRecord } from "../../src/journal/record.js";
import type { Rules } from "./rules.js";

const TICK = 60_000;
const CLOCK = { now: 0, wall: 1e12, settleMs: 2 * TICK };
const VM = { key: "0" };
const [NAMED, NOBODY] = [[VM], []];
const UNNAMED_DELETE = { vms: NAMED, named: NOBODY };

interface Budget {
  writes: number;
  /** A lost reply, a late request, or a poll that cannot be read. */
  faults: number;
  /** Somebody else stops or starts the VM. */
  outside: number;
  restarts: number;
  /** A writer saves what it has learnt. */
  saves: number;
  /** The journal loses its record. */
  losses: number;
}

export interface ParkingWorld extends Budget {
  writers: number;
}

/** A start may pass through `stopped`. */
type Power = "running" | "deallocating" | "deallocated" | "starting" | "stopped";
type Request = "park" | "start";

interface State {
  power: Power;
  /** A caller has named it since it was last put to work. */
  named: boolean;
  /** We have parked it since every read showed it running. */
  parkedByUs: boolean;
  /** The Node that it was parked with, which is tainted, remains. */
  hasNode: boolean;
  /** Our deallocate is what last turned it off. Only then does another's start put it to work. */
  stoppedByUs: boolean;
  /** For this many more ticks, reads may hide what somebody else did. */
  hidden: number;
  /** What reads may still show, from the last tick and from this one. */
  old: Power[];
  now: Power[];
  late: Request[];
  operations: { writer: number; serial: number; status: string }[];
  writers: { gate: Gate; behind: boolean }[];
  record: string | undefined;
  left: Budget;
  harm?: string | undefined;
}

type Emit = (state: State, what: string) => void;

/** `fn`, worked out once for each set of arguments. */
function remembered<F extends (...args: any[]) => any>(fn: F, id: (value: unknown) => unknown): F {
  const results = new Map<string, unknown>();
  return ((...args) => {
    const key = args.map(id).join();
    if (!results.has(key)) results.set(key, fn(...args));
    return results.get(key);
  }) as F;
}

export function searchParking(unremembered: Rules, changes: Partial<ParkingWorld>) {
  const [numbers, known] = [new Map<string, number>(), new WeakMap<object, number>()];
  const numberOf = (text: string) => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
  const id = (value: any) => {
    if (typeof value !== "object") return numberOf(`${value}`);
    if (!known.has(value)) known.set(value, numberOf(JSON.stringify(value)));
    return known.get(value);
  };
  const rules = Object.fromEntries(
    Object.entries(unremembered).map(([name, rule]) => [name, remembered(rule as never, id)]),
  ) as unknown as Rules;
  const encode = remembered(
    (gate) => encodeRecord(gate, { operations: [], expected: undefined }),
    id,
  );
  const decode = remembered(decodeRecord, id);
  const essence = remembered(({ counter, marks }: Gate) => id([counter, marks]), id);
  const aged = remembered((gate: Gate): Gate => {
    const marks = gate.marks.map((mark) => ({ ...mark, at: Math.max(mark.at - TICK, -2 * TICK) }));
    return { ...gate, marks };
  }, id);
  const usual = { writers: 1, writes: 3, faults: 0, outside: 0, restarts: 0, saves: 0, losses: 0 };
  const { writers, ...budget } = { ...usual, ...changes };
  const NEW_GATE = newGate({ hasJournal: true });
  const done = { starts: 0, discards: 0 };

  const spend = (s: State, what: keyof Budget): State => ({
    ...s,
    left: { ...s.left, [what]: s.left[what] - 1 },
  });
  const become = (s: State, power: Power): State => ({
    ...s,
    power,
    old: s.old.filter((one) => one !== power),
    now: [...new Set([...s.now, power])].sort(),
  });
  const end = (s: State, status: string): State => ({
    ...s,
    operations: s.operations.map((one) => (one.status === "running" ? { ...one, status } : one)),
  });
  const keep = (s: State, who: number, gate: Gate): State => ({
    ...s,
    writers: s.writers.with(who, { gate, behind: false }),
  });
  const save = (s: State, who: number, gate: Gate): State => ({
    ...s,
    record: encode(gate),
    writers: s.writers.map((one, at) =>
      at === who ? { gate, behind: false } : { ...one, behind: true },
    ),
  });
  /** No client can see a change that reads still hide. */
  const harmed = (s: State, harm: string): State => (s.hidden > 0 ? s : { ...s, harm });

  function land(s: State, request: Request): State {
    if (request === "park") {
      if (s.power === "deallocated" || s.power === "deallocating")
        return { ...s, parkedByUs: true };
      const next = become({ ...end(s, "superseded"), parkedByUs: true }, "deallocating");
      return s.named ? next : harmed(next, "a VM that nobody named is stopped");
    }
    if (s.power !== "deallocated" && s.power !== "deallocating") return s;
    const next = become({ ...end(s, "superseded"), named: false }, "starting");
    if (!s.parkedByUs) return harmed(next, "a VM that we did not park is started");
    return s.hasNode ? harmed(next, "a VM is started while its old Node remains") : next;
  }

  function send(before: State, who: number, gate: Gate, request: Request, emit: Emit) {
    const s = save(spend(before, "writes"), who, gate);
    const accept = (t: State, resent: boolean): State => {
      const next = rules.accepted(gate, { polled: true, resent }, CLOCK);
      const status = t.power === "running" || t.power === "deallocated" ? "succeeded" : "running";
      const operation = { writer: who, serial: gate.counter, status };
      return { ...keep(t, who, next), operations: [...t.operations, operation] };
    };
    emit(accept(land(s, request), false), `${who} sends ${request}`);
    if (s.left.faults === 0) return;
    const late = { ...spend(s, "faults"), late: [...s.late, request] };
    emit(late, `${who} sends ${request}, late`);
    emit(accept(land(late, request), true), `${who} sends ${request}, late, and again`);
    emit(land(spend(s, "faults"), request), `${who} sends ${request}, its reply lost`);
  }

  /** Whatever the gate lets through, on the read that it has just taken in. */
  function plan(s: State, who: number, emit: Emit) {
    const { gate } = s.writers[who]!;
    if (rules.park(gate, VM, NOBODY, CLOCK)) emit({ ...s, harm: "it is parked unnamed" }, "stray");
    if (rules.mayDeleteNode(gate, VM)) {
      const next = { ...keep(s, who, rules.nodeDeleted(gate, VM)), hasNode: false };
      const isOff = s.power === "deallocated";
      emit(
        isOff ? next : harmed(next, "a running kubelet loses its Node"),
        `${who} deletes the Node`,
      );
    }
    const discarding = rules.discard(gate, NAMED, CLOCK);
    emit(keep(s, who, discarding), `${who} discards it`);
    if (rules.remove(gate, UNNAMED_DELETE, CLOCK)) {
      done.discards++;
      if (!s.named && s.power === "running")
        emit(harmed(s, "a VM that is back at work is deleted"), `${who} deletes it`);
    }
    if (s.left.writes === 0) return;
    // Callers name only what reads show them as running.
    const parking = gate.read.vms?.[0]?.state === "running" && rules.park(gate, VM, NAMED, CLOCK);
    if (parking) send({ ...s, named: true, hasNode: true }, who, parking, "park", emit);
    const starting = rules.start(gate, VM, CLOCK);
    if (starting) done.starts++;
    if (starting) send(s, who, starting, "start", emit);
  }

  const readOf = remembered((power: Power): Read => {
    const state = power === "running" ? power : "stopped";
    const vm = {
      ...VM,
      state,
      power: power === "running" || power === "stopped" ? undefined : power,
    };
    return { ...NEW_GATE.read, startedAt: 0, size: 1, vms: [vm] };
  }, id);

  function writerSteps(s: State, who: number, emit: Emit) {
    const { gate, behind } = s.writers[who]!;
    if (s.left.restarts > 0 && who === 0) {
      const operations = s.operations.filter(({ writer }) => writer !== who);
      const all = s.writers.with(who, { gate: NEW_GATE, behind: s.record !== undefined });
      emit({ ...spend(s, "restarts"), writers: all, operations }, `${who} restarts`);
    }
    if (behind) {
      const record = s.record && decode(s.record);
      return emit(keep(s, who, record ? rules.adopt(gate, record, CLOCK) : gate), `${who} loads`);
    }
    const stored = s.record && decode(s.record)?.marks[0];
    const [mark] = gate.marks;
    if (
      s.left.saves > 0 &&
      s.record &&
      (stored?.phase !== mark?.phase || stored?.write !== mark?.write)
    )
      emit(save(spend(s, "saves"), who, gate), `${who} saves`);
    for (const power of [...s.old, ...s.now]) {
      const next = keep(s, who, rules.observe(gate, readOf(power), CLOCK));
      emit(next, `${who} reads ${power}`);
      plan(next, who, (t, what) => emit(t, `[${power}] ${what}`));
    }
    for (const operation of s.operations.filter(({ writer }) => writer === who)) {
      const { serial, status } = operation;
      const heard = (t: State, news: string) =>
        keep(t, who, rules.polled(gate, serial, news as never, CLOCK));
      const rest = s.operations.filter((one) => one !== operation || status === "running");
      emit({ ...heard(s, status), operations: rest }, `${who} hears ${serial} ${status}`);
      if (s.left.faults > 0) emit(heard(spend(s, "faults"), "unreadable"), `${who} cannot poll`);
    }
  }

  function cloudSteps(s: State, emit: Emit) {
    const { power, left } = s;
    s.late.forEach((request, at) => {
      emit(land({ ...s, late: s.late.toSpliced(at, 1) }, request), `the late ${request} lands`);
    });
    if (power === "deallocating") {
      emit(become({ ...end(s, "succeeded"), stoppedByUs: true }, "deallocated"), "it stops");
      emit(become(end(s, "failed"), "running"), "it fails to stop");
    }
    if (power === "starting") emit(become(s, "stopped"), "it passes through stopped");
    if (power === "starting" || power === "stopped") {
      emit(become(end(s, "succeeded"), "running"), "it starts");
      emit(become(end(s, "failed"), "deallocated"), "it fails to start");
    }
    if (left.outside > 0 && (power === "running" || power === "deallocated")) {
      const starts = power === "deallocated";
      const next = {
        ...spend(s, "outside"),
        hidden: 2,
        named: s.named && !(starts && s.stoppedByUs),
        stoppedByUs: false,
      };
      emit(become(next, starts ? "running" : "deallocated"), "somebody stops or starts it");
    }
    if (left.losses > 0 && s.record) {
      const all = s.writers.map(() => ({ gate: NEW_GATE, behind: false }));
      const next = { ...spend(s, "losses"), record: undefined, writers: all, operations: [] };
      emit(next, "the marks are lost");
    }
    const all = s.writers.map(({ gate, behind }) => ({ gate: aged(gate), behind }));
    const old = s.now.filter((one) => one !== power);
    emit(
      { ...s, writers: all, late: [], hidden: Math.max(0, s.hidden - 1), old, now: [power] },
      "tick",
    );
  }

  const keyOf = ({ writers: all, record, operations, left, ...cloud }: State) =>
    [
      Object.values(cloud).join("|"),
      Object.values(left),
      id(record),
      operations.map(Object.values),
      all.map(({ gate, behind }) => [essence(gate), behind]),
    ].join("|");

  const first: State = {
    ...{
      power: "running",
      named: false,
      parkedByUs: false,
      hasNode: true,
      stoppedByUs: false,
      hidden: 0,
    },
    ...{ old: [], now: ["running"], late: [], operations: [], record: undefined, left: budget },
    writers: Array.from({ length: writers }, () => ({ gate: NEW_GATE, behind: false })),
  };
  const seen = new Set([keyOf(first)]);
  const queue: [State, string][] = [[first, ""]];
  let harm: string | undefined;
  for (const [state, history] of queue) {
    const emit: Emit = (s, what) => {
      if (s.harm) harm ??= `${history}${what}: ${s.harm}`;
      const before = seen.size;
      if (seen.add(keyOf(s)).size > before) queue.push([s, `${history}${what}; `]);
    };
    cloudSteps(state, emit);
    for (const who of state.writers.keys()) writerSteps(state, who, emit);
    if (harm) break;
  }
  return { states: seen.size, harm, ...done };
}
