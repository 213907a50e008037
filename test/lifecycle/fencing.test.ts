import { NodeGroupsError } from "@nodegroups/core";
import { fence, unfence } from "@nodegroups/kubernetes";
import { describe, expect, test, vi } from "vitest";
import { podPath, until, useControlPlane } from "../support/control-plane.js";
import { addNode, proxied } from "./fixtures.js";

const MARK = "nodegroups/fence";
const TAINT = {
  key: "node.kubernetes.io/out-of-service",
  value: "nodeshutdown",
  effect: "NoExecute",
};
const OTHER = { key: "team", effect: "NoSchedule" };
const CAPABLE = "is-reboot-capable.self-node-remediation.medik8s.io";
const LEASES = "/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases";
const LONG_AGO = "2020-01-01T00:00:00Z";
// Every later release must read these exactly as they are.
const WAITED =
  '{"v":1,"state":"waiting","deadline":"2020-01-01T00:05:00.000Z","heartbeat":{"status":"2020-01-01T00:00:00Z","lease":"","bootID":"boot-1"}}';
const FENCED = '{"v":1,"state":"fenced","evidence":"stopped","taintedAt":"2020-01-01T00:00:00Z"}';

const plane = useControlPlane({ controllers: [] });

function lostNode({ mark, ...options } = {}) {
  const conditions = [{ type: "Ready", status: "Unknown", lastHeartbeatTime: LONG_AGO }];
  const annotations = { [MARK]: mark, ...options.annotations };
  const status = { conditions, nodeInfo: { bootID: "boot-1" } };
  return addNode(plane, { status, ...options, annotations });
}

/** Answers with each status in turn, and then with the last for ever. */
function cloudSaying(...answers) {
  return {
    instanceStatus: vi.fn(async () => {
      const answer = answers.length > 1 ? answers.shift() : answers[0];
      if (answer instanceof Error) throw answer;
      return typeof answer === "function" ? answer() : answer;
    }),
    powerOff: vi.fn(async () => {}),
  };
}

async function startWaiting(node, options = {}) {
  const stopping = new AbortController();
  const info = vi.fn();
  const logger = { debug() {}, info, warn() {}, error() {} };
  const all = { assumeRebooted: true, signal: stopping.signal, logger, ...options };
  const result = fence(plane.cluster, node.name, all);
  await until("the wait", () => info.mock.calls.length);
  const stop = async () => {
    stopping.abort();
    await expect(result).rejects.toMatchObject({ name: "AbortError" });
  };
  return { result, stop };
}

