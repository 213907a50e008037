import type { AccessToken } from "@azure/identity";
import { NodeGroupsError } from "@nodegroups/core";
import { abortable, withTimeLimit } from "@nodegroups/core/driver";
import type { SignIn } from "../config/credential.js";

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

async function fetchToken(signIn: SignIn, scope: string): Promise<AccessToken> {
  let cause: unknown;
  try {
    const token = await withTimeLimit(undefined, TIME_LIMIT_MS, (abortSignal) =>
      abortable(Promise.resolve(signIn.credential.getToken([scope], { abortSignal })), abortSignal),
    );
    if (token?.token) return token;
  } catch (error) {
    cause = error;
  }
  const outage = signIn.outage?.();
  throw outage
    ? new NodeGroupsError(outage.code, `Could not sign in to Azure. ${outage.message}`)
    : signInError(cause, signIn.advice);
}

/** One token for all requests, renewed shortly before it expires. */
export class Tokens {
  readonly #signIn: () => Promise<SignIn>;
  readonly #scope: string;
  #token: AccessToken | undefined;
  #pending: Promise<AccessToken> | undefined;

  /**
   * `signIn` is called for each token. A credential that was kept would answer from its cache with
   * the token that was refused, and would miss a certificate that has been replaced.
   */
  constructor(signIn: () => Promise<SignIn>, scope: string) {
    this.#signIn = signIn;
    this.#scope = scope;
  }

  /** Replaces a token that was `refused`. Requests that were refused together share one renewal. */
  async get(signal: AbortSignal, refused?: AccessToken): Promise<AccessToken> {
    if (this.#token === refused) this.#token = undefined;
    const held = this.#token;
    if (held && Date.now() < held.expiresOnTimestamp - RENEW_BEFORE_MS) return held;
    this.#pending ??= this.#renew().finally(() => {
      this.#pending = undefined;
    });
    try {
      return await abortable(this.#pending, signal);
    } catch (error) {
      if (held && Date.now() < held.expiresOnTimestamp) return held;
      throw error;
    }
  }

  async #renew(): Promise<AccessToken> {
    const { token, expiresOnTimestamp } = await fetchToken(await this.#signIn(), this.#scope);
    this.#token = { token, expiresOnTimestamp };
    return this.#token;
  }
}
