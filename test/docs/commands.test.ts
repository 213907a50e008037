import { join } from "node:path";
import { PassThrough } from "node:stream";
import { parse } from "shell-quote";
import { expect, test, vi } from "vitest";
import { invoke } from "../../packages/cli/src/invoke.js";
import { createProgram } from "../../packages/cli/src/program.js";
import { readJson, root } from "../../scripts/workspace.mjs";
import { run, spawnCli, start } from "../cli/run.js";
import { codeBlocks, pages, tokensOf } from "./manual.js";

/** The words of each simple command in a script. A variable stands for its own name. */
function simpleCommands(script: string) {
  const commands: string[][] = [];
  for (const line of script.replaceAll("\\\n", "").split("\n")) {
    commands.push([]);
    for (const word of parse(line, (name) => name)) {
      if (typeof word === "string") commands.at(-1)!.push(word);
      else if (word.op === "glob") commands.at(-1)!.push(word.pattern);
      else commands.push([]);
    }
  }
  return commands;
}

/** Each use of `program`, after any variables and `npx --no-install`, with the words that follow it. */
function usesOf(program: string) {
  return codeBlocks(/^(sh|bash|shell)$/).flatMap(({ page, text }) =>
    simpleCommands(text).flatMap((words) => {
      const start = words.findIndex((word) => !/^(\w+=|npx$|--no-install$)/.test(word));
      const [first, ...args] = words.slice(start);
      return first === program ? [{ page, args, shown: args.join(" ") }] : [];
    }),
  );
}

/** Takes a command line through the real parser, up to where its action would start. */
async function parseOnly(args: string[]) {
  const output = new PassThrough();
  const io = { stdout: output, stderr: output, env: {}, signal: new AbortController().signal };
  const action = async () => ({ run: async () => 0 as const });
  const program = await createProgram(args, io, async (definition, command) => {
    const status = await invoke({ ...definition, action }, command, io);
    expect(status, String(output.read())).toBe(0);
  });
  await program.parseAsync(args, { from: "user" }).catch((error) => {
    if (error.exitCode !== 0) throw error; // --help and --version end by throwing.
  });
}

/** Runs `serve` until it listens, on free ports in place of those shown. */
async function serveBriefly(args: string[]) {
  const freePorts = args.map((word) => word.replace(/^(.*127\.0\.0\.1|localhost|):\d+$/, "$1:0"));
  const { output, ended, stop } = start([
    "serve",
    "--address",
    "127.0.0.1:0",
    ...freePorts.slice(1),
  ]);
  await vi.waitFor(() => expect(output.stderr).toContain('"port":'), 50_000);
  stop();
  return ended;
}

const commands = usesOf("nodegroups");
const isDemo = ({ args }) => args.includes("--demo");

test.each(commands.filter(isDemo))("$page runs $shown", async ({ args }) => {
  const { status, stdout, stderr } = await (args[0] === "serve" ? serveBriefly(args) : run(args));
  expect(status, stdout + stderr).toBe(0);
});

test.each(commands.filter((each) => !isDemo(each)))("$page has valid flags in $shown", ({ args }) =>
  parseOnly(args),
);

test("the parser check refuses a wrong flag and a wrong value", async () => {
  await expect(parseOnly(["drain", "a", "--no-such-flag"])).rejects.toThrow("unknown option");
  await expect(parseOnly(["drain", "a", "--timeout", "soon"])).rejects.toThrow("--timeout");
});

test("every npm script shown exists", () => {
  const { scripts } = readJson(join(root, "package.json"));
  const shown = usesOf("npm").filter(({ args }) => args[0] === "run");
  const missing = shown.filter(({ args }) => !args.some((word) => word in scripts));
  expect(shown).not.toEqual([]);
  expect(missing).toEqual([]);
});

test("no command can fetch a package of our names from the registry", () => {
  const fetches = /\b(npx|npm (i|install|exec))( -(?!-no-install)\S+)* @?nodegroups\b/;
  expect("npx --yes nodegroups discover").toMatch(fetches);
  expect(pages.filter((page) => tokensOf(page).some(({ raw }) => fetches.test(raw)))).toEqual([]);
});

test("the first page shows the start of the demo's real output", async () => {
  const shown = codeBlocks(/^text$/).find(({ page }) => page === "docs/get-started.md")!.text;
  const { stdout } = await spawnCli(["discover", "--demo"]).ended;
  expect(stdout.slice(0, shown.length)).toBe(shown);
});
