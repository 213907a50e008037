import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { type CallOptions, NodeGroupsError } from "@nodegroups/core";
import {
  codeForStatus,
  hasCode,
  parseRetryAfter,
  readError,
  transportError,
} from "@nodegroups/core/driver";
import { backOffMs, isRecord, sleep, withTimeLimit } from "@nodegroups/core/internal";
import type { Cluster } from "./cluster.js";
import type { Status } from "./objects.js";
import { Transport } from "./transport.js";

const REQUEST_TIMEOUT_MS = 20_000;
const READ_ATTEMPTS = 4;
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
}

export interface Reply {
  readonly status: number;
  /** Undefined unless it was a JSON object. */
  readonly body: unknown;
  readonly retryAfterMs: number | undefined;
}

export interface WatchEvent<T> {
  readonly type: "ADDED" | "MODIFIED" | "DELETED";
  readonly object: T;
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

  /** One attempt, whatever its status. */
  async send(method: Method, path: string, options: RequestOptions = {}): Promise<Reply> {
    return this.#exchange(method, path, options, readReply);
  }

  /** The body of a successful reply. A GET is retried through passing faults; writes are not. */
  async request<T>(method: Method, path: string, options: RequestOptions = {}): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        const reply = await this.send(method, path, options);
        if (reply.status >= 300 || !reply.body) throw this.refusal(method, path, reply);
        return reply.body as T;
      } catch (error) {
        if (method !== "GET" || attempt === READ_ATTEMPTS || !isTransient(error)) throw error;
        await sleep(retryDelayMs(error, attempt), options.signal);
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
    let next: string | undefined;
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const query = { ...options.query, limit: options.query?.limit ?? PAGE_SIZE, continue: next };
      const page = await this.request<Page<T>>("GET", path, { ...options, query });
      // Anything else must not pass for an empty list.
      if (page.items !== null && !Array.isArray(page.items)) break;
      for (const item of page.items ?? []) items.push(item);
      next = page.metadata?.continue || undefined;
      if (!next) return { items, resourceVersion: page.metadata?.resourceVersion };
    }
    throw new NodeGroupsError(
      "unavailable",
      `Got no complete list of ${path} from ${this.#transport.peer}.`,
    );
  }

  /** Resolves when the server ends the watch or finds it expired. List again after either. */
  async watch<T>(
    path: string,
    options: RequestOptions,
    onEvent: (event: WatchEvent<T>) => void,
  ): Promise<void> {
    const query = { ...options.query, watch: "true", timeoutSeconds: WATCH_SECONDS };
    const limited = { ...options, query, timeoutMs: (WATCH_SECONDS + 5) * 1000 };
    await this.#exchange("GET", path, limited, async (response) => {
      if (response.statusCode !== 200) throw this.refusal("GET", path, await readReply(response));
      let rest = "";
      for await (const chunk of response.setEncoding("utf8")) {
        const lines = (rest + chunk).split("\n");
        rest = lines.pop() ?? "";
        for (const line of lines.filter((each) => each.trim())) {
          const event = JSON.parse(line);
          if (event.type === "ERROR") return;
          if (event.type !== "BOOKMARK") onEvent(event);
        }
      }
    });
  }

  /** The error for a reply that is not a success. */
  refusal(method: Method, path: string, { status, body, retryAfterMs }: Reply): NodeGroupsError {
    const { message, reason } = (body ?? {}) as Status;
    const said = typeof message === "string" ? `: ${message.slice(0, 500).replace(/\.$/, "")}` : "";
    const hint = status === 401 ? " Renew the kubeconfig's credentials." : "";
    const code = codeForStatus(status);
    return new NodeGroupsError(
      code === "outcome-unknown" && method === "GET" ? "unavailable" : code,
      `${method} ${path} got ${status} from ${this.#transport.peer}${said}.${hint}`,
      { status, retryAfterMs, cloudCode: typeof reason === "string" ? reason : undefined },
    );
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
      return await withTimeLimit(signal, timeoutMs, async (limited) =>
        read(
          await this.#transport.send({ method, path: target, headers, payload, signal: limited }),
        ),
      );
    } catch (error) {
      signal?.throwIfAborted();
      throw (method === "GET" ? readError : transportError)(error, this.#transport.peer);
    }
  }
}

async function readReply(response: IncomingMessage): Promise<Reply> {
  const raw = await text(response);
  let body: unknown;
  try {
    body = JSON.parse(raw);
  } catch {
    // A proxy's error page: its status says enough.
  }
  return {
    status: response.statusCode ?? 0,
    body: isRecord(body) ? body : undefined,
    retryAfterMs: parseRetryAfter(response.headers["retry-after"]),
  };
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