describe.concurrent("on the cloud's word", () => {
  test.for(["stopped", "gone"])("a VM that is %s is fenced, once, and unfenced", async (reason) => {
    const node = await lostNode({ taints: [OTHER] });
    const cloud = cloudSaying(reason);
    for (const _ of [1, 2]) {
      const result = await fence(plane.cluster, node.name, { cloud, powerOff: true });
      expect(result).toMatchObject({ outcome: "fenced", reason });
    }
    const { taintedAt } = await node.mark(MARK);
    expect(await node.taints()).toEqual([OTHER, { ...TAINT, timeAdded: taintedAt }]);
    expect(cloud.instanceStatus.mock.calls[0][0].spec.providerID).toBe(node.providerID);
    expect(cloud.powerOff).not.toHaveBeenCalled();
    await node.event("Fenced");

    expect((await unfence(plane.cluster, node.name)).outcome).toBe("unfenced");
    expect([await node.taints(), await node.mark(MARK)]).toEqual([[OTHER], null]);
    expect((await unfence(plane.cluster, node.name)).outcome).toBe("not-fenced");
  });

  test.for(["running", "unmanaged"])("a VM that is %s is not", async (reason) => {
    const node = await lostNode();
    const result = await fence(plane.cluster, node.name, { cloud: cloudSaying(reason) });
    expect([result, await node.taints()]).toMatchObject([{ outcome: "refused", reason }, []]);
  });

  test("a cloud that cannot say is no evidence, even after the deadline", async () => {
    const node = await lostNode({ mark: WAITED });
    const cloud = cloudSaying(new NodeGroupsError("unavailable", "Down."));
    await expect(fence(plane.cluster, node.name, { cloud, assumeRebooted: true })).rejects.toThrow(
      "Down.",
    );
    expect(await node.taints()).toEqual([]);
  });

  test("a Ready node is neither tainted nor powered off", async () => {
    const node = await addNode(plane);
    const cloud = cloudSaying("running");
    const result = await fence(plane.cluster, node.name, { cloud, powerOff: true });
    expect([result.reason, await node.taints(), cloud.powerOff.mock.calls]).toEqual([
      "ready",
      [],
      [],
    ]);
  });

  test.for(["stopped", "running"])(
    "nor is one that recovers while the cloud says %s",
    async (status) => {
      const node = await lostNode();
      const cloud = cloudSaying(() => plane.kubelet.setReady(node.name, "True").then(() => status));
      const result = await fence(plane.cluster, node.name, { cloud, powerOff: true });
      expect([result.reason, await node.taints(), cloud.powerOff.mock.calls]).toEqual([
        "ready",
        [],
        [],
      ]);
    },
  );

  test("nor a Node that took the name meanwhile", async () => {
    const node = await lostNode();
    const cloud = cloudSaying(async () => {
      await plane.api.delete(node.path);
      await plane.api.post("/api/v1/nodes", { metadata: { name: node.name } });
      return "gone";
    });
    const result = await fence(plane.cluster, node.name, { cloud });
    expect([result.reason, await node.taints()]).toEqual(["cancelled", []]);
  });

  test("after any other change to the Node, the cloud is asked again", async () => {
    const node = await lostNode();
    const change = () => node.patch({ spec: { taints: [OTHER] } }).then(() => "stopped");
    const result = await fence(plane.cluster, node.name, { cloud: cloudSaying(change, "running") });
    expect([result.reason, await node.taints()]).toEqual(["running", [OTHER]]);
  });

  test("powerOff is sent once and waited for, through a lost reply and throttling", async () => {
    const node = await lostNode();
    const throttled = new NodeGroupsError("throttled", "Slow down.");
    const cloud = cloudSaying("running", "running", throttled, "stopped");
    cloud.powerOff.mockRejectedValue(new NodeGroupsError("outcome-unknown", "No reply."));
    const result = await fence(plane.cluster, node.name, { cloud, powerOff: true });
    expect([result.reason, cloud.powerOff.mock.calls.length]).toEqual(["stopped", 1]);
  });

  test("a VM that does not stop in time is not fenced", async () => {
    const node = await lostNode();
    const options = { cloud: cloudSaying("running"), powerOff: true, timeoutMs: 100 };
    const result = await fence(plane.cluster, node.name, options);
    expect([result.reason, await node.taints()]).toEqual(["running", []]);
  });

  test("an Event that cannot be written changes nothing", async (context) => {
    const node = await lostNode();
    const { cluster } = await proxied(context, plane, ({ url }) => url.endsWith("/events") && 403);
    expect((await fence(cluster, node.name, { cloud: cloudSaying("gone") })).outcome).toBe(
      "fenced",
    );
  });

  test.for([
    {},
    { powerOff: true, assumeRebooted: true },
    { assumeRebooted: "false" },
    { assumeRebooted: { configuredSeconds: -1 } },
    { assumeRebooted: { configured: 600 } },
    { assumeRebooted: true, dryRun: true },
  ])("%j is refused", async (options) => {
    await expect(fence(plane.cluster, "a", options)).rejects.toMatchObject({
      code: "invalid-argument",
    });
  });
});

