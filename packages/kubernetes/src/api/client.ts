import type { IncomingMessage } from "node:http";
import { type CallOptions, NodeGroupsError } from "@nodegroups/core";
import { hasCode, readError, transportError } from "@nodegroups/core/driver";
import { backOffMs, type ProxyEnv, sleep } from "@nodegroups/core/internal";
import type { Cluster } from "./cluster.js";
import {
  isApiObject,
  isSuccess,
  parseReply,
  parseWatch,
  type Reply,
  refusal,
  type WatchEvent,
  watchFailure,
} from "./replies.js";
import { Transport } from "./transport.js";

const REQUEST_TIMEOUT_MS = 20_000;
const READ_ATTEMPTS = 4;
const THROTTLED_ATTEMPTS = 10;
const LONGEST_RETRY_AFTER_MS = 10_000;
const PAGE_SIZE = 500;
const MOST_PAGES = 1000;
/** The server ends a watch after this long, so a silently dead connection shows soon after. */
const WATCH_SECONDS = 30;

type Method = "GET" | "POST" | "PATCH" | "DELETE";

export interface RequestOptions extends CallOptions {
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  /** Sent as JSON. A PATCH is a JSON merge patch. */
  readonly body?: unknown;
  readonly timeoutMs?: number;
  /** False for a caller that has to look again before it repeats a request. */
  readonly retry?: boolean;
}

interface Page<T> {
  readonly items?: readonly T[] | null;
  readonly metadata?: { readonly resourceVersion?: string; readonly continue?: string };
}

/** Calls throw `NodeGroupsError`, or the signal's reason once it is aborted. */
export class Client {
  readonly #transport: Transport;

  constructor(cluster: Cluster) {
    this.#transport = new Transport(cluster);
  }

  /** The variables that the cluster was loaded under. */
  get env(): ProxyEnv {
    return this.#transport.env;
  }

  /** What messages call the credential plugin, while it is running. */
  get awaitedPlugin(): string | undefined {
    const { plugin } = this.#transport.credentials;
    return plugin?.running ? plugin.name : undefined;
  }

  /** One attempt, whatever its status. A 2xx alone is no success: see `isSuccess`. */
  async send(method: Method, path: string, options: RequestOptions = {}): Promise<Reply> {
    return this.#exchange(method, path, options, (response) =>
      parseReply(response, this.#transport.peer),
    );
  }

  /**
   * The body of a successful reply. A GET is retried through passing faults. A 429 stored nothing,
   * so any verb is retried after one, while the pauses fit in `timeoutMs`. An eviction's 429 may be a
   * budget's refusal, so evictions use `send`.
   */
  async request<T>(method: Method, path: string, options: RequestOptions = {}): Promise<T> {
    const { retry = true, timeoutMs = REQUEST_TIMEOUT_MS, signal } = options;
    const deadline = performance.now() + timeoutMs;
    for (let attempt = 1; ; attempt++) {
      try {
        const reply = await this.send(method, path, options);
        if (!isSuccess(reply)) throw this.refusal(method, path, reply);
        return reply.body as T;
      } catch (error) {
        if (!retry || !isTransient(error)) throw error;
        const delayMs = retryDelayMs(error, attempt);
        const inTime = attempt < THROTTLED_ATTEMPTS && performance.now() + delayMs < deadline;
        const again =
          (method === "GET" && attempt < READ_ATTEMPTS) || (error.status === 429 && inTime);
        if (!again) throw error;
        await sleep(delayMs, signal);
      }
    }
  }

  /** Undefined if there is no such object. */
  async find<T>(path: string, options: RequestOptions = {}): Promise<T | undefined> {
    try {
      return await this.request<T>("GET", path, options);
    } catch (error) {
      if (hasCode(error, "not-found")) return undefined;
      throw error;
    }
  }

