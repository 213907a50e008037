// Compiles every package into dist/, which is what an install of this repository from git holds.
// npm cannot install the workspace, so this needs only the root's own dependencies.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { entryPoints, fail, root, tsc } from "./workspace.mjs";

/** An import of one of our packages, on a line that is not a comment. */
const OWN_IMPORT =
  /(?<!^\s*(?:\/?\*|\/\/).*)(?<=\b(?:from |import |import\()")@nodegroups\/[^"]+/gm;

// pnpm runs `prepare` on every install of the workspace, which has no use for the bundle.
if (basename(process.env.npm_execpath ?? "").startsWith("pnpm")) process.exit();

if (process.env.npm_config_global === "true" && !existsSync(join(root, "node_modules"))) {
  fail(
    "With --global, npm does not install what this build needs. Leave it out, or in a clone run:\n" +
      "  npm run pack && npm install --global ./tarballs/*.tgz",
  );
}

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });
tsc("--project", "scripts/tsconfig.bundle.json");

const bundled = new Map(
  entryPoints().map(({ specifier, folder, module }) => [
    specifier,
    join(dist, folder, "src", `${module}.js`),
  ]),
);

for (const name of readdirSync(dist, { recursive: true })) {
  if (!/\.(js|d\.ts)$/.test(name)) continue;
  const file = join(dist, name);
  const linked = readFileSync(file, "utf8").replace(OWN_IMPORT, (specifier) => {
    if (!bundled.has(specifier)) throw new Error(`${name} imports ${specifier}: no such export`);
    const path = relative(dirname(file), bundled.get(specifier)).replaceAll("\\", "/");
    return path.startsWith(".") ? path : `./${path}`;
  });
  writeFileSync(file, linked);
}
