import { createHash } from "node:crypto";
import type { ComputeManagementContext } from "@azure/arm-compute/api";
import type { PipelineResponse } from "@azure/core-rest-pipeline";
import type { AccessToken } from "@azure/identity";
import { NodeGroupsError } from "@nodegroups/core";
import {
  type Call,
  type Exchange,
  isRecord,
  type Operation,
  type Outcome,
  Renewal,
  readError,
  transportError,
} from "@nodegroups/core/driver";
import type { Cloud } from "../config/clouds.js";
import type { Settings } from "../config/settings.js";
import { textAt } from "../model/json.js";
import { foreignReply, OTHER_TENANT, type Reply, replyError, unreadable } from "./errors.js";
import { isAcceptance, operationOf, outcomeOfPoll } from "./operations.js";
import type { Tokens } from "./tokens.js";
import { transport } from "./transport.js";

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

type Sendable = Omit<Write, "path" | "method"> & { readonly method: Write["method"] | "get" };

/** Undefined for an entry that cannot be read. */
type Translate<T> = (body: unknown) => T | undefined;

export interface Page<T> {
  readonly items: readonly T[];
  readonly next: string | undefined;
  /** What Azure says is left of a limit for this one resource. */
  readonly pagesLeft?: number | undefined;
}

/**
 * Azure Resource Manager, through the SDK's client but in wire JSON: the SDK's models cost more
 * than the calls, and its pollers lose error codes.
 */
export class Arm {
  readonly apiVersion: string;
  readonly #client: ComputeManagementContext;
  readonly #endpoint: URL;
  readonly #tokens: Tokens;
  readonly #renewal = new Renewal();
  readonly #pageCounts = new Map<string, { pages: number; pagesLeft: number | undefined }>();

  static async connect(
    cloud: Cloud,
    tokens: Tokens,
    settings: Settings,
    observer: (exchange: Exchange) => void,
  ): Promise<Arm> {
    const { createComputeManagement } = await import("@azure/arm-compute/api");
    const suffix = settings.text("userAgentSuffix")?.replace(/[^!-~]+/g, "-") ?? "";
    const client = createComputeManagement({ getToken: async () => null }, "", {
      ...(await transport(settings.proxyEnv(), observer)),
      endpoint: cloud.endpoint,
      userAgentOptions: { userAgentPrefix: `nodegroups${suffix}` },
    });
    // Core decides on retries. The bearer policy refuses a simulator's http://, and would report
    // a failed sign-in as it does a lost reply.
    const unwanted = ["defaultRetryPolicy", "redirectPolicy", "bearerTokenAuthenticationPolicy"];
    // We send no forms, and its test for one loads all of Node's fetch.
    unwanted.push("formDataPolicy", "proxyPolicy");
    for (const name of unwanted) client.pipeline.removePolicy({ name });
    return new Arm(client, cloud, tokens);
  }

