import { randomUUID } from "node:crypto";
import { link, mkdir, open, readdir, readFile, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { invalidConfig, NodeGroupsError } from "../contract/errors.js";
import type { Journal } from "../contract/options.js";
import { quote } from "../parse/text.js";

const DRAFT = /^\..+\.tmp$/;
/** A draft lasts for one save, so an older one was left by a process that died. */
const DRAFT_MS = 10 * 60_000;

/**
 * A journal in a directory, which is created if it is missing. It does no I/O until first used.
 *
 * Each save is a new numbered file that appears whole or not at all, and only one writer can make
 * the next number. So there is no lock that a crashed or paused process could leave behind.
 */
export function fileJournal(directory: string): Journal {
  if (typeof directory !== "string" || directory.trim() === "") {
    throw invalidConfig("fileJournal takes the path of a directory.");
  }
  const folder = resolve(directory);
  const path = (name: string, number: number): string => join(folder, `${name}.${number}.json`);

  let sweepAt = 0;

  /** Highest first. */
  async function numbers(name: string): Promise<number[]> {
    const files = (await readdir(folder).catch(unless("ENOENT"))) ?? [];
    return files
      .filter((file) => file.startsWith(`${name}.`))
      .flatMap((file) => /^(\d{1,15})\.json$/.exec(file.slice(name.length + 1))?.[1] ?? [])
      .map(Number)
      .sort((a, b) => b - a);
  }

  async function latest(name: string): Promise<{ number: number; text: string | undefined }> {
    for (let tried = 0; ; ) {
      const [number] = await numbers(name);
      if (number === undefined) return { number: 0, text: undefined };
      const text = await readFile(path(name, number), "utf8").catch(unless("ENOENT"));
      // Another writer may have just replaced it. If not, it is a name with no file behind it.
      if (text !== undefined || number === tried) return { number, text: text ?? "" };
      tried = number;
    }
  }

  async function save(name: string, text: string, previous: string | undefined): Promise<boolean> {
    const found = await latest(name);
    if (found.text !== previous) return false;
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const number = found.number + 1;
    const draft = join(folder, `.${randomUUID()}.tmp`);
    try {
      await flush(draft, text);
      const linked = link(draft, path(name, number)).then(() => true);
      if (!(await linked.catch(unless("EEXIST")))) return false;
    } finally {
      await rm(draft, { force: true });
    }
    // Windows cannot flush a directory.
    await flush(folder).catch(unless("EPERM", "EISDIR", "EINVAL"));
    // While we were paused, our number may have been used and cleared away.
    const [highest, ...older] = await numbers(name);
    await Promise.all(older.map((old) => rm(path(name, old), { force: true })));
    if (Date.now() >= sweepAt) await sweepDrafts();
    return highest === number;
  }

  async function sweepDrafts(): Promise<void> {
    sweepAt = Date.now() + DRAFT_MS;
    for (const file of (await readdir(folder)).filter((name) => DRAFT.test(name))) {
      const found = await stat(join(folder, file)).catch(unless("ENOENT"));
      if (found && Date.now() - found.mtimeMs > DRAFT_MS)
        await rm(join(folder, file), { force: true });
    }
  }

  async function list(): Promise<string[]> {
    const files = (await readdir(folder).catch(unless("ENOENT"))) ?? [];
    return [...new Set(files.flatMap((file) => /^([a-z0-9-]+)\.\d+\.json$/.exec(file)?.[1] ?? []))];
  }

  function fail(error: unknown): never {
    throw new NodeGroupsError(
      "unavailable",
      `Cannot use the journal in ${quote(folder)} (${codeOf(error)}). It needs a directory that ` +
        "this user may write to, on a file system with hard links.",
    );
  }

  return {
    load: (name) => latest(name).then(({ text }) => text, fail),
    save: (name, text, previous) => save(name, text, previous).catch(fail),
    list: () => list().catch(fail),
  };
}

/** Writes a new file through to the disk, or with no text a directory's entries. */
async function flush(path: string, text?: string): Promise<void> {
  const file = await open(path, text === undefined ? "r" : "wx");
  try {
    if (text !== undefined) await file.writeFile(text);
    await file.sync();
  } finally {
    await file.close();
  }
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "unknown error";
}

function unless(...codes: readonly string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(codeOf(error))) throw error;
  };
}
