import type { PacedTerminationSource, TerminationSource } from "@nodegroups/core";
import { hasMethods } from "@nodegroups/core/internal";
import type { TerminationOptions } from "./types.js";

const TICK_MS = 1000;
/** However long the source asks us to wait, a Preempt gives only 30 s. */
const LONGEST_RETRY_AFTER_MS = 5000;

/** Whether it gives notice of days, and so sets its own time between polls. */
export function isPaced(source: TerminationSource): source is PacedTerminationSource {
  return hasMethods(source, "nextPollMs");
}

/** How often the handler looks at what is due, and whether to poll. */
export function tickMs({ source, pollIntervalMs = TICK_MS }: TerminationOptions): number {
  return isPaced(source) ? Math.min(pollIntervalMs, TICK_MS) : pollIntervalMs;
}

/** How long after a poll the next may start. */
export function pauseMs(
  { source, pollIntervalMs = Infinity }: TerminationOptions,
  leadTimeMs: number,
  retryAfterMs = 0,
): number {
  if (!isPaced(source)) return Math.min(retryAfterMs, LONGEST_RETRY_AFTER_MS);
  return Math.min(source.nextPollMs(leadTimeMs) || 0, Math.max(pollIntervalMs, retryAfterMs));
}
