import type { DriverGroup } from "../contract/driver.js";
import type { Charge, Needs } from "../contract/needs.js";
import { type Clock, finder } from "../gate/state.js";
import { waitsFor } from "../reconcile/plan.js";
import type { State } from "../reconcile/state.js";
import { allMembers, parkedInstances, withStatus } from "../reconcile/view.js";
import { ageMs, FRESH_MS } from "./age.js";
import { type Limit, underMaximum } from "./fit.js";
import type { Debit } from "./gauge.js";

/** How long needs are kept if all was known. Drivers keep what is behind them for longer. */
const NEEDS_MS = 10 * FRESH_MS;
/** Longer than a launch takes to show in usage. */
const CLAIM_MS = 30 * FRESH_MS;

/** What headroom needs of a group's state. */
export interface Grower {
  readonly state: State;
  readonly readAt: number;
  readonly retiredAt?: number | undefined;
}

/** What one group's next VM needs, and what the group has lately asked for. */
export class Account {
  readonly group: Grower;
  needs: Needs | undefined;
  /** When the latest launch that went on to deliver a VM began, on the monotonic clock. */
  provedAt = Number.NEGATIVE_INFINITY;
  #grewAt = Number.NEGATIVE_INFINITY;
  #claims: { readonly sentAt: number; readonly at: number; nodes: number }[] = [];
  /** The VMs that exist or are being launched, which is what takes quota. */
  #taken = 0;
  #queued = 0;
  #launching = 0;
  #parked = 0;
  /** Failed VMs may hold quota until they are gone. */
  #failed = 0;
  /** Reads of its needs in a row that left something unknown. Each may cost a call for this group. */
  #misses = 0;
  #maximum: { readonly max: number; readonly limit: Limit } | undefined;
  #waits: { readonly reason?: string | undefined; readonly until: number } = { until: 0 };
  #needsFor: { definition: DriverGroup; readonly version: string; readonly at: number } | undefined;

  constructor(group: Grower) {
    this.group = group;
  }

  get hasClaims(): boolean {
    return this.#queued > 0 || this.#claims.some(({ at }) => ageMs(at) < CLAIM_MS);
  }

  /** Kept between changes, since a server asks at every loop and this goes through each VM. */
  get underMaximum(): Limit {
    const { max } = this.group.state.match;
    if (this.#maximum?.max !== max) this.#maximum = { max, limit: underMaximum(this.group.state) };
    return this.#maximum.limit;
  }

  /** Kept for a moment too, for the same reason. Time alone can end a wait. */
  waitsFor(clock: Clock): string | undefined {
    if (clock.now >= this.#waits.until) {
      this.#waits = {
        reason: waitsFor(this.group.state, clock),
        until: clock.now + clock.settleMs / 100,
      };
    }
    return this.#waits.reason;
  }

  get needsDueInMs(): number {
    const { definition } = this.group.state;
    const known = this.#needsFor;
    if (!known || (known.definition !== definition && known.version !== versionOf(definition))) {
      return 0;
    }
    known.definition = definition;
    const keepMs = this.#misses > 0 ? Math.min(this.#misses * FRESH_MS, NEEDS_MS) : NEEDS_MS;
    return Math.max(0, keepMs - ageMs(known.at));
  }

  async updateNeeds(read: (group: DriverGroup) => Promise<Needs>): Promise<void> {
    const { definition } = this.group.state;
    const at = Date.now();
    const known = this.#needsFor;
    this.needs = await read(definition);
    // Callers that overlap have made one attempt between them.
    if (known === this.#needsFor)
      this.#misses = this.needs.unknown.length > 0 ? this.#misses + 1 : 0;
    this.#needsFor = { definition, version: versionOf(definition), at };
  }

  /** Takes in a change of the state. True if usage has changed by more than our own increase. */
  changed(before: State): boolean {
    const { state } = this.group;
    this.#maximum = undefined;
    this.#waits = { until: 0 };
    this.#launching = withStatus(state, "sent").filter(({ error }) => !error).length;
    this.#queued = withStatus(state, "queued").length;
    this.#parked = parkedInstances(state).length;
    const members = allMembers(state);
    const working = members.filter(({ failed }) => !failed).length;
    const taken = working + this.#launching;
    const hasCleared = members.length - working < this.#failed;
    this.#failed = members.length - working;
    const by = taken - this.#taken;
    const isRead = state.members !== before.members;
    this.#taken = taken;
    if (this.group.readAt === 0) return false;

    if (by > 0) this.#grewAt = performance.now();
    if (isRead && this.#grewAt > this.provedAt && hasDelivered(before, state)) {
      this.provedAt = this.#grewAt;
    }
    if (by < 0) this.#refund(-by);
    if (by <= 0 || isRead) return by !== 0 || hasCleared;
    const sentAt = before.gate.sent.at(-1)?.at ?? this.#grewAt;
    const recent = this.#claims.filter(({ at }) => ageMs(at) < CLAIM_MS);
    this.#claims = [...recent, { sentAt, at: Date.now(), nodes: by }];
    return false;
  }

  /** The cloud chooses among offerings, so a node is sure to take only the least that any would. */
  least(takes: (charge: Charge) => number): number {
    const amounts = (this.needs?.offerings ?? [])
      .filter(({ barred }) => !barred)
      .map(({ charges }) => Math.max(0, ...charges.map(takes)));
    return amounts.length > 0 ? Math.min(...amounts) : 0;
  }

  /** Whether its next VM may take any of these quotas. */
  draws(takes: (charge: Charge) => number): boolean {
    const { offerings = [] } = this.needs ?? {};
    return offerings.some(
      ({ barred, charges }) => !barred && charges.some((one) => takes(one) > 0),
    );
  }

  /**
   * Queued and `planned` nodes take the parked VMs and then the standby pool's, which hold their
   * quota already. Gives what is left of each, and how many nodes need new quota.
   */
  stockAfter(planned: number): { parked: number; standby: number; launches: number } {
    const standby = this.needs?.standby ?? 0;
    const beyond = this.#queued + planned - this.#parked;
    return {
      parked: Math.max(0, -beyond),
      standby: Math.max(0, standby - Math.max(0, beyond)),
      launches: Math.max(0, beyond - standby),
    };
  }

  /** What its writes took, at `each` for a node. Queued and `planned` nodes count as just sent. */
  debits(each: number, planned = 0): Debit[] {
    const unsent = this.stockAfter(planned).launches;
    const debits = this.#claims.map(({ sentAt, at, nodes }) => ({
      sentAt,
      amount: nodes * each,
      doubtful: (ageMs(at) < FRESH_MS ? nodes : Math.min(nodes, this.#launching)) * each,
    }));
    return [...debits, { sentAt: Number.MAX_VALUE, amount: unsent * each, doubtful: 0 }];
  }

  #refund(nodes: number): void {
    let left = nodes;
    for (const claim of this.#claims.toReversed()) {
      const part = Math.min(left, claim.nodes);
      claim.nodes -= part;
      left -= part;
    }
  }
}

function versionOf(definition: DriverGroup): string {
  return JSON.stringify({ ...definition, size: undefined, etag: undefined });
}

function hasDelivered(before: State, after: State): boolean {
  const earlier = finder(before.members);
  return (after.members ?? []).some(
    (vm) => vm.state === "running" && (earlier(vm)?.state ?? "creating") === "creating",
  );
}
