import { execFile } from "node:child_process";
import { inspect, promisify } from "node:util";
import { oci } from "@nodegroups/oci";
import * as common from "oci-common";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { patienceFor } from "../support/patience.js";
import { connect, KINDS, onePool, provide, simulator, spec } from "./support.js";

let printed: any[];
beforeEach(() => {
  printed = [];
  for (const level of ["log", "info", "warn", "error", "debug"] as const) {
    vi.spyOn(console, level).mockImplementation((...args) => printed.push(args));
  }
});
afterEach(() => {
  vi.restoreAllMocks();
  expect(printed).toEqual([]);
});

describe("a listing", () => {
  test.each([
    [{ status: 401 }, "permission-denied", /NotAuthenticated.*credential/],
    [{ status: 429, retryAfterSeconds: 600 }, "throttled", /TooManyRequests/],
    [{ status: 502, body: "<html>proxy</html>" }, "unavailable", /failed with 502\.$/],
    [{ status: 200, body: "<html>proxy</html>" }, "unavailable", /No usable reply/],
    [{ status: 200, body: "null" }, "unavailable", /No usable reply/],
    [{ status: 200, body: { items: [] } }, "unavailable", /No usable reply/],
    [{ status: 200, body: [{}] }, "unavailable", /no id/],
    [{ status: 307, headers: { location: "/elsewhere" } }, "invalid-argument", /307/],
    [{ effect: "reset" }, "unavailable", /No usable reply/],
    [{ effect: "hang" }, "unavailable", /did not answer/],
  ])("that meets %j ends in silence as %s", async (fault: any, code, message) => {
    const { sim, provider } = await onePool({}, patienceFor(fault));
    sim.inject(fault);
    const { problems, groups } = await provider.refresh();
    expect(problems).toMatchObject([{ code, message: expect.stringMatching(message) }]);
    expect(groups).toMatchObject([{ stale: true }]);
  });

  test.each([429, 409, 500])("is retried after a %i", async (status) => {
    const { sim, provider } = await onePool({});
    sim.clearCalls();
    sim.inject({ status, times: 1 });
    expect((await provider.refresh()).complete).toBe(true);
    expect(sim.calls.map((call) => call.status)).toEqual([status, 200]);
  });

  test.each(KINDS)("of %ss encodes its page token", async (kind) => {
    const sim = await simulator([{ name: "pool", kind }]);
    const page = "a+b/c= &limit=1#%41'";
    sim.inject({ status: 200, body: [], headers: { "opc-next-page": page }, times: 1 });
    await connect(sim).provider.refresh();
    expect(sim.calls[1]!.query).toMatchObject({ page, limit: "1000" });
    expect(sim.calls[1]!.status).not.toBe(401);
  });
});

test("a shape's name is encoded in its query", async () => {
  const { sim, group } = await onePool({ shape: "VM&page=1 +" });
  await expect(group.template()).rejects.toMatchObject({ code: "not-found" });
  expect(sim.calls.at(-1)!.query).toEqual({
    compartmentId: sim.compartmentId,
    shape: "VM&page=1 +",
  });
});

test("no circuit breaker outlasts a run of failures", async () => {
  const { sim, group, pool } = await onePool({});
  const lift = sim.inject({
    method: "PUT",
    status: 500,
    code: "InternalError",
    message: "Out of host capacity.",
  });
  for (let at = 0; at < 12; at++) await expect(group.increaseSize(1)).rejects.toThrow();
  lift();
  await group.increaseSize(1);
  expect([sim.writes().length, pool.size]).toEqual([13, 1]);
});

test("cancelling one refresh leaves the next one working", async () => {
  const { sim, provider } = await onePool({});
  sim.clearCalls();
  sim.inject({ effect: "hang", times: 1 });
  const stop = new AbortController();
  const refresh = provider.refresh({ signal: stop.signal });
  await vi.waitUntil(() => sim.calls.length > 0, { timeout: 20_000 });
  stop.abort();
  await expect(refresh).rejects.toThrow();
  expect((await provider.refresh()).complete).toBe(true);
});

test.each(KINDS)("secrets of a %s reach no log, error, report or inspection", async (kind) => {
  const metadata = { user_data: "SECRET", "kubelet-extra-args": "--token=SECRET --max-pods=9" };
  const sim = await simulator([
    {
      name: "pool",
      kind,
      size: 1,
      tags: { auto: "yes", unrelated: "SECRET" },
      body: { nodeMetadata: metadata, sshPublicKey: "SECRET" },
      launchDetails: { metadata, extendedMetadata: metadata },
    },
  ]);
  const pem = sim.options.auth.getPrivateKey();
  const auth = new common.SimpleAuthenticationDetailsProvider("t", "SECRET", "f", pem, null);
  const driver = oci({ ...sim.options, auth, env: { TOKEN: "SECRET" } });
  const read = vi.spyOn(driver, "read");
  const { provider, logs } = provide(driver, { autoDiscovery: [spec(kind)] });
  const seen: any[] = [await provider.refresh()];
  const [group] = provider.nodeGroups();
  seen.push(await group!.template());
  for (const status of [200, 400]) {
    const lift = sim.inject({ method: "PUT", status, body: '{"user_data":SECRET' });
    seen.push(await group!.increaseSize(1).catch((error) => error));
    lift();
  }
  expect(seen.at(-1)).toBeInstanceOf(Error);
  seen.push(await Promise.all(read.mock.results.map(({ value }) => value)));
  read.mockRestore();
  const text = inspect([seen, logs, driver, provider, group], { depth: 20, showHidden: true });
  expect(text).not.toMatch(/SECRET|PRIVATE KEY|Signature |10\.0\.0\./);
});

test("each SDK package loads only when a call needs it, and nothing holds the process", async () => {
  const sim = await simulator([{ name: "pool", size: 1 }]);
  const { auth, ...options } = sim.options;
  const script = `
    import { createRequire } from "node:module";
    import { createProvider } from "@nodegroups/core";
    import { oci } from "@nodegroups/oci";
    import "@nodegroups/oci/inventory";
    const { cache } = createRequire(process.cwd() + "/");
    const loaded = () => [...new Set(Object.keys(cache).flatMap((f) => f.match(/oci-[a-z]+/) ?? []))];
    const auth = { getKeyId: async () => "k", getPrivateKey: () => process.env.KEY, getPassphrase() {} };
    const clouds = [oci({ ...${JSON.stringify(options)}, auth })];
    const provider = createProvider({ clouds, autoDiscovery: ["${spec("node-pool")}"] });
    const before = loaded();
    const { complete } = await provider.refresh();
    console.log(JSON.stringify([before, complete, loaded().sort()]));`;
  const { stdout, stderr } = await promisify(execFile)(
    process.execPath,
    ["--import", "../support/loopback-only.mjs", "--input-type=module", "-e", script],
    { cwd: import.meta.dirname, env: { KEY: auth.getPrivateKey() } },
  );
  expect([JSON.parse(stdout), stderr]).toEqual([
    [[], true, ["oci-common", "oci-containerengine"]],
    "",
  ]);
});
