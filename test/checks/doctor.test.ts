import { describe, expect, it, onTestFinished } from "vitest";
import { RIGHTS } from "../../packages/kubernetes/src/checks/rights.js";
import { listen, simulate } from "../azure/setup.js";
import { file, run, scratch, spawnCli } from "../cli/run.js";
import { useControlPlane } from "../support/control-plane.js";
import { argumentsOf, findings } from "./shell.js";

/** A scale set of three VMs, and a way to run a command against it. */
async function estate(group = {}) {
  const sim = await simulate({ groups: [{ name: "web", size: 3, ...group }] });
  const env = await sim.environment(scratch());
  const command = async (...args: string[]) => {
    const ended = await spawnCli([...args, "--nodes", "1:5:web", "-o", "json"], { env }).ended;
    return { ...ended, json: JSON.parse(ended.stdout) };
  };
  return { sim, vms: sim.group("web").vms(), command };
}

describe("the demo", () => {
  it("shows a few findings, worst first, each with a fix", async () => {
    const { status, json } = await run(["doctor", "--demo", "-o", "json"]);
    const { ok, checks } = json();
    expect([status, ok]).toEqual([0, true]);
    expect([...new Set(checks.map((check) => check.status))]).toEqual(["warn", "unknown", "ok"]);
    expect(findings(checks).filter(({ fix }) => !fix)).toEqual([]);
    expect(findings(checks).map(({ id }) => id)).toEqual(
      expect.arrayContaining(["quota", "hazard", "vm-without-node", "node-without-vm"]),
    );
  });

  it("fits 80 columns, but for the commands", async () => {
    const { stdout } = await run(["doctor", "--demo"], { columns: 80, env: { NO_COLOR: "1" } });
    const long = stdout.split("\n").filter((line) => line.length > 80);
    expect(long.filter((line) => !line.startsWith("  $ "))).toEqual([]);
    expect(long).toContainEqual(
      expect.stringMatching(/^ {2}\$ az rest --method patch .*"overprovision":false}}'$/),
    );
  });

  it.each([
    [["--for", "drian"], "The nearest is drain"],
    [["--journal", "configmap:x"], "configmap:NAMESPACE/NAME"],
    [["--timeout", "0s"], "above 0s"],
  ])("refuses %j", async (flags, words) => {
    const { status, stderr } = await run(["doctor", "--demo", ...flags]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
  });
});

describe("without a cluster that answers", () => {
  it("checks the cloud alone, and exits 1 on a failure", async () => {
    const { sim, command } = await estate();
    sim.inject({ path: /virtualMachineScaleSets$/, status: 403 });
    const { status, stderr, json } = await command("doctor");
    expect([status, json.ok, json.checks[0].id]).toEqual([1, false, "discovery"]);
    expect(stderr).toContain("The cluster is not checked");
  });

  it("calls the cluster's checks unknown, and still makes the cloud's", async () => {
    const { command } = await estate({ body: { properties: { overprovision: true } } });
    const kubeconfig = file("config", {
      "current-context": "c",
      contexts: [{ name: "c", context: { cluster: "c" } }],
      clusters: [{ name: "c", cluster: { server: await listen(() => {}) } }],
    });
    const { json } = await command("doctor", "--kubeconfig", kubeconfig, "--timeout", "5s");
    const ofCluster = json.checks.filter(({ subject }) => subject === "kubernetes");
    expect(ofCluster.map(({ status }) => status)).toEqual(Array(5).fill("unknown"));
    expect(json.checks[0]).toMatchObject({ id: "hazard", status: "warn" });
  });
});

describe("resolve", () => {
  it("asks about every node that no group lists, and says where it got no answer", async () => {
    const { sim, vms, command } = await estate({ kind: "vmss-flexible" });
    const ids = Array.from({ length: 120 }, (_, at) => `${vms[0]!.providerID}x${at}`);
    sim.inject({ path: /x7(\/|$)/, status: 403 });
    const { json } = await command("resolve", ...ids);
    expect(json.filter(({ vmGone }) => !vmGone)).toMatchObject([
      { providerID: ids[7], vmUnknown: expect.any(String) },
    ]);
  });

  it.each(["vmss-uniform", "vmss-flexible"])("shows that a VM of a %s is gone", async (kind) => {
    const { vms, command } = await estate({ kind });
    vms[0]!.evict();
    const { json } = await command("resolve", vms[0]!.providerID, vms[1]!.providerID);
    expect(json.map(({ vmGone }) => vmGone)).toEqual([true, undefined]);
  });

  it.each(["vmss-uniform", "availability-set"])(
    "says that the listing of a %s failed",
    async (kind) => {
      const { sim, vms, command } = await estate({ kind });
      sim.inject({ path: /(ScaleSets|virtualMachines)$/, status: 403 });
      const { status, json } = await command("resolve", vms[0]!.providerID);
      expect([status, json]).toMatchObject([
        1,
        [{ reason: "listing-failed", message: expect.stringContaining("403") }],
      ]);
    },
  );
});

