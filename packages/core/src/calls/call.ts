import type { Call, Send } from "../contract/driver.js";
import { type ErrorCode, NodeGroupsError } from "../contract/errors.js";
import type { Logger, ProviderEvent } from "../contract/options.js";
import { abortable, sleep } from "./abort.js";
import type { Admission, Lane } from "./admission.js";
import { readError, transportError } from "./failures.js";
import type { Holds } from "./holds.js";
import { backOffMs } from "./time.js";

const ATTEMPTS: Partial<Record<ErrorCode, number>> = { unavailable: 4, throttled: 6 };
const MOST_PAGES = 1000;

type ReadOptions = NonNullable<Parameters<Call["read"]>[2]>;

/** The provider's settings that bear on a request. */
export interface CallSettings {
  readonly concurrency: number;
  readonly requestTimeoutMs: number;
  readonly logger: Logger;
  readonly emit: (event: ProviderEvent) => void;
}

/** The requests of one refresh, or of one step of a write. */
export class CloudCall implements Call {
  readonly logger: Logger;
  /** While this is set, each kind of read heeds the last `Retry-After` that it was given. */
  holds: Holds | undefined;
  readonly #cloud: string;
  readonly #settings: CallSettings;
  readonly #admission: Admission;
  readonly #lane: Lane;
  readonly #signal: AbortSignal;
  readonly #onWrite: (() => void) | undefined;
  /** Set while every request fails, so that a dead cloud costs one wait and not one per group. */
  #outage: { readonly since: number; readonly error: NodeGroupsError } | undefined;
  #answeredAt = 0;

  constructor(
    via: { readonly cloud: string; readonly settings: CallSettings; readonly admission: Admission },
    lane: Lane,
    signal: AbortSignal,
    onWrite?: () => void,
  ) {
    this.logger = via.settings.logger;
    this.#cloud = via.cloud;
    this.#settings = via.settings;
    this.#admission = via.admission;
    this.#lane = lane;
    this.#signal = signal;
    this.#onWrite = onWrite;
  }

  read<T>(operation: string, send: Send<T>, options: ReadOptions = {}): Promise<T> {
    const read = (): Promise<T> => this.#read(operation, send, options);
    return this.holds?.heed(operation, read) ?? read();
  }

  async #read<T>(operation: string, send: Send<T>, options: ReadOptions): Promise<T> {
    const { requestTimeoutMs } = this.#settings;
    const { timeoutMs = requestTimeoutMs, retry = true } = options;
    let deadline: number | undefined;
    for (let attempt = 1; ; attempt++) {
      await this.#admission.enter(this.#lane, attempt > 1, this.#signal);
      const startedAt = performance.now();
      deadline ??= startedAt + requestTimeoutMs;
      let error: NodeGroupsError;
      try {
        // One group's endless wait is no outage, so allow for a second round of requests.
        if (this.#outage && startedAt - this.#outage.since > 1.5 * requestTimeoutMs) break;
        const reply = await this.#send(operation, send, timeoutMs, "read");
        this.#admission.succeeded();
        this.#outage = undefined;
        this.#answeredAt = performance.now();
        return reply;
      } catch (thrown) {
        this.#signal.throwIfAborted();
        error = readError(thrown, this.#cloud);
        if (error.code === "throttled" && attempt === 1)
          this.#admission.throttled(startedAt, error);
      } finally {
        this.#admission.leave(this.#lane);
      }
      const attempts = ATTEMPTS[error.code];
      if (!retry || !attempts) throw error;
      this.#outage ??= { since: Math.max(startedAt, this.#answeredAt), error };
      const backoff = backOffMs(attempt, { firstMs: 200 });
      const waitMs = error.retryAfterMs ? error.retryAfterMs + Math.random() * 100 : backoff;
      if (attempt >= attempts || performance.now() + waitMs > deadline) throw error;
      this.logger.debug({ cloud: this.#cloud, operation, code: error.code, waitMs }, "retrying");
      await sleep(waitMs, this.#signal);
    }
    throw this.#outage?.error;
  }

  async pages<T>(
    operation: string,
    send: (
      page: string | undefined,
      signal: AbortSignal,
    ) => Promise<{ readonly items: readonly T[]; readonly next?: string | undefined }>,
  ): Promise<T[]> {
    const pages: (readonly T[])[] = [];
    const seen = new Set<string>();
    let page: string | undefined;
    for (;;) {
      const { items, next } = await this.read(operation, (signal) => send(page, signal));
      pages.push(items);
      if (!next) return pages.flat();
      if (seen.has(next) || pages.length >= MOST_PAGES) {
        throw new NodeGroupsError(
          "unavailable",
          `${this.#cloud} keeps sending more pages of ${operation}, so the listing was dropped ` +
            `after ${pages.length}. Check the endpoint, and any proxy in front of it.`,
        );
      }
      seen.add(next);
      page = next;
    }
  }

  async write<T>(operation: string, send: Send<T>): Promise<T> {
    await this.#admission.enter("write", false, this.#signal);
    try {
      this.#signal.throwIfAborted();
      this.#onWrite?.();
      return await this.#send(operation, send, this.#settings.requestTimeoutMs, "write");
    } finally {
      this.#admission.leave("write");
    }
  }

  async #send<T>(operation: string, send: Send<T>, timeoutMs: number, kind: Lane): Promise<T> {
    const request = new AbortController();
    const timer = setTimeout(() => {
      const message = `${this.#cloud} did not answer ${operation} within ${timeoutMs / 1000} s.`;
      request.abort(new NodeGroupsError("outcome-unknown", message));
    }, timeoutMs);
    // A write that is on its way is never cancelled: its reply says what happened.
    const cancel = (): void => request.abort(this.#signal.reason);
    if (kind === "read") this.#signal.addEventListener("abort", cancel);
    const startedAt = performance.now();
    const report = (result: "ok" | ErrorCode): void => {
      const durationMs = performance.now() - startedAt;
      this.#settings.emit({ type: "call", cloud: this.#cloud, operation, result, durationMs });
    };
    try {
      this.#signal.throwIfAborted();
      const reply = await abortable(send(request.signal), request.signal);
      report("ok");
      return reply;
    } catch (thrown) {
      const error = (kind === "read" ? readError : transportError)(thrown, this.#cloud);
      if (kind === "write" || !this.#signal.aborted) report(error.code);
      throw error;
    } finally {
      clearTimeout(timer);
      this.#signal.removeEventListener("abort", cancel);
    }
  }
}
