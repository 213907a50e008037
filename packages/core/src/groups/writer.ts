import { manyListeners, withSignals } from "../calls/abort.js";
import { hasCode, readError } from "../calls/failures.js";
import type { Member } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import {
  type Backlog,
  CHECK_ONLY,
  type CheckOnly,
  HAND_OVER,
  type HandOver,
  SPARE,
  type Spare,
} from "../contract/hooks.js";
import type { WriteOptions } from "../contract/provider.js";
import { isMatch } from "../discovery/select.js";
import { forgetWishes, type Withdrawal, withdraw } from "../ledger/accept.js";
import { awaited } from "../ledger/ledger.js";
import { planDecrease, planLowering, planTopUp, withdrawnOf } from "../ledger/plan-size.js";
import { plural } from "../parse/text.js";
import { Increase } from "./increase.js";
import type { Named } from "./node-refs.js";
import { saveNews } from "./pass.js";
import { lostRace, type Turn, WriteQueue } from "./queue.js";
import { Removal } from "./removal.js";
import { sendResize } from "./send.js";
import type { GroupState } from "./state.js";
import { Waitlist } from "./waitlist.js";

type Options = WriteOptions & HandOver & Spare & CheckOnly;

/** A group's writes. Each takes its turn, reads afresh, checks, and only then goes to the gate. */
export class Writer {
  readonly queue: WriteQueue;
  readonly waitlist: Waitlist;
  readonly #state: GroupState;
  /** Ends the writes that have no caller to cancel them. Aborted while the group stands by. */
  #background = manyListeners();
  /** A write has been asked for. Until then, this may be a program that only watches. */
  #asked = false;
  #refusal: NodeGroupsError | undefined;

  constructor(state: GroupState) {
    this.#state = state;
    this.queue = new WriteQueue(state.link);
    this.waitlist = new Waitlist(state);
  }

  increase(delta: number, options: Options): Promise<void> {
    return this.#start(new Increase(this.#state, delta, this.waitlist), options);
  }

