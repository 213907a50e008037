import { gzipSync } from "node:zlib";
import { LARGEST_REPLY } from "@nodegroups/core/internal";
import { describe, expect, test } from "vitest";
import { connect, growable, listen, simulate, start, TAGS } from "./setup.js";

const workers = (more = {}) => ({ groups: [{ name: "workers", size: 2, tags: TAGS, ...more }] });
const PAGE = "<html>Sign in</html>";
const HTML = { "content-type": "text/html" };

describe.each([
  { status: 200, body: PAGE, headers: HTML },
  { status: 200, body: "" },
  { status: 200, body: { ok: true } },
  { status: 202, body: "" },
  { status: 202, body: PAGE, headers: { location: "/login" } },
  { status: 302, body: "", headers: { location: "/login" } },
  { status: 404, body: PAGE, headers: HTML },
])("a write that is answered with %j", (reply) => {
  test.each(["vmss-uniform", "standalone"])("is not accepted by kind %s", async (kind) => {
    const sized = kind === "vmss-uniform";
    // The simulator adds Azure's headers, with which an empty 200 does end a delete.
    const endsDelete = reply.status === 200 && reply.body === "";
    for (const deletes of endsDelete ? [false] : [false, true]) {
      const { sim, group } = await start(workers({ kind }), sized ? {} : growable);
      sim.inject({ method: "write", ...reply });
      const write = deletes
        ? group("workers").deleteNodes([sim.vms()[0]!.providerID])
        : group("workers").increaseSize(1);
      await expect(write).rejects.toMatchObject({ code: "outcome-unknown" });
    }
  });
});

test("a write whose reply was replaced counts once a read shows it", async () => {
  const { sim, group } = await start(workers());
  sim.inject({ method: "PATCH", applied: true, body: PAGE, headers: HTML });
  await group("workers").increaseSize(1);
  expect([group("workers").targetSize(), sim.writes().length]).toEqual([3, 1]);
});

test.each([PAGE, { ok: true }])(
  "a poll of a Location that gives %j is no success",
  async (body) => {
    const { sim, provider, group } = await start(workers({ behaviour: { deletes: "fail" } }));
    sim.inject({ method: "POST", headers: { "azure-asyncoperation": "" } });
    sim.inject({ path: "/operations/", body });
    await group("workers").deleteNodes([sim.vms()[0]!.providerID]);
    await provider.refresh();
    await provider.refresh();
    expect(sim.calls.filter(({ query }) => query.monitor).length).toBeGreaterThan(1);
  },
);

test("a reply that unpacks to more than the limit is cut off", async () => {
  const sim = await simulate(workers());
  const mib = gzipSync(Buffer.alloc(2 ** 20, " "));
  const bomb = Buffer.concat(Array.from({ length: (8 * LARGEST_REPLY) / 2 ** 20 }, () => mib));
  const endpoint = await listen(({ method }, response) => {
    if (method === "GET") response.end("{}");
    else response.writeHead(202, { "content-encoding": "gzip" }).end(bomb);
  });
  const { provider } = connect(sim, { azure: { endpoint } });
  await expect(provider.powerOff(sim.vms()[0]!.providerID)).rejects.toMatchObject({
    code: "outcome-unknown",
    message: expect.stringMatching(/limit of 64 MiB/),
  });
});
