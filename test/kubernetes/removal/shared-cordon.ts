import { drain, handleTerminations } from "@nodegroups/kubernetes";
import { expect, onTestFinished, test } from "vitest";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { estate } from "./estate.js";

export function sharedCordon(plane: ControlPlane) {
  /** A handler that only cordons, for one event. */
  async function announce(node: string) {
    let events = [{ id: "e", type: "Freeze", started: false, resources: [node] }];
    const stopping = new AbortController();
    const running = handleTerminations(plane.cluster, node, {
      source: { poll: async () => events },
      actions: { Freeze: "cordon" },
      kubernetesEvents: false,
      pollIntervalMs: 50,
      signal: stopping.signal,
    });
    onTestFinished(() => {
      stopping.abort();
      return running;
    });
    const marked = async () =>
      (await plane.api.get(`/api/v1/nodes/${node}`)).metadata.annotations?.[
        "nodegroups/termination"
      ];
    await until("the handler's mark", marked);
    return async () => {
      events = [];
      await until("the release", async () => !(await marked()));
    };
  }

  test("a removed node stays cordoned when the handler's event passes", async () => {
    const { nodes, remove, cordoned } = await estate(plane);
    const pass = await announce(nodes[0]);
    expect((await remove([nodes[0]])).nodes[0].outcome).toBe("removed");
    await pass();
    expect(await cordoned()).toEqual([nodes[0]]);
  });

  test.each([
    ["handler", "handler"],
    ["handler", "removal"],
    ["removal", "handler"],
    ["removal", "removal"],
  ])("the %s cordons first and the %s ends first: the last one uncordons", async (first, ends) => {
    const { nodes, remove, cordoned, slowPod } = await estate(plane);
    const slow = await slowPod(nodes[0]);
    const early = first === "handler" && (await announce(nodes[0]));
    const stop = new AbortController();
    const removal = remove([nodes[0]], { signal: stop.signal }).catch(() => {});
    await slow.evicted();
    const pass = early || (await announce(nodes[0]));
    const cancel = () => {
      stop.abort();
      return removal;
    };
    await (ends === "handler" ? pass() : cancel());
    expect(await cordoned()).toEqual([nodes[0]]);
    await (ends === "handler" ? cancel() : pass());
    expect(await cordoned()).toEqual([]);
  });

  test("a drain's cordon outlasts the event too", async () => {
    const { nodes, cordoned } = await estate(plane);
    const pass = await announce(nodes[0]);
    expect(await drain(plane.cluster, nodes[0])).toMatchObject({ cordoned: true });
    await pass();
    expect(await cordoned()).toEqual([nodes[0]]);
  });
}
