import { amend, hasCode } from "../calls/failures.js";
import type { Member, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { holdsDeletes } from "../gate/gate.js";
import { finder, type Vm } from "../gate/state.js";
import type { Withdrawal } from "../ledger/accept.js";
import { allMembers } from "../ledger/ledger.js";
import { type NamedVm, notAMember, planRemoval, type RemovalPlan } from "../ledger/plan-removal.js";
import { whyHeld } from "../ledger/plan-size.js";
import { plural } from "../parse/text.js";
import type { Named } from "./node-refs.js";
import type { Turn } from "./queue.js";
import { sendRemoval } from "./send.js";
import type { GroupState } from "./state.js";
import type { Write } from "./waitlist.js";

interface Options {
  readonly ignoreMinSize: boolean;
  /** It will be deferred if it takes long, so it need not stop at a lost reply. */
  readonly persistent?: boolean;
  /** How often these VMs' delete has been sent and cancelled. */
  readonly attempts?: number;
  readonly spare?: ((instanceId: string) => boolean) | undefined;
  readonly checkOnly?: boolean;
  withdraw(withdrawal: Withdrawal, how: Turn | "dry-run" | "deferred"): Promise<void>;
}

/** One call of `deleteNodes`, or the repeat of a delete that another write cancelled. */
export class Removal implements Write {
  readonly what: string;
  readonly deletes = true;
  deferred = false;
  readonly #state: GroupState;
  readonly #options: Options;
  /** The VMs existed by then, so a read that begins a settling time later must list them. */
  readonly #existedAt: number;
  #vms: readonly NamedVm[];
  #placeholders: ReadonlySet<string>;
  /** The caller's ids of what has gone. */
  readonly #deleted: string[] = [];
  /** The VMs in the request that is on its way, or that has just failed. */
  #batch: readonly Member[] | undefined;

  constructor(state: GroupState, { vms, placeholders }: Named, options: Options) {
    this.what = `delete ${plural(vms.length + placeholders.size, "node")} from ${state.id}`;
    this.#state = state;
    this.#options = options;
    this.#vms = vms;
    this.#placeholders = placeholders;
    const listed = vms.every(finder(state.ledger.members));
    this.#existedAt = listed ? state.gate.arrivedAt : performance.now();
  }

  get left(): number {
    return this.#vms.length + this.#placeholders.size;
  }

  get tireless(): boolean {
    return this.deferred || this.#options.persistent === true;
  }

  /** Checks against memory, and reports the nodes as going. */
  defer(): boolean {
    const { placeholders, members, waiting } = this.#plan();
    const { ledger } = this.#state;
    // With these marks, whatever is reported as deleting is sent or is told to have failed.
    const doomed = this.#vms.filter(finder([...members, ...waiting]));
    this.#state.update({ ledger: { ...ledger, doomed: [...ledger.doomed, ...doomed] } });
    void this.#options.withdraw({ placeholders, vms: [] }, "deferred");
    this.#placeholders = new Set();
    this.deferred = true;
    return true;
  }

  /** The operations of earlier deletes of these VMs, which may have failed since. */
  earlier(): readonly Operation[] {
    const { gate, ledger } = this.#state;
    const serials = new Set(gate.deletes.filter(finder(this.#vms)).map(({ serial }) => serial));
    return ledger.removals.flatMap((one) => (serials.has(one.serial) ? one.operation : []));
  }

  async preview(turn: Turn): Promise<void> {
    const { members, waiting, placeholders } = await this.#check(turn);
    if (this.#options.checkOnly) return;
    await this.#options.withdraw({ placeholders, vms: [] }, "dry-run");
    for (const rest = [...members, ...waiting]; rest.length > 0; ) {
      await sendRemoval(this.#state, rest.splice(0, this.#batchSize), 0, undefined);
    }
  }

  async attempt(turn: Turn): Promise<string | undefined> {
    this.#batch = undefined;
    this.#drop(({ id }) => this.#options.spare?.(id));
    let plan = await this.#check(turn);
    // The size goes down first, because it may not while a delete is unsettled.
    await this.#options.withdraw({ placeholders: plan.placeholders, vms: [] }, turn);
    this.#deleted.push(...plan.placeholders.map(({ id }) => id));
    this.#placeholders = new Set();
    for (;;) {
      const stays = finder<Vm>([...plan.members, ...plan.waiting, ...this.#overlooked()]);
      this.#drop((vm) => !stays(vm));
      if (plan.members.length === 0) break;
      this.#batch = plan.members.slice(0, this.#batchSize);
      const attempts = (this.#options.attempts ?? 0) + 1;
      const gone = finder(await sendRemoval(this.#state, this.#batch, attempts, turn));
      this.#batch = undefined;
      this.#deleted.push(...this.#drop(gone).map(({ id }) => id));
      plan = this.#plan();
    }
    if (this.left === 0) return undefined;
    if (plan.waiting.length === 0) return "reads leave out a VM that may still be there";
    const state = this.#state;
    return holdsDeletes(state.gate) ? whyHeld(state) : "an earlier delete of it may still land";
  }

  /** One VM that is refused for good does not keep the others. */
  failed({ code, message }: NodeGroupsError): boolean {
    const state = this.#state;
    const refused = this.#drop(finder<Vm>(this.#batch ?? this.#vms));
    for (const { id } of refused) {
      state.note(code, `Deleting ${id} failed, so it is back in ${state.id}: ${message}`);
    }
    this.#batch = undefined;
    return this.left > 0;
  }

  explain(error: NodeGroupsError): NodeGroupsError {
    return amend(error, { deleted: [...this.#deleted] });
  }

  /** A caller who cancels must still learn what went. */
  cancelled(): NodeGroupsError | undefined {
    if (this.#deleted.length === 0) return undefined;
    return this.explain(new NodeGroupsError("unavailable", "Cancelled part of the way through."));
  }

  end(): void {
    if (this.deferred) this.#drop(() => true);
  }

  get #batchSize(): number {
    return Math.max(1, this.#state.definition.removeBatch ?? 1);
  }

  #plan(): RemovalPlan {
    const state = this.#state;
    // A deferred batch was checked when it was made, and a VM that has gone since is no fault.
    const vms = this.deferred ? this.#vms.filter(finder(allMembers(state.ledger))) : this.#vms;
    const min = this.#options.ignoreMinSize ? Number.NEGATIVE_INFINITY : state.match.min;
    const insist = this.deferred || this.#options.attempts !== undefined;
    return planRemoval(state, { vms, placeholders: this.#placeholders }, { min, insist });
  }

  /** Young VMs that the read leaves out, as one from a slower replica may. */
  #overlooked(): readonly NamedVm[] {
    const { ledger, gate, link } = this.#state;
    if (!this.deferred || gate.read.startedAt - this.#existedAt >= link.settings.settleTimeMs)
      return [];
    const known = finder<Vm>([...allMembers(ledger), ...gate.deletes]);
    return this.#vms.filter(({ key }) => !known({ key }));
  }

  async #check(turn: Turn): Promise<RemovalPlan> {
    const { gate, ledger, link, id } = this.#state;
    const { waiting, vanished } = this.#plan();
    const ours = new Set(ledger.removals.map(({ serial }) => serial));
    const doubted = waiting.find(finder(gate.deletes.filter(({ serial }) => ours.has(serial))));
    if (doubted && !this.tireless) {
      throw new NodeGroupsError(
        "outcome-unknown",
        `An earlier delete of ${doubted.id} got no reply and may still land, so nothing was sent. ` +
          "Try again after the settling time.",
      );
    }
    const confirm = async (vm: NamedVm): Promise<void> => {
      const status = await link
        .read("write", turn.signal, (call) => link.driver.status(vm, call))
        .catch((error: unknown) => {
          if (!hasCode(error, "not-found")) throw error;
        });
      if (status !== "gone" && status !== "missing") throw notAMember(vm.id, id);
    };
    await Promise.all(vanished.map(confirm));
    return this.#plan();
  }

  /** Takes VMs out of the request, and returns them. */
  #drop(chosen: (vm: NamedVm) => unknown): readonly NamedVm[] {
    const dropped = new Set<object>(this.#vms.filter(chosen));
    const all = this.#vms;
    this.#vms = all.filter((vm) => !dropped.has(vm));
    const { ledger } = this.#state;
    if (this.deferred && dropped.size > 0) {
      const doomed = ledger.doomed.filter((vm) => !dropped.has(vm));
      this.#state.update({ ledger: { ...ledger, doomed } });
    }
    return all.filter((vm) => dropped.has(vm));
  }
}
