// On the engine without HTTP, and under a fake clock, so that each trial costs only its reads.
import { runTrial } from "@nodegroups/core/trial";
import { type Behaviour, simulateInMemory } from "@nodegroups/testing";
import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { EMPTY, skipPause, spied, TAGGED } from "./rig.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** In the proportions of a slow cloud, and short, since a longer wait takes more reads. */
const [LAG_MS, SETTLE_MS, OPERATION_MS] = [90, 120, 200];

const SWITCHES = {
  relativeSizes: [false, true],
  sizeDrops: ["accepted", "completed", "never"],
  repeatedDelete: ["ignored", "refused", "decrements"],
  busyDuring: [false, "resize", "any"],
  ignoresIfMatch: [false, true],
  lags: [undefined, "all", "size", "members"],
};

async function trialOf({ cloud: options = {}, stopAt = 0, replaces = false, ...switches }: any) {
  const behaviour: Behaviour = {
    operationMs: OPERATION_MS,
    lagMs: switches.lags && LAG_MS,
    ...switches,
  };
  const cloud = simulateInMemory(options);
  const group = cloud.addGroup({ name: "scratch", tags: TAGGED, behaviour });
  const stopping = new AbortController();
  let [peak, calls] = [0, 0];
  const driver = spied(cloud.driver, (method) => {
    const staying = group.vms().filter(({ state }) => state !== "deleting").length;
    const keepsSize = behaviour.sizeDrops === "never" && !behaviour.relativeSizes;
    if (replaces && keepsSize && method === "remove" && staying < group.size) group.addVm();
    peak = Math.max(peak, group.vms().length);
    if (++calls === stopAt + 1 && stopAt > 0) stopping.abort();
  });
  const result = await runTrial(
    { clouds: [driver], nodes: ["0:3:scratch"], settleTimeMs: SETTLE_MS },
    { group: "scratch", signal: stopping.signal, timeoutMs: 900_000, onProgress: skipPause },
  );
  group.finish();
  return { ...result, peak, state: { size: group.size, vms: group.vms().length } };
}

const combinations = Object.entries(SWITCHES).reduce<any[]>(
  (all, [name, values]) => all.flatMap((one) => values.map((value) => ({ ...one, [name]: value }))),
  [{}],
);

test.each(SWITCHES.lags)(
  "with lag in %s, each verdict is true whatever the other switches",
  async (lags) => {
    const chosen = combinations.filter((on) => on.lags === lags);
    expect(chosen).toHaveLength(108);
    for (const on of chosen) {
      const { assumptions, ...rest } = await trialOf({ ...on, deletesBumpEtag: true });
      const keepsSize = on.sizeDrops === "never";
      const broken = [
        // Unless a delete keeps the size, no request tells a relative cloud from an absolute one.
        on.relativeSizes && keepsSize,
        keepsSize,
        on.repeatedDelete === "decrements" && !keepsSize && on.busyDuring !== "any",
        on.ignoresIfMatch,
        keepsSize ? "untested" : false,
        on.busyDuring,
        on.lags,
      ];
      const what = JSON.stringify(on);
      expect(
        assumptions.map(({ result }) => result),
        what,
      ).toEqual(broken.map((is) => (is === "untested" ? is : is ? "broken" : "holds")));
      expect(rest, what).toMatchObject({ failure: undefined, left: [], state: EMPTY });
      expect(rest.peak, what).toBeLessThanOrEqual(3);
    }
  },
);

test("whatever else the cloud does, there are at most three VMs, and any that stay are named", async () => {
  const choices = {
    ...SWITCHES,
    lagMs: [0, 5000, 300_000],
    operationMs: [0, 30, 200_000],
    vmsAppear: ["accepted", "completed"],
    preempts: [false, "dropped", "done"],
    deletes: ["succeed", "succeed", "succeed", "fail", "stick"],
    launchFailure: [undefined, undefined, undefined, { deliver: 1 }, { leavesFailed: true }],
    deletesBumpEtag: [false, true],
    reuseIds: [false, true],
    quota: [undefined, undefined, undefined, 1, 2],
    replaces: [false, true],
    stopAt: [0, 0, 0, 1, 2, 5, 60, 130, 200],
    cloud: [{}, {}, { etags: false }, { etags: false, growth: "create" }],
  };
  const anyCloud = fc.record(
    Object.fromEntries(
      Object.entries(choices).map(([name, of]) => [name, fc.constantFrom<any>(...of)]),
    ),
  );
  await fc.assert(
    fc.asyncProperty(anyCloud, async (on) => {
      const { peak, state, left } = await trialOf(on);
      expect(peak).toBeLessThanOrEqual(3);
      const cannot =
        on.deletes === "stick" || (on.deletes === "fail" && on.cloud.growth === "create");
      if (!cannot) expect([left, state]).toEqual([[], EMPTY]);
      else expect(left.length).toBeGreaterThanOrEqual(state.vms);
    }),
    { seed: 13, numRuns: 200 },
  );
});
