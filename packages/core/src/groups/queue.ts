import { abortable, Serial } from "../calls/abort.js";
import { hasCode, transportError } from "../calls/failures.js";
import type { Call } from "../contract/driver.js";
import { NodeGroupsError } from "../contract/errors.js";
import type { Link } from "./link.js";

/** The write did not leave, and must be read for and planned again. */
export class Replan extends Error {}

/** Whether the group moved between a write's read and its arrival, so that it did nothing. */
export function lostRace(error: unknown): boolean {
  return error instanceof Replan || (hasCode(error, "conflict") && error.status === 412);
}

/** One caller's turn at writing. */
export interface Turn {
  readonly signal: AbortSignal;
  /** Whether the last write that left may have taken effect, though it did not succeed. */
  inDoubt: boolean;
  /**
   * Makes one driver write. It rejects with our own error, or the signal's if nothing was sent.
   * `inTime` is asked just before each request leaves, and a no throws `Replan`.
   */
  send<T>(write: (call: Call) => Promise<T>, inTime?: () => boolean): Promise<T>;
}

/** Gives a group's writes their turns, one at a time. A turn ends when the cloud has accepted. */
export class WriteQueue {
  /** Called just before a request leaves. It may still cancel the turn. */
  beforeSend = (): void => {};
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
    let turn: Turn | undefined;
    const work = this.#link.run(caller, (signal) =>
      this.#serial.run(async () => {
        signal.throwIfAborted();
        turn = newTurn(this.#link, signal, () => this.beforeSend());
        this.#epoch++;
        try {
          return await task(turn);
        } finally {
          this.#epoch++;
        }
      }),
    );
    try {
      return await abortable(work, caller);
    } catch (error) {
      if (!turn?.inDoubt || !caller?.aborted || error !== caller.reason) throw error;
      throw new NodeGroupsError(
        "outcome-unknown",
        "Cancelled while a write was on its way to the cloud. A refresh will show what it did.",
      );
    }
  }
}

function newTurn(link: Link, signal: AbortSignal, beforeSend: () => void): Turn {
  const turn = {
    signal,
    inDoubt: false,
    async send<T>(write: (call: Call) => Promise<T>, inTime = () => true): Promise<T> {
      let sent = false;
      const onWrite = (): void => {
        beforeSend();
        signal.throwIfAborted();
        if (!inTime())
          throw new Replan(
            "its read takes over a quarter of the settling time, which needs raising",
          );
        sent = true;
        turn.inDoubt = true;
      };
      try {
        const reply = await write(link.call("write", signal, onWrite));
        turn.inDoubt = false;
        return reply;
      } catch (thrown) {
        if (thrown instanceof Replan) {
          turn.inDoubt &&= !sent;
          throw thrown;
        }
        if (!sent) signal.throwIfAborted();
        const error = sent ? transportError(thrown, link.cloud) : notSent(thrown);
        // A gateway can answer 5xx for a request that the cloud behind it has carried out.
        if (sent) turn.inDoubt = error.code === "outcome-unknown" || (error.status ?? 0) >= 500;
        throw error;
      }
    },
  };
  return turn;
}

function notSent(thrown: unknown): NodeGroupsError {
  if (thrown instanceof NodeGroupsError) return thrown;
  const cause = thrown instanceof Error ? thrown.name : "unknown error";
  return new NodeGroupsError("unavailable", `The driver failed before it wrote (${cause}).`);
}
