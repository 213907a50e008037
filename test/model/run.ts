import assert from "node:assert/strict";
import { setImmediate as turn } from "node:timers/promises";
import {
  createProvider,
  type Instance,
  type NodeGroupProvider,
  NodeGroupsError,
} from "@nodegroups/core";
import type { Behaviour, SimulatedGroup, SimulatedVm } from "@nodegroups/testing";
import { vi } from "vitest";
import type { Kind, Stage } from "../support/kinds.js";
import type { Action, Sequence, Step } from "./steps.js";

const SETTLE_MS = 120_000;
let serial = 0;

function wait(ms: number) {
  vi.setSystemTime(Date.now() + ms);
}

/**
 * Plays one sequence on a new group, and checks the cloud's own records after every step.
 * The races of docs/safety.md that no client can close are kept out, each at a comment that starts
 * with "Excluded". Reads never lag beyond the settling time, and nothing is overprovisioned.
 */
export class Run {
  readonly #trace: string[] = [];
  readonly #kind: Kind;
  readonly #stage: Stage;
  readonly #sequence: Sequence;
  readonly #cloud: SimulatedGroup;
  readonly #min: number;
  readonly #max: number;
  #provider!: NodeGroupProvider;
  /** The VMs that the caller meant, as opposed to later ones with the same id. */
  readonly #named = new Set<SimulatedVm>();
  readonly #everSeen = new Set<SimulatedVm>();
  readonly #delivered = new Set<SimulatedVm>();
  #lastDeleted: Instance[] = [];
  #behaviour: Behaviour;
  #checkedWrites = 0;
  #lagMs = 0;
  /** Named, and not yet in a delete. Sending a pre-empted delete again is no new decision. */
  readonly #awaited = new Set<SimulatedVm>();
  /** Evictions that reads may hide, or that could pass for lag behind an earlier write. */
  #evictions = 0;
  /** A fault may have kept the provider from following a delete. */
  #faulted = false;
  readonly #putBack = new Set<SimulatedVm>();
  /** VMs in a delete whose reply was lost. */
  readonly #unheard = new Set<SimulatedVm>();
  #inherited = new Set<string>();
  /** When the group last changed in a way that need not change its ETag. */
  #unguardedAt = -Infinity;

