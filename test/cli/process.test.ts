// What only a real process shows. These run the built command.
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { simulateAzure } from "@nodegroups/testing";
import { expect, it, onTestFinished, vi } from "vitest";
import { ociCloud } from "./oci-cloud.js";
import { BIN, file, scratch, spawnCli } from "./run.js";

const LOG_MODULES = new URL("log-modules.mjs", import.meta.url).href;
const HEAVY = {
  core: /packages\/core\//,
  azure: /packages\/azure\//,
  oci: /packages\/oci\//,
  kubernetes: /packages\/kubernetes\//,
  "Azure SDK": /node_modules\/@azure\//,
  "OCI SDK": /node_modules\/oci-/,
  "Kubernetes SDK": /node_modules\/@kubernetes\//,
  gRPC: /node_modules\/@grpc\//,
  "logs and metrics": /node_modules\/(pino|prom-client)\//,
};

const emptyExport = () => ["--inventory", file("empty.json", "[]")];
const manyIds = (count: number) =>
  file("ids.txt", Array.from({ length: count }, (_, at) => `kind://node-${at}`).join(" "));

async function loadedBy(args: string[]) {
  const log = file("modules.log", "");
  await spawnCli(args, { node: ["--import", LOG_MODULES], env: { MODULE_LOG: log } }).ended;
  const urls = readFileSync(log, "utf8");
  expect(urls).toContain("commander");
  return Object.entries(HEAVY).flatMap(([name, pattern]) => (pattern.test(urls) ? name : []));
}

/** The command with only these of our packages beside it. */
function installWith(...packages: string[]) {
  const [from, to] = [dirname(dirname(BIN)), scratch()];
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(from, part), join(to, part), { recursive: true });
  mkdirSync(join(to, "node_modules/@nodegroups"), { recursive: true });
  const { dependencies } = JSON.parse(readFileSync(join(from, "package.json"), "utf8"));
  for (const name of [
    ...Object.keys(dependencies),
    ...packages.map((one) => `@nodegroups/${one}`),
  ]) {
    symlinkSync(join(from, "node_modules", name), join(to, "node_modules", name));
  }
  return join(to, "bin/nodegroups.js");
}

it.each([
  ["--help", []],
  ["delete-nodes --help", []],
  ["serve --help", []],
  ["discover --demo --nodes 1:5:web", ["core", "azure", "Azure SDK"]],
  ["resolve --demo --nodes 1:5:ocid1.nodepool.oc1.phx.api", ["core", "oci", "OCI SDK"]],
  ["uncordon a", ["core", "kubernetes"]],
])("%s loads only %j", async (line, expected) => {
  expect(await loadedBy(line.split(" "))).toEqual(expected);
});

it("loads no SDK for an inventory", async () => {
  expect(await loadedBy(["discover", ...emptyExport()])).toEqual(["core", "azure", "oci"]);
});

it("works with one cloud installed, and names the package that is missing", async () => {
  const bin = installWith("core", "azure");
  const outcome = async (...args: string[]) => {
    const { status, stderr } = await spawnCli(args, { bin }).ended;
    return [status, /needs the package (\S+)\. Install/.exec(stderr)?.[1]];
  };
  expect(await outcome("resolve", "kind://a", ...emptyExport())).toEqual([0, undefined]);
  expect(await outcome("discover", "--nodes", "1:2:ocid1.nodepool.oc1.phx.a")).toEqual([
    2,
    "@nodegroups/oci",
  ]);
  expect(await outcome("discover", "--demo")).toEqual([2, "@nodegroups/testing"]);
  expect(await outcome("drain", "a")).toEqual([2, "@nodegroups/kubernetes"]);
  expect((await spawnCli(["discover"], { bin: installWith() }).ended).stderr).toContain(
    "@nodegroups/core.",
  );
});

it("says so when core is from another commit", async () => {
  const bin = installWith();
  const core = join(dirname(bin), "../node_modules/@nodegroups/core");
  mkdirSync(core);
  writeFileSync(join(core, "package.json"), '{ "exports": { ".": "./index.mjs" } }');
  writeFileSync(join(core, "index.mjs"), "export class NodeGroupsError {}");
  expect(await spawnCli(["discover"], { bin }).ended).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("from different commits"),
  });
});

it("scales an Azure group named by a UTF-16 azure.json on standard input, then exits", async () => {
  const cloud = await simulateAzure({ groups: [{ name: "web", size: 1 }] });
  onTestFinished(() => cloud.close());
  const { ARM_RESOURCE_GROUP, ...env } = await cloud.environment(scratch());
  const { child, ended } = spawnCli(
    ["scale", "web", "--by", "2", "--nodes", "1:5:web", "--cloud-config", "-"],
    { env },
  );
  child.stdin.end(
    Buffer.from(`\ufeff{\r\n"resourceGroup": "${ARM_RESOURCE_GROUP}"\r\n}`, "utf16le"),
  );
  expect(await ended).toMatchObject({ status: 0, stdout: "web is going from 1 to 3.\n" });
  expect(cloud.group("web").size).toBe(3);
});

it("gives a slow reader all of a large result", async () => {
  const { child, ended } = spawnCli([
    "resolve",
    "-f",
    manyIds(20_000),
    "-o",
    "json",
    ...emptyExport(),
  ]);
  await once(child.stdout, "data");
  child.stdout.pause();
  await sleep(200);
  child.stdout.resume();
  const { status, stdout } = await ended;
  expect([status, JSON.parse(stdout).length]).toEqual([0, 20_000]);
});

it("ends quietly when its reader goes away", async () => {
  const flags = ["-f", manyIds(20_000), "--log-level", "error", ...emptyExport()];
  const { child, ended } = spawnCli(["resolve", ...flags]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: "" });
});

it.each(["SIGINT", "SIGTERM"] as const)("stops on %s while it waits for input", async (signal) => {
  const log = file("modules.log", "");
  const { child, ended } = spawnCli(["resolve", "-f", "-"], {
    node: ["--import", LOG_MODULES],
    env: { MODULE_LOG: log },
  });
  await vi.waitFor(
    () => expect(readFileSync(log, "utf8")).toContain("commands/resolve/action"),
    30_000,
  );
  child.kill(signal);
  expect(await ended).toMatchObject({ status: 1, stderr: "error: Interrupted.\n" });
});

it.each([
  ["a terminal closes", "SIGHUP", {}, true],
  ["npx repeats a Ctrl-C", "SIGINT", { npm_lifecycle_event: "npx" }, true],
  ["Ctrl-C is pressed twice", "SIGINT", {}, false],
] as const)("cleans up or not when %s", async (_, signal, more, cleansUp) => {
  const tags = { "nodegroups-trial": "true" };
  const { cloud, env } = await ociCloud([
    { name: "spare", tags, behaviour: { operationMs: Infinity } },
  ]);
  const group = cloud.group("spare");
  const { child, output, ended } = spawnCli(["trial", group.id, "--no-drain"], {
    env: { ...env, ...more },
  });
  await vi.waitFor(() => expect(group.vms()).toHaveLength(2), 50_000);
  child.stderr.on("data", function repeat() {
    if (!output.stderr.includes("Emptying")) return;
    child.stderr.off("data", repeat);
    child.kill(signal);
    if (cleansUp) group.behave({ operationMs: 0 });
  });
  child.kill(signal);
  const { status, stdout } = await ended;
  expect([status, stdout.includes("is empty again")]).toEqual([1, cleansUp]);
});
