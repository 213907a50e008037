import { scheduledEvents } from "@nodegroups/azure";
import { handleTerminations } from "@nodegroups/kubernetes";
import { simulateScheduledEvents } from "@nodegroups/testing";
import { describe, expect, test } from "vitest";
import { podPath, until, useControlPlane } from "../support/control-plane.js";
import { addNode, listen, proxied } from "./fixtures.js";

const MARK = "nodegroups/termination";
const MINUTE = 60_000;
const OURS = "nodegroups-termination";
const plane = useControlPlane({ controllers: [] });

async function setUp(context, nodeOptions?) {
  const node = await addNode(plane, nodeOptions);
  const service = await simulateScheduledEvents();
  context.onTestFinished(() => service.close());
  const notices = [];
  return {
    node,
    service,
    notices,
    schedule: (type, more = {}) => service.schedule({ type, resources: [node.name], ...more }),
    told: (type, step?) =>
      until(type, () => notices.find((each) => each.type === type && each.step === step)),
    /** Gives the handler the chance to do what it should not. */
    async polls() {
      const enough = service.calls.length + 5;
      await until("more polls", () => service.calls.length >= enough);
    },
    start({ cluster = plane.cluster, ...options } = {}) {
      const stopping = new AbortController();
      const running = handleTerminations(cluster, node.name, {
        source: scheduledEvents({ providerID: node.providerID, endpoint: service.endpoint }),
        signal: stopping.signal,
        pollIntervalMs: 50,
        onEvent: (notice) => notices.push(notice),
        ...options,
      });
      const stop = () => {
        stopping.abort();
        return running;
      };
      context.onTestFinished(stop);
      return stop;
    },
  };
}

const slow = (seconds) => ({ stopMs: Infinity, spec: { terminationGracePeriodSeconds: seconds } });
const CACHE = { spec: { volumes: [{ name: "a", emptyDir: {} }] } };
const metadataOf = async (pod) => (await plane.api.get(podPath(pod)))?.metadata;
const graceOf = (pod) =>
  until("an eviction", async () => (await metadataOf(pod)).deletionGracePeriodSeconds);
const isUntouched = async (pod) =>
  (await metadataOf(pod))?.deletionTimestamp === undefined &&
  !plane.kubelet.terminating.has(pod.metadata.uid);

/** With no controller to process it, a budget allows nothing. */
async function guardedPod(node) {
  const labels = { app: node.name };
  const pod = await node.addPod("guarded", { labels });
  const budgets = "/apis/policy/v1/namespaces/default/poddisruptionbudgets";
  const spec = { minAvailable: 1, selector: { matchLabels: labels } };
  await plane.api.post(budgets, { metadata: { name: node.name }, spec });
  return { pod, relent: () => plane.api.delete(`${budgets}/${node.name}`) };
}

