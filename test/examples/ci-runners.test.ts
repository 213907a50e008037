// The policy has its own test, beside it.
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { simulateAzure } from "@nodegroups/testing";
import { expect, onTestFinished, test } from "vitest";
import { httpCi } from "../../examples/ci-runners/ci.js";
import { scratch, spawnCli } from "../cli/run.js";

async function startCi() {
  const statuses = { "/runners/busy": 409, "/runners/unknown": 404, "/runners/broken": 500 };
  const server = createServer(({ url }, reply) => {
    reply.writeHead(statuses[url] ?? 200).end(JSON.stringify({ queued: 30, busy: [] }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("retires a runner only if the CI server has no job on it", async () => {
  const { retire } = httpCi(await startCi());
  expect(await Promise.all(["idle", "unknown", "busy"].map(retire))).toEqual([true, true, false]);
  await expect(retire("broken")).rejects.toThrow("500");
});

test("runs as a program, until SIGTERM", async () => {
  const simulator = await simulateAzure({
    groups: [{ name: "spot", spot: true, tags: { runners: "true" } }],
  });
  onTestFinished(() => simulator.close());
  const args = [await startCi(), scratch(), "label:runners=true,min=0,max=2"];
  const { child, output, ended } = spawnCli(args, {
    bin: fileURLToPath(new URL("../../examples/ci-runners/main.ts", import.meta.url)),
    node: ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href],
    env: await simulator.environment(scratch()),
  });
  await expect.poll(() => output.stdout || output.stderr).not.toBe("");
  child.kill("SIGTERM");
  expect(await ended).toEqual({ status: 0, stdout: "spot: got 2 of 2\n", stderr: "" });
});
