import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { homedir } from "node:os";
import { addAbortSignal, type Readable } from "node:stream";
import { NodeGroupsError } from "../contract/errors.js";
import type { CallOptions } from "../contract/provider.js";

const MIB = 1024 * 1024;
/** Just under the longest string that Node can hold. */
const LARGEST_FILE = 480 * MIB;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file. Check the path",
  ENOTDIR: "there is no such file. Check the path",
  EISDIR: "it is a directory. Name a file in it",
  EACCES: "permission was denied. Check its owner and mode",
};

/** It can be read only once, and more than one reader may ask for it. */
let standardInput: Promise<string> | undefined;

/** What messages call the input at this path. */
export function inputName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** A file's text with `\n` line ends. `-` is standard input. Throws `invalid-config`. */
export async function readText(path: string, { signal }: CallOptions = {}): Promise<string> {
  if (path === "-") {
    standardInput ??= readStream(async () => process.stdin, inputName(path), signal);
    return standardInput;
  }
  // Such a path is a file's contents given by mistake, so it is not repeated.
  if (/^\s*\{\s*"|\n/.test(path)) {
    throw new NodeGroupsError(
      "invalid-config",
      "A file's contents were given in place of its path. Save them to a file, and name that.",
    );
  }
  return readStream(() => openFile(path), path || '""', signal);
}

async function openFile(path: string): Promise<Readable> {
  const expanded = path.replace(/^~(?=[\\/])/, homedir);
  checkSize((await stat(expanded)).size, path);
  return createReadStream(expanded, { highWaterMark: MIB });
}

async function readStream(
  open: () => Promise<Readable>,
  name: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = await open();
    if (signal) addAbortSignal(signal, stream);
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      checkSize(size, name);
      chunks.push(chunk);
    }
  } catch (error) {
    if (error instanceof NodeGroupsError) throw error;
    signal?.throwIfAborted();
    const code = (error as NodeJS.ErrnoException).code ?? "unknown error";
    throw new NodeGroupsError("invalid-config", `Cannot read ${name}: ${CAUSES[code] ?? code}.`);
  }
  const { decodeText } = await import("./decode.js");
  return decodeText(Buffer.concat(chunks), name);
}

function checkSize(size: number, name: string): void {
  if (size <= LARGEST_FILE) return;
  throw new NodeGroupsError(
    "invalid-config",
    `${name} is larger than the limit of ${LARGEST_FILE / MIB} MiB. Split it, or export less.`,
  );
}
