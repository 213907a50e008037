import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import {
  createProvider,
  type Instance,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import type { SimulatedGroup } from "@nodegroups/testing";
import { vi } from "vitest";
import type { Kind, Stage } from "../support/kinds.js";
import { Judge } from "./judge.js";
import { Races } from "./races.js";
import type { Action, Sequence, Step } from "./steps.js";

let serial = 0;

function wait(ms: number) {
  vi.setSystemTime(Date.now() + ms);
}

/** Plays one sequence on a new group, and has it judged after every step. */
export class Run {
  readonly #trace: string[] = [];
  readonly #kind: Kind;
  readonly #stage: Stage;
  readonly #sequence: Sequence;
  readonly #cloud: SimulatedGroup;
  readonly #min: number;
  readonly #max: number;
  readonly #races: Races;
  readonly #judge: Judge;
  #provider!: NodeGroupProvider;
  #lastDeleted: Instance[] = [];

  constructor(kind: Kind, stage: Stage, sequence: Sequence) {
    const { min, above, below, behaviour } = sequence;
    this.#kind = kind;
    this.#stage = stage;
    this.#sequence = sequence;
    this.#min = min;
    this.#max = min + above + below;
    this.#cloud = stage.addGroup({ name: `g${serial++}`, size: min + above, behaviour });
    this.#races = new Races(this.#cloud, behaviour);
    this.#judge = new Judge(this.#cloud, this.#races, { min, max: this.#max });
  }

  async play() {
    try {
      this.#check();
      await this.#start();
      for (const step of this.#sequence.steps) {
        wait(1);
        await this.#step(step);
        this.#note(step);
        this.#check();
      }
      await this.#converge();
    } catch (error) {
      const what = error instanceof assert.AssertionError ? error.message : (error as Error).stack;
      throw new Error([what, ...this.#trace].join("\n"));
    } finally {
      await this.#provider?.close();
      this.#stage.clearFaults();
      this.#cloud.remove();
    }
  }

  get #group() {
    return this.#provider.nodeGroups()[0];
  }

  async #start() {
    await this.#provider?.close();
    this.#lastDeleted = [];
    this.#provider = createProvider({
      clouds: [this.#stage.driver(this.#cloud)],
      nodes: [`${this.#min}:${this.#max}:${this.#cloud.id}`],
      requestTimeoutMs: 2 ** 30,
      onEvent: (event) => {
        if (event.type === "call" && event.result === "outcome-unknown") this.#races.replyLost();
      },
    });
    await this.#provider.refresh();
  }

  async #step(step: Step): Promise<unknown> {
    const cloud = this.#cloud;
    switch (step.do) {
      case "together": {
        const until = (async () => {
          for (let n = 0; n < step.turns; n++) await turn();
        })();
        const lift = this.#stage.inject({
          method: "GET",
          skip: step.heldRead,
          times: 1,
          applied: true,
          until,
        });
        return Promise.all([until, ...step.actions.map((action) => this.#act(action))]).finally(
          lift,
        );
      }
      case "restart":
        this.#races.restart(this.#kind.etags);
        return this.#start();
      case "wait":
        return wait(step.seconds * 1000);
      case "finish":
        return cloud.finish(step.count);
      case "behave":
        return this.#races.behave(step.as);
      case "lag":
        return this.#races.lag(step.seconds * 1000);
      case "inject":
        this.#races.faultInjected();
        return this.#stage.inject(step.fault);
      case "evict":
        return this.#races.evict(cloud.vms()[step.pick % cloud.vms().length]);
      case "grow-outside":
        if (cloud.size + step.by > this.#max) return;
        return this.#races.resizeFromOutside(cloud.size + step.by);
      default:
        return this.#act(step);
    }
  }

  async #act(action: Action) {
    const group = this.#group;
    const instances = group?.instances() ?? [];
    try {
      if (action.do === "refresh") await this.#provider.refresh({ full: action.full });
      else if (action.do === "increase") await group?.increaseSize(action.by);
      else if (action.do === "decrease")
        await group?.decreaseTargetSize(-action.by, { defer: action.defer });
      else if (action.do === "delete-failed")
        await this.#delete(instances.filter(({ error }) => error));
      else if (action.do === "delete-again") await this.#delete(this.#lastDeleted);
      else
        await this.#delete(
          action.picks.flatMap((pick) => instances[pick % instances.length] ?? []),
        );
    } catch (error) {
      if (!(error instanceof NodeGroupsError) || error.cloudCode === "SimulatorBug") throw error;
      this.#trace.push(`  (${action.do}: ${error.code})`);
    }
  }

  async #delete(instances: Instance[]) {
    this.#lastDeleted = instances;
    const shown = this.#group?.instances() ?? [];
    for (const { id } of instances)
      this.#judge.name(
        id,
        shown.find((instance) => instance.id === id),
      );
    if (instances.length > 0) await this.#group?.deleteNodes(instances.map(({ id }) => id));
  }

  #check() {
    this.#races.afterStep();
    this.#judge.checkSafety();
  }

  async #converge() {
    const cloud = this.#cloud;
    this.#stage.clearFaults();
    this.#races.behave({
      launchFailure: undefined,
      deletes: "succeed",
      quota: Infinity,
      operationMs: 0,
    });
    this.#races.lag(0);
    for (const vm of cloud.vms()) if (vm.state === "deleting") vm.evict();
    // Long enough for a failed creation that left nothing behind to stop being shown.
    for (const seconds of [1, 130, 130, 130, 600, 130]) {
      wait(seconds * 1000);
      const { complete } = await this.#provider.refresh();
      this.#note({ do: "wait", seconds }, { do: "refresh", complete });
      this.#check();
    }
    this.#judge.checkConverged(this.#provider);
  }

  #note(...steps: object[]) {
    const vms = this.#cloud.vms().map(({ name, state }) => `${name.slice(-4)}:${state}`);
    const writes = this.#cloud.writes
      .slice(this.#judge.checkedWrites)
      .map(({ type, to }) => ` ${type}->${to}`);
    const shown =
      this.#group?.instances().map(({ state, error }) => (error ? "!" : state[0])) ?? [];
    this.#trace.push(
      `${steps.map((step) => JSON.stringify(step)).join(" ")}${writes.join("")}\n    cloud ${this.#cloud.size} [${vms}]; ` +
        `reported ${this.#group?.targetSize()} [${shown.join("")}]`,
    );
  }
}
