import { sleep } from "../calls/abort.js";
import { backOffMs } from "../calls/time.js";
import { NodeGroupsError } from "../contract/errors.js";
import { originOf } from "../contract/hooks.js";
import type { Group, Instance } from "../contract/provider.js";
import type { GroupState, Problem } from "./state.js";
import type { Writer } from "./writer.js";

/** One refusal may be a token or a role that is about to take effect. */
const MOST_REFUSALS = 5;

/** Refreshes until nothing is on its way in or out. Throws if the group may no longer be read. */
export async function settled(
  state: GroupState,
  writer: Writer,
  { signal: caller, onProgress }: Parameters<Group["settled"]>[0] = {},
): ReturnType<Group["settled"]> {
  const { link } = state;
  const moving = ({ state, error }: Instance): boolean =>
    state === "deleting" || (state === "creating" && !error);
  let shown = "";
  for (let round = 1, refusals = 0; ; round++) {
    const problems = await link.refresh(caller);
    state.checkExists();
    const refusal = state.stale ? refusalOf(state, problems) : undefined;
    refusals = refusal ? refusals + 1 : 0;
    if (refusals === MOST_REFUSALS) throw refusal;
    const { instances } = state;
    if (!state.stale && writer.waitlist.size === 0 && !instances.some(moving)) {
      const running = instances.filter((one) => one.state === "running").length;
      return { running, failed: instances.filter(({ error }) => error) };
    }
    const now = JSON.stringify(instances);
    if (now !== shown) onProgress?.(instances);
    shown = now;
    await link.run(caller, (signal) => sleep(backOffMs(round, { firstMs: 250 }), signal));
  }
}

/** Why the group was not read, if waiting will not help. */
function refusalOf({ id, link }: GroupState, problems: readonly Problem[]): Error | undefined {
  const own = problems.filter(({ scope }) => scope === id);
  const listings = problems.filter((one) => {
    const origin = originOf(one);
    return origin?.cloud === link.cloud && origin.kind === "listing";
  });
  const causes = own.length > 0 ? own : listings;
  const [cause] = causes;
  const lasts = causes.every(
    ({ code }) => code === "permission-denied" || code === "invalid-config",
  );
  if (!cause || !lasts) return undefined;
  return new NodeGroupsError(cause.code, `Cannot tell whether ${id} has settled: ${cause.message}`);
}
