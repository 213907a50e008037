import { createProvider } from "@nodegroups/core";
import { memoryJournal } from "@nodegroups/testing";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { kinds, type Stage } from "../support/kinds.js";
import { VirtualClock } from "../support/virtual-clock.js";
import { Run, type Setting } from "./run.js";
import { type Sequence, sequences } from "./steps.js";

// MODEL_RUNS sequences on each in-memory cloud and MODEL_HTTP_RUNS on each real kind, and a share
// more through `serve`, for each seed in MODEL_SEED, such as 5 or 101-120. See docs/safety.md.
const { MODEL_RUNS = 80, MODEL_HTTP_RUNS = 2, MODEL_SEED = "1", MODEL_LONG } = process.env;
const SERVED_SHARE = MODEL_LONG ? 0.04 : 0.2;
const [first = 1, last = first] = MODEL_SEED.split("-").map(Number);

vi.mock("../../packages/grpc/src/transport/listener.js", async () => ({
  async listen(server: unknown) {
    (await import("./sockets.js")).sockets.server = server;
    return { port: 0, close: async () => {} };
  },
}));

const cases = Array.from({ length: last - first + 1 }, (_, at) => first + at).flatMap((seed) =>
  kinds.flatMap((kind) => [false, true].map((served) => ({ seed, kind, served }))),
);

/** Loading an SDK takes real time, in which the virtual clock would run on. */
async function warmUp(stage: Stage) {
  const group = stage.addGroup({ name: "warm", size: 1 });
  const provider = createProvider({
    clouds: [stage.driver(group)],
    nodes: [`0:2:${group.id}`],
    journal: memoryJournal(),
  });
  await provider.refresh();
  await provider.nodeGroups()[0]?.increaseSize(1);
  await provider.close();
  group.remove();
}

/** Only a sequence that fails is played again to tell its story. */
async function play(setting: Setting, sequence: Sequence) {
  try {
    await new Run(setting, sequence).play();
  } catch (error) {
    const trace: string[] = [];
    await new Run(setting, sequence, trace).play().catch(() => {});
    const { code, message, stack } = error as NodeJS.ErrnoException;
    throw new Error([code === "ERR_ASSERTION" ? message : stack, ...trace].join("\n"));
  }
}

test.for(cases)(
  "$kind.name, served: $served, seed $seed: no VM is lost, no bound is crossed, each increase is exact and ends in time, and it converges",
  { timeout: MODEL_LONG ? 0 : 180_000 },
  async ({ seed, kind, served }) => {
    const numRuns = Math.ceil(
      Number(kind.http ? MODEL_HTTP_RUNS : MODEL_RUNS) * (served ? SERVED_SHARE : 1),
    );
    const stage = await kind.start();
    onTestFinished(stage.close);
    await warmUp(stage);
    const clock = new VirtualClock();
    const uninstall = clock.install();
    const property = fc.asyncProperty(sequences(kind), (one) =>
      play({ stage, clock, served, mayBeRelative: kind.mayBeRelative }, one),
    );
    const options = { numRuns, seed: seed * 100 + kinds.indexOf(kind) * 2 + Number(served) };
    const details = await fc.check(property, options).finally(uninstall);
    if (details.failed) {
      const { steps: _, ...start } = details.counterexample![0];
      throw new Error(`${fc.stringify(start)}\n${(details.errorInstance as Error).message}`);
    }
    expect(details.numRuns).toBe(numRuns);
  },
);
