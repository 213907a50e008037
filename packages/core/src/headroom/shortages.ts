import type { Offering } from "../contract/needs.js";
import type { InstanceError } from "../contract/provider.js";
import type { Account } from "./account.js";
import { ageMs } from "./age.js";

export interface Moment {
  readonly at: number;
  /** On the monotonic clock, to compare with launches. */
  readonly seenAt: number;
}

interface StockOut extends Moment {
  readonly account: Account;
  /** Whether each of the group's offerings failed, or only one that the cloud does not name. */
  readonly extent: "all" | "some";
  readonly error: InstanceError;
  /** What the group launched at the time, once that is known. */
  keys?: readonly string[] | undefined;
}

/** The stock-outs of one cloud that are still remembered. */
export class Shortages {
  readonly #lastsMs: number;
  #stockOuts: StockOut[] = [];
  /** Groups that have lately had a VM delivered, which a stock-out may yet turn out to precede. */
  #delivered = new Set<Account>();

  constructor(lastsMs: number) {
    this.#lastsMs = lastsMs;
  }

  /** The groups whose offerings have a bearing on others. */
  accounts(): Account[] {
    return [...this.#current().map(({ account }) => account), ...this.#deliveredSince()];
  }

  add(account: Account, extent: StockOut["extent"], error: InstanceError, when: Moment): void {
    if (this.#stockOuts.some((one) => one.account === account && one.seenAt > when.seenAt)) return;
    const keys = account.needsDueInMs > 0 ? keysOf(account) : undefined;
    const others = this.#current().filter((one) => one.account !== account);
    this.#stockOuts = [...others, { account, extent, error, keys, ...when }];
  }

  changed(account: Account): void {
    const isRecent = ({ provedAt }: Account): boolean =>
      performance.now() - provedAt < this.#lastsMs;
    if (this.#delivered.has(account) || !isRecent(account)) return;
    this.#delivered = new Set([...this.#delivered, account].filter(isRecent));
  }

  /** The stock-out that holds an offering back, in words. `all` are those of its group. */
  of(offering: Offering, all: readonly Offering[]): string | undefined {
    const current = this.#current();
    for (const one of current) if (one.account.needsDueInMs > 0) one.keys ??= keysOf(one.account);
    const isOut = (key: string): boolean => current.some(({ keys }) => keys?.includes(key));
    // A group that has another zone or size to turn to may have got its VM there.
    const witnesses = this.#deliveredSince().filter((other) => keysOf(other)?.every(isOut));
    const found = current.findLast(({ extent, seenAt, keys = [] }) => {
      const alike =
        extent === "all" || keys.length === 1
          ? keys.includes(offering.key)
          : keys.length === all.length && all.every(({ key }) => keys.includes(key));
      const disproves = (other: Account): boolean =>
        other.provedAt >= seenAt && keysOf(other)?.includes(offering.key) === true;
      return alike && !witnesses.some(disproves);
    });
    if (!found) return undefined;
    const { account, error } = found;
    const group = account.group.state.definition.name;
    return `${offering.title} was out of stock for ${group} (${error.code})`;
  }

  #current(): readonly StockOut[] {
    this.#stockOuts = this.#stockOuts.filter(({ at }) => ageMs(at) < this.#lastsMs);
    return this.#stockOuts;
  }

  #deliveredSince(): Account[] {
    const oldest = Math.min(...this.#current().map(({ seenAt }) => seenAt));
    return [...this.#delivered].filter(({ provedAt }) => provedAt >= oldest);
  }
}

function keysOf({ needs }: Account): string[] | undefined {
  const open = needs?.offerings.filter(({ barred }) => !barred) ?? [];
  return open.length > 0 ? open.map(({ key }) => key) : undefined;
}
