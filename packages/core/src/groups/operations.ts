import { readError } from "../calls/failures.js";
import type { Holds } from "../calls/holds.js";
import type { Call, Operation, Outcome } from "../contract/driver.js";

/** Longer than any cloud takes. After that, reads alone say what became of a write. */
const LONGEST_MS = 2 * 3_600_000;

/** `lasting`: asking again is unlikely to help. */
export type Status = Outcome | { readonly status: "unreadable"; readonly lasting: boolean };

export function hasEnded(last: Status | undefined): last is Outcome {
  return last !== undefined && last.status !== "running" && last.status !== "unreadable";
}

/** Polls a group's accepted writes, and remembers what each last said. */
export class OperationPoller {
  readonly #last = new WeakMap<Operation, Status>();
  readonly #firstPolledAt = new WeakMap<Operation, number>();
  readonly #group: string;
  readonly #holds: Holds;

  constructor(group: string, holds: Holds) {
    this.#group = group;
    this.#holds = holds;
  }

  async poll(operations: readonly Operation[], call: Call): Promise<void> {
    const pending = [...new Set(operations)].filter((one) => one.poll && !this.#hasEnded(one));
    await Promise.all(
      pending.map(async (operation) => {
        const status = await this.#ask(operation, call);
        if (!this.#hasEnded(operation)) this.#last.set(operation, status);
      }),
    );
  }

  statuses(operations: readonly Operation[]): ReadonlyMap<Operation, Status> {
    return new Map(
      operations.flatMap((operation) => {
        const last = this.#last.get(operation);
        return last ? [[operation, last] as const] : [];
      }),
    );
  }

  #hasEnded(operation: Operation): boolean {
    return hasEnded(this.#last.get(operation));
  }

  async #ask(operation: Operation, call: Call): Promise<Status> {
    const group = this.#group;
    const since = this.#firstPolledAt.get(operation) ?? performance.now();
    this.#firstPolledAt.set(operation, since);
    try {
      const outcome =
        performance.now() - since < LONGEST_MS &&
        (await this.#holds.heed(`poll ${group}`, async () => operation.poll?.(call)));
      return outcome || { status: "unreadable", lasting: true };
    } catch (thrown) {
      const { code, message } = readError(thrown, group);
      const lasting = code !== "unavailable" && code !== "throttled";
      if (lasting && this.#last.get(operation)?.status !== "unreadable") {
        call.logger.warn({ group, code }, `cannot follow an accepted write: ${message}`);
      }
      return { status: "unreadable", lasting };
    }
  }
}
