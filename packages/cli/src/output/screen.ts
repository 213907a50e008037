import { printable } from "@nodegroups/core/internal";
import type { Io, OutputStream } from "../io.js";

const STYLES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
};

export type Style = keyof typeof STYLES;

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
    const [on, off] = STYLES[style];
    return `\x1b[${on}m${safe}\x1b[${off}m`;
  }
}
