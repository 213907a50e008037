import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { readJson, root } from "../../scripts/workspace.mjs";

export const repository = join(inject("scratch"), "repository");

/** What `npm run` adds to the environment would point the npm under test at this checkout. */
const FROM_NPM_RUN = /^(npm_(?!config_)|npm_config_local_prefix$|NODE_PATH$)/i;
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_NPM_RUN.test(name))),
  PATH: join(inject("scratch"), "bin"),
  npm_config_audit: "false",
  npm_config_prefer_offline: "true",
};

function attempt(cwd: string, [program, ...args]: string[], variables = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(program!, args, { cwd, env: { ...env, ...variables } }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** The output of a command that must succeed. */
export async function succeed(cwd: string, command: string[], variables = {}) {
  const { status, stdout, stderr } = await attempt(cwd, command, variables);
  expect(status, `${command.join(" ")}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

export function emptyFolder() {
  return mkdtempSync(join(inject("scratch"), "user-"));
}

/** Runs `npm install` in a new project, and fails if it asks a registry about one of our names. */
export async function install(...args: string[]) {
  const asked: unknown[] = [];
  const registry = createServer((request, response) => {
    asked.push(request.url);
    response.writeHead(404).end();
  });
  await once(registry.listen(0, "127.0.0.1"), "listening");
  const project = emptyFolder();
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  try {
    const { port } = registry.address() as AddressInfo;
    const scoped = { "npm_config_@nodegroups:registry": `http://127.0.0.1:${port}` };
    await succeed(project, ["npm", "install", ...args], scoped);
  } finally {
    registry.close();
  }
  expect(asked).toEqual([]);
  return project;
}

/** The name of every package in a project's lockfile, once for each copy. */
export function installed(project: string) {
  const paths = Object.keys(readJson(join(project, "package-lock.json")).packages);
  return paths.filter(Boolean).map((path) => path.split("node_modules/").at(-1)!);
}

const GUARDED = {
  NODE_OPTIONS: `--import=${new URL("../support/loopback-only.mjs", import.meta.url)}`,
};

/** The installed command, kept to loopback. */
export function nodegroups(project: string, ...args: string[]) {
  return attempt(project, [join(project, "node_modules/.bin/nodegroups"), ...args], GUARDED);
}

export async function expectDemo(project: string) {
  const { status, stdout, stderr } = await nodegroups(project, "discover", "--demo", "-o", "json");
  expect(status, stderr).toBe(0);
  expect(new Set(JSON.parse(stdout).groups.map((group) => group.kind)).size).toBe(6);
}

/** Compiles consumer.ts in the project with `rename` applied to its imports, and runs it. */
export async function expectConsumerToWork(project: string, rename = (source: string) => source) {
  const source = readFileSync(new URL("consumer.ts", import.meta.url), "utf8");
  writeFileSync(join(project, "consumer.ts"), rename(source));
  const tsc = ["node", join(root, "node_modules/typescript/bin/tsc"), "consumer.ts"];
  const options = ["--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  const { stdout } = await attempt(project, [...tsc, ...options]);
  // Our own declarations are checked too. The SDKs' faults are not ours to mend.
  const theirs = /^node_modules\/(?!@?nodegroups\/)/;
  expect(stdout.split("\n").filter((line) => /^\S/.test(line) && !theirs.test(line))).toEqual([]);

  expect(JSON.parse(await succeed(project, ["node", "consumer.js"], GUARDED))).toEqual({
    refusals: ["invalid-config", "invalid-config"],
    sdksLoaded: [],
  });
}
