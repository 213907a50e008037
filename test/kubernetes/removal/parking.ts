import {
  compareNodes,
  configMapJournal,
  fence,
  fenceLostNodes,
  parkingNodes,
  removeNodes,
} from "@nodegroups/kubernetes";
import { drainAndRemove } from "@nodegroups/kubernetes/internal";
import { memoryJournal } from "@nodegroups/testing";
import { expect, onTestFinished, test } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { kinds } from "../../support/kinds.js";
import { estate } from "./estate.js";

const path = (name) => `/api/v1/nodes/${name}`;

export function parking(plane: ControlPlane) {
  async function parkingEstate({ journal = memoryJournal(), ...options }: any = {}) {
    const parking = { groups: { web: 1 }, nodes: parkingNodes(plane.cluster) };
    const world = await estate(plane, { ...options, provider: { journal, parking } });
    await world.provider.refresh();
    return {
      ...world,
      journal,
      web: world.provider.nodeGroups()[0]!,
      powers: () => world.group.vms().map(({ power }) => power),
    };
  }

  /** A Node, and the VM that it runs on. */
  async function joined(name = "a", options = {}) {
    const providerID = "memory://a";
    await plane.kubelet.addNode(name, { providerID, ...options });
    const isNode = ({ spec }) => spec.providerID === providerID;
    return { instance: { id: providerID, name: "a", state: "running" }, isNode } as any;
  }

  const mark = (key, fields) => ({ annotations: { [key]: JSON.stringify({ v: 1, ...fields }) } });

  test.for([
    [undefined, {}],
    [undefined, { spec: { unschedulable: true } }],
    ["is not Ready", { status: { conditions: [{ type: "Ready", status: "False" }] } }],
    ["is fenced", { taints: [{ key: "node.kubernetes.io/out-of-service", effect: "NoExecute" }] }],
    ["has a termination event", mark("nodegroups/termination", { events: [{ id: "1" }] })],
    [
      "is part of a replacement",
      mark("nodegroups/replacement", {
        ...{ state: "queued", run: "r", request: "q", group: "web" },
        expires: "2020-01-01T00:00:00Z",
      }),
    ],
  ] as const)("judges a Node: %s", async ([flaw, options]) => {
    const vm = await joined("a", options);
    expect(await parkingNodes(plane.cluster).whyUnfit(vm)).toBe(flaw && `its Node a ${flaw}`);
  });

  test("goes by the providerID, and not by the name", async () => {
    const nodes = parkingNodes(plane.cluster);
    await plane.kubelet.addNode("a", { providerID: "memory://stranger" });
    const vm = await joined("renamed");
    expect(await nodes.whyUnfit(vm)).toBeUndefined();
    await nodes.deleteNode(vm);
    await nodes.deleteNode(vm);
    expect(await nodes.whyUnfit(vm)).toBe("it has no Node");
    expect(await plane.api.get(path("a"))).toBeDefined();
  });

  test("keeps a Node that has registered anew since it was listed", async () => {
    const vm = await joined();
    const isNode = (node) => {
      node.metadata.uid = "00000000-0000-0000-0000-000000000000";
      return true;
    };
    await expect(parkingNodes(plane.cluster).deleteNode({ ...vm, isNode })).rejects.toMatchObject({
      code: "conflict",
    });
    expect(await plane.api.get(path("a"))).toBeDefined();
  });

  test("does not start a VM while a finalizer holds its Node", async () => {
    const { provider, web, nodes, remove, powers } = await parkingEstate();
    const setFinalizers = (finalizers) =>
      plane.api.patch(path(nodes[0]), { metadata: { finalizers } });
    await setFinalizers(["example.com/hold"]);
    await remove([nodes[0]]);
    const { problems } = await provider.refresh();
    await web.increaseSize(1);
    await setFinalizers(null);
    expect(problems[0]?.message).toMatch(/a finalizer still holds it/);
    expect(powers()).toEqual(["deallocated", "running", "running", "running"]);
  });

  test("parks what there is room for, deletes its Node once it is off, and starts it", async () => {
    const world = await parkingEstate({ behaviour: { operationMs: 600 } });
    const { web, nodes, remove, powers } = world;
    const batch = nodes.slice(0, 2);
    const results = [
      { name: nodes[0], outcome: "removed", parked: true },
      { name: nodes[1], outcome: "removed" },
    ];
    expect(await remove(batch, { dryRun: true })).toEqual({ dryRun: true, nodes: results });
    expect(world.group.writes).toEqual([]);

    const progress: any[] = [];
    const first = await remove([nodes[0]], { onProgress: (event) => progress.push(event) });
    expect(await plane.api.get(path(nodes[0]))).toBeDefined();
    expect([...first.nodes, ...(await remove([nodes[1]])).nodes]).toEqual(results);
    expect(progress.at(-1)).toEqual({ type: "parked", node: nodes[0] });
    await web.settled();
    expect(await plane.api.get(path(nodes[0]))).toBeUndefined();
    expect([powers(), web.targetSize()]).toEqual([["deallocated", "running"], 1]);

    await web.increaseSize(1);
    await web.settled();
    expect([powers(), world.left()]).toEqual([
      ["running", "running"],
      [nodes[0], nodes[2]],
    ]);
  });

  test("deletes a VM whose Node is not Ready, or with park: false, even a parked one", async () => {
    const { web, nodes, remove, left } = await parkingEstate();
    await plane.kubelet.setReady(nodes[0], "False");
    await remove([nodes[0]]);
    await remove([nodes[1]], { park: false });
    expect(left()).toEqual([nodes[2]]);

    const last = (options = {}) => remove([nodes[2]], { ignoreMinSize: true, ...options });
    await last();
    await web.settled();
    const removed = { name: nodes[2], outcome: "removed" };
    expect((await last()).nodes).toEqual([{ ...removed, parked: true }]);
    expect((await last({ park: false, dryRun: true })).nodes).toEqual([removed]);
    expect(left()).toEqual([nodes[2]]);
    expect((await last({ park: false })).nodes).toEqual([removed]);
    expect(left()).toEqual([]);
  });

  test.for([
    ["succeed", { outcome: "parked", parked: true }],
    ["fail", { outcome: "deleted", leftBehind: [expect.stringMatching(/disks/)] }],
  ] as const)("follows a deallocate to its end, should it %s", async ([deallocates, result]) => {
    const { provider, vms, nodes } = await parkingEstate({
      kind: kinds.find(({ name }) => name === "standalone"),
      behaviour: { operationMs: 200, deallocates },
    });
    const dataDisks = [{ lun: 0, deleteOption: "Detach", managedDisk: { id: "/disks/data" } }];
    vms[0].set({ body: { properties: { storageProfile: { dataDisks } } } });
    const wait = (pending) =>
      until("its end", async () => (await provider.refresh()) && !(await pending()));
    const { removals } = await drainAndRemove(plane.cluster, provider, [nodes[0]], {}, { wait });
    const { node, providerID, group, ...end } = removals.get(nodes[0])!;
    expect(end).toEqual(result);
    expect(vms[0].state).toBe(deallocates === "fail" ? "gone" : "ready");
  });

  test("keeps a parked VM that another writer starts before its delete", async () => {
    const { web, vms, nodes, remove, newProvider, left } = await parkingEstate();
    await remove([nodes[0]]);
    await web.settled();
    const other = newProvider();
    await other.refresh();
    await web.increaseSize(1);
    const result = await removeNodes(plane.cluster, other, [vms[0].providerID], { park: false });
    expect(result.nodes).toMatchObject([{ outcome: "kept", message: "It is in service again." }]);
    expect(left()).toEqual(nodes);
  });

  test("is left alone by fencing and the comparison, which need only the journal", async () => {
    const place = { namespace: "default", name: "parked" };
    const journal = configMapJournal(plane.cluster, place);
    const { vms, nodes, remove, newProvider } = await parkingEstate({ journal });
    await remove([nodes[0]]);
    vms[1].set({ power: "deallocated" });
    for (const name of nodes.slice(0, 2)) await plane.kubelet.setReady(name, "Unknown");

    const cloud = newProvider({ nodes: undefined, parking: undefined });
    expect(await fence(plane.cluster, nodes[0], { cloud, powerOff: true })).toMatchObject({
      outcome: "refused",
      reason: "parked",
    });
    const decisions = {};
    const stopping = new AbortController();
    const running = fenceLostNodes(plane.cluster, {
      ...{ cloud, graceMs: 0, minHealthy: 0, signal: stopping.signal },
      onEvent: ({ node, type, reason }) =>
        Object.assign(decisions, { [node!]: `${type} ${reason}` }),
    });
    onTestFinished(() => {
      stopping.abort();
      return running;
    });
    await until("both decisions", () => Object.keys(decisions).length === 2);
    expect(decisions).toEqual({ [nodes[0]]: "skipped parked", [nodes[1]]: "fenced stopped" });

    const compared = () =>
      compareNodes(plane.cluster, newProvider({ parking: undefined }), { joinTimeMs: 0 });
    const nothing = { vmsWithoutNode: [], nodesWithoutVm: [], mismatched: [] };
    expect(await compared()).toEqual(nothing);
    await plane.api.delete(path(nodes[0]));
    expect(await compared()).toEqual(nothing);
  });

  test("does not keep a lost node from being fenced while the journal fails", async () => {
    const journal = { ...memoryJournal(), list: () => Promise.reject(new Error("down")) };
    const { provider, vms, nodes } = await parkingEstate({ journal });
    vms[0].set({ power: "deallocated" });
    await plane.kubelet.setReady(nodes[0], "Unknown");
    expect((await fence(plane.cluster, nodes[0], { cloud: provider })).outcome).toBe("fenced");
  });
}
