import type { NodeGroupsError } from "../contract/errors.js";
import { amend, hasCode } from "./failures.js";

/** Three times the longest that a cloud documents, so that one bad header cannot stop us for good. */
const LONGEST_MS = 3_600_000;

const UNTIL = " It is not asked again until ";

/** What a cloud has asked not to be asked for a while. Its limits are by request and by resource. */
export class Holds {
  readonly #bySubject = new Map<
    string,
    { readonly error: NodeGroupsError; readonly until: number }
  >();

  /** The refusal that still holds, with the time that is left of it. */
  on(subject: string): NodeGroupsError | undefined {
    const hold = this.#bySubject.get(subject);
    const retryAfterMs = hold ? Math.ceil(hold.until - performance.now()) : 0;
    return hold && retryAfterMs > 0 ? amend(hold.error, { retryAfterMs }) : undefined;
  }

  /** Returns the error, which says until when if the cloud did. */
  add(subject: string, refusal: NodeGroupsError, ms: number): NodeGroupsError {
    if (this.on(subject)) return refusal;
    const now = performance.now();
    for (const [old, { until }] of this.#bySubject) if (until <= now) this.#bySubject.delete(old);
    const heldMs = Math.min(ms, LONGEST_MS);
    const time = new Date(Date.now() + heldMs).toISOString();
    // A group's refusal may be its listing's, which has said so already.
    const message = `${refusal.message.split(UNTIL)[0]}${UNTIL}${time}.`;
    const error = refusal.retryAfterMs ? amend(refusal, { message }) : refusal;
    this.#bySubject.set(subject, { error, until: now + heldMs });
    return error;
  }

  /** Asks, unless a `Retry-After` that this subject was given has yet to end. */
  async heed<T>(subject: string, ask: () => Promise<T>): Promise<T> {
    const held = this.on(subject);
    if (held) throw held;
    try {
      return await ask();
    } catch (error) {
      if (!hasCode(error, "throttled") || !error.retryAfterMs) throw error;
      throw this.add(subject, error, error.retryAfterMs);
    }
  }
}
