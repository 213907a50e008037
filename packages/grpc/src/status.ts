import type { Instance } from "@nodegroups/core";
import { type ScopeState, tallyOf } from "@nodegroups/core/internal";
import type { Ceilings } from "./headroom/ceilings.js";
import type { ServedGroup } from "./state/roster.js";
import type { GroupStatus, ServerStatus } from "./status-types.js";

export function scopeStatus({
  cloud,
  scope,
  readAt,
  problems,
}: ScopeState): ServerStatus["scopes"][number] {
  return {
    cloud,
    scope,
    ageMs: since(readAt),
    problems: problems.map(({ code, message }) => ({ code, message })),
  };
}

export function groupStatus(served: ServedGroup, ceilings: Ceilings): GroupStatus {
  const { group, template, leftOut } = served;
  const { id, name, cloud, minSize, maxSize, stale } = group;
  const { writes = [], withdrawn } = group.control?.backlog() ?? {};
  return {
    id,
    name,
    cloud,
    minSize,
    maxSize,
    targetSize: group.targetSize(),
    instances: tallyOf(group.instances()),
    parked: group.parked?.().length || undefined,
    stale,
    leftOut,
    templateProblem: template.problem,
    writes,
    withdrawn,
    headroom: ceilings.headroom(group),
    history: group.control?.history() ?? [],
    lastFailure: lastFailure(served, group.instances()),
  };
}

/** A failure from before the start shows only on its instances. */
function lastFailure(
  { failure }: ServedGroup,
  instances: readonly Instance[],
): GroupStatus["lastFailure"] {
  if (failure) return { code: failure.code, message: failure.message, ageMs: since(failure.at) };
  const error = instances.find((one) => one.error)?.error;
  if (!error) return undefined;
  const code = error.outOfResources ? "out-of-resources" : "unavailable";
  return { code, message: `A node failed (${error.code}): ${error.message}` };
}

function since(at: number): number {
  return Math.round(performance.now() - at);
}
