import { getEventListeners } from "node:events";
import {
  backOffMs,
  endsWithin,
  sleep,
  TimeoutError,
  withTimeLimit,
} from "@nodegroups/core/internal";
import { expect, test } from "vitest";

const failsOnAbort = (signal) =>
  sleep(60_000, signal).catch(() => Promise.reject(new Error("socket closed")));

test("a time limit says why the task ended, whatever the task throws", async () => {
  await expect(withTimeLimit(undefined, 1, failsOnAbort)).rejects.toBeInstanceOf(TimeoutError);
  const late = new Error("late");
  await expect(withTimeLimit(undefined, 1, failsOnAbort, () => late)).rejects.toBe(late);
  const caller = new AbortController();
  const unlimited = withTimeLimit(caller.signal, undefined, failsOnAbort);
  caller.abort("stop");
  await expect(unlimited).rejects.toBe("stop");
  expect(getEventListeners(caller.signal, "abort")).toEqual([]);
});

test("a task that ends in time keeps its own result or error", async () => {
  expect(await withTimeLimit(undefined, 60_000, async () => 7)).toBe(7);
  await expect(withTimeLimit(undefined, 60_000, () => Promise.reject("own"))).rejects.toBe("own");
  expect(await endsWithin(Promise.resolve(), 60_000)).toBe(true);
  expect(await endsWithin(new Promise(() => {}), 1)).toBe(false);
});

test.each([
  [1, 200],
  [3, 800],
  [5000, 1000],
])("the pause after attempt %i is a little under %i ms", (attempt, most) => {
  const ms = backOffMs(attempt, { firstMs: 200, mostMs: 1000 });
  expect(ms).toBeGreaterThanOrEqual(most * 0.75);
  expect(ms).toBeLessThanOrEqual(most);
});
