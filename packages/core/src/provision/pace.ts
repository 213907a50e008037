import type { Attempt } from "./attempt.js";

// Azure lets an operation be polled 45 times at once, and then 15 times a minute.
const BURST = 30;
const SUSTAINED_MS = 4000;
const FASTEST_MS = 100;
const USUAL_MS = 2000;
/** Some kinds of group cost calls of a limit that the whole subscription shares. */
const FOR_EACH_GROUP_MS = 200;

/** The pause between refreshes. It is short, since each fallback waits for one. */
export function pauseMs(attempts: readonly Attempt[]): number {
  const watched = attempts.filter(({ coming, failedVms }) => coming + failedVms > 0);
  const groups = new Set(watched.map(({ group }) => group)).size;
  const mostMs = Math.min(Math.max(USUAL_MS, groups * FOR_EACH_GROUP_MS), SUSTAINED_MS);
  const pauses = watched.map(({ startedAt, polls }) => {
    const ageMs = performance.now() - startedAt;
    return polls < BURST + ageMs / SUSTAINED_MS ? Math.min(ageMs / 2, mostMs) : SUSTAINED_MS;
  });
  return Math.max(FASTEST_MS, ...pauses);
}
