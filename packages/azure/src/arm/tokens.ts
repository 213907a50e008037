import type { AccessToken, TokenCredential } from "@azure/identity";
import { NodeGroupsError } from "@nodegroups/core";
import { abortable, withTimeLimit } from "@nodegroups/core/internal";

const RENEW_BEFORE_MS = 120_000;
const TIME_LIMIT_MS = 60_000;
const NETWORK =
  /network_?error|endpoints_resolution_error|\bE(CONN\w+|NOTFOUND|TIMEDOUT|AI_AGAIN)/i;

/** Only codes are taken from the cause, whose message may quote the request. */
function signInError(error: unknown, advice: string): NodeGroupsError {
  const { name, message } = error instanceof Error ? error : { name: "no token", message: "" };
  if (name === "TimeoutError" || name === "AbortError" || NETWORK.test(message)) {
    return new NodeGroupsError(
      "unavailable",
      "Could not reach the service that issues Azure tokens. Check the network.",
    );
  }
  const cloudCode = /AADSTS\d+/.exec(message)?.[0];
  return new NodeGroupsError(
    "permission-denied",
    `Could not sign in to Azure (${cloudCode ?? name}). ${advice}`,
    { cloudCode },
  );
}

/** One token for all requests, renewed shortly before it expires. */
export class Tokens {
  readonly #fetch: () => Promise<AccessToken>;
  #token: AccessToken | undefined;
  #pending: Promise<AccessToken> | undefined;

  constructor(credential: TokenCredential, scope: string, advice: string) {
    this.#fetch = async () => {
      let cause: unknown;
      try {
        const token = await withTimeLimit(undefined, TIME_LIMIT_MS, (abortSignal) =>
          abortable(Promise.resolve(credential.getToken([scope], { abortSignal })), abortSignal),
        );
        if (token?.token) return token;
      } catch (error) {
        cause = error;
      }
      throw signInError(cause, advice);
    };
  }

  async get(signal: AbortSignal): Promise<string> {
    const held = this.#token;
    if (held && Date.now() < held.expiresOnTimestamp - RENEW_BEFORE_MS) return held.token;
    this.#pending ??= this.#fetch().finally(() => {
      this.#pending = undefined;
    });
    try {
      this.#token = await abortable(this.#pending, signal);
      return this.#token.token;
    } catch (error) {
      if (held && Date.now() < held.expiresOnTimestamp) return held.token;
      throw error;
    }
  }

  forget(): void {
    this.#token = undefined;
  }
}
