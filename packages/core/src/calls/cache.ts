import { NodeGroupsError } from "../contract/errors.js";

/** Remembers lookups that seldom change, such as VM sizes. Failures are not remembered. */
export class Cache<T> {
  readonly #entries = new Map<string, { readonly value: Promise<T>; readonly until: number }>();
  readonly #ttlMs: number;

  constructor(ttlMs: number) {
    this.#ttlMs = ttlMs;
  }

  async get(key: string, load: () => Promise<T>): Promise<T> {
    const now = Date.now();
    for (const [old, { until }] of this.#entries) {
      if (until > now) break;
      this.#entries.delete(old);
    }
    const shared = this.#entries.get(key);
    if (shared) {
      try {
        return await shared.value;
      } catch (error) {
        // The caller that started the load may have cancelled it, which is no answer for this one.
        if (error instanceof NodeGroupsError) throw error;
        return this.get(key, load);
      }
    }
    const value = load().catch((error: unknown) => {
      this.#entries.delete(key);
      throw error;
    });
    this.#entries.set(key, { value, until: now + this.#ttlMs });
    return value;
  }

  clear(): void {
    this.#entries.clear();
  }
}
