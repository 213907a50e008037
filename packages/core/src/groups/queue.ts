import { abortable, Serial } from "../calls/abort.js";
import { transportError } from "../calls/failures.js";
import type { Call } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Link } from "./link.js";

/** One caller's turn at writing. */
export interface Turn {
  readonly signal: AbortSignal;
  /** Makes one driver write. It rejects with our own error, or the signal's if nothing was sent. */
  send<T>(write: (call: Call) => Promise<T>): Promise<T>;
}

/** Gives a group's writes their turns, one at a time. A turn ends when the cloud has accepted. */
export class WriteQueue {
  readonly #link: Link;
  readonly #serial = new Serial();
  #epoch = 0;

  constructor(link: Link) {
    this.#link = link;
  }

  /** Returns a test of whether no write has had a turn at any time from now until it is asked. */
  watch(): () => boolean {
    const epoch = this.#epoch;
    return () => epoch === this.#epoch && epoch % 2 === 0;
  }

  async run<T>(caller: AbortSignal | undefined, task: (turn: Turn) => Promise<T>): Promise<T> {
    let unanswered = false;
    const work = this.#link.run(caller, (signal) => {
      const send = async <R>(write: (call: Call) => Promise<R>): Promise<R> => {
        let sent = false;
        const onWrite = (): void => {
          sent = true;
          unanswered = true;
        };
        try {
          const reply = await write(this.#link.call("write", signal, onWrite));
          unanswered = false;
          return reply;
        } catch (thrown) {
          if (!sent) signal.throwIfAborted();
          const error = sent ? transportError(thrown, this.#link.cloud) : notSent(thrown);
          if (sent) unanswered = error.code === "outcome-unknown";
          throw error;
        }
      };
      return this.#serial.run(async () => {
        signal.throwIfAborted();
        this.#epoch++;
        try {
          return await task({ signal, send });
        } finally {
          this.#epoch++;
        }
      });
    });
    try {
      return await abortable(work, caller);
    } catch (error) {
      if (!unanswered || !caller?.aborted || error !== caller.reason) throw error;
      throw new NodeGroupsError(
        "outcome-unknown",
        "Cancelled while a write was on its way to the cloud. A refresh will show what it did.",
      );
    }
  }
}

function notSent(thrown: unknown): NodeGroupsError {
  if (thrown instanceof NodeGroupsError) return thrown;
  const cause = thrown instanceof Error ? thrown.name : "unknown error";
  return new NodeGroupsError("unavailable", `The driver failed before it wrote (${cause}).`);
}