describe.concurrent("acting on events", () => {
  test("a Preempt is acted on at once, and grace is cut to the time left", async (context) => {
    const { node, schedule, start } = await setUp(context);
    const [quick, long] = [await node.addPod("a", slow(10)), await node.addPod("b", slow(300))];
    start({ leadTimeMs: 0 });
    schedule("Preempt", { noticeMs: 2 * MINUTE });
    expect(await graceOf(quick)).toBe(10);
    expect(await graceOf(long)).toSatisfy((seconds) => seconds > 60 && seconds <= 120);
  });

  test("unowned and emptyDir pods go too, and DaemonSet pods stay", async (context) => {
    const { node, schedule, start, told } = await setUp(context);
    const template = {
      metadata: { labels: { a: "b" } },
      spec: { containers: [{ name: "a", image: "a" }] },
    };
    await plane.api.post("/apis/apps/v1/namespaces/default/daemonsets", {
      metadata: { name: "agent" },
      spec: { selector: { matchLabels: { a: "b" } }, template },
    });
    const agent = await node.addPod("agent", { owner: { kind: "DaemonSet", name: "agent" } });
    await node.addPod("bare", { owner: null });
    await node.addPod("cache", CACHE);
    schedule("Terminate");
    start();
    expect((await told("drained")).message).toContain("2 pods");
    expect(await isUntouched(agent)).toBe(true);
    expect(await node.event("Terminate")).toMatchObject({ type: "Warning" });
    await node.event("TerminationDrained");
    expect((await plane.kubectl("describe", "node", node.name)).stdout).toContain(
      "TerminationDrained",
    );
  });

  test("a Reboot spares unowned and emptyDir pods, until the VM is going for good", async (context) => {
    const { node, service, schedule, start, told, polls } = await setUp(context);
    const spared = [await node.addPod("bare", { owner: null }), await node.addPod("cache", CACHE)];
    await node.addPod("web");
    const id = schedule("Reboot");
    start({ approve: true, taint: "NoExecute" });
    expect((await told("drained")).message).toMatch(/of 1 pod .* Left 2 pods running/);
    await told("approved");
    await polls();
    expect([service.approved, (await node.taints())[0].effect]).toEqual([[id], "NoSchedule"]);
    for (const pod of spared) expect(await isUntouched(pod)).toBe(true);
    schedule("Preempt");
    for (const pod of spared) await until("the pod to go", async () => !(await metadataOf(pod)));
  });

  test.for([
    ["force", [false, true]],
    ["deleteEmptyDirData", [true, false]],
  ])("%s takes its pods for a Redeploy too", async ([option, untouched], context) => {
    const { node, schedule, start, told } = await setUp(context);
    const pods = [await node.addPod("bare", { owner: null }), await node.addPod("cache", CACHE)];
    schedule("Redeploy");
    start({ [option]: true });
    await told("drained");
    expect(await Promise.all(pods.map(isUntouched))).toEqual(untouched);
  });

  test("a pod that its controller puts back is evicted once", async (context) => {
    const { node, schedule, start, told, polls } = await setUp(context);
    let made = 0;
    const spec = { tolerations: [{ operator: "Exists" }] };
    const recreate = () => node.addPod(`agent-${made++}`, { spec });
    await recreate();
    const { cluster } = await proxied(context, plane, async ({ url }) => {
      if (url.endsWith("/eviction")) await recreate();
    });
    schedule("Reboot");
    start({ cluster });
    await told("drained");
    await polls();
    expect(made).toBe(2);
  });

  test("the cordon and the event's id are one patch, before any eviction", async (context) => {
    const { node, schedule, start, told } = await setUp(context);
    const { cluster, requests } = await proxied(context, plane);
    await node.addPod("a");
    schedule("Reboot", { id: "e-1" });
    start({ cluster, kubernetesEvents: false });
    await told("drained");
    const [patch, ...rest] = requests.filter(({ method }) => method !== "GET");
    expect(JSON.parse(patch.body)).toMatchObject({
      spec: { unschedulable: true },
      metadata: {
        annotations: { [MARK]: '{"v":1,"events":[{"id":"e-1","type":"Reboot"}],"cordon":"ours"}' },
      },
    });
    expect(rest.map(({ url }) => url.split("/").at(-1))).toEqual(["eviction"]);
  });

  test("a Freeze, a far event and another VM's event cost the API server one read", async (context) => {
    const { service, schedule, start, polls, notices } = await setUp(context);
    const { cluster, requests } = await proxied(context, plane);
    start({ cluster, kubernetesEvents: false });
    await until("a read", () => requests.length);
    schedule("Freeze");
    schedule("Redeploy", { noticeMs: 20 * MINUTE });
    service.schedule({ type: "Preempt", resources: ["other"] });
    await polls();
    expect(notices.map(({ type, event }) => `${type} ${event.type}`)).toEqual([
      "scheduled Freeze",
      "scheduled Redeploy",
    ]);
    expect(requests.map(({ method }) => method)).toEqual(["GET"]);
  });

  test("the lead time is kept even while polls fail", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    schedule("Reboot", { noticeMs: 10 * MINUTE + 2000 });
    start({ leadTimeMs: 10 * MINUTE });
    await told("scheduled");
    service.fail({ status: 500 }, Infinity);
    await told("drained");
    expect(await node.cordoned()).toBe(true);
  });

  test.for([
    ["a type of its own", "Hibernate", {}],
    ["a type named like a property", "constructor", {}],
    ["an action in another letter case", "Freeze", { FREEZE: "cordon" }],
  ])("%s cordons and evicts nothing", async ([, type, actions], context) => {
    const { node, schedule, start, told, polls } = await setUp(context);
    const pod = await node.addPod("a");
    schedule(type, { noticeMs: MINUTE });
    start({ actions, taint: "NoExecute" });
    await told("cordoned");
    await polls();
    expect(await node.taints()).toEqual([{ key: MARK, value: type, effect: "NoSchedule" }]);
    expect(await isUntouched(pod)).toBe(true);
  });

  test("an event that has started leaves pods 1 s, never a forced deletion", async (context) => {
    const { node, schedule, start } = await setUp(context);
    const pod = await node.addPod("a", slow(300));
    schedule("Reboot", { started: true });
    start({ leadTimeMs: 0 });
    expect(await graceOf(pod)).toBe(1);
  });

  test("an event with no time is given a Preempt's 30 s", async (context) => {
    const { node, start } = await setUp(context);
    const pod = await node.addPod("a", slow(300));
    const event = { id: "a", type: "Terminate", started: false, resources: [node.name] };
    start({ source: { poll: async () => [event] } });
    expect(await graceOf(pod)).toSatisfy((seconds) => seconds > 1 && seconds <= 30);
  });

  test("a Preempt during a slower drain shortens the grace", async (context) => {
    const { node, schedule, start } = await setUp(context);
    const pod = await node.addPod("a", slow(600));
    schedule("Reboot");
    start();
    expect(await graceOf(pod)).toBe(600);
    schedule("Preempt");
    await until("a shorter grace", async () => (await graceOf(pod)) <= 30);
  });

  test("a SingleReplica node is cordoned, and its event is not approved", async (context) => {
    const annotations = {
      "machineconfiguration.openshift.io/controlPlaneTopology": "SingleReplica",
    };
    const { node, service, schedule, start, told, polls } = await setUp(context, { annotations });
    const pod = await node.addPod("a");
    schedule("Reboot");
    start({ approve: true });
    await told("drain-skipped");
    await polls();
    expect([await node.cordoned(), await isUntouched(pod)]).toEqual([true, true]);
    expect(service.approved).toEqual([]);
  });

  test("a dry run tells the whole story and writes nothing", async (context) => {
    const { node, service, schedule, start, told, notices } = await setUp(context);
    const { cluster, requests } = await proxied(context, plane);
    await node.addPod("a");
    const id = schedule("Preempt");
    start({ cluster, dryRun: true, approve: true, taint: "NoExecute" });
    await told("approved");
    service.finish(id);
    await told("released");
    expect(notices.map(({ type, dryRun }) => dryRun && type)).toEqual([
      "scheduled",
      "cordoned",
      "drained",
      "approved",
      "released",
    ]);
    expect(requests.filter(({ method }) => method !== "GET")).toEqual([]);
    expect(service.approved).toEqual([]);
  });
});

