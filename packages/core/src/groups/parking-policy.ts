import type { CloudClient } from "../client/cloud-client.js";
import type { DriverGroup } from "../contract/driver.js";
import { answersTo } from "../contract/names.js";
import { printable } from "../parse/text.js";
import type { State } from "../reconcile/state.js";

/** The most VMs that the user wants parked in this group, if it is named at all. */
function mostParked({ settings }: CloudClient, group: DriverGroup): number | undefined {
  const groups = Object.entries(settings.parking?.groups ?? {});
  return groups.findLast(([name]) => answersTo(group, name))?.[1];
}

/** Why the group's VMs are not parked, though the user has asked for that. */
function whyNotParked(client: CloudClient, group: DriverGroup): string | undefined {
  if (!mostParked(client, group)) return undefined;
  const { driver, cloud } = client;
  return driver.deallocate && driver.start
    ? group.cannotPark
    : `the ${cloud} driver does not park VMs`;
}

/** The same in whole sentences, for the report, the log and `check()`. */
export function parkingRefusal(client: CloudClient, group: DriverGroup): string | undefined {
  const reason = whyNotParked(client, group);
  const effect = "A scale-down would delete them.";
  return (
    reason && printable(`The VMs of ${group.id} cannot be parked, because ${reason}. ${effect}`)
  );
}

export function parkingOf(client: CloudClient, group: DriverGroup): State["parking"] {
  const [most, { parking }] = [mostParked(client, group), client.settings];
  if (!parking || most === undefined) return undefined;
  return { most: whyNotParked(client, group) ? 0 : most, maxAgeMs: parking.maxAgeMs };
}
