import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { entryPoints, packages, root } from "../../scripts/workspace.mjs";
import {
  emptyFolder,
  expectConsumerToWork,
  expectDemo,
  install,
  installed,
  nodegroups,
  repository,
  succeed,
} from "./user.js";

const clone = emptyFolder();
const folders = packages().map(({ folder }) => folder);
const { version } = packages()[0].manifest;
const tarball = (folder: string) => join(clone, `tarballs/nodegroups-${folder}-${version}.tgz`);
const tool = (path: string) => ["node", join(root, "test/node_modules", path)];
const ours = (project: string) => installed(project).filter((name) => /^@?nodegroups/.test(name));

let demo: string;
beforeAll(async () => {
  await succeed(clone, ["git", "clone", repository, "."]);
  await succeed(clone, ["npm", "install"]);
  demo = await succeed(clone, ["npm", "run", "--silent", "demo"]);
  await succeed(clone, ["npm", "run", "pack"]);
});

test("the demo runs in a fresh clone, even after a plain npm install", () => {
  expect(demo).toContain("vmss-uniform");
});

test("a fresh clone packs every package, and stays clean", async () => {
  const expected = folders.map((folder) => basename(tarball(folder)));
  expect(readdirSync(join(clone, "tarballs"))).toEqual(expected);
  expect(await succeed(clone, ["git", "status", "--porcelain"])).toBe("");
});

describe.each(folders)("the %s tarball", (folder) => {
  test("passes publint", async () => {
    await succeed(clone, [...tool("publint/src/cli.js"), "run", tarball(folder), "--strict"]);
  });

  test.runIf(entryPoints().some((entry) => entry.folder === folder))(
    "passes Are The Types Wrong",
    async () => {
      const flags = ["--profile", "esm-only", "--no-definitely-typed"];
      await succeed(clone, [
        ...tool("@arethetypeswrong/cli/dist/index.js"),
        tarball(folder),
        ...flags,
      ]);
    },
  );

  test("alone, brings no other package of ours", async () => {
    const project = await install("--package-lock-only", tarball(folder));
    expect(ours(project)).toEqual([`@nodegroups/${folder}`]);
  });
});

describe("all the tarballs together", () => {
  let project: string;
  beforeAll(async () => {
    project = await install(...folders.map(tarball), "@types/node@20");
  });

  test("are one copy of each package, with its licence", () => {
    expect(ours(project)).toEqual(folders.map((folder) => `@nodegroups/${folder}`));
    for (const name of ours(project)) {
      expect(existsSync(join(project, "node_modules", name, "LICENSE")), name).toBe(true);
    }
  });

  test("give the command", async () => {
    expect((await nodegroups(project, "--version")).stdout).toBe(`${version}\n`);
    await expectDemo(project);
  });

  test("give the library, with types", () => expectConsumerToWork(project));
});

test.each([
  { cloud: "azure", other: "oci", sdk: /^@azure/, otherSdk: /^oci-/ },
  { cloud: "oci", other: "azure", sdk: /^oci-/, otherSdk: /^@azure/ },
])("a user of $cloud alone gets no SDK of $other", async ({ cloud, other, sdk, otherSdk }) => {
  const specs = { azure: "1:5:workers", oci: "1:5:ocid1.nodepool.oc1.phx.example" };
  const project = await install("--engine-strict", ...["core", "cli", cloud].map(tarball));
  expect(installed(project)).toContainEqual(expect.stringMatching(sdk));
  expect(installed(project).filter((name) => otherSdk.test(name))).toEqual([]);
  await succeed(project, ["node", "-e", `import("@nodegroups/${cloud}")`]);

  const refused = await nodegroups(project, "discover", "--nodes", specs[other]);
  expect(refused.stderr).toContain(`@nodegroups/${other}`);
  expect(refused.status).toBe(2);
});
