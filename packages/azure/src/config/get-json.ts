import { NodeGroupsError } from "@nodegroups/core";
import { type HttpRequest, readError, sendRequest } from "@nodegroups/core/driver";

/** A document that needs no token. Throws `unavailable`. */
export async function getJson(
  url: URL,
  request: Pick<HttpRequest, "headers" | "env" | "signal">,
): Promise<unknown> {
  const { status, text } = await sendRequest(url, { ...request, method: "GET" }).catch((error) => {
    throw readError(error, url.host);
  });
  try {
    if (status === 200) return JSON.parse(text);
  } catch {
    // The parser's message would quote the reply.
  }
  const what = status === 200 ? "something other than JSON" : status;
  throw new NodeGroupsError("unavailable", `${url.host} answered ${url.pathname} with ${what}.`);
}
