import { removeNodes } from "@nodegroups/kubernetes";
import { expect, onTestFinished, test, vi } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { kinds } from "../../support/kinds.js";
import { proxied } from "../drain/site.js";
import { estate } from "./estate.js";

export function removals(plane: ControlPlane) {
  test.each(kinds.filter(({ http }) => http))("removes the node named: $name", async (kind) => {
    const { nodes, remove, left, pods, events } = await estate(plane, { kind });
    await plane.kubelet.addPod("app", { node: nodes[1] });
    expect(await remove([nodes[1]])).toEqual({ nodes: [{ name: nodes[1], outcome: "removed" }] });
    expect([left(), await pods()]).toEqual([[nodes[0], nodes[2]], 0]);
    expect(await events(nodes[1])).toEqual(["RemovalAccepted", "RemovalStarted"]);
  });

  test("keeps what does not drain, and lifts only its own cordon", async () => {
    const { nodes, remove, left, cordoned, marked, setCordon, events } = await estate(plane);
    const [free, blocked, theirs] = nodes;
    for (const node of [blocked, theirs]) await plane.kubelet.addPod(node, { node, owner: null });
    await setCordon(theirs, true);
    const progress: any[] = [];
    const onProgress = (event) => progress.push(event);
    expect((await remove(nodes, { ignoreMinSize: true, onProgress })).nodes).toEqual([
      { name: free, outcome: "removed" },
      { name: blocked, outcome: "kept", message: expect.stringContaining("--force") },
      { name: theirs, outcome: "kept", message: expect.any(String) },
    ]);
    expect(progress.slice(0, 2)).toEqual(
      [free, blocked].map((node) => ({ type: "cordoned", node })),
    );
    expect(left()).toEqual([blocked, theirs]);
    expect([await cordoned(), await marked()]).toEqual([[free, theirs], [free]]);
    expect(await events(blocked)).toEqual(["RemovalFailed", "RemovalStarted"]);
  });

  test("refuses a batch that goes below the minimum, untouched", async () => {
    const { nodes, remove, left, pods, events } = await estate(plane);
    await plane.kubelet.addPod("app", { node: nodes[0] });
    await expect(remove(nodes)).rejects.toMatchObject({ code: "out-of-bounds" });
    expect([left(), await pods(), await events(nodes[0])]).toEqual([nodes, 1, []]);
  });

  test("refuses bad input, untouched", async () => {
    const { nodes, remove, cordoned } = await estate(plane);
    await plane.kubelet.addNode("stranger");
    for (const [names, options, code] of [
      [[nodes[0], "absent"], {}, "not-found"],
      [[nodes[0], "stranger"], {}, "not-a-member"],
      [[nodes[0]], { dryrun: true }, "invalid-argument"],
      [[nodes[0]], { concurrency: 0 }, "invalid-argument"],
      [nodes[0], {}, "invalid-argument"],
    ]) {
      await expect(remove(names, options)).rejects.toMatchObject({ code });
    }
    expect(await cordoned()).toEqual([]);
  });

  test("finds a node that joined after the last refresh", async () => {
    const { group, provider, remove, left, nodes } = await estate(plane);
    await provider.refresh();
    group.resize(4);
    const { nodeName, providerID } = group.vms()[3]!;
    await plane.kubelet.addNode(nodeName, { providerID });
    await remove([nodeName]);
    expect(left()).toEqual(nodes);
  });

  test.each([
    ["the call", {}, { dryRun: true }],
    ["the provider", { dryRun: true }, {}],
  ])("changes nothing if %s is a dry run", async (_, provider, options) => {
    const { nodes, remove, left, pods, cordoned, events } = await estate(plane, provider);
    await plane.kubelet.addPod("app", { node: nodes[0] });
    expect(await remove([nodes[0]], options)).toEqual({
      dryRun: true,
      nodes: [{ name: nodes[0], outcome: "removed" }],
    });
    expect([left(), await pods()]).toEqual([nodes, 1]);
    expect([await cordoned(), await events(nodes[0])]).toEqual([[], []]);
  });

  test("calls a user's own group once, after the drain, and never in a dry run", async () => {
    const { nodes, vms, provider, pods } = await estate(plane);
    await plane.kubelet.addPod("app", { node: nodes[0] });
    await provider.refresh();
    const calls: any[] = [];
    const group = {
      id: "web",
      name: "web",
      deleteNodes: async (ids) => calls.push(ids, await pods()),
    };
    const own: any = { resolve: (node) => ({ ...provider.resolve(node), group }) };
    await removeNodes(plane.cluster, own, [nodes[0]], { dryRun: true });
    await removeNodes(plane.cluster, own, [nodes[0]]);
    expect(calls).toEqual([[vms[0].providerID], 0]);
  });

  test("asks no dry run of a wrapper that may drop it, and still minds its minimum", async () => {
    const { nodes, provider, left, cordoned } = await estate(plane);
    await provider.refresh();
    const real = provider.nodeGroups()[0]!;
    const group = { ...real, deleteNodes: (ids) => real.deleteNodes(ids) };
    const own: any = { ...provider, resolve: (node) => ({ ...provider.resolve(node), group }) };
    await removeNodes(plane.cluster, own, [nodes[0]], { dryRun: true });
    await expect(removeNodes(plane.cluster, own, nodes)).rejects.toMatchObject({
      code: "out-of-bounds",
    });
    expect([left(), await cordoned()]).toEqual([nodes, []]);
  });

  test("gives a write event for a caller's dry run, and none for its own check", async () => {
    const writes: boolean[] = [];
    const onEvent = (event) => event.type === "write" && writes.push(event.dryRun);
    const { nodes, remove } = await estate(plane, { onEvent });
    await plane.kubelet.addPod("bare", { node: nodes[0], owner: null });
    await remove([nodes[0]]);
    await remove([nodes[0]], { dryRun: true });
    expect(writes).toEqual([]);
    await remove([nodes[1]], { dryRun: true });
    await remove([nodes[1]]);
    expect(writes).toEqual([true, false]);
  });

  test("needs no right to write Events", async (context) => {
    const { nodes, provider } = await estate(plane);
    const { cluster, matching } = await proxied(
      plane,
      context,
      ({ url, reply }) => url.includes("/events") && reply(403, {}),
    );
    expect((await removeNodes(cluster, provider, [nodes[0]])).nodes[0]!.outcome).toBe("removed");
    expect(matching("/events")).toHaveLength(1);
  });

  test("keeps a node that a person uncordoned and cordoned again, and leaves it so", async () => {
    const { nodes, remove, left, slowPod, setCordon, cordoned, marked } = await estate(plane);
    const slow = await slowPod(nodes[0]);
    const removal = remove([nodes[0]]);
    await slow.evicted();
    await setCordon(nodes[0], false);
    await setCordon(nodes[0], true);
    await slow.finish();
    expect((await removal).nodes[0].message).toContain("Somebody uncordoned");
    expect([left(), await cordoned(), await marked()]).toEqual([nodes, [nodes[0]], []]);
  });

  test("lifts its cordons and rejects when it is cancelled", async () => {
    const { nodes, remove, left, slowPod, cordoned, marked } = await estate(plane);
    const slow = await slowPod(nodes[0]);
    await plane.kubelet.addPod("next", { node: nodes[1] });
    const stop = new AbortController();
    const removal = remove(nodes.slice(0, 2), { signal: stop.signal });
    await slow.evicted();
    stop.abort("enough");
    await expect(removal).rejects.toBe("enough");
    expect([left(), await cordoned(), await marked()]).toEqual([nodes, [], []]);
  });

  test("leaves the cordon on a node whose delete got no reply", async () => {
    const { nodes, stage, remove, mark } = await estate(plane);
    stage.inject({ method: "write", effect: "reset" });
    expect((await remove([nodes[0]])).nodes[0].outcome).toBe("unknown");
    expect((await mark(nodes[0])).state).toBe("deleting");
  });

  test("renews its lease through a long drain, which another run then leaves alone", async () => {
    const { nodes, remove, slowPod, mark } = await estate(plane);
    const slow = await slowPod(nodes[0]);
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const removal = remove([nodes[0]]);
    await slow.evicted();
    const first = await mark(nodes[0]);
    vi.advanceTimersByTime(60_000);
    await until("the renewal", async () => (await mark(nodes[0])).expires > first.expires);
    await remove([]);
    await slow.finish();
    expect((await removal).nodes[0].outcome).toBe("removed");
  });

  test("gives way to a later run on the same node", async () => {
    const { nodes, group, remove, slowPod, mark, cordoned } = await estate(plane);
    const slow = await slowPod(nodes[0]);
    const first = remove([nodes[0]]);
    await slow.evicted();
    const { run } = await mark(nodes[0]);
    const second = remove([nodes[0]]);
    await until("the takeover", async () => (await mark(nodes[0])).run !== run);
    await slow.finish();
    expect((await first).nodes[0].message).toContain("Another run");
    expect((await second).nodes[0].outcome).toBe("removed");
    expect([group.writes.length, await cordoned()]).toEqual([1, [nodes[0]]]);
  });
}
