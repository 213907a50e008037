// Calls at once on random estates, under fake timers. PROVISION_RUNS sets how many.
import { createProvider } from "@nodegroups/core";
import { memoryJournal, simulateInMemory } from "@nodegroups/testing";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";

const group = fc.record({
  size: fc.nat(2),
  zones: fc.constantFrom(["1"], ["2"], ["1", "2"]),
  spot: fc.boolean(),
  behaviour: fc.record({
    operationMs: fc.constantFrom(0, 5000, 40_000),
    lagMs: fc.constantFrom(0, 0, 8000, 100_000),
    vmsAppear: fc.constantFrom("accepted", "completed"),
    busyDuring: fc.constantFrom(false, false, "any"),
    launchFailure: fc.option(fc.record({ deliver: fc.nat(2), leavesFailed: fc.boolean() }), {
      nil: undefined,
      freq: 2,
    }),
  }),
});
const estate = fc.record({
  groups: fc.array(group, { minLength: 1, maxLength: 4 }),
  growth: fc.constantFrom("size", "size", "create"),
  spare: fc.nat(12),
  calls: fc.array(
    fc.record({
      count: fc.integer({ min: 1, max: 7 }),
      afterMs: fc.constantFrom(0, 0, 3000, 50_000),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

async function check({ groups, growth, spare, calls }) {
  const used = (spot) => groups.reduce((sum, one) => sum + (one.spot === spot ? one.size : 0), 0);
  const cloud = simulateInMemory({
    groups: groups.map((one, at) => ({ ...one, name: `g${at}` })),
    quotas: { spot: used(true) + spare, regular: used(false) + spare },
    growth,
  });
  const refused = [];
  const provider = createProvider({
    clouds: [cloud.driver],
    nodes: cloud.groups().map(({ name }) => `0:8:${name}`),
    journal: memoryJournal(),
    onEvent: (event) => event.result === "out-of-resources" && refused.push(event),
  });
  const old = cloud.vms();
  await vi.advanceTimersByTimeAsync(110_000);
  await provider.refresh();
  const results = [];
  for (const { count, afterMs } of calls) {
    setTimeout(
      async () => results.push({ count, ...(await provider.provision({ count })) }),
      afterMs,
    );
  }
  while (results.length < calls.length) await vi.advanceTimersByTimeAsync(10_000);
  for (let n = 0; n < 24; n++) {
    await vi.advanceTimersByTimeAsync(30_000);
    await provider.refresh();
  }
  await provider.close();

  const got = results.flatMap(({ instances }) => instances.map(({ instance }) => instance.id));
  const added = cloud.vms().filter((vm) => !old.includes(vm));
  expect(got.sort()).toEqual(added.map(({ providerID }) => providerID).sort());
  expect(results.map((one) => one.instances.length + one.missing)).toEqual(
    results.map((one) => one.count),
  );
  expect(old.filter(({ state }) => state !== "ready")).toEqual([]);
  expect(refused).toEqual([]);
  expect(cloud.groups().map(({ size }) => size)).toEqual(
    cloud.groups().map((one) => one.vms().length),
  );
  expect(JSON.stringify(results)).not.toContain('"timeout"');
}

test("each new VM goes to one call, no write is refused for quota, and nothing is left over", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const numRuns = Number(process.env.PROVISION_RUNS ?? 40);
  await fc.assert(fc.asyncProperty(estate, check), { seed: 23, numRuns });
});
