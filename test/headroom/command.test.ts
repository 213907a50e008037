import { expect, test } from "vitest";
import { ociCloud } from "../cli/oci-cloud.js";
import { run } from "../cli/run.js";

async function pool() {
  const { cloud, env, spec } = await ociCloud([{ name: "api", size: 2, tags: { on: "yes" } }]);
  cloud.setLimits([{ name: "standard-e4-core-count", value: 6 }]);
  return { cloud, scale: (...args: string[]) => run(["scale", "api", ...args, ...spec], { env }) };
}

test("a dry run fails where quota would, and sends nothing", async () => {
  const { cloud, scale } = await pool();
  const refused = await scale("--by", "2", "--dry-run");
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(
    /room for 1 more node, not 2.*standard-e4-core-count in PHX-AD-1/s,
  );
  const planned = await scale("--by", "1", "--dry-run", "-o", "json");
  const headroom = { nodes: 1, limitedBy: "quota", unknown: [] };
  expect([planned.status, planned.json()]).toMatchObject([0, { outcome: "planned", headroom }]);
  expect(cloud.writes()).toEqual([]);
});

test("a dry run says what it could not check, and passes", async () => {
  const { cloud, scale } = await pool();
  cloud.inject({ path: "core-count/resourceAvailability", status: 404 });
  const { status, stdout } = await scale("--by", "2", "--dry-run");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Not checked: The limit standard-e4-core-count .* could not be read/m);
});

test("a real run reads no quota, and asks the cloud", async () => {
  const { cloud, scale } = await pool();
  expect((await scale("--by", "2")).status).toBe(0);
  expect(cloud.calls.filter(({ path }) => path.startsWith("/20190729"))).toEqual([]);
});
