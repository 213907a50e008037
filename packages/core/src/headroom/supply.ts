import { abortable } from "../calls/abort.js";
import { Admission } from "../calls/admission.js";
import { cloudFailure } from "../calls/failures.js";
import type { Call, CloudDriver, DriverGroup, Operation } from "../contract/driver.js";
import type { Charge, Needs, Offering, QuotaRow, QuotaSource } from "../contract/needs.js";
import type { Headroom, InstanceError, KnownHeadroom } from "../contract/provider.js";
import type { Clock } from "../gate/state.js";
import { printable } from "../parse/text.js";
import type { State } from "../reconcile/state.js";
import { parkedInstances } from "../reconcile/view.js";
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

const UNREADABLE = "Quota and restrictions cannot be read from this source.";

/** What one cloud can still give its groups. It reads nothing until it is asked. */
export class Supply {
  readonly #via: Via;
  readonly #shortages: Shortages;
  /** A quota service that does not answer must leave slots for refreshes. */
  readonly #share: Admission;
  readonly #accounts = new WeakMap<Grower, Account>();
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
    const account = this.#account(group);
    // Callers share the reads, so one that gives up leaves them running.
    await this.#via.run(caller, (signal) => abortable(this.#update(account), signal));
    return this.#headroom(account);
  }

  /** Answers from memory. */
  known(group: Grower): KnownHeadroom | undefined {
    const account = this.#account(group);
    if (!account.needs) return undefined;
    const waits = sourcesOf(account).map((source) => this.#gauge(source).dueInMs);
    return { ...this.#headroom(account), dueInMs: Math.min(account.needsDueInMs, ...waits) };
  }

  #headroom(account: Account): Headroom {
    const { offerings = [], standby = 0, unknown } = account.needs ?? {};
    const unread = new Set(unknown);
    const maximum = account.underMaximum;
    const launchable = this.#limit(offerings, {
      left: (charge) => this.#left(charge, unread),
      displaced: (charges) => this.#displaced(charges),
    });
    const startable = parkedInstances(account.group.state).length;
    const other = launchable && withParked(withStandby(launchable, standby), startable);
    const limit = other && other.nodes < maximum.nodes ? other : maximum;
    const waits = account.waitsFor(this.#via.clock());
    return {
      ...limit,
      ...(waits && { waitsFor: printable(waits) }),
      message: printable(limit.message),
      unknown: [...unread].map(printable),
    };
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

  #left(charge: Charge, unread: Set<string>): number | undefined {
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
    const debits = [...this.#claimants].flatMap((account) => account.debits(account.least(takes)));
    return row.available - unshown(gauge.steps(quota), debits);
  }

  /** A pool in several domains draws on one limit or another, so `#left` takes it from none. */
  #displaced(charges: readonly Charge[]): number {
    const quotas = charges.map((charge) => ({ ...charge, takes: this.#drawOn(charge) }));
    const displaces = (theirs: Charge): number =>
      Math.max(...quotas.map(({ takes, amount }) => wholeNodes(takes(theirs) / amount)));
    const debits = [...this.#claimants]
      .filter((account) => quotas.every(({ takes }) => account.least(takes) === 0))
      .flatMap((account) => account.debits(account.least(displaces)));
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
      await Promise.all(
        [...bearing].map((one) => one.updateNeeds((group) => this.#needs(group, signal))),
      );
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
