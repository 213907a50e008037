import { NodeGroupsError } from "../contract/errors.js";
import { originOf } from "../contract/origins.js";
import type { Group } from "../contract/provider.js";
import { isMoving, isParking, openRequests } from "../reconcile/view.js";
import type { Problem } from "./reporter.js";
import type { TrackedGroup } from "./tracked-group.js";

/** One refusal may be a token or a role that is about to take effect. */
const MOST_REFUSALS = 5;

/** Refreshes until nothing is on its way in or out. Throws if the group may no longer be read. */
export async function settled(
  group: TrackedGroup,
  { signal, onProgress }: Parameters<Group["settled"]>[0] = {},
): ReturnType<Group["settled"]> {
  let [shown, refusals] = ["", 0];
  return group.client.refreshes.until(group, signal, (problems) => {
    group.checkExists();
    const refusal = group.stale ? refusalOf(group, problems) : undefined;
    refusals = refusal ? refusals + 1 : 0;
    if (refusals === MOST_REFUSALS) throw refusal;
    const { instances } = group;
    const isBusy =
      openRequests(group.state).length > 0 || isParking(group.state, group.client.clock());
    if (!group.stale && !isBusy && !instances.some(isMoving)) {
      const running = instances.filter((one) => one.state === "running").length;
      return { running, failed: instances.filter(({ error }) => error) };
    }
    const now = JSON.stringify(instances);
    if (now !== shown) onProgress?.(instances);
    shown = now;
    return undefined;
  });
}

/** Why the group was not read, if waiting will not help. */
function refusalOf({ state }: TrackedGroup, problems: readonly Problem[]): Error | undefined {
  const { id, cloud } = state;
  const own = problems.filter(({ scope }) => scope === id);
  const listings = problems.filter((one) => {
    const origin = originOf(one);
    return origin?.cloud === cloud && origin.kind === "listing";
  });
  const causes = own.length > 0 ? own : listings;
  const [cause] = causes;
  const lasts = causes.every(
    ({ code }) => code === "permission-denied" || code === "invalid-config",
  );
  if (!cause || !lasts) return undefined;
  return new NodeGroupsError(cause.code, `Cannot tell whether ${id} has settled: ${cause.message}`);
}
