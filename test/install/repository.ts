import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import type { TestProject } from "vitest/node";
import { root } from "../../scripts/workspace.mjs";

declare module "vitest" {
  interface ProvidedContext {
    /** Outside the checkout. It holds `repository`, and in `bin` the only programs on the PATH. */
    scratch: string;
  }
}

const git = (cwd: string, ...args: string[]) =>
  execFileSync("git", args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Commits the working tree to a new repository, so that uncommitted changes are tested too. */
function snapshot(repository: string) {
  const files = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const file of files.split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(repository, file));
  }
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  git(repository, "init");
  git(repository, "add", "--all");
  git(repository, ...settings.flatMap((each) => ["-c", each]), "commit", "-nm", "Snapshot");
}

/** The machine's programs, less the JavaScript tools that a user may not have. */
function linkPrograms(bin: string) {
  const folders = process.env
    .PATH!.split(delimiter)
    .filter((path) => !path.includes("node_modules"));
  const programs = new Map<string, string>();
  for (const folder of folders.filter(existsSync).reverse()) {
    for (const name of readdirSync(folder)) programs.set(name, join(folder, name));
  }
  mkdirSync(bin);
  for (const [name, path] of programs) {
    if (!/^(pnp[mx]|yarn|corepack|tsc|nodegroups)$/.test(name)) symlinkSync(path, join(bin, name));
  }
}

export default function setup(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), "nodegroups-install-"));
  snapshot(join(scratch, "repository"));
  linkPrograms(join(scratch, "bin"));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
