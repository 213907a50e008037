import { readFile } from "node:fs/promises";
import { drain } from "@nodegroups/kubernetes";
import { test } from "vitest";
import { parse } from "yaml";
import { type ControlPlane, until } from "../../support/control-plane.js";
import { newSite, proxied, results, WEB } from "./site.js";

const WATCH_FAULTS = {
  expired: ({ reply }) => reply(200, { type: "ERROR", object: { code: 410 } }),
  forbidden: ({ reply }) => reply(403, { message: "cannot watch" }),
  cut: ({ response }) => response.writeHead(200).write('{"type":"DEL', () => response.destroy()),
};

export function faults(plane: ControlPlane) {
  for (const [name, fault] of Object.entries(WATCH_FAULTS)) {
    test(`survives a watch that is ${name}`, async (context) => {
      const site = await newSite(plane);
      const pod = await site.pod("app", { stopMs: Infinity });
      const proxy = await proxied(
        plane,
        context,
        (request) => request.url.includes("watch=true") && fault(request),
      );
      const draining = site.drain({}, proxy.cluster);
      await site.event("terminating", "app");
      await until("a second watch", () => proxy.matching("watch=true").length > 1);
      context.expect(site.events.map(({ type }) => type)).not.toContain("done");
      await plane.kubelet.finish(pod);
      context.expect(results(await draining)).toEqual({ app: "evicted" });
    });
  }

  for (const status of [409, 429, 500, 503]) {
    test(`retries an eviction that got ${status}`, async (context) => {
      const site = await newSite(plane);
      await site.pod("app");
      let failures = 2;
      const proxy = await proxied(
        plane,
        context,
        ({ method, reply }) => method === "POST" && failures-- > 0 && reply(status, {}),
      );
      context.expect(results(await site.drain({}, proxy.cluster))).toEqual({ app: "evicted" });
    });
  }

  test("a 404 for the eviction of a pod that exists is not taken for gone", async (context) => {
    const site = await newSite(plane);
    await site.pod("app");
    await site.pod("other");
    const proxy = await proxied(
      plane,
      context,
      ({ url, reply }) => url.endsWith("/app/eviction") && reply(404, {}),
    );
    const result = await site.drain({}, proxy.cluster);
    context.expect(results(result)).toEqual({ app: "blocked", other: "evicted" });
  });

  test("an eviction that a proxy answers is not taken for accepted", async (context) => {
    const site = await newSite(plane);
    await site.pod("app");
    const answers = ["<html>Sign in</html>", { ok: true }, { kind: "Eviction", metadata: {} }];
    const proxy = await proxied(
      plane,
      context,
      ({ method, reply }) => method === "POST" && answers.length > 0 && reply(200, answers.pop()),
    );
    context.expect(results(await site.drain({}, proxy.cluster))).toEqual({ app: "evicted" });
    context.expect(proxy.matching("/eviction")).toHaveLength(4);
  });

  test("a cordon that a proxy answers is sent again", async (context) => {
    const site = await newSite(plane);
    let echoes = 1;
    const proxy = await proxied(
      plane,
      context,
      ({ method, body, reply }) => method === "PATCH" && echoes-- > 0 && reply(200, body),
    );
    await site.drain({}, proxy.cluster);
    context.expect(await site.cordoned()).toBe(true);
  });

  test("owns a cordon whose reply was lost", async (context) => {
    const site = await newSite(plane);
    const proxy = await proxied(plane, context, async ({ method, forward, reply }) => {
      return method === "PATCH" && (await forward()).resume() && reply(504, {});
    });
    context.expect((await site.drain({}, proxy.cluster)).cordoned).toBe(true);
    context.expect(proxy.requests.filter(({ method }) => method === "PATCH")).toHaveLength(1);
  });

  test("owns a cordon whose connection was cut", async (context) => {
    const site = await newSite(plane);
    const proxy = await proxied(plane, context, async ({ method, forward, response }) => {
      return (
        method === "PATCH" && (await forward()).resume().statusCode === 200 && response.destroy()
      );
    });
    context.expect((await site.drain({}, proxy.cluster)).cordoned).toBe(true);
  });

  for (const [fate, lands, replies] of [
    ["lands", true, true],
    ["lands with no reply", true, false],
    ["never lands", false, false],
  ]) {
    test(`an abort tells the truth about a cordon in flight that ${fate}`, async (context) => {
      const site = await newSite(plane);
      await site.pod("app");
      const controller = new AbortController();
      const proxy = await proxied(plane, context, async ({ method, forward }) => {
        if (method !== "PATCH") return false;
        if (lands && !replies) (await forward()).resume();
        controller.abort();
        return !replies;
      });
      const error = await site.drain({ signal: controller.signal }, proxy.cluster).catch((e) => e);
      context.expect(error).toBe(controller.signal.reason);
      context.expect(site.events).toEqual(lands ? [{ type: "cordoned" }] : []);
      context.expect([await site.cordoned(), await site.running()]).toEqual([lands, ["app"]]);
    });
  }

  for (const [rival, cordoned] of [
    [{ metadata: { labels: { touched: "yes" } } }, true],
    [{ spec: { unschedulable: true } }, false],
  ] as const) {
    test(`rereads the Node after someone else wrote ${JSON.stringify(rival)}`, async (context) => {
      const site = await newSite(plane);
      const proxy = await proxied(plane, context, async ({ method, url }) => {
        if (method === "PATCH") await plane.api.patch(url, rival);
      });
      context.expect((await site.drain({}, proxy.cluster)).cordoned).toBe(cordoned);
      context.expect(await site.cordoned()).toBe(true);
    });
  }

  test("a reply that is no list does not pass for an empty node", async (context) => {
    const site = await newSite(plane);
    const proxy = await proxied(
      plane,
      context,
      ({ url, reply }) => url.includes("/pods") && reply(200, { status: "sign in" }),
    );
    await context.expect(site.drain({}, proxy.cluster)).rejects.toMatchObject({
      code: "unavailable",
    });
  });

  test("stops with the signal's reason, whatever onProgress throws", async ({ expect }) => {
    const site = await newSite(plane);
    await site.pod("web-0", WEB);
    await site.budget("web", 1);
    const controller = new AbortController();
    const reason = new Error("enough");
    const onProgress = ({ type }) => {
      if (type === "waiting") controller.abort(reason);
      throw new Error("broken display");
    };
    await expect(site.drain({ signal: controller.signal, onProgress })).rejects.toBe(reason);
    expect(await site.running()).toEqual(["web-0"]);
  });

  test("works with just the documented rights", async ({ expect }) => {
    const page = await readFile(new URL("../../../docs/drain.md", import.meta.url), "utf8");
    const { rules } = parse(/```yaml\n(.*?)```/s.exec(page)![1]!);
    const { cluster } = await plane.serviceAccount("drainer", { rules });
    const site = await newSite(plane);
    await site.daemonSet("agent");
    await site.pod("agent", { owner: { kind: "DaemonSet", name: "agent" } });
    await site.pod("app");
    const result = await site.drain({ ignoreDaemonSets: true }, cluster);
    expect(results(result)).toEqual({ agent: "skipped", app: "evicted" });
  });

  test("names the right that it lacks", async ({ expect }) => {
    const rules = [{ apiGroups: [""], resources: ["nodes", "pods"], verbs: ["get", "list"] }];
    const { cluster } = await plane.serviceAccount("reader", { rules });
    const site = await newSite(plane);
    await site.pod("app");
    await expect(site.drain({}, cluster)).rejects.toMatchObject({
      code: "permission-denied",
      message: expect.stringContaining('cannot patch resource "nodes"'),
    });
    await plane.api.patch(`/api/v1/nodes/${site.node}`, { spec: { unschedulable: true } });
    expect((await site.drain({}, cluster)).reason).toContain('"pods/eviction"');
  });

  test("refuses a bad pod selector before it cordons", async ({ expect }) => {
    const site = await newSite(plane);
    await expect(site.drain({ podSelector: "a=b=c&watch=true" })).rejects.toMatchObject({
      code: "invalid-argument",
    });
    expect(await site.cordoned()).toBe(false);
  });

  test("says that a node does not exist", async ({ expect }) => {
    await expect(drain(plane.cluster, "absent")).rejects.toMatchObject({
      code: "not-found",
      message: expect.stringContaining('no Node "absent"'),
    });
  });
}
