import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readJson, root, writeJson } from "../../scripts/workspace.mjs";
import { codeBlocks } from "./manual.js";

/** The names of an install from git, such as `nodegroups/azure`, mapped to the workspace's build. */
function gitNames() {
  const entries = Object.entries<any>(readJson(join(root, "package.json")).exports);
  return Object.fromEntries(
    entries
      .filter(([, { types }]) => types)
      .map(([subpath, { types }]) => [
        join("nodegroups", subpath),
        [join(root, types.replace(/dist\/(\w+)\/src/, "packages/$1/dist"))],
      ]),
  );
}

/** Saves the blocks of the autoscaler's tutorial under the names that it gives them. */
function saveTutorial(folder: string) {
  const page = "docs/write-an-autoscaler.md";
  const names = [...readFileSync(join(root, page), "utf8").matchAll(/Save this as `(.+?)`/g)];
  const blocks = codeBlocks(/^ts$/).filter((block) => block.page === page);
  for (const [at, { text }] of blocks.entries()) writeFileSync(join(folder, names[at][1]), text);
}

/** Under test/, the samples find the packages as a user's program would. */
function sampleFolder() {
  mkdirSync(join(root, "test/.cache"), { recursive: true });
  const folder = mkdtempSync(join(root, "test/.cache/samples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the autoscaler's tutorial passes its own test", () => {
  const folder = sampleFolder();
  saveTutorial(folder);
  const alias = Object.entries(gitNames()).map(([name, [types]]) => [
    name,
    types.replace(/\.d\.ts$/, ".js"),
  ]);
  // An alias also matches what is under it, so the bare name comes last.
  const config = { resolve: { alias: Object.fromEntries(alias.sort().reverse()) } };
  writeFileSync(join(folder, "vitest.config.js"), `export default ${JSON.stringify(config)}`);
  const vitest = join(root, "node_modules/vitest/vitest.mjs");
  const env = { PATH: process.env.PATH, NO_COLOR: "1" };
  const ran = spawnSync(process.execPath, [vitest, "run"], { cwd: folder, env, encoding: "utf8" });
  expect([ran.status, ran.stdout + ran.stderr]).toEqual([0, expect.stringContaining("1 passed")]);
});

test("every sample imports the names that the README's install gives", () => {
  const imports = codeBlocks(/^(ts|typescript|js)$/).flatMap(({ page, text }) =>
    [...text.matchAll(/(?:from |import[ (])"(@?nodegroups\b.*?)"/g)].map(([, name]) => [
      page,
      name,
    ]),
  );
  const installed = gitNames();
  expect(imports).not.toEqual([]);
  expect(imports.filter(([, name]) => !(name in installed))).toEqual([]);
});

test("every TypeScript sample and example compiles", () => {
  const folder = sampleFolder();
  const samples = codeBlocks(/^(ts|typescript)$/);
  expect(samples).not.toEqual([]);
  for (const { page, number, text } of samples) {
    writeFileSync(join(folder, `${page.replace(/\W/g, "-")}-block-${number}.ts`), text);
  }
  saveTutorial(folder);
  writeJson(join(folder, "tsconfig.json"), {
    extends: join(root, "tsconfig.base.json"),
    compilerOptions: {
      noEmit: true,
      composite: false,
      declaration: false,
      tsBuildInfoFile: null,
      rootDir: root,
      moduleDetection: "force",
      allowImportingTsExtensions: true,
      noUnusedLocals: false,
      noUnusedParameters: false,
      paths: gitNames(),
    },
    include: ["*.ts", join(root, "examples")],
  });

  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], {
    cwd: folder,
    encoding: "utf8",
  });
  expect(stdout + stderr).toBe("");
  expect(status).toBe(0);
});
