import { ComputeManagementClient } from "@azure/arm-compute";
import {
  type AzureSimulatorOptions,
  type OciSimulatorOptions,
  simulateAzure,
  simulateOci,
} from "@nodegroups/testing";
import { NoRetryConfigurationDetails } from "oci-common";
import { ContainerEngineClient } from "oci-containerengine";
import { ComputeClient, ComputeManagementClient as PoolClient } from "oci-core";
import { WorkRequestClient } from "oci-workrequests";
import { describe, expect, onTestFinished, test, vi } from "vitest";

async function all<T>(items: AsyncIterable<T>) {
  const found: T[] = [];
  for await (const item of items) found.push(item);
  return found;
}

describe("the Azure simulator, through the bare SDK", () => {
  const quickly = { updateIntervalInMs: 1 };

  async function start(options: AzureSimulatorOptions) {
    const sim = await simulateAzure(options);
    onTestFinished(() => sim.close());
    const { credential, subscriptionId, endpoint } = sim.options;
    const sdk = new ComputeManagementClient(credential, subscriptionId, {
      endpoint,
      allowInsecureConnection: true,
      retryOptions: { maxRetries: 0 },
    });
    sdk.pipeline.removePolicy({ name: "bearerTokenAuthenticationPolicy" });
    sdk.pipeline.addPolicy({
      name: "token",
      sendRequest(request, next) {
        request.headers.set("authorization", "Bearer any");
        return next(request);
      },
    });
    const resize = (capacity: number, ifMatch?: string) =>
      sdk.virtualMachineScaleSets.update(
        "nodes",
        "a",
        { sku: { capacity } },
        { ...quickly, ifMatch },
      );
    return { sim, sdk, resize };
  }

  test("pages through sets and instances, in ARM's letter case", async () => {
    const { sdk } = await start({ pageSize: 2, groups: [{ name: "a", size: 12 }] });
    const [set] = await all(sdk.virtualMachineScaleSets.list("NODES"));
    expect(set).toMatchObject({ name: "a", sku: { capacity: 12 }, etag: '"1"' });
    const vms = await all(
      sdk.virtualMachineScaleSetVMs.list("nodes", "a", { expand: "instanceView" }),
    );
    expect(vms).toHaveLength(12);
    expect(vms[11]?.osProfile?.computerName).toBe("a00000b");
    expect(vms[11]?.id).toContain("/resourceGroups/NODES/");
    expect(vms[11]?.instanceView?.statuses?.[1]?.code).toBe("PowerState/running");
  });

  test("takes an absolute size and records its own victims", async () => {
    const { sim, resize } = await start({ groups: [{ name: "a", size: 3 }] });
    await resize(1, '"1"');
    expect(sim.unnamedRemovals.map((vm) => vm.instanceId)).toEqual(["0", "1"]);
    await expect(resize(5, '"1"')).rejects.toMatchObject({ statusCode: 412 });
  });

  test("fails a launch late, and refuses one beyond the quota at once", async () => {
    const behaviour = { quota: 4, launchFailure: { deliver: 1, leavesFailed: true } };
    const { sim, resize } = await start({ groups: [{ name: "a", size: 1, behaviour }] });
    await expect(resize(5)).rejects.toThrow(
      /Current Limit: 8, Current Usage: 2, Additional Required: 8/,
    );
    await expect(resize(3)).rejects.toThrow(/AllocationFailed/);
    expect(sim.vms().map((vm) => vm.state)).toEqual(["ready", "ready", "failed"]);
  });

  test("reuses an id with a new vmId, and lags when told to", async () => {
    const { sim, sdk, resize } = await start({
      groups: [{ name: "a", size: 2 }],
      behaviour: { reuseIds: true },
    });
    const [first] = sim.vms();
    await sdk.virtualMachineScaleSets.deleteInstances(
      "nodes",
      "a",
      { instanceIds: ["0"] },
      quickly,
    );
    sim.group("a").behave({ lagMs: Infinity });
    await resize(2);
    expect(sim.vms()[1]?.providerID).toBe(first?.providerID);
    expect(sim.vms()[1]?.uid).not.toBe(first?.uid);
    expect((await sdk.virtualMachineScaleSets.get("nodes", "a")).sku?.capacity).toBe(1);
    sim.group("a").behave({ lagMs: 0 });
    expect((await sdk.virtualMachineScaleSets.get("nodes", "a")).sku?.capacity).toBe(2);
  });

  test("gives power state only where ARM does", async () => {
    const { sdk } = await start({
      groups: [{ name: "a", kind: "vmss-flexible", size: 1 }],
      vms: [{ name: "master-1" }],
    });
    const plain = await all(sdk.virtualMachines.list("nodes"));
    expect(plain.map((vm) => vm.instanceView)).toEqual([undefined, undefined]);
    const filter = `'virtualMachineScaleSet/id' eq '${plain[0]?.virtualMachineScaleSet?.id}'`;
    const expand = "instanceView";
    expect(await all(sdk.virtualMachines.list("nodes", { filter, expand }))).toMatchObject([
      { instanceView: {} },
    ]);
    await expect(all(sdk.virtualMachines.list("nodes", { expand }))).rejects.toMatchObject({
      statusCode: 400,
    });
    await sdk.virtualMachines.deallocate("nodes", "master-1", quickly);
    const statuses = await all(sdk.virtualMachines.listAll({ statusOnly: "true" }));
    expect(statuses[1]?.instanceView?.statuses?.[1]?.code).toBe("PowerState/deallocated");
  });

  test("a set's own deallocate takes every VM unless it is given ids, and frees nothing", async () => {
    const { sim, sdk } = await start({ groups: [{ name: "a", size: 3 }] });
    const powers = () => sim.vms().map(({ power }) => power);
    const sets = sdk.virtualMachineScaleSets;
    await sets.deallocate("nodes", "a", quickly);
    expect(powers()).toEqual(["deallocated", "deallocated", "deallocated"]);
    await sets.start("nodes", "a", { ...quickly, vmInstanceIDs: { instanceIds: ["1"] } });
    expect(powers()).toEqual(["deallocated", "running", "deallocated"]);
    expect((await sets.get("nodes", "a")).sku?.capacity).toBe(3);
    const usages = await all(sdk.usage.list("eastus2"));
    expect(usages.find(({ name }) => name.value === "cores")?.currentValue).toBe(6);
  });

  test("a start shows as Updating, may fail for want of capacity, and yields to a delete", async () => {
    const { sim, sdk } = await start({ groups: [{ name: "a", kind: "standalone" }] });
    const group = sim.group("a");
    group.addVm({ name: "one" });
    const { virtualMachines: vms } = sdk;
    const codes = async () =>
      (await vms.instanceView("nodes", "one")).statuses?.map(({ code }) => code);
    await vms.deallocate("nodes", "one", quickly);
    group.behave({ starts: "fail", startShows: "stopped", startMs: Infinity });
    const failing = vms.start("nodes", "one", quickly);
    await failing.submitted();
    expect(await codes()).toEqual(["ProvisioningState/updating", "PowerState/stopped"]);
    sim.finish();
    await expect(failing).rejects.toThrow(/AllocationFailed/);
    expect(await codes()).toEqual([
      "ProvisioningState/failed/AllocationFailed",
      "PowerState/deallocated",
    ]);

    const preempted = vms.start("nodes", "one", quickly);
    await preempted.submitted();
    await vms.delete("nodes", "one", quickly);
    await expect(preempted).rejects.toThrow(/cancel/i);
  });

  test("refuses to deallocate a VM with an ephemeral OS disk", async () => {
    const { sdk } = await start({ groups: [{ name: "a", size: 1, ephemeralOsDisk: true }] });
    await expect(
      sdk.virtualMachineScaleSetVMs.deallocate("nodes", "a", "0", quickly),
    ).rejects.toThrow(/ephemeral OS disk/);
  });

  test("leaves behind what a VM was not told to delete", async () => {
    const { sim, sdk } = await start({ groups: [{ name: "a", kind: "standalone" }] });
    const vm = {
      location: "eastus2",
      tags: { poolName: "a" },
      hardwareProfile: { vmSize: "Standard_D2s_v3" },
      storageProfile: { osDisk: { createOption: "FromImage", deleteOption: "Delete" } },
      networkProfile: { networkInterfaces: [{ id: "/nic" }] },
    };
    await sdk.virtualMachines.createOrUpdate("nodes", "one", vm, quickly);
    expect(sim.group("a").size).toBe(1);
    await sdk.virtualMachines.delete("nodes", "one", quickly);
    expect(sim.resources()).toEqual([{ id: "/nic", type: "nic", attached: false }]);
  });

  test("throttles the thirteenth update of a set until its bucket refills", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const { sim, resize } = await start({ throttle: true, groups: [{ name: "a" }] });
    for (let size = 1; size <= 12; size++) await resize(size);
    await expect(resize(13)).rejects.toMatchObject({ statusCode: 429 });
    vi.setSystemTime(Date.now() + 15_001);
    await resize(13);
    expect(sim.stats.throttled).toBe(1);
  });

  test("pages for ever, or never answers", async () => {
    const { sim, sdk } = await start({ groups: [{ name: "a" }] });
    sim.inject({ path: /ScaleSets$/, effect: "endless", times: 5 });
    await all(sdk.virtualMachineScaleSets.list("nodes"));
    expect(sim.calls).toHaveLength(6);
    sim.inject({ effect: "hang" });
    const abortSignal = AbortSignal.timeout(50);
    await expect(
      sdk.virtualMachineScaleSets.get("nodes", "a", { abortSignal }),
    ).rejects.toMatchObject({ name: "AbortError" });
  });

  test("cancels a delete that a resize pre-empts", async () => {
    const behaviour = { operationMs: Infinity, preempts: "dropped" } as const;
    const { sim, sdk, resize } = await start({ groups: [{ name: "a", size: 2 }], behaviour });
    const deleting = sdk.virtualMachineScaleSets.deleteInstances(
      "nodes",
      "a",
      { instanceIds: ["1"] },
      quickly,
    );
    await deleting.submitted();
    const resizing = resize(2);
    await expect(deleting).rejects.toThrow(/cancel/i);
    sim.finish();
    await resizing;
    expect(sim.vms().map(({ state }) => state)).toEqual(["ready", "ready", "ready"]);
  });

  test("loses a reply before or after it acts", async () => {
    const { sim, resize } = await start({ groups: [{ name: "a" }] });
    sim.inject({ method: "write", effect: "reset", times: 1 });
    sim.inject({ method: "write", effect: "reset", times: 1, applied: true });
    await expect(resize(1)).rejects.toThrow();
    expect(sim.group("a").size).toBe(0);
    await expect(resize(2)).rejects.toThrow();
    expect(sim.group("a").size).toBe(2);
    expect(sim.writes().map(({ status, body }) => [status, body])).toEqual([
      [undefined, { sku: { capacity: 1 } }],
      [undefined, { sku: { capacity: 2 } }],
    ]);
  });
});