  /** Every page of a collection. */
  async list<T>(
    path: string,
    options: RequestOptions = {},
  ): Promise<{ items: T[]; resourceVersion: string | undefined }> {
    const items: T[] = [];
    const resourceVersion = await this.each<T>(path, options, (item) => items.push(item));
    return { items, resourceVersion };
  }

  /** As `list`, holding one page at a time. Resolves to the list's resourceVersion. */
  async each<T>(
    path: string,
    options: RequestOptions,
    onItem: (item: T) => void,
  ): Promise<string | undefined> {
    let next: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const query = { ...options.query, limit: options.query?.limit ?? PAGE_SIZE, continue: next };
      const page = await this.request<Page<T>>("GET", path, { ...options, query });
      // Anything else must not pass for an empty list.
      const items = page.items === null ? [] : page.items;
      if (!Array.isArray(items) || !(items as unknown[]).every(isApiObject)) break;
      for (const item of items) onItem(item);
      next = page.metadata?.continue || undefined;
      if (!next) return page.metadata?.resourceVersion;
    }
    throw new NodeGroupsError(
      "unavailable",
      `Got no complete list of ${path} from ${this.#transport.peer}.`,
    );
  }

  /**
   * Resolves when the server ends the watch, to the resourceVersion to go on from. Undefined means
   * that it has expired: list again. Any other failure is thrown.
   */
  async watch<T>(
    path: string,
    options: RequestOptions,
    onEvent: (event: WatchEvent<T>) => void,
  ): Promise<string | undefined> {
    const query = { ...options.query, watch: "true", timeoutSeconds: WATCH_SECONDS };
    const limited = { ...options, query, timeoutMs: (WATCH_SECONDS + 5) * 1000 };
    const { peer } = this.#transport;
    return this.#exchange("GET", path, limited, async (response) => {
      if (response.statusCode !== 200) {
        const reply = await parseReply(response, peer);
        if (reply.status === 410) return undefined;
        throw this.refusal("GET", path, reply);
      }
      let version = options.query?.resourceVersion?.toString();
      for await (const { type, object } of parseWatch(response, peer)) {
        if (type === "ERROR") {
          const reply = watchFailure(object);
          if (reply.status === 410) return undefined;
          throw this.refusal("GET", path, reply);
        }
        version = object.metadata?.resourceVersion;
        if (type !== "BOOKMARK") onEvent({ type, object: object as T });
      }
      return version;
    });
  }

  /** The error for a reply that is not a success. */
  refusal(method: Method, path: string, reply: Reply): NodeGroupsError {
    return refusal(method, path, reply, this.#transport.peer);
  }

  async #exchange<T>(
    method: Method,
    path: string,
    { query = {}, body, signal, timeoutMs = REQUEST_TIMEOUT_MS }: RequestOptions,
    read: (response: IncomingMessage) => Promise<T>,
  ): Promise<T> {
    const search = new URLSearchParams();
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) search.set(key, String(value));
    }
    const payload = body === undefined ? undefined : JSON.stringify(body);
    const headers = {
      accept: "application/json",
      "user-agent": "nodegroups",
      ...(payload && {
        "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
        "content-length": String(Buffer.byteLength(payload)),
      }),
    };
    const target = search.size > 0 ? `${path}?${search}` : path;
    try {
      const outgoing = { method, path: target, headers, payload, signal, timeoutMs };
      return await this.#transport.exchange(outgoing, read);
    } catch (error) {
      signal?.throwIfAborted();
      throw (method === "GET" ? readError : transportError)(error, this.#transport.peer);
    }
  }
}

/** Whether the same request may well work later. */
export function isTransient(error: unknown): error is NodeGroupsError {
  return hasCode(error, "unavailable", "throttled", "outcome-unknown");
}

export function retryDelayMs(
  refusal: { readonly retryAfterMs?: number | undefined },
  attempt: number,
): number {
  return Math.max(Math.min(refusal.retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS), backOffMs(attempt));
}
