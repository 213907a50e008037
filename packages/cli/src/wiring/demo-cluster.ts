import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { V1NodeLike } from "@nodegroups/core";
import { isRecord } from "@nodegroups/core/internal";
import type { Context } from "../command.js";
import type { Cluster } from "./cluster.js";
import type { Demo } from "./demo.js";

/**
 * Just enough of an API server, on loopback, for a command that cannot work without a cluster. It
 * has the demo's Nodes and no pods, and each new VM joins as soon as it runs.
 */
export async function demoCluster(context: Context, demo: Demo | undefined): Promise<Cluster> {
  const nodes = new Map<string | undefined, V1NodeLike>();
  const answer = async (request: IncomingMessage): Promise<object | undefined> => {
    for (const node of [...(demo?.nodes ?? []), ...(demo?.newNodes() ?? [])]) {
      const metadata = { ...node.metadata, uid: node.metadata?.name, resourceVersion: "1" };
      if (!nodes.has(metadata.name)) nodes.set(metadata.name, { ...node, metadata });
    }
    const { pathname, searchParams } = new URL(request.url ?? "", "http://demo");
    const [resource, name] = pathname.split("/").slice(3);
    if (searchParams.has("watch")) return undefined;
    if (request.method === "POST") return (await json(request)) as object;
    if (resource === "pods" || pathname.endsWith("/volumeattachments")) return list([]);
    if (resource !== "nodes") return undefined;
    if (name === undefined) return list([...nodes.values()]);
    if (request.method === "PATCH" && nodes.has(name)) {
      nodes.set(name, mergePatch(nodes.get(name), await json(request)) as V1NodeLike);
    }
    return nodes.get(name);
  };
  const server = createServer(async (request, response) => {
    const body = await answer(request).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(body ?? { kind: "Status", reason: "NotFound" }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.defer(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return {
    getCurrentCluster: () => ({ server: `http://127.0.0.1:${port}` }),
    applyToHTTPSOptions: async () => {},
  };
}

function list(items: readonly object[]): object {
  return { metadata: {}, items };
}

/** RFC 7386. */
function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isRecord(patch)) return patch;
  const merged = { ...(isRecord(target) && target) };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = mergePatch(merged[key], value);
  }
  return merged;
}
