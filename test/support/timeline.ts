import {
  createProvider,
  type Group,
  type ProviderEvent,
  type ProviderOptions,
} from "@nodegroups/core";
import { type GroupOptions, memoryJournal } from "@nodegroups/testing";
import { kinds } from "./kinds.js";
import { VirtualClock } from "./virtual-clock.js";

const REFRESH_MS = 10_000;

interface Options extends Partial<ProviderOptions> {
  readonly bounds?: string;
  /** For the simulator. */
  readonly simulator?: object;
}

/** One group under a real driver, with the default settling time, on a virtual clock. */
export async function timeline(
  kind: string,
  like: Omit<GroupOptions, "name">,
  options: Options = {},
) {
  const { bounds = "0:30", simulator, ...rest } = options;
  const stage = await kinds.find(({ name }) => name === kind)!.start(simulator);
  const journal = memoryJournal();
  // Loading an SDK takes real time, in which the virtual clock would run on.
  const warm = stage.addGroup({ name: "warm" });
  const first = createProvider({
    clouds: [stage.driver(warm)],
    nodes: [`0:1:${warm.id}`],
    journal,
  });
  await first.refresh();
  await first.nodeGroups()[0]!.increaseSize(1);
  await first.refresh();
  await first.nodeGroups()[0]!.headroom();
  await first.close();
  warm.remove();

  const clock = new VirtualClock();
  const uninstall = clock.install();
  const cloud = stage.addGroup({ name: "web", ...like });
  const events: ProviderEvent[] = [];
  const warnings: string[] = [];
  const silent = () => {};
  const warn = (_: unknown, message: string) => void warnings.push(message);

  async function start() {
    const provider = createProvider({
      clouds: [clock.holdFor(stage.driver(cloud))],
      nodes: [`${bounds}:${cloud.id}`],
      journal,
      onEvent: (event) => events.push(event),
      logger: { debug: silent, info: silent, warn, error: warn },
      ...rest,
    });
    await clock.finish(provider.refresh());
    return provider;
  }
  let provider = await start();

  /** Lets time pass, with a refresh every 10 seconds. `each` is told how many have been made. */
  async function run(ms: number, each?: (round: number) => unknown, until = () => false) {
    for (let round = 1; round <= ms / REFRESH_MS && !until(); round++) {
      await clock.pass(REFRESH_MS);
      each?.(round);
      await clock.finish(provider.refresh());
    }
  }

  return {
    stage,
    cloud,
    clock,
    events,
    warnings,
    run,
    get provider() {
      return provider;
    },
    get group(): Group {
      return provider.nodeGroups()[0]!;
    },
    ids: () =>
      cloud.vms().flatMap(({ state, providerID }) => (state === "ready" ? providerID : [])),
    sizes: () => cloud.writes.flatMap(({ type, to }) => (type === "resize" ? to : [])),
    do: <T>(work: Promise<T>) => clock.finish(work),

    /** A second writer on the same journal. */
    another: start,

    /** Ends the process, lets time pass with none, and starts another. */
    async restart(afterMs = 0) {
      await clock.finish(provider.close());
      await clock.pass(afterMs);
      provider = await start();
    },

    /** How long an increase takes to be accepted, while time runs as in `run`. */
    async timeIncrease(by: number, each?: (round: number) => unknown): Promise<number> {
      const from = clock.now;
      let endedAt: number | undefined;
      const increase = this.group.increaseSize(by).finally(() => (endedAt = clock.now));
      increase.catch(() => {});
      await clock.pass(0);
      await run(700_000, each, () => endedAt !== undefined);
      await increase;
      return endedAt! - from;
    },

    /** Asks for nodes that fail to come, and withdraws them. */
    async stockOut(by: number) {
      cloud.behave({ launchFailure: {} });
      await clock.finish(this.group.increaseSize(by));
      const failed = () => this.group.instances().filter(({ error }) => error);
      await run(700_000, undefined, () => failed().length >= by);
      await clock.finish(this.group.deleteNodes(failed()));
      cloud.behave({ launchFailure: undefined });
    },

    async close() {
      await clock.finish(provider.close()).finally(uninstall);
      await stage.close();
    },
  };
}
