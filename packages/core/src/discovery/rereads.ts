import type { DriverGroup } from "../contract/driver.js";

/** How long members are trusted when nothing suggests that they changed. */
const TRUSTED_MS = 5 * 60_000;
/** Above 1, so that a backlog shrinks. */
const CATCH_UP = 1.5;

interface Quiet {
  readonly readAt: number;
  readonly state: { readonly definition: Pick<DriverGroup, "rereadMs"> };
}

/**
 * The quiet groups to reread now. Groups that were read together fall due together, so a refresh
 * takes only its share for the time since the last one, oldest first, which spreads them out. A
 * driver that asks for an earlier read has paced it itself.
 */
export function overdue<G extends Quiet>(
  groups: readonly G[],
  now: number,
  lastRefreshAt: number,
): readonly G[] {
  const isAskedFor = ({ readAt, state }: G): boolean =>
    now - readAt >= (state.definition.rereadMs ?? Number.POSITIVE_INFINITY);
  const share = (groups.length * CATCH_UP * (now - lastRefreshAt)) / TRUSTED_MS;
  const oldest = groups
    .filter((group) => now - group.readAt > TRUSTED_MS && !isAskedFor(group))
    .sort((a, b) => a.readAt - b.readAt)
    .slice(0, Math.max(1, Math.ceil(share)));
  return [...groups.filter(isAskedFor), ...oldest];
}
