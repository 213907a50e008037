import { type ErrorCode, type InstanceError, NodeGroupsError } from "@nodegroups/core";
import { codeForStatus, hasCode, parseRetryAfter, printable } from "@nodegroups/core/driver";
import { at, listAt, textAt } from "../model/json.js";

interface Fault {
  readonly code: string;
  readonly message: string;
}

interface Meaning {
  readonly code: RegExp;
  readonly message?: RegExp;
  readonly means: ErrorCode;
}

/** The 401 of a subscription in another tenant. */
export const OTHER_TENANT = "InvalidAuthenticationTokenTenant";

const GROUP_IS_FULL = /exceeds the total limit of|availability ?set\b.*\b(full|limit)\b/i;

/** The first that fits wins. `OperationNotAllowed` alone says nothing, so the message decides. */
const MEANINGS: readonly Meaning[] = [
  { code: /^TooManyRequests$/i, means: "throttled" },
  { code: /^(Zonal)?AllocationFailed$/i, means: "out-of-resources" },
  { code: /^Overconstrained(Zonal)?AllocationRequest$/i, means: "out-of-resources" },
  { code: /^(SubnetIsFull|InsufficientSubnetSize)$/i, means: "out-of-resources" },
  { code: /PublicIPCountLimit\w*(Reached|Exceeded)/i, means: "out-of-resources" },
  { code: /^(QuotaExceeded|SkuNotAvailable)$/i, means: "out-of-resources" },
  { code: /^OperationNotAllowed$/i, message: /\bquota\b/i, means: "out-of-resources" },
  { code: /^OperationNotAllowed$/i, message: GROUP_IS_FULL, means: "out-of-resources" },
  { code: /^(RetryableErrorDueToAnotherOperation|OperationPreempted)$/i, means: "conflict" },
  { code: /^NicReservedForAnotherVm$/i, means: "conflict" },
  { code: /^ScopeLocked$|AuthorizationFailed$/i, means: "permission-denied" },
  { code: /^InvalidParameter$/i, message: /not an active/i, means: "not-found" },
];

const LONGEST_MESSAGE = 1000;
const DEEPEST_DETAIL = 4;

/** The error and those nested in it. A throttled reply may lack the `error` wrapper. */
function faultsOf(body: unknown, depth = 0): Fault[] {
  const error = at(body, "error") ?? body;
  const code = textAt(error, "code");
  const own = code ? [{ code, message: textAt(error, "message") ?? "" }] : [];
  const details = depth < DEEPEST_DETAIL ? listAt(error, "details").slice(0, 100) : [];
  return [...own, ...details.flatMap((detail) => faultsOf(detail, depth + 1))];
}

function explain(body: unknown): { fault: Fault | undefined; means?: ErrorCode } {
  const faults = faultsOf(body);
  for (const { code, message, means } of MEANINGS) {
    const fault = faults.find((f) => code.test(f.code) && (!message || message.test(f.message)));
    // The detail of a throttled reply only holds counters.
    if (fault) return { fault: means === "throttled" ? faults[0] : fault, means };
  }
  return { fault: faults[0] };
}

/** Azure's words, less what it may have echoed: our secrets, and the output of a boot script. */
function safeText(text: string, secrets: readonly string[]): string {
  const [said = ""] = text.split(/Error message:|\[std(?:out|err)\]/i, 1);
  const redacted = secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), said);
  return printable(redacted.trim().slice(0, LONGEST_MESSAGE));
}

function quotaOf(message: string): NodeGroupsError["quota"] {
  const figure = (label: string): number | undefined => {
    const digits = new RegExp(`(?:${label})\\s*:?\\s*(\\d+)`, "i").exec(message)?.[1];
    return digits === undefined ? undefined : Number(digits);
  };
  // The second wording of each is the older one.
  const limit = figure("Current Limit|Maximum allowed");
  const usage = figure("Current Usage|Current in use");
  const required = figure("Additional Required|Additional requested");
  if (limit === undefined || usage === undefined) return undefined;
  return required === undefined ? { limit, usage } : { limit, usage, required };
}

export interface Reply {
  readonly status: number;
  /** Names are in lower case. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly body: unknown;
}

const NOT_ARM =
  "is not what Azure Resource Manager sends. Check the endpoint, and any proxy in front of it.";

export function unreadable(operation: string): NodeGroupsError {
  return new NodeGroupsError("unavailable", `The reply to ${operation} ${NOT_ARM}`);
}

/** Whatever stands in between may have passed the request on before it answered by itself. */
export function foreignReply({ status }: Reply, operation: string): NodeGroupsError {
  const message = `The reply to ${operation}, with status ${status}, ${NOT_ARM}`;
  return new NodeGroupsError("outcome-unknown", message, { status });
}

/** These turn a request away, whoever says so. */
const TURNED_AWAY = [401, 407, 429];

/** A refusal. `doing` names the request. */
export function replyError(
  reply: Reply,
  doing: string,
  secrets: readonly string[],
  isWrite: boolean,
): NodeGroupsError {
  const { status, headers, body } = reply;
  const { fault, means } = explain(body);
  // Nor does somebody else's 404 show that anything is missing.
  if (!fault && (isWrite ? !TURNED_AWAY.includes(status) : status === 404)) {
    return foreignReply(reply, doing);
  }
  const code = status === 429 && means !== "conflict" ? "throttled" : means;
  const cloudCode = fault && safeText(fault.code, secrets);
  const said = fault?.message ? `: ${safeText(fault.message, secrets)}` : ".";
  return new NodeGroupsError(
    code ?? codeForStatus(status),
    `Azure answered ${doing} with ${status}${cloudCode ? ` ${cloudCode}` : ""}${said}`,
    {
      status,
      cloudCode,
      requestId: requestIdOf(headers),
      retryAfterMs: parseRetryAfter(headers["retry-after"]),
      quota: code === "out-of-resources" ? quotaOf(fault?.message ?? "") : undefined,
    },
  );
}

/** Why an operation or a VM failed. */
export function instanceError(body: unknown, secrets: readonly string[] = []): InstanceError {
  const { fault, means } = explain(body);
  return {
    code: safeText(fault?.code ?? "ProvisioningFailed", secrets),
    message: safeText(fault?.message || "Azure gave no further cause.", secrets),
    outOfResources: means === "out-of-resources",
  };
}

/** Turns the named errors of a read into no answer. */
export function unless(...codes: readonly ErrorCode[]): (error: unknown) => undefined {
  return (error) => {
    if (hasCode(error, ...codes)) return undefined;
    throw error;
  };
}

export function requestIdOf(headers: Reply["headers"]): string | undefined {
  return headers["x-ms-request-id"] ?? headers["x-ms-correlation-request-id"];
}
