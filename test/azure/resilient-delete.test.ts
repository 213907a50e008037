import { describe, expect, it } from "vitest";
import { connect, start, TAGS } from "./setup.js";

describe.each(["vmss-uniform", "vmss-flexible"] as const)("resilient delete on a %s", (kind) => {
  async function afterFailedDelete(retryMs?: number) {
    const behaviour = { deletes: "fail" } as const;
    const { sim, group } = await start({
      groups: [{ name: "web", kind, size: 3, tags: TAGS, behaviour, resilientDelete: { retryMs } }],
    });
    const [vm] = sim.group("web").vms();
    await group("web").deleteNodes([vm.providerID]);
    sim.finish();
    /** As a provider that knows nothing of the delete reads it. */
    const read = async () => {
      const other = connect(sim);
      await other.provider.refresh();
      return other
        .group("web")
        .instances()
        .find(({ id }) => id === vm.providerID)?.state;
    };
    return { sim, vm, read };
  }

  it("shows the VM as deleting between two attempts, though it is Failed and runs", async () => {
    const { vm, read } = await afterFailedDelete();
    expect(await read()).toBe("deleting");
    expect([vm.state, vm.power]).toEqual(["failed", "running"]);
  });

  it("still does once the policy has been turned off", async () => {
    const { sim, read } = await afterFailedDelete();
    const resiliencyPolicy = { resilientVMDeletionPolicy: { enabled: false } };
    sim.group("web").update({ body: { properties: { resiliencyPolicy } } });
    expect(await read()).toBe("deleting");
  });

  it("shows it as running once Azure has given up", async () => {
    const { read } = await afterFailedDelete(0);
    await expect.poll(read).toBe("running");
  });

  it("loses it when a retry succeeds", async () => {
    const { sim, read } = await afterFailedDelete(0);
    sim.group("web").behave({ deletes: "succeed" });
    await expect.poll(read).toBeUndefined();
    expect(sim.group("web").size).toBe(2);
  });

  it("takes a failed delete for retried when the status is denied", async () => {
    const { sim, vm, read } = await afterFailedDelete();
    vm.set({ body: { properties: { resilientVMDeletionStatus: undefined } } });
    sim.inject({ path: `/web/virtualMachines/${vm.instanceId}`, status: 403 });
    expect(await read()).toBe("deleting");
  });

  it("does not take a failed launch for a delete", async () => {
    const behaviour = { launchFailure: { leavesFailed: true } };
    const { provider, group } = await start({
      groups: [{ name: "web", kind, tags: TAGS, behaviour, resilientDelete: {} }],
    });
    await group("web").increaseSize(1);
    await provider.refresh();
    expect(group("web").instances()).toMatchObject([
      { state: "creating", error: { outOfResources: true } },
    ]);
  });
});