  constructor(kind: Kind, stage: Stage, sequence: Sequence) {
    const { min, above, below, behaviour } = sequence;
    this.#kind = kind;
    this.#stage = stage;
    this.#sequence = sequence;
    this.#behaviour = behaviour;
    this.#min = min;
    this.#max = min + above + below;
    this.#cloud = stage.addGroup({ name: `g${serial++}`, size: min + above, behaviour });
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
        const write = this.#cloud.writes.at(-1);
        if (event.type !== "call" || event.result !== "outcome-unknown") return;
        for (const vm of write?.vms ?? []) this.#unheard.add(vm);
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
        this.#excludeTwoWriters();
        return this.#start();
      case "wait":
        return wait(step.seconds * 1000);
      case "finish":
        return cloud.finish(step.count);
      case "behave":
        this.#behaviour = { ...this.#behaviour, ...step.as };
        cloud.behave(step.as);
        return this.#applyLag();
      case "lag":
        if (cloud.operations().some(({ id }) => this.#inherited.has(id))) return;
        this.#lagMs = step.seconds * 1000;
        return this.#applyLag();
      case "inject":
        this.#faulted = true;
        return this.#stage.inject(step.fault);
      case "evict": {
        const vms = cloud.vms();
        if (this.#lagMs > 0 || cloud.writes.length > 0) this.#evictions++;
        return vms[step.pick % vms.length]?.evict();
      }
      case "grow-outside":
        // Excluded: two writers at once. This one waits for a quiet group, and its write shows.
        if (cloud.operations().length > 0 || cloud.size + step.by > this.#max) return;
        cloud.resize(cloud.size + step.by);
        return this.#catchUp();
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
    for (const { id } of instances) {
      // A caller names an id, and means the VM that the provider shows under it.
      const shown = this.#group?.instances().find((instance) => instance.id === id);
      const shownAt = shown?.createdAt === undefined ? Infinity : Date.parse(shown.createdAt);
      const holders = [...this.#everSeen].filter((vm) => vm.providerID === id);
      const meant = holders.findLast(({ createdAt }) => createdAt <= shownAt) ?? holders[0];
      if (meant) for (const set of [this.#named, this.#awaited]) set.add(meant);
    }
    if (instances.length > 0) await this.#group?.deleteNodes(instances.map(({ id }) => id));
  }

  #catchUp() {
    this.#cloud.behave({ lagMs: 0 });
    this.#applyLag();
  }

  /** Excluded: the cloud reports a launch as failed before it lists the VMs that did come. */
  #applyLag() {
    const { lags, launchFailure } = this.#behaviour;
    this.#cloud.behave({ lagMs: lags === "members" && launchFailure ? 0 : this.#lagMs });
  }

  /**
   * Excluded: two writers on one group. A process whose reads do not show its predecessor's writes
   * is a second writer. An ETag protects it from unseen changes of size, so those stay unseen.
   */
  #excludeTwoWriters() {
    const deletes = this.#cloud.operations().filter(({ type }) => type === "delete");
    this.#inherited = new Set(deletes.map(({ id }) => id));
    if (deletes.length > 0) this.#lagMs = 0;
    if (!this.#kind.etags || Date.now() - this.#unguardedAt <= SETTLE_MS || deletes.length > 0)
      this.#catchUp();
  }

  /** Excluded: an id reused before a delete lands. No read can show the new VM yet. */
  #reusedUnseen({ providerID, createdAt }: SimulatedVm) {
    const hidden =
      this.#sequence.behaviour.lags !== "size" && Date.now() - createdAt <= this.#lagMs;
    return hidden && this.#lagMs > 0 && [...this.#named].some((vm) => vm.providerID === providerID);
  }

  /**
   * Excluded: a delete fails between a read and a write, which puts the size back. If its reply was
   * lost there is no operation to ask, so a lagging read would widen that window to the whole lag.
   */
  #excludeUnheardFailures() {
    const named = this.#cloud.writes.flatMap(({ vms }) => vms);
    const back = this.#cloud.vms().filter((vm) => vm.state !== "deleting" && named.includes(vm));
    if (back.some((vm) => !this.#putBack.has(vm))) this.#unguardedAt = Date.now();
    for (const vm of back) this.#putBack.add(vm);
    if (back.filter((vm) => this.#unheard.delete(vm)).length > 0) this.#catchUp();
  }

  #check() {
    const cloud = this.#cloud;
    this.#excludeUnheardFailures();
    const names = (vms: readonly SimulatedVm[]) => vms.map(({ name }) => name);
    assert.deepEqual(names(cloud.unnamedRemovals), [], "a lower size removed VMs");

    for (const { type, from, to, vms } of cloud.writes.slice(this.#checkedWrites)) {
      const unnamed = vms.filter((vm) => !this.#named.has(vm) && !this.#reusedUnseen(vm));
      assert.deepEqual(names(unnamed), [], "unnamed VMs were deleted");
      // Excluded: a delete fails between a read and a write. Where faults kept that from being
      // known, a group without a size ends as if it had failed just after: with one VM more.
      const spare = this.#faulted && type === "create" ? this.#putBack.size : 0;
      assert.ok(
        to <= from || to - spare <= this.#max,
        `a ${type} went above the maximum, to ${to}`,
      );
      if (type === "delete" || to === from) this.#unguardedAt = Date.now();
      const decided = vms.filter((vm) => this.#awaited.delete(vm));
      const binds = to < from && decided.some((vm) => this.#delivered.has(vm));
      // Excluded: the cloud changes between a read and a write. An eviction is such a change while
      // reads may lag, since they either hide it or cannot be told from reads that lag.
      assert.ok(
        !binds || to + this.#evictions >= this.#min,
        `a delete went below the minimum, to ${to}`,
      );
    }
    this.#checkedWrites = cloud.writes.length;

    for (const vm of cloud.vms()) {
      this.#everSeen.add(vm);
      if (vm.state === "ready") this.#delivered.add(vm);
      if (vm.state === "deleting") this.#unguardedAt = Date.now();
    }
  }

  async #converge() {
    const cloud = this.#cloud;
    this.#stage.clearFaults();
    cloud.behave({
      launchFailure: undefined,
      deletes: "succeed",
      quota: Infinity,
      lagMs: 0,
      operationMs: 0,
    });
    for (const vm of cloud.vms()) if (vm.state === "deleting") vm.evict();
    // Long enough for a failed creation that left nothing behind to stop being shown.
    for (const seconds of [1, 130, 130, 130, 600, 130]) {
      wait(seconds * 1000);
      const { complete } = await this.#provider.refresh();
      this.#note({ do: "wait", seconds }, { do: "refresh", complete });
      this.#check();
    }
    const vms = cloud.vms();
    const instances = this.#group?.instances() ?? [];
    const reported = (vm: SimulatedVm) => {
      const found = this.#provider.resolve(vm.providerID);
      const { state, error } = (found.group && found.instance) || {};
      // A VM that never came up is off, and may be shown as a failed creation.
      return error ? "stopped" : state;
    };
    assert.deepEqual(
      {
        target: this.#group?.targetSize() ?? 0,
        instances: instances.length,
        states: vms.map(reported),
      },
      {
        target: cloud.size,
        instances: cloud.size,
        states: vms.map(({ power }) => (power === "running" ? "running" : "stopped")),
      },
    );
  }

  #note(...steps: object[]) {
    const vms = this.#cloud.vms().map(({ name, state }) => `${name.slice(-4)}:${state}`);
    const writes = this.#cloud.writes
      .slice(this.#checkedWrites)
      .map(({ type, to }) => ` ${type}->${to}`);
    const shown =
      this.#group?.instances().map(({ state, error }) => (error ? "!" : state[0])) ?? [];
    this.#trace.push(
      `${steps.map((step) => JSON.stringify(step)).join(" ")}${writes.join("")}\n    cloud ${this.#cloud.size} [${vms}]; ` +
        `reported ${this.#group?.targetSize()} [${shown.join("")}]`,
    );
  }
}