describe("the OCI simulator, through the bare SDK", () => {
  async function start(options: OciSimulatorOptions) {
    const sim = await simulateOci(options);
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    onTestFinished(() => sim.close().finally(() => warn.mockRestore()));
    const client = <T>(Client: new (...args: any[]) => T) =>
      Object.assign(
        new Client(
          { authenticationDetailsProvider: sim.options.auth },
          { retryConfiguration: NoRetryConfigurationDetails },
        ) as T & {},
        { endpoint: sim.url },
      );
    return { sim, client, compartmentId: sim.compartmentId, id: sim.groups()[0]!.id };
  }

  test("lists node pools a page at a time, without their nodes", async () => {
    const { client, compartmentId } = await start({
      pageSize: 1,
      groups: [{ name: "a", size: 2 }, { name: "b" }],
    });
    const oke = client(ContainerEngineClient);
    const first = await oke.listNodePools({ compartmentId });
    expect(first.items).toMatchObject([{ name: "a", nodeConfigDetails: { size: 2 } }]);
    expect(first.items[0]).not.toHaveProperty("nodes");
    const second = await oke.listNodePools({
      compartmentId,
      page: encodeURIComponent(first.opcNextPage),
    });
    expect([second.items[0]?.name, second.opcNextPage]).toEqual(["b", undefined]);
  });

  test.for([true, false])(
    "shows a failed launch on OKE (nodes without ids: %s)",
    async (leavesFailed) => {
      const behaviour = { launchFailure: { leavesFailed } };
      const { client, compartmentId, id } = await start({ groups: [{ name: "a" }], behaviour });
      const oke = client(ContainerEngineClient);
      await oke.updateNodePool({
        nodePoolId: id,
        updateNodePoolDetails: { nodeConfigDetails: { size: 2 } },
      });
      const { nodePool } = await oke.getNodePool({ nodePoolId: id });
      const { items } = await oke.listWorkRequests({ compartmentId, resourceId: id });
      expect(nodePool.nodes?.filter((node) => node.id === "" && node.nodeError)).toHaveLength(
        leavesFailed ? 2 : 0,
      );
      expect(nodePool.lifecycleState).toBe(leavesFailed ? "ACTIVE" : "UPDATING");
      expect(items.filter(({ status }) => status === "FAILED")).toHaveLength(leavesFailed ? 0 : 1);
    },
  );

  test("detaches once for one retry token, and keeps the instance as terminated", async () => {
    const { sim, client, compartmentId, id } = await start({
      groups: [{ name: "a", kind: "instance-pool", size: 2 }],
      behaviour: { operationMs: Infinity, repeatedDelete: "decrements" },
    });
    const pools = client(PoolClient);
    const { items } = await pools.listInstancePoolInstances({ compartmentId, instancePoolId: id });
    expect(items.map(({ state }) => state)).toEqual(["Running", "Running"]);
    const instanceId = items[1]!.id;
    const detach = {
      instancePoolId: id,
      opcRetryToken: "token",
      detachInstancePoolInstanceDetails: { instanceId, isAutoTerminate: true },
    };
    await pools.detachInstancePoolInstance(detach);
    const { opcWorkRequestId: workRequestId } = await pools.detachInstancePoolInstance(detach);
    sim.finish();
    expect([sim.group("a").size, sim.unnamedRemovals]).toEqual([1, []]);
    const { workRequest } = await client(WorkRequestClient).getWorkRequest({ workRequestId });
    const { instance } = await client(ComputeClient).getInstance({ instanceId });
    expect([workRequest.status, instance.lifecycleState]).toEqual(["SUCCEEDED", "TERMINATED"]);
  });

  test("refuses an unsigned request, and calls beyond the rate", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    onTestFinished(() => void vi.useRealTimers());
    const { sim, client, compartmentId } = await start({
      callsPerSecond: 1,
      groups: [{ name: "a" }],
    });
    expect((await fetch(`${sim.url}/20160918/shapes`)).status).toBe(401);
    const compute = client(ComputeClient);
    expect(
      (await compute.listShapes({ compartmentId, shape: "VM.GPU.A10.1" })).items,
    ).toMatchObject([{ gpus: 1 }]);
    await expect(compute.listShapes({ compartmentId })).rejects.toMatchObject({ statusCode: 429 });
  });
});
