// No container engine is needed: the Dockerfile's steps are read from it and run in folders.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { scratch, spawnCli } from "../cli/run.js";
import { repository, succeed } from "../install/user.js";
import { until } from "../support/control-plane.js";

const lines = (name) =>
  readFileSync(join(repository, "examples/deploy", name), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));

function inContext(file) {
  const path = relative(repository, file);
  return !lines("Dockerfile.dockerignore").some((rule) =>
    rule.startsWith("**/") ? path.split("/").includes(rule.slice(3)) : path === rule,
  );
}

/** The last stage: its folder, which stands for `/`, and its settings. */
async function build() {
  const stages = {};
  let stage;
  for (const line of lines("Dockerfile")) {
    const [instruction, ...words] = line.split(" ");
    const here = (path) => join(stage.root, resolve(stage.WORKDIR, path));
    if (instruction === "ARG") continue;
    if (instruction === "FROM") {
      stage = { root: scratch(), WORKDIR: "/" };
      stages[words[2]] = stage;
    } else if (instruction === "COPY" && words[0].startsWith("--from=")) {
      const from = join(stages[words[0].slice("--from=".length)].root, words[1]);
      mkdirSync(dirname(here(words[2])), { recursive: true });
      renameSync(from, here(words[2]));
    } else if (instruction === "COPY") {
      cpSync(join(repository, words[0]), here(words[1]), { recursive: true, filter: inContext });
    } else if (instruction === "RUN") {
      await succeed(here("."), ["sh", "-c", words.join(" ")]);
    } else {
      expect(["WORKDIR", "USER", "ENTRYPOINT", "CMD"]).toContain(instruction);
      stage[instruction] = words.join(" ");
      mkdirSync(here("."), { recursive: true });
    }
  }
  return stage;
}

test("the Dockerfile's steps give a command that starts, for a user who is not root", async () => {
  const image = await build();
  expect(image.USER).toMatch(/^[1-9]\d*:\d+$/);
  const [program, script] = JSON.parse(image.ENTRYPOINT);
  const bin = join(image.root, script);
  expect([program, existsSync(bin)]).toEqual(["node", true]);

  const help = await spawnCli(JSON.parse(image.CMD), { bin }).ended;
  expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining("termination-handler") });
  // The handler asks for its Node only after it has loaded every package that it needs.
  const handler = await spawnCli(["termination-handler"], { bin }).ended;
  expect(handler).toMatchObject({ status: 2, stderr: expect.stringContaining("NODE_NAME") });

  const addresses = ["--address=127.0.0.1:0", "--health-address=127.0.0.1:0"];
  const { child, output, ended } = spawnCli(["serve", "--demo", ...addresses], { bin });
  const [, port] = await until("the health port", () => /"port":(\d+).*health/.exec(output.stderr));
  await until("readiness", async () => (await fetch(`http://127.0.0.1:${port}/readyz`)).ok);
  child.kill("SIGTERM");
  expect((await ended).status).toBe(0);
});