describe("with a cluster", () => {
  const plane = useControlPlane({ controllers: [] });
  const addNode = async (name: string, providerID?: string) => {
    await plane.api.post("/api/v1/nodes", { metadata: { name }, spec: { providerID } });
    onTestFinished(() => plane.api.delete(`/api/v1/nodes/${name}`).catch(() => {}));
  };
  const rights = async (kubeconfig: string, ...flags: string[]) => {
    const args = ["doctor", "--demo", "--cloud-provider", "azure", "--kubeconfig", kubeconfig];
    const { checks } = (await run([...args, ...flags, "-o", "json"])).json();
    return checks.filter(({ id, subject }) => id === "permission" && subject === "kubernetes");
  };
  /** Runs a suggested command as the administrator. */
  const apply = async (fix: string) => {
    for (const part of fix.split(" && ")) {
      expect(await plane.kubectl(...argumentsOf(part))).toMatchObject({ code: 0 });
    }
  };

  it("compares Nodes with VMs on one refresh, and its commands mend what it finds", async () => {
    const { sim, vms, command } = await estate({ size: 4 });
    const [well, unjoined, gone, unnamed] = vms as any;
    await addNode(well.nodeName, well.providerID);
    await addNode(gone.nodeName, gone.providerID);
    await addNode(unnamed.nodeName);
    gone.evict();
    const doctor = () => command("doctor", "--kubeconfig", plane.kubeconfig, "--join-time", "0s");
    const { status, json } = await doctor();
    const found = findings(json.checks);
    expect([status, found.map(({ id, subject, status }) => [id, subject, status])]).toEqual([
      1,
      [
        ["provider-id", unnamed.nodeName, "fail"],
        ["vm-without-node", unjoined.providerID, "warn"],
        ["node-without-vm", gone.nodeName, "warn"],
      ],
    ]);
    expect(sim.calls.filter(({ path }) => path.endsWith("/web/virtualMachines"))).toHaveLength(1);
    expect(sim.writes()).toEqual([]);

    await apply(found[0].fix);
    await command(...argumentsOf(found[1].fix), "--journal", "none");
    await apply(found[2].fix);
    expect(findings((await doctor()).json.checks)).toEqual([]);
  });

  it("suggests no delete when it may be looking at another cluster", async () => {
    const { command } = await estate();
    const { json } = await command("doctor", "--kubeconfig", plane.kubeconfig, "--join-time", "0s");
    expect(findings(json.checks).map(({ fix }) => fix)).toEqual(
      Array(3).fill(expect.stringContaining("--context")),
    );
  });

  it("names each missing right, with a command that grants it", async () => {
    const { kubeconfig } = await plane.serviceAccount("nobody", { rules: [] });
    const journal = ["--journal", "configmap:default/journal"];
    const found = await rights(kubeconfig, ...journal);
    const said = found.map(({ message }) => message).join("\n");
    const absent = RIGHTS.filter(({ resource }) => !said.includes(` ${resource} `));
    expect(absent.map(({ resource }) => resource)).toEqual(["infrastructures.config.openshift.io"]);
    const statusOf = (words) => found.find(({ message }) => message.includes(words)).status;
    expect(["pods/eviction", "configmaps", "events", "leases"].map(statusOf)).toEqual([
      "fail",
      "fail",
      "warn",
      "warn",
    ]);
    for (const { fix } of found) await apply(fix);
    await expect.poll(() => rights(kubeconfig, ...journal)).toMatchObject([{ status: "ok" }]);
  });

  it("checks one command's rights, and asks no right to create a journal that exists", async () => {
    const rules = [
      {
        apiGroups: [""],
        resources: ["configmaps"],
        resourceNames: ["kept"],
        verbs: ["get", "patch"],
      },
    ];
    const { kubeconfig } = await plane.serviceAccount("scaler", { rules });
    const check = () => rights(kubeconfig, "--for", "scale", "--journal", "configmap:default/kept");
    expect(await check()).toMatchObject([
      { status: "fail", message: expect.stringContaining("may not create") },
    ]);
    await plane.kubectl("create", "configmap", "kept");
    expect(await check()).toMatchObject([{ status: "ok" }]);
  });

  it("has delete-nodes know a VM that never joined by any of its names", async () => {
    const { sim, vms, command } = await estate();
    const [unjoined, renamed, well] = vms as any;
    await addNode("other-name", renamed.providerID);
    await addNode(well.nodeName, well.providerID);
    const refusal = async (name) =>
      (await command("delete-nodes", name, "--kubeconfig", plane.kubeconfig, "--journal", "none"))
        .json.error.message;
    for (const name of [unjoined.name, `${unjoined.nodeName}.internal`]) {
      expect(await refusal(name)).toMatch(new RegExp(`never joined.*${unjoined.providerID}$`));
    }
    expect(await refusal(renamed.nodeName)).toContain('whose Node is "other-name"');
    sim.inject({ path: "/web/virtualMachines", status: 403 });
    expect(await refusal(unjoined.nodeName)).toMatch(
      /^(?!.*nearest).*not every VM could be listed/,
    );
  });
});
