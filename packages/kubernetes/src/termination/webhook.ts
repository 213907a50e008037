import { unescape as decode } from "node:querystring";
import { NodeGroupsError } from "@nodegroups/core";
import { codeForStatus, parseRetryAfter } from "@nodegroups/core/driver";
import {
  fetchRequest,
  type ProxyEnv,
  proxyFor,
  quote,
  sleep,
  withTimeLimit,
} from "@nodegroups/core/internal";
import { isTransient, retryDelayMs } from "../api/client.js";
import type { TerminationNotice, WebhookOptions } from "./types.js";
import { compileBody } from "./webhook-body.js";

const ATTEMPTS = 4;
const LIMIT_MS = 10_000;
const USUAL_NOTICES: readonly TerminationNotice["type"][] = [
  "scheduled",
  "cordoned",
  "drained",
  "drain-skipped",
  "drain-blocked",
  "approved",
  "released",
];

/** Posts notices to a URL. No error of its own quotes the URL, a header or a reply. */
export class Webhook {
  readonly #url: URL;
  readonly #headers: Headers;
  readonly #body: (notice: TerminationNotice) => string;
  readonly #env: ProxyEnv;
  readonly #on: readonly string[];

  constructor(options: WebhookOptions, env: ProxyEnv) {
    const { url, template, contentType = "application/json", on = USUAL_NOTICES } = options;
    const address = URL.canParse(url) ? new URL(url) : undefined;
    if (address?.protocol !== "https:" && address?.protocol !== "http:") {
      throw new NodeGroupsError("invalid-argument", "The webhook URL must be a whole http(s) URL.");
    }
    const known = [...USUAL_NOTICES, "failed"];
    const stray = on.find((type) => !known.includes(type));
    if (stray !== undefined) {
      throw new NodeGroupsError(
        "invalid-argument",
        `The webhook cannot be sent on ${quote(String(stray))}. Choose from ${known.join(", ")}.`,
      );
    }
    try {
      this.#headers = new Headers(options.headers);
      this.#headers.set("content-type", contentType);
    } catch {
      throw new NodeGroupsError(
        "invalid-argument",
        "A webhook header or the content type holds a character that HTTP does not allow.",
      );
    }
    if (address.username || address.password) {
      const login = Buffer.from(decode(`${address.username}:${address.password}`));
      this.#headers.set("authorization", `Basic ${login.toString("base64")}`);
      Object.assign(address, { username: "", password: "" });
    }
    // A proxy variable that makes no sense is refused now, not with the first notice.
    proxyFor(address, env);
    this.#env = env;
    this.#url = address;
    this.#body = compileBody(template, contentType);
    this.#on = on;
  }

  wants({ type, step }: TerminationNotice): boolean {
    return this.#on.includes(type) && step !== "webhook";
  }

  async send(notice: TerminationNotice, signal: AbortSignal): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#post(this.#body(notice), signal);
      } catch (error) {
        if (attempt === ATTEMPTS || !isTransient(error)) throw error;
        await sleep(retryDelayMs(error, attempt), signal);
      }
    }
  }

  async #post(body: string, signal: AbortSignal): Promise<void> {
    const request = {
      method: "POST",
      headers: Object.fromEntries(this.#headers),
      body,
      env: this.#env,
      peer: "the webhook",
    };
    const { status, headers } = await withTimeLimit(
      signal,
      LIMIT_MS,
      (limited) => fetchRequest(this.#url, { ...request, signal: limited }),
      () => new NodeGroupsError("outcome-unknown", "No usable reply from the webhook (ETIMEDOUT)."),
    );
    if (status < 300) return;
    throw new NodeGroupsError(codeForStatus(status), `The webhook answered HTTP ${status}.`, {
      retryAfterMs: parseRetryAfter(headers["retry-after"]),
    });
  }
}
