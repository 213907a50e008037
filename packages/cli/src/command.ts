import type { Logger } from "@nodegroups/core";
import type { Option } from "commander";
import type { Io } from "./io.js";
import type { Block } from "./output/layout.js";
import type { Progress } from "./output/progress.js";

export interface Context extends Pick<Io, "env" | "signal"> {
  /** Writes to standard error: lines for people, or JSON in a long-running command. */
  readonly logger: Logger;
  /** What the command is waiting for. Shown only on a terminal. */
  readonly progress: Progress;
  /** Prints the result: `json` under `-o json`, else the blocks that `render` returns. */
  print(json: unknown, render: () => readonly Block[]): void;
  /** Runs `close` when the command ends, however it ends, latest first. */
  defer(close: () => unknown): void;
}

/** Done, failed or incomplete, bad usage or configuration. */
export type ExitStatus = 0 | 1 | 2;

/**
 * A command's flags and help. It is loaded for `--help`, so it imports only commander and `flags/`.
 * Its action may import any package: one that is missing is reported by name.
 */
export interface CommandDefinition {
  /** The name and arguments, such as `drain <node>`. */
  readonly usage: string;
  /** The first sentence of the command's own help, which `details` follows. */
  readonly summary: string;
  readonly details?: string;
  /** `--log-level` is added to these. */
  readonly options: () => readonly Option[];
  readonly examples?: readonly string[];
  /** It runs until it is stopped, and logs JSON. */
  readonly longRunning?: boolean;
  readonly action: () => Promise<{
    /** A thrown error is printed as one line, and exits 2 if `invalid-config` or `invalid-argument`. */
    run(context: Context, flags: never, args: never): Promise<ExitStatus>;
  }>;
}
