import { NodeGroupsError } from "@nodegroups/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { Roster } from "../src/fence-controller/roster.js";

test.each([
  ["fails", () => Promise.reject(new NodeGroupsError("unavailable", "500")), true],
  ["expires at once", async () => undefined, false],
])("a watch that always %s is followed by ever fewer lists", async (_, watch, reported) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [each, onFailure] = [vi.fn(async () => "1"), vi.fn()];
  const stop = new AbortController();
  const roster = new Roster({ each, watch } as any, { onFence() {}, onFailure });
  const following = roster.follow(stop.signal);
  await vi.advanceTimersByTimeAsync(120_000);
  stop.abort();
  await following;
  expect(each.mock.calls.length).toBeGreaterThan(7);
  expect(each.mock.calls.length).toBeLessThan(12);
  expect([onFailure.mock.calls.length > 0, roster.current]).toEqual([reported, false]);
});
