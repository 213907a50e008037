import assert from "node:assert/strict";
import { endsWithin } from "@nodegroups/core/internal";
import { type Case, refuses, SHORT_SETTLE_MS, SIZE, type Trial } from "./trial.js";
import type { ConformanceFault } from "./types.js";

const REFUSALS = [
  ["no-quota", "out-of-resources"],
  ["denied-reads", "permission-denied"],
  ["denied-writes", "permission-denied"],
  ["throttled-writes", "throttled"],
] as const;

function under(
  fault: ConformanceFault,
  name: string,
  run: (trial: Trial, lift: () => void) => Promise<void>,
): Case {
  return { name, needs: [fault], run: (trial) => run(trial, trial.cloud.inject(fault)) };
}

/** A lost reply may end in success or in doubt, but never in a claim that the write failed. */
function unlessInDoubt(error: unknown): void {
  assert.equal((error as { code?: string }).code, "outcome-unknown");
}

export const faults: readonly Case[] = [
  ...REFUSALS.map(([fault, code]) =>
    under(fault, `throws ${code} on ${fault}, and changes nothing`, async (trial, lift) => {
      // The pauses before a throttled write is given up grow with the settling time.
      if (code === "throttled") await trial.restart({ settleTimeMs: SHORT_SETTLE_MS });
      await refuses(trial.group.increaseSize(2), code);
      assert.equal(trial.group.targetSize(), SIZE);
      lift();
      await trial.endsWith(SIZE);
    }),
  ),
  under("denied-writes", "keeps a node whose delete is refused", async (trial) => {
    await refuses(trial.group.deleteNodes([trial.first[0]]), "permission-denied");
    await trial.endsWith(SIZE);
  }),
  under(
    "no-capacity",
    "shows a late failure by the next refresh, and withdraws it",
    async (trial) => {
      await trial.restart({ settleTimeMs: SHORT_SETTLE_MS });
      await trial.group.increaseSize(2);
      await trial.settle();
      const failed = trial.group.instances().filter(({ error }) => error);
      assert.deepEqual(
        failed.map(({ state, error }) => [state, error?.outOfResources]),
        Array(2).fill(["creating", true]),
      );
      for (const { id } of failed) assert.equal(trial.provider.nodeGroupForNode(id), trial.group);
      await trial.provider.refresh();
      assert.deepEqual(
        trial.failed(),
        failed.map(({ id }) => id),
        "their ids must be stable",
      );
      await trial.group.deleteNodes(trial.failed());
      assert.equal(trial.group.targetSize(), SIZE);
      await trial.givenBack();
      await trial.endsWith(SIZE);
    },
  ),
  under("no-capacity", "rebuilds a shortfall after a restart", async (trial) => {
    await trial.group.increaseSize(2);
    await trial.cloud.finish();
    await trial.restart();
    const others = trial.group.instances().filter(({ state }) => state !== "running");
    assert.equal(trial.group.targetSize(), SIZE + 2);
    assert.deepEqual(
      others.map(({ state }) => state),
      ["creating", "creating"],
    );
  }),
  under(
    "failing-deletes",
    "puts back a node whose delete fails late, unless the cloud will still remove it",
    async (trial) => {
      await trial.group.deleteNodes([trial.first[1]]);
      await trial.cloud.finish();
      const { problems } = await trial.provider.refresh();
      assert.equal(problems.length, 1);
      if (!problems[0]?.message.includes("will still remove it")) return trial.endsWith(SIZE);
      const shown = [trial.group.targetSize(), trial.stateOf(trial.first[1])];
      assert.deepEqual(shown, [SIZE - 1, "deleting"]);
    },
  ),
  under("frozen-reads", "lets no lagging read undo an increase", async (trial, lift) => {
    await trial.group.increaseSize(3);
    await trial.settle();
    assert.equal(trial.group.targetSize(), SIZE + 3);
    const before = [...trial.cloud.vms()];
    // A stale ETag may hold it until reads catch up.
    const added = trial.group.increaseSize(1);
    await endsWithin(added, 100);
    lift();
    await added;
    await trial.endsWith(SIZE + 4, before);
  }),
  under("frozen-reads", "lets no lagging read undo a delete", async (trial, lift) => {
    await trial.group.deleteNodes([trial.first[2]]);
    await trial.settle();
    assert.equal(trial.group.targetSize(), SIZE - 1);
    await refuses(trial.group.deleteNodes([trial.first[1]]), "out-of-bounds");
    lift();
    await trial.endsWith(SIZE - 1, trial.first.slice(0, 2));
  }),
  under("lost-reply", "grows once when the reply is lost", async (trial) => {
    await trial.group.increaseSize(1).catch(unlessInDoubt);
    await trial.endsWith(SIZE + 1);
  }),
  under("lost-reply", "deletes once when the reply is lost", async (trial) => {
    await trial.group.deleteNodes([trial.first[2]]).catch(unlessInDoubt);
    await trial.endsWith(SIZE - 1, trial.first.slice(0, 2));
  }),
];
