import { LONGEST_TIMER_MS } from "@nodegroups/core/internal";

/** After a write, most failures show within a second or two. */
const SHORTEST_PAUSE_MS = 500;
/** Half of the autoscaler's loop, so that its next loop sees a failed scale-up. */
const MOVING_PAUSE_MS = 5000;
/** The autoscaler has given up by then, so a VM that is stuck costs no more quota. */
const STUCK_MS = 20 * 60_000;
const STANDBY_SLOWDOWN = 4;
const LONGEST_BACK_OFF_MS = 300_000;

export interface Situation {
  readonly intervalMs: number;
  /** Since the start, the last write, or a group began to move. */
  readonly quietMs: number;
  /** A group that can be read is growing or shrinking. */
  readonly moving: boolean;
  /** Nothing has been listed yet, or the latest write has not been read back. */
  readonly waiting: boolean;
  /** It is ready, and no autoscaler is calling. */
  readonly standby?: boolean;
  /** How long a cloud asked to be left alone. */
  readonly retryAfterMs: number;
}

/** The pause before the next refresh. While there is something to watch, it starts short and doubles. */
export function pauseMs({
  intervalMs,
  quietMs,
  moving,
  waiting,
  standby,
  retryAfterMs,
}: Situation): number {
  const backOffMs = Math.min(retryAfterMs, LONGEST_BACK_OFF_MS);
  if (standby)
    return Math.max(Math.min(intervalMs * STANDBY_SLOWDOWN, LONGEST_TIMER_MS), backOffMs);
  const doubling = Math.min(Math.max(quietMs, SHORTEST_PAUSE_MS), intervalMs);
  // One throttled scope must not hide a failed scale-up in another.
  if (moving && quietMs < STUCK_MS) return Math.min(doubling, MOVING_PAUSE_MS);
  return Math.max(waiting ? doubling : intervalMs, backOffMs);
}
