import { printable } from "./printable.js";

/** Named for the caller's next move. The list may grow. */
export type ErrorCode =
  | "invalid-config"
  | "invalid-argument"
  | "not-ready"
  | "out-of-bounds"
  | "not-a-member"
  | "read-only"
  | "unsupported"
  | "not-found"
  | "out-of-resources"
  | "throttled"
  | "permission-denied"
  | "conflict"
  | "unavailable"
  | "outcome-unknown";

export interface ErrorDetails {
  /** The cloud's own code, such as `OperationNotAllowed`. */
  readonly cloudCode?: string | undefined;
  readonly requestId?: string | undefined;
  /** The HTTP status of the cloud's reply. */
  readonly status?: number | undefined;
  readonly retryAfterMs?: number | undefined;
  /** The figures of an exceeded quota, where the cloud gives them. */
  readonly quota?:
    | { readonly limit: number; readonly usage: number; readonly required?: number }
    | undefined;
  /** The providerIDs that went before a batch failed. */
  readonly deleted?: readonly string[] | undefined;
}

const BRAND = Symbol.for("nodegroups.error");

/** It has no `cause`, because the errors of SDKs hold requests and so credentials. */
export class NodeGroupsError extends Error implements ErrorDetails {
  readonly code: ErrorCode;
  declare readonly cloudCode?: ErrorDetails["cloudCode"];
  declare readonly requestId?: ErrorDetails["requestId"];
  declare readonly status?: ErrorDetails["status"];
  declare readonly retryAfterMs?: ErrorDetails["retryAfterMs"];
  declare readonly quota?: ErrorDetails["quota"];
  declare readonly deleted?: ErrorDetails["deleted"];

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(printable(message));
    this.code = code;
    const { cloudCode, requestId, status, retryAfterMs, quota, deleted } = details;
    const known = Object.entries({ cloudCode, requestId, status, retryAfterMs, quota, deleted });
    Object.assign(this, Object.fromEntries(known.filter(([, value]) => value !== undefined)));
  }

  /** `instanceof` holds even when the package is installed twice. */
  static override [Symbol.hasInstance](value: unknown): value is NodeGroupsError {
    return typeof value === "object" && value !== null && BRAND in value;
  }
}

Object.defineProperties(NodeGroupsError.prototype, {
  name: { value: "NodeGroupsError", writable: true, configurable: true },
  [BRAND]: { value: true },
});

export function invalidConfig(message: string): NodeGroupsError {
  return new NodeGroupsError("invalid-config", message);
}
