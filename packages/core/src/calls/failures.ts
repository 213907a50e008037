import { type ErrorCode, type ErrorDetails, NodeGroupsError } from "../contract/errors.js";
import { isRecord, printable } from "../parse/text.js";

/** What an HTTP status means when a cloud's own table has nothing better. */
export function codeForStatus(status: number): ErrorCode {
  if (status === 401 || status === 403) return "permission-denied";
  if (status === 404) return "not-found";
  if (status === 409 || status === 412) return "conflict";
  if (status === 429) return "throttled";
  if (status === 503) return "unavailable";
  if (status === 501) return "unsupported";
  // A gateway or a crashing server can fail after the work is done.
  if (status >= 500 || status === 408 || status < 300) return "outcome-unknown";
  return "invalid-argument";
}

/** `Retry-After` in milliseconds, from seconds or a date. */
export function parseRetryAfter(header: string | null | undefined): number | undefined {
  if (!header?.trim()) return undefined;
  const seconds = Number(header);
  const ms = Number.isNaN(seconds) ? Date.parse(header) - Date.now() : seconds * 1000;
  return Number.isFinite(ms) ? Math.max(0, ms) : undefined;
}

const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|SIGNATURE/;

function systemCode(error: unknown, depth = 0): string | undefined {
  if (!isRecord(error) || depth > 4) return undefined;
  const own = typeof error.code === "string" && /^\w{1,60}$/.test(error.code);
  return systemCode(error.cause, depth + 1) ?? (own ? String(error.code) : undefined);
}

/**
 * A request to `peer` that got no usable reply. Only the error's code or class is kept,
 * since the messages of SDKs and parsers quote headers and bodies.
 */
export function transportError(error: unknown, peer: string): NodeGroupsError {
  if (error instanceof NodeGroupsError) return error;
  const cause = systemCode(error) ?? (error instanceof Error ? error.name : "unknown error");
  return NEVER_SENT.test(cause)
    ? new NodeGroupsError(
        "unavailable",
        `Could not connect to ${peer} (${cause}). Check the endpoint and the network.`,
      )
    : new NodeGroupsError("outcome-unknown", `No usable reply from ${peer} (${cause}).`);
}

/** The error as it concerns a read, which has no outcome to doubt. */
export function readError(error: unknown, peer: string): NodeGroupsError {
  const ours = transportError(error, peer);
  return ours.code === "outcome-unknown" ? amend(ours, { code: "unavailable" }) : ours;
}

export function amend(
  error: NodeGroupsError,
  changes: ErrorDetails & { readonly code?: ErrorCode; readonly message?: string },
): NodeGroupsError {
  const { code = error.code, message = error.message } = changes;
  return new NodeGroupsError(code, message, { ...error, ...changes });
}

export function hasCode(error: unknown, ...codes: readonly ErrorCode[]): error is NodeGroupsError {
  return error instanceof NodeGroupsError && codes.includes(error.code);
}

/** A cloud failure, as opposed to a cancellation, which must go on up. */
export function cloudFailure(error: unknown): NodeGroupsError {
  if (error instanceof NodeGroupsError) return error;
  throw error;
}

/** A user's callback or wrapper may throw anything. */
export function messageOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}
