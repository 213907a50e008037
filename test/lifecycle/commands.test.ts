import { simulateAzure, simulateOci, simulateScheduledEvents } from "@nodegroups/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { fields, listed } from "../cli/json-fields.js";
import { file, run, scratch, spawnCli, start } from "../cli/run.js";
import { podPath, until, useControlPlane } from "../support/control-plane.js";
import { addNode, listen } from "./fixtures.js";

const plane = useControlPlane({ controllers: [] });
const cli = (args, env = {}) => run(args, { env: { KUBECONFIG: plane.kubeconfig, ...env } });

describe("termination-handler", () => {
  async function setUp(options?) {
    const service = await simulateScheduledEvents();
    onTestFinished(() => service.close());
    const node = await addNode(plane, options);
    const args = [
      "termination-handler",
      `--kubeconfig=${plane.kubeconfig}`,
      `--endpoint=${service.endpoint}`,
      "--poll-interval=50ms",
    ];
    return { service, node, args };
  }

  test("drains, approves, notifies, reports and stops on SIGTERM", async (context) => {
    const { service, node, args } = await setUp();
    const pod = await node.addPod("a");
    const hook = await listen(context, (_, response) => response.end());
    const template = file("body.json", '{"content": "{{event.type}} on {{node}}"}');
    const { child, output, ended } = spawnCli(
      [
        ...args,
        ...["--action", "freeze=drain", "--approve", "--taint", "NoSchedule"],
        ...["--webhook-template", template, "--webhook-on", "approved"],
        ...["--health-address", "127.0.0.1:0"],
      ],
      {
        env: {
          NODE_NAME: node.name,
          NODEGROUPS_WEBHOOK_URL: `${hook.url}/s3cret`,
          NODEGROUPS_WEBHOOK_AUTHORIZATION: "Bearer s3cret",
        },
      },
    );
    const [, port] = await until("the health port", () => /"port":(\d+)/.exec(output.stderr));
    const get = (path) => fetch(`http://127.0.0.1:${port}${path}`);
    await until("readiness", async () => (await get("/readyz")).ok);

    const id = service.schedule({ type: "Freeze", resources: [node.name] });
    expect(await until("the webhook", () => hook.requests[0])).toMatchObject({
      body: `{"content": "Freeze on ${node.name}"}`,
      headers: { authorization: "Bearer s3cret" },
    });
    expect([service.approved, await plane.api.get(podPath(pod))]).toEqual([[id], undefined]);
    const metrics = await (await get("/metrics")).text();
    expect(metrics).toContain('nodegroups_termination_events_total{type="Freeze"} 1');
    expect(metrics).toContain('nodegroups_termination_notices_total{type="drained"} 1');

    await service.close();
    await until("the hint", () => output.stderr.includes("hostNetwork"));
    expect([(await get("/readyz")).status, (await get("/healthz")).status]).toEqual([503, 200]);

    child.kill("SIGTERM");
    const { status, stdout, stderr } = await ended;
    expect([status, stdout]).toEqual([0, ""]);
    expect(stderr).not.toContain("s3cret");
    for (const line of stderr.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("msg");
    expect([await node.cordoned(), (await node.taints()).length]).toEqual([true, 1]);
  });

  test("on OCI it drains near the window, follows a rescheduling and changes no event", async () => {
    const cloud = await simulateOci({ groups: [{ name: "a", size: 1 }] });
    onTestFinished(() => cloud.close());
    const [{ providerID }] = cloud.group("a").vms();
    const node = await addNode(plane, { providerID });
    const pod = await node.addPod("a");
    const event = cloud.scheduleMaintenance({ providerID });
    const env = { ...(await cloud.environment(scratch())), OCI_COMPUTE_HOST_OVERRIDE: cloud.url };
    const flags = [`--kubeconfig=${plane.kubeconfig}`, "--poll-interval=50ms", "--approve"];
    const { output } = start(["termination-handler", "--node", node.name, ...flags], { env });
    await node.event("Reboot");
    const polls = cloud.calls.length;
    await until("more polls", () => cloud.calls.length > polls + 2);
    expect(await node.cordoned()).toBe(false);

    event.reschedule(600_000);
    await node.event("TerminationDrained");
    expect([await node.cordoned(), await plane.api.get(podPath(pod))]).toEqual([true, undefined]);
    event.reschedule(7 * 86_400_000);
    expect((await node.event("TerminationReleased")).message).toContain("postponed");
    expect(await node.cordoned()).toBe(false);

    const later = await node.addPod("b");
    event.start();
    await until("a second drain", async () => !(await plane.api.get(podPath(later))));
    event.end();
    await until("the uncordon", async () => !(await node.cordoned()));
    expect([cloud.writes(), output.stderr]).toEqual([
      [],
      expect.stringContaining("no effect on OCI"),
    ]);
  });

  test("on OCI it polls every five minutes, and acts on time between polls", async () => {
    const cloud = await simulateOci({ groups: [{ name: "a", size: 1 }] });
    onTestFinished(() => cloud.close());
    const [{ providerID }] = cloud.group("a").vms();
    const node = await addNode(plane, { providerID });
    cloud.scheduleMaintenance({ providerID, inMs: 3_600_000 });
    const env = { ...(await cloud.environment(scratch())), OCI_COMPUTE_HOST_OVERRIDE: cloud.url };
    start(["termination-handler", "--node", node.name, "--kubeconfig", plane.kubeconfig], { env });
    await node.event("Reboot");
    const calls = cloud.calls.length;
    const skip = (clock, ms) => {
      const now = clock.now.bind(clock);
      const spy = vi.spyOn(clock, "now").mockImplementation(() => now() + ms);
      onTestFinished(() => spy.mockRestore());
    };

    skip(Date, 46 * 60_000);
    await node.event("TerminationDrained");
    expect(cloud.calls).toHaveLength(calls);
    skip(performance, 331_000);
    await until("the next poll", () => cloud.calls.length > calls);
  });

  test("waits for a joining Node's providerID", async () => {
    const taints = [
      { key: "node.cloudprovider.kubernetes.io/uninitialized", effect: "NoSchedule" },
    ];
    const { service, node, args } = await setUp({ providerID: undefined, taints });
    service.schedule({ type: "Preempt", resources: [node.name] });
    const { output, stop, ended } = start([...args, "--node", node.name, "--dry-run"]);
    await until("the wait", () => output.stderr.includes("no providerID yet"));
    await node.patch({ spec: { providerID: node.providerID } });
    await until("the drain", () => output.stderr.includes("Dry run: Drained"));
    stop();
    expect([(await ended).status, await node.cordoned()]).toEqual([0, false]);
  });

  test.for([
    [["--node="], {}, 2, "NODE_NAME"],
    [["--node=absent"], {}, 1, "no Node"],
    [["--action=Freeze"], {}, 2, "Freeze=drain"],
    [["--lead-time=15"], {}, 2, "--lead-time"],
    [["--webhook-on=drained"], {}, 2, "NODEGROUPS_WEBHOOK_URL"],
    [[], { providerID: undefined }, 2, "no providerID"],
    [[], { providerID: "ocid1.instance.oc1.iad.a" }, 2, "Azure VM"],
  ])("%j on a Node with %j exits %i", async ([flags, options, status, message]) => {
    const { node, args } = await setUp(options);
    expect(await run([...args, "--node", node.name, ...flags])).toMatchObject({
      status,
      stderr: expect.stringContaining(message),
    });
  });
});

describe("safe-time", () => {
  const WATCHDOG = "self-node-remediation.medik8s.io/watchdog-timeout";
  const labels = { "node-role.kubernetes.io/worker": "" };

  test("reads the workers and the watchdog, and warns of too low a time", async () => {
    const annotations = {
      [WATCHDOG]: "10",
      "is-reboot-capable.self-node-remediation.medik8s.io": "true",
    };
    const { name } = await addNode(plane, { labels, annotations });
    expect((await cli(["safe-time", name])).stderr).toContain("no peers");
    await addNode(plane, { labels });

    const json = await cli(["safe-time", name, "--configured", "100", "-o", "json"]);
    expect([json.status, json.json()]).toEqual([
      0,
      {
        node: name,
        workers: 2,
        watchdogSeconds: 10,
        calculatedSeconds: 130,
        configuredSeconds: 100,
        effectiveSeconds: 130,
        warning: expect.stringMatching(/100 s.*130 s/),
        caveats: [],
      },
    ]);
    expect(json.stderr).toMatch(/^warning: .*100 s/);
    expect(await cli(["safe-time", name, "--api-check-interval", "25s"])).toMatchObject({
      stdout: expect.stringMatching(/Safe time +160 s/),
      stderr: "",
    });
  });

  test.for([
    ["0", 0],
    ["90", 90],
    ["", 60],
    ["1m", 60],
    ["-5", 60],
    [undefined, 60],
  ])("a watchdog annotation of %j means %i s", async ([text, seconds]) => {
    const { name } = await addNode(plane, { annotations: { [WATCHDOG]: text } });
    expect((await cli(["safe-time", name, "-o", "json"])).json().watchdogSeconds).toBe(seconds);
  });
});

describe("fence and unfence", () => {
  test.for([
    ["Azure", simulateAzure],
    ["OCI", simulateOci],
  ])("on %s, a running VM is fenced only with --power-off", async ([, simulate]) => {
    const cloud = await simulate({ groups: [{ name: "a", size: 2 }] });
    onTestFinished(() => cloud.close());
    // The simulator serves every OCI service at one address.
    const env = { ...(await cloud.environment(scratch())), OCI_COMPUTE_HOST_OVERRIDE: cloud.url };
    const [vm, other] = cloud.group("a").vms();
    const node = await addNode(plane, { providerID: vm.providerID });
    await plane.kubelet.setReady(node.name, "Unknown");
    const fence = (...flags) =>
      spawnCli(["fence", node.name, `--kubeconfig=${plane.kubeconfig}`, ...flags], { env }).ended;

    expect(await fence()).toMatchObject({ status: 1, stdout: expect.stringContaining("running") });
    const { status, stdout } = await fence("--power-off", "-o", "json");
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { outcome: "fenced", reason: "stopped" },
    ]);
    expect(`${vm.power} ${other.power}`).toMatch(/^(stopped|deallocated) running$/);
    expect(await node.taints()).toHaveLength(1);

    expect((await cli(["unfence", node.name])).status).toBe(0);
    expect(await node.taints()).toEqual([]);
  });

  test("--assume-rebooted needs no cloud, and resumes with only the documented rights", async () => {
    const { kubeconfig } = await plane.serviceAccount("fencer", {
      rules: [
        { apiGroups: [""], resources: ["nodes"], verbs: ["get", "list", "patch"] },
        { apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["get"] },
        { apiGroups: [""], resources: ["events"], verbs: ["create"] },
      ],
    });
    const node = await addNode(plane);
    await plane.kubelet.setReady(node.name, "Unknown");
    const args = ["fence", node.name, "--assume-rebooted", "--kubeconfig", kubeconfig];
    const first = start([...args, "--configured", "5"]);
    await node.event("SafeTimeTooLow");
    first.stop();
    expect((await first.ended).status).toBe(1);

    const mark = { ...(await node.mark("nodegroups/fence")), deadline: new Date().toISOString() };
    await node.patch({ metadata: { annotations: { "nodegroups/fence": JSON.stringify(mark) } } });
    expect(await run(args)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("assumed"),
    });
  });

  test("--configured alone is bad usage", async () => {
    expect(await cli(["fence", "a", "--configured", "300"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--assume-rebooted"),
    });
  });
});

// Scripts depend on these. Review a change to the snapshot as a change to the public contract.
test("keeps the shape of the JSON output", async () => {
  const shape = async (...args) => fields((await cli([...args, "-o", "json"])).json(), args[0]);
  const node = await addNode(plane, { labels: { shape: "json" } });
  const { name } = node;
  await node.addPod("bare", { owner: null });
  const outputs = [
    await shape("drain", name, "--dry-run"),
    await shape("drain", "-l", "shape=json"),
    await shape("uncordon", name, "--dry-run"),
    await shape("uncordon", "-l", "shape=json"),
    await shape("safe-time", name, "--configured=5"),
  ];
  await plane.kubelet.setReady(name, "Unknown");
  const fencing = shape("fence", name, "--assume-rebooted", "--configured=5");
  await node.event("AwaitingReboot");
  outputs.push(await shape("unfence", name), await fencing);
  await expect(listed(outputs)).toMatchFileSnapshot("../cli/snapshots/json-fields-cluster.txt");
});
