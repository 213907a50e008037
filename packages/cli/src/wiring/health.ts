import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { NodeGroupsError } from "@nodegroups/core";
import { parseAddress } from "@nodegroups/core/input";
import { collectDefaultMetrics, Registry } from "prom-client";
import type { Context } from "../command.js";

export interface Health {
  /** The command's own metrics. The process's are added. */
  readonly registry: Registry;
  readonly ready: () => boolean;
  /** What /status answers, as JSON. */
  readonly status?: () => unknown;
}

/** Serves /healthz, /readyz and /metrics until the command ends, if there is an address. */
export async function serveHealth(
  context: Context,
  address: string | undefined,
  { registry, ready, status }: Health,
): Promise<void> {
  if (address === undefined) return;
  const { host, port, text } = parseAddress(address, "--health-address", ":8085 or 127.0.0.1:8085");
  const processMetrics = new Registry();
  collectDefaultMetrics({ register: processMetrics });

  async function answer(
    path: string | undefined,
  ): Promise<[code: number, body: string, type?: string]> {
    if (path === "/healthz") return [200, "ok\n"];
    if (path === "/readyz") return ready() ? [200, "ok\n"] : [503, "not ready\n"];
    if (path === "/metrics") {
      return [200, await Registry.merge([registry, processMetrics]).metrics()];
    }
    if (path === "/status" && status)
      return [200, `${JSON.stringify(status())}\n`, "application/json"];
    return [404, `Try /healthz, /readyz${status ? ", /status" : ""} or /metrics.\n`];
  }

  const server = createServer(async (request, response) => {
    const [code, body, type = registry.contentType] = await answer(
      request.url?.split("?")[0],
    ).catch((error: Error) => {
      context.logger.error({}, `A health request failed: ${error.message}`);
      return [500, "failed\n"] as const;
    });
    response.writeHead(code, { "content-type": type }).end(body);
  });
  await once(server.listen({ host, port }), "listening").catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new NodeGroupsError(
        "invalid-config",
        `Cannot listen on --health-address ${text} (${code}). Choose another address.`,
      );
    },
  );
  context.defer(() => server.close().closeAllConnections());
  context.logger.info(
    { port: (server.address() as AddressInfo).port },
    "Serving health and metrics",
  );
}
