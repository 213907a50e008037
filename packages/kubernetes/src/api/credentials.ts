import type { RequestOptions } from "node:https";
import { type CallOptions, NodeGroupsError } from "@nodegroups/core";
import { abortable, isRecord, quote, withTimeLimit } from "@nodegroups/core/internal";
import type { Cluster } from "./cluster.js";
import { Oidc, type SaveTokens } from "./oidc.js";
import { Plugin, type PluginHost } from "./plugin.js";

/** How often files are read again, so that a rotated token or certificate is followed. */
const REREAD_MS = 60_000;

/** What a cluster may offer beyond the public interface. A `KubeConfig` has the first. */
export interface LoadedCluster extends Cluster {
  getCurrentUser?(): { readonly exec?: unknown; readonly authProvider?: unknown } | null;
  readonly host?: PluginHost;
  /** What a plugin is told of the cluster, besides what requests use. */
  readonly pluginInfo?: object;
  readonly saveTokens?: SaveTokens | undefined;
}

export interface SignedIn {
  readonly options: RequestOptions;
  /** The server answered 401, so the next sign-in starts afresh. */
  forget(): void;
}

/** Every client of a cluster shares its plugin, so that a person is asked to sign in once. */
const plugins = new WeakMap<Cluster, { readonly key: string; readonly plugin: Plugin }>();
/** By the provider's `config`. */
const providers = new WeakMap<object, Oidc>();

/** A cluster's TLS settings and credentials, kept fresh. */
export class Credentials {
  readonly plugin: Plugin | undefined;
  readonly #oidc: Oidc | undefined;
  readonly #cluster: LoadedCluster;
  #stored: { readonly options: Promise<RequestOptions>; readonly expires: number } | undefined;

  constructor(cluster: LoadedCluster) {
    this.plugin = pluginOf(cluster);
    this.#oidc = oidcOf(cluster);
    // A KubeConfig that saw either would run it too.
    const hidden = { exec: undefined, ...(this.#oidc && { authProvider: undefined }) };
    const getCurrentUser = (): object => ({ ...cluster.getCurrentUser?.(), ...hidden });
    this.#cluster =
      this.plugin || this.#oidc
        ? Object.create(cluster, { getCurrentUser: { value: getCurrentUser } })
        : cluster;
  }

  /** A plugin may be waiting for a person, so `timeoutMs` does not apply to it. */
  async signIn({ signal, timeoutMs }: CallOptions & { timeoutMs: number }): Promise<SignedIn> {
    signal?.throwIfAborted();
    if (!this.#stored || this.#stored.expires < Date.now()) {
      this.#stored = { options: this.#load(), expires: Date.now() + REREAD_MS };
    }
    const stored = this.#stored;
    const forget = (): void => {
      if (this.#stored === stored) this.#stored = undefined;
    };
    const options = await withTimeLimit(
      signal,
      timeoutMs,
      (limited) => abortable(stored.options, limited),
      () =>
        new NodeGroupsError(
          "unavailable",
          "The kubeconfig gave no credentials in time (ETIMEDOUT). Check its auth-provider.",
        ),
    ).catch((error: unknown) => {
      if (!signal?.aborted) forget();
      throw error;
    });
    const [plugin, oidc] = [this.plugin, this.#oidc];
    // As in kubectl, a credential that is written down beats the plugin.
    const named = options.auth || "authorization" in (options.headers ?? {});
    if (oidc && !named) {
      const token = await abortable(oidc.token(), signal);
      const headers = { ...options.headers, authorization: `Bearer ${token}` };
      return { options: { ...options, headers }, forget: () => oidc.forget(token) };
    }
    if (!plugin || named || options.cert) return { options, forget };

    const issued = await plugin.credential(this.#describe(options), signal);
    const { token, cert, key } = issued;
    const headers = { ...options.headers, ...(token && { authorization: `Bearer ${token}` }) };
    return { options: { ...options, cert, key, headers }, forget: () => plugin.forget(issued) };
  }

  async #load(): Promise<RequestOptions> {
    const options: RequestOptions = {};
    try {
      await this.#cluster.applyToHTTPSOptions(options);
    } catch (error) {
      throw credentialsError(error);
    }
    // A KubeConfig leaves a token file's last newline on the token.
    const headers = Object.entries(options.headers ?? {}).map(([name, value]) => [
      name.toLowerCase(),
      typeof value === "string" ? value.trim() : value,
    ]);
    return { ...options, headers: Object.fromEntries(headers) };
  }

  /** `spec.cluster` of an ExecCredential. */
  #describe({ ca, servername, rejectUnauthorized }: RequestOptions): object {
    const { server, proxyUrl } = this.#cluster.getCurrentCluster() ?? {};
    return {
      server,
      "tls-server-name": servername,
      "insecure-skip-tls-verify": rejectUnauthorized === false || undefined,
      "certificate-authority-data": Buffer.isBuffer(ca) ? ca.toString("base64") : undefined,
      "proxy-url": proxyUrl,
      config: null,
      ...this.#cluster.pluginInfo,
    };
  }
}

function pluginOf(cluster: LoadedCluster): Plugin | undefined {
  const exec = cluster.getCurrentUser?.()?.exec;
  if (!isRecord(exec)) return undefined;
  // A KubeConfig can be switched to another context between calls.
  const key = JSON.stringify([exec, cluster.getCurrentCluster()?.server]);
  if (plugins.get(cluster)?.key !== key) {
    plugins.set(cluster, { key, plugin: new Plugin(exec, cluster.host ?? { env: process.env }) });
  }
  return plugins.get(cluster)?.plugin;
}

function oidcOf(cluster: LoadedCluster): Oidc | undefined {
  const provider = cluster.getCurrentUser?.()?.authProvider;
  if (!isRecord(provider) || provider.name !== "oidc" || !isRecord(provider.config))
    return undefined;
  const { config } = provider;
  if (!providers.has(config)) {
    providers.set(config, new Oidc(config, cluster.host?.env ?? process.env, cluster.saveTokens));
  }
  return providers.get(config);
}

/** Never quotes the error's message, which can hold a provider's output. */
function credentialsError(error: unknown): NodeGroupsError {
  if (error instanceof NodeGroupsError) return error;
  const { code, path, message } = Object(error) as NodeJS.ErrnoException;
  let cause = "its auth-provider failed. Check that kubectl can sign in with it";
  if (code && path) cause = `${quote(path)} cannot be opened (${code})`;
  if (message?.startsWith("HTTP protocol is not allowed")) {
    cause = "an http:// server needs insecure-skip-tls-verify: true";
  }
  return new NodeGroupsError("invalid-config", `Cannot sign in with the kubeconfig: ${cause}.`);
}
