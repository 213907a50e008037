import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Behaviour, simulateOci } from "@nodegroups/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import { run, scratch, spawnCli } from "../cli/run.js";
import { TAGGED } from "./rig.js";

async function pool(behaviour: Behaviour = {}, tags: Record<string, string> = TAGGED) {
  const sim = await simulateOci({
    groups: [{ name: "spare", tags, behaviour: { deletesBumpEtag: true, ...behaviour } }],
  });
  onTestFinished(() => sim.close());
  const group = sim.group("spare");
  return {
    sim,
    group,
    args: ["trial", group.id, "--no-drain"],
    env: await sim.environment(scratch()),
  };
}

test("the demo needs no group, and its record is saved", async () => {
  const file = join(scratch(), "trial.json");
  const { status, stdout, stderr } = await run(["trial", "--demo", "--record", file]);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/^etag-enforced +holds /m);
  expect(stdout).toContain("scratch is empty again.");
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
    version: 1,
    kind: "vmss-uniform",
  });
});

test.each([
  ["etag-enforced", 1],
  ["writes-while-busy", 0],
])("with %s broken, it exits %i", async (id, exit) => {
  const { args, env, group, sim } = await pool({ ignoresIfMatch: id === "etag-enforced" });
  const busy = { method: "PUT", skip: 1, times: 1, status: 409, code: "IncorrectState" } as const;
  if (id === "writes-while-busy") sim.inject(busy);
  const { status, json } = await run([...args, "-o", "json"], { env });
  expect(Object.keys(json())).toEqual(["group", "assumptions"]);
  expect(json().assumptions.filter(({ result }) => result === "broken")).toMatchObject([{ id }]);
  expect([status, json().group]).toEqual([exit, group.id]);
});

test("a refusal exits 2, as does a record that cannot be written, with no write sent", async () => {
  const untagged = await pool({}, {});
  expect(await run(untagged.args, untagged)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("not tagged"),
  });
  const { args, env, sim } = await pool();
  const { status, stderr } = await run([...args, "--record", join(scratch(), "no/file")], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining("--record")]);
  expect([...sim.writes(), ...untagged.sim.writes()]).toEqual([]);
  expect(await run(["trial"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Name an empty group"),
  });
});

test("what is left is named, and exits 1", async () => {
  const { args, env, group } = await pool({ deletes: "stick" });
  const { status, stdout } = await run([...args, "--wait-timeout", "1s"], { env });
  expect([status, group.vms().length]).toEqual([1, 1]);
  expect(stdout).toContain(`${group.vms()[0]?.providerID} (deleting)`);
});

test("SIGINT empties the group, saves the record and exits 1", async () => {
  const { args, env, group } = await pool({ operationMs: Infinity });
  const file = join(scratch(), "trial.json");
  const { child, ended, output } = spawnCli([...args, "--record", file, "-o", "json"], { env });
  await vi.waitFor(() => expect(group.vms()).toHaveLength(2), 50_000);
  child.kill("SIGINT");
  await vi.waitFor(() => expect(output.stderr).toContain("Emptying"), 10_000);
  group.behave({ operationMs: 0 });
  const { status, stdout } = await ended;
  expect([status, JSON.parse(stdout).error.code]).toEqual([1, "interrupted"]);
  expect([group.size, group.vms()]).toEqual([0, []]);
  expect(JSON.parse(readFileSync(file, "utf8")).exchanges).not.toEqual([]);
});

test("only the trial command imports the code that goes round the gate", () => {
  const importers = readdirSync(join(root, "packages")).flatMap((name) => {
    const source = join(root, "packages", name, "src");
    return readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts"))
      .filter((file) =>
        /["/]trial(\/(?!command)|")|core\/trial/.test(importsOf(join(source, file))),
      )
      .map((file) => `${name}/${file}`);
  });
  expect(importers.sort()).toEqual([
    "cli/commands/trial/action.ts",
    "cli/commands/trial/drain.ts",
    "cli/commands/trial/view.ts",
    "core/trial.ts",
  ]);
  expect(importsOf(join(root, "packages/core/src/index.ts"))).not.toContain("trial");
});

function importsOf(path: string) {
  return (
    readFileSync(path, "utf8")
      .match(/(from |import\()"[^"]+"/g)
      ?.join() ?? ""
  );
}
