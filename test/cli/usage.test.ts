import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ociCloud } from "./oci-cloud.js";
import { file, run } from "./run.js";

const pool = "1:5:ocid1.nodepool.oc1.phx.a";

it.each([
  ["", "Usage: nodegroups"],
  ["discovr", "Did you mean discover?"],
  ["discover", "--node-group-auto-discovery or --nodes"],
  ["discover --nodes 1:2:a --node-group-auto-discovery label:a=b", "cannot be used together"],
  [`discover --nodes ${pool} --cloud-provider azure`, "is a spec for oci"],
  ["discover --nodes 1:2:a --cloud-provider aws", "takes azure or oci"],
  ["discover --nodes 5:1:a", '"5:1:a"'],
  ["discover --node-group-auto-discovery lable:a=b", '"label:"'],
  ["discover --demo -o yaml", "table, json"],
  ["discover --demo --inventory a.json", "cannot be used with"],
  ["discover --inventory absent.json", "absent.json: there is no such file"],
  ["resolve --nodes 1:2:a", "no kubeconfig"],
  ["delete-nodes a --nodes 1:2:a", "no kubeconfig"],
  ["scale web --demo", "--by"],
  ["scale web --demo --by 1 --to 5", "cannot be used with"],
  ["scale web --demo --to -1", "least allowed is 0"],
  ["completion tcsh", "bash, zsh, fish"],
  ["scale web --demo --by 0", "above or below zero"],
  ["scale web --demo --by 1.5", "whole number"],
  ["scale web --demo --by 1 --wait-timeout 5", "--wait-timeout"],
  ["scale web --demo --by 1 --wait-timeout 600h", "596h"],
  ["scale web --demo --by 1 --vm-template vm.json", "GROUP=FILE"],
])("exits 2 for %j", async (line, message) => {
  const { status, stdout, stderr } = await run(line.split(" ").filter(Boolean));
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

it("exits 2 when a problem is one of configuration", async () => {
  const config = file("azure.json", '{\n"aadClientSecret": "hunter2"\n"resourceGroup": "a"}');
  const args = ["--nodes", "1:2:a", "--cloud-config", config];
  for (const command of [["discover"], ["template", "a"], ["resolve", "kind://a"]]) {
    const { status, stdout, stderr } = await run([...command, ...args]);
    expect(status).toBe(2);
    expect(stdout + stderr).toContain("azure.json, line 3");
    expect(stdout + stderr).not.toContain("hunter2");
  }
});

it("gives each cloud its own --cloud-config, and carries on past a broken one", async () => {
  const { cloud, env } = await ociCloud([{ name: "api", size: 1 }]);
  const specs = ["--nodes", "1:2:a", "--nodes", `1:2:${cloud.group("api").id}`];
  const configs = [file("oci.ini", "; mine\n[Global]\n"), file("azure.json", "{")];
  const flags = configs.flatMap((path) => ["--cloud-config", path]);
  const { groups, problems } = (
    await run(["discover", "-o", "json", ...specs, ...flags], { env })
  ).json();
  expect(groups).toMatchObject([{ name: "api" }]);
  expect(problems).toMatchObject([{ message: expect.stringContaining("azure.json") }]);
});

it("exits 1, with the cloud's request id, when a write is refused", async () => {
  const { cloud, env, spec } = await ociCloud([{ name: "api", size: 1, tags: { on: "yes" } }]);
  cloud.inject({ method: "write", status: 403 });
  const { status, stderr } = await run(["scale", "api", "--by", "1", ...spec], { env });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .* requestId=/)]);
});

it("prints the package's version, and help with or without the help command", async () => {
  const manifest = readFileSync(
    new URL("../../packages/cli/package.json", import.meta.url),
    "utf8",
  );
  expect((await run(["--version"])).stdout).toBe(`${JSON.parse(manifest).version}\n`);
  const help = await run(["scale", "--help"]);
  expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining("--by <nodes>") });
  expect((await run(["help", "scale"])).stdout).toBe(help.stdout);
});

it.each([
  ["scale absent --by 1 --demo -o json", 1, "not-found", 'There is no group "absent"'],
  ["scale web --by 99 --demo --output=json", 1, "out-of-bounds", "maximum"],
  ["discover -o json", 2, "invalid-config", "No groups are selected"],
  ["scale web --by 0 --demo -o json", 2, "invalid-argument", "above or below zero"],
  ["drain a -ojson --timeout 5", 2, "invalid-argument", "--timeout"],
])("%s prints its error as JSON too", async (line, exit, code, text) => {
  const { status, stderr, json } = await run(line.split(" "));
  const message = expect.stringContaining(text);
  expect([status, json(), stderr]).toEqual([exit, { error: { code, message } }, message]);
});

it("gives the cloud's code and request id in a JSON error", async () => {
  const { cloud, env, spec } = await ociCloud([{ name: "api", size: 1, tags: { on: "yes" } }]);
  cloud.inject({ method: "write", status: 403, code: "NotAllowed" });
  const { json } = await run(["scale", "api", "--by", "1", "-o", "json", ...spec], { env });
  expect(json().error).toMatchObject({
    code: "permission-denied",
    cloudCode: "NotAllowed",
    requestId: expect.any(String),
  });
});
