import { type AzureSimulatorOptions, simulateAzure } from "@nodegroups/testing";
import { expect, it, onTestFinished } from "vitest";
import { file, scratch, spawnCli } from "./run.js";

async function azureCloud(groups: AzureSimulatorOptions["groups"]) {
  const cloud = await simulateAzure({ groups });
  onTestFinished(() => cloud.close());
  const env = await cloud.environment(scratch());
  return { cloud, run: (...args: string[]) => spawnCli([...args, "-o", "json"], { env }).ended };
}

it.each(["agents", "Nodes/as"])(
  "finds a group by the name %s that its spec gives",
  async (name) => {
    const { cloud, run } = await azureCloud([
      { name: "as", kind: "availability-set", size: 1, vmTags: { poolName: "agents" } },
    ]);
    const template = `${name}=${file("vm.json", cloud.vmTemplate())}`;
    const spec = ["--nodes", `1:5:${name}`, "--vm-template", template];
    const { status, stdout } = await run("scale", name, "--by", "1", ...spec);
    expect([status, JSON.parse(stdout).group, cloud.vms().length]).toEqual([0, "as", 2]);
  },
);

it("reads a long VM list only for a group that it could not find without", async () => {
  const tags = { auto: "yes" };
  const { cloud, run } = await azureCloud([
    { name: "flex", kind: "vmss-flexible", size: 50, tags },
    { name: "edge", kind: "standalone", size: 2, tags },
  ]);
  cloud.settings.pageSize = 10;
  const spec = ["--node-group-auto-discovery", "label:auto=yes,min=0,max=60"];
  const laterPages = () => cloud.calls.filter(({ query }) => query.$skiptoken && !query.$filter);
  expect([(await run("scale", "flex", "--by", "1", ...spec)).status, laterPages()]).toEqual([
    0,
    [],
  ]);
  expect((await run("template", "edge", ...spec)).status).toBe(0);
});

it("sees the last VM of a pool go, although the pool goes with it", async () => {
  const { cloud, run } = await azureCloud([{ name: "edge", kind: "standalone", size: 1 }]);
  const flags = ["--no-drain", "--wait", "--nodes", "0:5:edge", "--allow-writes", "edge"];
  const { status, stdout } = await run("delete-nodes", cloud.vms()[0]!.providerID, ...flags);
  expect([status, JSON.parse(stdout).nodes]).toMatchObject([0, [{ outcome: "deleted" }]]);
});

it("creates no VM twice when --to is repeated while reads lag", async () => {
  const { cloud, run } = await azureCloud([{ name: "Edge", kind: "standalone", size: 1 }]);
  cloud.group("Edge").behave({ lagMs: 4000 });
  const template = ["--vm-template", `Edge=${file("vm.json", cloud.vmTemplate())}`];
  const args = ["--to", "2", "--nodes", "1:5:Edge", "--journal", scratch(), ...template];
  await run("scale", "Edge", ...args);
  const { stdout } = await run("scale", "Edge", ...args);
  expect([JSON.parse(stdout).outcome, cloud.vms().length]).toEqual(["unchanged", 2]);
});

it("deletes nothing when --park names a group that cannot be parked", async () => {
  const { cloud, run } = await azureCloud([{ name: "web", size: 2, ephemeralOsDisk: true }]);
  const flags = ["--nodes", "0:5:web", "--park", "web=1", "--journal", scratch(), "--no-drain"];
  const { status, stdout, stderr } = await run("delete-nodes", cloud.vms()[0].providerID, ...flags);
  expect(stdout + stderr).toContain("web cannot be parked, because its OS disks are ephemeral");
  expect([status === 0, cloud.writes()]).toEqual([false, []]);
});
