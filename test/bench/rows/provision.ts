import { azure } from "@nodegroups/azure";
import { createProvider, type Provider } from "@nodegroups/core";
import type { CloudDriver } from "@nodegroups/core/driver";
import { oci } from "@nodegroups/oci";
import { type GroupOptions, type Simulator, simulateAzure, simulateOci } from "@nodegroups/testing";
import { type Result, time, timed } from "../report.js";

const LAUNCH_MS = 30_000;
const NODES = 30;
const PLANNED = 500;

type Start = (groups: readonly GroupOptions[]) => Promise<[Simulator, CloudDriver]>;

/** Each deals its groups out over three zones. */
const CLOUDS: Record<string, Start> = {
  async Azure(groups) {
    const zoned = groups.map((group, at) => ({ ...group, zones: [`${(at % 3) + 1}`] }));
    const sim = await simulateAzure({ latencyMs: 50, quotas: { cores: 5000 }, groups: zoned });
    return [sim, azure({ ...sim.options, env: {} })];
  },
  async OCI(groups) {
    const zoned = groups.map((group, at) => ({
      ...group,
      availabilityDomains: [`Sims:PHX-AD-${(at % 3) + 1}`],
    }));
    const sim = await simulateOci({ latencyMs: 50, groups: zoned });
    return [sim, oci({ ...sim.options, env: {} })];
  },
};

/** Measures `work` on a new cloud, after its first refresh. */
async function measure(
  start: Start,
  groups: readonly GroupOptions[],
  work: (provider: Provider) => Promise<unknown>,
): Promise<{ ms: number; calls: number; running: number }> {
  const [sim, driver] = await start(groups);
  const nodes = sim.groups().map(({ id }) => `0:${NODES}:${id}`);
  const provider = createProvider({ clouds: [driver], nodes });
  try {
    if (!(await provider.refresh()).complete) throw new Error("The refresh was incomplete.");
    sim.clearCalls();
    const ms = await timed(() => work(provider));
    const running = sim.vms().filter(({ state }) => state === "ready").length;
    return { ms, calls: sim.stats.calls, running };
  } finally {
    await provider.close();
    await sim.close();
  }
}

/** Gives each group an even share of what is still missing, and waits to see what it delivers. */
async function inTurn(provider: Provider): Promise<void> {
  let missing = NODES;
  for (const [at, group] of provider.nodeGroups().entries()) {
    await group.increaseSize(Math.ceil(missing / (3 - at)));
    const { running, failed } = await group.settled();
    await group.deleteNodes(failed);
    missing -= running;
  }
}

export async function* provision(): AsyncIterable<Result> {
  const groups = [1, 2, 3].map((zone) => ({
    name: `zone${zone}`,
    behaviour: { operationMs: LAUNCH_MS, ...(zone === 1 && { launchFailure: {} }) },
  }));
  // The runs mostly wait, so they go at once.
  const runs = Object.entries(CLOUDS).map(async ([cloud, start]): Promise<Result> => {
    const [ours, baseline] = await Promise.all([
      measure(start, groups, (provider) => provider.provision({ count: NODES })),
      measure(start, groups, inTurn),
    ]);
    if (ours.running !== NODES || baseline.running !== NODES) {
      throw new Error(`${ours.running} and ${baseline.running} VMs run, not ${NODES}.`);
    }
    const targetMs = 2 * LAUNCH_MS * 1.1;
    return {
      what: cloud,
      measured: `${time(ours.ms)} against ${time(baseline.ms)}, in ${ours.calls} calls against ${baseline.calls}`,
      target: time(targetMs),
      met: ours.ms <= targetMs,
    };
  });
  yield* await Promise.all(runs);
}

export async function* planning(): AsyncIterable<Result> {
  const groups = Array.from({ length: 1000 }, (_, at) => ({ name: `group${at}`, size: 1 }));
  for (const [cloud, start] of Object.entries(CLOUDS)) {
    const reads = await measure(start, groups, (provider) =>
      Promise.all(provider.nodeGroups().flatMap((group) => [group.headroom(), group.price()])),
    );
    const plan = await measure(start, groups, async (provider) => {
      const { missing } = await provider.provision({ count: PLANNED, dryRun: true });
      if (missing > 0) throw new Error(`The plan lacks ${missing} nodes.`);
    });
    yield {
      what: cloud,
      measured: `${plan.calls} calls against ${reads.calls}, in ${time(plan.ms)} against ${time(reads.ms)}`,
      target: "no more calls",
      met: plan.calls <= reads.calls,
    };
  }
}
