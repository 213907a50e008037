import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import {
  createProvider,
  type Instance,
  type Journal,
  NodeGroupsError,
  type Provider,
} from "@nodegroups/core";
import type { Call, CloudDriver } from "@nodegroups/core/driver";
import type { SimulatedGroup } from "@nodegroups/testing";
import type { Stage } from "../support/kinds.js";
import type { VirtualClock } from "../support/virtual-clock.js";
import { autoscaler, type Caller, program } from "./callers.js";
import { Judge } from "./judge.js";
import { Races } from "./races.js";
import type { Action, Sequence, Step } from "./steps.js";

/** Enough for two writers to try a busy group for the whole of a sequence. */
const MOST_WRITES = 2000;
let serial = 0;

interface Process {
  provider: Provider;
  caller: Caller;
  lastDeleted: Instance[];
  asked: boolean;
  /** The nodes of its increases that have not been answered. */
  awaited: number;
  crash(): void;
}

export interface Setting {
  stage: Stage;
  clock: VirtualClock;
  served: boolean;
  mayBeRelative: boolean | undefined;
}

/** Plays one sequence on a new group, and has it judged after every step. */
export class Run {
  readonly #setting: Setting;
  readonly #sequence: Sequence;
  readonly #cloud: SimulatedGroup;
  readonly #max: number;
  readonly #races: Races;
  readonly #judge: Judge;
  readonly #records = new Map<string, string>();
  /** The second shares the journal, and starts when it is first asked for something. */
  readonly #processes: (Process | undefined)[] = [];
  readonly #trace: string[] | undefined;
  #failingSaves = 0;
  #pending = 0;
  #writes = 0;
  #bug: unknown;

  constructor(setting: Setting, sequence: Sequence, trace?: string[]) {
    const { min, above, below, behaviour } = sequence;
    this.#setting = setting;
    this.#sequence = sequence;
    this.#trace = trace;
    this.#max = min + above + below;
    setting.clock.reset();
    this.#cloud = setting.stage.addGroup({ name: `g${serial++}`, size: min + above, behaviour });
    this.#races = new Races(this.#cloud, behaviour);
    this.#judge = new Judge(this.#cloud, this.#races, { min, max: this.#max });
    if (setting.mayBeRelative) this.#judge.allowRelaunches();
  }

  async play() {
    const { stage, clock } = this.#setting;
    try {
      this.#check();
      await this.#start(0);
      for (const step of this.#sequence.steps) {
        await this.#step(step);
        await clock.pass(1);
        this.#check(step);
      }
      await this.#converge();
    } finally {
      stage.clearFaults();
      for (const which of [0, 1]) await this.#stop(which);
      this.#cloud.remove();
    }
  }

