// One loop for each group: load the journal, read, plan, pass the gate, save, send, and come back
// when due. It runs only while a request is open. step-runner.ts carries out what the plan gives.
import { LONGEST_TIMER_MS, sleep, withSignals } from "../calls/abort.js";
import { cloudFailure } from "../calls/failures.js";
import type { Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { isMatch } from "../contract/names.js";
import { finder } from "../gate/state.js";
import { mayBeAnothersWrite } from "../reconcile/changes.js";
import { retryPendingDeletions } from "../reconcile/observe-deletes.js";
import { discardParked } from "../reconcile/parking.js";
import { plan } from "../reconcile/plan.js";
import type { Delete, Request } from "../reconcile/state.js";
import { openRequests } from "../reconcile/view.js";
import { Pace } from "./pace.js";
import type { Parking } from "./parking.js";
import { RequestQueue } from "./queue.js";
import type { Reader } from "./reader.js";
import { StepRunner } from "./step-runner.js";
import type { TrackedGroup } from "./tracked-group.js";
import { Turns } from "./turns.js";

export class Loop {
  readonly queue: RequestQueue;
  readonly steps: StepRunner;
  /** Each pass takes a turn, and so does any other task that no pass may overlap. */
  readonly turns = new Turns();
  readonly #group: TrackedGroup;
  readonly #reader: Reader;
  readonly #parking: Parking;
  readonly #pace: Pace;
  #isRunning = false;
  /** Ends the present pause, or the reads of a pass that no request needs any more. */
  #pause = new AbortController();
  #pass = new AbortController();
  /** The next pass is to begin at once, and to read the group. */
  #isWoken = false;
  #dueAt = 0;
  #onPassEnd: (() => void)[] = [];

  constructor(group: TrackedGroup, reader: Reader, parking: Parking) {
    this.#parking = parking;
    this.#group = group;
    this.#reader = reader;
    this.#pace = new Pace(group.client.settings.settleTimeMs);
    this.queue = new RequestQueue(group, () => {
      this.#pace.reset();
      if (this.#open.length > 0) return void this.wake();
      this.#pause.abort();
      this.#pass.abort();
    });
    this.steps = new StepRunner({ group, reader, parking, queue: this.queue, pace: this.#pace });
  }

  /** Whether a pass would do more than wait. */
  get isDue(): boolean {
    const { state, client } = this.#group;
    if (this.#open.length === 0) return false;
    const isNew = this.#open.some(({ status, retry }) => status === "new" && !retry);
    return isNew || performance.now() >= this.#dueAt || plan(state, client.clock()).do !== "idle";
  }

  /** Resolves when a pass that began no sooner than now has ended, or no request is left. */
  wake(): Promise<void> {
    const passed = new Promise<void>((resolve) => this.#onPassEnd.push(resolve));
    this.#isWoken = true;
    this.#pause.abort();
    if (!this.#isRunning) void this.#run();
    return passed;
  }

  get #open(): readonly Request[] {
    return openRequests(this.#group.state);
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    const stop = (): void => {
      this.#isRunning = false;
      for (const resolve of this.#onPassEnd.splice(0)) resolve();
    };
    try {
      await this.#group.client.run(undefined, async (closing) => {
        while (this.#open.length > 0) {
          await this.turns.take(() => this.#nextPass(closing));
          closing.throwIfAborted();
          if (!this.#isWoken && this.#open.length > 0) await this.#sleepUntilDue(closing);
        }
        stop();
      });
    } catch (error) {
      this.queue.failAll(error);
      stop();
    }
  }

  async #nextPass(closing: AbortSignal): Promise<void> {
    const [isWoken, waiting] = [this.#isWoken, this.#onPassEnd.splice(0)];
    const pass = new AbortController();
    this.#isWoken = false;
    this.#pass = pass;
    try {
      await withSignals([closing, pass.signal], (signal) => this.#reconcile(isWoken, signal));
    } catch (error) {
      if (!pass.signal.aborted) throw error;
    } finally {
      await this.#group.updateJournal();
      for (const resolve of waiting) resolve();
    }
  }

  /** One pass: a fresh read, and then every step that the plan gives on it. */
  async #reconcile(isWoken: boolean, signal: AbortSignal): Promise<void> {
    const { client } = this.#group;
    const ids = new Set(this.#open.map(({ id }) => id));
    try {
      if (ids.size === 0 || !(await this.#read(isWoken, signal))) return;
    } catch (thrown) {
      signal.throwIfAborted();
      const error = cloudFailure(thrown);
      for (const request of this.#open.filter(({ id }) => ids.has(id))) {
        this.steps.setBack(request, { error, kind: "read" });
      }
      return;
    }
    if (this.#open.some(({ dryRun }) => !dryRun)) await this.#parking.deleteNodesOfOffVms(signal);
    this.queue.open(ids);
    for (;;) {
      signal.throwIfAborted();
      const step = plan(this.#group.state, client.clock());
      if (step.do === "idle") {
        for (const [id, wait] of step.waits) this.queue.wait(id, wait);
        // VMs that are no longer wanted still take places, so they can keep an increase waiting.
        if (step.waits.size > 0) {
          const state = retryPendingDeletions(this.#group.state, client.clock());
          this.#group.update(discardParked(state, [], client.clock()));
        }
        return;
      }
      if (await this.steps.run(step, signal)) continue;
      // After a setback, the read is no longer to be trusted. Requests that are due get a new one.
      this.#isWoken ||= this.#open.some(({ retry }) => !retry || retry.at <= performance.now());
      return;
    }
  }

  /** Takes in the journal and a fresh reading. False if there was no reason to read. */
  async #read(isWoken: boolean, signal: AbortSignal): Promise<boolean> {
    const [group, reader] = [this.#group, this.#reader];
    const { client } = group;
    group.checkExists();
    await group.loadJournal(signal);
    const mayPoll = isWoken || performance.now() - reader.polledAt >= this.#pace.pollEveryMs;
    const only = mayPoll ? this.#toPoll() : [];
    const ended = await reader.poll(client.call("write", signal), only);
    const hasWork = this.#open.some(
      ({ status, deadline }) => status === "new" || performance.now() >= deadline,
    );
    const isIdle = !hasWork && plan(group.state, client.clock()).do === "idle";
    if (reader.isResting && isIdle && !isWoken && !ended) return false;
    const observation = await reader.readFresh(signal, { withCause: !only });
    if (mayBeAnothersWrite(group.state, observation.reading)) await group.loadJournal(signal);
    group.observe(observation);
    this.queue.heardAt = performance.now();
    this.#checkStillSelected();
    group.checkWritable();
    return true;
  }

  /** Tags may have changed since the last refresh, and the bounds with them. */
  #checkStillSelected(): void {
    const group = this.#group;
    const { definition, match, id } = group.state;
    const byName = group.client.specs.some(({ type }) => type === "nodes");
    const verdict = definition.unusable ?? (byName ? match : definition.discovered);
    if (!isMatch(verdict)) {
      const reason = verdict?.reason ?? "no spec selects it";
      throw new NodeGroupsError("not-found", `${id} is no longer a node group: ${reason}.`);
    }
    if (verdict !== match) group.update({ ...group.state, match: verdict });
  }

  /**
   * The operations to poll, or undefined for all. While only deletes of VMs are open, earlier
   * deletes of those VMs are enough, since the gate is safe without a poll.
   */
  #toPoll(): readonly Operation[] | undefined {
    const { gate, vmWrites } = this.#group.state;
    const deletes = this.#open.filter((one): one is Delete => one.kind === "delete");
    if (deletes.length < this.#open.length || deletes.some((one) => one.placeholders.length > 0))
      return undefined;
    const earlier = gate.deletes.filter(finder(deletes.flatMap(({ vms }) => vms)));
    const serials = new Set(earlier.map(({ serial }) => serial));
    return vmWrites.flatMap((one) => (serials.has(one.serial) ? one.operation : []));
  }

  async #sleepUntilDue(closing: AbortSignal): Promise<void> {
    const pause = new AbortController();
    this.#pause = pause;
    this.#dueAt = this.#pace.nextPassAt(this.#open);
    const ms = Math.min(Math.ceil(this.#dueAt - performance.now()), LONGEST_TIMER_MS);
    await withSignals([closing, pause.signal], (signal) => sleep(ms, signal)).catch(() => {});
  }
}
