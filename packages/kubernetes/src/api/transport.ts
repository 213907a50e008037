import http, { type IncomingMessage } from "node:http";
import https, { type RequestOptions } from "node:https";
import { type CallOptions, NodeGroupsError } from "@nodegroups/core";
import {
  type ProxyEnv,
  parseProxy,
  proxyAgent,
  proxyFor,
  Renewal,
  trusting,
  withTimeLimit,
} from "@nodegroups/core/internal";
import { Credentials, type LoadedCluster, type SignedIn } from "./credentials.js";
import { parseReply, refusal } from "./replies.js";

// Idle sockets do not keep the process alive, and are never shared between certificates.
const POOL = { keepAlive: true, timeout: 30_000 };
const agents = { http: new http.Agent(POOL), https: new https.Agent(POOL) };

export interface Outgoing extends CallOptions {
  readonly method: string;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly payload: string | undefined;
  /** For the request and the reading of its reply. */
  readonly timeoutMs: number;
}

/**
 * Sends requests with a KubeConfig's credentials. The generated client is not used because it
 * opens a connection for each request, has no time limits and ignores the proxy variables.
 */
export class Transport {
  /** What messages call the server. */
  readonly peer: string;
  readonly credentials: Credentials;
  readonly env: ProxyEnv;
  readonly #renewal = new Renewal();
  readonly #server: URL;
  readonly #proxy: URL | undefined;

  constructor(cluster: LoadedCluster) {
    if (typeof cluster?.applyToHTTPSOptions !== "function") {
      throw new NodeGroupsError(
        "invalid-argument",
        "The cluster must be a KubeConfig of @kubernetes/client-node 1.x or 2.x.",
      );
    }
    const current = cluster.getCurrentCluster();
    if (!current || !/^https?:/.test(current.server) || !URL.canParse(current.server)) {
      throw new NodeGroupsError(
        "invalid-config",
        "The kubeconfig has no current cluster with an http(s) server. Load one and set its context.",
      );
    }
    this.credentials = new Credentials(cluster);
    this.env = cluster.host?.env ?? process.env;
    this.#server = new URL(current.server);
    this.#proxy = current.proxyUrl
      ? parseProxy(current.proxyUrl, "The kubeconfig's proxy-url")
      : proxyFor(this.#server, this.env);
    this.peer = `the Kubernetes API server at ${this.#server.host}`;
  }

  /** `read` gets every reply but a 401, which is thrown. */
  exchange<T>(outgoing: Outgoing, read: (response: IncomingMessage) => Promise<T>): Promise<T> {
    const { method, path, signal, timeoutMs } = outgoing;
    const signIn = (refused?: SignedIn): Promise<SignedIn> => {
      refused?.forget();
      return this.credentials.signIn(outgoing);
    };
    return this.#renewal.send(signIn, ({ options }) =>
      withTimeLimit(signal, timeoutMs, async (limited) => {
        const response = await this.#send({ ...outgoing, signal: limited }, options);
        if (response.statusCode !== 401) return read(response);
        const reply = await parseReply(response, this.peer);
        throw refusal(method, path.replace(/\?.*/, ""), reply, this.peer);
      }),
    );
  }

  async #send(outgoing: Outgoing, credentials: RequestOptions): Promise<IncomingMessage> {
    const { method, path, headers, payload, signal } = outgoing;
    const scheme = this.#server.protocol === "https:" ? "https" : "http";
    const options = {
      ...credentials,
      ...trusting(credentials.ca),
      agent: this.#proxy ? await proxyAgent(this.#proxy, this.#server) : agents[scheme],
      method,
      path: this.#server.pathname.replace(/\/+$/, "") + path,
      headers: { ...credentials.headers, ...headers },
      signal,
    };
    return new Promise((resolve, reject) => {
      const attempt = (): void => {
        let answered = false;
        const request = { http, https }[scheme].request(this.#server, options, (reply) => {
          answered = true;
          resolve(reply);
        });
        request.on("error", (error: NodeJS.ErrnoException) => {
          // The server closed an idle connection just as we took it.
          const stale = !answered && request.reusedSocket && error.code === "ECONNRESET";
          // A patch that did land would conflict with itself, and pass for somebody else's.
          if (stale && method !== "PATCH") attempt();
          else reject(error);
        });
        request.end(payload);
      };
      attempt();
    });
  }
}
