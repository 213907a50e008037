import assert from "node:assert/strict";
import { type Case, MAX, refuses, SIZE } from "./trial.js";

export const writes: readonly Case[] = [
  {
    name: "grows, and shows the new nodes at once",
    async run(trial) {
      await trial.group.increaseSize(2);
      const creating = trial.group.instances().filter(({ state }) => state === "creating");
      assert.deepEqual([trial.group.targetSize(), creating.length], [SIZE + 2, 2]);
      await trial.endsWith(SIZE + 2);
    },
  },
  {
    name: "adds up increases that are made together",
    async run(trial) {
      await Promise.all([3, 1].map((delta) => trial.group.increaseSize(delta)));
      await trial.endsWith(SIZE + 4);
    },
  },
  {
    name: "grows from a fresh read",
    async run(trial) {
      await trial.cloud.grow(3);
      const before = [...trial.cloud.vms()];
      await trial.group.increaseSize(1);
      await trial.endsWith(SIZE + 4, before);
    },
  },
  {
    name: "refuses to cross a bound",
    async run(trial) {
      await refuses(trial.group.increaseSize(MAX - SIZE + 1), "out-of-bounds");
      await refuses(trial.group.deleteNodes(trial.first.slice(1)), "out-of-bounds");
      await refuses(trial.group.decreaseTargetSize(-1), "out-of-bounds");
      await trial.endsWith(SIZE);
    },
  },
  {
    name: "deletes the named node and no other",
    async run(trial) {
      const [oldest, named, newest] = trial.first;
      await trial.group.deleteNodes([named]);
      assert.deepEqual([trial.group.targetSize(), trial.stateOf(named)], [SIZE - 1, "deleting"]);
      await trial.endsWith(SIZE - 1, [oldest, newest]);
    },
  },
  {
    name: "deletes a batch, below the minimum when told to",
    async run(trial) {
      await trial.group.deleteNodes(trial.first.slice(1), { ignoreMinSize: true });
      await trial.endsWith(1, [trial.first[0]]);
    },
  },
  {
    name: "lowers the target once for a node deleted twice, even across a restart",
    async run(trial) {
      const remove = (): Promise<void> =>
        trial.group.deleteNodes([trial.first[2]], { ignoreMinSize: true });
      await remove();
      await remove();
      await trial.restart();
      await remove();
      await trial.endsWith(SIZE - 1, trial.first.slice(0, 2));
    },
  },
  {
    name: "deletes nothing of a batch that holds a stranger",
    async run(trial) {
      const batch = [trial.first[0], "elsewhere://worker-1"];
      await refuses(trial.group.deleteNodes(batch, { ignoreMinSize: true }), "not-a-member");
      await trial.endsWith(SIZE);
    },
  },
  {
    name: "grows while a delete is still running",
    async run(trial) {
      await trial.group.deleteNodes([trial.first[2]]);
      await trial.group.increaseSize(2);
      assert.equal(trial.group.targetSize(), SIZE + 1);
      await trial.settle();
      await trial.endsWith(SIZE + 1, trial.first.slice(0, 2));
    },
  },
  {
    name: "sends nothing in a dry run",
    async run(trial) {
      await trial.restart({ dryRun: true });
      await trial.group.increaseSize(2);
      await trial.group.deleteNodes([trial.first[0]]);
      await trial.endsWith(SIZE);
    },
  },
];
