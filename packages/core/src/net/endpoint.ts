import { invalidConfig } from "../contract/errors.js";
import { isLoopback } from "../parse/address.js";

export interface EndpointRule {
  /** Shown to whoever gave something else. */
  readonly example: string;
  /** Whether `http://` may leave the machine. */
  readonly plainHttp: "refuse" | "allow";
}

/**
 * A base URL that credentials may be sent to, without its last slash. The `invalid-config` error
 * calls it `what` and never quotes it, since it could hold a password.
 */
export function checkEndpoint(text: string, what: string, rule: EndpointRule): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw invalidConfig(
      `${what} must be a base URL, like ${rule.example}: an http or https URL with no user or query.`,
    );
  }
  if (rule.plainHttp === "refuse" && isUnencrypted(url)) {
    throw invalidConfig(`${what} must use https://. Plain http:// is for loopback only.`);
  }
  return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
}

/** Whether what is sent there can be read on the network. */
export function isUnencrypted({ protocol, hostname }: URL): boolean {
  return protocol === "http:" && !isLoopback(hostname);
}
