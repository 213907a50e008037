import { once } from "node:events";
import { createServer } from "node:http";
import { status } from "@grpc/grpc-js";
import { expect, it, onTestFinished } from "vitest";
import { ociCloud } from "../cli/oci-cloud.js";
import { run, spawnCli } from "../cli/run.js";
import { azureWith, connect, SERVE } from "./support/command.js";
import { gate, served, until } from "./support/served.js";

const SETS = { status: 403, path: "virtualMachineScaleSets" };

/** Waits until the simulator has been listed a few times more. */
async function moreRefreshes(azure: any) {
  const calls = azure.stats.calls;
  await until("more refreshes", () => azure.stats.calls > calls + 9);
}

it("is not ready while it has no group and one scope fails, and logs that once", async (test) => {
  const { client, server, azure, logged } = await served(test, [{ name: "web", size: 1 }], {
    prepare: ({ azure }) => azure.inject(SETS),
    waitForReady: false,
    oneLogger: true,
  });
  await moreRefreshes(azure);
  expect(server.ready).toBe(false);
  await expect(client.groupIds()).rejects.toMatchObject({ code: status.UNAVAILABLE });

  // A wider failure hides this one, and does not end it.
  const lift = azure.inject({ status: 403, path: "availabilitySets" });
  await moreRefreshes(azure);
  lift();
  await moreRefreshes(azure);
  expect(logged("info", "virtualMachineScaleSets has ended")).toEqual([]);

  azure.clearFaults();
  await until("readiness", () => server.ready);
  await moreRefreshes(azure);
  expect(logged("warn", "virtualMachineScaleSets")).toHaveLength(1);
  expect(logged("info", "virtualMachineScaleSets has ended")).toHaveLength(1);
});

it("is ready with no group only for as long as that is known", async (test) => {
  const { client, server, azure } = await served(test, [
    { name: "web", tags: { autoscale: "no" } },
  ]);
  expect(await client.groupIds()).toEqual([]);
  azure.inject(SETS);
  await until("it to notice", () => !server.ready);
  await expect(client.call("Refresh")).rejects.toMatchObject({ code: status.UNAVAILABLE });
});

it.for([true, false])("logs a late failure once, with one logger: %s", async (oneLogger, test) => {
  const groups = [{ name: "web", behaviour: { launchFailure: {} } }];
  const { client, server, azure, logged } = await served(test, groups, { oneLogger });
  await client.increase("web", 2);
  await until("the failure", () => server.status().groups[0].lastFailure?.ageMs !== undefined);
  await moreRefreshes(azure);
  expect(logged("warn", "2 nodes of web failed")).toHaveLength(1);
  expect(logged("info", "has ended")).toEqual([]);
  expect(server.status().groups[0]).toMatchObject({
    instances: { failed: 2 },
    lastFailure: { code: "out-of-resources" },
    headroom: { nodes: 0, limitedBy: "shortage" },
  });
});

it("shows what is in flight, what failed and what cannot be read", async () => {
  const { azure, args, env } = await azureWith({ size: 2 });
  const { output } = spawnCli([...args, "--refresh-interval=100ms"], { env });
  const { client, health, ready, metrics, entries } = await connect(output);
  await ready();
  const json = async () => (await run(["status", `${health}/status`, "-o", "json"])).json();
  expect(await run(["status", health.replace("http://127.0.0.1", "")])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^web +2 +0…10 +8 \(max-size\) +2 running$[\s\S]*^Ready: 1 group, 0 problems/m,
    ),
  });

  await expect(client.increase("web", 50)).rejects.toThrow();
  const write = gate();
  azure.inject({ method: "write", until: write.until });
  const answer = client.increase("web", 1).catch(() => {});
  await until("the write", () => azure.writes().length);
  expect((await json()).groups[0]).toMatchObject({
    writes: [{ what: "add 1 node to web", state: "in-flight", ageMs: expect.any(Number) }],
    lastFailure: { code: "out-of-bounds", message: expect.stringContaining("add 50 nodes") },
  });
  expect(await metrics()).toContain(
    'pending_writes{cloud="azure",group="web",state="in-flight"} 1',
  );
  expect(await metrics()).toContain('group_headroom{cloud="azure",group="web"} 8');
  write.open();
  await answer;

  azure.inject({ ...SETS, message: "No \u001b[2J entry" });
  await until("the problem", async () => /scope_problems{.*ScaleSets"} 1/.test(await metrics()));
  const table = await run(["status", health]);
  expect(table.status).toBe(0);
  expect(table.stdout).toMatch(
    /stale[\s\S]*ScaleSets\n +permission-denied[\s\S]*Ready: 1 group, \d problem/,
  );
  expect(table.stdout).not.toContain("\u001b");
  await moreRefreshes(azure);
  const warnings = entries().filter(({ level, scope }) => level === "warn" && /Sets$/.test(scope));
  expect(warnings).toHaveLength(1);
});

it("counts OCI's 404 to a write as a denial, even once another failure has followed", async () => {
  const { cloud, env, spec } = await ociCloud([{ name: "pool", size: 1, tags: { on: "yes" } }]);
  const { output } = spawnCli([...SERVE, ...spec], { env });
  const { client, metrics, ready } = await connect(output);
  await ready();
  const denied = async () => /write_denied{.*} (\d)/.exec(await metrics())[1];
  const { id } = cloud.group("pool");
  expect(await denied()).toBe("0");
  cloud.inject({ method: "PUT", status: 404 });
  await expect(client.increase(id, 1)).rejects.toThrow("NotAuthorizedOrNotFound");
  await expect(client.increase(id, 50)).rejects.toThrow("maximum");
  expect(await denied()).toBe("1");
});

it.each([
  [404, "", "answered 404"],
  [200, "<html>", "something else than a status"],
  [200, "null", "something else than a status"],
  [200, '{"ready":true,"scopes":[1],"groups":[]}', "something else than a status"],
  [200, '{"ready":true,"scopes":[],"groups":[{"writes":[]}]}', "something else than a status"],
])("says what to give it when a server answers %i %s", async (code, body, message) => {
  const server = createServer((_, response) => response.writeHead(code).end(body));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const { status, stderr } = await run(["status", `127.0.0.1:${(server.address() as any).port}`]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${message}. Give the --health`)]);
});

it("refuses a URL with a password, without repeating it", async () => {
  const { status, stderr } = await run(["status", "http://me:secret@127.0.0.1:8087"]);
  expect([status, stderr.includes("secret")]).toEqual([2, false]);
});