describe.concurrent("undoing", () => {
  test("a Reboot is undone across a restart, and only after a poll succeeds", async (context) => {
    const theirs = { key: "team", value: "a", effect: "NoSchedule" };
    const { node, service, schedule, start, told, polls } = await setUp(context, {
      taints: [theirs],
    });
    const id = schedule("Reboot");
    const stop = start({ taint: "NoSchedule" });
    await told("drained");
    service.start(id);
    await stop();
    service.finish(id);
    service.fail({ status: 500 }, Infinity);
    start();
    await told("failed", "poll");
    await polls();
    expect([await node.cordoned(), (await node.taints()).length]).toEqual([true, 2]);

    service.fail("reset", 0);
    expect((await told("released")).event).toEqual({ id, type: "Reboot" });
    expect([await node.cordoned(), await node.taints(), await node.mark(MARK)]).toEqual([
      false,
      [theirs],
      null,
    ]);
  });

  test("a restart resumes an unfinished drain", async (context) => {
    const { node, schedule, start, told } = await setUp(context);
    const { pod, relent } = await guardedPod(node);
    schedule("Redeploy");
    const stop = start();
    await told("cordoned");
    await stop();
    await relent();
    start();
    await told("drained");
    expect(await metadataOf(pod)).toBeUndefined();
  });

  test("overlapping events hold the cordon until the last has passed", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    const [first, second] = [schedule("Reboot"), schedule("Redeploy")];
    start();
    await told("drained");
    service.finish(second);
    await until("one event", async () => (await node.mark(MARK)).events.length === 1);
    expect(await node.cordoned()).toBe(true);
    // A postponed event has not passed.
    schedule("Reboot", { id: first, noticeMs: 600 * MINUTE });
    const third = schedule("Terminate");
    await until("two events", async () => (await node.mark(MARK)).events.length === 2);
    service.finish(third);
    await until("one event", async () => (await node.mark(MARK)).events.length === 1);
    service.finish(first);
    await told("released");
    expect(await node.cordoned()).toBe(false);
  });

  test("a cancelled event ends its drain", async (context) => {
    const { node, service, schedule, start, told, polls } = await setUp(context);
    const { pod, relent } = await guardedPod(node);
    const id = schedule("Reboot");
    start();
    await told("cordoned");
    service.finish(id);
    await told("released");
    await relent();
    await polls();
    await polls();
    expect(await isUntouched(pod)).toBe(true);
  });

  test("a node that a person had cordoned is drained, and stays cordoned", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    const pod = await node.addPod("a");
    await node.patch({ spec: { unschedulable: true } });
    const id = schedule("Reboot");
    start();
    await told("drained");
    service.finish(id);
    expect((await told("released")).message).toContain("not ours");
    expect([await node.cordoned(), await metadataOf(pod)]).toEqual([true, undefined]);
  });

  test("when that person's cordon goes before the event does, ours takes its place", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    await node.patch({ spec: { unschedulable: true } });
    const id = schedule("Reboot");
    start();
    await told("drained");
    await node.patch({ spec: { unschedulable: null } });
    await told("cordoned");
    service.finish(id);
    await told("released");
    expect(await node.cordoned()).toBe(false);
  });

  test("a pod that arrives between their cordon and ours is evicted too", async (context) => {
    const { node, schedule, start, told } = await setUp(context);
    await node.patch({ spec: { unschedulable: true } });
    schedule("Reboot");
    start();
    await told("drained");
    const pod = await node.addPod("late", slow(10));
    await node.patch({ spec: { unschedulable: null } });
    expect(await graceOf(pod)).toBe(10);
  });

  test("an uncordon and a person's own cordon are respected, even unseen", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    const id = schedule("Reboot");
    const stop = start();
    await told("drained");
    await stop();
    await plane.kubectl("uncordon", node.name);
    await plane.kubectl("cordon", node.name);
    service.finish(id);
    start();
    await told("released");
    expect([await node.cordoned(), await node.mark(MARK)]).toEqual([true, null]);
  });

  test("a person's uncordon stands until another event comes", async (context) => {
    const { node, schedule, start, told, polls } = await setUp(context);
    schedule("Reboot");
    start();
    await told("drained");
    await node.patch({ spec: { unschedulable: null } });
    await until("the mark", async () => (await node.mark(MARK)).cordon === "lifted");
    const pod = await node.addPod("a", slow(300));
    await polls();
    expect([await node.cordoned(), await isUntouched(pod)]).toEqual([false, true]);
    schedule("Preempt");
    await graceOf(pod);
    expect((await node.mark(MARK)).cordon).toBe("ours");
  });

  // Every later release must read these exactly as they are.
  test.for([
    ['{"v":1,"events":[{"id":"e-1","type":"Reboot"}],"cordon":"ours"}', false],
    ['{"v":1,"events":[{"id":"e-1","type":"Reboot"}],"cordon":"theirs"}', true],
    ['{"v":1,"events":[{"id":"e-1","type":"Reboot"}],"cordon":"lifted"}', true],
    ['{"v":1,"events":[{"id":"e-1","type":"Reboot","new":1}],"cordon":"ours","new":1}', false],
  ])("the stored mark %s leaves cordoned: %s", async ([mark, cordoned], context) => {
    const { node, start, told } = await setUp(context);
    const spec = {
      unschedulable: true,
      taints: [{ key: MARK, value: "Reboot", effect: "NoExecute" }],
    };
    await node.patch({ metadata: { annotations: { [MARK]: mark } }, spec }, OURS);
    start();
    await told("released");
    expect([await node.cordoned(), await node.taints()]).toEqual([cordoned, []]);
  });

  test.for(["{", '{"v":1,"events":7}', '{"v":2,"events":[{"id":"a"}],"cordon":"ours"}'])(
    "the unreadable mark %s lifts no cordon and stops no drain",
    async (mark, context) => {
      const { node, schedule, start, told, polls } = await setUp(context);
      const body = { metadata: { annotations: { [MARK]: mark } }, spec: { unschedulable: true } };
      const { metadata } = await node.patch(body, OURS);
      start();
      await polls();
      expect((await node.read()).metadata.resourceVersion).toBe(metadata.resourceVersion);
      schedule("Preempt");
      await told("drained");
    },
  );
});

