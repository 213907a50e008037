import type { NodeGroupsError, TerminationEvent } from "@nodegroups/core";
import { backOffMs } from "@nodegroups/core/driver";

const USUAL_MS = 300_000;
const NEAR_MS = 30_000;
const AFTER_FAILURE_MS = 5000;
const LONGEST_RETRY_AFTER_MS = 3_600_000;

/** When to ask again. Each node asks for itself, and they all share the tenancy's rate limit. */
export class Pace {
  #events: readonly TerminationEvent[] = [];
  #failures = 0;
  #retryAfterMs = 0;

  succeeded(events: readonly TerminationEvent[]): void {
    this.#events = events;
    this.#failures = 0;
    this.#retryAfterMs = 0;
  }

  failed({ retryAfterMs = 0 }: NodeGroupsError): void {
    this.#failures++;
    this.#retryAfterMs = Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS);
  }

  nextMs(leadTimeMs: number): number {
    // From two polls ahead, so that a drain never starts on a time that has since been moved.
    const horizon = Date.now() + leadTimeMs + 2 * USUAL_MS;
    const near = this.#events.some(
      ({ notBefore }) => !notBefore || Date.parse(notBefore) < horizon,
    );
    const mostMs = near ? NEAR_MS : USUAL_MS;
    if (this.#failures === 0) return mostMs * (0.9 + Math.random() / 5);
    return this.#retryAfterMs + backOffMs(this.#failures, { firstMs: AFTER_FAILURE_MS, mostMs });
  }
}
