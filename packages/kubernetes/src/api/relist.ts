import { hasCode } from "@nodegroups/core/driver";
import { backOffMs, sleep } from "@nodegroups/core/internal";

const SHORTEST_MS = 1000;
/** Less than client-go's 30 s, since somebody is waiting for what the list will show. */
const LONGEST_MS = 8000;

/** Spaces out the lists that make up for watches that end. */
export class RelistPace {
  #startedAt = 0;
  #failures = 0;

  /** Undefined if the watch failed. Without the right to watch, lists go on at the full rate. */
  watch<T>(watching: Promise<T>): Promise<T | undefined> {
    this.#startedAt = performance.now();
    return watching.then(
      (result) => {
        this.#failures = 0;
        return result;
      },
      (error: unknown) => {
        const lasted = performance.now() - this.#startedAt > LONGEST_MS;
        this.#failures = lasted || hasCode(error, "permission-denied") ? 0 : this.#failures + 1;
        return undefined;
      },
    );
  }

  pause(signal: AbortSignal): Promise<void> {
    const backOff = backOffMs(this.#failures, { firstMs: SHORTEST_MS, mostMs: LONGEST_MS });
    const endsAt = this.#startedAt + Math.max(SHORTEST_MS, backOff);
    return sleep(Math.max(0, endsAt - performance.now()), signal);
  }
}
