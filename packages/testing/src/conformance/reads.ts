import assert from "node:assert/strict";
import { parseQuantity } from "@nodegroups/core";
import { type Case, MAX, MIN, SIZE } from "./trial.js";

export const reads: readonly Case[] = [
  {
    name: "finds the group with its bounds, size and instances",
    async run(trial) {
      const { minSize, maxSize, cloud, stale, readOnlyReason } = trial.group;
      assert.deepEqual(
        { minSize, maxSize, cloud, stale, readOnlyReason },
        {
          minSize: MIN,
          maxSize: MAX,
          cloud: trial.cloud.driver.cloud,
          stale: false,
          readOnlyReason: undefined,
        },
      );
      await trial.endsWith(SIZE);
    },
  },
  {
    name: "reports in plain JSON",
    async run({ provider }) {
      const report = await provider.refresh();
      assert.equal(report.complete, true);
      assert.deepEqual(JSON.parse(JSON.stringify(report)), report);
    },
  },
  {
    name: "resolves each Node, and each instance's own id, to the group",
    async run({ provider, group, first }) {
      const nodes = first.map((providerID) => ({ spec: { providerID } }));
      for (const node of [...nodes, ...group.instances().map(({ id }) => id)]) {
        assert.equal(provider.nodeGroupForNode(node), group);
      }
    },
  },
  {
    name: "gives another cloud's node no group, without a call",
    async run(trial) {
      let calls = 0;
      await trial.restart({ onEvent: () => calls++ });
      calls = 0;
      for (const node of ["elsewhere://worker-1", "", {}]) {
        assert.equal(trial.provider.nodeGroupForNode(node), undefined);
        assert.equal(await trial.provider.instanceStatus(node), "unmanaged");
      }
      assert.equal(calls, 0);
    },
  },
  {
    name: "follows another writer's change, through the same handle",
    async run(trial) {
      const { group } = trial;
      await trial.cloud.grow(2);
      await trial.endsWith(SIZE + 2);
      assert.equal(trial.group, group);
    },
  },
  {
    name: "keeps the last good state when reads fail",
    needs: ["denied-reads"],
    async run(trial) {
      const lift = trial.cloud.inject("denied-reads");
      const { complete, problems } = await trial.provider.refresh({ full: true });
      assert.deepEqual([complete, problems[0]?.code], [false, "permission-denied"]);
      const { group } = trial;
      assert.deepEqual(
        [group.stale, group.targetSize(), group.instances().length],
        [true, SIZE, SIZE],
      );
      lift();
      await trial.endsWith(SIZE);
      assert.equal(group.stale, false);
    },
  },
  {
    name: "describes a new node",
    async run({ group }) {
      const { labels, capacity, allocatable } = await group.template();
      assert.ok(labels["kubernetes.io/arch"] && labels["kubernetes.io/os"]);
      for (const resource of ["cpu", "memory", "pods"]) {
        const usable = parseQuantity(allocatable[resource] ?? "0");
        assert.ok(usable > 0 && usable <= parseQuantity(capacity[resource] ?? "0"), resource);
      }
    },
  },
  {
    name: "says that a VM runs, and that it is gone only once it is",
    async run(trial) {
      const { provider, group, first } = trial;
      assert.equal(await provider.instanceStatus(first[1]), "running");
      await group.deleteNodes([first[1]]);
      assert.equal(await provider.instanceStatus(first[1]), "running");
      await trial.settle();
      assert.equal(await provider.instanceStatus(first[1]), "gone");
    },
  },
  {
    name: "never takes a denied read for a VM that is gone",
    needs: ["denied-reads"],
    async run({ cloud, provider, first }) {
      cloud.inject("denied-reads");
      await assert.rejects(provider.instanceStatus(first[0]), { name: "NodeGroupsError" });
    },
  },
  {
    name: "says that a VM is stopped only once it is, or that it cannot stop one",
    async run({ cloud, provider, first }) {
      if (!cloud.driver.powerOff) {
        return assert.rejects(provider.powerOff(first[0]), { code: "unsupported" });
      }
      await provider.powerOff(first[0]);
      assert.equal(await provider.instanceStatus(first[0]), "running");
      await cloud.finish();
      assert.equal(await provider.instanceStatus(first[0]), "stopped");
    },
  },
];
