import { abortable } from "../calls/abort.js";
import { Admission } from "../calls/admission.js";
import { cloudFailure } from "../calls/failures.js";
import type { Call, CloudDriver, DriverGroup, Operation } from "../contract/driver.js";
import type { Charge, Needs, Offering, QuotaRow, QuotaSource } from "../contract/needs.js";
import type { Headroom, InstanceError, KnownHeadroom } from "../contract/provider.js";
import type { Clock } from "../gate/state.js";
import { printable } from "../parse/text.js";
import type { State } from "../reconcile/state.js";
import type { Settings } from "../settings/settings.js";
import { Account, type Grower } from "./account.js";
import { type Limit, type Stock, underQuota, wholeNodes, withParked, withStandby } from "./fit.js";
import { Gauge, unshown } from "./gauge.js";
import { type Moment, Shortages } from "./shortages.js";

/** What this needs of the client to a cloud. */
interface Via {
  readonly driver: CloudDriver;
  clock(): Clock;
  run<T>(signal: AbortSignal | undefined, task: (signal: AbortSignal) => Promise<T>): Promise<T>;
  read<T>(lane: "read", signal: AbortSignal, ask: (call: Call) => Promise<T>): Promise<T>;
}

/** How many nodes a plan gives to each group. They count as if they had been asked for. */
type Planned = ReadonlyMap<Grower, number>;

const NO_PLAN: Planned = new Map();
const UNREADABLE = "Quota and restrictions cannot be read from this source.";

/** What one cloud can still give its groups. It reads nothing until it is asked. */
export class Supply {
  readonly #via: Via;
  readonly #shortages: Shortages;
  /** A quota service that does not answer must leave slots for refreshes. */
  readonly #share: Admission;
  readonly #accounts = new WeakMap<Grower, Account>();
  /** The accounts of the groups that have not been retired. */
  readonly #current = new Set<Account>();
  #readingAll: Promise<unknown> | undefined;
  readonly #claimants = new Set<Account>();
  /** When a read showed a failure while the launch had yet to report its end. */
  readonly #failedAt = new WeakMap<Operation, Moment>();
  readonly #gauges = new Map<string, Gauge>();

  constructor(via: Via, { shortageMs, concurrency }: Settings) {
    this.#via = via;
    this.#share = new Admission(Math.ceil(concurrency / 2));
    this.#shortages = new Shortages(shortageMs);
  }

  /** Call it after every change of a group's state. */
  changed(group: Grower, before: State): void {
    const account = this.#account(group);
    this.#current.add(account);
    if (account.changed(before)) this.#expire(account);
    if (account.hasClaims) this.#claimants.add(account);
    else this.#claimants.delete(account);
    this.#shortages.changed(account);
  }

