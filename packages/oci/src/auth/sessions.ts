import { shared } from "./shared.js";
import { type Credential, claimsOf, isSame, type SigningKey } from "./signature.js";

/** For a token that does not say when it ends. */
const ASSUMED_LIFE_MS = 600_000;
const AFTER_FAILURE_MS = 30_000;

interface Session {
  readonly key: SigningKey;
  renewAt: number;
  expiresAt: number;
}

/**
 * Keeps a token and its key, and renews them halfway to their end or when OCI rejects them. If a
 * renewal fails, the old token serves for as long as it lasts.
 */
export function sessions(
  open: (signal: AbortSignal) => Promise<SigningKey>,
): Credential["signingKey"] {
  let current: Session | undefined;
  const renew = async (signal: AbortSignal): Promise<Session> => {
    try {
      const key = await open(signal);
      const { exp } = claimsOf(key);
      const expiresAt = typeof exp === "number" ? exp * 1000 : Date.now() + ASSUMED_LIFE_MS;
      current = { key, expiresAt, renewAt: (Date.now() + expiresAt) / 2 };
    } catch (error) {
      if (!current || Date.now() >= current.expiresAt) throw error;
      current.renewAt = Math.min(Date.now() + AFTER_FAILURE_MS, current.expiresAt);
    }
    return current;
  };
  const session = shared(renew, ({ renewAt }) => Date.now() < renewAt);

  return async (signal, rejected) => {
    if (current && isSame(current.key, rejected))
      Object.assign(current, { renewAt: 0, expiresAt: 0 });
    return (await session(signal)).key;
  };
}