describe.concurrent("approval", () => {
  test("it and a NoExecute taint wait until every pod has gone", async (context) => {
    const { node, service, schedule, start, told, polls } = await setUp(context);
    const pod = await node.addPod("a", slow(30));
    const id = schedule("Terminate");
    start({ approve: true, taint: "NoExecute" });
    await graceOf(pod);
    await polls();
    expect([service.approved, (await node.taints())[0].effect]).toEqual([[], "NoSchedule"]);
    await plane.kubelet.finish(pod);
    await told("approved");
    await until("the taint", async () => (await node.taints())[0].effect === "NoExecute");
    await polls();
    expect(service.approved).toEqual([id]);
  });

  test("it waits for the node's volumes to detach", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    const attachments = "/apis/storage.k8s.io/v1/volumeattachments";
    const spec = { attacher: "disk", nodeName: node.name, source: { persistentVolumeName: "pv" } };
    await plane.api.post(attachments, { metadata: { name: "pv" }, spec });
    const { cluster, requests } = await proxied(context, plane);
    schedule("Terminate");
    start({ cluster, approve: true });
    await until("two looks", () => requests.filter(({ url }) => url.endsWith("/pv")).length > 1);
    expect(service.approved).toEqual([]);
    await plane.api.delete(`${attachments}/pv`);
    await told("approved");
  });

  test.for([
    ["unless asked for", false, []],
    ["for an event that names another VM too", true, ["other"]],
  ])("there is none %s", async ([, approve, others], context) => {
    const { node, service, schedule, start, told, polls } = await setUp(context);
    schedule("Reboot", { resources: [node.name, ...others] });
    start({ approve });
    await told("drained");
    await polls();
    expect(service.calls).not.toContain("POST");
  });
});

