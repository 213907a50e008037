import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, it } from "vitest";
import { loadCommands } from "../../packages/cli/src/commands/index.js";
import { invoke } from "../../packages/cli/src/invoke.js";
import { createProgram } from "../../packages/cli/src/program.js";
import { ociCloud } from "./oci-cloud.js";
import { file, run, scratch } from "./run.js";

const config = (text: unknown) => file("nodegroups.yaml", text);

/** The flags that the command's action would get. */
async function flagsOf(line: string, path?: string) {
  const args = [...line.split(" "), ...(path ? ["--config", path] : [])];
  const output = new PassThrough();
  const env = { HOME: "/home/me" };
  const io = { stdout: output, stderr: output, env, signal: new AbortController().signal };
  let flags: any;
  const action = async () => ({
    async run(_context, given) {
      flags = given;
      return 0 as const;
    },
  });
  const program = await createProgram(args, io, async (definition, command) => {
    await invoke({ ...definition, action }, command, io);
  });
  await program.parseAsync(args, { from: "user" });
  return flags;
}

it("scales with the specs and the journal of NODEGROUPS_CONFIG", async () => {
  const { cloud, env, spec } = await ociCloud([{ name: "api", size: 1, tags: { on: "yes" } }]);
  const path = config(`node-group-auto-discovery:\n  - ${spec[1]}\njournal: state\ngrace: 1m\n`);
  const { status, stderr } = await run(["scale", "api", "--to", "2"], {
    env: { ...env, NODEGROUPS_CONFIG: path },
  });
  expect([status, cloud.group("api").size], stderr).toEqual([0, 2]);
  expect(readdirSync(join(dirname(path), "state"))).not.toEqual([]);
});

it("prefers --config, before or after the command, to the variable", async () => {
  const path = config("demo: true\nnodes: 1:5:web\noutput: json\n");
  const env = { NODEGROUPS_CONFIG: "absent.yaml" };
  for (const args of [
    ["discover", "--config", path],
    [`--config=${path}`, "discover"],
  ]) {
    expect((await run(args, { env })).json().groups).toMatchObject([{ id: "web" }]);
  }
  expect((await run(["discover"], { env })).stderr).toContain("absent.yaml: there is no such file");
  expect((await run(["completion", "bash"], { env })).status).toBe(0);
});

it("has a key for every switch and every flag with a default, of every command", async () => {
  for (const { name, options } of await loadCommands()) {
    const command = (await createProgram([name], process, async () => {})).commands.find(
      (one) => one.name() === name,
    )!;
    const required = command.registeredArguments.filter((one) => one.required);
    const line = [name, ...required.map(({ argChoices }) => argChoices?.[0] ?? "1")].join(" ");
    for (const option of name === "completion" ? [] : options) {
      const { long = "", required, defaultValue } = option;
      if (long.includes("=") || (required && defaultValue === undefined)) continue;
      const typed = await flagsOf(`${line} ${long}${required ? `=${defaultValue}` : ""}`);
      const path = config({ [long.slice(2)]: required ? defaultValue : true });
      expect(await flagsOf(line, path), `${name} ${long}`).toEqual(typed);
    }
  }
});

it.each([
  ["serve", "no-headroom: true", { headroom: false }],
  ["serve", "headroom: false", { headroom: false }],
  ["serve", "no-headroom: false", { headroom: true }],
  ["serve", "allow-plaintext: yes", { allowPlaintext: true }],
  ["serve", "gpu-type: [a100, 4090]", { gpuType: ["a100", "4090"] }],
  ["serve", "nodes: 1:5:web\nallow-writes:\n#  - infra", { nodes: ["1:5:web"] }],
  ["serve", "journal: configmap:a/b", { journal: "configmap:a/b" }],
  ["serve", "journal: none\ncloud-config: '-'", { journal: "none", cloudConfig: ["-"] }],
  ["serve", "kubeconfig: ~/.kube/prod", { kubeconfig: "/home/me/.kube/prod" }],
  ["serve", "# nothing yet\n", { headroom: true }],
  ["drain a", "dry-run: server\ngrace-period: -1", { dryRun: "server", gracePeriod: -1 }],
  ["scale a", "wait-timeout: 1m", { wait: true, waitTimeout: 60_000 }],
  ["scale a", "wait-timeout: 1m\nwait: false", { wait: false }],
  ["termination-handler", "action: { Freeze: cordon }", { action: ["Freeze=cordon"] }],
  ["discover", "demo: false\ncloud-config: /a.json", { cloudConfig: ["/a.json"] }],
])("%s reads %j", async (line, text, expected) => {
  expect(await flagsOf(line, config(text))).toMatchObject(expected);
});

it("takes paths from the file's folder, and those of flags as they are", async () => {
  const path = config("cloud-config: a.json\nvm-template: [x=vm.json]\njournal: ./none\nprices: p");
  const beside = (name: string) => join(dirname(path), name);
  expect(await flagsOf("serve --prices mine", path)).toMatchObject({
    cloudConfig: [beside("a.json")],
    vmTemplate: [`x=${beside("vm.json")}`],
    journal: beside("none"),
    prices: "mine",
  });
});

