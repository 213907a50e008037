import pLimit from "p-limit";
import { abortable } from "../calls/abort.js";
import { Admission } from "../calls/admission.js";
import { Cache } from "../calls/cache.js";
import { type CallSettings, CloudCall } from "../calls/call.js";
import { hasCode, readError } from "../calls/failures.js";
import type { Call, PriceList } from "../contract/driver.js";

const KEEP_MS = 12 * 3_600_000;
const KEEP_EMPTY_MS = 3_600_000;
const RETRY_MS = 30_000;
const AT_ONCE = 4;

type Load = (call: Call) => Promise<unknown>;

/**
 * What has been read of one cloud's price list. Its requests have slots and a pace of their own, so
 * a list that hangs or throttles holds up nothing else.
 */
export class KeptPriceList {
  readonly #via: ConstructorParameters<typeof CloudCall>[0];
  readonly #turns = pLimit(AT_ONCE);
  readonly #attempts = new Cache<void>(RETRY_MS);
  readonly #parts = new Map<string, { readonly value: unknown; readonly until: number }>();
  #downUntil = 0;
  #failing = false;

  constructor(cloud: string, settings: CallSettings) {
    this.#via = { cloud, settings, admission: new Admission(AT_ONCE) };
  }

  /** The list as one caller sees it. */
  under(signal: AbortSignal): PriceList {
    return async <T>(key: string, load: Load) => {
      if (Date.now() >= (this.#parts.get(key)?.until ?? 0)) {
        await abortable(
          this.#attempts.get(key, () => this.#turns(() => this.#load(key, load, signal))),
          signal,
        );
      }
      return this.#parts.get(key)?.value as T | undefined;
    };
  }

  async #load(key: string, load: Load, signal: AbortSignal): Promise<void> {
    const { cloud, settings } = this.#via;
    signal.throwIfAborted();
    try {
      // A list that cannot be reached costs one wait, and not one for each of its parts.
      if (Date.now() < this.#downUntil) return;
      const value = await load(new CloudCall(this.#via, "read", signal));
      this.#parts.set(key, {
        value: value ?? this.#parts.get(key)?.value,
        until: Date.now() + (value === undefined ? KEEP_EMPTY_MS : KEEP_MS),
      });
      this.#failing = false;
    } catch (thrown) {
      signal.throwIfAborted();
      const error = readError(thrown, cloud);
      if (hasCode(error, "unavailable", "throttled")) this.#downUntil = Date.now() + RETRY_MS;
      settings.logger[this.#failing ? "debug" : "warn"](
        { cloud, code: error.code },
        `The price list of ${cloud} could not be read. ${error.message} The prices option (--prices) needs no list.`,
      );
      this.#failing = true;
    }
  }
}
