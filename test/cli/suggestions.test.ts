// Each test pastes what was suggested into a real shell.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { simulateAzure } from "@nodegroups/testing";
import { expect, it, onTestFinished } from "vitest";
import { Suggestions } from "../../packages/cli/src/output/suggestions.js";
import { ociCloud } from "./oci-cloud.js";
import { file, run, scratch, shellEnvironment, spawnCli } from "./run.js";

const AWKWARD = "it's $(echo my) `own` *folder";

function paste(line: string, env: Record<string, string> = {}) {
  return new Promise<{ status: unknown; output: string }>((resolve) => {
    execFile("sh", ["-c", line], { env: shellEnvironment(env) }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

const suggested = (text: string) =>
  /^ {2}\$ (nodegroups .*)$/m.exec(text)?.[1] ?? /`(nodegroups .*)`/.exec(text)?.[1] ?? text;

it("carries doctor's specs and demo over to delete-nodes, and not its own flags", async () => {
  const spec = ["--node-group-auto-discovery", "label:autoscale = true,min=0,max=10"];
  const { stdout } = await run(["doctor", "--demo", ...spec, "--timeout", "30s"]);
  expect(suggested(stdout)).not.toContain("--timeout");
  expect(await paste(suggested(stdout))).toMatchObject({
    status: 0,
    output: expect.stringContaining("being deleted"),
  });
});

it("names the configuration file, also when a variable gave it", async () => {
  const path = file(`${AWKWARD}.yaml`, "demo: true\nnodes: 1:5:gpu\n");
  const args = ["doctor", "--nodes", "1:5:web", "-o", "json"];
  const { checks } = (await run(args, { env: { NODEGROUPS_CONFIG: path } })).json();
  const { fix } = checks.find(({ id }) => id === "vm-without-node");
  expect(fix).toMatch(/ --nodes 1:5:web --config '/);
  expect(await paste(fix)).toMatchObject({ status: 0 });
});

it("writes out the values of a configuration that came from standard input", async () => {
  const { child, ended } = spawnCli(["doctor", "--config", "-"]);
  child.stdin.end("demo: true\nnodes: 1:5:web\n");
  expect(suggested((await ended).stdout)).toMatch(/\/3 --nodes 1:5:web --demo$/);
});

it("begins with npx if the user's own command did", async () => {
  const env = { npm_lifecycle_event: "npx", npm_lifecycle_script: "'nodegroups'" };
  const { stdout } = await run(["doctor", "--demo", "--nodes", "1:5:web"], { env });
  expect(stdout).toContain("$ npx --no-install nodegroups delete-nodes ");
});

it("completes a command inside a sentence, and keeps it on one line", async () => {
  const args = ["doctor", "--demo", "--node-group-auto-discovery", "label:a=b,min=0,max=1"];
  const { stdout } = await run(args, { columns: 60, env: { NO_COLOR: "1" } });
  expect((await paste(suggested(stdout))).output).toMatch(/^web +.*"a"/m);
});

it("gives kubectl the cluster that doctor was given", async () => {
  const given = { kubeconfig: AWKWARD, context: "prod" };
  const running = {
    getOptionValueSource: (name: string) => (name === "context" ? "config" : "cli"),
    getOptionValue: (name: string) => given[name],
  };
  const suggest = new Suggestions(running as any, [], "nodegroups.yaml", {});
  const line = suggest.fix("kubectl delete node/a");
  const { output } = await paste(`kubectl() { printf '%s|' "$@"; }; ${line}`);
  expect(output).toBe(`delete|node/a|--kubeconfig|${AWKWARD}|--context|prod|`);
});

it("withdraws a failed launch, in the same journal", async () => {
  const { cloud, env, spec } = await ociCloud([
    {
      name: `-${AWKWARD}`,
      size: 1,
      tags: { on: "yes" },
      behaviour: { launchFailure: { deliver: 1, leavesFailed: true } },
    },
  ]);
  const [group] = cloud.groups();
  const flags = [...spec, "--journal", join(scratch(), AWKWARD), "--settle-time", "300ms"];
  const failed = await run(["scale", group!.id, "--by", "3", "--wait", ...flags], { env });
  const line = suggested(failed.stdout);
  expect(line).toMatch(/ --by -2 .* --journal '.* --settle-time 300ms$/);

  const { instances } = (await run(["discover", "-o", "json", ...spec], { env })).json().groups[0];
  const unmet = instances.find(({ error }) => error).id;
  const refused = await run(["delete-nodes", "--no-drain", unmet, ...flags], { env });
  expect(suggested(refused.stderr)).toBe(line.replace("--by -2", "--by -1"));

  expect(await paste(line, env)).toMatchObject({ status: 0 });
  expect([group!.size, cloud.unnamedRemovals]).toEqual([2, []]);
});

it("waits for a decrease that was not yet safe", async () => {
  const { cloud, env, spec } = await ociCloud([{ name: "api", size: 2, tags: { on: "yes" } }]);
  cloud.group("api").vms()[0]!.evict({ keepSize: true });
  const args = ["scale", "api", "--to", "1", "--settle-time", "300ms", ...spec];
  expect(await paste(suggested((await run(args, { env })).stdout), env)).toMatchObject({
    status: 0,
  });
  expect(cloud.group("api").size).toBe(1);
});

it("removes the VMs that failed to launch, with no cluster at hand", async () => {
  const behaviour = { launchFailure: { leavesFailed: true } };
  const cloud = await simulateAzure({ groups: [{ name: "web", size: 1, behaviour }] });
  onTestFinished(() => cloud.close());
  const { ARM_RESOURCE_GROUP: resourceGroup, ...env } = await cloud.environment(scratch());
  const path = join(scratch(), `${AWKWARD}.json`);
  writeFileSync(path, JSON.stringify({ resourceGroup }));
  const args = [
    "scale",
    "web",
    "--by",
    "2",
    "--wait",
    "--nodes",
    "1:5:web",
    "--cloud-config",
    path,
  ];
  const { stdout } = await spawnCli(args, { env }).ended;
  expect(await paste(suggested(stdout), env)).toMatchObject({ status: 0 });
  expect([cloud.group("web").vms().length, cloud.unnamedRemovals]).toEqual([1, []]);
});
