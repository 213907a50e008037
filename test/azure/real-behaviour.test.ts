import { dirname } from "node:path";
import { memoryJournal } from "@nodegroups/testing";
import { describe, expect, test } from "vitest";
import {
  connect,
  growable,
  ids,
  KINDS,
  listen,
  simulate,
  start,
  TAGS,
  tempFile,
  warnings,
} from "./setup.js";

const workers = (more = {}) => ({ groups: [{ name: "workers", size: 2, tags: TAGS, ...more }] });
const SETS = ["vmss-uniform", "vmss-flexible"] as const;

test.each([
  [98, { body: { properties: { singlePlacementGroup: true } } }, 3],
  [200, { kind: "availability-set" }, 1],
])(
  "a group of %i that is refused for its own limit is out of resources",
  async (size, more, by) => {
    const { group } = await start(workers({ size, ...more }), size === 200 ? growable : {});
    await expect(group("workers").increaseSize(by)).rejects.toMatchObject({
      code: "out-of-resources",
    });
  },
);

test.each([
  [{ "x-ms-request-id": "1" }, undefined],
  [{}, "outcome-unknown"],
])("an empty 200 to a delete counts only with Azure's headers (%j)", async (headers, code) => {
  const sim = await simulate(workers());
  const endpoint = await listen(async (request, response) => {
    if (request.method === "POST") return void response.writeHead(200, headers).end();
    const reply = await fetch(sim.url + request.url, {
      headers: { authorization: "Bearer token" },
    });
    response
      .writeHead(reply.status, { "content-type": "application/json" })
      .end(await reply.text());
  });
  const { provider, group } = connect(sim, { azure: { endpoint } });
  await provider.refresh();
  const deleting = group("workers").deleteNodes([sim.vms()[0].providerID]);
  expect(
    await deleting.then(
      () => undefined,
      (error) => error.code,
    ),
  ).toBe(code);
});

describe("members", () => {
  test("a standby pool's VMs are none, and cannot be deleted as one", async () => {
    const sim = await simulate(workers({ kind: "vmss-flexible" }));
    const body = { properties: { instanceView: { isVMInStandbyPool: true } } };
    const { providerID } = sim.group("workers").addVm({ body });
    const { provider, group } = connect(sim);
    await provider.refresh();
    expect(ids(group("workers").instances())).not.toContain(providerID);
    await group("workers").increaseSize(1);
    expect(sim.writes()).toMatchObject([{ body: { sku: { capacity: 3 } } }]);
    await group("workers")
      .deleteNodes([providerID])
      .catch(() => {});
    expect(sim.writes()).toHaveLength(1);
  });

  test.each([
    [{ id: "" }, "running"],
    [{ id: undefined, instanceId: undefined }, "running"],
    [{ id: "", properties: undefined }, "deleting"],
  ])("a Uniform instance listed with %j keeps its id", async (body, state) => {
    const sim = await simulate(workers({ name: "Web_1" }));
    const vm = sim.vms()[1]!;
    vm.set({ body });
    const { groups } = await connect(sim).provider.refresh();
    expect(groups[0]?.instances[1]).toMatchObject({ id: vm.providerID, state });
  });

  test.each(SETS)("a creation in a %s that fails with no power state has failed", async (kind) => {
    const code = "NetworkingInternalOperationError";
    const behaviour = { launchFailure: { code, leavesFailed: true } };
    const { sim, group } = await start(workers({ kind, behaviour }));
    await group("workers").increaseSize(1);
    const { groups } = await connect(sim).provider.refresh();
    expect(groups[0]?.instances[2]).toMatchObject({ state: "creating", error: { code } });
    expect(sim.calls.filter(({ status }) => status! >= 400)).toEqual([]);
  });

  test("a new VM that was seen running has not failed for lacking a power state", async () => {
    const { sim, provider } = await start(workers());
    sim.vms()[0]!.set({ state: "failed", power: undefined });
    const { groups } = await provider.refresh({ full: true });
    expect(groups[0]?.instances.filter(({ error }) => error)).toEqual([]);
  });

  test.each(SETS)("an evicted spot VM that deallocates keeps its place in a %s", async (kind) => {
    const { sim, provider, group } = await start(workers({ kind, spot: true }));
    const evicted = sim.vms()[0]!;
    evicted.set({ power: "deallocated" });
    const { groups } = await provider.refresh({ full: true });
    expect(groups).toMatchObject([{ targetSize: 2, instances: [{ state: "stopped" }, {}] }]);
    await group("workers").increaseSize(1);
    await group("workers").deleteNodes([evicted.providerID]);
    expect(sim.vms().map(({ power }) => power)).toEqual(["running", "running"]);
  });
});

