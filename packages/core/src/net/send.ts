import type { Agent, IncomingMessage } from "node:http";
import { transportError } from "../calls/failures.js";
import { agentFor, POOL } from "./agents.js";
import { type ProxyEnv, proxyFor } from "./proxy.js";
import { readChunks, readReply } from "./reply.js";
import { trusting } from "./trust.js";

export interface HttpRequest {
  readonly method: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | undefined;
  readonly signal: AbortSignal | undefined;
  /** Holds the proxy variables. */
  readonly env: ProxyEnv;
  /** The authorities to trust in place of Node's, in PEM. */
  readonly ca?: string | undefined;
  /** A client certificate and its key, in PEM. */
  readonly cert?: string | undefined;
  readonly key?: string | undefined;
  /** What messages call the server. Default: its host. */
  readonly peer?: string | undefined;
}

export interface HttpReply {
  readonly status: number;
  /** By name in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly text: string;
}

const direct: Record<string, Agent> = {};

/**
 * One request, through the proxy that the variables choose, and its whole reply within the size
 * limit. It follows no redirect. It rejects as `transportError` does, even when it is cancelled.
 */
export async function sendRequest(url: URL, request: HttpRequest): Promise<HttpReply> {
  const { method, headers, body, signal, env, ca, cert, key, peer = url.host } = request;
  const http = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  direct[url.protocol] ??= new http.Agent(POOL);
  try {
    const agent = (await agentFor(url, env)) ?? direct[url.protocol];
    const options = {
      method,
      headers: { "accept-encoding": "gzip", ...headers },
      agent,
      signal,
      ...trusting(ca),
      cert,
      key,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      http.request(url, options, resolve).on("error", reject).end(body);
    });
    const entries = Object.entries(response.headers).map(([name, value]) => [name, String(value)]);
    const text = await readReply(response, peer);
    return { status: response.statusCode ?? 0, headers: Object.fromEntries(entries), text };
  } catch (error) {
    throw transportError(error, peer);
  }
}

/**
 * As `sendRequest`, but through the global `fetch` unless a proxy or a certificate is named, so that
 * a dispatcher that the program has set still applies.
 */
export async function fetchRequest(url: URL, request: HttpRequest): Promise<HttpReply> {
  const { method, body, signal, env, ca, cert, peer = url.host } = request;
  if (ca || cert || proxyFor(url, env)) return sendRequest(url, request);
  try {
    const headers = new Headers(request.headers);
    const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
    const text = response.body ? await readChunks(response.body, peer) : "";
    return { status: response.status, headers: Object.fromEntries(response.headers), text };
  } catch (error) {
    throw transportError(error, peer);
  }
}
