import type { NodeGroupsError } from "../contract/errors.js";
import type { QuotaRow } from "../contract/needs.js";
import { ageMs, FRESH_MS } from "./age.js";

/** A reading stands in for this long while the next is on its way. */
const STALE_MS = 1.5 * FRESH_MS;
const READINGS_KEPT = 16;

type Rows = ReadonlyMap<string, QuotaRow>;

/** What one of our writes took of a quota. */
export interface Debit {
  /** On the monotonic clock. */
  readonly sentAt: number;
  readonly amount: number;
  /** The part that the cloud could still be leaving out of its usage. */
  readonly doubtful: number;
}

/** One reading of a quota. The first has an infinite rise, so it is taken to show all before it. */
interface Step {
  readonly endedAt: number;
  readonly rise: number;
}

/**
 * How much of `debits` the readings lack. Usage may lag, so a debit counts as shown only as far as
 * usage has risen since.
 */
export function unshown(steps: readonly Step[], debits: readonly Debit[]): number {
  const sum = (from: number, to: number, part: "amount" | "doubtful"): number =>
    debits.reduce((all, one) => all + (one.sentAt >= from && one.sentAt < to ? one[part] : 0), 0);
  let [carried, since] = [0, 0];
  for (const { endedAt, rise } of steps.toSorted((a, b) => a.endedAt - b.endedAt)) {
    carried = Math.max(0, carried + sum(since, endedAt, "amount") - rise);
    since = endedAt;
  }
  const later = sum(since, Number.POSITIVE_INFINITY, "amount");
  return later + Math.min(carried, sum(0, since, "doubtful"));
}

/** The readings of one quota source. */
export class Gauge {
  #readings: { readonly rows: Rows; readonly endedAt: number }[] = [];
  #readAt = 0;
  #askedAt = 0;
  #waitMs = 0;
  #error: NodeGroupsError | undefined;
  #reading: Promise<void> | undefined;

  get dueInMs(): number {
    return Math.max(0, this.#waitMs - ageMs(this.#askedAt));
  }

  /** Why it limits nothing, if it does not. */
  get fault(): string | undefined {
    if (this.#error) return `could not be read: ${this.#error.message}`;
    return ageMs(this.#readAt) > STALE_MS ? "has not been read lately." : undefined;
  }

  /** Something has changed the usage. That is no reason to repeat a read that failed. */
  expire(): void {
    if (!this.#error) this.#waitMs = 0;
  }

  /** Reads if that is due. `read` rejects only with a cloud's failure, or when the provider closes. */
  async update(read: () => Promise<Rows>): Promise<void> {
    await this.#reading;
    if (this.dueInMs === 0) this.#reading ??= this.#read(read);
    await this.#reading;
  }

  row(quota: string): QuotaRow | undefined {
    return this.fault ? undefined : this.#readings.at(-1)?.rows.get(quota);
  }

  /** How a quota's usage has gone from reading to reading, counted in lots of `unit`. */
  steps(quota: string, unit = 1): Step[] {
    return this.#readings.map(({ rows, endedAt }, at) => ({
      endedAt,
      rise: rise(this.#readings[at - 1]?.rows.get(quota), rows.get(quota)) / unit,
    }));
  }

  async #read(read: () => Promise<Rows>): Promise<void> {
    const askedAt = Date.now();
    this.#askedAt = askedAt;
    this.#waitMs = FRESH_MS;
    try {
      const reading = { rows: await read(), endedAt: performance.now() };
      this.#readings = [...this.#readings, reading].slice(-READINGS_KEPT);
      this.#readAt = askedAt;
      this.#error = undefined;
    } catch (error) {
      this.#error = error as NodeGroupsError;
      this.#waitMs = Math.max(FRESH_MS, this.#error.retryAfterMs ?? 0);
    } finally {
      this.#reading = undefined;
    }
  }
}

function rise(before: QuotaRow | undefined, after: QuotaRow | undefined): number {
  if (!before || !after) return Number.POSITIVE_INFINITY;
  const used = (after.used ?? 0) - (before.used ?? after.used ?? 0);
  return Math.max(0, used, before.available - after.available);
}
