import { amend } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import { floor } from "../gate/gate.js";
import { awaited, type Placeholder } from "../ledger/ledger.js";
import { add, amendAll } from "../ledger/placeholders.js";
import { planIncrease, readyCreations, readyIncrease, whyHeld } from "../ledger/plan-size.js";
import { plural } from "../parse/text.js";
import type { Turn } from "./queue.js";
import { creator, requestName, sendCreation, sendResize } from "./send.js";
import type { GroupState } from "./state.js";
import type { Waitlist, Write } from "./waitlist.js";

/** One call of `increaseSize`. Once deferred, its placeholders are what is left of it. */
export class Increase implements Write {
  readonly what: string;
  readonly deletes = false;
  readonly tireless = false;
  deferred = false;
  readonly #state: GroupState;
  readonly #delta: number;
  readonly #waitlist: Waitlist;
  readonly #request = requestName();
  #made = 0;
  #resizing = false;

  constructor(state: GroupState, delta: number, waitlist: Waitlist) {
    this.#waitlist = waitlist;
    this.what = `add ${plural(delta, "node")} to ${state.id}`;
    this.#state = state;
    this.#delta = delta;
  }

  get left(): number {
    return this.deferred ? this.#unsent().length : this.#delta - this.#made;
  }

  /** Checks against memory, and reports the nodes as coming. False while a size is on its way. */
  defer(): boolean {
    const state = this.#state;
    if (this.#resizing) return false;
    if (state.definition.growth !== "size") creator(state);
    planIncrease(state, this.left, state.match.max);
    state.update({ ledger: add(state.ledger, this.left, { request: this.#request, held: false }) });
    this.deferred = true;
    return true;
  }

  async preview({ signal }: Turn): Promise<void> {
    const state = this.#state;
    if (state.definition.growth === "size") {
      return sendResize(state, planIncrease(state, this.#delta, state.match.max), undefined);
    }
    creator(state);
    readyCreations(state, this.#delta, state.match.max);
    const { link, definition } = state;
    await link.read("write", signal, async (call) => link.driver.checkCreate?.(definition, call));
    for (let n = 0; n < this.#delta; n++) await sendCreation(state, this.#request, undefined);
  }

  async attempt(turn: Turn, overdue: boolean): Promise<string | undefined> {
    const state = this.#state;
    const { max } = state.match;
    const adds = (): number => (this.deferred ? 0 : this.left);
    if (state.definition.growth !== "size") {
      for (creator(state); this.left > 0; this.#made++) {
        if (!readyCreations(state, adds(), max)) return this.#held(overdue);
        await sendCreation(state, this.#request, turn);
      }
    } else if (this.left > 0) {
      const wanted = planIncrease(state, adds(), max);
      const resize = readyIncrease(state, wanted, { max, overdue });
      if (!resize || this.#waitlist.holdsSizes) {
        return this.#held(overdue && Number.isFinite(floor(state.gate)));
      }
      const exact = Math.max(wanted.size, state.gate.size + wanted.adds + wanted.covers.length);
      this.#resizing = true;
      await sendResize(state, resize, turn).finally(() => {
        this.#resizing = false;
      });
      this.#made = this.#delta;
      this.#waitlist.share(resize.size - exact);
    }
    return undefined;
  }

  take(nodes: number): number {
    const state = this.#state;
    // Deferred nodes go with any size, so they are on their way already.
    const count = this.deferred ? 0 : Math.min(nodes, this.left);
    state.update({ ledger: add(state.ledger, count, { request: requestName(), held: true }) });
    this.#made += count;
    return count;
  }

  failed(error: NodeGroupsError): boolean {
    this.#state.refuse(this.#unsent(), error);
    return false;
  }

  /** The error as the caller should hear it. */
  explain(error: NodeGroupsError): NodeGroupsError {
    const { code, cloudCode = code, message } = error;
    if (code === "out-of-resources" && !this.deferred) {
      this.#state.scaleUpFailed(this.left, { code: cloudCode, message, outOfResources: true });
    }
    if (this.#made === 0 || this.deferred) return error;
    return amend(error, {
      message: `${message} ${this.#made} of ${this.#delta} VMs were accepted.`,
    });
  }

  /** Takes back the report of whatever was not sent. */
  end(): void {
    const unsent = this.#unsent();
    if (unsent.length > 0) this.#state.update({ ledger: amendAll(this.#state.ledger, unsent) });
  }

  #unsent(): readonly Placeholder[] {
    return awaited(this.#state.ledger).filter((one) => one.request === this.#request && !one.held);
  }

  #held(aboveMax: boolean): string {
    const reason = whyHeld(this.#state);
    if (!aboveMax) return reason;
    throw new NodeGroupsError(
      "out-of-bounds",
      `Cannot ${this.what}: ${reason}, so it could pass its maximum of ${this.#state.match.max}. ` +
        "Try again when that has ended, or raise the maximum.",
    );
  }
}
