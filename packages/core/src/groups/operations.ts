import { readError } from "../calls/failures.js";
import type { Call, Operation, Outcome } from "../contract/driver.js";

/** Longer than any cloud takes. After that, reads alone say what became of a write. */
const LONGEST_MS = 2 * 3_600_000;

/** Polls a group's accepted writes, and remembers those that have ended. */
export class OperationPoller {
  readonly #ended = new WeakMap<Operation, Outcome>();
  readonly #unanswered = new WeakSet<Operation>();
  readonly #firstPolledAt = new WeakMap<Operation, number>();

  async poll(operations: readonly Operation[], call: Call, group: string): Promise<void> {
    const pending = operations.filter((operation) => !this.#ended.has(operation));
    await Promise.all(pending.map((operation) => this.#pollOne(operation, call, group)));
  }

  ended(operations: readonly Operation[]): ReadonlyMap<Operation, Outcome> {
    return new Map(
      operations.flatMap((operation) => {
        const outcome = this.#ended.get(operation);
        return outcome ? [[operation, outcome] as const] : [];
      }),
    );
  }

  /** Whether its last poll failed. */
  unanswered(operation: Operation): boolean {
    return this.#unanswered.has(operation) && !this.#ended.has(operation);
  }

  async #pollOne(operation: Operation, call: Call, group: string): Promise<void> {
    const since = this.#firstPolledAt.get(operation) ?? Date.now();
    this.#firstPolledAt.set(operation, since);
    let giveUp = Date.now() - since > LONGEST_MS;
    try {
      const outcome = await operation.poll?.(call);
      this.#unanswered.delete(operation);
      if (outcome && outcome.status !== "running") return void this.#ended.set(operation, outcome);
    } catch (thrown) {
      this.#unanswered.add(operation);
      const { code, message } = readError(thrown, group);
      if (code !== "unavailable" && code !== "throttled") {
        giveUp = true;
        call.logger.warn({ group, code }, `cannot follow an accepted write: ${message}`);
      }
    }
    if (giveUp) this.#ended.set(operation, { status: "succeeded" });
  }
}
