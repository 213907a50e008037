import { sleep } from "../calls/abort.js";
import { amend, hasCode, readError } from "../calls/failures.js";
import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { isMatch } from "../discovery/select.js";
import { forgetRemovals, moveSize, withdraw } from "../ledger/accept.js";
import type { Placeholder } from "../ledger/ledger.js";
import { type NamedVm, notAMember, planRemoval } from "../ledger/plan-removal.js";
import {
  checkCreations,
  planDecrease,
  planIncrease,
  planLowering,
  planTopUp,
} from "../ledger/plan-size.js";
import { plural } from "../parse/text.js";
import { type Turn, WriteQueue } from "./queue.js";
import { sendCreation, sendRemoval, sendResize } from "./send.js";
import type { GroupState } from "./state.js";

/** Waits between attempts that the cloud refused outright. Together they fit an autoscaler's 5 s. */
const RETRY_WAITS_MS = [0, 150, 450, 1000];

/** A group's writes. Each takes its turn, reads afresh, checks, and only then sends. */
export class Writer {
  readonly queue: WriteQueue;
  readonly #state: GroupState;

  constructor(state: GroupState) {
    this.#state = state;
    this.queue = new WriteQueue(state.link);
  }

  increase(delta: number, signal: AbortSignal | undefined): Promise<void> {
    const state = this.#state;
    let left = delta;
    return this.#write(signal, async (turn) => {
      try {
        if (state.definition.growth === "size") {
          const resize = planIncrease(state.ledger, delta, state.match.max, state.unpolledRemovals);
          return await sendResize(state, resize, turn);
        }
        if (state.definition.growth === "create")
          checkCreations(state.ledger, left, state.match.max);
        for (; left > 0; left--) await sendCreation(state, turn);
      } catch (error) {
        if (!(error instanceof NodeGroupsError)) throw error;
        const { code, cloudCode = code, message } = error;
        if (code === "out-of-resources") {
          state.scaleUpFailed(left, { code: cloudCode, message, outOfResources: true });
        }
        if (left === delta) throw error;
        throw amend(error, {
          message: `${message} ${delta - left} of ${delta} VMs were accepted.`,
        });
      }
    });
  }

  decrease(count: number, signal: AbortSignal | undefined): Promise<void> {
    return this.#write(signal, (turn) =>
      this.#withdraw(planDecrease(this.#state.ledger, count), turn),
    );
  }

  decreaseLater(count: number): void {
    this.#checkWritable();
    this.#recordWithdrawal(planDecrease(this.#state.ledger, count));
  }

  /** Adds the key of each node to `gone` as it goes. */
  async delete(
    named: { readonly vms: readonly NamedVm[]; readonly placeholders: ReadonlySet<string> },
    options: { readonly ignoreMinSize: boolean; readonly signal: AbortSignal | undefined },
    gone: Set<string>,
  ): Promise<void> {
    const state = this.#state;
    const known = state.ledger.placeholders.some(({ id }) => named.placeholders.has(id));
    if (named.vms.length === 0 && !known) return;
    await this.#write(options.signal, async (turn) => {
      const plan = planRemoval(state.ledger, named, {
        min: options.ignoreMinSize ? Number.NEGATIVE_INFINITY : state.match.min,
        retryTokens: state.definition.retryTokens === true,
      });
      await Promise.all(plan.vanished.map((vm) => this.#confirmGone(vm, turn)));
      // The size goes down first, because it may not while a delete is unsettled.
      if (plan.placeholders.length > 0) await this.#withdraw(plan.placeholders, turn);
      for (const { id } of plan.placeholders) gone.add(id);
      await this.#remove(plan.members, turn, (members) => {
        for (const { key } of members) gone.add(key);
      });
    });
  }

  /** Sends what earlier writes left to do. A failure goes into the next report. */
  async followUp(signal: AbortSignal): Promise<void> {
    const state = this.#state;
    if (!this.#nextStep() || state.readOnlyReason) return;
    try {
      await this.queue.run(signal, async (turn) => {
        await this.#sync(turn);
        await this.#nextStep()?.(turn);
      });
    } catch (thrown) {
      signal.throwIfAborted();
      const { code, message, status } = readError(thrown, state.link.cloud);
      // Reads are behind, or the group just changed. The next refresh starts over.
      if (status === 412) return;
      state.note(code, `A deferred write to ${state.id} failed: ${message}`);
    }
  }

  #nextStep(): ((turn: Turn) => Promise<void>) | undefined {
    const state = this.#state;
    const { ledger } = state;
    const retries = ledger.removals.filter(({ status }) => status === "retry");
    if (retries.length > 0) {
      const members = retries.map(({ member }) => member);
      return (turn) => this.#remove(members, turn, () => {}).catch((error) => this.#giveUp(error));
    }
    const lowering = planLowering(ledger, state.link.clock());
    if ("size" in lowering) return (turn) => sendResize(state, lowering, turn);
    const topUp = planTopUp(ledger, state.match.max);
    return (
      topUp && ((turn) => sendResize(state, topUp, turn).catch((error) => this.#giveUp(error)))
    );
  }

  /** Forgets the deletes and the increase that were to be sent again, unless trying later may help. */
  #giveUp(error: unknown): never {
    const state = this.#state;
    // A refusal can mean that a cancelled delete went on after all, and that reads lag.
    const mayLag = state.ledger.removals.some(({ until }) => Date.now() <= until);
    const passing =
      !(error instanceof NodeGroupsError) ||
      error.status === 412 ||
      error.code === "throttled" ||
      (mayLag && hasCode(error, "conflict", "not-found", "outcome-unknown"));
    if (!passing) {
      const { removals } = state.ledger;
      const kept = removals.filter(({ status }) => status === "retry").map(({ member }) => member);
      // With no trail, the size is the cloud's own and needs nothing put back.
      const back = state.ledger.trail.length > 0 ? kept.length : 0;
      const ledger = moveSize(forgetRemovals(state.ledger, kept), back, state.link.clock());
      state.ledger = { ...ledger, promised: undefined };
    }
    throw error;
  }

  #write(signal: AbortSignal | undefined, task: (turn: Turn) => Promise<void>): Promise<void> {
    return this.queue.run(signal, async (turn) => {
      for (let attempt = 0; ; attempt++) {
        this.#checkExists();
        await this.#sync(turn);
        try {
          return await task(turn);
        } catch (error) {
          const waitMs = RETRY_WAITS_MS[attempt];
          if (waitMs === undefined || !this.#worthRetrying(error)) throw error;
          await sleep(Math.max(waitMs, error.retryAfterMs ?? 0), turn.signal);
        }
      }
    });
  }

  /** A stale ETag, or a short throttle that our own reads brought about. Neither wrote anything. */
  #worthRetrying(error: unknown): error is NodeGroupsError {
    if (hasCode(error, "conflict")) return error.status === 412;
    const { strained } = this.#state.link.gate;
    return strained && hasCode(error, "throttled") && (error.retryAfterMs ?? 0) <= 1000;
  }

  /** Takes in a fresh reading, and checks that the group is still ours to write. */
  async #sync(turn: Turn): Promise<void> {
    const state = this.#state;
    // A delete that failed has put the size back, which a lagging read would not show.
    await state.poll(state.link.call("write", turn.signal));
    state.absorb(await state.readFresh(turn.signal));
    const { unusable, discovered } = state.definition;
    const named = state.link.specs.some(({ type }) => type === "nodes");
    const verdict = unusable ?? (named ? state.match : discovered);
    if (!isMatch(verdict)) {
      const reason = verdict?.reason ?? "no spec selects it";
      throw new NodeGroupsError("not-found", `${state.id} is no longer a node group: ${reason}.`);
    }
    state.match = verdict;
    this.#checkWritable();
  }

  #checkExists(): void {
    if (this.#state.retiredAt === undefined) return;
    throw new NodeGroupsError(
      "not-found",
      `${this.#state.id} is no longer a node group: it was deleted, or no spec selects it now.`,
    );
  }

  #checkWritable(): void {
    this.#checkExists();
    this.#state.checkWritable();
  }

  async #withdraw(chosen: readonly Placeholder[], turn: Turn): Promise<void> {
    const state = this.#state;
    const { cloud, settings } = state.link;
    const clock = state.link.clock();
    const lowering = planLowering(withdraw(state.ledger, chosen, clock), clock);
    if ("size" in lowering) {
      await sendResize(state, lowering, turn).catch((error: unknown) => {
        // Whichever way it went, the capacity is not wanted.
        if (hasCode(error, "outcome-unknown")) this.#recordWithdrawal(chosen);
        throw error;
      });
    } else if (state.ledger.sized) {
      settings.logger.info(
        { cloud, group: state.id, dryRun: settings.dryRun },
        `withdrawing ${plural(chosen.length, "unmet node")} of ${state.id}; ` +
          `a later refresh lowers the cloud's size, because ${lowering.waits}`,
      );
    }
    this.#recordWithdrawal(chosen);
  }

  #recordWithdrawal(chosen: readonly Placeholder[]): void {
    const state = this.#state;
    if (state.link.settings.dryRun) return;
    state.ledger = withdraw(state.ledger, chosen, state.link.clock());
  }

  async #remove(
    members: readonly Member[],
    turn: Turn,
    onGone: (members: readonly Member[]) => void,
  ): Promise<void> {
    const batch = Math.max(1, this.#state.definition.removeBatch ?? 1);
    for (let at = 0; at < members.length; at += batch) {
      await sendRemoval(this.#state, members.slice(at, at + batch), turn, onGone);
    }
  }

  async #confirmGone(vm: NamedVm, turn: Turn): Promise<void> {
    const { link, id } = this.#state;
    const status = await link
      .read("write", turn.signal, (call) => link.driver.status(vm, call))
      .catch((error: unknown) => {
        if (!hasCode(error, "not-found")) throw error;
      });
    if (status !== "gone" && status !== "missing") throw notAMember(vm.id, id);
  }
}
