import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { entryPoints, packages, root } from "../../scripts/workspace.mjs";
import { isInternal } from "./stability.js";

/** The packages of ours that each may import. A package that is not listed may import core. */
const MAY_IMPORT = {
  core: [],
  cli: packages().map(({ folder }) => folder),
};

const entries = entryPoints();

const SDKS = { azure: /^@azure/, oci: /^oci-/, kubernetes: /^@kubernetes\//, grpc: /^@grpc\// };

const IMPORT = /(?<!^\s*(?:\/?\*|\/\/).*)\b(?:from |import |import\(\s*|require\()"([^"]+)"/gm;

function sourcesIn(folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory())
      return /^(node_modules|dist|\..*)$/.test(entry.name) ? [] : sourcesIn(path);
    return /\.m?[jt]s$/.test(path) ? [path] : [];
  });
}

/** Every import under a folder, of types too. A relative one has the `path` that it leads to. */
function importsIn(folder: string) {
  return sourcesIn(folder).flatMap((file) =>
    [...readFileSync(join(root, file), "utf8").matchAll(IMPORT)].map(([, specifier]) => ({
      file,
      specifier: specifier!,
      path: specifier!.startsWith(".") ? join(dirname(file), specifier!) : undefined,
      entry: entries.find((entry) => entry.specifier === specifier),
    })),
  );
}

type Import = ReturnType<typeof importsIn>[number];

function expectOnly(folder: string, allowed: (each: Import) => unknown) {
  const imports = importsIn(folder);
  expect(imports).not.toEqual([]);
  const refused = imports.filter((each) => !isBuiltin(each.specifier) && !allowed(each));
  expect(refused.map(({ file, specifier }) => `${file} imports ${specifier}`)).toEqual([]);
}

/** Users install no development dependency, so only its types may be used. */
function onlyTypes(file: string, specifier: string) {
  const source = readFileSync(join(root, file), "utf8");
  return !source.replace(/^import type [^;]+;/gm, "").includes(`"${specifier}"`);
}

const within = (folder: string, path: string) => !relative(folder, path).startsWith("..");

describe.each(packages())("$manifest.name", ({ folder, manifest }) => {
  const source = join("packages", folder, "src");
  const dependencies = Object.keys(manifest.dependencies ?? {});

  test("imports only itself, its dependencies and the packages below it", () => {
    expectOnly(source, ({ file, specifier, path, entry }) => {
      if (path) return within(source, path);
      if (entry) return (MAY_IMPORT[folder] ?? ["core"]).includes(entry.folder);
      if (specifier in (manifest.devDependencies ?? {})) return onlyTypes(file, specifier);
      return dependencies.some((name) => within(name, specifier));
    });
  });

  test("depends on no other package's SDK, and on none of our names", () => {
    const foreign = Object.entries(SDKS).flatMap(([owner, sdk]) => (owner === folder ? [] : [sdk]));
    const refused = [...foreign, /^@?nodegroups(\/|$)/];
    expect(dependencies.filter((name) => refused.some((each) => each.test(name)))).toEqual([]);
  });
});

test.each(["azure", "oci"])("the %s driver uses only what any driver's author can", (folder) => {
  expectOnly(join("packages", folder, "src"), ({ entry }) => !entry || !isInternal(entry));
});

test("imports between core's folders point one way", () => {
  const source = join("packages", "core", "src");
  // A loose file counts as a folder of its own.
  const folderOf = (path: string) =>
    relative(source, path)
      .split(sep)[0]!
      .replace(/\.[jt]s$/, "");
  const imports = importsIn(source)
    .flatMap(({ file, path }) => (path ? { file, from: folderOf(file), to: folderOf(path) } : []))
    .filter(({ from, to }) => from !== to);
  const reaches = (start: string, end: string) => {
    const reached = new Set([start]);
    for (const folder of reached) {
      for (const { from, to } of imports) if (from === folder) reached.add(to);
    }
    return reached.has(end);
  };
  expect(reaches("groups", "contract")).toBe(true);
  const inCircles = imports.filter(({ from, to }) => reaches(to, from));
  expect(inCircles.map(({ file, to }) => `${file} imports from ${to}`)).toEqual([]);
});

test("the examples use only public exports", () => {
  expectOnly("examples", ({ specifier, path, entry }) => {
    if (path) return within("examples", path);
    return entry ? !isInternal(entry) : !specifier.startsWith("@nodegroups/");
  });
});

test("the cross-package tests reach a library only through its exports", () => {
  // The command exports nothing, so its tests run it in-process from its sources. The tables of
  // rights are data, which the manual is held to.
  const isOpen = (path: string) => within("packages/cli", path) || /checks.rights\.js$/.test(path);
  expectOnly("test", ({ path }) => !path || !within("packages", path) || isOpen(path));
});
