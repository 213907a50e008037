import http, { type IncomingMessage } from "node:http";
import https, { type RequestOptions } from "node:https";
import { NodeGroupsError } from "@nodegroups/core";
import { abortable, quote } from "@nodegroups/core/internal";
import type { Cluster } from "./cluster.js";

/** Short enough to follow a rotated token, long enough to run a credential plugin rarely. */
const CREDENTIALS_TTL_MS = 60_000;

// Idle sockets do not keep the process alive, and are never shared between certificates.
const POOL = { keepAlive: true, timeout: 30_000 };
const agents = { http: new http.Agent(POOL), https: new https.Agent(POOL) };

export interface Outgoing {
  readonly method: string;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly payload: string | undefined;
  readonly signal: AbortSignal;
}

/**
 * Sends requests with a KubeConfig's credentials. The generated client is not used because it
 * opens a connection for each request, has no time limits and takes long to load.
 */
export class Transport {
  /** What messages call the server. */
  readonly peer: string;
  readonly #cluster: Cluster;
  readonly #server: URL;
  readonly #proxied: boolean;
  #credentials: { readonly options: Promise<RequestOptions>; readonly expires: number } | undefined;

  constructor(cluster: Cluster) {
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
    this.#cluster = cluster;
    this.#server = new URL(current.server);
    this.#proxied = Boolean(current.proxyUrl);
    this.peer = `the Kubernetes API server at ${this.#server.host}`;
  }

  async send(outgoing: Outgoing): Promise<IncomingMessage> {
    const { method, path, headers, payload, signal } = outgoing;
    const credentials = await this.#signIn(signal);
    const secure = this.#server.protocol === "https:";
    const pooled = secure ? agents.https : agents.http;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = {
        ...credentials,
        agent: this.#proxied ? credentials.agent : pooled,
        method,
        path: this.#server.pathname.replace(/\/+$/, "") + path,
        headers: { ...credentials.headers, ...headers },
        signal,
      };
      const attempt = (): void => {
        let answered = false;
        const request = (secure ? https : http).request(this.#server, options, (reply) => {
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
    if (response.statusCode === 401) this.#credentials = undefined;
    return response;
  }

  async #signIn(signal: AbortSignal): Promise<RequestOptions> {
    signal.throwIfAborted();
    if (!this.#credentials || this.#credentials.expires < Date.now()) {
      this.#credentials = { options: this.#load(), expires: Date.now() + CREDENTIALS_TTL_MS };
    }
    // A credential plugin can hang, and takes no signal.
    return abortable(this.#credentials.options, signal);
  }

  async #load(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    try {
      await this.#cluster.applyToHTTPSOptions(options);
      return options;
    } catch (error) {
      this.#credentials = undefined;
      throw credentialsError(error);
    }
  }
}

/** Never quotes the error's message, which can hold a credential plugin's output. */
function credentialsError(error: unknown): NodeGroupsError {
  if (error instanceof NodeGroupsError) return error;
  const { code, path, message } = Object(error) as NodeJS.ErrnoException;
  let cause = "its credential plugin or provider failed. Check that kubectl can sign in with it";
  if (code && path) cause = `${quote(path)} cannot be opened (${code})`;
  if (message?.startsWith("HTTP protocol is not allowed")) {
    cause = "an http:// server needs insecure-skip-tls-verify: true";
  }
  return new NodeGroupsError("invalid-config", `Cannot sign in with the kubeconfig: ${cause}.`);
}
