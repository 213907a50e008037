import type { Differences, Member } from "../contract/driver.js";
import type { Inspection, OutdatedReason } from "../contract/outdated.js";
import type { Instance } from "../contract/provider.js";
import { roughDuration } from "../parse/text.js";

export interface Known {
  /** By member key. */
  readonly instances: ReadonlyMap<string, Instance>;
  readonly members: readonly Member[];
}

/** Joins what the driver has just read to the VMs of the last refresh. */
export function inspectionOf(
  { instances, members }: Known,
  { vms, unknown = [] }: Differences,
  maxAgeMs: number | undefined,
  now: number,
): Inspection {
  const read = new Map(vms.map((vm) => [vm.key, vm]));
  const inspected = members.flatMap(({ key, uid }) => {
    const instance = instances.get(key);
    if (!instance) return [];
    const found = read.get(key);
    // A newer VM may have taken its id since the refresh.
    const own = found && (found.uid ?? uid) === (uid ?? found.uid) ? found : undefined;
    const instanceType = own?.instanceType ?? instance.instanceType;
    const createdAt = instance.createdAt ?? own?.createdAt;
    const stays = instance.state !== "deleting" && !instance.error;
    return {
      id: instance.id,
      ...(instanceType && { instanceType }),
      ...(createdAt && { createdAt }),
      reasons: stays ? [...(own?.reasons ?? []), ...tooOld(createdAt, maxAgeMs, now)] : [],
    };
  });
  return { instances: inspected, unknown };
}

function tooOld(
  createdAt: string | undefined,
  maxAgeMs: number | undefined,
  now: number,
): OutdatedReason[] {
  const ageMs = now - Date.parse(createdAt ?? "");
  return maxAgeMs !== undefined && ageMs > maxAgeMs
    ? [{ what: "age", has: roughDuration(ageMs), wants: `at most ${roughDuration(maxAgeMs)}` }]
    : [];
}
