import type { Offering } from "../contract/needs.js";
import type { InstanceError } from "../contract/provider.js";
import type { Account } from "./account.js";
import { ageMs } from "./age.js";

interface StockOut {
  readonly account: Account;
  /** Whether each of the group's offerings failed, or only one that the cloud does not name. */
  readonly extent: "all" | "some";
  readonly error: InstanceError;
  readonly at: number;
  /** On the monotonic clock, to compare with launches. */
  readonly seenAt: number;
  /** What the group launched at the time, once that is known. */
  keys?: readonly string[] | undefined;
}

/** The stock-outs of one cloud that are still remembered. */
export class Shortages {
  readonly #lastsMs: number;
  #stockOuts: StockOut[] = [];
  /** Groups that have had a VM delivered since the oldest of them. */
  readonly #delivered = new Set<Account>();

  constructor(lastsMs: number) {
    this.#lastsMs = lastsMs;
  }

  /** The groups whose offerings have a bearing on others. */
  accounts(): Account[] {
    return [...this.#current().map(({ account }) => account), ...this.#delivered];
  }

  add(account: Account, extent: StockOut["extent"], error: InstanceError): void {
    const keys = account.needsDueInMs > 0 ? keysOf(account) : undefined;
    const others = this.#current().filter((one) => one.account !== account);
    const now = { at: Date.now(), seenAt: performance.now() };
    this.#stockOuts = [...others, { account, extent, error, keys, ...now }];
  }

  changed(account: Account): void {
    if (this.#current().some(({ seenAt }) => seenAt <= account.provedAt)) {
      this.#delivered.add(account);
    }
  }

  /** The stock-out that holds an offering back, in words. `all` are those of its group. */
  of(offering: Offering, all: readonly Offering[]): string | undefined {
    const current = this.#current();
    for (const one of current) if (one.account.needsDueInMs > 0) one.keys ??= keysOf(one.account);
    const isOut = (key: string): boolean => current.some(({ keys }) => keys?.includes(key));
    // A group that has another zone or size to turn to may have got its VM there.
    const witnesses = [...this.#delivered].filter((other) => keysOf(other)?.every(isOut));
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
    const group = account.group.definition.name;
    return `${offering.title} was out of stock for ${group} (${error.code})`;
  }

  #current(): readonly StockOut[] {
    this.#stockOuts = this.#stockOuts.filter(({ at }) => ageMs(at) < this.#lastsMs);
    if (this.#stockOuts.length === 0) this.#delivered.clear();
    return this.#stockOuts;
  }
}

function keysOf({ needs }: Account): string[] | undefined {
  const open = needs?.offerings.filter(({ barred }) => !barred) ?? [];
  return open.length > 0 ? open.map(({ key }) => key) : undefined;
}