describe.concurrent("on an assumed reboot", () => {
  test("too low a time is overruled with an Event, and a restart keeps the deadline", async () => {
    const labels = { "node-role.kubernetes.io/worker": "" };
    await Promise.all(Array.from({ length: 41 }, () => addNode(plane, { labels })));
    const node = await lostNode({ labels });
    const began = Date.now();
    const first = await startWaiting(node, { assumeRebooted: { configuredSeconds: 300 } });
    const mark = await node.mark(MARK);
    expect(Date.parse(mark.deadline) - 318_000).toSatisfy((at) => at >= began && at <= Date.now());
    expect((await node.event("SafeTimeTooLow")).message).toMatch(/300 s.*318 s/);
    expect((await node.event("RebootUncertain")).message).toContain(CAPABLE);
    await first.stop();

    await (await startWaiting(node)).stop();
    expect([await node.mark(MARK), await node.taints()]).toEqual([mark, []]);
  });

  test("the taint follows a stored deadline, and is labelled as assumed", async () => {
    const deadline = new Date(Date.now() + 1500).toISOString();
    const node = await lostNode({ mark: WAITED.replace("2020-01-01T00:05:00.000Z", deadline) });
    for (const _ of [1, 2]) {
      const result = await fence(plane.cluster, node.name, { assumeRebooted: true });
      expect(result).toMatchObject({ outcome: "fenced", reason: "assumed-rebooted" });
    }
    expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(deadline));
    expect(await node.taints()).toMatchObject([TAINT]);
    expect((await node.mark(MARK)).evidence).toBe("assumed-rebooted");
    expect((await node.event("Fenced")).message).toContain("assumed");
  });

  test("a VM that still runs with the same bootID is not tainted at the deadline", async () => {
    const node = await lostNode({ mark: WAITED });
    const options = { assumeRebooted: true, cloud: cloudSaying("running") };
    expect((await fence(plane.cluster, node.name, options)).reason).toBe("running");
    expect([await node.taints(), await node.mark(MARK)]).toEqual([[], null]);
  });

  test("a VM that stops ends the wait early", async () => {
    const node = await lostNode();
    const { result } = await startWaiting(node, { cloud: cloudSaying("running", "stopped") });
    expect(await result).toMatchObject({ reason: "stopped", safeTime: { watchdogSeconds: 60 } });
  });

  const renewal = ({ name }) =>
    plane.api.post(LEASES, {
      metadata: { name },
      spec: { renewTime: "2021-01-01T00:00:00.000000Z" },
    });
  const reboot = ({ path }) =>
    plane.api.patch(`${path}/status`, { status: { nodeInfo: { bootID: "2" } } });
  test.for([
    ["a new status", ({ name }) => plane.kubelet.setReady(name, "False"), "heartbeat"],
    ["a renewed Lease", renewal, "heartbeat"],
    ["a new bootID", reboot, "heartbeat"],
    ["a recovery", ({ name }) => plane.kubelet.setReady(name, "True"), "ready"],
    ["unfence", ({ name }) => unfence(plane.cluster, name), "cancelled"],
  ])("%s cancels the wait", async ([, happen, reason]) => {
    const node = await lostNode();
    const { result } = await startWaiting(node);
    await happen(node);
    expect(await result).toMatchObject({ outcome: "refused", reason });
    expect([await node.taints(), await node.mark(MARK)]).toEqual([[], null]);
  });

  test.for([
    ["from an earlier outage", WAITED.replace("boot-1", "boot-0")],
    ["from a later release", WAITED.replace('"v":1', '"v":2')],
    ["that is damaged", WAITED.slice(1)],
  ])("a deadline %s starts a whole new wait", async ([, mark]) => {
    const node = await lostNode({ mark });
    await (await startWaiting(node)).stop();
    expect(Date.parse((await node.mark(MARK)).deadline)).toBeGreaterThan(Date.now());
    expect(await node.taints()).toEqual([]);
  });

  test("a node whose agent cannot reboot it is refused", async () => {
    const node = await lostNode({ mark: WAITED, annotations: { [CAPABLE]: "false" } });
    const result = await fence(plane.cluster, node.name, { assumeRebooted: true });
    expect([result.reason, await node.taints()]).toEqual(["cannot-reboot", []]);
  });
});

describe.concurrent("unfence", () => {
  async function fencedWithStuckPod() {
    const node = await lostNode({ mark: FENCED, taints: [{ ...TAINT, timeAdded: LONG_AGO }] });
    const pod = await node.addPod("stuck", { stopMs: Infinity });
    await plane.api.delete(podPath(pod));
    return { node, pod };
  }

  test("a stuck pod does not keep the taint on a node that is healthy again", async () => {
    const { node } = await fencedWithStuckPod();
    await plane.kubelet.setReady(node.name, "True");
    await unfence(plane.cluster, node.name, { timeoutMs: 3_600_000 });
    expect(await node.taints()).toEqual([]);
  });

  test("a node that is still lost keeps it until its pods have gone", async (context) => {
    const { node, pod } = await fencedWithStuckPod();
    const { cluster, requests } = await proxied(context, plane);
    const done = unfence(cluster, node.name, { timeoutMs: 3_600_000 });
    await until("a second look", () => requests.length > 2);
    expect(await node.taints()).toHaveLength(1);
    await plane.kubelet.finish(pod);
    await done;
    expect(await node.taints()).toEqual([]);
  });

  test("but for a bounded time", async () => {
    const { node } = await fencedWithStuckPod();
    await unfence(plane.cluster, node.name, { timeoutMs: 100 });
    expect(await node.taints()).toEqual([]);
  });

  test("also when its pods cannot be listed", async (context) => {
    const { node } = await fencedWithStuckPod();
    const { cluster } = await proxied(context, plane, ({ url }) => url.includes("/pods") && 403);
    await unfence(cluster, node.name, { timeoutMs: 100 });
    expect(await node.taints()).toEqual([]);
  });

  test.for([
    ["before ours", undefined],
    ["in place of ours", FENCED],
  ])("a taint that somebody added %s stays", async ([, mark]) => {
    const node = await lostNode({ mark, taints: [TAINT] });
    await fence(plane.cluster, node.name, { cloud: cloudSaying("stopped") });
    expect((await unfence(plane.cluster, node.name)).message).toContain("not ours");
    expect([await node.taints(), await node.mark(MARK)]).toEqual([[TAINT], null]);
  });
});
