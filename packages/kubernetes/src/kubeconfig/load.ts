import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { invalidConfig } from "@nodegroups/core/driver";
import { inputName, parseDocuments, readText } from "@nodegroups/core/input";
import { isRecord, nearest, quote, safeLogger } from "@nodegroups/core/internal";
import type { Cluster } from "../api/cluster.js";
import type { LoadedCluster } from "../api/credentials.js";
import type { PluginHost } from "../api/plugin.js";
import { connection, type Entry } from "./connection.js";
import { tokenSaver } from "./save.js";

const SERVICE_ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";
const PATH_KEYS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

type Section = "cluster" | "user" | "context";

interface File {
  readonly path: string;
  readonly config: Entry;
}

export interface KubeconfigOptions extends Omit<PluginHost, "env"> {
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
  const { kubeconfig, context, env = process.env, logger, onPrompt } = options;
  const host = { env, logger: logger && safeLogger(logger), onPrompt };
  const defaults = env.KUBECONFIG
    ? env.KUBECONFIG.split(delimiter)
    : [join(env.HOME ?? homedir(), ".kube", "config")];
  const paths = kubeconfig ? [kubeconfig] : defaults.filter((path) => existsSync(path));
  const files: File[] = [];
  for (const path of paths) files.push(await read(path));

  const { KUBERNETES_SERVICE_HOST: address, KUBERNETES_SERVICE_PORT: port = "443" } = env;
  const asked = kubeconfig || context || env.KUBECONFIG;
  if (address && !asked && !files.some(({ config }) => hasContexts(config))) {
    const server = `https://${address.includes(":") ? `[${address}]` : address}:${port}`;
    return connection(
      { server, "certificate-authority": `${SERVICE_ACCOUNT}/ca.crt` },
      { tokenFile: `${SERVICE_ACCOUNT}/token` },
      host,
    );
  }
  if (files.length > 0) {
    const saveTokens = tokenSaver(paths, host.logger);
    const cluster: LoadedCluster = { ...connection(...choose(files, context), host), saveTokens };
    return cluster;
  }
  throw invalidConfig(
    `There is no kubeconfig at ${defaults.join(" or ")}. Pass --kubeconfig FILE.`,
  );
}

async function read(path: string): Promise<File> {
  const [config = {}] = await parseDocuments(await readText(path), inputName(path));
  if (!isRecord(config)) throw invalidConfig(`${inputName(path)} is not a kubeconfig.`);
  return { path, config };
}

function hasContexts({ contexts }: Entry): boolean {
  return Array.isArray(contexts) && contexts.length > 0;
}

function choose(files: readonly File[], wanted: string | undefined): [cluster: Entry, user: Entry] {
  const source = files.map(({ path }) => inputName(path)).join(", ");
  const find = (section: Section, name: unknown): Entry => {
    const names: string[] = [];
    for (const { config, path } of files) {
      const list = config[`${section}s`];
      for (const item of Array.isArray(list) ? list.filter(isRecord) : []) {
        const entry = item[section];
        if (`${item.name}` === `${name}`)
          return anchor(isRecord(entry) ? entry : {}, dirname(path));
        names.push(`${item.name}`);
      }
    }
    const guess = nearest(`${name}`, names);
    const hint = guess ? ` Did you mean ${quote(guess)}?` : "";
    throw invalidConfig(`${source} has no ${section} ${quote(`${name}`)}.${hint}`);
  };

  const name = wanted || files.map(({ config }) => config["current-context"]).find(Boolean);
  if (!name) {
    const advice = files.some(({ config }) => hasContexts(config))
      ? "Pass --context NAME."
      : "Check that it is a whole kubeconfig.";
    throw invalidConfig(`${source} sets no current-context. ${advice}`);
  }
  const context = find("context", name);
  const cluster = find("cluster", context.cluster);
  const user = context.user ? find("user", context.user) : {};
  if (typeof cluster.server !== "string") {
    throw invalidConfig(`In ${source}, the cluster ${quote(`${context.cluster}`)} has no server.`);
  }
  return [cluster, user];
}

/** Relative paths start from the file that holds them. */
function anchor(entry: Entry, folder: string): Entry {
  const anchored: Record<string, unknown> = { ...entry };
  for (const key of PATH_KEYS) {
    if (entry[key]) anchored[key] = resolve(folder, `${entry[key]}`);
  }
  if (isRecord(entry.exec) && /[\\/]/.test(`${entry.exec.command}`)) {
    anchored.exec = { ...entry.exec, command: resolve(folder, `${entry.exec.command}`) };
  }
  return anchored;
}
