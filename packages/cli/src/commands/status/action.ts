import { NodeGroupsError } from "@nodegroups/core";
import {
  checkEndpoint,
  isRecord,
  messageOf,
  sendRequest,
  withTimeLimit,
} from "@nodegroups/core/internal";
import type { ServerStatus } from "@nodegroups/grpc";
import type { Context, ExitStatus } from "../../command.js";
import { statusView } from "./view.js";

const TIME_LIMIT_MS = 10_000;
const ADVICE =
  "Give the --health-address of a running nodegroups serve, of the same release as this command.";

export async function run(context: Context, _: unknown, [given]: [string]): Promise<ExitStatus> {
  const status = await fetchStatus(context, statusUrl(given));
  context.print(status, () => statusView(status));
  return 0;
}

/** Takes the address as `--health-address` does, too. */
function statusUrl(given: string): URL {
  const text = given.includes("://") ? given : `http://${given.replace(/^:/, "127.0.0.1:")}`;
  const base = checkEndpoint(text, "The server's URL", {
    example: "http://127.0.0.1:8087",
    plainHttp: "allow",
  });
  const url = new URL(base);
  url.pathname = url.pathname.replace(/(\/status|\/)?$/, "/status");
  return url;
}

async function fetchStatus({ env, signal }: Context, url: URL): Promise<ServerStatus> {
  const reply = await withTimeLimit(signal, TIME_LIMIT_MS, (limited) =>
    sendRequest(url, { method: "GET", headers: {}, signal: limited, env }),
  ).catch((error: unknown) => {
    signal.throwIfAborted();
    const cause = messageOf(error).replace(/\.$/, "");
    throw new NodeGroupsError("unavailable", `Could not read ${url}: ${cause}. ${ADVICE}`);
  });
  const status = reply.status === 200 ? parseStatus(reply.text) : undefined;
  if (status) return status;
  const answer = reply.status === 200 ? "with something else than a status" : reply.status;
  throw new NodeGroupsError("unavailable", `${url} answered ${answer}. ${ADVICE}`);
}

function parseStatus(text: string): ServerStatus | undefined {
  const all = (list: unknown, key: string): boolean =>
    Array.isArray(list) && list.every((one) => isRecord(one) && Array.isArray(one[key]));
  try {
    const value = JSON.parse(text);
    const fits =
      typeof value.ready === "boolean" &&
      all(value.scopes, "problems") &&
      all(value.groups, "writes") &&
      all(value.groups, "history");
    return fits ? value : undefined;
  } catch {
    return undefined;
  }
}
