import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { listen, simulate } from "../azure/setup.js";
import { file, run, scratch, shellEnvironment, spawnCli } from "../cli/run.js";
import { useControlPlane } from "../support/control-plane.js";

const commandsIn = (text: string) => [...text.matchAll(/^ {2}\$ (.*)$/gm)].map(([, line]) => line!);

async function estate(group = {}) {
  const sim = await simulate({ groups: [{ name: "web", size: 3, ...group }] });
  const env = await sim.environment(scratch());
  return {
    sim,
    web: sim.group("web"),
    async command(...args: string[]) {
      const ended = await spawnCli([...args, "--nodes", "1:5:web"], { env }).ended;
      return { ...ended, json: () => JSON.parse(ended.stdout) };
    },
    paste: (line: string) =>
      promisify(execFile)("sh", ["-c", line], { env: shellEnvironment(env) }),
  };
}

it("shows the demo's problems first, within 80 columns", async () => {
  const { status, stdout } = await run(["nodes", "--demo"], {
    columns: 80,
    env: { NO_COLOR: "1" },
  });
  const lines = stdout.split("\n");
  expect(status).toBe(0);
  expect(lines.filter((line) => line.length > 80 && !line.startsWith("  $ "))).toEqual([]);
  const rows = lines.filter((line) => /^\S+ {2}/.test(line)).map((line) => line.split(/ {2,}/));
  expect(rows.slice(0, 5).map((row) => row.slice(1, 4))).toEqual([
    ["GROUP", "VM", "NODE"],
    ["batch", "stopped", "NotReady"],
    ["web", "running", "none"],
    ["web", "gone", "NotReady"],
    ["api", "running", "Ready"],
  ]);
  expect(stdout).toContain("image: has 24.04.202510010, wants 24.04.202601010");
  expect(stdout).toContain("17 VMs, 15 Ready, 3 problems, 5 outdated.");
});

it("names the nearest group to a misspelt one", async () => {
  const { status, stderr } = await run(["nodes", "wbe", "--demo"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('The nearest is "web"')]);
});

it("lists the VMs with no cluster, and its command removes a stopped one", async () => {
  const { web, command, paste } = await estate();
  const stopped = web.vms()[2]!;
  stopped.set({ power: "deallocated" });
  const { status, stdout } = await command("nodes");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^NAME +GROUP +VM +AGE +SIZE\nweb000002 +web +stopped/);
  expect(stdout).toContain("No cluster was read");
  await paste(commandsIn(stdout)[0]!);
  expect(web.vms().map(({ name }) => name)).toEqual(["web_0", "web_1"]);
});

it("gives steps that work for a failed launch, and for a stopped VM at the minimum", async () => {
  const { web, command, paste } = await estate({ size: 1 });
  web.vms()[0]!.set({ power: "deallocated" });
  web.resize(2);
  web.vms()[1]!.set({ state: "failed", power: undefined });
  const lines = commandsIn((await command("nodes")).stdout);
  expect(lines).toHaveLength(2);
  for (const line of lines) await paste(line);
  expect(web.vms()).toEqual([]);
});

it("still lists the VMs, and exits 1, if the cluster or the comparison fails", async () => {
  const { sim, command } = await estate();
  const server = await listen((_, response) => response.writeHead(403).end("{}"));
  const kubeconfig = file("config", {
    "current-context": "c",
    contexts: [{ name: "c", context: { cluster: "c" } }],
    clusters: [{ name: "c", cluster: { server } }],
  });
  const denied = await command("nodes", "--kubeconfig", kubeconfig, "-o", "json");
  expect([denied.status, denied.json().length]).toEqual([1, 3]);
  expect(denied.stderr).toContain("The Nodes are not shown");

  sim.inject({ path: /ScaleSets\/web$/, status: 403 });
  const { status, stdout, stderr } = await command("nodes");
  expect([status, stderr]).toEqual([1, expect.stringContaining("which VMs of web are outdated")]);
  expect(stdout).toMatch(/3 VMs.*Not everything could be read/s);
});

it("prices each VM by its own size in discover -o wide", async () => {
  const { web, command } = await estate({ size: 2 });
  web.changeModel({ size: "Standard_D8s_v5" });
  web.resize(3);
  // Two at $0.096, and one at $0.384.
  expect((await command("discover", "-o", "wide")).stdout).toMatch(/\$0\.3840 +\$0\.58/);
});

describe("with a cluster", () => {
  const plane = useControlPlane({ controllers: [] });

  async function addNode(name: string, providerID: string, downForMs?: number) {
    const lastTransitionTime = new Date(Date.now() - (downForMs ?? 0)).toISOString();
    const ready = { type: "Ready", status: downForMs ? "Unknown" : "True", lastTransitionTime };
    const node = { metadata: { name }, spec: { providerID }, status: { conditions: [ready] } };
    await plane.api.post("/api/v1/nodes", node);
    onTestFinished(() => plane.api.delete(`/api/v1/nodes/${name}`).catch(() => {}));
  }

  it("joins VMs to Nodes, and only a long outage shows in doctor", async () => {
    const { web, command } = await estate({ size: 4 });
    const [well, lost, rebooting, gone] = web.vms() as any;
    await addNode(well.nodeName, well.providerID);
    await addNode(lost.nodeName, lost.providerID, 3 * 3_600_000 + 1000);
    await addNode(rebooting.nodeName, rebooting.providerID, 60_000);
    await addNode(gone.nodeName, gone.providerID, 3_600_000);
    await addNode("master", "other://master", 3_600_000);
    gone.evict();
    const cluster = ["--kubeconfig", plane.kubeconfig];

    const rows = (await command("nodes", "web", ...cluster, "-o", "json")).json();
    expect(rows.map(({ id, node, ready }) => [id, node, ready])).toEqual([
      [lost.providerID, lost.nodeName, false],
      [rebooting.providerID, rebooting.nodeName, false],
      [undefined, gone.nodeName, false],
      [well.providerID, well.nodeName, true],
    ]);
    const { stdout } = await command("nodes", ...cluster);
    expect(stdout).toContain("has not been Ready for 3h, and its VM is running.");
    expect(stdout).toContain("1 Node outside these groups, 1 of them not Ready");
    const [replace, ...kubectls] = commandsIn(stdout);
    expect(replace).toMatch(/^nodegroups replace-nodes --group web --not-ready-for 10m/);

    const { checks } = (await command("doctor", ...cluster, "-o", "json")).json();
    expect(checks.filter(({ id }) => id === "node-not-ready")).toMatchObject([
      { subject: "master", status: "warn", fix: expect.stringMatching(/^kubectl describe/) },
      { subject: lost.nodeName, status: "warn", fix: replace },
    ]);

    expect(kubectls).toHaveLength(3);
    for (const line of kubectls) {
      expect(await plane.kubectl(...line.split(" ").slice(1))).toMatchObject({ code: 0 });
    }
  });
});
