// One write to a cloud, and what its failure means. The loop and `trial` both go by these rules.
import { abortable } from "../calls/abort.js";
import { hasCode, transportError } from "../calls/failures.js";
import type { Call, CloudDriver } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { CloudClient } from "./cloud-client.js";

/** The write did not leave, and must be read for and planned again. */
export class Replan extends NodeGroupsError {
  // The base class takes any branded error for an instance.
  static override [Symbol.hasInstance](value: unknown): value is Replan {
    return Object.prototype.isPrototypeOf.call(Replan.prototype, value as object);
  }

  constructor(reason: string) {
    super("unavailable", `Nothing was sent, because ${reason}.`);
  }
}

/** For a write that left. A gateway can answer 5xx for a request that the cloud has carried out. */
function mayHaveLanded(error: NodeGroupsError): boolean {
  return error.code === "outcome-unknown" || (error.status ?? 0) >= 500;
}

/** Whether the group moved between a write's read and its arrival, so that it did nothing. */
export function lostRace(error: unknown): boolean {
  return error instanceof Replan || (hasCode(error, "conflict") && error.status === 412);
}

/** Whether the cloud refused a write only because it is at work on the group. */
export function isBusy(driver: CloudDriver, error: NodeGroupsError, atWork: boolean): boolean {
  if (mayHaveLanded(error)) return false;
  return (
    driver.isBusy?.(error) === true ||
    (atWork && hasCode(error, "conflict") && error.status === 409)
  );
}

/** Sends driver writes one after another, and keeps track of whether one may have taken effect. */
export class Sender {
  /** The last write that left may have taken effect, though it has not succeeded. */
  inDoubt = false;
  readonly #client: CloudClient;
  readonly #signal: AbortSignal;
  readonly #beforeSend: () => void;

  /** `beforeSend` is called just before each request leaves, and may throw to keep it back. */
  constructor(client: CloudClient, signal: AbortSignal, beforeSend = (): void => {}) {
    this.#client = client;
    this.#signal = signal;
    this.#beforeSend = beforeSend;
  }

  /** Rejects with our own error, or with the signal's if nothing was sent. */
  async send<T>(write: (call: Call) => Promise<T>): Promise<T> {
    let sent = false;
    const onWrite = (): void => {
      this.#beforeSend();
      this.#signal.throwIfAborted();
      sent = true;
      this.inDoubt = true;
    };
    try {
      const reply = await write(this.#client.call("write", this.#signal, onWrite));
      this.inDoubt = false;
      return reply;
    } catch (thrown) {
      if (!sent) this.#signal.throwIfAborted();
      const error = sent ? transportError(thrown, this.#client.cloud) : notSent(thrown);
      if (sent) this.inDoubt = mayHaveLanded(error);
      throw error;
    }
  }
}

/** For a write that is no group's request. A caller who cancels is not kept for the reply. */
export async function sendOnce<T>(
  client: CloudClient,
  caller: AbortSignal | undefined,
  write: (call: Call) => Promise<T>,
): Promise<T> {
  let sender: Sender | undefined;
  const work = client.run(caller, (signal) => {
    sender = new Sender(client, signal);
    return sender.send(write);
  });
  return abortable(work, caller).catch((error: unknown) => {
    throw sender?.inDoubt && error === caller?.reason ? cancelledInFlight() : error;
  });
}

export function cancelledInFlight(): NodeGroupsError {
  return new NodeGroupsError(
    "outcome-unknown",
    "Cancelled while a write was on its way to the cloud. A refresh will show what it did.",
  );
}

function notSent(thrown: unknown): NodeGroupsError {
  if (thrown instanceof NodeGroupsError) return thrown;
  const cause = thrown instanceof Error ? thrown.name : "unknown error";
  return new NodeGroupsError("unavailable", `The driver failed before it wrote (${cause}).`);
}