describe.concurrent("faults", () => {
  test.for([
    ["mark", /PATCH/],
    ["drain", /GET \/api\/v1\/pods/],
  ])("a refused %s is told once and tried again", async ([step, call], context) => {
    const { node, schedule, start, told, polls, notices } = await setUp(context);
    let refusing = true;
    const { cluster } = await proxied(context, plane, ({ method, url }) =>
      refusing && call.test(`${method} ${url}`) ? 403 : undefined,
    );
    await node.addPod("a");
    schedule("Reboot");
    start({ cluster });
    await told("failed", step);
    await polls();
    refusing = false;
    await told("drained");
    expect(notices.filter(({ type }) => type === "failed")).toHaveLength(1);
  });

  test("a pod that cannot be evicted is named, holds up no other, and is tried again", async (context) => {
    const { node, service, schedule, start, told } = await setUp(context);
    let refusing = true;
    const { cluster } = await proxied(context, plane, ({ url }) =>
      refusing && url.endsWith("stuck/eviction") ? 403 : undefined,
    );
    await node.addPod("stuck");
    const other = await node.addPod("other");
    schedule("Reboot");
    start({ cluster, approve: true });
    expect((await told("drain-blocked")).message).toContain(`${node.name}-stuck`);
    expect([await metadataOf(other), service.approved]).toEqual([undefined, []]);
    refusing = false;
    await told("approved");
  });

  test("Events and a webhook that hang, and an onEvent that throws, delay nothing", async (context) => {
    const { node, schedule, start } = await setUp(context);
    const hang = () => new Promise(() => {});
    const { cluster } = await proxied(
      context,
      plane,
      ({ url }) => url.endsWith("/events") && hang(),
    );
    const hook = await listen(context, hang);
    const pod = await node.addPod("a", slow(10));
    schedule("Preempt");
    start({ cluster, webhook: { url: hook.url }, onEvent: () => Promise.reject(new Error("no")) });
    expect(await graceOf(pod)).toBe(10);
  });

  test("a logger that throws does not end the handler", async (context) => {
    const { service, schedule, start, told } = await setUp(context);
    const broken = () => {
      throw new Error("disk full");
    };
    service.fail({ status: 500 }, 1);
    const id = schedule("Reboot");
    start({ logger: { debug: broken, info: broken, warn: broken, error: broken } });
    await told("drained");
    service.finish(id);
    expect((await told("released")).event.id).toBe(id);
  });

  test("an unreachable endpoint points to hostNetwork", async (context) => {
    const { service, start, told } = await setUp(context);
    await service.close();
    start();
    expect((await told("failed", "poll")).message).toContain("hostNetwork");
  });

  test.for([
    [{ source: undefined }, "needs a source"],
    [{ signal: undefined }, "signal"],
    [{ dryrun: true }, "Did you mean dryRun"],
    [{ actions: { Reboot: "evict" } }, "actions"],
    [{ leadTimeMs: -1 }, "leadTimeMs"],
    [{ pollIntervalMs: 0 }, "pollIntervalMs"],
    [{ taint: true }, "taint"],
    [{ approve: true }, "cannot approve"],
  ])("%j is refused", async ([options, message]) => {
    const good = { source: { poll: async () => [] }, signal: AbortSignal.abort() };
    await expect(handleTerminations(plane.cluster, "a", { ...good, ...options })).rejects.toThrow(
      expect.objectContaining({
        code: "invalid-argument",
        message: expect.stringContaining(message),
      }),
    );
  });
});