describe("a flag beats the file", () => {
  it.each([
    ["serve --settle-time 2m", "settle-time: 5m"],
    ["serve --nodes 1:2:a", "nodes: [1:2:b, 1:2:c]"],
    ["serve --nodes 1:2:a", "node-group-auto-discovery: label:a=b"],
    ["serve --node-group-auto-discovery label:a=b", "nodes: 1:2:a"],
    ["serve --no-headroom", "headroom: true"],
    ["scale a --to 3", "by: 1"],
    ["scale a --by 1 -o table", "output: wide"],
    ["drain a --force=false", "force: true"],
    ["drain a --dry-run=none", "dry-run: true"],
    ["drain a --dry-run=server", "dry-run: false"],
    ["doctor --no-cluster", "context: prod"],
    ["discover --inventory a.json", "cloud-config: azure.json"],
    ["delete-nodes a --demo", "cloud-config: azure.json\nkubeconfig: prod\ncontext: prod"],
    ["trial scratch", "nodes: 1:5:workers"],
  ])("%s leaves out %j", async (line, text) => {
    expect(await flagsOf(line, config(text))).toEqual(await flagsOf(line));
  });

  it("narrows a file for two clouds to one of them", async () => {
    const { cloud, env } = await ociCloud([{ name: "api", size: 1 }]);
    const path = config("cloud-config: [azure.json, oci.ini]\nnodes: 1:5:web");
    writeFileSync(join(dirname(path), "azure.json"), "{}");
    writeFileSync(join(dirname(path), "oci.ini"), "[Global]\n");
    const args = ["discover", "--config", path, "--nodes", `1:2:${cloud.group("api").id}`];
    expect((await run([...args, "-o", "json"], { env })).json().groups).toHaveLength(1);
  });
});

it.each([
  ["discover", "demo: true\njournl: x", /line 2: .*"journl"\. The nearest is "journal"/],
  ["discover", "settleTime: 1m", /line 1: .*The nearest is "settle-time"/],
  ["discover", "--nodes: 1:2:a", /line 1: .*The nearest is "nodes"/],
  ["discover", '{\n"demo": true,\n"__proto__": 1\n}', /line 3: .*"__proto__"/],
  ["discover", "config: other.yaml", /line 1: .*cannot name another/],
  ["discover", "demo: true\nlowering: nevr", /line 2: lowering .* The nearest is "never"/],
  ["discover", "\nsettle-time: 120", /line 2: settle-time: .*120/],
  ["discover", "demo: maybe", /line 1: demo must be true or false/],
  ["discover", "journal:\ndemo: true", /line 1: journal has no value/],
  ["discover", "context: 1.10", /line 1: context takes text.*quotes/],
  ["discover", "context: [a, b]", /line 1: context takes one value/],
  ["discover", "nodes:\n- 1:2:a\n- label: a=b", /line 3: nodes takes text/],
  ["discover", "chunk-size: 1.5", /line 1: chunk-size: Give a whole number/],
  ["discover", "demo: true\ncloud-config: a", /line 2: cloud-config cannot be used with demo/],
  ["discover", "nodes: 1:2:a\nnode-group-auto-discovery: b", /line 2: .* used with nodes/],
  ["discover", "demo: true\nnodes:\n- 1:5:web\n- 5:1:gpu", /line 4 \(nodes\)/],
  ["discover", "demo: true\nprices: absent.yaml", /line 2 \(prices\)/],
  ["discover", "nodes: 1:2:a\nnodes: 1:2:b", /line 2\b/],
  ["discover", "- --nodes=1:2:a", /must hold one YAML map/],
  ["scale a --by 1", "dry-run: server", /line 1: dry-run must be true or false/],
  ["scale a --by 1", "journal: configmp:a/b\nnodes: 1:2:a", /line 1 \(journal\)/],
  ["serve", "headroom: true\nno-headroom: true", /line 2: no-headroom cannot be used with/],
  ["fence a --power-off", "dry-run: true", /line 1: fence has no dry run/],
  ["trial --demo", "dry-run: true", /line 1: trial has no dry run/],
])("%s refuses %j", async (line, text, message) => {
  const { status, stdout, stderr } = await run([...line.split(" "), "--config", config(text)]);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(new RegExp(`nodegroups\\.yaml,? ${message.source}`));
});

it("refuses a --cloud-config that it would have to read twice from a pipe", async () => {
  const pipe = join(scratch(), "pipe");
  execFileSync("mkfifo", [pipe]);
  const specs = ["--nodes", "1:2:a", "--nodes", "1:2:ocid1.nodepool.oc1.phx.a"];
  const { status, stderr } = await run(["discover", ...specs, "--cloud-config", pipe]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("is a pipe")]);
});
