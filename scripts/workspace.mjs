// What the scripts and the packaging tests know about the workspace, all of it read from the manifests.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
export const writeJson = (path, value) =>
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);

export function packages() {
  return readdirSync(join(root, "packages"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name: folder }) => {
      const path = join(root, "packages", folder);
      return { folder, path, manifest: readJson(join(path, "package.json")) };
    });
}

/** Every importable module, such as `@nodegroups/core/driver`: `driver` in the folder `core`. */
export function entryPoints() {
  return packages().flatMap(({ folder, manifest }) =>
    Object.entries(manifest.exports)
      .filter(([, target]) => target.types)
      .map(([subpath, target]) => ({
        folder,
        specifier: manifest.name + subpath.slice(1),
        module: target.default.replace(/^\.\/dist\/|\.js$/g, ""),
      })),
  );
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program, and exits if it fails. Standard output is left to what the user asked for. */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, {
    cwd: root,
    stdio: ["ignore", 2, 2],
    // On Windows, npm and npx are batch files.
    shell: process.platform === "win32" && program !== process.execPath,
    ...options,
  });
  if (error) fail(`Cannot run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function tsc(...args) {
  const manifest = createRequire(import.meta.url).resolve("typescript/package.json");
  run(process.execPath, [join(dirname(manifest), readJson(manifest).bin.tsc), ...args]);
}

/** The pinned pnpm, whether or not one is installed. */
export function pnpm(...args) {
  run("npx", ["--yes", readJson(join(root, "package.json")).packageManager, ...args]);
}
