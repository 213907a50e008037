import { messageOf } from "../calls/failures.js";
import { backingOf } from "./own.js";
import type { Victim } from "./victims.js";

/** The ids of the NICs and disks that will outlast the VM. A failure to tell is only logged. */
export async function leftBehind(
  { group, instance: { id } }: Victim,
  caller: AbortSignal | undefined,
): Promise<readonly string[]> {
  const backing = backingOf(group);
  if (!backing) return [];
  const { link, definition } = backing;
  const { driver } = link;
  const vm = driver.identify({ spec: { providerID: id } });
  if (!driver.leftBehind || !vm || !("key" in vm)) return [];
  try {
    return await link.run(caller, (signal) =>
      link.read("write", signal, async (call) => driver.leftBehind?.(definition, vm, call) ?? []),
    );
  } catch (error) {
    const message = `Cannot tell which NICs and disks ${id} will leave behind: ${messageOf(error)}`;
    if (!caller?.aborted)
      link.settings.logger.warn({ cloud: link.cloud, group: group.id }, message);
    return [];
  }
}
