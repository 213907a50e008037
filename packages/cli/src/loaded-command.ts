import type { Option } from "commander";

/** What the configuration file, completion and suggestions need to know of each command. */
export interface LoadedCommand {
  readonly name: string;
  readonly brief: string;
  /** The values that its first argument may have. */
  readonly choices: readonly string[] | undefined;
  readonly options: readonly Option[];
}
