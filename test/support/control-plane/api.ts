import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { text } from "node:stream/consumers";

/** Plain access to the API server for tests. It shares no code with the product's client. */
export class Api {
  readonly #agent: Agent;
  readonly server: string;
  readonly token: string;

  constructor(server: string, ca: string, token: string) {
    this.server = server;
    this.token = token;
    this.#agent = new Agent({ ca, keepAlive: true, maxSockets: 12 });
  }

  open(method: string, path: string, body?: unknown): Promise<IncomingMessage> {
    const payload = body === undefined ? "" : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${this.token}`,
      "content-type": method === "PATCH" ? "application/merge-patch+json" : "application/json",
      "content-length": Buffer.byteLength(payload),
    };
    return new Promise((resolve, reject) => {
      request(this.server + path, { method, headers, agent: this.#agent }, resolve)
        .on("error", reject)
        .end(payload);
    });
  }

  /** The parsed reply. Throws an error with `status` unless it is a success. */
  async request(method: string, path: string, body?: unknown): Promise<any> {
    const response = await this.open(method, path, body);
    const reply = await text(response);
    const status = response.statusCode!;
    if (status >= 300) {
      throw Object.assign(new Error(`${method} ${path}: ${status} ${reply}`), { status });
    }
    return response.headers["content-type"]?.includes("json") ? JSON.parse(reply) : reply;
  }

  /** Undefined if there is no such object. */
  get(path: string): Promise<any> {
    return this.request("GET", path).catch((error) => {
      if (error.status !== 404) throw error;
    });
  }

  post(path: string, body: unknown): Promise<any> {
    return this.request("POST", path, body);
  }

  /** A JSON merge patch. */
  patch(path: string, body: unknown): Promise<any> {
    return this.request("PATCH", path, body);
  }

  delete(path: string, options?: unknown): Promise<any> {
    return this.request("DELETE", path, options);
  }

  close(): void {
    this.#agent.destroy();
  }
}
