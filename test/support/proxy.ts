import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import http from "node:http";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import tls from "node:tls";
import { onTestFinished, vi } from "vitest";
import { type Issued, issue } from "../grpc/support/certificates.js";

let authority: Issued | undefined;

/**
 * A company's proxy, on loopback, until the test ends. Loopback itself is never proxied, so `routes`
 * gives each server a name that only the proxy knows: `{ "api.example.test": simulator.url }`.
 *
 * A tunnel to an `https://` route is passed through. One to an `http://` route is given a
 * certificate for its name, which a client must trust: by `ca`, by `caFile` in a child's
 * `NODE_EXTRA_CA_CERTS`, or by `trust()` in this process. `login` is `user:password`.
 */
export async function startProxy(routes: Record<string, string>, { login = "" } = {}) {
  authority ??= issue("proxy authority");
  const ca = authority.cert;
  const secureContext = tls.createSecureContext(issue("proxied", authority, Object.keys(routes)));
  /** `CONNECT host:port`, or the method and URL of a plain request. */
  const requests: string[] = [];

  const admit = ({ method, url, headers }) => {
    requests.push(`${method} ${url}`);
    if (login && headers["proxy-authorization"] !== `Basic ${btoa(login)}`) return { status: 407 };
    const route = routes[new URL(method === "CONNECT" ? `https://${url}` : url).hostname];
    return route ? { route: new URL(route) } : { status: 403 };
  };

  const server = http.createServer((request, response) => {
    const { route, status } = admit(request as any);
    if (!route) return void response.writeHead(status).end("<html>Denied</html>");
    const { method, headers, url } = request;
    const path = url!.replace(/^http:\/\/[^/]+/, "");
    const onward = http.request(route, { method, headers, path, agent: false }, (reply) =>
      pipeline(reply, response.writeHead(reply.statusCode!, reply.headers), () => {}),
    );
    request.pipe(onward.on("error", () => response.destroy()));
  });
  server.on("connect", (request, socket: net.Socket) => {
    const { route, status } = admit(request as any);
    if (!route) return void socket.end(`HTTP/1.1 ${status} Denied\r\n\r\n`);
    socket.write("HTTP/1.1 200 Connected\r\n\r\n");
    const client =
      route.protocol === "https:"
        ? socket
        : new tls.TLSSocket(socket, { isServer: true, secureContext });
    pipeline(client, net.connect(Number(route.port), route.hostname), client, () => {});
  });
  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");

  const folder = await mkdtemp(join(tmpdir(), "nodegroups-proxy-"));
  const caFile = join(folder, "ca.crt");
  await writeFile(caFile, ca);
  onTestFinished(async () => {
    server.close();
    for (const socket of sockets) socket.destroy();
    await rm(folder, { recursive: true });
  });

  const { port } = server.address() as net.AddressInfo;
  const url = `http://${login && `${login}@`}127.0.0.1:${port}`;
  return { url, env: { HTTPS_PROXY: url, HTTP_PROXY: url }, requests, ca, caFile, trust };
}

/** Makes the proxy's authority the default one, which Node 20 has no call for. */
function trust() {
  const create = tls.createSecureContext;
  const spy = vi
    .spyOn(tls, "createSecureContext")
    .mockImplementation((options) => create({ ...options, ca: options?.ca ?? authority!.cert }));
  onTestFinished(() => spy.mockRestore());
}
