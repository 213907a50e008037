import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "nodegroups-tests");

function prefixOf(packages: readonly string[]): string {
  return join(cache, createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 12));
}

export function onPath(program: string): boolean {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return folders.some((folder) => existsSync(join(folder, program)));
}

/** Whether `condaInstall` can give these packages. */
export function condaAvailable(packages: readonly string[]): boolean {
  return existsSync(prefixOf(packages)) || onPath("micromamba");
}

/**
 * The `bin` folder of these conda-forge packages, installed on first use.
 * Each caller installs into a folder of its own and the first to finish links it into place,
 * so parallel test files never see half an install, and a killed one leaves no lock behind.
 */
export async function condaInstall(packages: readonly string[]): Promise<string> {
  const prefix = prefixOf(packages);
  if (!existsSync(prefix)) {
    await mkdir(cache, { recursive: true });
    const attempt = await mkdtemp(`${prefix}-`);
    const own = join(attempt, "env");
    const create = ["micromamba", "create", "--yes", "--quiet", "--prefix", own];
    const install = [...create, "--override-channels", "--channel", "conda-forge", ...packages];
    // Where there is flock, latecomers wait for the first download and do not repeat it.
    const unlessDone = ["sh", "-c", '[ -e "$0" ] || { "$@" && ln -sn "$OWN" "$0"; }', prefix];
    const locked = onPath("flock");
    const [program, ...args] = locked
      ? ["flock", join(cache, "lock"), ...unlessDone, ...install]
      : install;
    let kept = false;
    try {
      await promisify(execFile)(program!, args, { env: { ...process.env, OWN: own } });
      if (!locked) await symlink(own, prefix);
      kept = existsSync(own);
    } catch (error) {
      if (!existsSync(prefix)) throw error;
    } finally {
      if (!kept) await rm(attempt, { recursive: true, force: true });
    }
  }
  return join(prefix, "bin");
}
