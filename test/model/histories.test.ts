// Histories that are too rare for the model's short mode to meet.
import { expect, onTestFinished, test } from "vitest";
import { kinds } from "../support/kinds.js";
import { VirtualClock } from "../support/virtual-clock.js";
import { Run } from "./run.js";

const [ETAGS, NO_ETAGS, UNSIZED, FLEXIBLE] = kinds;
const own = { defer: false, other: false };
const [deferred, other] = [{ defer: true }, { other: true }];
const add = (by, how = {}) => ({ do: "increase", by, ...own, ...how });
const remove = (picks, how = {}) => ({ do: "delete", picks, ...own, ...how });
const withdraw = (by, how = {}) => ({ do: "decrease", by, ...own, ...how });
const behave = (as) => ({ do: "behave", as });
const wait = (seconds) => ({ do: "wait", seconds });
const together = (...actions) => ({ do: "together", actions, heldRead: 0, turns: 0 });
const write = (fault) => ({ do: "inject", fault: { method: "write", ...fault } });
const [finish, lag] = [{ do: "finish", count: 99 }, behave({ lagMs: 80_000 })];
const failSaves = (count) => ({ do: "fail-saves", count });

/** Each has the VMs that its group starts with, its room, its cloud's behaviour, and its steps. */
const HISTORIES = {
  "nodes are withdrawn while the journal is saved": [
    ETAGS,
    { above: 0, below: 1 },
    {},
    [failSaves(1), add(1, deferred), withdraw(1, deferred)],
  ],
  "a cancelled delete goes on, and the list lags": [
    ETAGS,
    { above: 4, below: 0 },
    { preempts: "done", lags: "members" },
    [lag, remove([0, 1, 2]), add(1)],
  ],
  "a size with no reply lands behind a delete": [
    ETAGS,
    { above: 1, below: 1 },
    { vmsAppear: "completed", deletesBumpEtag: true },
    [remove([0]), write({ landsAfter: 25_000, times: 2 }), add(1, deferred), wait(130)],
  ],
  "another writer deletes our failed VM": [
    ETAGS,
    { above: 0, below: 2 },
    { launchFailure: { leavesFailed: true } },
    [add(1), finish, { do: "delete-failed", ...own, ...other }, finish, add(1)],
  ],
  "two writers keep getting a 412": [
    ETAGS,
    { above: 1, below: 1 },
    { deletesBumpEtag: true },
    [lag, remove([0]), together(add(2), add(2, other))],
  ],
  "an earlier process's long delete ends, and the size lags": [
    NO_ETAGS,
    { above: 1, below: 1 },
    { sizeDrops: "completed", lags: "size" },
    [remove([0]), wait(190), add(1, other), lag, finish, wait(2)],
  ],
  "somebody's increase changes the ETag after our delete": [
    ETAGS,
    { above: 2, below: 1 },
    {},
    [
      remove([0, 1]),
      finish,
      { do: "grow-outside", by: 1 },
      { do: "refresh", full: true, ...own },
      lag,
      remove([0]),
      add(1),
    ],
  ],
  "two deletes fail while a new VM is not listed yet": [
    FLEXIBLE,
    { above: 2, below: 3 },
    {
      operationMs: 40_000,
      relativeSizes: true,
      busyDuring: "any",
      deletesBumpEtag: true,
      deletes: "fail",
    },
    [lag, add(1), remove([0]), finish, add(1), remove([1]), wait(130)],
  ],
  "a gap fills, and a delete leaves another": [
    FLEXIBLE,
    { above: 0, below: 6 },
    { sizeDrops: "never", busyDuring: "any", launchFailure: { deliver: 1 } },
    [add(2), add(2), wait(2), remove([0]), add(3), finish],
  ],
  "a gap is a launch in flight, which then fails": [
    FLEXIBLE,
    { above: 0, below: 1, lowering: "never" },
    { operationMs: 40_000, vmsAppear: "completed", launchFailure: {} },
    [add(1), withdraw(1), add(1), wait(130)],
  ],
  "another writer withdraws a node of ours that failed unseen": [
    ETAGS,
    { above: 1, below: 0 },
    { operationMs: 0, launchFailure: {} },
    [
      write({ effect: "reset", applied: true, times: 1 }),
      remove([0]),
      add(1, other),
      wait(650),
      { do: "restart" },
      wait(130),
      remove([0]),
    ],
  ],
  "two increases share a size whose reply is lost": [
    NO_ETAGS,
    { above: 2, below: 2 },
    { preempts: "dropped" },
    [
      lag,
      write({ effect: "reset", applied: true, skip: 1, times: 1 }),
      remove([0, 1]),
      together(add(1), add(3)),
    ],
  ],
  "two deletes end, and somebody's increase hides one": [
    ETAGS,
    { above: 2, below: 0 },
    {},
    [
      lag,
      remove([0]),
      remove([1]),
      finish,
      { do: "grow-outside", by: 1 },
      remove([0]),
      wait(130),
      remove([0]),
      add(1),
    ],
  ],
  "a start's reply is lost, and somebody stops the VM": [
    UNSIZED,
    { above: 1, below: 0, parks: 1 },
    { operationMs: 0 },
    [
      remove([0]),
      wait(2),
      write({ effect: "reset", applied: true, times: 1 }),
      add(1),
      { do: "stop-outside", pick: 0 },
    ],
  ],
  "a start is recorded and never sent, at the minimum": [
    ETAGS,
    { min: 1, above: 1, below: 0, parks: 2 },
    { operationMs: 0 },
    [remove([0]), failSaves(2), add(1), remove([1], other), { do: "restart" }],
  ],
};

test.for(Object.entries(HISTORIES))("the promises hold when %s", async ([, history]) => {
  const [kind, bounds, behaviour, steps] = history;
  const [stage, clock] = [await kind.start(), new VirtualClock()];
  onTestFinished(clock.install());
  const sequence = {
    ...{ min: 0, lowering: "settled", journal: true, parks: 0, ...bounds },
    behaviour: { operationMs: Infinity, ...behaviour },
    steps,
  };
  const setting = { stage, clock, served: false, mayBeRelative: kind.mayBeRelative };
  await expect(new Run(setting, sequence).play()).resolves.toBeUndefined();
});
