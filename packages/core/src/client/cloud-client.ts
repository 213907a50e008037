import { manyListeners, withSignals } from "../calls/abort.js";
import { Admission, type Lane } from "../calls/admission.js";
import { CloudCall } from "../calls/call.js";
import { readError } from "../calls/failures.js";
import { Holds } from "../calls/holds.js";
import type { Call, CloudDriver, Spec } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { ProviderEvent } from "../contract/options.js";
import type { Clock } from "../gate/state.js";
import { Supply } from "../headroom/supply.js";
import { KeptPriceList } from "../prices/list.js";
import type { Settings } from "../settings/settings.js";
import type { SharedRefreshes } from "./shared-refreshes.js";

export type WriteEvent = Omit<
  Extract<ProviderEvent, { type: "write" }>,
  "type" | "cloud" | "dryRun"
>;

/** The way to one cloud: its driver, and the limits that all of its requests share. */
export class CloudClient {
  readonly cloud: string;
  readonly driver: CloudDriver;
  readonly specs: readonly Spec[];
  readonly settings: Settings;
  readonly admission: Admission;
  readonly holds = new Holds();
  readonly priceList: KeptPriceList;
  readonly supply: Supply;
  readonly refreshes: SharedRefreshes;
  readonly #closing = manyListeners();
  readonly #tasks = new Set<Promise<unknown>>();

  constructor(
    driver: CloudDriver,
    specs: readonly Spec[],
    settings: Settings,
    refreshes: SharedRefreshes,
  ) {
    this.cloud = driver.cloud;
    this.driver = driver;
    this.specs = specs;
    this.settings = settings;
    this.admission = new Admission(settings.concurrency);
    this.priceList = new KeptPriceList(driver.cloud, settings);
    this.supply = new Supply(this, settings);
    this.refreshes = refreshes;
  }

  clock(): Clock {
    return { now: performance.now(), wall: Date.now(), settleMs: this.settings.settleTimeMs };
  }

  call(lane: Lane, signal: AbortSignal, onWrite?: () => void): CloudCall {
    return new CloudCall(this, lane, signal, onWrite);
  }

  /** Makes one driver read. It rejects with our own error, or the signal's if that was aborted. */
  async read<T>(lane: Lane, signal: AbortSignal, ask: (call: Call) => Promise<T>): Promise<T> {
    try {
      return await ask(this.call(lane, signal));
    } catch (thrown) {
      signal.throwIfAborted();
      throw readError(thrown, this.cloud);
    }
  }

  /** Runs work that the caller's signal or `close` cancels, and that `close` waits for. */
  async run<T>(
    signal: AbortSignal | undefined,
    task: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const work = withSignals([signal, this.#closing.signal], task);
    this.#tasks.add(work);
    try {
      return await work;
    } finally {
      this.#tasks.delete(work);
    }
  }

  announce(write: WriteEvent, dryRun: boolean): void {
    const { logger, emit } = this.settings;
    const { description, ...fields } = write;
    const message = dryRun ? `dry run: would ${description}` : `accepted: ${description}`;
    // A single dry call is a check before the real write, which will be logged.
    const level = dryRun && !this.settings.dryRun ? "debug" : "info";
    logger[level]({ cloud: this.cloud, ...fields, dryRun }, message);
    emit({ type: "write", cloud: this.cloud, ...write, dryRun });
  }

  get closed(): boolean {
    return this.#closing.signal.aborted;
  }

  checkOpen(): void {
    this.#closing.signal.throwIfAborted();
  }

  async close(): Promise<void> {
    this.#closing.abort(new NodeGroupsError("unavailable", "The provider is closed."));
    this.refreshes.close(this.#closing.signal.reason);
    await Promise.allSettled(this.#tasks);
  }
}
