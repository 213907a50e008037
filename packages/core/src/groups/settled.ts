import { sleep } from "../calls/abort.js";
import { backOffMs } from "../calls/time.js";
import type { Group, Instance } from "../contract/provider.js";
import type { GroupState } from "./state.js";
import type { Writer } from "./writer.js";

/** Refreshes until nothing is on its way in or out. */
export async function settled(
  state: GroupState,
  writer: Writer,
  { signal: caller, onProgress }: Parameters<Group["settled"]>[0] = {},
): ReturnType<Group["settled"]> {
  const { link } = state;
  const moving = ({ state, error }: Instance): boolean =>
    state === "deleting" || (state === "creating" && !error);
  let shown = "";
  for (let round = 1; ; round++) {
    await link.refresh(caller);
    state.checkExists();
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
