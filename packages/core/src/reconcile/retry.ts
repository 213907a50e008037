// The retry policy: whether a request is tried again after a setback, and when.
import type { NodeGroupsError } from "../contract/errors.js";
import type { Clock } from "../gate/state.js";
import { isOverdue } from "./plan.js";
import type { Request, Retry } from "./state.js";
import type { Write } from "./steps.js";

/** Tries that a refusal gets when nothing says how long it will last. */
const FEW_TRIES = 5;

export interface Setback {
  readonly error: NodeGroupsError;
  /**
   * - `read`: the journal or the group could not be read.
   * - `write`: the write was refused, or had no clear answer.
   * - `busy`: the cloud turned it down only for being at work on the group.
   * - `race`: the group moved between the write's read and its arrival, so it did nothing.
   * - `lost-size`: a size had no clear answer, and can be sent again as it was.
   */
  readonly kind: "read" | "write" | "busy" | "race" | "lost-size";
}

export interface RetryContext {
  readonly clock: Clock;
  readonly requestTimeoutMs: number;
  /** Writes of ours may not show in reads yet. */
  readonly recentWrites: boolean;
  backOffMs(tries: number, mostMs: number): number;
}

/** Undefined if the request is to fail with the error. */
export function nextRetry(
  request: Request,
  setback: Setback,
  write: Write | undefined,
  context: RetryContext,
): Retry | undefined {
  const { error, kind } = setback;
  const { clock } = context;
  const { now, settleMs } = clock;
  // Only a lowering is sent before its request is admitted. If it may go later, the request goes
  // on at once without it, and a refresh sends it.
  if (
    write &&
    !request.admitted &&
    (kind === "busy" || kind === "race" || error.code === "throttled")
  ) {
    return { error, tries: 0, since: now, at: now };
  }
  const earlier = request.retry?.error.code === error.code ? request.retry : undefined;
  const tries = (earlier?.tries ?? 0) + 1;
  // Each size with no reply uses up the cloud's allowance of writes, and holds others.
  const mostMs = settleMs / (error.code === "outcome-unknown" ? 4 : 20);
  const pauseMs =
    kind === "race" && !request.retry ? 0 : error.retryAfterMs || context.backOffMs(tries, mostMs);
  const retry = { error, tries, since: earlier?.since ?? now, at: now + pauseMs };
  const inTime = pauseMs === 0 || !isOverdue(request, clock);
  return inTime && mayPass(request, setback, retry, context) ? retry : undefined;
}

function mayPass(
  request: Request,
  { error, kind }: Setback,
  { tries, since, at }: Retry,
  { clock, requestTimeoutMs, recentWrites }: RetryContext,
): boolean {
  const { code, status } = error;
  const { deferred } = request;
  const persistent = request.kind === "delete" && request.persistent;
  if (code === "throttled") {
    if (deferred) return persistent || at <= Math.max(request.deadline, since + requestTimeoutMs);
    // A read has had its own retries.
    const hopeful = !!error.retryAfterMs || (kind !== "read" && tries <= FEW_TRIES);
    return hopeful && at - since <= requestTimeoutMs;
  }
  if (kind === "busy") return true;
  // Our own writes explain a stale ETag until reads show them.
  if (kind === "race") return status !== 412 || deferred || recentWrites || tries < FEW_TRIES;
  if (code === "outcome-unknown") return persistent || (deferred && kind === "lost-size");
  if (!deferred) return false;
  if (code === "unavailable" || (code === "permission-denied" && kind === "read")) return true;
  // The VM may be going already, in a way that reads do not show yet.
  const mayLag = clock.now - request.askedAt < clock.settleMs;
  const refused = status !== undefined && (code === "conflict" || code === "not-found");
  return persistent && kind === "write" && refused && mayLag;
}
