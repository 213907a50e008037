import { styleText } from "node:util";
import { printable } from "@nodegroups/core/internal";
import type { Io, OutputStream } from "../io.js";

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Where text is going: how wide it is, and whether it takes colour. */
export class Screen {
  /** Unlimited in a pipe, where `grep` wants whole lines. */
  readonly width: number;
  readonly #colour: boolean;

  constructor(stream: OutputStream, env: Io["env"]) {
    this.width = (stream.isTTY && stream.columns) || Number.POSITIVE_INFINITY;
    this.#colour = stream.isTTY === true && !env.NO_COLOR && env.TERM !== "dumb";
  }

  /** Makes the text printable, and colours it on a terminal. Calls do not nest. */
  paint(style: Style | undefined, text: string): string {
    const safe = printable(text);
    if (!this.#colour || !style || !safe) return safe;
    // Left to itself, Node would go by the process's standard output and environment.
    return styleText(style, safe, { validateStream: false });
  }
}
