/** How long members are trusted when nothing suggests that they changed. */
const TRUSTED_MS = 5 * 60_000;
/** Above 1, so that a backlog shrinks. */
const CATCH_UP = 1.5;

/**
 * The quiet groups to reread now, oldest first. Groups that were read together fall due together,
 * so a refresh takes only its share for the time since the last one, which spreads them out.
 */
export function overdue<G extends { readonly readAt: number }>(
  groups: readonly G[],
  now: number,
  lastRefreshAt: number,
): readonly G[] {
  const share = (groups.length * CATCH_UP * (now - lastRefreshAt)) / TRUSTED_MS;
  return groups
    .filter(({ readAt }) => now - readAt > TRUSTED_MS)
    .sort((a, b) => a.readAt - b.readAt)
    .slice(0, Math.max(1, Math.ceil(share)));
}
