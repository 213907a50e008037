import { status } from "@grpc/grpc-js";
import { NodeGroupsError } from "@nodegroups/core";
import { afterEach, expect, it, vi } from "vitest";
import { realNode } from "./support/client.js";
import { gate, served, until, wrapped } from "./support/served.js";

afterEach(() => vi.useRealTimers());

function skipMinutes(minutes: number) {
  vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + minutes * 60e3 });
}

const offers = (client: any, ids: string[]) =>
  until(`the groups ${ids}`, async () => `${await client.groupIds()}` === `${ids}`);

it("is not ready until a listing has succeeded, and says why", async (test) => {
  const { client, server, azure, logged } = await served(test, [{ name: "web", size: 1 }], {
    prepare: ({ azure }) => azure.inject({ status: 403 }),
    waitForReady: false,
  });
  await until("a second refusal", () => logged("debug", "").length > 0);
  expect(server.ready).toBe(false);
  for (const method of ["Refresh", "NodeGroups", "NodeGroupForNode", "NodeGroupNodes"]) {
    await expect(client.call(method)).rejects.toMatchObject({
      code: status.UNAVAILABLE,
      details: expect.stringContaining("No node groups could be listed."),
    });
  }
  expect(await client.call("GPULabel")).toEqual({ label: "kubernetes.azure.com/accelerator" });
  expect(logged("warn", "virtualMachineScaleSets")).toHaveLength(1);

  azure.clearFaults();
  await until("readiness", () => server.ready);
  expect(await client.groupIds()).toEqual(["web"]);
});

it("serves one cloud while the other is down", async (test) => {
  const groups = [{ name: "web" }, { name: "pool", kind: "node-pool" }];
  const { client } = await served(test, groups, {
    prepare: ({ oci }) => oci.inject({ status: 403 }),
  });
  await client.call("Refresh");
  expect(await client.groupIds()).toEqual(["web"]);
});

it("follows groups that come and go, and still answers for one that went", async (test) => {
  const { client, azure, group } = await served(test, [{ name: "old", size: 1 }]);
  const node = realNode(group("old").vms()[0]);
  azure.addGroup({ name: "young", tags: { autoscale: "true" } });
  group("old").update({ tags: {} });
  await offers(client, ["young"]);
  expect(await client.groupOf(node)).toBe("");
  expect(await client.target("old")).toBe(1);
  expect(await client.instances("old")).toHaveLength(1);
  await client.decrease("old", -1);
  await expect(client.increase("old", 1)).rejects.toThrow();
  expect(azure.writes()).toEqual([]);

  skipMinutes(31);
  await until("it to be forgotten", () => client.target("old").then(() => false, Boolean));
});

it("follows a provider that its owner refreshes too", async (test) => {
  const { client, azure, group, provider } = await served(test, [{ name: "old" }], {
    serve: { refreshIntervalMs: 3_600_000 },
  });
  azure.addGroup({ name: "young", size: 2, tags: { autoscale: "true" } });
  await provider.refresh();
  expect(await client.target("young")).toBe(2);
  await until("its template", () => client.template("young").catch(() => {}));
  group("old").remove();
  await provider.refresh();
  expect(await client.groupIds()).toEqual(["young"]);
});

it("leaves out a read-only group and its nodes, with one warning", async (test) => {
  const { client, group, logged, azure } = await served(test, [
    { name: "web" },
    { name: "fixed", kind: "availability-set", size: 1, readOnly: true },
  ]);
  const calls = azure.stats.calls;
  await until("more refreshes", () => azure.stats.calls > calls + 9);
  expect(await client.groupIds()).toEqual(["web"]);
  expect(await client.groupOf(realNode(group("fixed").vms()[0]))).toBe("");
  expect(await client.target("fixed")).toBe(1);
  await expect(client.increase("fixed", 1)).rejects.toMatchObject({
    code: status.FAILED_PRECONDITION,
  });
  expect(logged("warn", "fixed is left out of autoscaling. It is read-only")).toHaveLength(1);
});

