import type { IncomingMessage } from "node:http";
import { type ErrorCode, NodeGroupsError } from "@nodegroups/core";
import { codeForStatus, parseRetryAfter } from "@nodegroups/core/driver";
import { isRecord, LARGEST_REPLY, readReply, replyTooLarge } from "@nodegroups/core/internal";
import type { Status } from "./objects.js";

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

interface WatchLine {
  readonly type: WatchEvent<unknown>["type"] | "BOOKMARK" | "ERROR";
  readonly object: { readonly metadata?: { readonly resourceVersion?: string } };
}

export async function parseReply(response: IncomingMessage, peer: string): Promise<Reply> {
  return {
    status: response.statusCode ?? 0,
    body: parseObject(await readReply(response, peer)),
    retryAfterMs: parseRetryAfter(response.headers["retry-after"]),
  };
}

/** The events of a watch. The size limit is for each of them. */
export async function* parseWatch(
  response: IncomingMessage,
  peer: string,
): AsyncIterable<WatchLine> {
  let rest = "";
  for await (const chunk of response.setEncoding("utf8") as AsyncIterable<string>) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    if (rest.length > LARGEST_REPLY) throw replyTooLarge(peer);
    for (const line of lines.filter((each) => each.trim())) {
      const event = parseObject(line);
      if (event?.type !== "ERROR" && !isApiObject(event?.object)) throw notAWatch(peer);
      yield event as unknown as WatchLine;
    }
  }
  if (rest.trim()) throw notAWatch(peer);
}

/** The Status in a watch's ERROR event, as the reply that it stands for. */
export function watchFailure(body: unknown): Reply {
  const { code, details } = isRecord(body) ? body : {};
  const seconds = isRecord(details) ? details.retryAfterSeconds : undefined;
  return {
    status: typeof code === "number" && code >= 400 ? code : 500,
    body,
    retryAfterMs: typeof seconds === "number" ? seconds * 1000 : undefined,
  };
}

function notAWatch(peer: string): NodeGroupsError {
  return new NodeGroupsError("unavailable", `A watch of ${peer} sent something that is no event.`);
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Whether it is an object, a list or a Status, rather than a proxy's or a sign-in page's words. */
export function isApiObject(body: unknown): body is Record<string, unknown> {
  return isRecord(body) && (isRecord(body.metadata) || body.kind === "Status");
}

export function isSuccess({ status, body }: Reply): boolean {
  return status < 300 && isApiObject(body) && body.status !== "Failure";
}

/** The error for a reply that is not a success. */
export function refusal(method: string, path: string, reply: Reply, peer: string): NodeGroupsError {
  const { status, body, retryAfterMs } = reply;
  const { message, reason } = (body ?? {}) as Status;
  const said = typeof message === "string" ? `: ${message.slice(0, 500).replace(/\.$/, "")}` : "";
  // Only the API server can say that something was done, or that an object does not exist.
  const foreign = status < 400 || (status === 404 && !isApiObject(body) && reason !== "NotFound");
  let code: ErrorCode = codeForStatus(status);
  let hint = status === 401 ? " Renew the kubeconfig's credentials." : "";
  if (foreign) {
    code = status === 404 ? "unsupported" : "outcome-unknown";
    hint = " That is not an API server's reply. Check the address, and any proxy in front of it.";
  }
  return new NodeGroupsError(
    code === "outcome-unknown" && method === "GET" ? "unavailable" : code,
    `${method} ${path} got ${status} from ${peer}${said}.${hint}`,
    { status, retryAfterMs, cloudCode: typeof reason === "string" ? reason : undefined },
  );
}
