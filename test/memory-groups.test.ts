import { createProvider } from "@nodegroups/core";
import { simulateInMemory } from "@nodegroups/testing";
import { expect, test } from "vitest";

test("an in-memory group has the machine that it was given", async () => {
  const machine = { instanceType: "big", zones: ["z1", "z2"], spot: true };
  const capacity = { memory: "64Gi", "nvidia.com/gpu": "1" };
  const cloud = simulateInMemory({ groups: [{ name: "plain" }] });
  cloud.addGroup({ name: "gpu", ...machine, capacity });
  const provider = createProvider({ clouds: [cloud.driver], nodes: ["0:1:gpu", "0:1:plain"] });
  const { groups } = await provider.refresh();
  expect(groups.find(({ id }) => id === "gpu")).toMatchObject(machine);
  expect(groups.find(({ id }) => id === "plain")).toMatchObject({ zones: [], spot: false });

  const gpu = provider.nodeGroups().find(({ id }) => id === "gpu")!;
  expect(await gpu.template()).toMatchObject({
    allocatable: { cpu: "2", ...capacity },
    labels: { "node.kubernetes.io/instance-type": "big", "topology.kubernetes.io/zone": "z1" },
  });
});

test("a capacity that is no quantity is refused", () => {
  const groups = [{ name: "a", capacity: { memory: "8 GB" } }];
  expect(() => simulateInMemory({ groups })).toThrow('"8 GB" is not a quantity');
});
