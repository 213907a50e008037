import { BlockList, isIP } from "node:net";
import { domainToASCII } from "node:url";
import { invalidConfig } from "../contract/errors.js";
import { isLoopback } from "../parse/address.js";

export type ProxyEnv = Readonly<Record<string, string | undefined>>;

/** A metadata service describes whoever asks, so through a proxy it would describe the proxy. */
const METADATA = ["169.254.0.0/16", "fe80::/10", "fd00:c1::a9fe:a9fe", "168.63.129.16"];

/**
 * The proxy that the variables choose for a URL, by Go's rules, which kubectl and the upstream
 * autoscaler follow. The npm packages for this know no address ranges, and clusters list those.
 */
export function proxyFor(url: URL, env: ProxyEnv): URL | undefined {
  const secure = url.protocol === "https:";
  const name = firstSet(env, secure ? "HTTPS_PROXY" : "HTTP_PROXY");
  if (!name || isLoopback(url.hostname)) return undefined;
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const port = url.port || (secure ? "443" : "80");
  const exceptions = env[firstSet(env, "NO_PROXY") ?? ""]?.toLowerCase().split(",") ?? [];
  const direct = [...METADATA, ...exceptions].some((entry) => covers(entry.trim(), host, port));
  return direct ? undefined : parseProxy(env[name] ?? "", name);
}

/** A proxy belongs to the machine, so a driver's `env` option adds to the process's variables. */
export function withProcessProxies(env: ProxyEnv): ProxyEnv {
  const proxies = (from: ProxyEnv): [string, string | undefined][] =>
    Object.entries(from).filter(([name]) => /_proxy$/i.test(name));
  const own = proxies(env);
  const named = own.map(([name]) => name.toUpperCase());
  const inherited = proxies(process.env).filter(([name]) => !named.includes(name.toUpperCase()));
  return Object.fromEntries([...inherited, ...own]);
}

/** A URL, or `host:port` for an HTTP proxy. The error never quotes it: it may hold a password. */
export function parseProxy(text: string, what: string): URL {
  const address = text.includes("://") ? text.trim() : `http://${text.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.hostname && /^(https?|socks5h?):$/.test(url.protocol) && hasValidEscapes(url))
    return url;
  throw invalidConfig(
    `${what} must be an http, https or socks5 URL, like http://proxy.example.com:3128. Percent-encode a password in it.`,
  );
}

function hasValidEscapes({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}

function firstSet(env: ProxyEnv, name: string): string | undefined {
  return [name, name.toLowerCase()].find((spelling) => env[spelling]?.trim());
}

/** One entry of `NO_PROXY`. One that makes no sense covers nothing. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, network, bits] = /^(.+)\/(\d{1,3})$/.exec(entry) ?? [];
  if (network) return inRange(host, network, Number(bits));
  const [, ipv6, other, onlyPort] = /^(?:\[(.+)\]|([^:]+))(?::(\d*))?$/.exec(entry) ?? [];
  const name = ipv6 ?? other ?? entry;
  if (onlyPort && onlyPort !== port) return false;
  if (isIP(name)) return inRange(host, name);
  const domain = domainToASCII(name.replace(/^\*?\./, ""));
  if (!domain || isIP(host)) return false;
  return host.endsWith(`.${domain}`) || (host === domain && !/^\*?\./.test(name));
}

function inRange(host: string, network: string, bits?: number): boolean {
  const family = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const width = isIP(network) === 6 ? 128 : 32;
  if (!isIP(host) || !isIP(network) || (bits ?? width) > width) return false;
  const range = new BlockList();
  range.addSubnet(network, bits ?? width, family(network));
  return range.check(host, family(host));
}
