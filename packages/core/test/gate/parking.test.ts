import { expect, test } from "vitest";
import { type ParkingWorld, searchParking } from "./parking-search.js";
import { loadRules, withFault } from "./rules.js";

const WORLDS = {
  "parked, started and parked again": { writes: 4 },
  "lost and late requests": { faults: 1 },
  "somebody else stops and starts it": { outside: 2, writes: 2 },
  "a restart": { restarts: 1, saves: 1, writes: 2 },
  "a restart after a lost reply": { restarts: 1, faults: 1, writes: 2 },
  "two writers": { writers: 2, writes: 2 },
  "lost marks": { losses: 1, writes: 2, outside: 1 },
} satisfies Record<string, Partial<ParkingWorld>>;

/** What the clause is for, a world that needs it, its text, and the fault that takes its place. */
const FAULTS: [string, keyof typeof WORLDS, string, string][] = [
  ["only a named VM is stopped", "lost marks", "!finder(named)(vm) || ", ""],
  [
    "only a VM that we parked is started",
    "lost marks",
    "return mark && mayStart(gate, vm)\n    ? record(gate, { ...mark,",
    "return isOff(gate, vm)\n    ? record(gate, { ...vm, parkedAt: 0,",
  ],
  [
    "and only once its Node is gone",
    "a restart",
    '?.phase === "parked";',
    "?.phase !== undefined;",
  ],
  [
    "a Node goes only once its VM is off",
    "somebody else stops and starts it",
    '=== "off" && isOff(gate, vm)',
    '=== "off"',
  ],
  [
    "a late deallocate must land first",
    "lost and late requests",
    'isOff && (write === "succeeded" || isPast)',
    "isOff",
  ],
  ["so must a late start", "lost and late requests", ' && mark.write === "succeeded");', ");"],
  [
    "an old read is no failure to start",
    "lost and late requests",
    '(write === "failed" && !isOld(mark, clock))\n    return moved({',
    "(isOff) return moved({",
  ],
  [
    "nor is a start that passes through stopped",
    "lost and late requests",
    '(write === "failed" && !isOld(mark, clock))\n    return moved({',
    "(isPast) return moved({",
  ],
  [
    "a discarded VM that runs again is kept",
    "somebody else stops and starts it",
    ' && (mark.write === "failed" || isDown(gate, mark))',
    "",
  ],
  [
    "a resent write is not judged by its second copy",
    "lost and late requests",
    "isOurs(one) && !resent ?",
    "isOurs(one) ?",
  ],
];

const rules = await loadRules();

test.for(Object.entries(WORLDS))(
  "no history of parking does harm: %s",
  { timeout: 0 },
  ([, world]) => {
    const { harm, starts, discards } = searchParking(rules, world);
    expect(harm).toBeUndefined();
    expect(Math.min(starts, discards)).toBeGreaterThan(0);
  },
);

test.for(FAULTS)("the search needs the clause: %s", async ([, world, text, planted]) => {
  expect(searchParking(await withFault(text, planted), WORLDS[world]).harm).toBeDefined();
});
