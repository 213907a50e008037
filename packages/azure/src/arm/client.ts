import type { ComputeManagementContext } from "@azure/arm-compute/api";
import { NodeGroupsError } from "@nodegroups/core";
import { type Call, type Operation, readError, transportError } from "@nodegroups/core/driver";
import { isRecord } from "@nodegroups/core/internal";
import type { SignIn } from "../config/credential.js";
import { textAt } from "../model/json.js";
import { type Reply, replyError } from "./errors.js";
import { operationOf } from "./operations.js";
import { Tokens } from "./tokens.js";

/** What the SDK's own operations send. */
const API_VERSION = "2026-03-01";

export interface Request {
  /** A fixed name, fit for a metric. */
  readonly operation: string;
  readonly path: string;
  readonly query?: Readonly<Record<string, string>> | undefined;
}

export interface Write extends Request {
  readonly method: "put" | "patch" | "post" | "delete";
  readonly headers?: Readonly<Record<string, string>> | undefined;
  readonly body?: unknown;
  /** Parts of the body that an error must not repeat. */
  readonly secrets?: readonly string[];
}

/**
 * Azure Resource Manager, through the SDK's client but in wire JSON: the SDK's models cost more
 * than the calls, and its pollers lose error codes.
 */
export class Arm {
  readonly #client: ComputeManagementContext;
  readonly #endpoint: URL;
  readonly #tokens: Tokens;

  static async connect(endpoint: string, scope: string, signIn: SignIn): Promise<Arm> {
    const { createComputeManagement } = await import("@azure/arm-compute/api");
    const plain = endpoint.startsWith("http:");
    const client = createComputeManagement(signIn.credential, "", {
      endpoint,
      allowInsecureConnection: plain,
      userAgentOptions: { userAgentPrefix: "nodegroups" },
    });
    // Core decides on retries. The bearer policy refuses a simulator's http://, and would report
    // a failed sign-in as it does a lost reply.
    const unwanted = ["defaultRetryPolicy", "redirectPolicy", "bearerTokenAuthenticationPolicy"];
    // We send no forms, and its test for one loads all of Node's fetch.
    unwanted.push("formDataPolicy");
    if (plain) unwanted.push("proxyPolicy");
    for (const name of unwanted) client.pipeline.removePolicy({ name });
    return new Arm(client, new URL(endpoint), new Tokens(signIn.credential, scope, signIn.advice));
  }

  private constructor(client: ComputeManagementContext, endpoint: URL, tokens: Tokens) {
    this.#client = client;
    this.#endpoint = endpoint;
    this.#tokens = tokens;
  }

  get(call: Call, request: Request, options?: { readonly retry: boolean }): Promise<unknown> {
    return call.read(
      request.operation,
      async (signal) => {
        const { body } = await this.#read(this.#url(request), request.operation, signal);
        if (!isRecord(body)) throw unreadable(request.operation);
        return body;
      },
      options,
    );
  }

  /** Each page is translated as it arrives, so that the bodies do not pile up. */
  list<T>(call: Call, request: Request, translate: (body: unknown) => T | undefined): Promise<T[]> {
    const { operation } = request;
    return call.pages(operation, async (page, signal) => {
      const { body } = await this.#read(page ?? this.#url(request), operation, signal);
      if (!isRecord(body) || !Array.isArray(body.value)) throw unreadable(operation);
      const items = body.value.map(translate);
      // A list that lacks an entry would pass for a smaller group.
      if (!items.every((item) => item !== undefined)) throw unreadable(operation);
      const link = textAt(body, "nextLink");
      const next = link && this.#own(link);
      if (link && !next) {
        throw new NodeGroupsError(
          "unavailable",
          `The next page of ${operation} is not at ${this.#endpoint.origin}, so it was not asked for.`,
        );
      }
      return { items, next };
    });
  }

  /** `onReply` sees the body, which is not kept: it may repeat user data. */
  async write(call: Call, write: Write, onReply?: (body: unknown) => void): Promise<Operation> {
    const { operation, secrets } = write;
    const reply = await call.write(operation, (signal) =>
      this.#send(this.#url(write), write, signal),
    );
    onReply?.(reply.body);
    return operationOf(reply, secrets, (link) => {
      const url = this.#own(link);
      if (url) return (signal) => this.#read(url, "operations.get", signal);
      call.logger.warn({ operation }, "Azure's operation is at another origin and is not followed");
      return undefined;
    });
  }

  #url({ path, query }: Request): string {
    const pairs = Object.entries({ "api-version": API_VERSION, ...query });
    const search = pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&");
    return `${this.#endpoint.href.replace(/\/+$/, "")}${path}?${search}`;
  }

  /** The token goes to the endpoint's origin and nowhere else. */
  #own(link: string): string | undefined {
    const url = URL.canParse(link, this.#endpoint.href) ? new URL(link, this.#endpoint) : undefined;
    return url?.origin === this.#endpoint.origin ? url.href : undefined;
  }

  async #read(url: string, operation: string, signal: AbortSignal): Promise<Reply> {
    try {
      return await this.#send(url, { operation, method: "get" }, signal);
    } catch (error) {
      throw readError(error, this.#endpoint.host);
    }
  }

  async #send(
    url: string,
    request: Omit<Write, "path" | "method"> & { readonly method: Write["method"] | "get" },
    signal: AbortSignal,
  ): Promise<Reply> {
    const token = await this.#tokens.get(signal);
    let reply: Reply;
    try {
      const { status, headers, body } = await this.#client.pathUnchecked(url)[request.method]({
        abortSignal: signal,
        headers: {
          ...request.headers,
          accept: "application/json",
          authorization: `Bearer ${token}`,
        },
        ...(request.body === undefined
          ? {}
          : { contentType: "application/json", body: request.body }),
      });
      reply = { status: Number(status), headers, body };
    } catch (error) {
      const unparsed = unparsedReply(error);
      if (!unparsed) throw transportError(error, this.#endpoint.host);
      reply = unparsed;
    }
    if (reply.status >= 200 && reply.status < 300) return reply;
    if (reply.status === 401) this.#tokens.forget();
    throw replyError(reply, request.operation, [token, ...(request.secrets ?? [])]);
  }
}

/** The SDK throws when a body is not the JSON that it claims to be. The status still counts. */
function unparsedReply(error: unknown): Reply | undefined {
  const { code, response } = error as {
    code?: string;
    response?: { status: number; headers: { toJSON(): Reply["headers"] } };
  };
  if (code !== "PARSE_ERROR" || !response) return undefined;
  return { status: response.status, headers: response.headers.toJSON(), body: undefined };
}

export function unreadable(operation: string): NodeGroupsError {
  return new NodeGroupsError(
    "unavailable",
    `The reply to ${operation} is not what Azure Resource Manager sends. Check the endpoint.`,
  );
}