  /** Call it when a read shows a failure. Nodes that have newly failed move its date on. */
  sawFailure({ state }: Grower, { newNodes }: { readonly newNodes: boolean }): void {
    for (const { operation } of state.launches) {
      if (newNodes || !this.#failedAt.has(operation)) this.#failedAt.set(operation, now());
    }
  }

  /** Give the `launch` if no node is newly shown as failed: its cause may come long after they were. */
  failed(group: Grower, error: InstanceError, launch?: Operation): void {
    // A failure that the first read finds could be of any age.
    if (group.readAt === 0 || !error.outOfResources) return;
    const account = this.#account(group);
    const extent = this.#via.driver.stockOut?.(error);
    const when = (launch && this.#failedAt.get(launch)) ?? now();
    if (extent) this.#shortages.add(account, extent, error, when);
    else this.#expire(account);
  }

  /** Reads what is due, and answers. */
  async headroom(group: Grower, caller: AbortSignal | undefined): Promise<Headroom> {
    await this.read(group, caller);
    if (this.limit(group).quotas) await abortable(this.#readAllNeeds(), caller);
    return this.#headroom(this.#account(group));
  }

  /** Reads what is due for the group's limit. */
  read(group: Grower, caller: AbortSignal | undefined): Promise<void> {
    // Callers share the reads, so one that gives up leaves them running.
    return this.#via.run(caller, (signal) => abortable(this.#update(this.#account(group)), signal));
  }

  /** Answers from memory. */
  known(group: Grower): KnownHeadroom | undefined {
    const account = this.#account(group);
    return account.needs && { ...this.#headroom(account), dueInMs: this.dueInMs(group) };
  }

  /** How long until `read` would read anything. */
  dueInMs(group: Grower): number {
    const account = this.#account(group);
    const waits = sourcesOf(account).map((source) => this.#gauge(source).dueInMs);
    return Math.min(account.needsDueInMs, ...waits);
  }

  /** The group's room from memory, once a plan has had its share. What is unknown goes in `unread`. */
  limit(group: Grower, plan = NO_PLAN, unread = new Set<string>()): Limit {
    const account = this.#account(group);
    const own = plan.get(group) ?? 0;
    const planned = [...plan.keys()].map((one) => this.#account(one));
    const takers = [...new Set([...this.#claimants, ...planned])];
    const launchable = this.#limit(account.needs?.offerings ?? [], {
      left: (charge) => this.#left(charge, takers, plan, unread),
      displaced: (charges) => this.#displaced(charges, takers, plan),
    });
    const { parked, standby } = account.stockAfter(own);
    const other = launchable && withParked(withStandby(launchable, standby), parked);
    const maximum = { ...account.underMaximum, nodes: account.underMaximum.nodes - own };
    return other && other.nodes < maximum.nodes ? other : maximum;
  }

  waitsFor(group: Grower): string | undefined {
    return this.#account(group).waitsFor(this.#via.clock());
  }

  /** Those of the groups that draw on a quota behind this limit. */
  sharing<G extends Grower>({ quotas = [] }: Limit, groups: readonly G[]): G[] {
    const draws = quotas.map((charge) => this.#drawOn(charge));
    return groups.filter((group) => draws.some((takes) => this.#accounts.get(group)?.draws(takes)));
  }

  #headroom(account: Account): Headroom {
    const { group, needs } = account;
    const unread = new Set(needs?.unknown);
    const limit = this.limit(group, NO_PLAN, unread);
    const others = limit.quotas
      ? this.#all().flatMap((one) => (one === account ? [] : one.group))
      : [];
    const sharedWith = this.sharing(limit, others).map(({ state }) => state.id);
    const waits = this.waitsFor(group);
    return {
      nodes: limit.nodes,
      limitedBy: limit.limitedBy,
      ...(sharedWith.length > 0 && { sharedWith }),
      ...(waits && { waitsFor: printable(waits) }),
      message: printable(limit.message),
      unknown: [...unread].map(printable),
    };
  }

  #all(): Account[] {
    for (const one of this.#current)
      if (one.group.retiredAt !== undefined) this.#current.delete(one);
    return [...this.#current].filter(({ group }) => group.readAt > 0);
  }

  /** To say who shares a quota takes the needs of every group. */
  #readAllNeeds(): Promise<unknown> {
    this.#readingAll ??= this.#via
      .run(undefined, (signal) => this.#updateNeeds(this.#all(), signal))
      .finally(() => {
        this.#readingAll = undefined;
      });
    return this.#readingAll;
  }

  #updateNeeds(accounts: readonly Account[], signal: AbortSignal): Promise<unknown> {
    const due = accounts.filter(({ needsDueInMs }) => needsDueInMs === 0);
    return Promise.all(due.map((one) => one.updateNeeds((group) => this.#needs(group, signal))));
  }

  #limit(offerings: readonly Offering[], stock: Stock): Limit | undefined {
    if (offerings.length === 0) return undefined;
    const none = (limitedBy: Limit["limitedBy"], causes: readonly unknown[]): Limit => ({
      nodes: 0,
      limitedBy,
      message: `${[...new Set(causes)].join("; ")}.`,
    });
    const offered = offerings.filter(({ barred }) => !barred);
    const bars = offerings.map(({ barred }) => barred);
    if (offered.length === 0) return none("restriction", bars);
    const shortages = offered.map((offering) => this.#shortages.of(offering, offered));
    const stocked = offered.filter((_, at) => !shortages[at]);
    return stocked.length === 0 ? none("shortage", shortages) : underQuota(stocked, stock);
  }

  #left(
    charge: Charge,
    takers: readonly Account[],
    plan: Planned,
    unread: Set<string>,
  ): number | undefined {
    const { source, quota, title } = charge;
    const gauge = this.#gauge(source);
    const row = gauge.row(quota);
    if (!row) {
      unread.add(
        gauge.fault ? `${source.title} ${gauge.fault}` : `There is no figure for ${title}.`,
      );
      return undefined;
    }
    const takes = this.#drawOn(charge);
    const debits = takers.flatMap((one) => one.debits(one.least(takes), plan.get(one.group)));
    return row.available - unshown(gauge.steps(quota), debits);
  }

  /** A pool in several domains draws on one limit or another, so `#left` takes it from none. */
  #displaced(charges: readonly Charge[], takers: readonly Account[], plan: Planned): number {
    const quotas = charges.map((charge) => ({ ...charge, takes: this.#drawOn(charge) }));
    const displaces = (theirs: Charge): number =>
      Math.max(...quotas.map(({ takes, amount }) => wholeNodes(takes(theirs) / amount)));
    const debits = takers
      .filter((account) => quotas.every(({ takes }) => account.least(takes) === 0))
      .flatMap((account) => account.debits(account.least(displaces), plan.get(account.group)));
    const steps = quotas.flatMap((one) => this.#gauge(one.source).steps(one.quota, one.amount));
    return unshown(steps, debits);
  }

  /** How much any charge takes of the quota that this one is on. */
  #drawOn({ source, quota }: Charge): (other: Charge) => number {
    const local = this.#gauge(source).row(quota)?.local;
    return (other) =>
      other.quota === quota && (!local || other.source.key === source.key) ? other.amount : 0;
  }

  #update(account: Account): Promise<void> {
    return this.#via.run(undefined, async (signal) => {
      for (const one of this.#claimants) if (!one.hasClaims) this.#claimants.delete(one);
      const bearing = new Set([account, ...this.#claimants, ...this.#shortages.accounts()]);
      await this.#updateNeeds([...bearing], signal);
      const reads = sourcesOf(account).map((source) =>
        this.#gauge(source).update(() => this.#quota(source, signal)),
      );
      await Promise.all(reads);
    });
  }

  async #quota(source: QuotaSource, signal: AbortSignal): Promise<ReadonlyMap<string, QuotaRow>> {
    const { driver } = this.#via;
    await this.#share.enter("read", false, signal);
    try {
      const rows = await this.#via.read("read", signal, async (call) =>
        driver.quota?.(source, call),
      );
      return rows ?? new Map();
    } finally {
      this.#share.leave("read");
    }
  }

  async #needs(group: DriverGroup, signal: AbortSignal): Promise<Needs> {
    const { driver } = this.#via;
    try {
      const needs = await this.#via.read("read", signal, async (call) =>
        driver.needs?.(group, call),
      );
      return needs ?? { offerings: [], unknown: [UNREADABLE] };
    } catch (error) {
      signal.throwIfAborted();
      const { message } = cloudFailure(error);
      return { offerings: [], unknown: [`What its next VM needs could not be read: ${message}`] };
    }
  }

  #expire(account: Account): void {
    for (const source of sourcesOf(account)) this.#gauge(source).expire();
  }

  #account(group: Grower): Account {
    const account = this.#accounts.get(group) ?? new Account(group);
    this.#accounts.set(group, account);
    return account;
  }

  #gauge({ key }: QuotaSource): Gauge {
    const gauge = this.#gauges.get(key) ?? new Gauge();
    this.#gauges.set(key, gauge);
    return gauge;
  }
}

function now(): Moment {
  return { at: Date.now(), seenAt: performance.now() };
}

function sourcesOf({ needs }: Account): QuotaSource[] {
  const charges = needs?.offerings.flatMap((one) => (one.barred ? [] : one.charges)) ?? [];
  return [...new Map(charges.map(({ source }) => [source.key, source])).values()];
}
