import type { AzureSimulator, Behaviour, GroupOptions } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { timeline } from "../support/timeline.js";
import { KINDS } from "./setup.js";

const MINUTE = 60_000;
const TIMES: Behaviour = { operationMs: 35_000, startMs: 25_000 };

/** Four VMs, of which three may be parked. */
async function begin(kind: string, like: Partial<GroupOptions> = {}, options = {}) {
  const t = await timeline(
    kind,
    { size: 4, ...like, behaviour: { ...TIMES, ...like.behaviour } },
    {
      parking: { groups: { web: 3 }, maxAgeMs: 20 * MINUTE },
      simulator: { logCalls: true, throttle: true },
      ...options,
    },
  );
  onTestFinished(async () => {
    await t.close();
    expect(t.cloud.unnamedRemovals).toEqual([]);
  });
  const sim = t.stage as unknown as AzureSimulator;
  const vms = t.cloud.vms();
  const seen = new Set<string>();
  /** Runs on, and notes every error that an autoscaler would be shown. */
  const run = (ms: number, until?: () => boolean) =>
    t.run(ms, undefined, () => {
      for (const { error } of t.group.instances()) if (error) seen.add(error.code);
      return until?.() ?? false;
    });
  return Object.assign(t, {
    sim,
    vms,
    errorsShown: seen,
    pass: run,
    states: () => t.group.instances().map(({ state }) => state),
    parkedIds: () => t.group.parked().map(({ id }) => id),
    powers: () => t.cloud.vms().map(({ power }) => power),
    async park(count: number) {
      await t.do(t.group.deleteNodes(vms.slice(0, count).map(({ providerID }) => providerID)));
      await run(MINUTE);
    },
  });
}

describe.each(KINDS)("parking in a %s", (kind) => {
  test("a delete deallocates each VM by its own call, and an increase starts them before it grows", async () => {
    const t = await begin(kind, { behaviour: { startShows: "stopped" } });
    await t.park(2);
    expect(t.powers()).toEqual(["deallocated", "deallocated", "running", "running"]);
    expect(t.group.parked()).toMatchObject([{ state: "stopped" }, { state: "stopped" }]);
    expect([t.group.targetSize(), t.cloud.size]).toEqual([2, 4]);

    expect(await t.timeIncrease(3)).toBeLessThan(1000);
    await t.pass(10_000);
    expect(t.states().sort()).toEqual(["creating", "creating", "creating", "running", "running"]);
    expect(t.group.targetSize()).toBe(5);
    await t.pass(MINUTE);
    expect(t.states()).toEqual(Array(5).fill("running"));
    expect(t.powers()).toEqual(Array(5).fill("running"));
    expect([t.parkedIds(), t.warnings]).toEqual([[], []]);
  });
});
