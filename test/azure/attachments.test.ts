import type { AzureOptions } from "@nodegroups/azure";
import { describe, expect, test } from "vitest";
import { start, TAGS, warnings } from "./setup.js";

const PLACE = "/subscriptions/s/resourceGroups/nodes/providers";
const NIC = `${PLACE}/Microsoft.Network/networkInterfaces/nic`;
const OS_DISK = `${PLACE}/Microsoft.Compute/disks/os`;
const VOLUME = `${PLACE}/Microsoft.Compute/disks/pv`;

/** A pool of one VM as `az vm create` makes it, with a data disk. */
async function pool(
  dataDisk: string,
  azure: AzureOptions = {},
  stackHub = false,
  more: object[] = [],
) {
  const properties = {
    networkProfile: { networkInterfaces: [{ id: NIC, properties: { primary: true } }] },
    storageProfile: {
      osDisk: { managedDisk: { id: OS_DISK }, deleteOption: "Detach" },
      dataDisks: [
        { lun: 0, name: "pv", managedDisk: { id: VOLUME }, deleteOption: dataDisk },
        ...more,
      ],
    },
  };
  const vms = [{ name: "vm", tags: { ...TAGS, poolName: "workers" }, body: { properties } }];
  const { sim, group, logs } = await start({ vms, stackHub }, { azure, allowWrites: ["workers"] });
  return {
    sim,
    logs,
    remove: () => group("workers").deleteNodes([sim.vms()[0]!.providerID]),
    left: () => sim.resources().map(({ id }) => id),
  };
}

describe("a NIC and OS disk that are set to stay", () => {
  test("do, and are named in a warning", async () => {
    const { sim, remove, left, logs } = await pool("Detach");
    await remove();
    expect(left()).toEqual([NIC, OS_DISK, VOLUME]);
    expect(sim.writes()).toHaveLength(1);
    expect(warnings(logs)).toEqual([expect.stringContaining(`${NIC}, ${OS_DISK}. Set delete`)]);
  });

  test.each([
    ["Detach", { deleteNicsAndOsDisk: true }],
    ["Delete", { env: { AZURE_DELETE_NICS_AND_OS_DISK: "true" } }],
  ])("go on request, but a data disk set to %s never does", async (dataDisk, azure) => {
    const { remove, left, logs } = await pool(dataDisk, azure);
    await remove();
    expect(left()).toEqual([VOLUME]);
    expect(warnings(logs)).toEqual([]);
  });

  test("do not hold up the delete if Azure will not change them", async () => {
    const { sim, remove, logs } = await pool("Detach", { deleteNicsAndOsDisk: true });
    sim.inject({ method: "PATCH", status: 403 });
    await remove();
    expect(sim.vms()).toEqual([]);
    expect(warnings(logs)).toEqual([expect.stringContaining(NIC)]);
  });

  test("are only named where the API version cannot take them along", async () => {
    const azure = { deleteNicsAndOsDisk: true, apiVersion: "2020-06-01" };
    const { sim, remove, logs } = await pool("Detach", azure, true);
    await remove();
    expect(sim.writes()).toMatchObject([{ method: "DELETE" }]);
    expect(warnings(logs)).toEqual([expect.stringContaining(NIC)]);
  });
});

describe("a data disk that is set to go with its VM", () => {
  test("is unhooked first", async () => {
    const { sim, remove, left } = await pool("Delete");
    await remove();
    expect(sim.writes()).toMatchObject([
      { method: "PATCH", headers: { "if-match": '"1"' } },
      { method: "DELETE" },
    ]);
    expect(left()).toEqual([NIC, OS_DISK, VOLUME]);
  });

  test("stays if it was attached, and goes if the VM created it", async () => {
    const own = { lun: 1, name: "own", createOption: "Empty", deleteOption: "Delete" };
    const attached = { ...own, lun: 2, name: "attached", createOption: "Attach" };
    const { remove, left } = await pool("Delete", {}, false, [own, attached]);
    await remove();
    expect(left()).toEqual([NIC, OS_DISK, VOLUME, expect.stringMatching(/\/attached$/)]);
  });

  test.each([
    [{ method: "PATCH", effect: "reset" }, /data disk "pv" would go with it/],
    [{ path: /virtualMachines\/vm$/, body: {} }, /not what Azure/],
    [{ path: /virtualMachines\/vm$/, status: 404, body: "<html>" }, /not what Azure/],
  ] as const)("keeps the VM after %j", async (fault, message) => {
    const { sim, remove } = await pool("Delete");
    sim.inject(fault);
    await expect(remove()).rejects.toThrow(message);
    expect(sim.vms()).toHaveLength(1);
  });
});
