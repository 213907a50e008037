import { expect, it, vi } from "vitest";
import { run, start } from "./run.js";

const serve = ["serve", "--demo", "--cloud-provider", "azure", "--address", "127.0.0.1:0"];

it("serves health and metrics until the command ends, and logs JSON", async () => {
  const { output, ended, stop } = start([...serve, "--health-address", "127.0.0.1:0"]);
  const logs = () =>
    output.stderr
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const port = await vi.waitUntil(() => logs().find(({ msg }) => /health/.test(msg))?.port, 30_000);
  const get = (path: string) => fetch(`http://127.0.0.1:${port}${path}`);

  await vi.waitFor(async () => expect((await get("/readyz")).status).toBe(200), 30_000);
  expect([(await get("/healthz?verbose")).status, (await get("/other")).status]).toEqual([
    200, 404,
  ]);
  expect(await (await get("/metrics")).text()).toMatch(
    /group="web"[\s\S]*process_cpu_seconds_total/,
  );

  const taken = await run([...serve, "--health-address", `127.0.0.1:${port}`]);
  expect([taken.status, JSON.parse(taken.stderr).msg]).toEqual([
    2,
    expect.stringContaining("EADDRINUSE"),
  ]);

  stop();
  expect((await ended).status).toBe(0);
  await expect(get("/healthz")).rejects.toThrow();
});

it.each(["8085", "localhost", "127.0.0.1:99999"])("refuses the address %s", async (address) => {
  const { status, stderr } = await run([...serve, "--health-address", address]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Write it like :8085")]);
});
