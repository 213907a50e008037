import { CloudClient } from "../client/cloud-client.js";
import { SharedRefreshes } from "../client/shared-refreshes.js";
import type { DriverGroup, Member, Reading } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { answersTo, isMatch, TRIAL_TAG } from "../contract/names.js";
import type { ProviderOptions } from "../contract/options.js";
import { select } from "../discovery/select.js";
import { routeSpecs } from "../discovery/specs.js";
import { plural, quote } from "../parse/text.js";
import { settingsOf } from "../settings/settings.js";

/** No larger size is sent. That leaves room for one VM which the cloud launches unasked. */
export const LARGEST_SIZE = 2;
export const MOST_VMS = 3;

export type Observation = Reading<DriverGroup> & { readonly members: readonly Member[] };

export interface Target {
  readonly client: CloudClient;
  /** The fresh read that showed it fit for a trial. */
  readonly first: Observation;
}

/** Finds the group and reads it afresh. Throws unless a trial may have it. Never writes. */
export async function findTarget(
  options: ProviderOptions,
  name: string,
  signal: AbortSignal,
): Promise<Target> {
  const settings = settingsOf(options);
  const clients = [...routeSpecs(options)]
    .filter(([, specs]) => specs.length > 0)
    .map(
      ([driver, specs]) =>
        new CloudClient(driver, specs, settings, new SharedRefreshes(async () => [])),
    );
  const found = (await Promise.all(clients.map((client) => search(client, name, signal)))).flat();
  const [only, rival] = found;
  if (!only) {
    throw new NodeGroupsError(
      "not-found",
      `There is no group ${quote(name)} where the specs search.`,
    );
  }
  if (rival) {
    const ids = found.map(({ group }) => group.id).join(" and ");
    throw new NodeGroupsError("invalid-argument", `${quote(name)} fits ${ids}. Give the id.`);
  }
  const { client, group, verdict } = only;
  if (!isMatch(verdict)) {
    throw new NodeGroupsError("not-found", `${quote(name)} is not selected: ${verdict?.reason}`);
  }
  const first = await readAfresh(client, group, signal);
  const allowed = settings.allowWrites.some((one) => answersTo(first.group, one));
  const objection = objectionTo(first, verdict.max, allowed);
  if (!objection) return { client, first };
  throw new NodeGroupsError(
    "invalid-argument",
    `No trial of ${group.id}, and nothing was changed: ${objection}.`,
  );
}

interface Candidate {
  readonly client: CloudClient;
  readonly group: DriverGroup;
  readonly verdict: DriverGroup["discovered"];
}

async function search(
  client: CloudClient,
  name: string,
  signal: AbortSignal,
): Promise<Candidate[]> {
  const { driver, specs } = client;
  const scopes = await client.read("read", signal, (call) =>
    driver.list(specs, call, { full: true }),
  );
  signal.throwIfAborted();
  // A listing that failed may hide another group of this name, or this one's VMs.
  for (const { error } of scopes) if (error) throw error;
  const listed = scopes.flatMap(({ groups = [] }) => groups);
  const groups = [...new Map(listed.map((group) => [group.key, group])).values()];
  const { verdicts } = select(groups, specs, { complete: true, isGroup: () => false });
  return groups
    .filter((group) => answersTo(group, name))
    .map((group) => ({ client, group, verdict: verdicts.get(group.key) }));
}

export async function readAfresh(
  client: CloudClient,
  group: DriverGroup,
  signal: AbortSignal,
): Promise<Observation> {
  const { driver, specs, cloud } = client;
  const reading = await client.read("write", signal, (call) =>
    driver.read(group, { specs, fresh: true }, call),
  );
  if (!Number.isSafeInteger(reading.group.size)) {
    throw new NodeGroupsError("unavailable", `${cloud} gave no usable size for ${group.id}.`);
  }
  if (reading.members) return { ...reading, members: reading.members };
  throw new NodeGroupsError("unavailable", `${cloud} left out the members of ${group.id}.`);
}

function objectionTo(observation: Observation, max: number, allowed: boolean): string | undefined {
  const { group, members, launching } = observation;
  if (group.trialTag !== "true") {
    return `it is not tagged ${TRIAL_TAG}=true. Make an empty group for the trial, and tag that`;
  }
  if (members.length > 0 || group.size > 0) {
    return `it is not empty, with a size of ${group.size} and ${plural(members.length, "VM")}`;
  }
  if (launching) return "the cloud is still working on it. Try again when that has ended";
  if (group.unusable) return group.unusable.reason;
  if (group.growth === "none") return group.readOnlyReason ?? "it cannot grow";
  if (group.readOnlyReason && !allowed) {
    return `${group.readOnlyReason.replace(/\.$/, "")}. To write to it all the same, name it in --allow-writes`;
  }
  if (group.overprovisions) {
    return `it overprovisions, so it could have more than ${MOST_VMS} VMs. Turn that off first`;
  }
  if (max < LARGEST_SIZE) return `its maximum is ${max}, and a trial needs ${LARGEST_SIZE}`;
  return undefined;
}
