import type { Exchange } from "../contract/driver.js";

/** Sends a request, and shows the observer it and its reply, or that it had none. */
export async function observed<R extends NonNullable<Exchange["reply"]>>(
  observer: ((exchange: Exchange) => void) | undefined,
  url: URL,
  { method, headers, body }: Omit<Exchange["request"], "url">,
  send: () => Promise<R>,
): Promise<R> {
  const startedAt = performance.now();
  let reply: R | undefined;
  try {
    reply = await send();
    return reply;
  } finally {
    observer?.({ startedAt, request: { method, url: url.href, headers, body }, reply });
  }
}
