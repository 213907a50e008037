import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import type { RequestOptions } from "node:https";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { invalidConfig } from "@nodegroups/core/driver";
import { inputName, isLoopback, parseDocuments, readText } from "@nodegroups/core/input";
import { isRecord, nearest, quote } from "@nodegroups/core/internal";
import type { Cluster } from "./cluster.js";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const PATH_KEYS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

type Entry = Record<string, unknown>;
type Section = "cluster" | "user" | "context";

export interface KubeconfigOptions {
  /** Default: `KUBECONFIG`, then `~/.kube/config`, then the pod's service account. */
  readonly kubeconfig?: string | undefined;
  readonly context?: string | undefined;
  readonly env?: NodeJS.ProcessEnv | undefined;
}

/**
 * Chooses the cluster as kubectl does. The client's own loader lets the last of several files
 * set the context where kubectl takes the first, which would drain a node of another cluster.
 */
export async function loadKubeconfig(options: KubeconfigOptions = {}): Promise<Cluster> {
  const { kubeconfig, context, env = process.env } = options;
  const defaults = env.KUBECONFIG
    ? env.KUBECONFIG.split(delimiter)
    : [join(env.HOME ?? homedir(), ".kube", "config")];
  const paths = kubeconfig ? [kubeconfig] : defaults.filter((path) => existsSync(path));
  if (paths.length > 0) return fromFiles(paths, context);

  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port = "443" } = env;
  if (!host || context || env.KUBECONFIG) {
    throw invalidConfig(
      `There is no kubeconfig at ${defaults.join(" or ")}. Pass --kubeconfig FILE.`,
    );
  }
  const server = `https://${host.includes(":") ? `[${host}]` : host}:${port}`;
  return direct(
    { server, "certificate-authority": `${SERVICE_ACCOUNT}/ca.crt` },
    { tokenFile: `${SERVICE_ACCOUNT}/token` },
  );
}

async function fromFiles(paths: readonly string[], wanted: string | undefined): Promise<Cluster> {
  const source = paths.map(inputName).join(", ");
  const files: { config: Entry; folder: string }[] = [];
  for (const path of paths) {
    const [config = {}] = await parseDocuments(await readText(path), inputName(path));
    if (!isRecord(config)) throw invalidConfig(`${inputName(path)} is not a kubeconfig.`);
    files.push({ config, folder: dirname(path) });
  }
  const find = (section: Section, name: unknown): Entry => {
    const names: string[] = [];
    for (const { config, folder } of files) {
      const list = config[`${section}s`];
      for (const item of Array.isArray(list) ? list.filter(isRecord) : []) {
        const entry = item[section];
        if (`${item.name}` === `${name}`) return anchor(isRecord(entry) ? entry : {}, folder);
        names.push(`${item.name}`);
      }
    }
    const guess = nearest(`${name}`, names);
    const hint = guess ? ` Did you mean ${quote(guess)}?` : "";
    throw invalidConfig(`${source} has no ${section} ${quote(`${name}`)}.${hint}`);
  };

  const name = wanted || files.map(({ config }) => config["current-context"]).find(Boolean);
  if (!name) {
    const hasContexts = files.some(({ config }) => config.contexts);
    const advice = hasContexts ? "Pass --context NAME." : "Check that it is a whole kubeconfig.";
    throw invalidConfig(`${source} sets no current-context. ${advice}`);
  }
  const context = find("context", name);
  const cluster = find("cluster", context.cluster);
  const user = context.user ? find("user", context.user) : {};
  if (typeof cluster.server !== "string") {
    throw invalidConfig(`In ${source}, the cluster ${quote(`${context.cluster}`)} has no server.`);
  }
  const needsClient = user.exec || user["auth-provider"] || cluster["proxy-url"];
  return needsClient ? throughClient(cluster, user) : direct(cluster, user);
}

/** Relative paths start from the file that holds them. */
function anchor(entry: Entry, folder: string): Entry {
  const anchored = { ...entry };
  for (const key of PATH_KEYS) {
    if (entry[key]) anchored[key] = resolve(folder, `${entry[key]}`);
  }
  if (isRecord(entry.exec) && /[\\/]/.test(`${entry.exec.command}`)) {
    anchored.exec = { ...entry.exec, command: resolve(folder, `${entry.exec.command}`) };
  }
  return anchored;
}

/** Tokens and certificates need none of the client, which is slow to load. */
function direct(cluster: Entry, user: Entry): Cluster {
  const server = `${cluster.server}`.replace(/^(?!\w+:\/\/)/, "https://");
  const pem = async (entry: Entry, key: string): Promise<Buffer | undefined> => {
    if (entry[`${key}-data`]) return Buffer.from(`${entry[`${key}-data`]}`, "base64");
    return entry[key] ? readFile(`${entry[key]}`) : undefined;
  };
  return {
    getCurrentCluster: () => ({ server }),
    async applyToHTTPSOptions(options: RequestOptions): Promise<void> {
      // Credentials never leave this machine in the clear.
      const { protocol, hostname } = new URL(server);
      if (protocol !== "https:" && !isLoopback(hostname)) return;
      options.ca = await pem(cluster, "certificate-authority");
      options.cert = await pem(user, "client-certificate");
      options.key = await pem(user, "client-key");
      if (cluster["insecure-skip-tls-verify"] === true) options.rejectUnauthorized = false;
      if (cluster["tls-server-name"]) options.servername = `${cluster["tls-server-name"]}`;
      if (user.username) options.auth = `${user.username}:${user.password}`;
      const token = user.tokenFile ? await readFile(`${user.tokenFile}`, "utf8") : user.token;
      const groups = user["as-groups"];
      options.headers = {
        ...(token ? { authorization: `Bearer ${`${token}`.trim()}` } : {}),
        ...(user.as ? { "impersonate-user": `${user.as}` } : {}),
        ...(Array.isArray(groups) ? { "impersonate-group": groups.map(String) } : {}),
      };
    },
  };
}

async function throughClient(cluster: Entry, user: Entry): Promise<Cluster> {
  const { KubeConfig } = await import("@kubernetes/client-node");
  const name = "current";
  const config = new KubeConfig();
  config.loadFromString(
    JSON.stringify({
      clusters: [{ name, cluster }],
      users: [{ name, user: { "token-file": user.tokenFile, ...user } }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      "current-context": name,
    }),
  );
  return config;
}
