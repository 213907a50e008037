import { uncordon } from "@nodegroups/kubernetes";
import { test } from "vitest";
import { type ControlPlane, podPath, until } from "../../support/control-plane.js";
import { newSite, proxied, results, WEB } from "./site.js";

const HELD = { stopMs: Infinity };

export function evictions(plane: ControlPlane) {
  test("says whether it placed the cordon, and uncordon lifts it", async ({ expect }) => {
    const site = await newSite(plane);
    await site.pod("app");
    expect(await site.drain()).toEqual({
      outcome: "drained",
      cordoned: true,
      pods: [{ namespace: site.node, name: "app", result: "evicted" }],
    });
    expect(await site.drain()).toEqual({ outcome: "drained", cordoned: false, pods: [] });
    expect(site.events.filter(({ type }) => type === "cordoned")).toHaveLength(1);
    for (const dryRun of ["client", "server"] as const) {
      expect(await uncordon(plane.cluster, site.node, { dryRun })).toEqual({ changed: true });
    }
    expect(await site.cordoned()).toBe(true);
    expect(await uncordon(plane.cluster, site.node)).toEqual({ changed: true });
    expect(await uncordon(plane.cluster, site.node)).toEqual({ changed: false });
    expect(await site.cordoned()).toBe(false);
  });

  test("waits for evicted pods and those already terminating, by watching", async (context) => {
    const { expect } = context;
    const site = await newSite(plane);
    const [slow, early] = [await site.pod("slow", HELD), await site.pod("early", HELD)];
    await site.terminate(early);
    const proxy = await proxied(plane, context);
    const draining = site.drain({}, proxy.cluster);
    await site.event("terminating", "slow");
    await plane.kubelet.finish(slow);
    await site.event("done", "slow");
    expect(await Promise.race([draining, site.cordoned()])).toBe(true);
    await plane.kubelet.finish(early);
    expect(results(await draining)).toEqual({ slow: "evicted", early: "gone" });
    const podReads = proxy.matching("/pods").filter(({ method }) => method === "GET");
    expect(podReads.map(({ url }) => url.includes("watch=true"))).toEqual([false, true, false]);
  });

  test("names the budget that a pod waits on, and carries on once it allows", async ({
    expect,
  }) => {
    const site = await newSite(plane);
    const elsewhere = await newSite(plane);
    await site.pod("web-0", WEB);
    await site.budget("web", 1);
    const draining = site.drain();
    expect(await site.event("waiting", "web-0")).toMatchObject({
      budget: "web",
      reason: `PodDisruptionBudget ${site.node}/web needs 1 healthy pods and has 1 currently`,
    });
    await site.pod("web-1", { ...WEB, node: elsewhere.node });
    expect(results(await draining)).toEqual({ "web-0": "evicted" });
    expect(await site.running()).toEqual(["web-1"]);
  });

  test("a timeout names the budget and the finalizer, and the other pods leave", async ({
    expect,
  }) => {
    const site = await newSite(plane);
    await site.pod("web-0", WEB);
    await site.pod("app");
    const held = await site.pod("held");
    await plane.api.patch(podPath(held), { metadata: { finalizers: ["example.com/hold"] } });
    await site.budget("web", 1);
    const result = await site.drain({ timeoutMs: 5000 });
    expect(results(result)).toEqual({ "web-0": "blocked", app: "evicted", held: "unconfirmed" });
    expect(result.outcome).toBe("blocked");
    expect(result.reason).toContain(`web-0: PodDisruptionBudget ${site.node}/web`);
    expect(result.reason).toContain("example.com/hold");
    expect(await site.cordoned()).toBe(true);
  });

  test("never evicts a same-named replacement, even with a silent watch", async (context) => {
    const site = await newSite(plane);
    const elsewhere = await newSite(plane);
    const first = await site.pod("web-0", WEB);
    await site.budget("web", 1);
    let replaced = false;
    const proxy = await proxied(plane, context, async ({ url }) => {
      if (url.endsWith("/web-0") && !replaced) {
        replaced = true;
        await plane.kubelet.finish(first);
        await site.pod("web-0", { node: elsewhere.node });
      }
      return url.includes("watch=true");
    });
    context.expect(results(await site.drain({}, proxy.cluster))).toEqual({ "web-0": "gone" });
    context.expect(await site.running()).toEqual(["web-0"]);
    context.expect(proxy.matching("/eviction")).toHaveLength(1);
  });

  for (const disableEviction of [false, true]) {
    test(`pins the UID of a ${disableEviction ? "deletion" : "first eviction"}`, async (context) => {
      const site = await newSite(plane);
      const first = await site.pod("web-0");
      const proxy = await proxied(plane, context, async ({ method, url }) => {
        if (method === "POST" || method === "DELETE") {
          await plane.kubelet.finish(first);
          await site.pod("web-0");
        }
        return url.includes("watch=true");
      });
      const { outcome, pods } = await site.drain({ disableEviction }, proxy.cluster);
      context.expect(outcome).toBe("blocked");
      context.expect(pods.map(({ result }) => result)).toEqual(["gone", "blocked"]);
      context.expect(await site.running()).toEqual(["web-0"]);
    });
  }

  test("evicts a pod that arrives during the drain", async ({ expect }) => {
    const site = await newSite(plane);
    const first = await site.pod("first", HELD);
    const draining = site.drain();
    await site.event("terminating", "first");
    await site.pod("late");
    await plane.kubelet.finish(first);
    expect(results(await draining)).toEqual({ first: "evicted", late: "evicted" });
  });

  test("ends as blocked when pods keep arriving", async (context) => {
    const site = await newSite(plane);
    await site.pod("app-0");
    let made = 0;
    const proxy = await proxied(plane, context, async ({ method }) => {
      if (method === "POST") await site.pod(`app-${++made}`);
    });
    const { outcome, reason } = await site.drain({}, proxy.cluster);
    context.expect(outcome).toBe("blocked");
    context.expect(reason).toContain("app-3: it came back despite the cordon");
  });

  test("a pod that loses the selected label is still waited for", async ({ expect }) => {
    const site = await newSite(plane);
    const [pod, marker] = [
      await site.pod("web-0", { ...WEB, ...HELD }),
      await site.pod("web-1", { ...WEB, ...HELD }),
    ];
    const draining = site.drain({ podSelector: "app=web" });
    await Promise.all([site.event("terminating", "web-0"), site.event("terminating", "web-1")]);
    await plane.api.patch(podPath(pod), { metadata: { labels: { app: null } } });
    await plane.kubelet.finish(marker);
    await site.event("done", "web-1");
    expect(site.events.filter(({ type }) => type === "done")).toHaveLength(1);
    await plane.kubelet.finish(pod);
    expect((await draining).outcome).toBe("drained");
  });

  for (const when of ["before", "during"]) {
    test(`a node that is unreachable ${when} the drain leaves its pods unconfirmed`, async ({
      expect,
    }) => {
      const site = await newSite(plane);
      await site.pod("app", { ...HELD, spec: { terminationGracePeriodSeconds: 3600 } });
      await site.pod("web-0", WEB);
      await site.budget("web", 1);
      if (when === "before") await plane.kubelet.setReady(site.node, "Unknown");
      const draining = site.drain({ unreachableTimeoutMs: 100 });
      await site.event("terminating", "app");
      await plane.kubelet.setReady(site.node, "Unknown");
      const result = await draining;
      expect(result.outcome).toBe("blocked");
      expect(results(result)).toEqual({ app: "unconfirmed", "web-0": "blocked" });
      expect(result.reason).toContain("unreachable");
    });
  }

  test("a pod that it evicted and stopped waiting for is not called drained", async ({
    expect,
  }) => {
    const site = await newSite(plane);
    await site.pod("app", HELD);
    const result = await site.drain({ gracePeriodSeconds: 1, skipWaitForDeleteTimeoutSeconds: 1 });
    expect([result.outcome, results(result)]).toEqual(["blocked", { app: "unconfirmed" }]);
  });

  test("a deadline cuts grace periods and never lengthens one", async ({ expect }) => {
    const site = await newSite(plane);
    const lasting = (seconds) => ({ ...HELD, spec: { terminationGracePeriodSeconds: seconds } });
    const pods = [
      await site.pod("quick", lasting(10)),
      await site.pod("slow", lasting(3000)),
      await site.pod("leaving", lasting(3000)),
    ];
    await site.terminate(pods[2], 3000);
    const draining = site.drain({ deadline: new Date(Date.now() + 120_000) });
    const graces: number[] = [];
    for (const pod of pods) {
      await site.event("terminating", pod.metadata.name);
      graces.push((await plane.api.get(podPath(pod))).metadata.deletionGracePeriodSeconds);
      await plane.kubelet.finish(pod);
    }
    const cut = expect.toSatisfy((seconds) => seconds > 60 && seconds <= 120);
    expect(graces).toEqual([10, cut, cut]);
    expect((await draining).outcome).toBe("drained");
  });

  test("one refused pod stops all evictions, unless told to continue", async ({ expect }) => {
    const site = await newSite(plane);
    await site.pod("app");
    await site.pod("bare", { owner: null });
    expect(results(await site.drain())).toEqual({ app: "untouched", bare: "blocked" });
    const result = await site.drain({ continueOnError: true });
    expect(results(result)).toEqual({ app: "evicted", bare: "blocked" });
    expect(result.reason).toMatch(/bare: .*--force/);
  });

  test("a client dry run only reads, and a server one meets the budget", async (context) => {
    const { expect } = context;
    const site = await newSite(plane);
    await site.pod("app");
    await site.pod("web-0", WEB);
    await site.budget("web", 1);
    const proxy = await proxied(plane, context);
    const client = await site.drain({ dryRun: true }, proxy.cluster);
    expect(client).toMatchObject({ outcome: "drained", dryRun: true, cordoned: false });
    expect(proxy.requests.filter(({ method }) => method !== "GET")).toEqual([]);
    const server = await site.drain({ dryRun: "server" });
    expect(results(server)).toEqual({ app: "would-evict", "web-0": "blocked" });
    await site.drain({ dryRun: "server", disableEviction: true });
    expect([await site.running(), await site.cordoned()]).toEqual([["app", "web-0"], false]);
  });

  test("waits for the pods of a namespace that is being deleted", async ({ expect }) => {
    const site = await newSite(plane);
    const pod = await site.pod("app");
    await plane.api.delete(`/api/v1/namespaces/${site.node}`);
    await until("the namespace to refuse evictions", () =>
      plane.api.post(`${podPath(pod)}/eviction?dryRun=All`, { metadata: { name: "app" } }).then(
        () => false,
        ({ status }) => status === 403,
      ),
    );
    const draining = site.drain();
    expect((await site.event("waiting", "app")).reason).toContain("namespace is being deleted");
    await site.terminate(pod);
    expect(results(await draining)).toEqual({ app: "gone" });
  });
}
