import { ContainerEngineClient } from "oci-containerengine";
import { expect, test } from "vitest";
import { simulator } from "./support.js";

test.each([
  ["succeed", "gone"],
  ["fail", "failed"],
] as const)(
  "the simulator tries a failed delete again at the next update: %s",
  async (deletes, state) => {
    const sim = await simulator([{ name: "pool", size: 2, behaviour: { deletes: "fail" } }], {
      retriesFailedDeletes: true,
    });
    const client = new ContainerEngineClient({ authenticationDetailsProvider: sim.options.auth });
    client.endpoint = sim.url;
    const pool = sim.group("pool");
    const [kept, named] = pool.vms();
    await client.deleteNode({
      nodePoolId: pool.id,
      nodeId: named!.instanceId,
      isDecrementSize: true,
    });
    expect([pool.size, named!.state]).toEqual([2, "failed"]);

    pool.behave({ deletes });
    const updateNodePoolDetails = { nodeConfigDetails: { size: 3 } };
    await client.updateNodePool({ nodePoolId: pool.id, updateNodePoolDetails });
    expect([pool.vms().length, kept!.state, named!.state]).toEqual([3, "ready", state]);
    expect(pool.unnamedRemovals).toEqual([]);
  },
);
