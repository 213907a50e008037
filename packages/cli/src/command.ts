import type { Logger } from "@nodegroups/core";
import type { Option } from "commander";
import type { Io } from "./io.js";
import type { LoadedCommand } from "./loaded-command.js";
import type { Block } from "./output/layout.js";
import type { ShortNames } from "./output/names.js";
import type { Progress } from "./output/progress.js";
import type { Suggestions } from "./output/suggestions.js";

export interface Context extends Pick<Io, "env" | "signal"> {
  /** Writes to standard error: lines for people, or JSON in a long-running command. */
  readonly logger: Logger;
  /** What the command is waiting for. Shown only on a terminal. */
  readonly progress: Progress;
  /** Prints the result: `json` under `-o json`, else the blocks that `render` returns. */
  print(json: unknown, render: () => readonly Block[]): void;
  /** Prints text of our own to standard output as it is, such as a script. */
  printRaw(text: string): void;
  /** Writes the commands that we suggest, so that they work when pasted. */
  readonly suggest: Suggestions;
  /** Once it knows a provider, progress lines call its groups and VMs by name. */
  readonly names: ShortNames;
  /** Every command, with its flags. */
  readonly commands: readonly LoadedCommand[];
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
  /** The values that its first argument may have. */
  readonly choices?: readonly string[];
  /**
   * `--config` and `--log-level` are added to these. Each is also a key of the configuration file,
   * and is completed in the shell. A value shown as `<file>` or `<name=file>` is taken for a path.
   */
  readonly options: () => readonly Option[];
  /** Keys of the configuration file that are not meant for this command, although it has the flag. */
  readonly ignoredKeys?: readonly string[];
  /** It makes changes and has no `--dry-run`, so it refuses a configuration file that asks for one. */
  readonly noDryRun?: boolean;
  readonly examples?: readonly string[];
  /** It runs until it is stopped, and logs JSON. */
  readonly longRunning?: boolean;
  readonly action: () => Promise<{
    /** A thrown error is printed as one line, and exits 2 if `invalid-config` or `invalid-argument`. */
    run(context: Context, flags: never, args: never): Promise<ExitStatus>;
  }>;
}
