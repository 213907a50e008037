// Installs and builds the workspace with nothing but Node and npm. Quick when both are up to date.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function run(command) {
  // Standard output belongs to the command that the user asked for.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

if (read("node_modules/.pnpm/lock.yaml") !== read("pnpm-lock.yaml")) {
  const { packageManager } = JSON.parse(read("package.json"));
  run(`npx --yes ${packageManager} install --frozen-lockfile --config.confirmModulesPurge=false`);
}
run("npm run --silent build");
