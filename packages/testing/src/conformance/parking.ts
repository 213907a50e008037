import assert from "node:assert/strict";
import { memoryJournal } from "../memory/journal.js";
import { type Case, SIZE, type Trial } from "./trial.js";

/** Has the provider park, and returns a function that restarts it on the same journal. */
async function withParking(trial: Trial): Promise<() => Promise<void>> {
  const options = { journal: memoryJournal(), parking: { groups: { [trial.cloud.name]: 2 } } };
  await trial.restart(options);
  return () => trial.restart(options);
}

async function parkNewest(trial: Trial): Promise<void> {
  await trial.group.deleteNodes([trial.first[2]]);
  await trial.settle();
  assertNewestIsParked(trial);
}

function assertNewestIsParked({ cloud, group, first }: Trial): void {
  assert.ok(cloud.deallocated, "a subject that parks must have deallocated()");
  assert.deepEqual(
    {
      deallocated: cloud.deallocated(),
      size: cloud.size(),
      parked: group.parked?.().length,
      target: group.targetSize(),
    },
    { deallocated: [first[2]], size: SIZE, parked: 1, target: SIZE - 1 },
  );
}

/** A failure takes a few rounds: to be seen, for what replaces it, and for the VM's delete. */
async function settleFailure(trial: Trial): Promise<void> {
  for (let round = 0; round < 4; round++) {
    await trial.settle();
    assert.deepEqual(trial.failed(), [], "it was shown as a failed launch");
  }
}

export const parking: readonly Case[] = [
  {
    name: "parks the named VM and no other, and starts it before it grows",
    async run(trial) {
      await withParking(trial);
      await parkNewest(trial);
      await trial.group.increaseSize(2);
      await trial.provider.refresh();
      assert.equal(trial.stateOf(trial.first[2]), "creating");
      await trial.endsWith(SIZE + 1);
      assert.deepEqual(trial.cloud.deallocated?.(), []);
    },
  },
  {
    name: "finishes parking a VM after a restart",
    async run(trial) {
      const restart = await withParking(trial);
      await trial.group.deleteNodes([trial.first[2]]);
      await restart();
      await trial.settle();
      assertNewestIsParked(trial);
      await trial.group.increaseSize(1);
      await trial.endsWith(SIZE);
    },
  },
  {
    name: "replaces a parked VM that fails to start",
    needs: ["failing-starts"],
    async run(trial) {
      await withParking(trial);
      await parkNewest(trial);
      trial.cloud.inject("failing-starts");
      await trial.group.increaseSize(1);
      await settleFailure(trial);
      await trial.endsWith(SIZE, trial.first.slice(0, 2));
    },
  },
  {
    name: "deletes a VM that fails to deallocate",
    needs: ["failing-deallocates"],
    async run(trial) {
      await withParking(trial);
      trial.cloud.inject("failing-deallocates");
      await trial.group.deleteNodes([trial.first[2]]);
      await settleFailure(trial);
      await trial.endsWith(SIZE - 1, trial.first.slice(0, 2));
    },
  },
];
