import { NodeGroupsError } from "../contract/errors.js";

/** When a new credential is refused too, the fault lies elsewhere, so renewals stop for this long. */
const PAUSE_MS = 10_000;

/**
 * What one client does about a 401. The server did nothing, so even a write is sent once more, with
 * a new credential.
 */
export class Renewal {
  #pausedUntil = 0;

  /**
   * `signIn` replaces the `refused` credential, or returns that very one if it has no other.
   * `request` rejects with a `NodeGroupsError` that has the reply's status.
   */
  async send<C, T>(
    signIn: (refused?: C) => Promise<C>,
    request: (credential: C) => Promise<T>,
  ): Promise<T> {
    const credential = await signIn();
    try {
      return await request(credential);
    } catch (error) {
      if (!isUnauthorized(error) || performance.now() < this.#pausedUntil) throw error;
      const renewed = await signIn(credential);
      if (renewed === credential) throw error;
      return request(renewed).catch((again: unknown) => {
        if (isUnauthorized(again)) this.#pausedUntil = performance.now() + PAUSE_MS;
        throw again;
      });
    }
  }
}

function isUnauthorized(error: unknown): boolean {
  return error instanceof NodeGroupsError && error.status === 401;
}
