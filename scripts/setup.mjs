// Installs and builds the workspace with nothing but Node and npm. Quick when both are up to date.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { pnpm, root, tsc, writeJson } from "./workspace.mjs";

process.chdir(root);

const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

// `npm install` links no workspace package, and moves aside what pnpm installed.
if (existsSync("node_modules/.package-lock.json")) rmSync("node_modules", { recursive: true });

if (read("node_modules/.pnpm/lock.yaml") !== read("pnpm-lock.yaml")) {
  pnpm("install", "--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false");
}

// With no lockfile of its own, `npm install` would study pnpm's links for minutes and then crash.
if (!existsSync("package-lock.json")) {
  writeJson("package-lock.json", { lockfileVersion: 3, packages: {} });
}

tsc("--build");
