import http from "node:http";
import { scheduledEvents } from "@nodegroups/azure";
import { simulateScheduledEvents } from "@nodegroups/testing";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const COMPUTE = "azure:///subscriptions/s/resourceGroups/rg/providers/Microsoft.Compute";
let service;
const source = (id = `${COMPUTE}/virtualMachines/vm-1`) =>
  scheduledEvents({ providerID: id, endpoint: service.endpoint });

beforeEach(async () => {
  service = await simulateScheduledEvents();
});
afterEach(async () => {
  vi.restoreAllMocks();
  await service.close();
});

test.each([
  ["a Uniform VM", `${COMPUTE}/virtualMachineScaleSets/web/virtualMachines/12`, "web_12"],
  [
    "a Uniform VM by name",
    `${COMPUTE}/virtualMachineScaleSets/web/virtualMachines/web_12`,
    "web_12",
  ],
  ["a Flexible VM", `${COMPUTE}/virtualMachines/web_1a2b3c4d`, "web_1a2b3c4d"],
  ["an OpenShift VM", `${COMPUTE}/virtualMachines/master-1`, "master-1"],
  ["a VM in another letter case", `${COMPUTE}/virtualMachines/Db-0`.toUpperCase(), "dB-0"],
])("%s gets its own events only", async (_, providerID, name) => {
  service.schedule({ type: "Reboot", resources: [`${name}0`, name.slice(0, -1), `x${name}`] });
  const id = service.schedule({ type: "Redeploy", resources: ["other", name] });
  expect(await source(providerID).poll()).toMatchObject([{ id, resources: ["other", name] }]);
});

test("an event is read as Azure writes it, before and after it starts", async () => {
  const event = {
    EventId: "C7061BAC-AFDC-4513-B24B-AA5F13A16123",
    EventStatus: "Scheduled",
    EventType: "Freeze",
    ResourceType: "VirtualMachine",
    Resources: ["vm-1"],
    NotBefore: "Mon, 19 Sep 2016 18:29:47 GMT",
    Description: "Host update",
  };
  const Events = [event, { ...event, EventStatus: "Started", NotBefore: "" }];
  service.fail({ status: 200, body: `\ufeff${JSON.stringify({ Events })}` });
  const common = {
    id: event.EventId,
    type: "Freeze",
    resources: ["vm-1"],
    description: "Host update",
  };
  expect(await source().poll()).toStrictEqual([
    { ...common, started: false, notBefore: "2016-09-19T18:29:47.000Z" },
    { ...common, started: true },
  ]);
});

test.each([
  [{ status: 500 }, "unavailable"],
  [{ status: 410 }, "unavailable"],
  [{ status: 429 }, "throttled"],
  [{ status: 404 }, "not-found"],
  [{ status: 200, body: "null" }, "unavailable"],
  [{ status: 200, body: "<html>" }, "unavailable"],
  [{ status: 200, body: '{"DocumentIncarnation":1}' }, "unavailable"],
  [{ status: 200, body: '{"Events":[{"EventId":"a"}]}' }, "unavailable"],
  ["reset", "unavailable"],
])("%j is a failure, not an empty list", async (fault, code) => {
  service.fail(fault);
  await expect(source().poll()).rejects.toMatchObject({ code });
});

test.each(["", "\r\n"])("a body of %j after an event has started means none", async (body) => {
  const events = source();
  service.schedule({ type: "Reboot", resources: ["vm-1"], started: true });
  expect(await events.poll()).toHaveLength(1);
  service.fail({ status: 200, body });
  expect(await events.poll()).toEqual([]);
});

test("an empty body that was cut short is a failure", async () => {
  service.fail({ status: 200, headers: { "content-length": "40", connection: "close" } });
  await expect(source().poll()).rejects.toMatchObject({ code: "unavailable" });
});

test("an endless reply is cut off", async () => {
  service.fail({ status: 200, body: `${" ".repeat(2 ** 21)}{"Events":[]}` });
  await expect(source().poll()).rejects.toThrow("over 1 MiB");
});

test("an unreadable entry does not hide a Preempt", async () => {
  const Events = [
    null,
    { EventId: "a", EventType: "Preempt", Resources: ["vm-1"], NotBefore: "?" },
  ];
  service.fail({ status: 200, body: JSON.stringify({ Events }) });
  expect(await source().poll()).toStrictEqual([
    { id: "a", type: "Preempt", started: false, resources: ["vm-1"] },
  ]);
});

test("a redirect is not followed", async () => {
  service.fail({ status: 302, headers: { location: service.endpoint } });
  await expect(source().poll()).rejects.toThrow("Redirects are not followed");
  expect(service.calls).toEqual(["GET"]);
});

test("the global agent, where proxies are set, is bypassed", async () => {
  const used = vi.spyOn(http.globalAgent, "addRequest");
  expect(await source().poll()).toEqual([]);
  expect(used).not.toHaveBeenCalled();
});

test("an unreachable endpoint points to hostNetwork", async () => {
  await service.close();
  await expect(source().poll()).rejects.toThrow(/ECONNREFUSED.*hostNetwork: true/);
});

test("the first call may be slow, but a later one has a short limit", async () => {
  const slow = await simulateScheduledEvents();
  const events = scheduledEvents({
    providerID: `${COMPUTE}/virtualMachines/a`,
    endpoint: slow.endpoint,
  });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  try {
    slow.delay(119_000);
    const first = events.poll();
    await expect.poll(() => slow.calls.length).toBeGreaterThan(0);
    await vi.advanceTimersByTimeAsync(119_000);
    expect(await first).toEqual([]);

    slow.fail("hang", Number.POSITIVE_INFINITY);
    const before = slow.calls.length;
    const later = events.poll().catch((error) => error);
    await expect.poll(() => slow.calls.length).toBeGreaterThan(before);
    await vi.advanceTimersByTimeAsync(5000);
    expect((await later).message).toContain("no reply within 5 s");
  } finally {
    vi.useRealTimers();
    await slow.close();
  }
});

test("a hung request, even the first, does not hide a Preempt", async () => {
  const id = service.schedule({ type: "Preempt", resources: ["vm-1"] });
  service.fail("hang");
  expect(await source().poll()).toMatchObject([{ id }]);
});

test("a poll can be cancelled", async () => {
  service.fail("hang");
  const stop = new AbortController();
  const polling = source().poll({ signal: stop.signal });
  await expect.poll(() => service.calls).toEqual(["GET"]);
  stop.abort(new Error("stopped"));
  await expect(polling).rejects.toThrow("stopped");
});

test("approval starts the event", async () => {
  const id = service.schedule({ type: "Terminate", resources: ["vm-1"] });
  await source().approve(id);
  expect(await source().poll()).toMatchObject([{ id, started: true }]);
  await expect(source().approve("unknown")).rejects.toMatchObject({ status: 400 });
});

test.each([
  { providerID: "" },
  { providerID: undefined },
  { providerID: "ocid1.instance.oc1.iad.a" },
  { providerID: `${COMPUTE}/virtualMachineScaleSets/web` },
  { endpoint: "127.0.0.1:80" },
  { endpoint: "" },
])("%j is refused before any request", (options) => {
  const good = { providerID: `${COMPUTE}/virtualMachines/a`, endpoint: service.endpoint };
  expect(() => scheduledEvents({ ...good, ...options })).toThrow(
    expect.objectContaining({ code: "invalid-config" }),
  );
});
