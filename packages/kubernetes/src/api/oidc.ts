import { readFile } from "node:fs/promises";
import { NodeGroupsError } from "@nodegroups/core";
import { readError } from "@nodegroups/core/driver";
import {
  checkEndpoint,
  type HttpRequest,
  isRecord,
  quote,
  sendRequest,
  withTimeLimit,
} from "@nodegroups/core/internal";
import { EARLY_MS, type PluginHost } from "./plugin.js";

const TIME_LIMIT_MS = 15_000;
const RULE = { example: "https://login.example.com", plainHttp: "refuse" } as const;

/** The `config` of an `auth-provider`. */
type Config = Record<string, unknown>;

/** Told each token that was replaced, and with what. It never throws. */
export type SaveTokens = (
  changes: readonly (readonly [old: string, now: string])[],
) => Promise<void>;

/**
 * A kubeconfig's `oidc` provider, as under kubectl. That of `@kubernetes/client-node` takes no proxy,
 * authority or client secret. Like it, this keeps new tokens in the `config` that it was given.
 */
export class Oidc {
  readonly #config: Config;
  readonly #env: PluginHost["env"];
  readonly #save: SaveTokens | undefined;
  #refused: string | undefined;
  #renewal: Promise<string> | undefined;

  constructor(config: Config, env: PluginHost["env"], save: SaveTokens | undefined) {
    this.#config = config;
    this.#env = env;
    this.#save = save;
  }

  async token(): Promise<string> {
    const held = this.#text("id-token");
    const lasts = (ms: number): boolean => held !== this.#refused && Date.now() + ms < expiry(held);
    if (lasts(EARLY_MS)) return held;
    // One at a time and never cancelled, since an issuer may take each refresh token only once.
    this.#renewal ??= withTimeLimit(undefined, TIME_LIMIT_MS, (signal) =>
      this.#renew(signal),
    ).finally(() => {
      this.#renewal = undefined;
    });
    return this.#renewal.catch((error: unknown) => {
      if (lasts(0)) return held;
      // It may have been refused for a passing cause.
      this.#refused = undefined;
      throw readError(error, "the oidc issuer");
    });
  }

  /** The server refused this token. */
  forget(token: string): void {
    if (this.#text("refresh-token")) this.#refused = token;
  }

  async #renew(signal: AbortSignal): Promise<string> {
    const old = this.#text("refresh-token");
    if (!old) throw failure("has no valid id-token, and no refresh-token");
    const issuer = checkEndpoint(this.#text("idp-issuer-url"), "idp-issuer-url", RULE);
    const common = { signal, env: this.#env, ca: await this.#authority() };
    const discovery = new URL(`${issuer}/.well-known/openid-configuration`);
    const endpoint = String(
      (await ask(discovery, { ...common, method: "GET", headers: {} })).token_endpoint,
    );
    checkEndpoint(endpoint.replace(/\?.*/s, ""), "The oidc issuer's token_endpoint", RULE);

    const [id, secret] = [this.#text("client-id"), this.#text("client-secret")];
    const post = (form: Record<string, string>, headers = {}): Promise<Config> =>
      ask(new URL(endpoint), {
        ...common,
        method: "POST",
        headers: { ...headers, "content-type": "application/x-www-form-urlencoded" },
        body: `${new URLSearchParams({ grant_type: "refresh_token", refresh_token: old, ...form })}`,
      });
    const inForm = (): Promise<Config> =>
      post({ client_id: id, ...(secret && { client_secret: secret }) });
    const authorization = `Basic ${btoa([id, secret].map(encodeURIComponent).join(":"))}`;
    // Issuers differ on where they take the client's name. Go tries the header first.
    const reply = await post({}, { authorization }).catch((error: NodeGroupsError) => {
      if (error.code === "invalid-config") return inForm();
      throw error;
    });

    const changes: [string, string][] = [];
    for (const key of ["refresh-token", "id-token"]) {
      const [before, now] = [this.#text(key), reply[key.replace("-", "_")]];
      if (typeof now !== "string" || !/^[!-~]+$/.test(now) || now === before) continue;
      this.#config[key] = now;
      if (before) changes.push([before, now]);
    }
    if (changes.length > 0) await this.#save?.(changes);
    this.#refused = undefined;
    if (!reply.id_token) throw failure("was given no id_token");
    return this.#text("id-token");
  }

  async #authority(): Promise<string | undefined> {
    const data = this.#text("idp-certificate-authority-data");
    const path = this.#text("idp-certificate-authority");
    if (data || !path) return Buffer.from(data, "base64").toString() || undefined;
    return readFile(path, "utf8").catch(({ code }: NodeJS.ErrnoException) => {
      throw failure(`cannot open ${quote(path)} (${code})`);
    });
  }

  #text(key: string): string {
    return String(this.#config[key] ?? "").trim();
  }
}

/** Of a refusal only the code is kept, since its text may quote the request. */
async function ask(url: URL, request: HttpRequest): Promise<Config> {
  const { status, text } = await sendRequest(url, request);
  const body = parse(text);
  if (status === 200 && body) return body;
  if (status >= 400 && status < 500 && status !== 429) {
    const code = /^\w{1,40}$/.exec(String(body?.error ?? ""))?.[0] ?? status;
    throw failure(`was refused by ${url.host} (${code})`);
  }
  throw new NodeGroupsError(
    "unavailable",
    `The oidc issuer at ${url.host} answered ${status} with no token. Check it, and any proxy in front of it.`,
  );
}

function expiry(jwt: string): number {
  return Number(parse(Buffer.from(jwt.split(".")[1] ?? "", "base64url").toString())?.exp) * 1000;
}

function parse(text: string): Config | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function failure(what: string): NodeGroupsError {
  return new NodeGroupsError(
    "invalid-config",
    `Cannot sign in with the kubeconfig: its oidc provider ${what}. Check that kubectl can sign in with it.`,
  );
}