  async delete(
    named: Named,
    options: Options & { ignoreMinSize?: boolean | undefined },
  ): Promise<void> {
    const known = this.#state.ledger.placeholders.some(({ id }) => named.placeholders.has(id));
    if (named.vms.length === 0 && !known) return;
    const removal = new Removal(this.#state, named, {
      ignoreMinSize: options.ignoreMinSize === true,
      persistent: options[HAND_OVER] !== undefined,
      spare: options[SPARE],
      checkOnly: options[CHECK_ONLY] === true,
      withdraw: (withdrawal, how) => this.#withdraw(withdrawal, how),
    });
    await this.#start(removal, options).catch((error: unknown) => {
      throw error instanceof NodeGroupsError ? error : (removal.cancelled() ?? error);
    });
  }

  /** Sends a delete again that another write has cancelled. */
  repeat(members: readonly Member[], attempts: number): void {
    const vms = members.map(({ key, id, uid }) => ({ key, id, uid }));
    const options = { ignoreMinSize: true, attempts, withdraw: async () => {} };
    const removal = new Removal(this.#state, { vms, placeholders: new Set() }, options);
    removal.defer();
    this.#pursue(removal, this.#background.signal).catch(() => {});
  }

  async decrease(count: number, { signal, defer, dryRun }: Options): Promise<void> {
    const state = this.#state;
    const plan = (): Withdrawal => planDecrease(state, count, state.link.clock());
    const dry = dryRun || state.link.settings.dryRun;
    this.#asked ||= !dry;
    if (defer) {
      state.checkWritable();
      return this.#withdraw(plan(), dry ? "dry-run" : "deferred");
    }
    await this.#takeTurn(signal, async (turn) => {
      await this.#sync(turn);
      await this.#withdraw(plan(), dry ? "dry-run" : turn);
    });
  }

  async standBy(on: boolean): Promise<void> {
    const state = this.#state;
    state.dirty = true;
    if (on) {
      this.#background.abort(new NodeGroupsError("unavailable", "This server is a standby."));
      state.update({ ledger: forgetWishes(state.ledger) });
    } else {
      if (this.#background.signal.aborted) this.#background = manyListeners();
      await this.queue.run(undefined, (turn) => state.recall(turn.signal));
    }
  }

  backlog(): Backlog {
    return {
      writes: this.waitlist.list(),
      withdrawn: withdrawnOf(this.#state),
      refusal: this.#refusal,
    };
  }

  /** After a refresh, sends what is due. A failure goes into the next report. */
  async followUp(signal: AbortSignal): Promise<void> {
    const state = this.#state;
    await this.waitlist.nudge();
    const mute = state.link.settings.dryRun || this.#background.signal.aborted;
    if (mute || state.readOnlyReason || !this.queue.watch()()) return;
    const next = () =>
      planLowering(state) ??
      (this.waitlist.holdsSizes ? undefined : planTopUp(state, state.match.max));
    const entitled = this.#asked || state.gate.size >= state.match.max;
    const due = entitled && !state.writeHold() && next() !== undefined;
    if (!due && !state.keeper?.isBehind(state.gate)) return;
    const standby = this.#background.signal;
    this.#refusal = undefined;
    try {
      await withSignals([signal, standby], (own) =>
        this.#takeTurn(own, async (turn) => {
          if (due) await this.#sync(turn);
          const resize = due && next();
          if (resize) await sendResize(state, resize, turn);
        }),
      );
    } catch (thrown) {
      signal.throwIfAborted();
      if (standby.aborted) return;
      // The next refresh starts over.
      if (this.#notYet(thrown) && !hasCode(thrown, "throttled")) return;
      const error = readError(thrown, state.link.cloud);
      if (!hasCode(error, "unavailable", "throttled", "outcome-unknown")) this.#refusal = error;
      if (state.ledger.owed && this.#refusal) {
        const short = Math.max(0, state.targetSize - state.gate.size);
        const lost = awaited(state.ledger).filter(({ held }) => held);
        state.refuse(lost.slice(0, short), error);
      } else state.note(error.code, `A deferred write to ${state.id} failed: ${error.message}`);
    }
  }

  /** Whether the write did nothing, and may go as it is at a later refresh. */
  #notYet(error: unknown): boolean {
    return lostRace(error) || hasCode(error, "throttled") || this.#state.isBusy(error);
  }

  async #start(write: Increase | Removal, options: Options): Promise<void> {
    const { signal, defer, dryRun, [HAND_OVER]: handOver } = options;
    const state = this.#state;
    signal?.throwIfAborted();
    if (dryRun || state.link.settings.dryRun) {
      return this.#takeTurn(signal, async (turn) => {
        await this.#sync(turn);
        await write.preview(turn);
      });
    }
    this.#asked = true;
    if (defer) {
      state.link.checkOpen();
      state.checkWritable();
      this.#background.signal.throwIfAborted();
      write.defer();
      // A failure is in the next report.
      return void this.#pursue(write, this.#background.signal).catch(() => {});
    }
    handOver?.(() => {
      try {
        return write.deferred || (this.waitlist.isChecked(write) && write.defer());
      } catch {
        return false;
      }
    });
    return this.#pursue(write, signal);
  }

  async #pursue(write: Increase | Removal, signal: AbortSignal | undefined): Promise<void> {
    try {
      await this.waitlist.run(write, signal, (task) =>
        this.#takeTurn(signal, (turn) => task(turn, () => this.#sync(turn, write))),
      );
    } catch (error) {
      const { link, id } = this.#state;
      if (write.deferred && link.closed) {
        link.settings.logger.warn({ group: id }, `Closed before it could ${write.what}.`);
      }
      throw error instanceof NodeGroupsError ? write.explain(error) : error;
    } finally {
      write.end();
    }
  }

  #takeTurn<T>(signal: AbortSignal | undefined, task: (turn: Turn) => Promise<T>): Promise<T> {
    const { keeper, link } = this.#state;
    if (!keeper || link.settings.dryRun) return this.queue.run(signal, task);
    return this.queue.run(signal, (turn) => task(turn).finally(() => saveNews(this.#state)));
  }

  /** Takes in the journal and a fresh reading, and checks that the group is still ours to write. */
  async #sync(turn: Turn, write?: Increase | Removal): Promise<void> {
    const state = this.#state;
    state.checkExists();
    await state.recall(turn.signal);
    // The gate is safe without a poll, so a delete pays only for those of its own VMs.
    const only = write instanceof Removal ? write.earlier() : undefined;
    await state.poll(state.link.call("write", turn.signal), only);
    state.absorb(await state.readFresh(turn.signal, { withCause: !only }));
    state.writerHeardAt = performance.now();
    const { unusable, discovered } = state.definition;
    const named = state.link.specs.some(({ type }) => type === "nodes");
    const verdict = unusable ?? (named ? state.match : discovered);
    if (!isMatch(verdict)) {
      const reason = verdict?.reason ?? "no spec selects it";
      throw new NodeGroupsError("not-found", `${state.id} is no longer a node group: ${reason}.`);
    }
    state.match = verdict;
    state.checkWritable();
  }

  /** Lowers the reported target, and the cloud's size too if that may go in this turn. */
  async #withdraw(chosen: Withdrawal, how: Turn | "dry-run" | "deferred"): Promise<void> {
    const state = this.#state;
    const count = chosen.placeholders.length + chosen.vms.length;
    if (count === 0) return;
    const record = (): void => state.update({ ledger: withdraw(state.ledger, chosen) });
    if (how === "deferred") return record();
    const books = { gate: state.gate, ledger: withdraw(state.ledger, chosen) };
    const failed = chosen.placeholders.every(({ error }) => error);
    const lowering = planLowering(books, how === "dry-run" && failed);
    if (lowering && how === "dry-run") return sendResize(state, lowering, undefined);
    if (lowering && how !== "dry-run" && !state.writeHold()) {
      await sendResize(state, lowering, how).catch((error: unknown) => {
        if (this.#notYet(error)) return;
        // Whichever way it went, the capacity is not wanted.
        if (hasCode(error, "outcome-unknown")) record();
        throw error;
      });
    }
    if (how !== "dry-run") record();
    const rest = withdrawnOf(how === "dry-run" ? books : state);
    if (!rest) return;
    const { cloud, settings } = state.link;
    settings.logger.info(
      { cloud, group: state.id, dryRun: how === "dry-run" },
      `withdrawing ${plural(count, "unmet node")} of ${state.id}; ` +
        `${rest.never ? "the cloud's size stays" : "a later refresh lowers the cloud's size"}, because ${rest.reason}`,
    );
  }
}