describe("powering off", () => {
  const actions = (sim: any) => sim.writes().map(({ path }: any) => path.split("/").at(-1));

  test.each(KINDS)("a %s VM does not wait for its guest, and ends its billing", async (kind) => {
    const { sim, provider } = await start(
      { ...workers({ kind }), hungGuests: true },
      { allowWrites: ["workers"] },
    );
    const vm = sim.vms()[0]!;
    for (let round = 0; round < 2; round++) {
      await provider.powerOff(vm.providerID);
      expect(await provider.instanceStatus(vm.providerID)).toBe("stopped");
      expect(vm.power).toBe("deallocated");
    }
  });

  test("a deallocate that finds the VM busy follows the end of the power-off", async () => {
    const { sim, provider } = await start(workers());
    sim.inject({ path: "/deallocate", status: 409, times: 1 });
    await provider.powerOff(sim.vms()[0]!.providerID);
    expect(actions(sim)).toEqual(["powerOff", "deallocate", "deallocate"]);
    expect(sim.vms()[0]?.power).toBe("deallocated");
  });

  test("a deallocate that is denied leaves the VM off, with a warning", async () => {
    const { sim, provider, logs } = await start(workers());
    sim.inject({ path: "/deallocate", status: 403 });
    await provider.powerOff(sim.vms()[0]!.providerID);
    expect(sim.vms()[0]?.power).toBe("stopped");
    expect(warnings(logs)).toEqual([expect.stringMatching(/billed until.*403/)]);
  });
});

describe("API versions", () => {
  const versions = (sim: any) => [
    ...new Set(sim.calls.map(({ query }: any) => query["api-version"])),
  ];

  async function stack(file: object, stackHub: boolean) {
    const sim = await simulate({
      stackHub,
      groups: [
        { name: "workers", size: 2, tags: TAGS },
        { name: "agents", kind: "availability-set", size: 1, tags: TAGS },
      ],
    });
    const cloudConfig = await tempFile(JSON.stringify({ cloud: "AzureStackCloud", ...file }));
    const { AZURE_ENVIRONMENT_FILEPATH = "" } = await sim.environment(dirname(cloudConfig));
    const agents = sim.vmTemplate();
    agents.properties.networkProfile = { networkInterfaces: [{ id: "/nics/made-before" }] };
    const azure = { cloudConfig, env: { AZURE_ENVIRONMENT_FILEPATH }, vmTemplates: { agents } };
    // It gives no ETags, so with no journal the first size would wait.
    const connected = connect(sim, { azure, journal: memoryJournal() });
    return { sim, ...connected, report: await connected.provider.refresh() };
  }

  test("Azure Stack Hub gets old ones, and bodies that they know", async () => {
    const { sim, group, report } = await stack({}, true);
    expect(ids(report.groups)).toEqual(["agents", "workers"]);
    for (const name of ["workers", "agents"]) {
      const before = sim.group(name).size;
      await group(name).increaseSize(1);
      await group(name).deleteNodes([sim.group(name).vms()[0]!.providerID]);
      expect(sim.group(name).vms()).toHaveLength(before);
      expect((await group(name).template()).capacity.cpu).toBe("2");
    }
    expect(versions(sim)).toEqual(["2019-07-01", "2019-04-01"]);
  });

  test.each([
    [{ disableAzureStackCloud: true }, "2025-04-01"],
    [{ computeApiVersion: "2020-06-01" }, "2020-06-01"],
  ])("%j moves it to %s", async (file, version) => {
    expect(versions((await stack(file, false)).sim)).toEqual([version]);
  });

  test.each([
    [undefined, "2025-04-01"],
    ["2024-07-01", "2024-07-01"],
  ])("apiVersion %s sends %s", async (apiVersion, version) => {
    expect(versions((await start(workers(), { azure: { apiVersion } })).sim)).toEqual([version]);
  });
});

describe("the template of an empty spot set", () => {
  const key = "kubernetes.azure.com/scalesetpriority";
  const aks = { ...TAGS, "aks-managed-poolName": "spot" };
  const template = async (more: object, env = {}) =>
    (await start(workers({ size: 0, ...more }), { azure: { env } })).group("workers").template();

  test("has the label and taint that AKS adds, once", async () => {
    const tag =
      "k8s.io_cluster-autoscaler_node-template_taint_kubernetes.azure.com_scalesetpriority";
    for (const tags of [aks, { ...aks, [tag]: "spot:NoSchedule" }]) {
      const { labels, taints } = await template({ spot: true, tags });
      expect(labels[key]).toBe("spot");
      expect(taints).toEqual([{ key, value: "spot", effect: "NoSchedule" }]);
    }
  });

  test.each([
    [{ spot: true }, {}],
    [{ tags: aks }, {}],
    [{ spot: true, tags: aks }, { AZURE_ENABLE_LABEL_PREDICTIONS_ON_TEMPLATE: "false" }],
  ])("has neither for %j with %j", async (more, env) => {
    const { labels, taints } = await template(more, env);
    expect([labels[key], taints]).toEqual([undefined, []]);
  });
});
