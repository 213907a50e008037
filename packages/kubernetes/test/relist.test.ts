import { NodeGroupsError } from "@nodegroups/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { RelistPace } from "../src/api/relist.js";

test.each([
  ["unavailable", 9, 13],
  ["throttled", 9, 13],
  ["permission-denied", 59, 61],
] as const)("watches that end as %s give %i to %i lists a minute", async (code, least, most) => {
  vi.useFakeTimers();
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    vi.useRealTimers();
  });
  const pace = new RelistPace();
  let lists = 0;
  (async () => {
    for (; ; lists++) {
      await pace.watch(Promise.reject(new NodeGroupsError(code, "No watch.")));
      await pace.pause(stop.signal);
    }
  })().catch(() => {});
  await vi.advanceTimersByTimeAsync(60_000);
  expect(lists).toBeGreaterThanOrEqual(least);
  expect(lists).toBeLessThanOrEqual(most);
});
