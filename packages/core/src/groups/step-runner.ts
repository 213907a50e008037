import { cloudFailure, hasCode } from "../calls/failures.js";
import { backOffMs } from "../calls/time.js";
import { isBusy, lostRace, Replan, Sender } from "../client/write.js";
import type { Member } from "../contract/driver.js";
import type { NodeGroupsError } from "../contract/errors.js";
import { inTime } from "../gate/gate.js";
import { finder } from "../gate/state.js";
import { hasRecentWrites } from "../gate/terms.js";
import { plural } from "../parse/text.js";
import { notAMember } from "../reconcile/bounds.js";
import { assessed, fallBack } from "../reconcile/parking.js";
import {
  admit,
  changeRequest,
  findRequest,
  isStillWanted,
  madeProgress,
} from "../reconcile/requests.js";
import { nextRetry, type Setback } from "../reconcile/retry.js";
import type { Delete, NamedVm, Request } from "../reconcile/state.js";
import type { Step, Write } from "../reconcile/steps.js";
import type { Pace } from "./pace.js";
import type { Parking } from "./parking.js";
import type { RequestQueue } from "./queue.js";
import type { Reader } from "./reader.js";
import { describe, send } from "./send.js";
import type { TrackedGroup } from "./tracked-group.js";

interface Parts {
  readonly group: TrackedGroup;
  readonly reader: Reader;
  readonly parking: Parking;
  readonly queue: RequestQueue;
  readonly pace: Pace;
}

/** The journal, the credentials or the connection failed, which says nothing against the VM. */
function neverArrived(error: NodeGroupsError): boolean {
  const { code, status } = error;
  return (
    status === undefined && ["unavailable", "permission-denied", "invalid-config"].includes(code)
  );
}

/** Carries out the plan's steps. If one goes wrong, its request is tried again later or fails. */
export class StepRunner {
  /** Called just before a request leaves. It may still cancel that. */
  beforeSend = (_write: { readonly isStart: boolean }): void => {};
  readonly #group: TrackedGroup;
  readonly #reader: Reader;
  readonly #parking: Parking;
  readonly #queue: RequestQueue;
  readonly #pace: Pace;

  constructor({ group, reader, parking, queue, pace }: Parts) {
    this.#group = group;
    this.#reader = reader;
    this.#parking = parking;
    this.#queue = queue;
    this.#pace = pace;
  }

  /** False after a setback. */
  async run(step: Step, signal: AbortSignal): Promise<boolean> {
    const group = this.#group;
    const { request } = step;
    try {
      if (step.do === "admit") group.update(admit(group.state, request, group.client.clock()));
      else if (step.do === "fail") this.#queue.fail(request, step.error);
      else if (step.do === "confirm") await this.#confirmGone(step.request, step.vms, signal);
      else if (step.do === "assess") await this.#assess(request, step.vms, signal);
      else if (step.do === "send") await this.#send(request, step.write, signal);
      else {
        if (step.do === "preview") await this.#preview(request, step.writes, signal);
        // A command exits once its request has ended, so the journal must have the result first.
        else await group.updateJournal();
        const current = findRequest(group.state, request.id);
        if (current && current.status !== "done") this.#queue.finish(current);
      }
      return true;
    } catch (thrown) {
      if (thrown === signal.reason) throw thrown;
      const error = cloudFailure(thrown);
      await group.updateJournal();
      const current = findRequest(group.state, request.id);
      const write = step.do === "send" ? step.write : undefined;
      if (current && current.status !== "done") {
        this.setBack(current, { error, kind: this.#kindOf(error, write) }, write);
      }
      return false;
    }
  }

  async #send(request: Request, write: Write, signal: AbortSignal): Promise<void> {
    const group = this.#group;
    const { client, reporter } = group;
    // A busy pool may be free by now, so a request's first try does not wait for the others.
    const held = client.holds.on(this.#subject);
    if (held && (held.code === "throttled" || request.retry)) throw held;
    const planned = group.state;
    const sender = new Sender(client, signal, () => {
      this.beforeSend({ isStart: write.kind === "start" });
      if (!isStillWanted(planned, group.state, request, write))
        throw new Replan("the request was cancelled");
      if (inTime(group.state.gate, client.clock())) return;
      throw new Replan("its read took over a quarter of the settling time, which may need raising");
    });
    const readFresh = () => this.#reader.readFresh(signal);
    this.#queue.inFlight = { request: request.id, write, sender };
    try {
      await send(write, { group, request, named: this.#queue.namedBy(request), sender, readFresh });
    } finally {
      this.#queue.inFlight = undefined;
    }
    group.update(madeProgress(group.state, request, client.clock()));
    this.#pace.reset();
    this.#queue.heardAt = performance.now();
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
      if (write.kind === "park") this.#queue.wouldPark(request, write.member.id);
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
  setBack(request: Request, setback: Setback, write?: Write): void {
    const group = this.#group;
    const { client } = group;
    let { error } = setback;
    if (write && hasCode(error, "throttled") && error.retryAfterMs) {
      error = client.holds.add(this.#subject, error, error.retryAfterMs);
    }
    const isFinal = setback.kind === "write" && error.code !== "throttled" && !neverArrived(error);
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
        backOffMs(tries, { firstMs: 200, mostMs: Math.max(mostMs, this.#pace.longestPauseMs) }),
    });
    if (!retry) {
      this.#queue.fail(request, error, write);
      return;
    }
    group.update(changeRequest(group.state, request, { retry }));
    const pauseMs = retry.at - performance.now();
    if (pauseMs <= 0) return;
    // One refusal is enough to tell every request that waits.
    if (setback.kind === "busy") client.holds.add(this.#subject, error, pauseMs);
    this.#queue.wait(request.id, { reason: error.message.replace(/\.$/, "") });
  }

  /** What a throttled or busy cloud's refusal is kept under, so that every request heeds it. */
  get #subject(): string {
    return `write ${this.#group.state.id}`;
  }
}
