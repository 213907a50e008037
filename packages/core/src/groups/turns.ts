import { Serial } from "../calls/abort.js";

/** Runs a group's tasks one at a time, and lets a refresh tell whether its read overlapped one. */
export class Turns {
  readonly #serial = new Serial();
  /** Rises when a watched task begins and when it ends, so it is odd while one runs. */
  #epoch = 0;

  /** No watched task is running. */
  get isFree(): boolean {
    return this.#epoch % 2 === 0;
  }

  /** A task that neither reads nor writes the cloud need not be `watched`. */
  take<T>(task: () => Promise<T>, { watched = true } = {}): Promise<T> {
    return this.#serial.run(async () => {
      if (watched) this.#epoch++;
      try {
        return await task();
      } finally {
        if (watched) this.#epoch++;
      }
    });
  }

  /** Returns a test of whether no watched task ran at any time from now until it is asked. */
  watch(): () => boolean {
    const epoch = this.#epoch;
    return () => epoch === this.#epoch && this.isFree;
  }
}
