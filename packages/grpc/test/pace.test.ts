import { expect, it } from "vitest";
import { pauseMs } from "../src/state/pace.js";

const idle = {
  intervalMs: 30_000,
  quietMs: 60_000,
  moving: false,
  waiting: false,
  retryAfterMs: 0,
};

it.each([
  ["at rest", {}, 30_000],
  ["just after a write", { waiting: true, quietMs: 0 }, 500],
  ["while a group moves", { moving: true, quietMs: 2000 }, 2000],
  ["once it has moved for a while", { moving: true }, 5000],
  ["once it is stuck", { moving: true, quietMs: 3_600_000 }, 30_000],
  ["with a short interval", { moving: true, intervalMs: 50 }, 50],
  ["while listings fail at the start", { waiting: true, quietMs: 8000 }, 8000],
  ["as a standby, whatever moves", { standby: true, moving: true, quietMs: 0 }, 120_000],
  ["when throttled", { waiting: true, quietMs: 0, retryAfterMs: 90_000 }, 90_000],
  ["when told to stay away for a day", { retryAfterMs: 86_400_000 }, 300_000],
  ["when throttled while another group moves", { moving: true, retryAfterMs: 90_000 }, 5000],
])("pauses %s", (_, situation, expected) => {
  expect(pauseMs({ ...idle, ...situation })).toBe(expected);
});
