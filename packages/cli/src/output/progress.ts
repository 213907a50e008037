import { printable } from "@nodegroups/core/internal";
import type { Io, OutputStream } from "../io.js";
import type { ShortNames } from "./names.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const ERASE_LINE = "\r\x1b[2K";
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

/** One line on a terminal that says what the command is waiting for. Silent anywhere else. */
export class Progress {
  readonly #stream: OutputStream;
  readonly #enabled: boolean;
  readonly #names: ShortNames;
  #text = "";
  #frame = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(stream: OutputStream, env: Io["env"], names: ShortNames) {
    this.#names = names;
    this.#stream = stream;
    this.#enabled = stream.isTTY === true && env.TERM !== "dumb";
  }

  update(text: string): void {
    if (!this.#enabled) return;
    this.#text = printable(this.#names.shorten(text));
    this.#timer ??= setInterval(() => this.#draw(), FRAME_MS).unref();
    this.#draw();
  }

  stop(): void {
    if (this.#timer) this.#stream.write(ERASE_LINE);
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Writes a line that stays, above the progress line. */
  writeAbove(line: string): void {
    this.#stream.write(`${this.#timer ? ERASE_LINE : ""}${line}\n`);
  }

  #draw(): void {
    const frame = FRAMES[this.#frame++ % FRAMES.length];
    // A line that wrapped could not be erased.
    this.#stream.write(`${ERASE_LINE}${WRAP_OFF}${frame} ${this.#text}${WRAP_ON}`);
  }
}
