import { expect, test } from "vitest";
import { ociCloud } from "../cli/oci-cloud.js";
import { file, run, start } from "../cli/run.js";

const idOf = (name) => `ocid1.nodepool.oc1.phx.${name}`;

async function cloud(a = {}, b = {}) {
  const pool = (name, zone, behaviour) => {
    const availabilityDomains = [`Sims:PHX-AD-${zone}`];
    return { name, id: idOf(name), size: 1, tags: { on: "yes" }, availabilityDomains, behaviour };
  };
  const { cloud: sim, env, spec } = await ociCloud([pool("a", 1, a), pool("b", 2, b)]);
  return {
    sim,
    sizes: () => sim.groups().map(({ size }) => size),
    command: (line, options = {}) =>
      start([...line.split(" "), ...spec], { ...options, env: { ...env, ...options.env } }),
  };
}

test("falls back, prints the library's result, and stays to lower the size that fell short", async () => {
  const { command, sizes, sim } = await cloud({ launchFailure: { deliver: 1 } });
  const { status, json, stderr } = await command(
    "provision 3 --from a --from b --settle-time 200ms -o json",
  ).ended;
  expect([status, sizes(), sim.unnamedRemovals]).toEqual([0, [2, 3], []]);
  expect(json()).toEqual({
    instances: ["a", "b", "b"].map((name) => ({ group: idOf(name), instance: expect.anything() })),
    missing: 0,
    attempts: [
      { group: idOf("a"), asked: 3, got: 1, error: expect.anything() },
      { group: idOf("b"), asked: 2, got: 2 },
    ],
  });
  expect(stderr).toContain("b: asked for 2, has 2 running");
});

test("with --no-give-back, suggests a command that lowers the size", async () => {
  const { command, sizes } = await cloud({ launchFailure: {} });
  const first = await command("provision 2 --from a --no-give-back --settle-time 300ms").ended;
  expect(first).toMatchObject({ status: 1, stdout: expect.stringContaining("Got 0 of 2 nodes.") });
  expect(sizes()).toEqual([3, 1]);
  const [, suggested] = /run: nodegroups (.*?) --node-group/.exec(first.stderr);
  expect((await command(`${suggested} --settle-time 300ms`).ended).status).toBe(0);
  expect(sizes()).toEqual([1, 1]);
});

test("shows a row for each group on a terminal, and says what came after an interrupt", async () => {
  const { command, sim } = await cloud({}, { operationMs: Number.POSITIVE_INFINITY });
  const { output, stop, ended } = command("provision 4", { columns: 100, env: { NO_COLOR: "1" } });
  await expect.poll(() => output.stderr).toMatch(/2 of 4 nodes running\n +a .*2\/2.*\n +b .*0\/2/);
  stop();
  const { status, stdout } = await ended;
  expect([status, sim.vms().length]).toEqual([1, 6]);
  expect(stdout).toMatch(/cancelled: .*Got 2 of 4 nodes/s);
});

test("a dry run shows the plan and its cost, with tiers from a file", async () => {
  const { command, sim } = await cloud();
  const prices = file("prices.json", { a: 1, b: 0.25 });
  const config = file(
    "config.yaml",
    `from: [[a, b]]\nstrategy: cheapest\nmax-hourly: 2.5\nprices: ${prices}`,
  );
  const { status, stdout } = await command(`provision 7 --dry-run --config ${config}`).ended;
  expect([status, sim.writes()]).toEqual([1, []]);
  expect(stdout).toMatch(/^b +5 +\$0.2500 +\$1.25 .*\na +1 +\$1.0000 +\$1.00 /m);
  expect(stdout).toMatch(/^a +Another of its nodes would pass the hourly limit/m);
  expect(stdout).toContain("it would add 6 of 7 nodes, for $2.25 an hour");
});

test.each([
  ["0", "whole number above zero"],
  ["1e3", "whole number above zero"],
  ["1 --from a --from bb", 'no group "bb". The nearest is "b"'],
  ["1 --from ,", "Name a group"],
  ["1 --max-hourly 1,5", "US dollars"],
  ["1 --strategy best", "spread, cheapest"],
])("refuses provision %s before any write", async (line, message) => {
  const { command, sim } = await cloud();
  const { status, stderr } = await command(`provision ${line}`).ended;
  expect([status, stderr, sim.writes()]).toEqual([2, expect.stringContaining(message), []]);
});

test("gets nodes from both of the demo's clouds", async () => {
  const { json } = await run(["provision", "3", "--from=api", "--from=edge", "--demo", "-ojson"]);
  expect(json().attempts).toEqual([
    { group: "ocid1.nodepool.oc1.phx.api", asked: 2, got: 2 },
    { group: expect.stringContaining("edge"), asked: 1, got: 1 },
  ]);
});
