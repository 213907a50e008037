import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { runProgram } from "../../packages/cli/src/program.js";

export const BIN = fileURLToPath(new URL("../../packages/cli/bin/nodegroups.js", import.meta.url));
const LOOPBACK_ONLY = new URL("../support/loopback-only.mjs", import.meta.url).href;

interface Options {
  readonly env?: Record<string, string>;
  /** Makes both streams terminals of this width. */
  readonly columns?: number;
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "nodegroups-cli-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes a file that lasts for the test, as JSON unless it is text or bytes. */
export function file(name: string, contents: unknown) {
  const path = join(scratch(), name);
  const raw = typeof contents === "string" || contents instanceof Uint8Array;
  writeFileSync(path, raw ? contents : JSON.stringify(contents, undefined, 2));
  return path;
}

/** Starts the program in this process, with no variables but those given and an empty home. */
export function start(args: readonly string[], { env, columns }: Options = {}) {
  const output = { stdout: "", stderr: "" };
  const stream = (name: keyof typeof output) =>
    Object.assign(
      new Writable({
        write(chunk, _encoding, written) {
          output[name] += chunk;
          written();
        },
      }),
      { isTTY: columns !== undefined, columns },
    );
  const stopping = new AbortController();
  onTestFinished(() => stopping.abort());
  const ended = runProgram(args, {
    stdout: stream("stdout"),
    stderr: stream("stderr"),
    env: { HOME: scratch(), ...env },
    signal: stopping.signal,
  }).then((status) => ({ status, ...output, json: () => JSON.parse(output.stdout) }));
  return { output, ended, stop: () => stopping.abort() };
}

export function run(args: readonly string[], options?: Options) {
  return start(args, options).ended;
}

/** Starts the built command in its own process. */
export function spawnCli(
  args: readonly string[],
  { env, node = [], bin = BIN }: Pick<Options, "env"> & { node?: string[]; bin?: string } = {},
) {
  const child = spawn(process.execPath, ["--import", LOOPBACK_ONLY, ...node, bin, ...args], {
    env: { HOME: scratch(), ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = once(child, "close").then(([status]) => ({ status, ...output }));
  return { child, output, ended };
}

/** The variables of a shell that has the built command on its path, and an empty home. */
export function shellEnvironment(env: Record<string, string> = {}) {
  const folder = scratch();
  const script = `#!/bin/sh\nexec '${process.execPath}' --import '${LOOPBACK_ONLY}' '${BIN}' "$@"\n`;
  writeFileSync(join(folder, "nodegroups"), script, { mode: 0o755 });
  return { HOME: folder, ...env, PATH: `${folder}:${process.env.PATH}` };
}
