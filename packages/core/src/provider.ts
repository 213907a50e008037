import { abortable, Serial } from "./calls/abort.js";
import { checkCloud } from "./checks/check.js";
import { worstFirst } from "./checks/findings.js";
import { CloudClient } from "./client/cloud-client.js";
import { SharedRefreshes } from "./client/shared-refreshes.js";
import { NodeGroupsError } from "./contract/errors.js";
import { answersTo } from "./contract/names.js";
import type { ProviderOptions } from "./contract/options.js";
import type { DiscoveryReport, Group, Provider } from "./contract/provider.js";
import { Cloud, type How } from "./discovery/cloud.js";
import { resolve } from "./discovery/lookup.js";
import { routeSpecs } from "./discovery/specs.js";
import type { LiveGroup } from "./groups/live-group.js";
import { quote } from "./parse/text.js";
import { priceKeys } from "./prices/overrides.js";
import { Leftovers } from "./provision/leftovers.js";
import { provision } from "./provision/provision.js";
import { type Settings, settingsOf } from "./settings/settings.js";
import { isParked } from "./vms/parked.js";
import { powerOff } from "./vms/power-off.js";
import { instanceStatus } from "./vms/status.js";

/** Checks the options and does no I/O. Throws `invalid-config`. Call `refresh()` next. */
export function createProvider(options: ProviderOptions): Provider {
  const settings = settingsOf(options);
  const shared = new SharedRefreshes(async (signal) => {
    const parts = await inTurn(() => readAll({ full: false }, signal), signal);
    return parts.flatMap(({ problems }) => problems);
  });
  const clouds = [...routeSpecs(options)].map(
    ([driver, specs]) => new Cloud(new CloudClient(driver, specs, settings, shared)),
  );
  const refreshes = new Serial();
  const leftovers = new Leftovers();
  let ready = false;

  const readyClouds = (): readonly Cloud[] => {
    if (ready) return clouds;
    throw new NodeGroupsError("not-ready", "Nothing is known yet. Await refresh() first.");
  };
  const groups = (): LiveGroup[] => readyClouds().flatMap((cloud) => cloud.groups());

  function inTurn<T>(task: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    return abortable(refreshes.run(task), signal);
  }

  async function readAll(
    how: How,
    signal: AbortSignal | undefined,
  ): Promise<Omit<DiscoveryReport, "groups">[]> {
    const runs = clouds.map((cloud) => cloud.client.run(signal, (own) => cloud.refresh(how, own)));
    await Promise.allSettled(runs);
    const parts = await Promise.all(runs);
    if (!how.passive) leftovers.sweep();
    return parts;
  }

  const refresh = async (how: How, signal?: AbortSignal): Promise<DiscoveryReport> => {
    const parts = await readAll(how, signal);
    const complete = parts.every((part) => part.complete);
    const first = !ready;
    ready = true;
    if (first && complete) warnOfUnusedNames(settings, groups());
    return {
      complete,
      groups: groups().map(describe),
      ignored: parts.flatMap((part) => part.ignored),
      searched: parts.flatMap((part) => part.searched),
      problems: [
        ...parts.flatMap((part) => part.problems),
        ...clouds.flatMap((cloud) => cloud.takeProblems()),
      ],
    };
  };

  const check: Provider["check"] = async ({ refresh: reread = true, signal } = {}) => {
    if (reread)
      await inTurn(() => readAll({ full: true, quiet: true, passive: true }, signal), signal);
    ready ||= reread;
    const runs = readyClouds().map((cloud) =>
      cloud.client.run(signal, (own) => checkCloud(cloud, own)),
    );
    return worstFirst((await Promise.all(runs)).flat());
  };

  return {
    dryRun: settings.dryRun,
    check,
    refresh: ({ full = false, quiet, signal } = {}) =>
      inTurn(() => refresh({ full, quiet }, signal), signal),
    nodeGroups: () => groups().map(({ handle }) => handle),
    nodeGroup: (idOrName) => named(groups(), idOrName),
    provision: (request) =>
      provision(request, {
        settings,
        refreshes: shared,
        leftovers,
        groups,
        find: (idOrName) => named(groups(), idOrName),
        status: (id, signal) => instanceStatus(clouds, id, signal),
      }),
    nodeGroupForNode: (node) => resolve(readyClouds(), node).group,
    resolve: (node) => resolve(readyClouds(), node),
    instanceStatus: (node, call) => instanceStatus(clouds, node, call?.signal),
    isParked: (node, call) => isParked(clouds, node, call?.signal),
    powerOff: (node, call) => powerOff(clouds, node, call?.signal),
    close: async () => {
      await Promise.all(clouds.map(({ client }) => client.close()));
    },
  };
}

function named(groups: readonly LiveGroup[], idOrName: string): Group | undefined {
  if (typeof idOrName !== "string") {
    throw new NodeGroupsError("invalid-argument", "nodeGroup takes a group's id or name.");
  }
  const by = (field: "id" | "name"): LiveGroup[] =>
    groups.filter(({ handle }) => handle[field].toLowerCase() === idOrName.toLowerCase());
  const aliased = groups.filter(({ state }) => answersTo(state.definition, idOrName));
  const fits = [by("id"), by("name")].find(({ length }) => length > 0) ?? aliased;
  if (fits.length < 2) return fits[0]?.handle;
  const ids = fits.map(({ state }) => state.id).join(" and ");
  throw new NodeGroupsError("invalid-argument", `${quote(idOrName)} fits ${ids}. Give the id.`);
}

/** Only a warning, since the group may be discovered later. */
function warnOfUnusedNames(settings: Settings, groups: readonly LiveGroup[]): void {
  const { allowWrites, templateOverrides, logger } = settings;
  const options = {
    allowWrites,
    templateOverrides: Object.keys(templateOverrides),
    parking: Object.keys(settings.parking?.groups ?? {}),
  };
  for (const [option, names] of Object.entries(options)) {
    for (const name of names) {
      if (groups.some(({ state }) => answersTo(state.definition, name))) continue;
      logger.warn({ option }, `${option} names ${quote(name)}, which is no node group.`);
    }
  }
  const priced = new Set(groups.flatMap(({ state }) => priceKeys(state.definition)));
  const idle = [...settings.prices.keys()].filter((key) => !priced.has(key));
  if (idle.length === 0) return;
  // A negotiated list may hold hundreds of sizes, so this is one line.
  const names = idle.slice(0, 5).map(quote).join(", ");
  const more = idle.length > 5 ? ` and ${idle.length - 5} more` : "";
  logger.warn({ option: "prices" }, `prices has ${names}${more}, which no node group matches.`);
}

function describe({
  handle,
  state,
  tracked: { spot },
}: LiveGroup): DiscoveryReport["groups"][number] {
  const { id, name, cloud, kind, minSize, maxSize, readOnlyReason, stale } = handle;
  const { instanceType, zones } = handle;
  return {
    id,
    name,
    cloud,
    kind,
    minSize,
    maxSize,
    targetSize: handle.targetSize(),
    ...(instanceType !== undefined && { instanceType }),
    zones,
    ...(spot !== undefined && { spot }),
    instances: handle.instances(),
    ...(handle.parked().length > 0 && { parked: handle.parked() }),
    ...(!state.members && { membersUnknown: true as const }),
    matchedBy: state.match.matchedBy,
    boundsFrom: state.match.boundsFrom,
    ...(readOnlyReason !== undefined && { readOnlyReason }),
    stale,
  };
}
