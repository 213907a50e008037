import { maintenanceEvents } from "@nodegroups/oci";
import { afterEach, describe, expect, test, vi } from "vitest";
import { paths, simulator } from "./support.js";

const MINUTE = 60_000;
const LEAD = 15 * MINUTE;
const LIST = "/instanceMaintenanceEvents";

afterEach(() => vi.useRealTimers());

async function watched(options = {}) {
  const compartmentId = "ocid1.compartment.oc1..elsewhere";
  const sim = await simulator([{ name: "pool", size: 2, compartmentId }], options);
  const [providerID, neighbour] = sim.vms().map((vm) => vm.providerID);
  const source = maintenanceEvents({ ...sim.options, env: {}, providerID: `oci://${providerID}` });
  const schedule = (more = {}) => sim.scheduleMaintenance({ providerID, ...more });
  return { sim, source, schedule, providerID, neighbour };
}

test("an event is followed from its notice to its end, by reads alone", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2030-01-01T00:00:00Z") });
  const { sim, source, schedule, providerID } = await watched();
  expect(await source.poll()).toEqual([]);
  const event = schedule({ inMs: 60 * MINUTE });
  const description = "REBOOT_MIGRATION: HARDWARE_REPLACEMENT";
  const same = { id: event.id, type: "Reboot", resources: [providerID], description };
  const scheduled = (notBefore) => [{ ...same, started: false, notBefore }];
  expect(await source.poll()).toEqual(scheduled("2030-01-01T01:00:00.000Z"));
  event.reschedule(20 * MINUTE);
  expect(await source.poll()).toEqual(scheduled("2030-01-01T00:20:00.000Z"));
  event.start();
  expect(await source.poll()).toEqual([{ ...same, started: true }]);
  event.end();
  expect(await source.poll()).toEqual([]);
  expect(paths(sim)).toEqual(["/instances", ...Array(5).fill(LIST)]);
  expect([sim.writes(), source.approve]).toEqual([[], undefined]);

  vi.setSystemTime(Date.now() + 61 * MINUTE);
  await source.poll();
  expect(paths(sim).slice(6)).toEqual(["/instances", LIST]);
});

test("only what will interrupt this instance counts, on every page", async () => {
  const { source, schedule, neighbour } = await watched({ pageSize: 2 });
  schedule({ providerID: neighbour });
  schedule({ action: "NONE" });
  schedule({ body: { timeWindowStart: null } });
  schedule().end("FAILED");
  schedule().end("CANCELED");
  for (const action of ["STOP", "TERMINATE", "REBUILD"]) schedule({ action });
  schedule({ body: { lifecycleState: "Processing" } });
  expect((await source.poll()).map(({ type, started }) => [type, started])).toEqual([
    ["Reboot", false],
    ["Terminate", false],
    ["REBUILD", false],
    ["Reboot", true],
  ]);
});

test.each([
  [{ status: 404 }, "not-found"],
  [{ status: 500 }, "unavailable"],
  [{ body: "<html>Sign in</html>" }, "unavailable"],
  [{ body: "" }, "unavailable"],
  [{ body: {} }, "unavailable"],
  [{ body: [{ id: "a" }] }, "unavailable"],
  [{ effect: "endless" }, "unavailable"],
])("a poll that meets %j fails, and never says there are no events", async (fault: any, code) => {
  const { sim, source } = await watched();
  sim.inject({ path: LIST, ...fault });
  await expect(source.poll()).rejects.toMatchObject({ code });
});

test.each([null, "x", { id: "a" }])("an entry of %j hides no event", async (junk) => {
  const { sim, source, providerID: instanceId } = await watched();
  const event = { id: "e", instanceId, instanceAction: "TERMINATE", lifecycleState: "STARTED" };
  sim.inject({ path: LIST, body: [junk, event] });
  expect(await source.poll()).toMatchObject([{ id: "e", type: "Terminate" }]);
});

test("a poll can be cancelled", async () => {
  const { sim, source } = await watched();
  sim.inject({ effect: "hang" });
  const stop = new AbortController();
  const poll = source.poll({ signal: stop.signal });
  await vi.waitUntil(() => sim.calls.length > 0, { timeout: 20_000 });
  stop.abort(new Error("stopped"));
  await expect(poll).rejects.toThrow("stopped");
});

describe("the next poll", () => {
  const within = (ms, least, most) =>
    expect([ms >= least, ms <= most], `${ms}`).toEqual([true, true]);

  test("is in about five minutes, or half a minute from shortly before a drain", async () => {
    const { source, schedule } = await watched();
    const event = schedule({ inMs: 60 * MINUTE });
    await source.poll();
    within(source.nextPollMs(LEAD), 4.5 * MINUTE, 5.5 * MINUTE);
    expect(source.nextPollMs(LEAD)).not.toBe(source.nextPollMs(LEAD));
    within(source.nextPollMs(55 * MINUTE), 27_000, 33_000);
    event.start();
    await source.poll();
    within(source.nextPollMs(0), 27_000, 33_000);
  });

  test("comes soon after a failure, but not before OCI allows", async () => {
    const { sim, source } = await watched();
    sim.inject({ status: 500, times: 1 });
    sim.inject({ status: 429, retryAfterSeconds: 600, times: 1 });
    await expect(source.poll()).rejects.toThrow();
    within(source.nextPollMs(LEAD), 3000, 5000);
    await expect(source.poll()).rejects.toThrow();
    within(source.nextPollMs(LEAD), 600_000, 610_000);
    await source.poll();
    within(source.nextPollMs(LEAD), 4.5 * MINUTE, 5.5 * MINUTE);
  });
});

test.each([
  {},
  { providerID: "azure:///subscriptions/a" },
  { providerID: "ocid1.virtualnode.oc1.phx.a" },
  { providerID: "instance_placeholderocid1.instancepool.oc1.phx.a-1" },
  { providerID: "ocid1.instance.oc1.phx.a", endpoint: "https://a.test" },
])("%j is refused at once", (options: any) => {
  expect(() => maintenanceEvents(options)).toThrow(
    expect.objectContaining({ code: "invalid-config" }),
  );
});
