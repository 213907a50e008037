import { expect, test } from "vitest";
import { graceSeconds } from "../src/drain/eviction.js";

const NOW = Date.parse("2026-01-01T00:00:00Z");
const at = (seconds) => (seconds === undefined ? undefined : new Date(NOW + seconds * 1000));

test.each([
  { own: 30, sent: undefined },
  { own: 30, asked: -1, sent: undefined },
  { own: 30, asked: 0, sent: 0 },
  { own: 30, asked: 60, sent: 60 },
  { own: 10, left: 30, sent: undefined },
  { own: 300, left: 29.9, sent: 29 },
  { own: undefined, left: 20, sent: 20 },
  { own: 300, asked: 60, left: 30, sent: 30 },
  { own: 300, left: -5, sent: 1 },
  { own: 0, left: -5, sent: undefined },
  { running: 300, endsIn: 200, sent: undefined },
  { running: 300, endsIn: 200, left: 30, sent: 30 },
  { running: 300, endsIn: 20, left: 30, sent: undefined },
  { running: 300, endsIn: 200, asked: 5, sent: 5 },
  { running: 30, endsIn: 20, asked: 60, sent: undefined },
])("%j", ({ own, asked, left, running, endsIn, sent }: any) => {
  const pod: any = {
    metadata: { deletionTimestamp: at(endsIn)?.toISOString(), deletionGracePeriodSeconds: running },
    spec: { terminationGracePeriodSeconds: own },
  };
  expect(graceSeconds(pod, { gracePeriodSeconds: asked, deadline: at(left) }, NOW)).toBe(sent);
});
