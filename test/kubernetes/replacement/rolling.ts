import { parkingNodes, replaceNodes } from "@nodegroups/kubernetes";
import { expect, test } from "vitest";
import { KINDS } from "../../grpc/support/clouds.js";
import { until } from "../../support/control-plane.js";
import { deploy, watch } from "./workload.js";
import { MARK, PROTECTION, type World } from "./world.js";

export function rolling({ plane, estate }: World) {
  test.for(KINDS)("rolls a %s within a disruption budget", async (kind, context) => {
    const at = await estate(context, { kind, min: 2, max: 3, behaviour: { operationMs: 150 } });
    const pods = await deploy(plane, at.name, 3);
    const nodes = await watch(
      plane,
      `/api/v1/nodes?labelSelector=group=${at.name}`,
      ({ spec }) => !spec.unschedulable,
    );
    const result = await at.replace();
    await pods.recovered();
    for (const each of [pods, nodes]) each.stop();

    expect(result).toMatchObject(at.old.map((name) => ({ name, outcome: "replaced" })));
    expect(at.left()).toEqual(result.map(({ by }) => by));
    expect([pods.fewest(), nodes.fewest(), at.group.size]).toEqual([2, 2, 2]);
    expect(at.group.writes.map(({ to }) => to)).toEqual([3, 2, 3, 2]);
    expect(await at.leftovers()).toEqual([]);
    const provider = at.connect();
    await provider.refresh();
    expect(await provider.nodeGroups()[0]!.outdated()).toEqual([]);
  });

  test("sends the canary alone, and then surges as far as the maximum allows", async (context) => {
    const { group, replace, old, left } = await estate(context, { size: 5, max: 7 });
    await replace(old.slice(0, 4), { surge: 3 });
    const sizes = group.writes.filter(({ type }) => type === "resize").map(({ to }) => to);
    expect([sizes, left()[0], group.size]).toEqual([[6, 7, 6], old[4], 5]);
  });

  test("forecasts in a dry run, and changes nothing", async (context) => {
    const { group, old, connect, leftovers } = await estate(context, { size: 3 });
    await plane.kubelet.addPod(`bare-${old[1]}`, { node: old[1], owner: null });
    expect(await replaceNodes(plane.cluster, connect(), old, { dryRun: true })).toMatchObject({
      dryRun: true,
      nodes: [
        { outcome: "replaced" },
        { outcome: "kept", message: expect.stringContaining("--force") },
        { outcome: "untouched" },
      ],
    });
    expect([group.writes, await leftovers()]).toEqual([[], []]);
  });

  test("protects the new node, and counts a node that another removes as done", async (context) => {
    const { group, old, replace, left, node, slowPod, leftovers } = await estate(context);
    const slow = await slowPod(old[0]);
    const replacing = replace();
    await slow.evicted();
    const [added, queued] = [await node(left()[2]), await node(old[1])];
    expect(added.metadata.annotations[PROTECTION]).toBe("true");
    expect(queued.spec).toMatchObject({ taints: [{ key: MARK, effect: "PreferNoSchedule" }] });
    expect(queued.spec.unschedulable).toBeUndefined();
    for (const vm of group.vms().slice(0, 2)) vm.evict();
    await slow.finish();
    expect(await replacing).toMatchObject([
      { outcome: "replaced", by: added.metadata.name },
      { outcome: "replaced", message: expect.stringContaining("no node was added") },
    ]);
    expect([left(), await leftovers()]).toEqual([[added.metadata.name], []]);
  });

  test("leaves a new node's own protection and the old nodes' taints", async (context) => {
    const { old, replace, joining, leftovers } = await estate(context, { size: 1 });
    const taints = [{ key: "gpu", effect: "NoSchedule" }];
    await plane.api.patch(`/api/v1/nodes/${old[0]}`, { spec: { taints } });
    joining.as = { annotations: { [PROTECTION]: "true" }, taints };
    expect(await replace()).toMatchObject([{ outcome: "replaced" }]);
    expect(await leftovers()).toEqual([PROTECTION, "gpu"]);
  });

  test("rolls through reads that lag, on a cloud whose writes cancel each other", async (context) => {
    const behaviour = { lagMs: 150, operationMs: 200, preempts: "dropped" };
    const { group, replace, left, leftovers } = await estate(context, { behaviour });
    const result = await replace();
    expect([left(), group.size, await leftovers()]).toEqual([result.map(({ by }) => by), 2, []]);
  });

  test("keeps no extra VM when reads leave out the new one", async (context) => {
    const { group, old, driver, connect, left, leftovers } = await estate(context, {
      kind: "availability-set",
      min: 2,
    });
    const real = driver();
    // The reads that follow the check of the new node are those that decide whether one can go.
    let hidden = 0;
    const differences = (...args) => {
      hidden = 2;
      return real.differences(...args);
    };
    const read = async (...args) => {
      const reading = await real.read(...args);
      if (hidden-- <= 0) return reading;
      const members = reading.members.filter(({ name }) => old.includes(name));
      return { ...reading, members, group: { ...reading.group, size: members.length } };
    };
    const provider = connect({ clouds: [{ ...real, read, differences }] });
    const { refresh } = provider;
    const always = { ...provider, refresh: (how) => refresh({ ...how, full: true }) };
    const { nodes } = await replaceNodes(plane.cluster, always, [old[0]]);
    expect([left(), await leftovers()]).toEqual([[old[1], nodes[0]!.by], []]);
    expect(group.writes).toHaveLength(2);
  });

  test("takes none of the spare VMs of a set that overprovisions", async (context) => {
    const { group, old, replace, left, leftovers, node } = await estate(context, {
      kind: "vmss-uniform",
      body: { properties: { overprovision: true } },
      behaviour: { operationMs: Number.POSITIVE_INFINITY },
    });
    const replacing = replace([old[0]]);
    await until("the increase", () => group.size === 3);
    const spare = group.vms()[2];
    spare.set({ state: "ready", power: "running" });
    await until("the spare's mark", async () => {
      return (await node(spare.nodeName))?.metadata.annotations?.[MARK];
    });
    const stays = group.addVm();
    spare.evict({ keepSize: true });
    group.behave({ operationMs: 0 });
    group.finish();
    expect(await replacing).toMatchObject([{ outcome: "replaced", by: stays.nodeName }]);
    expect([left(), group.size, await leftovers()]).toEqual([[old[1], stays.nodeName], 2, []]);
  });

  test("takes over the cordoned Node of a reused name, once its new kubelet is up", async (context) => {
    const { group, old, replace, left, leftovers, joining, node } = await estate(context, {
      kind: "vmss-uniform",
      behaviour: { reuseIds: true },
    });
    joining.nodesLinger = true;
    const conditions = [
      { type: "Ready", status: "True", lastHeartbeatTime: "2020-01-01T00:00:00Z" },
    ];
    await plane.api.patch(`/api/v1/nodes/${old[0]}/status`, { status: { conditions } });
    const replacing = replace(old, { joinTimeMs: 30_000 });
    await until("the name to be reused", async () => {
      return (await node(old[0])).metadata.annotations?.[PROTECTION];
    });
    expect([group.size, (await node(old[0])).spec.unschedulable]).toEqual([3, true]);
    await plane.kubelet.setReady(old[0], "True");
    const result = await replacing;
    expect(result).toMatchObject([{ outcome: "replaced" }, { outcome: "replaced", by: old[0] }]);
    expect([left().sort(), await leftovers()]).toEqual([result.map(({ by }) => by).sort(), []]);
  });

  test("takes a parked VM as the new node, and parks none", async (context) => {
    const parking = { nodes: parkingNodes(plane.cluster) };
    const { group, old, connect, left } = await estate(context, { parking });
    group.resize(3);
    const spare = group.vms()[2];
    const provider = connect();
    await until("its Node", () => plane.api.get(`/api/v1/nodes/${spare.nodeName}`));
    await provider.refresh();
    const handle = provider.nodeGroups()[0]!;
    await handle.deleteNodes([spare.providerID]);
    await until("the VM to be parked", async () => {
      await provider.refresh();
      return !(await plane.api.get(`/api/v1/nodes/${spare.nodeName}`));
    });
    const { nodes } = await replaceNodes(plane.cluster, provider, old);
    expect(nodes).toMatchObject([{ by: spare.nodeName }, { outcome: "replaced" }]);
    expect([left(), handle.parked()]).toEqual([nodes.map(({ by }) => by), []]);
  });

  test("fences a lost node whose VM is off, in place of its drain", async (context) => {
    const { group, old, replace, slowPod, node, joining } = await estate(context);
    joining.nodesLinger = true;
    await slowPod(old[0]);
    group.vms()[0].set({ power: "deallocated" });
    await plane.kubelet.setReady(old[0], "Unknown");
    expect(await replace([old[0]])).toMatchObject([{ outcome: "replaced" }]);
    expect((await node(old[0])).spec.taints).toMatchObject([
      { key: "node.kubernetes.io/out-of-service" },
    ]);
  });
}
