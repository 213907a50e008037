import type { IncomingMessage } from "node:http";
import { NodeGroupsError } from "@nodegroups/core";
import {
  codeForStatus,
  endsWithin,
  parseRetryAfter,
  readError,
  withTimeLimit,
} from "@nodegroups/core/driver";

export const SERVICE = "Azure Scheduled Events";
/** A network that bars the address may drop packets rather than refuse them. */
const CONNECT_LIMIT_MS = 3000;
const LARGEST_REPLY = 1024 * 1024;

export interface Exchange {
  readonly limitMs: number;
  readonly signal?: AbortSignal | undefined;
  /** Makes it a POST. */
  readonly body?: unknown;
}

/**
 * One request, and the text of its reply. `node:http` follows no redirect, and a connection of our
 * own takes no proxy from the environment or from the global agent.
 */
export function send(url: URL, { limitMs, signal, body }: Exchange): Promise<string> {
  const expired = (): Error => unreachable(url, `no reply within ${limitMs / 1000} s`);
  return withTimeLimit(signal, limitMs, (limited) => exchange(url, body, limited), expired);
}

async function exchange(url: URL, body: unknown, signal: AbortSignal): Promise<string> {
  const http = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  signal.throwIfAborted();
  const request = http.request(url, {
    method: body === undefined ? "GET" : "POST",
    headers: { Metadata: "true", ...(body ? { "Content-Type": "application/json" } : {}) },
    agent: new http.Agent(),
    signal,
  });
  const connected = new Promise((resolve) => {
    request.on("socket", (socket) => socket.once("connect", resolve));
  });

  try {
    const answered = new Promise<IncomingMessage>((resolve, reject) => {
      request.on("response", resolve).on("error", reject).end(JSON.stringify(body));
    });
    if (!(await endsWithin(Promise.race([connected, answered]), CONNECT_LIMIT_MS))) {
      throw unreachable(url, `no connection within ${CONNECT_LIMIT_MS / 1000} s`);
    }
    const response = await answered;
    const status = response.statusCode ?? 0;
    if (status < 200 || status > 299) throw refusal(status, response.headers["retry-after"]);
    let text = "";
    for await (const chunk of response.setEncoding("utf8")) {
      text += chunk;
      if (text.length > LARGEST_REPLY) {
        throw new NodeGroupsError("unavailable", `${SERVICE} sent a reply of over 1 MiB.`);
      }
    }
    return text;
  } catch (error) {
    if (error instanceof NodeGroupsError) throw error;
    throw unreachable(url, (error as NodeJS.ErrnoException).code ?? "the connection failed");
  } finally {
    request.destroy();
  }
}

function unreachable(url: URL, cause: string): NodeGroupsError {
  return new NodeGroupsError(
    "unavailable",
    `Could not reach ${SERVICE} at ${url.host} (${cause}). It answers only on an Azure VM. ` +
      "Where pods cannot reach it, as on OpenShift, run the pod with hostNetwork: true.",
  );
}

function refusal(status: number, retryAfter: string | undefined): NodeGroupsError {
  const redirect = status >= 300 && status < 400;
  // 410 means that the service is being updated.
  const code = redirect || status === 410 ? "unavailable" : codeForStatus(status);
  const hint = redirect
    ? " Redirects are not followed."
    : status === 400 || status === 404
      ? " The endpoint must be the whole URL, with its path and api-version."
      : status === 403
        ? " If pods are barred from it, run the pod with hostNetwork: true."
        : "";
  const details = { status, retryAfterMs: parseRetryAfter(retryAfter) };
  const message = `${SERVICE} answered HTTP ${status}.${hint}`;
  return readError(new NodeGroupsError(code, message, details), SERVICE);
}
