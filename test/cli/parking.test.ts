import { readdirSync } from "node:fs";
import { beforeEach, expect, it, onTestFinished } from "vitest";
import { realNode } from "../grpc/support/client.js";
import { startClouds } from "../grpc/support/clouds.js";
import { connect, SERVE } from "../grpc/support/command.js";
import { until, useControlPlane } from "../support/control-plane.js";
import { file, run, scratch, spawnCli } from "./run.js";

const plane = useControlPlane({ controllers: [] });

beforeEach(async () => void (await plane.api?.delete("/api/v1/nodes")));

/** A scale set of 4 VMs, each with a Node. The commands share a home, and so a journal. */
async function estate() {
  const clouds = await startClouds([{ name: "web", size: 4, behaviour: { operationMs: 300 } }]);
  onTestFinished(async () => {
    await clouds.close();
    expect(clouds.unnamedRemovals()).toEqual([]);
  });
  const web = clouds.group("web");
  const vms = web.vms();
  for (const { nodeName, providerID } of vms) await plane.kubelet.addNode(nodeName, { providerID });
  const env = { ...(await clouds.azure.environment(scratch())), HOME: scratch() };
  const spawn = (args: string[], kubeconfig = plane.kubeconfig) =>
    spawnCli([...args, "--nodes=0:9:web", `--kubeconfig=${kubeconfig}`], { env });
  return {
    ...clouds,
    web,
    vms,
    spawn,
    json: async (...args: string[]) =>
      JSON.parse((await spawn([...args, "-o", "json"]).ended).stdout),
    powers: () => web.vms().map(({ power }) => power),
  };
}

const hasNode = async ({ nodeName }) => !!(await plane.api.get(`/api/v1/nodes/${nodeName}`));

it("parks with --park, and every other command respects the marks without it", async () => {
  const { web, vms, spawn, json, powers } = await estate();
  const names = vms.map(({ nodeName }) => nodeName);
  const config = `--config=${file("ng.yaml", "park: {web: 3}\npark-for: 24h")}`;
  expect((await json("delete-nodes", ...names.slice(0, 3), config)).nodes).toMatchObject(
    Array(3).fill({ outcome: "parked", parked: true }),
  );
  expect(await Promise.all(vms.map(hasNode))).toEqual([false, false, false, true]);

  const [discovered, listed, doctor] = await Promise.all([
    spawn(["discover"]).ended,
    json("nodes", "--join-time=0s"),
    json("doctor", "--join-time=0s"),
  ]);
  expect(discovered.stdout).toContain("1 running, 3 parked");
  expect(listed.map(({ state }) => state)).toEqual(["parked", "parked", "parked", "running"]);
  expect(doctor.checks.filter(({ id }) => id === "vm-without-node")).toMatchObject([
    { status: "ok" },
  ]);

  const deleted = await json("delete-nodes", names[0], config, "--no-park", "--wait");
  expect([deleted.nodes[0].outcome, web.size]).toEqual(["deleted", 3]);

  const grown = { previousSize: 1, targetSize: 4 };
  expect(await json("scale", "web", "--to=4", "--dry-run")).toMatchObject(grown);
  const scaled = await json("scale", "web", "--to=4", "--wait");
  expect(scaled).toMatchObject({ ...grown, outcome: "done" });
  expect(scaled.writes.map(({ action }) => action)).toEqual(["start", "start", "set-size"]);
  expect(powers()).toEqual(Array(4).fill("running"));
});

it("has doctor check the right to delete Nodes only with --park", async () => {
  const { spawn } = await estate();
  const rules = [{ apiGroups: [""], resources: ["nodes"], verbs: ["get", "list"] }];
  const { kubeconfig } = await plane.serviceAccount("reader", { rules });
  const failures = async (...flags: string[]) => {
    const { stdout } = await spawn(["doctor", "--for=serve", "-o", "json", ...flags], kubeconfig)
      .ended;
    return JSON.parse(stdout).checks.flatMap(({ status, message }) =>
      status === "fail" ? message : [],
    );
  };
  expect(await Promise.all([failures(), failures("--park=web=2")])).toEqual([
    [],
    [expect.stringMatching(/may not delete nodes in the cluster. serve will be refused/)],
  ]);
});

it("has two replicas share the marks, while the standby writes nothing", async () => {
  const { azure, vms, spawn, powers } = await estate();
  const journal = scratch();
  const flags = [
    `--journal=${journal}`,
    "--park=web=2",
    "--standby-after=2s",
    "--refresh-interval=100ms",
  ];
  const [first, second] = await Promise.all(
    [0, 1].map(async () => {
      const { child, output } = spawn([...SERVE, ...flags]);
      const server = await connect(output);
      await server.ready();
      const state = async () => (await fetch(`${server.health}/status`)).json();
      return { ...server, child, state };
    }),
  );
  await until("the standby", async () => (await second.state()).standby);
  await first.client.call("Refresh");
  await first.client.delete("web", [realNode(vms[0])]);
  first.child.kill("SIGKILL");

  const written = () => [
    azure.writes().length,
    readdirSync(journal).filter((name) => name[0] !== "."),
  ];
  await until("the VM to be off", () => powers()[0] === "deallocated");
  const before = written();
  await until("the standby to see that", async () => (await second.state()).groups[0].parked === 1);
  const refreshes = async () =>
    Number(/refreshes_total\{result="complete"\} (\d+)/.exec(await second.metrics())![1]);
  const seen = await refreshes();
  await until("two more refreshes", async () => (await refreshes()) >= seen + 2);
  expect([written(), await hasNode(vms[0])]).toEqual([before, true]);
  expect(await second.metrics()).toMatch(/nodegroups_group_parked\{.*\} 1/);
  expect((await run(["status", second.health])).stdout).toContain("3 running, 1 parked");

  await second.client.call("Refresh");
  expect([await second.client.target("web"), await hasNode(vms[0])]).toEqual([3, false]);
  await second.client.increase("web", 1);
  await until("the start", () => powers()[0] === "running");
  expect(powers()).toHaveLength(4);
  expect(await second.metrics()).toMatch(/nodegroups_writes_total\{.*action="start"\} 1/);
});

it.for([
  [["serve", "--park=web=2"], /--park needs the cluster/],
  [["scale", "web", "--by=1", "--park=web=2", "--journal=none"], /--park needs a journal/],
  [["scale", "web", "--by=1", "--park=web"], /--park "web" must be a group and/],
  [["scale", "web", "--by=1", "--park=web=-1"], /like workers=5/],
  [["scale", "web", "--by=1", "--park=web=2", "--park-for=0s"], /--park-for must be above 0s/],
] as const)("refuses %j", async ([args, message]) => {
  const { status, stderr } = await run([...args, "--nodes=0:9:web"]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

it("parks in the demo, and carries --park into the commands that it suggests", async () => {
  const flags = ["--demo", "--park", "web=1"];
  const planned = await run(["delete-nodes", "web000002", "--dry-run", ...flags]);
  const parked = await run(["delete-nodes", "web000002", ...flags]);
  expect([planned.stdout, parked.stdout]).toEqual([
    expect.stringMatching(/web000002 +web +would be parked/),
    expect.stringMatching(/web000002 +web +parked/),
  ]);
  expect((await run(["doctor", ...flags])).stdout).toMatch(
    /nodegroups delete-nodes .* --park 'web=1'/,
  );
});
