// Writes each built package's tarball to tarballs/.
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { packages, root, run, writeJson } from "./workspace.mjs";

/**
 * npm asks the registry even about an optional peer, and our names are not ours there. So they stay
 * only in `peerDependenciesMeta`, which npm ignores and pnpm and Yarn read as optional peers.
 */
function published({ scripts, devDependencies, peerDependencies = {}, ...manifest }) {
  const peers = Object.entries(peerDependencies).filter(([, to]) => !to.startsWith("workspace:"));
  return peers.length > 0 ? { ...manifest, peerDependencies: Object.fromEntries(peers) } : manifest;
}

/** Leaves out what the compiler once built from a source that has since gone. */
function belongs(packagePath, file) {
  const source = file.replace(/^dist([\\/].+?)\.(d\.ts|js)$/, "src$1.ts");
  return file !== "node_modules" && existsSync(join(packagePath, source));
}

const destination = join(root, "tarballs");
const staging = mkdtempSync(join(tmpdir(), "nodegroups-pack-"));
process.on("exit", () => rmSync(staging, { recursive: true, force: true }));

const staged = packages().map(({ folder, path, manifest }) => {
  const copy = join(staging, folder);
  cpSync(path, copy, { recursive: true, filter: (file) => belongs(path, relative(path, file)) });
  cpSync(join(root, "LICENSE"), join(copy, "LICENSE"));
  writeJson(join(copy, "package.json"), published(manifest));
  return copy;
});

rmSync(destination, { recursive: true, force: true });
mkdirSync(destination);
run("npm", ["pack", "--loglevel=warn", ...staged], { cwd: destination, stdio: "inherit" });
