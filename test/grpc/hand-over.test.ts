// Two processes on one journal. The leader is paused with a write half done, and resumed later.
import { expect, it } from "vitest";
import { scratch, spawnCli } from "../cli/run.js";
import { realNode } from "./support/client.js";
import { azureWith, connect } from "./support/command.js";
import { until } from "./support/served.js";

const SILENCE_MS = 2000;

async function replicas(group: object) {
  const clouds = await azureWith(group);
  const flags = [`--journal=${scratch()}`, `--standby-after=${SILENCE_MS}ms`, "--settle-time=1s"];
  const [old, next] = await Promise.all(
    [0, 1].map(async () => {
      const { child, output } = spawnCli([...clouds.args, ...flags], { env: clouds.env });
      const server = await connect(output, "grpc-go/1.59.0");
      await server.ready();
      const state = async () => (await fetch(`${server.health}/status`)).json();
      return { ...server, child, state };
    }),
  );
  return { ...clouds, old, next, web: clouds.group("web") };
}

/** The write is throttled, and its next try falls due while the leader is paused. */
async function deferAndPause({ azure, old, next }: any, method: string, request: object) {
  azure.inject({ method: "write", status: 429, retryAfterSeconds: 4 });
  await old.client.call("Refresh");
  await old.client.call(method, { id: "web", ...request }, { deadlineMs: 3000 });
  expect((await old.state()).groups[0].writes).toMatchObject([{ state: "deferred" }]);
  old.child.kill("SIGSTOP");
  const pausedAt = Date.now();
  await until("the other to stand by", async () => (await next.state()).standby);
  expect(await next.status("/readyz")).toBe(200);
  await until("the silence", () => Date.now() - pausedAt > SILENCE_MS);
  azure.clearFaults();
  await next.client.call("Refresh");
}

async function resume({ azure, old }: any) {
  const writes = azure.writes().length;
  old.child.kill("SIGCONT");
  await until("it to give up", async () => (await old.state()).groups[0].writes.length === 0);
  expect(await old.state()).toMatchObject({ standby: true, ready: true });
  expect(await old.metrics()).toContain("nodegroups_standby 1");
  await old.client.call("Refresh");
  expect(azure.writes()).toHaveLength(writes);
  expect(azure.unnamedRemovals).toEqual([]);
}

it("hands over in the middle of a scale-up", async () => {
  const pair = await replicas({ size: 1, behaviour: { operationMs: Infinity } });
  const { old, next, web } = pair;
  await old.client.call("Refresh");
  await old.client.increase("web", 1);
  await deferAndPause(pair, "NodeGroupIncreaseSize", { delta: 5 });

  expect(await next.client.target("web")).toBe(2);
  await next.client.increase("web", 2);
  await resume(pair);
  expect([web.size, await old.client.target("web")]).toEqual([4, 4]);
});

it("hands over in the middle of a delete", async () => {
  const pair = await replicas({ size: 4, behaviour: { operationMs: Infinity } });
  const { old, next, web } = pair;
  const [sent, deferred, chosen, other] = web.vms().map(realNode);
  await old.client.call("Refresh");
  await old.client.delete("web", [sent]);
  await deferAndPause(pair, "NodeGroupDeleteNodes", { nodes: [deferred] });

  // The new leader keeps the node that the old one had given up, and repeats the delete under way.
  expect(await next.client.target("web")).toBe(3);
  await next.client.delete("web", [sent, chosen]);
  await resume(pair);
  const staying = web.vms().filter(({ state }) => state === "ready");
  expect(staying.map(realNode)).toEqual([deferred, other]);
  expect([web.size, web.writes.length, await old.client.target("web")]).toEqual([2, 2, 2]);
});
