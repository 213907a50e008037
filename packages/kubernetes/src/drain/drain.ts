import {
  checkOptions,
  plural,
  TimeoutError,
  withSignals,
  withTimeLimit,
} from "@nodegroups/core/internal";
import pLimit from "p-limit";
import { Client } from "../api/client.js";
import type { Cluster } from "../api/cluster.js";
import { getNode } from "../api/nodes.js";
import type { Node, Pod } from "../api/objects.js";
import { setCordon } from "./cordon.js";
import { Departure, type Report } from "./departure.js";
import { type DrainSettings, podFilter, returnRule } from "./filters.js";
import { abandonStuckPods, followPods, listPods, type PodList, persist } from "./observers.js";
import { DRAIN_RULES, dryRunMode } from "./options.js";
import { singleReplicaReason } from "./topology.js";
import type { DrainedPod, DrainOptions, DrainResult } from "./types.js";

const PARALLEL_REQUESTS = 16;
/** Pods that bypass the scheduler can keep arriving. */
const MOST_ROUNDS = 3;
const NAMED_IN_REASON = 3;

interface Run {
  readonly client: Client;
  readonly node: Node;
  readonly options: DrainSettings & { readonly signal: AbortSignal };
  readonly report: Report;
  /** Every pod seen so far. */
  readonly departures: Departure[];
}

/**
 * Cordons the node and evicts its pods, as `kubectl drain` does. Pods that stay make the outcome
 * `blocked`; only a failure to reach the node or its pods throws. The cordon stays either way.
 */
export async function drain(
  cluster: Cluster,
  nodeName: string,
  options: DrainOptions = {},
): Promise<DrainResult> {
  checkOptions(options, "drain", DRAIN_RULES);
  const client = new Client(cluster);
  return run(client, options, async (limited) => {
    if (options.podSelector) {
      // Only the server can parse a selector, and a bad one should not leave a cordon behind.
      await getNode(client, nodeName, limited);
      await listPods(client, nodeName, limited);
    }
    return setCordon(client, nodeName, true, limited);
  });
}

/** The rest of a drain, for a caller that places the cordon itself. */
export function drainCordoned(
  client: Client,
  nodeName: string,
  options: DrainSettings,
): Promise<DrainResult> {
  return run(client, { ...options, leaveReturning: true }, async (limited) => ({
    node: await getNode(client, nodeName, limited),
    changed: false,
  }));
}

async function run(
  client: Client,
  given: DrainSettings,
  cordon: (options: DrainOptions) => Promise<{ node: Node; changed: boolean }>,
): Promise<DrainResult> {
  const dryRun = dryRunMode(given) !== undefined;
  const report: Report = async (progress) => {
    try {
      await given.onProgress?.(progress);
    } catch {
      // A broken display must not strand a half-drained node.
    }
  };
  const departures: Departure[] = [];
  let cordoned = false;
  const finish = (outcome: DrainResult["outcome"], reason?: string): DrainResult => ({
    outcome,
    ...(reason && { reason }),
    cordoned,
    ...(dryRun && { dryRun }),
    pods: departures.flatMap(({ result }) => result ?? []),
  });

  const attempt = async (signal: AbortSignal): Promise<DrainResult> => {
    const options = { ...given, signal };
    const { node, changed } = await cordon(options);
    cordoned = changed && !dryRun;
    if (cordoned) report({ type: "cordoned" });
    const skip = await singleReplicaReason(client, node, options);
    if (skip) return finish("skipped", skip);
    await empty({ client, node, options, report, departures });
    const reason = blockage(departures);
    return finish(reason ? "blocked" : "drained", reason);
  };

  let during = "";
  const expired = (): TimeoutError => {
    if (client.awaitedPlugin) during = ` while waiting for ${client.awaitedPlugin}`;
    return new TimeoutError();
  };

  try {
    return await withTimeLimit(given.signal, given.timeoutMs || undefined, attempt, expired);
  } catch (error) {
    if (given.signal?.aborted || !(error instanceof TimeoutError)) throw error;
    for (const departure of departures) departure.giveUp(`--timeout passed${during}`);
    const unchecked = `The timeout passed${during || " before the API server showed the node to be empty"}.`;
    return finish("blocked", blockage(departures) ?? unchecked);
  }
}

/** Evicts what it finds and lists again, since a pod can be bound just as the cordon lands. */
async function empty(run: Run): Promise<void> {
  const { client, node, options, departures } = run;
  const list = (): Promise<PodList> => listPods(client, node.metadata.name, options);
  const dryRun = dryRunMode(options);
  for (let round = 1; ; round++) {
    const { items, resourceVersion } = await (round === 1 ? list() : persist(list, options.signal));
    const leaving = await select(run, items, round > MOST_ROUNDS);
    if (leaving.length === 0) return;
    if (dryRun === "client") for (const departure of leaving) departure.settle("would-evict");
    else await remove(run, leaving, resourceVersion);
    if (dryRun || (blockage(departures) && !options.continueOnError)) return;
  }
}

/** Records the pods not seen before, and returns those to evict. */
async function select(run: Run, pods: readonly Pod[], last: boolean): Promise<Departure[]> {
  const { client, options, report, departures } = run;
  const earlier = departures.map(({ pod }) => pod);
  const uids = new Set(earlier.map(({ metadata }) => metadata.uid));
  const filter = podFilter(client, options);
  const found = pods
    .filter((pod) => !uids.has(pod.metadata.uid))
    .map((pod) => new Departure(pod, options, report));
  departures.push(...found);
  await Promise.all(
    found.map(async (departure) => {
      const { pod } = departure;
      const exclusion = (await filter(pod)) ?? returnRule(pod, earlier, last, options);
      if (exclusion) departure.settle(exclusion.result, exclusion.reason);
    }),
  );
  const leaving = found.filter(({ result }) => !result);
  if (options.continueOnError || !blockage(found)) return leaving;
  for (const departure of leaving) departure.settle("untouched", "another pod blocks the drain");
  return [];
}

/** Resolves once each of these pods has a result. */
async function remove(
  { client, node, options }: Run,
  leaving: readonly Departure[],
  resourceVersion: string | undefined,
): Promise<void> {
  const over = new AbortController();
  await withSignals([options.signal, over.signal], async (signal) => {
    const limit = pLimit(PARALLEL_REQUESTS);
    const observers = dryRunMode(options)
      ? []
      : [
          followPods(client, node.metadata.name, leaving, { resourceVersion, signal }),
          abandonStuckPods(client, node, leaving, { ...options, signal }),
        ];
    const settled = leaving.map((each) =>
      Promise.race([each.settled, each.start(client, limit, signal).then(() => each.settled)]),
    );
    try {
      await Promise.race([Promise.all(settled), ...observers]);
    } finally {
      over.abort();
    }
  });
}

/** Names the pods that keep the node from being drained, if there are any. */
function blockage(departures: readonly Departure[]): string | undefined {
  const stuck = departures
    .flatMap(({ result }): DrainedPod | [] => result ?? [])
    .filter(({ result }) => result === "blocked" || result === "unconfirmed");
  if (stuck.length === 0) return undefined;
  const named = stuck
    .slice(0, NAMED_IN_REASON)
    .map(({ namespace, name, reason }) => `${namespace}/${name}: ${reason?.replace(/\.$/, "")}.`);
  const more = stuck.length - named.length;
  return [...named, ...(more > 0 ? [`And ${plural(more, "more pod")}.`] : [])].join(" ");
}
