import { type ErrorCode, type InstanceError, NodeGroupsError } from "@nodegroups/core";
import {
  codeForStatus,
  type HttpReply,
  isRecord,
  parseRetryAfter,
  printable,
} from "@nodegroups/core/driver";

const LONGEST_MESSAGE = 600;

// A work request has a general code, and names the cause in its message.
const NO_HOSTS = /\bOutOf(?:Host)?Capacity\b|out of (?:host )?capacity/i;
const SHORTAGE = new RegExp(`\\b(?:Limit|Quota)Exceeded\\b|${NO_HOSTS.source}`, "i");

/** By OCI's own code. The HTTP status decides the rest. */
const CODES: ReadonlyMap<string, ErrorCode> = new Map([
  ["NotAuthenticated", "permission-denied"],
  ["NotAuthorized", "permission-denied"],
  ["SignUpRequired", "permission-denied"],
  ["NotAuthorizedOrNotFound", "not-found"],
  ["RelatedResourceNotAuthorizedOrNotFound", "permission-denied"],
  ["NoEtagMatch", "conflict"],
  ["IncorrectState", "conflict"],
  ["TooManyRequests", "throttled"],
]);

const ADVICE: ReadonlyMap<number, string> = new Map([
  [401, " Check the credential, its region and this machine's clock."],
  [404, " Either it does not exist in this region, or the IAM policy gives no permission for it."],
]);

/** A reply other than 2xx. Only its code and message are kept: any other body is not OCI's. */
export function replyError(
  request: { readonly what: string; readonly method: string },
  reply: HttpReply,
  body: unknown,
): NodeGroupsError {
  const { status, headers, text } = reply;
  const cloudCode = field(body, "code");
  const message = field(body, "message");
  // Such a reply says nothing of what became of the request. A 401 or 429 did nothing, whoever sent it.
  const foreign =
    !cloudCode && status !== 401 && status !== 429 && (text !== "" || !headers["opc-request-id"]);
  if (foreign && status < 500) return foreignReply(request.what, reply);
  let code = foreign ? "outcome-unknown" : (CODES.get(cloudCode ?? "") ?? codeForStatus(status));
  if (status !== 429 && SHORTAGE.test(`${cloudCode} ${message}`)) code = "out-of-resources";
  // The state will pass, so a read is worth repeating.
  if (cloudCode === "IncorrectState" && request.method === "GET") code = "unavailable";
  const answer = [status, cloudCode].filter(Boolean).join(" ") + (message ? `: ${message}` : "");
  return new NodeGroupsError(
    code,
    `${request.what} failed with ${answer.replace(/\.?$/, ".")}${ADVICE.get(status) ?? ""}`,
    {
      cloudCode,
      status,
      requestId: headers["opc-request-id"],
      retryAfterMs: parseRetryAfter(headers["retry-after"]),
    },
  );
}

/** It has no status, which would pass for OCI's word on the request. */
export function foreignReply(what: string, { status }: HttpReply): NodeGroupsError {
  return new NodeGroupsError(
    "outcome-unknown",
    `No usable reply to ${what}: its ${status} is not what OCI sends. Check the endpoint, and any proxy in front of it.`,
  );
}

/** The most telling of the errors of some nodes or of a work request. */
export function launchError(errors: readonly unknown[]): InstanceError {
  const all = errors.map((error) => {
    const code = field(error, "code") ?? "Failed";
    const message = field(error, "message") ?? "OCI gave no cause.";
    return { code, message, outOfResources: SHORTAGE.test(`${code} ${message}`) };
  });
  return all.find((error) => error.outOfResources) ?? all[0] ?? launchError([{}]);
}

/** OCI does not say in which of a pool's domains the hosts ran out. */
export function stockOut({ code, message }: InstanceError): "some" | undefined {
  return NO_HOSTS.test(`${code} ${message}`) ? "some" : undefined;
}

/** It has no status, so that nobody takes it for the answer about a pool. */
export function tokenRefused(peer: string, status: number, advice: string): NodeGroupsError {
  return status >= 500 || status === 429
    ? new NodeGroupsError("unavailable", `${peer} answered ${status}.`)
    : new NodeGroupsError("permission-denied", `${peer} answered ${status}. ${advice}`);
}

export function isDenied(error: NodeGroupsError): boolean {
  return error.code === "not-found" || error.code === "permission-denied";
}

function field(body: unknown, name: string): string | undefined {
  const value = isRecord(body) ? body[name] : undefined;
  if (typeof value !== "string" || value === "") return undefined;
  return printable(value.slice(0, LONGEST_MESSAGE));
}
