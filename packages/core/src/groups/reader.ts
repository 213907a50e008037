import { readError } from "../calls/failures.js";
import type { Call, DriverGroup, Operation } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import { LONGEST_OPERATION_MS } from "../gate/adopt.js";
import { hasEnded, type Observation, type OperationStatus } from "../reconcile/observe.js";
import type { TrackedGroup } from "./tracked-group.js";

/** Polls a group's accepted writes, and reads the group. It changes no state. */
export class Reader {
  /** When every operation was last polled, on the monotonic clock. */
  polledAt = Number.NEGATIVE_INFINITY;
  #restUntil = Number.NEGATIVE_INFINITY;
  readonly #group: TrackedGroup;
  readonly #last = new WeakMap<Operation, OperationStatus>();
  readonly #firstPolledAt = new WeakMap<Operation, number>();

  constructor(group: TrackedGroup) {
    this.#group = group;
  }

  /** The driver has asked that the members be read only if there is a reason to. */
  get isResting(): boolean {
    return performance.now() < this.#restUntil;
  }

  /** Whether any operation has ended, so that only a read begun from now on can follow it. */
  async poll(call: Call, only?: readonly Operation[]): Promise<boolean> {
    const operations = only ?? this.#operations();
    if (!only) this.polledAt = performance.now();
    const isOver = (operation: Operation): boolean => hasEnded(this.#last.get(operation));
    await Promise.all(
      operations
        .filter((operation) => operation.poll && !isOver(operation))
        .map(async (operation) => {
          const status = await this.#ask(operation, call);
          if (!isOver(operation)) this.#last.set(operation, status);
        }),
    );
    return operations.some(isOver);
  }

  /** Give `listedAt` if the group was just listed under this `call`, and need not be read again. */
  async read(definition: DriverGroup, call: Call, listedAt?: number): Promise<Observation> {
    const observation = await this.#read(definition, call, listedAt);
    const { reading, statuses } = observation;
    if (!reading.failure || reading.launching) return observation;
    // Our launch may have ended since it was polled, and may be all that knows the cause.
    const running = this.#group.state.launches
      .map(({ operation }) => operation)
      .filter((operation) => (statuses.get(operation)?.status ?? "running") === "running");
    return (await this.poll(call, running)) ? this.read(definition, call) : observation;
  }

  /** Reads everything again, ahead of any refresh. Only `withCause` does it poll a failed launch. */
  readFresh(signal: AbortSignal, { withCause = false } = {}): Promise<Observation> {
    const { client, state } = this.#group;
    return client.read("write", signal, (call) =>
      withCause ? this.read(state.definition, call) : this.#read(state.definition, call),
    );
  }

  async #read(definition: DriverGroup, call: Call, listedAt?: number): Promise<Observation> {
    const { driver, specs, holds, settings } = this.#group.client;
    const { id } = this.#group.state;
    const statuses = new Map(
      this.#operations().flatMap((operation) => {
        const last = this.#last.get(operation);
        return last ? [[operation, last] as const] : [];
      }),
    );
    const startedAt = listedAt ?? performance.now();
    const how = { specs, fresh: listedAt === undefined };
    const reading = await holds.heed(`read ${id}`, () => driver.read(definition, how, call));
    this.#restUntil = performance.now() + Math.min(reading.restMs ?? 0, settings.settleTimeMs / 2);
    const { size, growth } = reading.group;
    if (growth === "size" && !(Number.isSafeInteger(size) && size >= 0)) {
      throw new NodeGroupsError("unavailable", `${driver.cloud} gave no usable size for ${id}.`);
    }
    if (!reading.members && this.#group.state.members?.length) {
      throw new NodeGroupsError("unavailable", `${driver.cloud} left out the members of ${id}.`);
    }
    return { reading, startedAt, statuses };
  }

  #operations(): readonly Operation[] {
    const { launches, vmWrites } = this.#group.state;
    return [...launches, ...vmWrites].map(({ operation }) => operation);
  }

  async #ask(operation: Operation, call: Call): Promise<OperationStatus> {
    const { client, state } = this.#group;
    const group = state.id;
    const since = this.#firstPolledAt.get(operation) ?? performance.now();
    this.#firstPolledAt.set(operation, since);
    try {
      const outcome =
        performance.now() - since < LONGEST_OPERATION_MS &&
        (await client.holds.heed(`poll ${group}`, async () => operation.poll?.(call)));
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
