import { messageOf } from "../calls/failures.js";
import { backingOf } from "../groups/own.js";
import type { Victim } from "./victims.js";

/** The ids of the NICs and disks that will outlast the VM. A failure to tell is only logged. */
export async function leftBehind(
  { group, instance: { id } }: Victim,
  caller: AbortSignal | undefined,
): Promise<readonly string[]> {
  const backing = backingOf(group);
  if (!backing) return [];
  const { client, state } = backing;
  const { driver } = client;
  const vm = driver.identify({ spec: { providerID: id } });
  if (!driver.leftBehind || !vm || !("key" in vm)) return [];
  try {
    return await client.run(caller, (signal) =>
      client.read(
        "write",
        signal,
        async (call) => driver.leftBehind?.(state.definition, vm, call) ?? [],
      ),
    );
  } catch (error) {
    const message = `Cannot tell which NICs and disks ${id} will leave behind: ${messageOf(error)}`;
    if (!caller?.aborted)
      client.settings.logger.warn({ cloud: client.cloud, group: group.id }, message);
    return [];
  }
}
