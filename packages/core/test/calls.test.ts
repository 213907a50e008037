import { createProvider, NodeGroupsError } from "@nodegroups/core";
import { parseRetryAfter, transportError } from "@nodegroups/core/driver";
import { memoryJournal } from "@nodegroups/testing";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fakeCloud, pool } from "./fake-cloud.js";

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function finish(promise) {
  promise.catch(() => {});
  await vi.runAllTimersAsync();
  return promise;
}

/** 100 groups, each read of which first runs `gate`. */
function setUp(gate, options = {}) {
  const cloud = fakeCloud(...Array.from({ length: 100 }, (_, n) => pool(`g${n}`, 1)));
  cloud.script = new Proxy({}, { get: (_, operation) => [() => gate(operation)] });
  const clouds = [cloud.driver];
  return {
    cloud,
    provider: createProvider({
      journal: memoryJournal(),
      clouds,
      autoDiscovery: ["fake:all"],
      ...options,
    }),
  };
}

function bucket(size, perSecond) {
  let tokens = size;
  let at = Date.now();
  const take = async () => {
    tokens = Math.min(size, tokens + ((Date.now() - at) * perSecond) / 1000);
    at = Date.now();
    const allowed = tokens >= 1;
    if (allowed) tokens--;
    else take.refused++;
    await wait(50);
    if (!allowed) throw new NodeGroupsError("throttled", "slow down");
  };
  take.refused = 0;
  return take;
}

test("reads run in parallel up to the limit", async () => {
  let running = 0;
  let most = 0;
  const slow = async () => {
    most = Math.max(most, ++running);
    await wait(50);
    running--;
  };
  const { provider } = setUp(slow, { concurrency: 7 });
  expect((await finish(provider.refresh())).groups).toHaveLength(100);
  expect(most).toBe(7);
});

test("a throttled refresh slows down, completes and learns", async () => {
  const limit = bucket(16, 16);
  const { provider } = setUp(limit);
  for (const allowed of [20, 4, 4, 4]) {
    limit.refused = 0;
    expect((await finish(provider.refresh({ full: true }))).complete).toBe(true);
    expect(limit.refused).toBeLessThanOrEqual(allowed);
  }
});

test("a large bucket that refills slowly is learnt as quickly", async () => {
  const limit = bucket(250, 25);
  const { provider } = setUp(limit);
  const refused = [];
  for (let round = 0; round < 8; round++) {
    limit.refused = 0;
    expect((await finish(provider.refresh({ full: true }))).complete).toBe(true);
    refused.push(limit.refused);
  }
  const [first, ...later] = refused.slice(refused.findIndex((count) => count > 0));
  expect(first).toBeGreaterThan(0);
  expect(first).toBeLessThanOrEqual(20);
  expect(Math.max(...later)).toBeLessThanOrEqual(4);
});

test("a write goes ahead of queued reads", async () => {
  const { cloud, provider } = setUp(bucket(16, 16));
  await finish(provider.refresh());
  cloud.calls.length = 0;
  const refresh = provider.refresh({ full: true });
  await vi.advanceTimersByTimeAsync(300);
  await finish(Promise.all([refresh, provider.nodeGroups()[99].increaseSize(1)]));
  expect(cloud.calls.indexOf("setSize")).toBeGreaterThan(0);
  expect(cloud.calls.indexOf("setSize")).toBeLessThan(15);
});

test.each([
  [3000, [0, 3]],
  [1_200_000, [0]],
])("Retry-After of %d ms is honoured within the deadline", async (retryAfterMs, seconds) => {
  const began = Date.now();
  const seen = [];
  const { provider } = setUp((operation) => {
    if (operation !== "list") return;
    seen.push(Math.floor((Date.now() - began) / 1000));
    if (seen.length === 1) throw new NodeGroupsError("throttled", "later", { retryAfterMs });
  });
  const report = await finish(provider.refresh());
  expect([seen, report.complete]).toEqual([seconds, seconds.length > 1]);
});

test("a cloud that stops answering costs one wait, not one for each group", async () => {
  const { cloud, provider } = setUp((operation) => operation !== "list" && new Promise(() => {}));
  const { problems } = await finish(provider.refresh());
  expect(problems).toHaveLength(100);
  expect(problems[99]).toMatchObject({
    code: "unavailable",
    message: expect.stringMatching(/did not answer/),
  });
  expect(cloud.calls.length).toBeLessThan(40);
});

test("one group that never answers spares the others", async () => {
  const hang = (operation) => (operation === "read g0" ? new Promise(() => {}) : wait(1000));
  const { provider } = setUp(hang, { concurrency: 1 });
  expect((await finish(provider.refresh())).groups).toHaveLength(99);
});

test.each([() => "same", (page) => `${Number(page ?? 0) + 1}`])(
  "a listing that pages for ever is a problem",
  async (next) => {
    const { cloud, provider } = setUp(() => {});
    cloud.driver.list = (_specs, call) =>
      call.pages("list", async (page) => ({ items: [], next: next(page) }));
    expect((await finish(provider.refresh())).problems[0].message).toMatch(/more pages/);
  },
);

test("cancelling a refresh leaves no timer behind", async () => {
  const { provider } = setUp(() => new Promise(() => {}));
  const stop = new AbortController();
  const refresh = provider.refresh({ signal: stop.signal });
  await vi.advanceTimersByTimeAsync(10);
  stop.abort();
  await expect(refresh).rejects.toMatchObject({ name: "AbortError" });
  await provider.close();
  expect(vi.getTimerCount()).toBe(0);
});

test("a foreign error keeps its code and loses its text", () => {
  const reset = new Error("Bearer hunter2", { cause: { code: "ECONNRESET" } });
  expect(transportError(reset, "x")).toMatchObject({ code: "outcome-unknown" });
  expect(transportError(reset, "x").message).toBe("No usable reply from x (ECONNRESET).");
  expect(transportError({ code: "ECONNREFUSED" }, "x").code).toBe("unavailable");
});

test("Retry-After is seconds or a date", () => {
  vi.setSystemTime("2026-01-01T00:00:00Z");
  const headers = ["97", "Thu, 01 Jan 2026 00:01:00 GMT", "", "soon"];
  expect(headers.map(parseRetryAfter)).toEqual([97_000, 60_000, undefined, undefined]);
});
