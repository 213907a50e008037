import { status } from "@grpc/grpc-js";
import { describe, expect, it } from "vitest";
import { AutoscalerClient, DELETING, realNode } from "./support/client.js";
import { gate, served, until, wrapped } from "./support/served.js";

// Each cloud is held until after the answer, so an answer that waited for it would never come.
describe.concurrent("while the cloud keeps a write waiting", () => {
  it("answers every read from memory", async (test) => {
    const { client, azure, group } = await served(test, [{ name: "web", size: 1 }]);
    await until("the template", () => client.template("web").catch(() => {}));
    azure.inject({ effect: "hang" });
    await client.call("Refresh");
    expect(await client.groupIds()).toEqual(["web"]);
    expect(await client.groupOf(realNode(group("web").vms()[0]))).toBe("web");
    expect(await client.target("web")).toBe(1);
    expect(await client.instances("web")).toHaveLength(1);
    expect((await client.template("web")).status.capacity.cpu).toEqual({ string: "2" });
  });

  it("calls off writes that were not sent, for good", async (test) => {
    const { client, azure, group } = await served(test, [{ name: "web", size: 1 }]);
    const reads = gate();
    azure.inject({ method: "GET", until: reads.until });
    const answers = await Promise.allSettled([
      client.increase("web", 3),
      client.delete("web", group("web").vms().map(realNode)),
    ]);
    expect(answers).toMatchObject(Array(2).fill({ reason: { code: status.UNAVAILABLE } }));
    reads.open();
    await client.increase("web", 1);
    expect(group("web").writes).toMatchObject([{ from: 1, to: 2 }]);
  });

  it("owns up to an increase with no reply, and shows it once accepted", async (test) => {
    const { client, azure, group } = await served(test, [{ name: "web", size: 1 }]);
    const write = gate();
    azure.inject({ method: "write", until: write.until });
    await expect(client.increase("web", 2)).rejects.toMatchObject({
      code: status.UNKNOWN,
      details: expect.stringContaining("outcome-unknown"),
    });
    write.open();
    await until("the target", async () => (await client.target("web")) === 3);
    expect(group("web").writes).toHaveLength(1);
  });

  it("finishes a run of VM creates in the background, even when closing", async (test) => {
    const groups = [{ name: "vms", kind: "availability-set", size: 1 }];
    const { client, azure, group, server } = await served(test, groups);
    const rest = gate();
    azure.inject({ method: "PUT", skip: 1, until: rest.until });
    await client.increase("vms", 4);
    expect(group("vms").size).toBe(2);
    expect(await client.target("vms")).toBe(5);

    const closed = server.close();
    expect(server.ready).toBe(false);
    const refusal = { code: status.UNAVAILABLE, details: expect.stringContaining("shutting down") };
    await expect(client.call("Refresh")).rejects.toMatchObject(refusal);
    await expect(client.increase("vms", 1)).rejects.toMatchObject(refusal);
    rest.open();
    await closed;
    expect(group("vms").size).toBe(5);
  });

  it("reports the true target again when the rest of a run fails", async (test) => {
    const groups = [{ name: "vms", kind: "availability-set", size: 1, behaviour: { quota: 2 } }];
    const { client, azure, logged } = await served(test, groups);
    const rest = gate();
    azure.inject({ method: "PUT", skip: 1, until: rest.until });
    await client.increase("vms", 3);
    rest.open();
    await until("the warning", () => logged("warn", "Could not add 3 nodes to vms").length);
    const instances = await client.instances("vms");
    expect(instances.filter(({ error }) => !error)).toHaveLength(2);
    expect(await client.target("vms")).toBe(instances.length);
  });

  it.for([
    ["one batch", (nodes: object[]) => [nodes]],
    ["a call for each node", (nodes: object[]) => nodes.map((node) => [node])],
  ] as const)("finishes deletions in the background, given %s", async ([, calls], test) => {
    const { client, oci, group } = await served(test, [{ name: "p", kind: "node-pool", size: 4 }]);
    const { id } = group("p");
    const [kept, ...nodes] = group("p").vms().map(realNode);
    const rest = gate();
    oci.inject({ method: "DELETE", skip: 1, until: rest.until });
    await Promise.all(calls(nodes).map((batch) => client.delete(id, batch)));
    expect(await client.target(id)).toBe(1);
    const staying = (await client.instances(id)).filter(({ state }) => state !== DELETING);
    expect(staying).toHaveLength(1);
    rest.open();
    await until("the rest", () => group("p").vms().length === 1);
    expect(group("p").vms().map(realNode)).toEqual([kept]);
    expect(await client.target(id)).toBe(1);
  });

  it("does not hand back a drained node whose deletion was already sent", async (test) => {
    const { client, azure, group, server } = await served(test, [{ name: "web", size: 2 }]);
    const write = gate();
    azure.inject({ method: "write", until: write.until });
    await client.delete("web", [realNode(group("web").vms()[0])]);
    expect(await client.target("web")).toBe(1);
    write.open();
    await server.close();
    expect(group("web").writes).toMatchObject([{ type: "delete", from: 2, to: 1 }]);
  });

  it("asks only once of a provider that ignores the signal", async (test) => {
    const write = gate();
    let calls = 0;
    const { client, group, server } = await served(test, [{ name: "web", size: 2 }], {
      wrap: (provider) => ({
        nodeGroups: () =>
          provider.nodeGroups().map((each) =>
            wrapped(each, {
              async deleteNodes(nodes) {
                calls++;
                await write.until;
                await each.deleteNodes(nodes);
              },
            }),
          ),
      }),
    });
    await client.delete("web", [realNode(group("web").vms()[0])]);
    write.open();
    await server.close();
    expect([calls, group("web").size]).toEqual([1, 1]);
  });

  it("gives a write the autoscaler's whole grpc_timeout", async (test) => {
    const { client, azure, group, server } = await served(test, [{ name: "web" }]);
    const autoscaler = new AutoscalerClient(server.port, "old", undefined, "grpc-go/1.59.0");
    test.onTestFinished(() => autoscaler.close());
    await autoscaler.call("Refresh");
    const reads = gate();
    azure.inject({ method: "GET", until: reads.until });
    const patient = autoscaler.increase("web", 2);
    await expect(client.increase("web", 1)).rejects.toThrow(/raise grpc_timeout/);
    reads.open();
    await patient;
    expect(group("web").size).toBe(2);
  });

  it("drops a write whose caller has given up", async (test) => {
    const { client, azure, group, logged } = await served(test, [{ name: "web" }], {
      serve: { refreshIntervalMs: 600_000 },
    });
    await until("the template", () => client.template("web").catch(() => {}));
    const reads = gate();
    azure.inject({ method: "GET", until: reads.until });
    const request = { id: "web", delta: 5 };
    await expect(
      client.call("NodeGroupIncreaseSize", request, { deadlineMs: 2000 }),
    ).rejects.toThrow();
    await until("the warning", () => logged("warn", "Could not add 5 nodes").length);
    reads.open();
    await client.increase("web", 1);
    expect(group("web").size).toBe(1);
  });
});

