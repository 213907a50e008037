import { printable } from "@nodegroups/core/internal";
import type { Io, OutputStream } from "../io.js";
import { type Block, layOut } from "./layout.js";
import type { ShortNames } from "./names.js";
import { Screen } from "./screen.js";

const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const FRAME_MS = 100;
const ERASE_LINE = "\r\x1b[2K";
const ERASE_LINE_ABOVE = "\x1b[A\x1b[2K";
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

/** A line on a terminal that says what the command is waiting for. Silent anywhere else. */
export class Progress {
  readonly isShown: boolean;
  readonly #stream: OutputStream;
  readonly #env: Io["env"];
  readonly #names: ShortNames;
  #text = "";
  #details: readonly string[] = [];
  /** How many lines of details are on the screen. */
  #drawn = 0;
  #frame = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(stream: OutputStream, env: Io["env"], names: ShortNames) {
    this.#names = names;
    this.#stream = stream;
    this.#env = env;
    this.isShown = stream.isTTY === true && env.TERM !== "dumb";
  }

  /** `details` go under the line, as far as the terminal has room. */
  update(text: string, details: readonly Block[] = []): void {
    if (!this.isShown) return;
    const laidOut = layOut(details, new Screen(this.#stream, this.#env));
    this.#details = laidOut ? laidOut.split("\n") : [];
    this.#text = printable(this.#names.shorten(text));
    this.#timer ??= setInterval(() => this.#draw(), FRAME_MS).unref();
    this.#draw();
  }

  stop(): void {
    if (this.#timer) this.#stream.write(this.#erase());
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /** Writes a line that stays, above the progress line. */
  writeAbove(line: string): void {
    this.#stream.write(`${this.#timer ? this.#erase() : ""}${line}\n`);
  }

  #draw(): void {
    const frame = FRAMES[this.#frame++ % FRAMES.length];
    // A line that wrapped, or scrolled off the top, could not be erased.
    const room = Math.max(0, (this.#stream.rows || Number.POSITIVE_INFINITY) - 2);
    const details = this.#details.slice(0, room);
    if (details.length < this.#details.length && room > 0) details[room - 1] = "  …";
    const lines = [`${frame} ${this.#text}`, ...details].join("\n");
    this.#stream.write(`${this.#erase()}${WRAP_OFF}${lines}${WRAP_ON}`);
    this.#drawn = details.length;
  }

  #erase(): string {
    const above = ERASE_LINE_ABOVE.repeat(this.#drawn);
    this.#drawn = 0;
    return ERASE_LINE + above;
  }
}
