import { replaceNodes } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import { until } from "../../support/control-plane.js";
import { PROTECTION, type World } from "./world.js";

const ZONE = "topology.kubernetes.io/zone";

export function guards({ plane, estate }: World) {
  /** The first node was kept for this reason, and the group is as it was. */
  async function expectUndone(at, result, reason: RegExp) {
    expect(result).toMatchObject([
      { outcome: "kept", message: expect.stringMatching(reason) },
      { outcome: "untouched" },
    ]);
    expect([at.left(), at.group.size, await at.leftovers()]).toEqual([at.old, 2, []]);
  }

  test.for([
    ["out-of-bounds", { max: 2 }, [], {}],
    ["conflict", { behaviour: { upgrading: true } }, [], {}],
    ["not-found", {}, ["absent"], {}],
    ["invalid-argument", {}, [], { surge: 0 }],
  ] as const)(
    "throws %s before it touches anything",
    async ([code, how, more, options], context) => {
      const { group, old, replace, leftovers } = await estate(context, how);
      await expect(replace([...old, ...more], options)).rejects.toMatchObject({ code });
      expect([group.writes, await leftovers()]).toEqual([[], []]);
    },
  );

  test("passes the maximum only when told to", async (context) => {
    const { group, old, replace } = await estate(context, { size: 1, max: 1 });
    expect(await replace(old, { ignoreMaxSize: true })).toMatchObject([{ outcome: "replaced" }]);
    expect(group.size).toBe(1);
  });

  test.for([
    [/has not joined/, undefined],
    [/is not Ready/, { status: { conditions: [{ type: "Ready", status: "False" }] } }],
    [/has the taint cni/, { taints: [{ key: "cni", effect: "NoSchedule" }] }],
  ] as const)("removes a canary that %s", async ([reason, as], context) => {
    const at = await estate(context);
    at.joining.as = as;
    await expectUndone(at, await at.replace(at.old, { joinTimeMs: 700 }), reason);
  });

  test("removes a canary that is outdated itself", async (context) => {
    const at = await estate(context);
    at.joining.as = undefined;
    const replacing = at.replace();
    await until("the new VM", () => at.left().length === 3);
    at.group.changeModel({ image: "3.0.0" });
    at.joining.as = {};
    await expectUndone(at, await replacing, /outdated too.*was removed/);
  });

  test.for([
    ["leaves a failed VM", { launchFailure: { leavesFailed: true } }],
    ["leaves no VM", { launchFailure: {} }],
    ["is refused", { quota: 2 }],
  ] as const)("cleans up after a launch that %s", async ([, behaviour], context) => {
    const at = await estate(context, { behaviour });
    await expectUndone(at, await at.replace(), /did not deliver|No node was added/);
  });

  test("never forces a drain that a budget blocks", async (context) => {
    const at = await estate(context);
    const labels = { app: at.name };
    const pod = await plane.kubelet.addPod(at.name, { node: at.old[0], labels });
    await plane.api.post("/apis/policy/v1/namespaces/default/poddisruptionbudgets", {
      metadata: { name: at.name },
      spec: { selector: { matchLabels: labels }, minAvailable: 1 },
    });
    await expectUndone(at, await at.replace(at.old, { timeoutMs: 800 }), /did not drain/);
    expect(plane.kubelet.terminating.has(pod.metadata.uid)).toBe(false);
  });

  test("does not fence a lost node whose VM still runs", async (context) => {
    const at = await estate(context);
    await at.slowPod(at.old[0]);
    await plane.kubelet.setReady(at.old[0], "Unknown");
    await expectUndone(at, await at.replace(at.old, { unreachableTimeoutMs: 100 }), /--power-off/);
  });

  test("keeps the old node if the new one fails during the drain", async (context) => {
    const at = await estate(context);
    const slow = await at.slowPod(at.old[0]);
    const replacing = at.replace();
    await slow.evicted();
    await plane.kubelet.setReady(at.left()[2], "False");
    await slow.finish();
    await expectUndone(at, await replacing, /did not stay Ready/);
  });

  test("keeps the old node if the new VM has gone, though its Node is Ready", async (context) => {
    const at = await estate(context);
    at.joining.nodesLinger = true;
    const slow = await at.slowPod(at.old[0]);
    const replacing = at.replace();
    await slow.evicted();
    at.group.vms()[2].evict();
    await slow.finish();
    await expectUndone(at, await replacing, /did not stay Ready/);
  });

  test("keeps a node whose zonal volume would have no node left", async (context) => {
    const at = await estate(context);
    for (const [zone, name] of at.old.entries()) {
      await plane.api.patch(`/api/v1/nodes/${name}`, {
        metadata: { labels: { [ZONE]: `${zone}` } },
      });
    }
    at.joining.as = { labels: { [ZONE]: "1" } };
    const [metadata, storage] = [{ name: at.name }, { storage: "1Gi" }];
    const accessModes = ["ReadWriteOnce"];
    const matchExpressions = [{ key: ZONE, operator: "In", values: ["0"] }];
    const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions }] } };
    await plane.api.post("/api/v1/persistentvolumes", {
      metadata,
      spec: { accessModes, capacity: storage, hostPath: { path: "/data" }, nodeAffinity },
    });
    await plane.api.post("/api/v1/namespaces/default/persistentvolumeclaims", {
      metadata,
      spec: { accessModes, volumeName: at.name, resources: { requests: storage } },
    });
    const volumes = [{ name: "data", persistentVolumeClaim: { claimName: at.name } }];
    await plane.kubelet.addPod(at.name, { node: at.old[0], spec: { volumes } });
    await expectUndone(at, await at.replace(), /has a volume in zone 0/);
  });

  test("undoes its work and rejects when it is cancelled", async (context) => {
    const at = await estate(context);
    const [slow, stopping] = [await at.slowPod(at.old[0]), new AbortController()];
    const replacing = at.replace(at.old, { signal: stopping.signal });
    await slow.evicted();
    stopping.abort();
    await expect(replacing).rejects.toBe(stopping.signal.reason);
    expect([at.left(), await at.leftovers()]).toEqual([at.old, []]);
  });

  test("passes over a protected node, and adds none for it", async (context) => {
    const { old, replace, group } = await estate(context);
    const annotations = { [PROTECTION]: "true" };
    await plane.api.patch(`/api/v1/nodes/${old[0]}`, { metadata: { annotations } });
    expect(await replace()).toMatchObject([{ outcome: "kept" }, { outcome: "replaced" }]);
    expect(group.writes).toHaveLength(2);
  });

  test("waits with the new node while another has stopped being Ready", async (context) => {
    const { old, replace, left, joining, leftovers } = await estate(context);
    joining.as = undefined;
    const replacing = replace([old[0]]);
    await until("the new VM", () => left().length === 3);
    await plane.kubelet.setReady(old[1], "False");
    joining.as = {};
    const message = expect.stringMatching(/cannot spare.*same command again/);
    expect(await replacing).toMatchObject([{ outcome: "kept", message }]);
    expect(await leftovers()).not.toContain(PROTECTION);
    const [, ...staying] = left();
    await plane.kubelet.setReady(old[1], "True");
    expect(await replace([old[0]])).toMatchObject([{ outcome: "replaced", by: staying[1] }]);
    expect([left(), await leftovers()]).toEqual([staying, []]);
  });

  test("stops when a new node fails its soak", async (context) => {
    const { old, connect, left, leftovers } = await estate(context);
    const replacing = replaceNodes(plane.cluster, connect(), old, { soakMs: 2500 });
    await until("the first node to go", () => !left().includes(old[0]));
    await plane.kubelet.setReady(left()[1], "False");
    expect((await replacing).nodes).toMatchObject([
      { outcome: "replaced" },
      { outcome: "untouched", message: expect.stringContaining("did not stay Ready") },
    ]);
    expect(await leftovers()).toEqual([]);
  });

  test("stops when an evicted pod's successor does not become Ready", async (context) => {
    const { name, old, replace, slowPod, left } = await estate(context);
    const owner = { kind: "StatefulSet", name };
    await plane.kubelet.addPod(`${name}-0`, { node: old[0], owner });
    const slow = await slowPod(old[0]);
    const replacing = replace(old, { joinTimeMs: 2000 });
    await slow.evicted();
    await plane.kubelet.addPod(`${name}-1`, { node: left()[2], owner, phase: "Pending" });
    await slow.finish();
    expect(await replacing).toMatchObject([
      { outcome: "replaced" },
      { outcome: "untouched", message: expect.stringContaining(`default/${name}-1`) },
    ]);
  });
}
