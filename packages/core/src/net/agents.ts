import type { Agent } from "node:http";
import { type ProxyEnv, proxyFor } from "./proxy.js";

/** Idle sockets do not keep the process alive, and are dropped before a server would drop them. */
export const POOL = { keepAlive: true, timeout: 4000 };

const agents = new Map<string, Promise<Agent>>();

/** The agent of the proxy that the variables choose for a URL, or none if it is reached directly. */
export async function agentFor(url: URL, env: ProxyEnv): Promise<Agent | undefined> {
  const proxy = proxyFor(url, env);
  return proxy && proxyAgent(proxy, url);
}

/**
 * Reaches `url` through `proxy`, with each request's own TLS options. A request that the proxy does
 * not connect fails with `unavailable`, since nothing was sent.
 */
export function proxyAgent(proxy: URL, url: URL): Promise<Agent> {
  const key = `${url.protocol} ${proxy.href}`;
  const agent =
    agents.get(key) ??
    import("./tunnel.js").then(({ tunnel }) => tunnel(proxy, url.protocol === "https:", POOL));
  agents.set(key, agent);
  return agent;
}