  private constructor(client: ComputeManagementContext, cloud: Cloud, tokens: Tokens) {
    this.apiVersion = cloud.apiVersion;
    this.#client = client;
    this.#endpoint = new URL(cloud.endpoint);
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
  async list<T>(
    call: Call,
    request: Request,
    translate: Translate<T>,
    from?: string,
  ): Promise<T[]> {
    let pages = 0;
    let pagesLeft: number | undefined;
    const items = await call.pages(request.operation, async (link, signal) => {
      const page = await this.#page(request, link ?? from, translate, signal);
      pages++;
      pagesLeft = page.pagesLeft;
      return page;
    });
    this.#pageCounts.set(this.#listKey(request), { pages, pagesLeft });
    return items;
  }

  /** How many pages this list had when it was last read to its end. */
  pagesOf(request: Request): number | undefined {
    return this.#pageCounts.get(this.#listKey(request))?.pages;
  }

  /** How many more pages Azure allowed then, if it said. */
  pagesLeftOf(request: Request): number | undefined {
    return this.#pageCounts.get(this.#listKey(request))?.pagesLeft;
  }

  /** `list` goes on from its `next`. */
  firstPage<T>(call: Call, request: Request, translate: Translate<T>): Promise<Page<T>> {
    return call.read(request.operation, (signal) =>
      this.#page(request, undefined, translate, signal),
    );
  }

  /** `onReply` sees the body, which is not kept: it may repeat user data. */
  async write(call: Call, write: Write, onReply?: (body: unknown) => void): Promise<Operation> {
    const { operation, secrets } = write;
    const reply = await call.write(operation, async (signal) => {
      const answer = await this.#send(this.#url(write), write, signal);
      if (isAcceptance(answer, write)) return answer;
      throw foreignReply(answer, operation);
    });
    onReply?.(reply.body);
    const own = (link: string): string | undefined => {
      const url = this.#own(link);
      if (!url)
        call.logger.warn(
          { operation },
          "Azure's operation is at another origin and is not followed",
        );
      return url;
    };
    return operationOf(
      reply,
      own,
      (url, isMonitor) => (later) => this.poll(later, url, isMonitor, secrets),
    );
  }

  /** The link may come from the journal, so its origin is checked again. */
  async poll(
    call: Call,
    link: string,
    isMonitor: boolean,
    secrets?: readonly string[],
  ): Promise<Outcome> {
    const operation = "operations.get";
    const url = this.#own(link);
    if (!url)
      throw new NodeGroupsError(
        "invalid-argument",
        `The operation is not at ${this.#endpoint.origin}.`,
      );
    const reply = await call.read(operation, (signal) => this.#read(url, operation, signal), {
      retry: false,
    });
    return outcomeOfPoll(reply, isMonitor, secrets);
  }

  async #page<T>(
    request: Request,
    url: string | undefined,
    translate: Translate<T>,
    signal: AbortSignal,
  ): Promise<Page<T>> {
    const { operation } = request;
    const { body, headers } = await this.#read(url ?? this.#url(request), operation, signal);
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
    const left = /Resource;(\d+)/.exec(headers["x-ms-ratelimit-remaining-resource"] ?? "")?.[1];
    return { items, next, pagesLeft: left === undefined ? undefined : Number(left) };
  }

  /** A digest, since a list's URL takes ten times the memory, and each group has one or two. */
  #listKey(request: Request): string {
    return createHash("sha256").update(this.#url(request)).digest("base64");
  }

  #url({ path, query }: Request): string {
    const pairs = Object.entries({ "api-version": this.apiVersion, ...query });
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

  async #send(url: string, request: Sendable, signal: AbortSignal): Promise<Reply> {
    const secrets = [...(request.secrets ?? [])];
    const outcome = await this.#renewal.send(
      (refused?: AccessToken) => this.#tokens.get(signal, refused),
      async ({ token }) => {
        secrets.push(token);
        const reply = await this.#exchange(url, request, token, signal);
        if (reply.status >= 200 && reply.status < 300) return reply;
        const error = replyError(reply, request.operation, secrets, request.method !== "get");
        // Kept from the renewal, since a new token would be of the same tenant.
        if (error.cloudCode === OTHER_TENANT) return error;
        throw error;
      },
    );
    if (outcome instanceof NodeGroupsError) throw outcome;
    return outcome;
  }

  async #exchange(
    url: string,
    request: Sendable,
    token: string,
    signal: AbortSignal,
  ): Promise<Reply> {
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
      return { status: Number(status), headers, body };
    } catch (error) {
      const unparsed = unparsedReply(error);
      if (unparsed) return unparsed;
      throw transportError(error, this.#endpoint.host);
    }
  }
}

/** The SDK throws when a body is not the JSON that it claims to be. The status still counts. */
function unparsedReply(error: unknown): Reply | undefined {
  const { code, response } = error as { code?: string; response?: PipelineResponse };
  if (code !== "PARSE_ERROR" || !response) return undefined;
  return { status: response.status, headers: response.headers.toJSON(), body: response.bodyAsText };
}
