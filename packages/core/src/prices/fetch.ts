import { codeForStatus, parseRetryAfter } from "../calls/failures.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { HttpReply } from "../net/send.js";
import { isRecord } from "../parse/text.js";

const MOST_REDIRECTS = 3;

/** One page of a public price list, whose rows are in `field`. Redirects stay on its host. */
export async function fetchPricePage(
  first: URL,
  field: string,
  get: (url: URL) => Promise<HttpReply>,
): Promise<{ readonly rows: readonly unknown[]; readonly body: Record<string, unknown> }> {
  let url = first;
  let reply = await get(url);
  for (let hops = 0; hops < MOST_REDIRECTS && reply.status >= 300 && reply.status < 400; hops++) {
    const { location } = reply.headers;
    if (!location || !URL.canParse(location, url.href)) break;
    url = new URL(location, url);
    if (url.origin !== first.origin) break;
    reply = await get(url);
  }
  const { status, headers, text } = reply;
  if (status !== 200) {
    throw new NodeGroupsError(codeForStatus(status), `${first.host} answered with ${status}.`, {
      status,
      retryAfterMs: parseRetryAfter(headers["retry-after"]),
    });
  }
  try {
    const body: unknown = JSON.parse(text);
    if (isRecord(body) && Array.isArray(body[field])) return { rows: body[field], body };
  } catch {
    // The parser's message would quote the reply.
  }
  throw new NodeGroupsError(
    "unavailable",
    `${first.host} sent something other than a price list. Check the endpoint, and any proxy in front of it.`,
  );
}
