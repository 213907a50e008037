import { NodeGroupsError } from "@nodegroups/core";
import { transportError } from "@nodegroups/core/driver";
import type { HttpClient, HttpRequest } from "oci-common";
import { type SigningKey, signRequest } from "../auth/signature.js";
import { replyError } from "./errors.js";

/**
 * Runs one SDK operation over an HTTP client of our own. The SDK's has no time limit, and when it
 * meets a failure it prints, loses the reply's headers, and resends even a delete. So it never
 * meets one: it is handed an empty success, and the failure is thrown from here.
 */
export async function exchange<T>(
  operation: string,
  key: SigningKey,
  signal: AbortSignal,
  use: (httpClient: HttpClient) => Promise<T>,
): Promise<T> {
  let failure: NodeGroupsError | undefined;
  const httpClient: HttpClient = {
    send: (request) =>
      send(operation, request, key, signal).catch((error: unknown) => {
        failure = transportError(error, new URL(request.uri).host);
        return reply(new Headers(), "[]");
      }),
  };
  const result = await use(httpClient).catch((error: unknown) => {
    throw failure ?? transportError(error, "OCI");
  });
  if (failure) throw failure;
  return result;
}

async function send(
  operation: string,
  { method, uri, headers, body }: HttpRequest,
  key: SigningKey,
  signal: AbortSignal,
): Promise<Response> {
  const url = new URL(uri);
  await signRequest({ method, url, headers, body }, key);
  const response = await fetch(url, { method, headers, body, signal, redirect: "manual" });
  if (response.ok) return reply(response.headers, await response.text());
  const subject = /ocid1\.[\w.-]+/.exec(url.pathname + url.search)?.[0];
  const error = await response.json().catch(() => undefined);
  const what = subject ? `${operation} on ${subject}` : operation;
  throw replyError({ what, method }, response, error);
}

/** As much of a `Response` as the SDK reads. */
function reply(headers: Headers, text: string): Response {
  const json = async (): Promise<unknown> => {
    const body: unknown = JSON.parse(text);
    if (typeof body === "object" && body !== null) return body;
    throw new NodeGroupsError("outcome-unknown", "No usable reply from OCI (an empty body).");
  };
  return { status: 200, headers, json } as Response;
}
