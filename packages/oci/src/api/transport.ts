import type { NodeGroupsError } from "@nodegroups/core";
import { type HttpReply, isRecord, transportError } from "@nodegroups/core/driver";
import type { HttpClient, HttpRequest } from "oci-common";
import { type SigningKey, signRequest } from "../auth/signature.js";
import { keyOf } from "../ids/ocid.js";
import { foreignReply, replyError } from "./errors.js";
import type { Network } from "./network.js";

interface Attempt {
  readonly operation: string;
  readonly network: Network;
  readonly key: SigningKey;
  readonly signal: AbortSignal;
}

/**
 * Runs one SDK operation over an HTTP client of our own. The SDK's has no time limit, and when it
 * meets a failure it prints, loses the reply's headers, and resends even a delete. So it never
 * meets one: it is handed an empty success, and the failure is thrown from here.
 */
export async function exchange<T>(
  attempt: Attempt,
  use: (httpClient: HttpClient) => Promise<T>,
): Promise<T> {
  let failure: NodeGroupsError | undefined;
  const httpClient: HttpClient = {
    send: (request) =>
      send(attempt, request).catch((error: unknown) => {
        failure = transportError(error, new URL(request.uri).host);
        return success({}, []);
      }),
  };
  const result = await use(httpClient).catch((error: unknown) => {
    throw failure ?? transportError(error, "OCI");
  });
  if (failure) throw failure;
  return result;
}

async function send(
  { operation, network, key, signal }: Attempt,
  { method, uri, headers, body }: HttpRequest,
): Promise<Response> {
  const url = new URL(uri);
  await signRequest({ method, url, headers, body }, key);
  const reply = await network(url, { method, headers: Object.fromEntries(headers), body, signal });
  const json = parse(reply.text);
  const subject = /ocid1\.[\w.-]+/.exec(url.pathname + url.search)?.[0];
  const what = subject ? `${operation} on ${subject}` : operation;
  if (reply.status < 200 || reply.status > 299) throw replyError({ what, method }, reply, json);
  if (method === "GET" ? json : isAcceptance(reply, json, subject)) {
    return success(reply.headers, json ?? {});
  }
  throw foreignReply(what, reply);
}

/** OCI answers a write with the resource, or with no body and nearly always a work request. */
function isAcceptance(reply: HttpReply, json: unknown, subject = ""): boolean {
  const { status, headers, text } = reply;
  if (isRecord(json) && keyOf(String(json.id)) === keyOf(subject)) return true;
  if (!json && text.trim() !== "") return false;
  if (headers["opc-work-request-id"]) return true;
  return !json && (status === 202 || status === 204) && "opc-request-id" in headers;
}

function parse(text: string): object | undefined {
  try {
    const json: unknown = JSON.parse(text);
    return typeof json === "object" && json !== null ? json : undefined;
  } catch {
    return undefined;
  }
}

/** As much of a `Response` as the SDK reads. */
function success(headers: HttpReply["headers"], body: object): Response {
  return { status: 200, headers: new Headers(headers), json: async () => body } as Response;
}
