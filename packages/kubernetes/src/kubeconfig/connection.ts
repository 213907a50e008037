import { readFile } from "node:fs/promises";
import type { OutgoingHttpHeaders } from "node:http";
import type { RequestOptions } from "node:https";
import { rootCertificates } from "node:tls";
import type { KubeConfig } from "@kubernetes/client-node";
import { isRecord, isUnencrypted } from "@nodegroups/core/internal";
import type { LoadedCluster } from "../api/credentials.js";
import type { PluginHost } from "../api/plugin.js";

/** A kubeconfig's `cluster` or `user`, with absolute paths. */
export type Entry = Readonly<Record<string, unknown>>;

const PLUGIN_EXTENSION = "client.authentication.k8s.io/exec";

/**
 * What kubectl makes of a cluster and a user. A `KubeConfig` drops `tokenFile` and all impersonation
 * but `as`, and loading it costs each node's handler 75 MB, so it is left only the
 * auth-providers that kubectl has dropped.
 */
export function connection(cluster: Entry, user: Entry, host: PluginHost): LoadedCluster {
  const server = `${cluster.server}`.replace(/^(?!\w+:\/\/)/, "https://");
  const proxyUrl = text(cluster["proxy-url"]);
  // Credentials do not leave this machine in the clear, except for the kubeconfig's own proxy.
  const trusted = proxyUrl || (URL.canParse(server) && !isUnencrypted(new URL(server)));
  const { exec, "auth-provider": settings } = user;
  const provider =
    isRecord(settings) && settings.name !== "oidc" ? authProvider(settings) : undefined;
  const plugin = isRecord(exec) && { ...exec, provideClusterInfo: isTrue(exec.provideClusterInfo) };
  return {
    host,
    pluginInfo: {
      "disable-compression": isTrue(cluster["disable-compression"]) || undefined,
      config: extension(cluster, PLUGIN_EXTENSION) ?? null,
    },
    getCurrentCluster: () => ({ server, proxyUrl }),
    getCurrentUser: () => (trusted ? { exec: plugin, authProvider: settings } : null),
    async applyToHTTPSOptions(options: RequestOptions): Promise<void> {
      // Without these the request would act with more rights than were asked for.
      options.headers = impersonation(user);
      if (!trusted) return;
      options.ca = (await pem(cluster, "certificate-authority")) ?? (await authorities(host.env));
      options.cert = await pem(user, "client-certificate");
      options.key = await pem(user, "client-key");
      if (isTrue(cluster["insecure-skip-tls-verify"])) options.rejectUnauthorized = false;
      if (cluster["tls-server-name"]) options.servername = `${cluster["tls-server-name"]}`;
      if (user.username) options.auth = `${user.username}:${user.password ?? ""}`;
      const token = await tokenOf(user);
      const authorization = token ? `Bearer ${token}` : await provider?.();
      if (authorization) options.headers = { ...options.headers, authorization };
    },
  };
}

function text(value: unknown): string | undefined {
  return value ? `${value}` : undefined;
}

/** kubectl reads YAML 1.1, which has more words for it. */
function isTrue(value: unknown): boolean {
  return /^(true|y|yes|on)$/i.test(`${value}`);
}

function extension({ extensions }: Entry, wanted: string): unknown {
  const list = Array.isArray(extensions) ? extensions.filter(isRecord) : [];
  return list.find(({ name }) => name === wanted)?.extension;
}

async function pem(entry: Entry, key: string): Promise<Buffer | undefined> {
  if (entry[`${key}-data`]) return Buffer.from(`${entry[`${key}-data`]}`, "base64");
  return entry[key] ? readFile(`${entry[key]}`) : undefined;
}

/** Go trusts `SSL_CERT_FILE`. Naming any authority turns Node's own off, so they are named too. */
async function authorities(env: PluginHost["env"]): Promise<string[] | undefined> {
  if (!env.SSL_CERT_FILE) return undefined;
  const files = [env.SSL_CERT_FILE, env.NODE_EXTRA_CA_CERTS].flatMap((path) => path || []);
  const added = await Promise.all(files.map((path) => readFile(path, "utf8").catch(() => "")));
  return [...rootCertificates, ...added.filter(Boolean)];
}

/** The file wins, since it is the one that is rotated. */
async function tokenOf({ token, tokenFile }: Entry): Promise<string | undefined> {
  if (!tokenFile) return text(token)?.trim();
  const read = await readFile(`${tokenFile}`, "utf8").catch((error: unknown) => {
    if (!token) throw error;
  });
  return read?.trim() || text(token)?.trim();
}

function impersonation(user: Entry): OutgoingHttpHeaders {
  const extra = user["as-user-extra"];
  const headers: [name: string, value: unknown][] = [
    ["user", user.as],
    ["uid", user["as-uid"]],
    ["group", user["as-groups"]],
    ...Object.entries(isRecord(extra) ? extra : {}).map(([key, values]): [string, unknown] => [
      `extra-${encodeURIComponent(key).replace(/[()]/g, (mark) => (mark === "(" ? "%28" : "%29"))}`,
      values,
    ]),
  ];
  // Node writes a header's characters as single bytes, and the server reads UTF-8.
  const bytes = (value: unknown): string => Buffer.from(`${value}`).toString("latin1");
  return Object.fromEntries(
    headers
      .filter(([, value]) => value)
      .map(([name, value]) => [
        `impersonate-${name}`,
        Array.isArray(value) ? value.map(bytes) : bytes(value),
      ]),
  );
}

/** Gives the `Authorization` header of an `auth-provider`, such as `azure` or `gcp`. */
function authProvider(settings: unknown): () => Promise<string | undefined> {
  let config: KubeConfig | undefined;
  return async () => {
    const { KubeConfig } = await import("@kubernetes/client-node");
    if (!config) {
      // It keeps the tokens that it refreshes.
      config = new KubeConfig();
      config.loadFromClusterAndUser(
        { name: "unused", server: "https://unused.invalid", skipTLSVerify: false },
        { name: "current", authProvider: settings },
      );
    }
    const options: { headers: Record<string, string> } = { headers: {} };
    await config.applyToHTTPSOptions(options);
    return options.headers.Authorization;
  };
}
