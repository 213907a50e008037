import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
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

test("every TypeScript sample and example compiles", () => {
  // Under test/, the samples find the packages as a user's program would.
  mkdirSync(join(root, "test/.cache"), { recursive: true });
  const folder = mkdtempSync(join(root, "test/.cache/samples-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));

  const samples = codeBlocks(/^(ts|typescript)$/);
  expect(samples).not.toEqual([]);
  for (const { page, number, text } of samples) {
    writeFileSync(join(folder, `${page.replace(/\W/g, "-")}-block-${number}.ts`), text);
  }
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
