// The root package is every package in one, for installs from git. This copies their dependencies
// into its manifest; with --check it only says whether that is needed.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { fail, packages, pnpm, readJson, root, writeJson } from "./workspace.mjs";

const ranges = new Map();
for (const { manifest } of packages()) {
  for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
    const other = ranges.get(name) ?? range;
    if (other !== range) fail(`${name} is ${range} in ${manifest.name} but ${other} elsewhere.`);
    ranges.set(name, range);
  }
}
const dependencies = Object.fromEntries([...ranges].sort(([a], [b]) => (a < b ? -1 : 1)));

const path = join(root, "package.json");
const manifest = readJson(path);
if (!isDeepStrictEqual(manifest.dependencies, dependencies)) {
  if (process.argv.includes("--check")) {
    fail("The root's dependencies differ from the packages'. Run: npm run sync");
  }
  writeJson(path, { ...manifest, dependencies });
  pnpm("install", "--no-frozen-lockfile");
}
