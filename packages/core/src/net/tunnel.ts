import type { Agent, AgentOptions, ClientRequest } from "node:http";
import type { Socket } from "node:net";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { abortable } from "../calls/abort.js";
import { NodeGroupsError } from "../contract/errors.js";

const WATCH_MS = 50;

type Target = { readonly host?: string; readonly port: number; readonly servername?: string };

/** What the three libraries' agents have in common. */
interface Connector extends Agent {
  options: AgentOptions;
  connectOpts?: { signal?: AbortSignal };
  connect(request: ClientRequest, target: Target): Promise<Socket>;
}

/** A proxy library's agent, which can also be cancelled while it connects, and blames the proxy. */
export async function tunnel(proxy: URL, secure: boolean, pool: AgentOptions): Promise<Agent> {
  const agent = (await libraryAgent(proxy, secure)) as Connector;
  Object.assign(agent, { keepAlive: pool.keepAlive, options: { ...agent.options, ...pool } });
  const connect = agent.connect.bind(agent);

  agent.connect = async (request, target) => {
    // Node tells an agent nothing of a request that ends before it has a socket.
    const stop = new AbortController();
    const watch = setInterval(() => request.destroyed && stop.abort(), WATCH_MS);
    if (agent.connectOpts) agent.connectOpts = { ...agent.connectOpts, signal: stop.signal };
    let status = 200;
    request.once("proxyConnect", (reply: { statusCode: number }) => (status = reply.statusCode));
    // Without this, a server that is named by its address is checked against the proxy's name.
    const identity = {
      checkServerIdentity: (_: string, certificate: PeerCertificate) =>
        checkServerIdentity(target.servername || (target.host ?? ""), certificate),
    };
    const failure = (cause: string, advice: string): NodeGroupsError =>
      new NodeGroupsError(
        "unavailable",
        `The proxy at ${proxy.host} did not connect to ${target.host}:${target.port} (${cause}). ${advice}`,
      );
    const socket = await abortable(connect(request, { ...identity, ...target }), stop.signal)
      .catch(({ code }: NodeJS.ErrnoException) => {
        stop.signal.throwIfAborted();
        throw failure(code ?? "no usable reply", "Check the proxy's URL.");
      })
      .finally(() => clearInterval(watch));
    if (status === 200) return socket;
    // The library would pass the proxy's refusal off as the server's reply.
    socket.destroy();
    throw failure(
      `HTTP ${status}`,
      status === 407
        ? "Check the user and password in the proxy's URL."
        : "Allow that host there, or add it to NO_PROXY.",
    );
  };
  return agent;
}

async function libraryAgent(proxy: URL, secure: boolean): Promise<Agent> {
  if (!proxy.protocol.startsWith("socks")) {
    return secure ? new HttpsProxyAgent(proxy) : new HttpProxyAgent(proxy);
  }
  const { SocksProxyAgent } = await import("socks-proxy-agent");
  // As in Go, the proxy looks the name up under either scheme.
  return new SocksProxyAgent(proxy.href.replace(/^socks5:/, "socks5h:"));
}
