import {
  Cache,
  fetchRequest,
  type HttpReply,
  type HttpRequest,
  invalidConfig,
  readText,
  withProcessProxies,
} from "@nodegroups/core/driver";
import type { Env } from "../config/options.js";
import { expandHome } from "../config/profile.js";

/** How requests leave this machine. It rejects only with a `NodeGroupsError`. */
export type Network = (
  url: URL,
  request: Pick<HttpRequest, "method" | "headers" | "body" | "signal" | "peer"> & {
    /** Shows no client certificate. */
    readonly anonymous?: boolean;
  },
) => Promise<HttpReply>;

type Certificates = Pick<HttpRequest, "ca" | "cert" | "key">;

/** The files may be rotated. */
const CERTIFICATES_TTL_MS = 60_000;

/** Follows the proxy variables, and the certificate variables of Oracle's Go SDK. */
export function network(env: Env): Network {
  const cache = new Cache<Certificates>(CERTIFICATES_TTL_MS);
  const proxies = withProcessProxies(env);
  return async (url, { anonymous, ...request }) => {
    const { ca, ...own } = await cache.get("", () => certificates(env));
    return fetchRequest(url, { ...request, ca, ...(!anonymous && own), env: proxies });
  };
}

async function certificates(env: Env): Promise<Certificates> {
  const read = async (name: string): Promise<string | undefined> => {
    const path = env[name];
    if (!path) return undefined;
    const pem = await readText(expandHome(path, env));
    if (pem.includes("-----BEGIN ")) return pem;
    throw invalidConfig(`${name} names ${path}, which is not in PEM.`);
  };
  const ca = await read("OCI_DEFAULT_CERTS_PATH");
  const cert = await read("OCI_DEFAULT_CLIENT_CERTS_PATH");
  const key = await read("OCI_DEFAULT_CLIENT_CERTS_PRIVATE_KEY_PATH");
  return cert && key ? { ca, cert, key } : { ca };
}
