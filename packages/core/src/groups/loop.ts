// One loop for each group: load the journal, read, plan, pass the gate, save, send, and come back
// when due. It runs only while a request is open.
import { LONGEST_TIMER_MS, Serial, sleep, withSignals } from "../calls/abort.js";
import { cloudFailure, hasCode } from "../calls/failures.js";
import { backOffMs } from "../calls/time.js";
import { isBusy, lostRace, Replan, Sender } from "../client/write.js";
import type { Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { isMatch } from "../contract/names.js";
import { inTime } from "../gate/gate.js";
import { finder } from "../gate/state.js";
import { hasRecentWrites } from "../gate/terms.js";
import { plural } from "../parse/text.js";
import { notAMember } from "../reconcile/bounds.js";
import { retryPendingDeletions } from "../reconcile/observe-deletes.js";
import { assessed, discardParked, fallBack } from "../reconcile/parking.js";
import { plan } from "../reconcile/plan.js";
import { admit, changeRequest, findRequest } from "../reconcile/requests.js";
import { nextRetry, type Setback } from "../reconcile/retry.js";
import type { Delete, NamedVm, Request } from "../reconcile/state.js";
import type { Step, Write } from "../reconcile/steps.js";
import { openRequests } from "../reconcile/view.js";
import type { Parking } from "./parking.js";
import { RequestQueue } from "./queue.js";
import type { Reader } from "./reader.js";
import { describe, send } from "./send.js";
import type { TrackedGroup } from "./tracked-group.js";

/** Azure lets one operation be polled 15 times a minute, and refreshes poll too. */
const POLL_EVERY_MS = 4000;

export class Loop {
  readonly queue: RequestQueue;
  /** Called just before a request leaves. It may still cancel that. */
  beforeSend = (_write: { readonly isStart: boolean }): void => {};
  readonly #group: TrackedGroup;
  readonly #reader: Reader;
  readonly #parking: Parking;
  readonly #turns = new Serial();
  /** Odd while a turn is under way. */
  #epoch = 0;
  #isRunning = false;
  /** Ends the present pause, or the reads of a pass that no request needs any more. */
  #pause = new AbortController();
  #pass = new AbortController();
  #isWoken = false;
  #dueAt = 0;
  #activeAt = 0;
  #onPassEnd: (() => void)[] = [];

  constructor(group: TrackedGroup, reader: Reader, parking: Parking) {
    this.#parking = parking;
    this.#group = group;
    this.#reader = reader;
    this.queue = new RequestQueue(group, () => {
      this.#activeAt = performance.now();
      if (this.#open.length > 0) return void this.wake();
      this.#pause.abort();
      this.#pass.abort();
    });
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

  /** Runs a task that no pass overlaps. Unless it neither reads nor writes, `watch` sees it. */
  turn<T>(task: () => Promise<T>, { reads = true } = {}): Promise<T> {
    return this.#turns.run(async () => {
      if (reads) this.#epoch++;
      try {
        return await task();
      } finally {
        if (reads) this.#epoch++;
      }
    });
  }

  /** Returns a test of whether no turn was under way at any time from now until it is asked. */
  watch(): () => boolean {
    const epoch = this.#epoch;
    return () => epoch === this.#epoch && epoch % 2 === 0;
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
          await this.turn(() => this.#nextPass(closing));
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
        this.#setBack(request, { error, kind: "read" });
      }
      return;
    }
    if (this.#open.some(({ dryRun }) => !dryRun)) await this.#parking.deleteNodes(signal);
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
      // After a setback, the read is no longer to be trusted.
      if (!(await this.#take(step, signal))) return;
    }
  }

  /** Takes in the journal and a fresh reading. False if there was no reason to read. */
  async #read(isWoken: boolean, signal: AbortSignal): Promise<boolean> {
    const [group, reader] = [this.#group, this.#reader];
    const { client } = group;
    group.checkExists();
    await group.loadJournal(signal);
    const mayPoll =
      isWoken ||
      performance.now() - reader.polledAt >= Math.min(POLL_EVERY_MS, this.#longestPauseMs / 2);
    const only = mayPoll ? this.#toPoll() : [];
    const ended = await reader.poll(client.call("write", signal), only);
    const hasWork = this.#open.some(
      ({ status, deadline }) => status === "new" || performance.now() >= deadline,
    );
    const isIdle = !hasWork && plan(group.state, client.clock()).do === "idle";
    if (reader.isResting && isIdle && !isWoken && !ended) return false;
    group.observe(await reader.readFresh(signal, { withCause: !only }));
    this.queue.heardAt = performance.now();

    const { definition, match, id } = group.state;
    const byName = client.specs.some(({ type }) => type === "nodes");
    const verdict = definition.unusable ?? (byName ? match : definition.discovered);
    if (!isMatch(verdict)) {
      const reason = verdict?.reason ?? "no spec selects it";
      throw new NodeGroupsError("not-found", `${id} is no longer a node group: ${reason}.`);
    }
    if (verdict !== match) group.update({ ...group.state, match: verdict });
    group.checkWritable();
    return true;
  }

  /** The gate is safe without a poll, so deletes pay only for earlier deletes of their own VMs. */
  #toPoll(): readonly Operation[] | undefined {
    const { gate, vmWrites } = this.#group.state;
    const deletes = this.#open.filter((one): one is Delete => one.kind === "delete");
    if (deletes.length < this.#open.length || deletes.some((one) => one.placeholders.length > 0))
      return undefined;
    const earlier = gate.deletes.filter(finder(deletes.flatMap(({ vms }) => vms)));
    const serials = new Set(earlier.map(({ serial }) => serial));
    return vmWrites.flatMap((one) => (serials.has(one.serial) ? one.operation : []));
  }

  /** False after a setback. */
  async #take(step: Step, signal: AbortSignal): Promise<boolean> {
    const group = this.#group;
    const { request } = step;
    try {
      if (step.do === "admit") group.update(admit(group.state, request, group.client.clock()));
      else if (step.do === "fail") this.queue.fail(request, step.error);
      else if (step.do === "confirm") await this.#confirmGone(step.request, step.vms, signal);
      else if (step.do === "assess") await this.#assess(request, step.vms, signal);
      else if (step.do === "send") await this.#send(request, step.write, signal);
      else {
        if (step.do === "preview") await this.#preview(request, step.writes, signal);
        // A command exits once its request has ended, so the journal must have the result first.
        else await group.updateJournal();
        const current = findRequest(group.state, request.id);
        if (current && current.status !== "done") this.queue.finish(current);
      }
      return true;
    } catch (thrown) {
      if (thrown === signal.reason) throw thrown;
      const error = cloudFailure(thrown);
      await group.updateJournal();
      const current = findRequest(group.state, request.id);
      const write = step.do === "send" ? step.write : undefined;
      if (current && current.status !== "done") {
        this.#setBack(current, { error, kind: this.#kindOf(error, write) }, write);
      }
      this.#isWoken ||= this.#open.some(({ retry }) => !retry || retry.at <= performance.now());
      return false;
    }
  }

  async #send(request: Request, write: Write, signal: AbortSignal): Promise<void> {
    const group = this.#group;
    const { client, reporter } = group;
    // A busy pool may be free by now, so a request's first try does not wait for the others.
    const held = client.holds.on(this.#subject);
    if (held && (held.code === "throttled" || request.retry)) throw held;
    const sender = new Sender(client, signal, () => {
      this.beforeSend({ isStart: write.kind === "start" });
      if (!findRequest(group.state, request.id)) throw new Replan("the request was cancelled");
      if (inTime(group.state.gate, client.clock())) return;
      throw new Replan("its read took over a quarter of the settling time, which may need raising");
    });
    const readFresh = () => this.#reader.readFresh(signal);
    this.queue.inFlight = { request: request.id, write, sender };
    try {
      await send(write, { group, request, named: this.queue.namedBy(request), sender, readFresh });
    } finally {
      this.queue.inFlight = undefined;
    }
    this.#activeAt = performance.now();
    this.queue.heardAt = this.#activeAt;
    if (write.kind !== "resize" || request.kind !== "increase") return;
    if (group.state.definition.overprovisions) reporter.warnOfSpares();
    if (write.surplus === 0) return;
    reporter.problem(
      "conflict",
      `The request to ${request.what} may bring ${plural(write.surplus, "more node")} as well: that ` +
        "capacity was withdrawn, but this group's size is never lowered.",
    );
  }

  async #preview(request: Request, writes: readonly Write[], signal: AbortSignal): Promise<void> {
    const { client, state } = this.#group;
    if (writes.some(({ kind }) => kind === "create")) {
      await client.read("write", signal, async (call) =>
        client.driver.checkCreate?.(state.definition, call),
      );
    }
    for (const write of writes) {
      client.announce(describe(state, write), true);
      if (write.kind === "park") this.queue.wouldPark(request, write.member.id);
    }
  }

  async #assess(request: Request, vms: readonly Member[], signal: AbortSignal): Promise<void> {
    const group = this.#group;
    const unfit = await this.#parking.unfit(vms, request.kind === "delete", signal);
    group.update(assessed(group.state, request.id, vms, unfit, group.client.clock()));
  }

  /** A VM that has left the list may have been moved out of the group, which is no delete. */
  async #confirmGone(request: Delete, vms: readonly NamedVm[], signal: AbortSignal): Promise<void> {
    const { client, state } = this.#group;
    const confirm = async (vm: NamedVm): Promise<void> => {
      const status = await client
        .read("write", signal, (call) => client.driver.status(vm, call))
        .catch((error: unknown) => {
          if (!hasCode(error, "not-found")) throw error;
        });
      if (status !== "gone" && status !== "missing") throw notAMember(vm.id, state.id);
    };
    await Promise.all(vms.map(confirm));
    const isGone = finder(vms);
    const marked = request.vms.map((vm) => (isGone(vm) ? { ...vm, gone: true } : vm));
    this.#group.update(changeRequest(this.#group.state, request, { vms: marked }));
  }

  #kindOf(error: NodeGroupsError, write: Write | undefined): Setback["kind"] {
    const { client, state } = this.#group;
    if (!write) return "read";
    if (lostRace(error)) return "race";
    if (error.code !== "throttled" && isBusy(client.driver, error, state.gate.read.busy))
      return "busy";
    const grows = write.kind === "resize" && write.adds.length + write.tries.length > 0;
    return grows && error.code === "outcome-unknown" ? "lost-size" : "write";
  }

  /** Has the request tried again later, or fails it. */
  #setBack(request: Request, setback: Setback, write?: Write): void {
    const group = this.#group;
    const { client } = group;
    let { error } = setback;
    if (write && hasCode(error, "throttled") && error.retryAfterMs) {
      error = client.holds.add(this.#subject, error, error.retryAfterMs);
    }
    const isFinal = setback.kind === "write" && error.code !== "throttled";
    if (isFinal && (write?.kind === "park" || write?.kind === "start")) {
      group.reporter.problem(
        error.code,
        `Could not ${describe(group.state, write).description}: ${error.message}`,
      );
      // A start that may have landed is left to the reads.
      if (write.kind === "park" || error.code !== "outcome-unknown")
        group.update(fallBack(group.state, request, write, client.clock()));
      return;
    }
    const retry = nextRetry(request, { ...setback, error }, write, {
      clock: client.clock(),
      requestTimeoutMs: client.settings.requestTimeoutMs,
      recentWrites: hasRecentWrites(group.state.gate),
      backOffMs: (tries, mostMs) =>
        backOffMs(tries, { firstMs: 200, mostMs: Math.max(mostMs, this.#longestPauseMs) }),
    });
    if (!retry) {
      this.queue.fail(request, error, write);
      return;
    }
    group.update(changeRequest(group.state, request, { retry }));
    const pauseMs = retry.at - performance.now();
    if (pauseMs <= 0) return;
    // One refusal is enough to tell every request that waits.
    if (setback.kind === "busy") client.holds.add(this.#subject, error, pauseMs);
    this.queue.wait(request.id, { reason: error.message.replace(/\.$/, "") });
  }

  /** The pause starts short after a request or a write, and grows while nothing comes of it. */
  async #sleepUntilDue(closing: AbortSignal): Promise<void> {
    const now = performance.now();
    const pauseMs = Math.min(Math.max(200, (now - this.#activeAt) / 2), this.#longestPauseMs);
    const times = this.#open.flatMap(({ retry, deadline }) => [
      retry && retry.at > now ? retry.at : now + pauseMs,
      ...(deadline > now ? [deadline] : []),
    ]);
    const pause = new AbortController();
    this.#pause = pause;
    this.#dueAt = Math.min(...times);
    const ms = Math.min(Math.ceil(this.#dueAt - now), LONGEST_TIMER_MS);
    await withSignals([closing, pause.signal], (signal) => sleep(ms, signal)).catch(() => {});
  }

  /** A small settling time must not have a long wait spin. */
  get #longestPauseMs(): number {
    const waitedMs = performance.now() - this.#activeAt;
    return Math.max(
      this.#group.client.settings.settleTimeMs / 20,
      Math.min(waitedMs / 10, 5000),
      10,
    );
  }

  get #subject(): string {
    return `write ${this.#group.state.id}`;
  }
}
