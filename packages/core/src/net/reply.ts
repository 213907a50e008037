import type { IncomingMessage } from "node:http";
import { pipeline } from "node:stream";
import { NodeGroupsError } from "../contract/errors.js";

const MIB = 1024 * 1024;
/** After decompression. Lists are paged, and a real page has a few MiB at most. */
export const LARGEST_REPLY = 64 * MIB;

/** A reply's text, decompressed. Past the limit it hangs up and throws `replyTooLarge`. */
export async function readReply(response: IncomingMessage, peer: string): Promise<string> {
  const { "content-encoding": encoding = "", "content-length": length } = response.headers;
  if (Number(length) > LARGEST_REPLY) {
    response.destroy();
    throw replyTooLarge(peer);
  }
  if (!/^(gzip|deflate)$/i.test(encoding)) return readChunks(response, peer);
  const { constants, createUnzip } = await import("node:zlib");
  // Lenient as `fetch` is, since an empty body may still claim an encoding.
  const unzip = createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  // A failure on either side destroys both, and so reaches the reader.
  return readChunks(
    pipeline(response, unzip, () => {}),
    peer,
  );
}

/** The same for a body that is already decompressed, such as that of `fetch`. */
export async function readChunks(body: AsyncIterable<Uint8Array>, peer: string): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LARGEST_REPLY) throw replyTooLarge(peer);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** `outcome-unknown`, since the request was delivered. `readError` makes it fit for a read. */
export function replyTooLarge(peer: string): NodeGroupsError {
  return new NodeGroupsError(
    "outcome-unknown",
    `The reply from ${peer} is larger than the limit of ${LARGEST_REPLY / MIB} MiB. Check the endpoint, and any proxy in front of it.`,
  );
}