it("leaves out a group that has long been unreadable, until it can be read", async (test) => {
  const { client, azure, logged } = await served(test, [{ name: "web", size: 2 }]);
  azure.inject({ status: 403 });
  await until("the failure", () => logged("warn", "").length);
  await client.call("Refresh");
  expect(await client.groupIds()).toEqual(["web"]);

  skipMinutes(6);
  await offers(client, []);
  expect(await client.target("web")).toBe(2);
  expect(logged("warn", "unreadable for 5 minutes")).toHaveLength(1);
  azure.clearFaults();
  await offers(client, ["web"]);
});

it("passes over a group until its template has been read", async (test) => {
  const skus = gate();
  const { client } = await served(test, [{ name: "web" }], {
    prepare: ({ azure }) => azure.inject({ path: "/skus", until: skus.until }),
  });
  await expect(client.template("web")).rejects.toMatchObject({ code: status.UNIMPLEMENTED });
  skus.open();
  const node = await until("the template", () => client.template("web").catch(() => {}));
  expect(node.status.capacity.cpu).toEqual({ string: "2" });
});

it("holds the first loop back for the template of a group that grows from zero", async (test) => {
  const skus = gate();
  const { client, server } = await served(test, [{ name: "web", size: 1 }], {
    prepare({ azure, group }) {
      group("web").vms()[0].set({ state: "creating", power: "starting" });
      azure.inject({ path: "/skus", until: skus.until });
    },
    waitForReady: false,
  });
  await expect(client.call("Refresh")).rejects.toMatchObject({ code: status.UNAVAILABLE });
  skus.open();
  await until("readiness", () => server.ready);
  expect((await client.template("web")).metadata.name).toBe("template-web");
});

it("does not hold it back for a growing group that has a node to go by", async (test) => {
  const { server } = await served(test, [{ name: "web", size: 2 }], {
    prepare: ({ group }) => group("web").vms()[0].set({ state: "creating", power: "starting" }),
    wrap: (provider) => ({
      nodeGroups: () =>
        provider
          .nodeGroups()
          .map((each) => wrapped(each, { template: () => new Promise(() => {}) })),
    }),
    waitForReady: false,
  });
  await until("readiness", () => server.ready, 20_000);
});

it("sees a failed scale-up without waiting for the idle interval", async (test) => {
  const behaviour = { operationMs: 800, launchFailure: {} };
  const { client } = await served(test, [{ name: "web", behaviour }], {
    serve: { refreshIntervalMs: 3_600_000 },
  });
  await client.increase("web", 1);
  const error = await until("the failure", async () => (await client.instances("web"))[0]?.error);
  expect(error.instanceErrorClass).toBe(1);
});

it("serves a wrapper, and outlives its faults", async (test) => {
  const groups = ["web", "hidden", "odd"].map((name) => ({ name, size: 1 }));
  let refreshes = 0;
  const changes = {
    web: { increaseSize: () => Promise.reject(new NodeGroupsError("out-of-bounds", "Not today.")) },
    odd: {
      increaseSize() {
        throw new TypeError("A bug \ud800.");
      },
      template: async () => ({ labels: {}, taints: [], capacity: { cpu: "2", memory: "lots" } }),
    },
  };
  const { client, group, logged } = await served(test, groups, {
    wrap: (provider) => ({
      refresh: (options) => (refreshes++ % 2 ? provider.refresh(options) : Promise.reject("No.")),
      nodeGroups: () =>
        provider
          .nodeGroups()
          .filter(({ id }) => id !== "hidden")
          .map((each) => wrapped(each, changes[each.id])),
      nodeGroupForNode(node: any) {
        if (node.metadata.name === "cursed") throw new Error("A bug.");
        return provider.nodeGroupForNode(node);
      },
    }),
  });
  expect(await client.groupIds()).toEqual(["odd", "web"]);
  expect(await client.groupOf(realNode(group("web").vms()[0]))).toBe("web");
  expect(await client.groupOf(realNode(group("hidden").vms()[0]))).toBe("");
  expect(await client.groupOf({ name: "cursed" })).toBe("");
  await expect(client.increase("web", 1)).rejects.toMatchObject({
    code: status.OUT_OF_RANGE,
    details: "out-of-bounds: Not today.",
  });
  await expect(client.increase("odd", 1)).rejects.toMatchObject({ code: status.INTERNAL });
  await expect(client.template("odd")).rejects.toMatchObject({ code: status.UNIMPLEMENTED });
  expect(logged("warn", '"lots" is not a quantity')).toHaveLength(1);
});
