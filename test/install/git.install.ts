import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import {
  emptyFolder,
  expectConsumerToWork,
  expectDemo,
  install,
  installed,
  repository,
  succeed,
} from "./user.js";

describe("an install from git", () => {
  let project: string;
  beforeAll(async () => {
    project = await install(`git+${pathToFileURL(repository)}`, "@types/node@20");
  });

  test("is one package", () => {
    expect(installed(project).filter((name) => name.includes("nodegroups"))).toEqual([
      "nodegroups",
    ]);
  });

  test("gives the command", () => expectDemo(project));

  test("gives the library, with types", () =>
    expectConsumerToWork(project, (source) =>
      source.replace(/@nodegroups(\/core)?/g, "nodegroups"),
    ));

  test("passes publint", async () => {
    const publint = join(root, "test/node_modules/publint/src/cli.js");
    await succeed(project, [
      "node",
      publint,
      "node_modules/nodegroups",
      "--strict",
      "--pack=false",
    ]);
  });
});

test("the demo runs in a fresh clone, even after a plain npm install", async () => {
  const clone = emptyFolder();
  await succeed(clone, ["git", "clone", repository, "."]);
  await succeed(clone, ["npm", "install"]);
  const demo = await succeed(clone, ["npm", "run", "--silent", "demo"]);
  expect(demo).toContain("vmss-uniform");
  expect(await succeed(clone, ["git", "status", "--porcelain"])).toBe("");
});
