import { setImmediate as turn } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, onTestFinished, test, vi } from "vitest";
import { kinds } from "../support/kinds.js";
import { Run } from "./run.js";
import { sequence } from "./steps.js";

// Long mode: MODEL_RUNS sequences on each in-memory cloud, and MODEL_HTTP_RUNS on each real kind.
const { MODEL_RUNS = 300, MODEL_HTTP_RUNS = 12, MODEL_SEED = 1 } = process.env;

// Back-off and pacing cost real time and decide nothing here, so they pass at once.
vi.mock("../../packages/core/src/calls/abort.js", async (original) => ({
  ...(await original<object>()),
  sleep: () => turn(),
}));

const realNow = performance.now;

beforeAll(() => {
  vi.useFakeTimers({ toFake: ["Date"] });
  let now = 0;
  performance.now = () => (now += 1000);
});

afterAll(() => {
  vi.useRealTimers();
  performance.now = realNow;
});

test.for(kinds)(
  "$name: no VM is lost, no bound is crossed, and the report converges",
  { timeout: process.env.MODEL_RUNS || process.env.MODEL_HTTP_RUNS ? 0 : 180_000 },
  async (kind) => {
    const stage = await kind.start();
    onTestFinished(stage.close);
    await fc.assert(
      fc.asyncProperty(sequence, (steps) => new Run(kind, stage, steps).play()),
      {
        numRuns: Number(kind.http ? MODEL_HTTP_RUNS : MODEL_RUNS),
        seed: Number(MODEL_SEED) * 100 + kinds.indexOf(kind),
        includeErrorInReport: true,
      },
    );
  },
);