it("answers an increase that must wait without using the autoscaler's time", async (test) => {
  const behaviour = { operationMs: Infinity };
  const { server, group } = await served(test, [{ name: "web", size: 5, behaviour }]);
  const autoscaler = new AutoscalerClient(server.port, "old", undefined, "grpc-go/1.59.0");
  test.onTestFinished(() => autoscaler.close());
  await autoscaler.call("Refresh");
  await autoscaler.delete("web", group("web").vms().slice(2).map(realNode));
  // An answer at 80% of this deadline would come long after the test's own.
  await autoscaler.call("NodeGroupIncreaseSize", { id: "web", delta: 1 }, { deadlineMs: 290_000 });
  expect([await autoscaler.target("web"), group("web").size]).toEqual([3, 2]);
  group("web").finish();
  await until("the write", () => group("web").size === 3);
  expect(server.status().groups[0].history).toMatchObject([
    { what: expect.stringContaining("from 2 to 3") },
    {},
  ]);
});

describe("DecreaseTargetSize", () => {
  const stuck = { operationMs: Infinity, vmsAppear: "completed" };

  it("is clamped to the unmet capacity, and needs no cloud", async (test) => {
    const { client, azure } = await served(test, [{ name: "web", size: 2, behaviour: stuck }]);
    await client.increase("web", 3);
    azure.inject({ effect: "hang" });
    await client.decrease("web", -1);
    expect(await client.target("web")).toBe(4);
    await client.decrease("web", -(2 ** 31));
    expect(await client.target("web")).toBe(2);
    await client.decrease("web", -1);
    expect(await client.target("web")).toBe(2);
  });

  it("finds a VM whose delete is stuck off the target already", async (test) => {
    const behaviour = { ...stuck, sizeDrops: "completed" };
    const { client, group, provider } = await served(test, [{ name: "web", size: 3, behaviour }]);
    const [leaving] = group("web").vms();
    leaving.set({ body: { properties: { provisioningState: "Deleting" } } });
    await provider.refresh({ full: true });
    await client.increase("web", 2);
    expect(await client.target("web")).toBe(4);
    await client.decrease("web", -3);
    expect(await client.target("web")).toBe(2);
    await client.decrease("web", -1);
    expect(await client.target("web")).toBe(2);
    expect(group("web").size).toBe(4);

    leaving.evict();
    const instances = () => client.instances("web");
    await until("it to go", async () => (await instances()).every((i) => i.state !== DELETING));
    expect(await client.target("web")).toBe((await instances()).length);
  });

  it("reaches the cloud once, for capacity that failed", async (test) => {
    const behaviour = { launchFailure: { deliver: 1 } };
    const { client, group } = await served(test, [{ name: "web", size: 1, behaviour }], {
      provider: { settleTimeMs: 300 },
    });
    await client.increase("web", 4);
    await until("the failure", async () => (await client.instances("web")).some((i) => i.error));
    group("web").behave({ launchFailure: {} });
    await client.decrease("web", -1);
    expect(await client.target("web")).toBe(4);
    await until("the write", () => group("web").size === 4);
    await client.decrease("web", -4);
    expect(await client.target("web")).toBe(2);
    await until("the write", () => group("web").size === 2);
  });
});
