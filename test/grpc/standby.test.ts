import { status } from "@grpc/grpc-js";
import { afterEach, expect, it, vi } from "vitest";
import { AutoscalerClient, realNode } from "./support/client.js";
import { gate, served, until } from "./support/served.js";

afterEach(() => vi.useRealTimers());

/** As after a suspended machine: no timer has fired, and the monotonic clock has not moved. */
function skipAMinute() {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + 61_000 });
}

function autoscalerOf(test: any, server: any) {
  const autoscaler = new AutoscalerClient(server.port, "new", undefined, "grpc-go/1.59.0");
  test.onTestFinished(() => autoscaler.close());
  return autoscaler;
}

const IDLE = { refreshIntervalMs: 3_600_000 };
const UNAVAILABLE = { code: status.UNAVAILABLE };

it("stands by from its start, stays ready, and reads afresh before it answers", async (test) => {
  const { server, group, logged } = await served(test, [{ name: "web", size: 1 }], { serve: IDLE });
  skipAMinute();
  await until("the standby", () => server.standby);
  expect(server.status()).toMatchObject({ ready: true, standby: true });
  expect(logged("info", "is a standby")).toHaveLength(1);

  group("web").resize(3);
  const autoscaler = autoscalerOf(test, server);
  await autoscaler.call("Refresh");
  expect([server.standby, await autoscaler.target("web")]).toEqual([false, 3]);
  await autoscaler.increase("web", 1);
  expect(group("web").size).toBe(4);
});

it("takes no write that the autoscaler decided on before a silence", async (test) => {
  const { server, client, azure, group } = await served(test, [{ name: "web", size: 2 }]);
  const autoscaler = autoscalerOf(test, server);
  await autoscaler.call("Refresh");
  skipAMinute();
  await expect(autoscaler.increase("web", 1)).rejects.toMatchObject(UNAVAILABLE);
  const nodes = [realNode(group("web").vms()[0])];
  await expect(autoscaler.delete("web", nodes)).rejects.toMatchObject(UNAVAILABLE);
  expect(azure.writes()).toEqual([]);

  skipAMinute();
  await client.increase("web", 1);
  expect(group("web").size).toBe(3);
});

it("notices a silence between a write's read and its request", async (test) => {
  let armed = false;
  const records = new Map();
  const journal = {
    load: async (name) => records.get(name),
    async save(name, text) {
      if (armed) skipAMinute();
      return Boolean(records.set(name, text));
    },
  };
  const { client, azure, server } = await served(test, [{ name: "web" }], {
    provider: { journal },
  });
  armed = true;
  await expect(client.increase("web", 1)).rejects.toThrow("standby");
  expect([server.standby, azure.writes()]).toEqual([true, []]);
});

it("stays a standby until the journal and the cloud have been read", async (test) => {
  let broken = true;
  const journal = {
    load: async () => (broken ? Promise.reject(new Error("No disk")) : undefined),
    save: async () => true,
  };
  const { client, server, azure, logged } = await served(test, [{ name: "web" }], {
    provider: { journal },
    serve: IDLE,
  });
  skipAMinute();
  await expect(client.call("Refresh")).rejects.toThrow(/UNAVAILABLE.*No disk/);
  await expect(client.call("Refresh")).rejects.toThrow("No disk");
  expect(logged("warn", "could not take over")).toHaveLength(1);
  broken = false;
  const reads = gate();
  azure.inject({ until: reads.until });
  await expect(client.call("Refresh", {}, { deadlineMs: 500 })).rejects.toThrow();
  expect([server.standby, server.ready]).toEqual([true, true]);
  reads.open();
  await client.call("Refresh");
  expect(server.standby).toBe(false);
});

it("forgets a withdrawal, and has a group that it finds later stand by", async (test) => {
  const behaviour = { operationMs: Infinity, vmsAppear: "completed" };
  const { client, server, azure, provider } = await served(test, [{ name: "web", behaviour }]);
  await client.increase("web", 3);
  await client.decrease("web", -2);
  expect(server.status().groups[0]).toMatchObject({ targetSize: 1, withdrawn: { nodes: 2 } });
  skipAMinute();
  await until("the standby", () => server.standby);
  azure.addGroup({ name: "young", tags: { autoscale: "true" } });
  await until("the group", () => server.status().groups.length === 2);
  expect(server.status().groups[0]).toMatchObject({ targetSize: 3, withdrawn: undefined });
  const defer = () => provider.nodeGroup("young")!.increaseSize(1, { defer: true });
  await expect(defer()).rejects.toThrow("standby");
  await server.close();
  await defer();
});

it("does not take an autoscaler that waits for an answer for silent", async (test) => {
  const { client, server, azure, group } = await served(test, [{ name: "web" }], {
    serve: { standbyAfterMs: 1500 },
  });
  await client.call("Refresh");
  const reads = gate();
  azure.inject({ method: "GET", until: reads.until });
  setTimeout(reads.open, 2000);
  await client.increase("web", 1);
  expect([server.standby, group("web").size]).toEqual([false, 1]);
});