  async #stop(which: number) {
    const process = this.#processes[which];
    this.#processes[which] = undefined;
    process?.crash();
    if (process)
      await this.#setting.clock.finish(
        Promise.all([process.provider.close(), process.caller.close()]),
      );
  }

  async #start(which: number) {
    const { stage, clock, served } = this.#setting;
    const { min, lowering, journal, parks } = this.#sequence;
    let alive = true;
    const process = { lastDeleted: [], asked: false, awaited: 0, crash: () => (alive = false) };
    const provider = createProvider({
      onEvent: ({ type }) => (process.asked ||= type === "write"),
      clouds: [
        this.#watched(clock.holdFor(stage.driver(this.#cloud)), (size) =>
          this.#resizing(which, size),
        ),
      ],
      nodes: [`${min}:${this.#max}:${this.#cloud.id}`],
      lowering,
      journal: journal ? this.#journal(() => alive) : undefined,
      // The second process does not park, and must respect the first one's marks.
      parking: journal && parks && !which ? { groups: { [this.#cloud.name]: parks } } : undefined,
    });
    await clock.finish(provider.refresh());
    const caller =
      served && which === 0
        ? await clock.finish(autoscaler(provider, this.#cloud.id))
        : program(provider);
    this.#processes[which] = Object.assign(process, { provider, caller });
  }

  /** Relative sizes keep their gap, and so does a group whose lowering is turned off. */
  #resizing(which: number, size: number) {
    const process = this.#processes[which];
    const [group] = process?.provider.nodeGroups() ?? [];
    if (!group || this.#setting.mayBeRelative || this.#sequence.lowering === "never") return;
    this.#judge.resizing(size, group, process!.awaited);
  }

  #journal(alive: () => boolean): Journal {
    return {
      load: async (name) => this.#records.get(name),
      save: async (name, text, previous) => {
        const fails = this.#failingSaves > 0 && this.#failingSaves--;
        if (fails) this.#races.saveFailed();
        if (!alive() || fails === 1) throw new Error("It was not saved");
        if (this.#records.get(name) !== previous) return false;
        this.#records.set(name, text);
        if (fails) throw new Error("It was saved, for all that the writer knows");
        return true;
      },
    };
  }

  #isUnseenBySome(id: string) {
    const providers = this.#processes.flatMap((process) => process?.provider ?? []);
    return providers.some((provider) => !(provider.resolve(id) as any).instance);
  }

  get #isDeleting() {
    const groups = this.#processes.flatMap((process) => process?.provider.nodeGroups() ?? []);
    const writes = groups.flatMap(({ control }) => control.backlog().writes);
    return writes.some(({ what }) => what.startsWith("delete"));
  }

  /** Tells the judge of each write, and the races of each reply that is lost. */
  #watched(driver: CloudDriver, onResize: (size: number) => void): CloudDriver {
    let horizon = 0;
    const watch = (call: Call, begin: () => (() => void) | undefined = () => undefined): Call => ({
      logger: call.logger,
      read: (...args) => call.read(...args),
      pages: (...args) => call.pages(...args),
      write: (operation, send) =>
        call.write(operation, (signal) => {
          if (++this.#writes > MOST_WRITES) {
            this.#bug = new assert.AssertionError({ message: "it writes again and again" });
            throw new NodeGroupsError("permission-denied", "That is enough.");
          }
          const unheard = begin();
          return send(signal).catch((error) => {
            if (error.code === "outcome-unknown" || error.status >= 500) {
              this.#races.replyLost();
              unheard?.();
            }
            throw error;
          });
        }),
    });
    const planned = <T>(part: Promise<T>) => this.#races.planned(part);
    return {
      ...driver,
      read: async (group, options, call) => {
        const began = this.#races.horizon;
        const read = driver.read(group, options, call);
        if (!options.fresh) return read;
        const reading = await planned(read);
        horizon = began;
        return reading;
      },
      status: (vm, call) => planned(driver.status(vm, call)),
      setSize: (group, to, call) => {
        const mayLand = () => to.etag === undefined || to.etag === this.#cloud.etag;
        const begin = () => void (mayLand() && onResize(to.size));
        return planned(driver.setSize(group, to, watch(call, begin)));
      },
      create: (group, request, call) => planned(driver.create!(group, request, watch(call))),
      deallocate:
        driver.deallocate &&
        ((group, member, call) => {
          const begin = () => this.#judge.parking(member.id, horizon);
          return planned(driver.deallocate!(group, member, watch(call, begin))).catch((error) => {
            if (error.status === 429 && !this.#races.mayLand) this.#judge.notParked(member.id);
            throw error;
          });
        }),
      start:
        driver.start &&
        ((group, member, call) => {
          this.#judge.starting(member.id, this.#isDeleting);
          return planned(driver.start!(group, member, watch(call)));
        }),
      remove: (group, request, call) => {
        const ids = request.members.map(({ id }) => id);
        this.#races.deletingUnseen(ids.filter((id) => this.#isUnseenBySome(id)).length);
        // Another writer's size that is on its way can land after this delete, as a late one can.
        if ([...this.#records.values()].join().includes('"answered":false'))
          this.#races.deletingUnseen(ids.length);
        const begin = () => this.#judge.sending(ids, horizon);
        return planned(driver.remove(group, request, watch(call, begin)));
      },
    };
  }

  async #step(step: Step): Promise<unknown> {
    const { stage, clock } = this.#setting;
    const cloud = this.#cloud;
    switch (step.do) {
      case "together": {
        for (const { other } of step.actions) await this.#process(other);
        const until = (async () => {
          for (let n = 0; n < step.turns; n++) await turn();
        })();
        const lift = stage.inject({
          method: "GET",
          skip: step.heldRead,
          times: 1,
          applied: true,
          until,
        });
        for (const action of step.actions) this.#begin(await this.#process(action.other), action);
        return clock.idle().finally(lift);
      }
      case "restart":
        await this.#stop(0);
        if (!this.#sequence.journal) await this.#races.forget((ms) => this.#wait(ms));
        return this.#start(0);
      case "wait":
        return this.#wait(step.seconds * 1000);
      case "fall-silent":
        return this.#processes[0]?.caller.fallSilent(100_000);
      case "finish":
        return cloud.finish(step.count);
      case "behave":
        return this.#races.behave(step.as);
      case "inject":
        return stage.inject(step.fault);
      case "fail-saves":
        this.#failingSaves = step.count;
        return;
      case "evict":
        return this.#races.evict(cloud.vms()[step.pick % cloud.vms().length]);
      case "stop-outside":
        return this.#races.stopFromOutside(cloud.vms()[step.pick % cloud.vms().length]);
      case "grow-outside":
        if (cloud.size + step.by > this.#max) return;
        return this.#races.resizeFromOutside(cloud.size + step.by);
      default:
        return this.#begin(await this.#process(step.other), step);
    }
  }

  #wait(ms: number) {
    return this.#setting.clock.pass(ms);
  }

  async #process(other: boolean) {
    const which = Number(other && this.#sequence.journal);
    if (!this.#processes[which]) await this.#start(which);
    return this.#processes[which]!;
  }

  /** It is not awaited, since it may have to wait for later steps. */
  #begin(process: Process, action: Action) {
    this.#pending++;
    this.#act(process, action)
      .catch((error) => {
        if (!(error instanceof NodeGroupsError) || error.cloudCode === "SimulatorBug")
          this.#bug = error;
        this.#trace?.push(`  (${action.do}: ${error.code} ${error.message})`);
      })
      .finally(() => this.#pending--);
  }

  async #act(process: Process, action: Action) {
    const { provider, caller } = process;
    if (action.do === "refresh") return provider.refresh({ full: action.full });
    if (action.do === "increase") return this.#increase(process, action.by, action.defer);
    if (action.do === "decrease") return caller.decrease(action.by, action.defer);
    const shown = provider.nodeGroups()[0]?.instances() ?? [];
    if (action.do === "delete-failed") process.lastDeleted = shown.filter(({ error }) => error);
    if (action.do === "delete")
      process.lastDeleted = action.picks.flatMap((pick) => shown[pick % shown.length] ?? []);
    for (const { id } of process.lastDeleted)
      this.#judge.name(
        id,
        shown.find((instance) => instance.id === id),
      );
    if (process.lastDeleted.length > 0) return caller.delete(process.lastDeleted, action.defer);
  }

  async #increase(process: Process, by: number, defer: boolean) {
    this.#judge.asked(by);
    process.awaited += by;
    try {
      await process.caller.increase(by, defer);
    } catch (error: any) {
      const refused = /above its maximum|Refused: quota/.test(error.message);
      if (refused && !/were accepted|may or may not/.test(error.message)) this.#judge.asked(-by);
      throw error;
    } finally {
      process.awaited -= by;
    }
  }

  #check(step?: object) {
    if (step && this.#trace) this.#note(step, this.#trace);
    if (this.#bug) throw this.#bug;
    this.#judge.checkSafety();
    for (const process of this.#processes) if (process) this.#judge.checkProgress(process.provider);
  }

  /** Once the faults stop, every write ends and each report comes to agree with the cloud. */
  async #converge() {
    const { stage, clock } = this.#setting;
    const cloud = this.#cloud;
    stage.clearFaults();
    this.#failingSaves = 0;
    this.#races.behave({
      launchFailure: undefined,
      deletes: "succeed",
      deallocates: "succeed",
      starts: "succeed",
      quota: Infinity,
      operationMs: 0,
    });
    this.#check();
    this.#races.behave({ lagMs: 0 });
    const processes = this.#processes.filter((process) => process !== undefined);
    const converged = () => {
      assert.ok(this.#pending === 0, "a write never ended");
      for (const { provider, asked } of processes) this.#judge.checkConverged(provider, asked);
    };
    // Long enough for waiting writes in turn, and for a failure that left nothing to stop showing.
    for (let round = 0; round < 24; round++) {
      for (const vm of cloud.vms()) if (vm.state === "deleting") vm.evict();
      await this.#wait(round === 0 ? 1000 : 130_000);
      for (const { provider } of processes) await clock.finish(provider.refresh());
      this.#check({ do: "converge" });
      if (round < 2) continue;
      try {
        return converged();
      } catch {}
    }
    converged();
  }

  #note(step: object, trace: string[]) {
    const vms = this.#cloud
      .vms()
      .map(
        ({ name, state, power }) =>
          `${name.slice(-4)}:${state}${power === "running" ? "" : `/${power}`}`,
      );
    const writes = this.#cloud.writes
      .slice(this.#judge.checkedWrites)
      .map(({ type, to }) => ` ${type}->${to}`);
    const reports = this.#processes.map((process) => {
      const [group] = process?.provider.nodeGroups() ?? [];
      const shown = group?.instances().map(({ state, error }) => (error ? "!" : state[0])) ?? [];
      return group ? `; reported ${group.targetSize()} [${shown.join("")}]` : "";
    });
    const line = `${JSON.stringify(step)}${writes.join("")}\n    cloud ${this.#cloud.size} [${vms}]${reports.join("")}`;
    if (line !== trace.at(-1) || !line.includes("converge")) trace.push(line);
  }
}
