import { type Cloud, cloudOf, count, put, type Request, type Traits } from "./cloud.js";
import { numbered, type Options } from "./numbered.js";
import type { Rules } from "./rules.js";

/** How often each thing may happen in one history. */
interface Budget {
  writes: number;
  /** A lost reply, a late request, or a poll that cannot be read. */
  faults: number;
  cancels: number;
  evictions: number;
  restarts: number;
  /** Another party adds a VM, once all is quiet. */
  additions: number;
  /** A size reads as 0. */
  zeros: number;
  /** A read's reply is held back. */
  slowReads: number;
  /** A writer saves what it has learnt. */
  saves: number;
}

export interface World extends Traits, Options, Budget {
  writers: number;
  /** The planner also deletes VMs that nobody named. */
  strays: boolean;
  /** It deletes a VM again that is being deleted. */
  repeats: boolean;
  /** A restart finds the record damaged. */
  damage: boolean;
  resizes: boolean;
  deletes: boolean;
  /** Also checks that from every state, once the faults stop, the floor drops to the VMs. */
  opens: boolean;
}

const USUAL: World = {
  ...{ drop: "accepted", relative: false, etags: true, deletesBumpEtag: false },
  ...{ oneDocument: false, creates: false, tokens: false, max: 4 },
  ...{ lowering: true, pauses: false, ages: false, arrivals: false, vms: "rr", gap: 0 },
  ...{ writers: 1, journal: false, damage: false, resizes: true, deletes: true, opens: false },
  ...{ writes: 2, faults: 0, cancels: 0, evictions: 0, restarts: 0, additions: 0 },
  ...{ mayBeRelative: false, vague: false, believes: false, learns: false, settled: false },
  ...{ pollsSizes: false, strays: false, repeats: true, forgives: false, parked: false },
  ...{ zeros: 0, slowReads: 0, saves: 0 },
};

interface Writer {
  gate: number;
  /** The journal has changed since it loaded or saved. */
  behind: boolean;
  /** Recorded and saved, but not sent yet. */
  armed?: { request: Request; before: number } | undefined;
  slow?: { read: string; ticks: number } | undefined;
}

interface State {
  cloud: Cloud;
  writers: Writer[];
  /** -1 if there is none, and -2 if it is damaged. */
  record: number;
  late: Request[];
  /** The writes that a writer can poll. A size has a `vm` of -1. */
  operations: { writer: number; serial: number; vm: number; status: string }[];
  left: Budget;
}

type Emit = (state: State, what: string) => void;

