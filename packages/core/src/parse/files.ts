import { createReadStream } from "node:fs";
import { homedir } from "node:os";
import { NodeGroupsError } from "../contract/errors.js";

const MIB = 1024 * 1024;
const LARGEST_FILE = 480 * MIB;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file. Check the path",
  ENOTDIR: "there is no such file. Check the path",
  EISDIR: "it is a directory. Name a file in it",
  EACCES: "permission was denied. Check its owner and mode",
};

/** What messages call the input at this path. */
export function inputName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** A file's text with `\n` line ends. `-` is standard input. Throws `invalid-config`. */
export async function readText(path: string): Promise<string> {
  const name = inputName(path);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream =
      path === "-"
        ? process.stdin
        : createReadStream(path.replace(/^~(?=[\\/])/, homedir), { highWaterMark: MIB });
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LARGEST_FILE) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const code = (error as NodeJS.ErrnoException).code ?? "unknown error";
    throw new NodeGroupsError("invalid-config", `Cannot read ${name}: ${CAUSES[code] ?? code}.`);
  }
  if (size > LARGEST_FILE) {
    throw new NodeGroupsError(
      "invalid-config",
      `${name} is larger than the limit of ${LARGEST_FILE / MIB} MiB. Split it, or export less.`,
    );
  }
  return decodeText(Buffer.concat(chunks), name);
}

/** UTF-8 or UTF-16, with or without a byte-order mark. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const [first, second] = bytes;
  let encoding = "utf-8";
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) encoding = "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) encoding = "utf-16be";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) {
    throw new NodeGroupsError("invalid-config", `${name} is not text. Save it as UTF-8 or UTF-16.`);
  }
  return text.replace(/\r\n?/g, "\n");
}
