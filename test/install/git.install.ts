import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { root } from "../../scripts/workspace.mjs";
import {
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

  test("has the changelog", () => {
    expect(existsSync(join(project, "node_modules/nodegroups/CHANGELOG.md"))).toBe(true);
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