/** Every history of the gate, a planner that asks for anything, and the cloud. Shortest first. */
export function search(rules: Rules, changes: Partial<World>) {
  const world = { ...USUAL, ...changes };
  const clouds = cloudOf(world);
  const gates = numbered(rules, world);
  let lowerings = 0;

  const spend = (s: State, what: keyof Budget): State => ({
    ...s,
    left: { ...s.left, [what]: s.left[what] - 1 },
  });
  const change = (s: State, who: number, to: Partial<Writer>): State => ({
    ...s,
    writers: s.writers.with(who, { ...s.writers[who]!, ...to }),
  });
  const save = (s: State, who: number): State => ({
    ...s,
    record: gates.record(s.writers[who]!.gate),
    writers: s.writers.map((writer, at) => ({ ...writer, behind: at !== who })),
  });

  /** Whatever the gate lets through, on the read that it last took in. */
  function plan(s: State, who: number, label: string, emit: Emit) {
    const { gate: before, behind } = s.writers[who]!;
    if (s.left.writes === 0 || behind) return;
    const { read, deletes, counter } = gates.get(before);
    const ask = (gate: number | undefined, request: Request, what: string) => {
      if (gate === undefined) return;
      let next = change(spend(s, "writes"), who, { gate, armed: { request, before } });
      if (world.journal) next = save(next, who);
      if (world.pauses) emit(next, `${label}${who} saves ${what}`);
      else send(next, who, `${label}${who} sends ${what}`, emit);
    };
    const fresh = world.tokens ? `${counter}` : undefined;
    if (world.creates) {
      const onTheirWay = s.late.map((request) => ("create" in request ? request.create + 1 : 0));
      const create = Math.max(s.cloud.vms.length, ...onTheirWay);
      ask(gates.create(before, world.max), { create }, `creation ${create}`);
    } else if (world.resizes) {
      // Sizes further above the floor add nothing new, nor does any but the lowest as the last write.
      const enough = (above: number, size: number) =>
        s.left.writes === 1 && s.late.length === 0 ? above > 0 : above > 1 && size > read.size + 1;
      for (let size = 0, above = 0; size <= world.max && !enough(above, size); size++) {
        const gate = gates.resize(before, size);
        if (gate !== undefined) above++;
        ask(gate, { size, etag: gates.etag(before), token: fresh }, `size ${size}`);
      }
    }
    for (const { key } of world.deletes ? (read.vms ?? []) : []) {
      const vm = Number(key);
      // Here callers name the first VM, and never another.
      if (world.strays && vm > 0) {
        const harm = `VM ${vm} is deleted, though nobody named it`;
        if (gates.remove(before, vm, 0) !== undefined)
          emit({ ...s, cloud: { ...s.cloud, harm } }, label);
        continue;
      }
      if (!world.repeats && s.cloud.vms[vm] === "d") continue;
      // The first VMs are alike until one has been touched.
      if (vm > 0 && s.cloud.vms.slice(vm - 1, vm + 1) === "rr" && s.left.writes === world.writes)
        continue;
      if (s.left.writes === 1 && s.cloud.vms[vm] !== "d" && s.late.length === 0 && !world.pauses)
        continue;
      const earlier = deletes.find((entry) => entry.key === key);
      for (const token of new Set([fresh, earlier?.phase === "unknown" ? earlier.token : fresh])) {
        ask(gates.remove(before, vm, vm, token), { vm, token }, `delete ${vm}`);
      }
    }
  }

  function send(armed: State, who: number, what: string, emit: Emit) {
    const { gate, armed: { request, before } = {} as never } = armed.writers[who]!;
    const s = change(armed, who, { armed: undefined });
    const refuse = () => change(s, who, { gate: gates.refused(gate, before) });
    if (!gates.inTime(gate)) return emit(refuse(), `${what}, past its deadline`);
    const accept = (t: State, cloud: Cloud, resent: boolean) => {
      const etag = world.etags && !world.oneDocument ? `${cloud.etag}` : undefined;
      const key = "create" in request ? `${request.create}` : undefined;
      const next = change({ ...t, cloud }, who, { gate: gates.accepted(gate, etag, key, resent) });
      if ("create" in request || ("size" in request && !world.pollsSizes)) return next;
      const vm = "vm" in request ? request.vm : -1;
      const ended =
        vm < 0 ? !cloud.pending && "succeeded" : { r: "failed", "-": "succeeded" }[cloud.vms[vm]!];
      const operation = {
        writer: who,
        serial: gates.get(gate).counter,
        vm,
        status: ended || "running",
      };
      return { ...next, operations: [...next.operations, operation] };
    };
    const cloud = clouds.land(s.cloud, request);
    if (cloud && cloud.size < s.cloud.size && "size" in request) lowerings++;
    emit(cloud ? accept(s, cloud, false) : refuse(), cloud ? what : `${what}, refused`);
    if (s.left.faults === 0) return;

    const lost = spend(s, "faults");
    const cases: [State, string][] = [[{ ...lost, late: [...s.late, request] }, "late"]];
    if (cloud) cases.push([{ ...lost, cloud }, "its reply lost"]);
    for (const [t, how] of cases) {
      emit(t, `${what}, ${how}`);
      if ("size" in request && how === "late") {
        const believed = gates.accepted(gate, undefined, undefined, true);
        emit(change(t, who, { gate: believed }), `${what}, late, and a read seems to show it`);
      }
      const again =
        "size" in request
          ? gates.mayResend(gate, world.tokens)
          : "create" in request || world.tokens;
      if (again && how === "late" && t.left.faults > 0)
        emit({ ...spend(t, "faults"), late: [...t.late, request] }, `${what}, late twice`);
      const second = again && !t.cloud.harm && clouds.land(t.cloud, request);
      if (second) emit(accept(t, second, true), `${what}, ${how}, and again`);
    }
  }

  function writerSteps(s: State, who: number, emit: Emit) {
    const { gate, behind, armed, slow } = s.writers[who]!;
    if (s.left.restarts > 0 && who === 0) {
      const operations = s.operations.filter(({ writer }) => writer !== who);
      const record = world.damage && s.record >= 0 ? -2 : s.record;
      const writers = s.writers.with(who, { gate: gates.restart, behind: record !== -1 });
      emit({ ...spend(s, "restarts"), writers, operations, record }, `${who} restarts`);
    }
    if (armed) return send(s, who, `${who} sends it`, emit);
    if (behind) {
      const next = s.record < 0 ? gates.distrust(gate) : gates.adopt(gate, s.record);
      emit(change(s, who, { gate: next, behind: false }), `${who} loads`);
    } else if (s.left.saves > 0 && s.record >= 0 && gates.record(gate) !== s.record) {
      emit(save(change(spend(s, "saves"), who, { gate: gates.raise(gate) }), who), `${who} saves`);
    }
    if (world.pauses) plan(s, who, "", emit);

    const seen = new Set<number>();
    const take = (t: State, read: string, ticks = 0) => {
      const next = gates.observe(gate, read, ticks);
      if (t === s && seen.has(next)) return;
      if (t === s) seen.add(next);
      const after = change(t, who, { gate: next });
      if (world.relative && gates.get(next).learnt.sizes === "absolute") {
        after.cloud = { ...after.cloud, harm: "relative sizes are taken for absolute" };
      }
      emit(after, `${who} reads [${read}]`);
      if (!world.pauses) plan(after, who, `[${read}] `, emit);
    };
    if (slow) take(change(s, who, { slow: undefined }), slow.read, slow.ticks);
    // A writer that is behind learns nothing that a read after its next load would not tell it.
    for (const read of behind && !world.pauses ? [] : clouds.reads(s.cloud)) {
      take(s, read);
      if (s.left.slowReads > 0)
        emit(
          change(spend(s, "slowReads"), who, { slow: { read, ticks: 0 } }),
          `${who} begins to read [${read}]`,
        );
      // It cannot be told from an empty group, nor bounded by a writer that has read nothing.
      const belied = /[rd]/.test(read) || read.split(",")[2] === "1";
      if (s.left.zeros > 0 && belied && (world.relative || gates.get(gate).places > 0))
        take(spend(s, "zeros"), read.replace(/^\d/, "0"));
    }
    for (const operation of s.operations) {
      if (operation.writer !== who) continue;
      const { serial, status, vm } = operation;
      const heard = (t: State, news: string) =>
        change(t, who, { gate: gates.polled(gate, serial, news as never) });
      const write = vm < 0 ? `size ${serial}` : `delete ${vm}`;
      const rest = s.operations.filter((other) => other !== operation);
      if (status !== "running")
        emit({ ...heard(s, status), operations: rest }, `${who} hears that ${write} ${status}`);
      else if (vm < 0 || s.left.faults < world.faults)
        emit(heard(s, status), `${who} hears that ${write} runs`);
      if (s.left.faults > 0)
        emit(heard(spend(s, "faults"), "unreadable"), `${who} cannot poll ${write}`);
    }
  }

  function report(s: State, vm: number, status: string, cloud: Cloud): State {
    const operations = s.operations.map((one) =>
      one.vm === vm && one.status === "running" ? { ...one, status } : one,
    );
    return { ...s, cloud, operations };
  }

  function tick(s: State): State {
    const writers = s.writers.map(({ gate, behind, armed, slow }) => ({
      gate: gates.tick(gate),
      behind,
      armed: armed && { ...armed, before: gates.tick(armed.before) },
      slow: slow && { ...slow, ticks: Math.min(2, slow.ticks + 1) },
    }));
    const record = s.record < 0 ? s.record : gates.tick(s.record);
    return { ...s, cloud: clouds.tick(s.cloud), late: [], writers, record };
  }

  function cloudSteps(s: State, emit: Emit) {
    const { cloud, left } = s;
    const launch = (pending: number, vms: string, status: string, what: string) => {
      const next = clouds.publish({ ...cloud, pending, vms });
      emit(pending ? { ...s, cloud: next } : report(s, -1, status, next), what);
    };
    s.late.forEach((request, at) => {
      emit(
        { ...s, late: s.late.toSpliced(at, 1), cloud: clouds.land(cloud, request) ?? cloud },
        "the late request lands",
      );
    });
    if (cloud.pending > 0) {
      launch(cloud.pending - 1, `${cloud.vms}r`, "succeeded", "a VM comes");
      launch(0, cloud.vms, "failed", "the launch fails");
    }
    [...cloud.vms].forEach((state, vm) => {
      if (state === "d" || state === "c") {
        emit(report(s, vm, "succeeded", clouds.endDelete(cloud, vm, true)), `delete ${vm} ends`);
        emit(report(s, vm, "failed", clouds.endDelete(cloud, vm, false)), `delete ${vm} fails`);
      }
      if (state === "d" && left.cancels > 0) {
        const goesOn = { ...cloud, vms: put(cloud.vms, vm, "c") };
        emit(
          report(spend(s, "cancels"), vm, "superseded", goesOn),
          `delete ${vm} is cancelled, and may go on`,
        );
      }
      if (state === "r" && left.evictions > 0) {
        // On a relative cloud, what leaves the size alone where our deletes do not is another writer.
        for (const keepsSize of world.relative && world.drop !== "never"
          ? [false]
          : [false, true]) {
          emit(
            { ...spend(s, "evictions"), cloud: clouds.evict(cloud, vm, keepsSize) },
            `VM ${vm} is evicted`,
          );
        }
      }
    });
    if (left.additions > 0 && cloud.size < world.max && left.writes === world.writes) {
      emit(
        { ...spend(s, "additions"), cloud: clouds.land(cloud, { size: cloud.size + 1 })! },
        "somebody adds a VM",
      );
    }
    emit(tick(s), "tick");
  }

  function opens(from: State): boolean {
    let s: State = { ...from, late: [], cloud: { ...from.cloud, pending: 0 } };
    for (let vm = 0; vm < s.cloud.vms.length; vm++) {
      if ("dc".includes(s.cloud.vms[vm]!))
        s = report(s, vm, "succeeded", clouds.endDelete(s.cloud, vm, true));
    }
    let { gate } = s.writers[0]!;
    for (const { serial, status } of s.operations)
      gate = gates.polled(gate, serial, status as never);
    for (let ticks = 0; ticks <= 6; ticks++, gate = gates.tick(gate)) {
      gate = gates.observe(gate, clouds.freshRead(s.cloud));
      if (gates.floor(gate) === count(s.cloud.vms, "r")) return true;
    }
    return false;
  }

  function keyOf({ cloud, writers, record, late, operations, left }: State) {
    let key = `${cloud.size},${cloud.etag},${cloud.pending}${cloud.vms}${cloud.tokens}${cloud.named}|${cloud.old}|${cloud.now}|${record}|`;
    key += Object.values(left).join("");
    for (const { gate, behind, armed, slow } of writers)
      key += `|${gate}${behind ? "b" : ""}${armed || slow ? JSON.stringify([armed, slow]) : ""}`;
    for (const { writer, serial, vm, status } of operations)
      key += `|${writer}${serial}${vm}${status[2]}`;
    return late.length > 0 ? key + JSON.stringify(late) : key;
  }

  const { writes, faults, cancels, evictions, restarts, additions, zeros, slowReads, saves } =
    world;
  const first: State = {
    cloud: clouds.start(world.vms, world.gap),
    writers: Array.from({ length: world.writers }, () => ({ gate: gates.start, behind: false })),
    record: -1,
    late: [],
    operations: [],
    left: { writes, faults, cancels, evictions, restarts, additions, zeros, slowReads, saves },
  };
  type Path = { what: string; from?: Path | undefined };
  const seen = new Set([keyOf(first)]);
  let harm: Path | undefined;
  let level: [State, Path | undefined][] = [[first, undefined]];
  while (level.length > 0 && !harm) {
    const next: typeof level = [];
    for (const [state, from] of level) {
      const emit: Emit = (s, what) => {
        if (s.cloud.harm) harm ??= { what: `${what}: ${s.cloud.harm}`, from };
        // With nothing left to land, only a failing delete can still do harm.
        const spent =
          s.left.writes === 0 && s.late.length === 0 && !s.writers.some(({ armed }) => armed);
        if (harm || (spent && !world.opens && !world.creates)) return;
        const writers = s.writers.map((writer) =>
          writer.armed ? writer : { ...writer, gate: gates.rest(writer.gate) },
        );
        const rested = { ...s, writers };
        const known = seen.size;
        if (seen.add(keyOf(rested)).size > known) next.push([rested, { what, from }]);
      };
      if (world.opens && !opens(state)) harm ??= { what: "the floor never drops", from };
      cloudSteps(state, emit);
      const reads = state.left.writes > 0 || world.opens;
      for (const [who, { armed }] of state.writers.entries()) {
        if (reads || armed) writerSteps(state, who, emit);
      }
      if (harm) break;
    }
    level = next;
  }
  const history: string[] = [];
  for (let at = harm; at; at = at.from) history.unshift(at.what);
  return { states: seen.size, lowerings, harm: harm && history.join("; ") };
}
